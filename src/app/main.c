#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

#include "app/kr-application.h"
#include "config.h"

int
main(int argc, char **argv)
{
  (void)setlocale(LC_ALL, "");
  (void)signal(SIGXFSZ, SIG_IGN); /* so that a limit on file sizes only makes a save fail */
  bindtextdomain(GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  g_set_application_name(_("Kripke Explorer"));
  g_autoptr(KrApplication) application = kr_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
