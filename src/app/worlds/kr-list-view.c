#include "app/worlds/kr-list-view.h"

#include <glib/gi18n.h>

#include "app/access/kr-tab-order.h"
#include "app/widgets/kr-widgets.h"
#include "app/worlds/kr-key-button.h"
#include "app/worlds/kr-selection.h"
#include "app/worlds/kr-world-count.h"
#include "app/worlds/kr-world-list.h"
#include "app/worlds/kr-world-marks.h"
#include "app/worlds/kr-world-menu.h"
#include "session/kr-effect.h"
#include "session/kr-label.h"
#include "session/views/kr-listing.h"

#define MOST_VARIABLES 8
#define LABEL_COLUMN 0 /* the variables follow it */

struct _KrListView {
  AdwBin parent_instance;
  GtkEditable *filter;
  KrKeyButton *order_button;
  GtkToggleButton *descending_button;
  KrWorldCount *count;
  GtkLabel *note;
  GtkWidget *overlay;
  GtkColumnView *columns;

  KrDocument *document;
  KrWorker *worker;
  KrWorldMenu *menu;
  gboolean is_stale;
  KrStep *step; /* the one that is listed */
  KrWorldList *list;
  GPtrArray *bound; /* the GtkListItem of each label */
  guint compared;   /* the column whose sorter was last asked */
};

G_DEFINE_FINAL_TYPE(KrListView, kr_list_view, ADW_TYPE_BIN)

typedef struct {
  KrStep *step;
  char *filter;
  char *order;
  gboolean is_descending;
  GArray *worlds;
} Job;

static guint
column_of(gpointer object)
{
  return GPOINTER_TO_UINT(g_object_get_data(object, "column"));
}

static KrWorld
world_of(KrListView *self, GtkListItem *item)
{
  return kr_world_list_get_world(self->list, gtk_list_item_get_position(item));
}

static void
mark_item(gpointer item, gpointer data)
{
  KrListView *self = data;
  const gboolean is_current = self->step == kr_document_get_step(self->document);
  const KrStep *preview = is_current ? kr_document_get_preview(self->document) : NULL;
  const KrWorld world = world_of(self, item);
  GtkWidget *cell = gtk_list_item_get_child(item);
  KrMark mark = KR_MARK_NONE;
  if (preview != NULL)
    mark = kr_bitset_has(preview->staying, world) ? KR_MARK_TRUE : KR_MARK_FALSE;
  kr_widget_mark_world(cell, GTK_LABEL(gtk_widget_get_first_child(cell)), world, mark,
                       is_current ? kr_document_get_highlight(self->document) : NULL);
}

static void
show_marks(KrListView *self)
{
  g_ptr_array_foreach(self->bound, mark_item, self);
}

static void
show_menu(KrListView *self, GtkListItem *item)
{
  graphene_rect_t box;
  if (!gtk_widget_compute_bounds(gtk_list_item_get_child(item), self->overlay, &box))
    return;
  kr_select_for_menu(self->document, world_of(self, item));
  kr_world_menu_show(self->menu, (int)box.origin.x + 24, (int)(box.origin.y + box.size.height));
}

static void
on_activate(KrListView *self, guint position)
{
  for (guint i = 0; i < self->bound->len; i++)
    if (gtk_list_item_get_position(self->bound->pdata[i]) == position)
      show_menu(self, self->bound->pdata[i]);
}

static void
on_secondary_click(KrListView *self, int n_presses, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self->columns), x, y, GTK_PICK_DEFAULT);
  for (guint i = 0; i < self->bound->len && picked != NULL; i++) {
    GtkWidget *row = gtk_widget_get_parent(
        gtk_widget_get_parent(gtk_list_item_get_child(self->bound->pdata[i])));
    if (row != NULL && (picked == row || gtk_widget_is_ancestor(picked, row)))
      show_menu(self, self->bound->pdata[i]);
  }
}

/* GTK 4.8 gives no handle on the row, which is what takes the focus. */
static void
name_row(GtkWidget *cell)
{
  GtkWidget *column = gtk_widget_get_parent(cell);
  if (column != NULL && gtk_widget_get_parent(column) != NULL)
    kr_widget_set_accessible_label(gtk_widget_get_parent(column),
                                   gtk_label_get_text(GTK_LABEL(gtk_widget_get_last_child(cell))));
}

static void
on_setup(KrListView *self, GtkListItem *item, GtkListItemFactory *factory)
{
  GtkWidget *text =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  if (column_of(factory) != LABEL_COLUMN) {
    gtk_list_item_set_child(item, text);
    return;
  }
  GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(cell), gtk_label_new(NULL));
  gtk_box_append(GTK_BOX(cell), text);
  g_signal_connect(cell, "map", G_CALLBACK(name_row), NULL);
  gtk_list_item_set_child(item, cell);
}

