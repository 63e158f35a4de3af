/* An array of worlds as a GtkSelectionModel whose selection is the document's. Its items are
 * placeholders made on demand, so its length costs nothing: ask it for the world at a position. A
 * long one grows to its length over a few frames. */
#pragma once

#include <gtk/gtk.h>

#include "session/kr-document.h"

#define KR_TYPE_WORLD_LIST (kr_world_list_get_type())
G_DECLARE_FINAL_TYPE(KrWorldList, kr_world_list, KR, WORLD_LIST, GObject)

KrWorldList *kr_world_list_new(KrDocument *document, GArray *worlds);
KrWorld kr_world_list_get_world(KrWorldList *list, guint position);
