/* g_file_replace() is not used for local files: where it cannot make a temporary file, it writes
 * over the old one in place. */
#include "session/document/kr-safe-write.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MOST_LINKS 40

static char *
follow_links(const char *start)
{
  char *path = g_strdup(start);
  for (guint i = 0; i < MOST_LINKS && g_file_test(path, G_FILE_TEST_IS_SYMLINK); i++) {
    g_autofree char *link = path;
    g_autofree char *folder = g_path_get_dirname(link);
    g_autofree char *target = g_file_read_link(link, NULL);
    if (target == NULL)
      return g_steal_pointer(&link);
    path = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
  }
  return path;
}

/* GLib's own messages name the temporary file, which would only confuse. */
static const char *
explain(const GError *failure)
{
  switch (failure->code) {
  case G_FILE_ERROR_NOSPC:
    return _("The disk is full.");
  case G_FILE_ERROR_ACCES:
  case G_FILE_ERROR_PERM:
  case G_FILE_ERROR_ROFS:
    return _("The folder is read-only.");
  case G_FILE_ERROR_NOENT:
  case G_FILE_ERROR_NOTDIR:
    return _("The folder does not exist.");
  default:
    return failure->message;
  }
}

static gboolean
fail(GError **error, const char *message)
{
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
  return FALSE;
}

gboolean
kr_write_safely(GFile *file, GBytes *bytes, GError **error)
{
  gsize size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  data = size > 0 ? data : "";
  if (!g_file_is_native(file))
    return g_file_replace_contents(file, data, size, NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL,
                                   error);
  g_autofree char *path = follow_links(g_file_peek_path(file));
  GStatBuf status;
  const gboolean exists = g_stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode))
    return fail(error, _("That name belongs to something that is not an ordinary file."));
  if (exists && g_access(path, W_OK) != 0)
    return fail(error, _("The file is read-only."));
  const int mode = exists ? (int)(status.st_mode & 0777) : 0666;
  g_autoptr(GError) failure = NULL;
  if (!g_file_set_contents_full(path, data, (gssize)size,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                                &failure))
    return fail(error, explain(failure));
  if (exists)
    g_chmod(path, mode); /* the umask may have taken some away */
  return TRUE;
}

static char *
identify(GFile *file)
{
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  return info != NULL ? g_strdup(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE))
                      : NULL;
}

gboolean
kr_is_same_file(GFile *first, GFile *second)
{
  g_autofree char *a = identify(first);
  g_autofree char *b = identify(second);
  return a != NULL && g_strcmp0(a, b) == 0;
}
