#include "language/kr-installation.h"

#include <libintl.h>
#include <locale.h>

#include "config.h"

#define HELPER "kripke-layout"

static GStrv
split_path(const char *path)
{
  g_autofree char *canonical = g_canonicalize_filename(path, "/");
  return g_strsplit(canonical + 1, "/", -1);
}

/* Goes from @folder as one would go from BINDIR to @configured. */
static char *
relocate(const char *folder, const char *configured)
{
  g_auto(GStrv) from = split_path(BINDIR);
  g_auto(GStrv) to = split_path(configured);
  g_autoptr(GString) path = g_string_new(folder);
  gsize n_shared = 0;
  while (from[n_shared] != NULL && g_strcmp0(from[n_shared], to[n_shared]) == 0)
    n_shared++;
  for (gsize i = n_shared; from[i] != NULL; i++)
    g_string_append(path, "/..");
  for (gsize i = n_shared; to[i] != NULL; i++)
    g_string_append_printf(path, "/%s", to[i]);
  return g_canonicalize_filename(path->str, "/");
}

/* @built is the folder's name in a build folder, and @configured its path once installed. */
static char *
find_folder(const char *built, const char *configured)
{
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  if (program == NULL)
    return g_strdup(configured);
  g_autofree char *folder = g_path_get_dirname(program);
  g_autofree char *mark = g_build_filename(folder, "meson-info", NULL);
  if (g_file_test(mark, G_FILE_TEST_IS_DIR))
    return g_build_filename(folder, built, NULL);
  g_autofree char *moved = relocate(folder, configured);
  return g_strdup(g_file_test(moved, G_FILE_TEST_IS_DIR) ? moved : configured);
}

char *
kr_installation_find_helper(void)
{
  const char *chosen = g_getenv("KRIPKE_LAYOUT_HELPER");
  if (chosen != NULL)
    return g_strdup(chosen);
  /* Programs that were copied out of a build folder stand side by side. */
  g_autofree char *programs = find_folder(".", BINDIR);
  g_autofree char *beside = g_build_filename(programs, HELPER, NULL);
  if (g_file_test(beside, G_FILE_TEST_IS_EXECUTABLE))
    return g_steal_pointer(&beside);
  g_autofree char *folder = find_folder(".", HELPER_DIR);
  return g_build_filename(folder, HELPER, NULL);
}

char *
kr_installation_find_data(const char *name)
{
  g_autofree char *folder = find_folder("data", PKGDATADIR);
  return g_build_filename(folder, name, NULL);
}

void
kr_installation_set_up_locale(void)
{
  g_autofree char *catalogues = find_folder("po", LOCALEDIR);
  (void)setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}

void
kr_installation_leave_locale(void)
{
  (void)setlocale(LC_MESSAGES, "C");
  (void)setlocale(LC_NUMERIC, "C");
}