static char *
write_cell(const KrStep *step, guint column, KrWorld world)
{
  const KrModel *initial = step->initial;
  if (column != LABEL_COLUMN)
    return kr_label_value(step, kr_table_get(initial->space->table, column - 1, world),
                          kr_model_signature(initial)->variable_types->pdata[column - 1]);
  g_autofree char *label = kr_label_one(step, world);
  return kr_bitset_has(initial->actual, world) && !kr_bitset_equal(initial->actual, initial->worlds)
             ? g_strdup_printf(_("%s (actual)"), label)
             : g_steal_pointer(&label);
}

static void
on_bind(KrListView *self, GtkListItem *item, GtkListItemFactory *factory)
{
  GtkWidget *cell = gtk_list_item_get_child(item);
  const gboolean is_label = column_of(factory) == LABEL_COLUMN;
  g_autofree char *text = write_cell(self->step, column_of(factory), world_of(self, item));
  g_autofree char *shown = kr_shorten(text, 200);
  gtk_label_set_text(GTK_LABEL(is_label ? gtk_widget_get_last_child(cell) : cell), shown);
  if (is_label) {
    name_row(cell);
    g_ptr_array_add(self->bound, item);
    mark_item(item, self);
  }
}

static void
on_unbind(KrListView *self, GtkListItem *item)
{
  g_ptr_array_remove_fast(self->bound, item);
}

static int
note_column(gconstpointer column, gconstpointer unused, gpointer data)
{
  GtkSorter *sorter = data;
  ((KrListView *)column)->compared = column_of(sorter);
  return -1;
}

static void
add_column(KrListView *self, const char *title, guint number)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_autoptr(GtkCustomSorter) sorter = gtk_custom_sorter_new(NULL, NULL, NULL);
  gtk_custom_sorter_set_sort_func(sorter, note_column, sorter, NULL);
  g_object_set_data(G_OBJECT(factory), "column", GUINT_TO_POINTER(number));
  g_object_set_data(G_OBJECT(sorter), "column", GUINT_TO_POINTER(number));
  g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), self);
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), self);
  g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), self);
  g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(title, factory);
  gtk_column_view_column_set_expand(column, TRUE);
  gtk_column_view_column_set_sorter(column, GTK_SORTER(sorter));
  gtk_column_view_append_column(self->columns, column);
}

static void
empty(KrListView *self)
{
  gtk_column_view_set_model(self->columns, NULL);
  g_clear_object(&self->list);
  g_clear_pointer(&self->step, kr_step_unref);
}

static void
work(gpointer data, KrWatch *watch, GError **error)
{
  Job *job = data;
  job->worlds = kr_listing_new(
      job->step, &(KrListingOptions){job->filter, job->order, job->is_descending}, watch, error);
}

static void
finish(gpointer owner, gpointer data, const GError *error)
{
  KrListView *self = owner;
  const Job *job = data;
  const gboolean had_focus = gtk_widget_get_focus_child(self->overlay) != NULL;
  g_autofree char *note = NULL;
  empty(self);
  const gboolean is_too_big = kr_model_is_symbolic(job->step->model);
  if (is_too_big) {
    note = g_strdup(_("There are too many worlds to list. The summary counts them, and the "
                      "neighbourhood shows a few at a time."));
  } else if (job->worlds == NULL) {
    note = g_strdup(error->message);
  } else {
    const guint n = job->worlds->len;
    self->step = kr_step_ref(job->step);
    self->list = kr_world_list_new(self->document, job->worlds);
    gtk_column_view_set_model(self->columns, GTK_SELECTION_MODEL(self->list));
    if (*job->filter != '\0')
      note = g_strdup_printf(ngettext("%'u world matches", "%'u worlds match", n), n);
    else
      note = g_strdup(kr_describe_effect(job->step));
  }
  kr_widget_set_css_class(self->note, "error", job->worlds == NULL && !is_too_big);
  kr_label_show(self->note, note);
  if (had_focus)
    gtk_widget_grab_focus(GTK_WIDGET(self->columns));
}

static void
free_job(gpointer data)
{
  Job *job = data;
  kr_step_unref(job->step);
  g_free(job->filter);
  g_free(job->order);
  g_clear_pointer(&job->worlds, g_array_unref);
  g_free(job);
}

/* A list that is out of sight waits until it is shown. */
static void
refresh(KrListView *self)
{
  static const KrJobClass class = {work, finish, free_job};
  self->is_stale = !gtk_widget_get_mapped(GTK_WIDGET(self));
  if (self->is_stale) {
    kr_worker_abandon(self->worker);
    empty(self);
    return;
  }
  Job *job = g_new(Job, 1);
  *job = (Job){kr_step_ref(kr_document_get_step(self->document)),
               g_strstrip(g_strdup(gtk_editable_get_text(self->filter))),
               g_strdup(kr_key_button_get_text(self->order_button)),
               gtk_toggle_button_get_active(self->descending_button), NULL};
  kr_worker_start(self->worker, &class, job);
}

