#include <glib/gi18n.h>
#include <signal.h>

#include "app/kr-application.h"
#include "app/kr-direction.h"
#include "language/kr-installation.h"

int
main(int argc, char **argv)
{
  (void)signal(SIGXFSZ, SIG_IGN); /* so that a limit on file sizes only makes a save fail */
  kr_installation_set_up_locale();
  g_set_application_name(_("Kripke Explorer"));
  g_autoptr(KrApplication) application = kr_application_new();
  g_signal_connect(application, "startup", G_CALLBACK(kr_direction_protect_notation), NULL);
  return g_application_run(G_APPLICATION(application), argc, argv);
}
