#pragma once

#include <gio/gio.h>

/* Replaces @file with @bytes in one move, or fails and leaves it as it was. A link is followed, and
 * the file keeps its permissions. */
gboolean kr_write_safely(GFile *file, GBytes *bytes, GError **error);
/* Whether both exist and are one file, under whatever names. */
gboolean kr_is_same_file(GFile *first, GFile *second);
