#include "app/worlds/kr-world-list.h"

#include "app/widgets/kr-widgets.h"
#include "layout/kr-graph.h"

/* A list view makes widgets for 200 rows, which are too many for one frame. */
#define ROWS_WITH_WIDGETS 200
#define ROWS_AT_ONCE 50

struct _KrWorldList {
  GObject parent_instance;
  KrDocument *document;
  guint model_serial;
  KrModel *numbering; /* the model that gave the worlds their numbers */
  GArray *worlds;
  guint n_offered;
};

static GType
get_item_type(GListModel *list)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items(GListModel *list)
{
  return KR_WORLD_LIST(list)->n_offered;
}

static gpointer
get_item(GListModel *list, guint position)
{
  return position < get_n_items(list) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init(GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected(GtkSelectionModel *model, guint position)
{
  KrWorldList *self = KR_WORLD_LIST(model);
  return position < self->worlds->len &&
         kr_find_world(kr_document_get_selection(self->document),
                       kr_world_list_get_world(self, position)) != KR_NO_NODE;
}

static gboolean
set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  KrWorldList *self = KR_WORLD_LIST(model);
  const KrModel *numbering = kr_document_get_step(self->document)->initial;
  if (self->model_serial != kr_document_get_model_serial(self->document) ||
      kr_model_is_symbolic(numbering) ||
      (numbering != self->numbering &&
       (numbering->space->parent != NULL || self->numbering->space->parent != NULL)))
    return FALSE;
  g_autoptr(KrBitset) chosen =
      kr_bitset_new(kr_document_get_step(self->document)->model->space->n_worlds);
  for (guint i = 0; i < self->worlds->len; i++)
    if (gtk_bitset_contains(mask, i) ? gtk_bitset_contains(selected, i) : is_selected(model, i))
      kr_bitset_add(chosen, kr_world_list_get_world(self, i));
  g_autoptr(GArray) selection = kr_bitset_list(chosen, G_MAXUINT32);
  kr_document_set_selection(self->document, selection);
  return TRUE;
}

static void
selection_model_init(GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(KrWorldList, kr_world_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static void
on_selection_changed(KrWorldList *self)
{
  if (self->n_offered > 0)
    gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->n_offered);
}

static gboolean
offer_more(gpointer list)
{
  KrWorldList *self = list;
  const guint old = self->n_offered;
  self->n_offered = old + ROWS_AT_ONCE < ROWS_WITH_WIDGETS
                        ? MIN(old + ROWS_AT_ONCE, self->worlds->len)
                        : self->worlds->len;
  g_list_model_items_changed(list, old, 0, self->n_offered - old);
  return self->n_offered < self->worlds->len;
}

static void
kr_world_list_finalize(GObject *object)
{
  g_object_unref(KR_WORLD_LIST(object)->document);
  g_array_unref(KR_WORLD_LIST(object)->worlds);
  kr_model_unref(KR_WORLD_LIST(object)->numbering);
  G_OBJECT_CLASS(kr_world_list_parent_class)->finalize(object);
}

static void
kr_world_list_class_init(KrWorldListClass *class)
{
  G_OBJECT_CLASS(class)->finalize = kr_world_list_finalize;
}

static void
kr_world_list_init(KrWorldList *self)
{
}

KrWorldList *
kr_world_list_new(KrDocument *document, GArray *worlds)
{
  KrWorldList *self = g_object_new(KR_TYPE_WORLD_LIST, NULL);
  self->document = g_object_ref(document);
  self->model_serial = kr_document_get_model_serial(document);
  self->numbering = kr_model_ref(kr_document_get_step(document)->initial);
  self->worlds = g_array_ref(worlds);
  if (offer_more(self))
    kr_after_drawing(self, offer_more);
  g_signal_connect_object(document, "selection-changed", G_CALLBACK(on_selection_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

KrWorld
kr_world_list_get_world(KrWorldList *self, guint position)
{
  return g_array_index(self->worlds, KrWorld, position);
}