static void
on_map(KrListView *self)
{
  if (self->is_stale)
    refresh(self);
}

/* Before GTK 4.10, the only way to learn which header was clicked is to ask for a comparison. */
static void
on_header_clicked(KrListView *self, GtkSorterChange change, GtkSorter *sorter)
{
  g_autoptr(GObject) other = g_object_new(G_TYPE_OBJECT, NULL);
  const GtkOrdering ordering = gtk_sorter_compare(sorter, self, other);
  if (ordering == GTK_ORDERING_EQUAL || self->step == NULL)
    return;
  const GPtrArray *variables = kr_model_signature(self->step->model)->variables;
  kr_key_button_set_text(self->order_button, self->compared != LABEL_COLUMN
                                                 ? variables->pdata[self->compared - 1]
                                                 : "");
  gtk_toggle_button_set_active(self->descending_button, ordering == GTK_ORDERING_LARGER);
  refresh(self);
}

static void
on_order_chosen(KrListView *self)
{
  gtk_column_view_sort_by_column(self->columns, NULL, GTK_SORT_ASCENDING);
  refresh(self);
}

static void
on_story_changed(KrListView *self)
{
  const KrSignature *signature = kr_model_signature(kr_document_get_step(self->document)->model);
  GListModel *columns = gtk_column_view_get_columns(self->columns);
  empty(self);
  while (g_list_model_get_n_items(columns) > 0) {
    g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, 0);
    gtk_column_view_remove_column(self->columns, column);
  }
  add_column(self, _("World"), LABEL_COLUMN);
  for (guint i = 0; i < MIN(signature->variables->len, MOST_VARIABLES); i++)
    add_column(self, signature->variables->pdata[i], i + 1);
  kr_key_button_offer(self->order_button, signature);
}

static gboolean
kr_list_view_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(KR_LIST_VIEW(widget)->filter));
}

static void
kr_list_view_dispose(GObject *object)
{
  KrListView *self = KR_LIST_VIEW(object);
  if (self->list != NULL)
    empty(self);
  kr_worker_clear(&self->worker);
  g_clear_pointer(&self->menu, kr_world_menu_free);
  g_clear_object(&self->document);
  g_clear_pointer(&self->bound, g_ptr_array_unref);
  G_OBJECT_CLASS(kr_list_view_parent_class)->dispose(object);
}

static void
kr_list_view_class_init(KrListViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_list_view_dispose;
  widget_class->grab_focus = kr_list_view_grab_focus;
  widget_class->focus = kr_focus_children;
  g_type_ensure(KR_TYPE_KEY_BUTTON);
  g_type_ensure(KR_TYPE_WORLD_COUNT);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-list-view"));
  gtk_widget_class_bind_template_child(widget_class, KrListView, filter);
  gtk_widget_class_bind_template_child(widget_class, KrListView, order_button);
  gtk_widget_class_bind_template_child(widget_class, KrListView, descending_button);
  gtk_widget_class_bind_template_child(widget_class, KrListView, count);
  gtk_widget_class_bind_template_child(widget_class, KrListView, note);
  gtk_widget_class_bind_template_child(widget_class, KrListView, overlay);
  gtk_widget_class_bind_template_child(widget_class, KrListView, columns);
  gtk_widget_class_bind_template_callback(widget_class, refresh);
  gtk_widget_class_bind_template_callback(widget_class, on_map);
  gtk_widget_class_bind_template_callback(widget_class, on_order_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
  gtk_widget_class_bind_template_callback(widget_class, on_secondary_click);
}

static void
kr_list_view_init(KrListView *self)
{
  self->worker = kr_worker_new(self);
  self->bound = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  kr_make_one_tab_stop(self->columns);
  /* GTK 4.8 offers the row of titles the focus, though no key works there. */
  gtk_widget_set_focusable(gtk_widget_get_first_child(GTK_WIDGET(self->columns)), FALSE);
  g_signal_connect_object(gtk_column_view_get_sorter(self->columns), "changed",
                          G_CALLBACK(on_header_clicked), self, G_CONNECT_SWAPPED);
}

void
kr_list_view_set_document(KrListView *self, KrDocument *document, KrBusyBar *busy_bar)
{
  self->document = g_object_ref(document);
  self->menu = kr_world_menu_new_for_document(document, self->overlay);
  kr_busy_bar_watch(busy_bar, self->worker);
  kr_world_count_set_document(self->count, document);
  g_signal_connect_object(document, "story-changed", G_CALLBACK(on_story_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "step-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "preview-changed", G_CALLBACK(show_marks), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "highlight-changed", G_CALLBACK(show_marks), self,
                          G_CONNECT_SWAPPED);
  on_story_changed(self);
  refresh(self);
}
