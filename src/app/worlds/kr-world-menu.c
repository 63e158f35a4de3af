#include "app/worlds/kr-world-menu.h"

#include <glib/gi18n.h>

#include "app/announce/kr-announce-action.h"
#include "session/kr-suggest.h"

struct KrWorldMenu {
  KrDocument *document;
  KrFigure *figure; /* NULL outside the graph */
  GtkWidget *parent;
  GtkWidget *popover;
  KrWorker *worker;
  GdkRectangle place;
};

typedef struct {
  KrStep *step;
  GArray *worlds;
  GPtrArray *suggestions;
} Job;

static void
work(gpointer data, KrWatch *watch, GError **error)
{
  Job *job = data;
  job->suggestions = job->worlds->len > 0
                         ? kr_suggest_for_worlds(job->step, job->worlds, watch, error)
                         : g_ptr_array_new();
}

static void
append_for_world(GMenu *menu, const char *label, const char *action, KrWorld world)
{
  g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
  g_menu_item_set_action_and_target(item, action, "u", world);
  g_menu_append_item(menu, item);
}

static GMenu *
make_view_section(const KrWorldMenu *self, const GArray *worlds)
{
  GMenu *section = g_menu_new();
  if (worlds->len == 1)
    append_for_world(section, _("_Make This the Actual World"), "doc.set-actual",
                     g_array_index(worlds, KrWorld, 0));
  if (worlds->len == 1)
    g_menu_append(section, _("Show Its _Neighbourhood"), "view.neighbourhood");
  if (worlds->len == 1 || worlds->len == 2)
    g_menu_append(section,
                  worlds->len == 1 ? _("Compare _With Another World") : _("Compare These _Worlds"),
                  "view.bisimulation");
  if (self->figure == NULL)
    return section;
  const KrDrawing *drawing = kr_figure_get_drawing(self->figure);
  if (worlds->len == 1 && drawing->n_components > 1)
    append_for_world(section, _("Show Its _Component Alone"), "view.focus",
                     g_array_index(worlds, KrWorld, 0));
  if (drawing->is_focused)
    append_for_world(section, _("Show _All Components"), "view.focus", KR_NO_WORLD);
  if (worlds->len == 0) {
    g_menu_append(section, _("_Fit"), "view.fit");
    g_menu_append(section, _("_Tidy"), "view.tidy");
  }
  return section;
}

static void
finish(gpointer owner, gpointer data, const GError *error)
{
  KrWorldMenu *self = owner;
  const Job *job = data;
  if (job->suggestions == NULL || job->step != kr_document_get_step(self->document) ||
      !gtk_widget_get_mapped(self->parent))
    return;
  g_autoptr(GMenu) menu = kr_menu_new_from_suggestions(job->suggestions);
  g_autoptr(GMenu) section = make_view_section(self, job->worlds);
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
  g_clear_pointer(&self->popover, gtk_widget_unparent);
  self->popover = gtk_popover_menu_new_from_model(G_MENU_MODEL(menu));
  g_object_set(self->popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to",
               &self->place, NULL);
  gtk_widget_set_parent(self->popover, self->parent);
  gtk_popover_popup(GTK_POPOVER(self->popover));
}

static void
free_job(gpointer data)
{
  Job *job = data;
  kr_step_unref(job->step);
  g_array_unref(job->worlds);
  g_clear_pointer(&job->suggestions, g_ptr_array_unref);
  g_free(job);
}

KrWorldMenu *
kr_world_menu_new_for_document(KrDocument *document, GtkWidget *parent)
{
  KrWorldMenu *self = g_new(KrWorldMenu, 1);
  *self = (KrWorldMenu){
      .document = g_object_ref(document), .parent = parent, .worker = kr_worker_new(self)};
  return self;
}

KrWorldMenu *
kr_world_menu_new(KrFigure *figure, GtkWidget *parent)
{
  KrWorldMenu *self = kr_world_menu_new_for_document(kr_figure_get_document(figure), parent);
  self->figure = g_object_ref(figure);
  return self;
}

void
kr_world_menu_free(KrWorldMenu *self)
{
  kr_worker_clear(&self->worker);
  g_clear_pointer(&self->popover, gtk_widget_unparent);
  g_clear_object(&self->figure);
  g_object_unref(self->document);
  g_free(self);
}

void
kr_world_menu_show(KrWorldMenu *self, int x, int y)
{
  static const KrJobClass class = {work, finish, free_job};
  KrDocument *document = self->document;
  g_autoptr(GArray) worlds = kr_document_list_selected(document);
  if (kr_document_get_picking(document) ||
      (self->figure != NULL ? kr_figure_get_scene(self->figure) == NULL : worlds->len == 0))
    return;
  Job *job = g_new(Job, 1);
  *job = (Job){kr_step_ref(kr_document_get_step(document)), g_steal_pointer(&worlds), NULL};
  /* The keyboard may ask for the menu of a world that is out of sight. */
  self->place = (GdkRectangle){CLAMP(x, 0, gtk_widget_get_width(self->parent)),
                               CLAMP(y, 0, gtk_widget_get_height(self->parent)), 1, 1};
  kr_worker_start(self->worker, &class, job);
}
