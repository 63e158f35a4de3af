#include "app/worlds/kr-neighbourhood-view.h"

#include <glib/gi18n.h>

#include "app/access/kr-tab-order.h"
#include "app/picture/kr-appearance.h"
#include "app/widgets/kr-widgets.h"
#include "app/widgets/kr-wrap-box.h"
#include "app/worlds/kr-selection.h"
#include "app/worlds/kr-world-count.h"
#include "app/worlds/kr-world-marks.h"
#include "app/worlds/kr-world-menu.h"
#include "layout/kr-geometry.h"
#include "session/kr-effect.h"
#include "session/kr-label.h"
#include "session/views/kr-neighbourhood.h"

#define AGENTS_AT_ONCE 6
#define FIRST_SHOWN 24
#define MOST_SHOWN 384

struct _KrNeighbourhoodView {
  AdwBin parent_instance;
  KrWorldCount *count;
  GtkLabel *note;
  GtkWidget *agents_button;
  GtkWidget *overlay;
  GtkDrawingArea *spokes;
  GtkBox *above;
  AdwBin *centre;
  GtkBox *below;

  KrDocument *document;
  KrWorker *worker;
  KrWorldMenu *menu;
  KrModel *initial;
  guint model_serial;
  KrWorld world;
  GArray *trail; /* the worlds walked from */
  guint first_agent;
  guint most_shown;
  gboolean wants_focus;
  GPtrArray *buttons; /* one for each world shown */
};

G_DEFINE_FINAL_TYPE(KrNeighbourhoodView, kr_neighbourhood_view, ADW_TYPE_BIN)

static void refresh(KrNeighbourhoodView *self);

static guint
number_of(gpointer widget)
{
  return GPOINTER_TO_UINT(g_object_get_data(widget, "number"));
}

static void
draw_spoke(KrNeighbourhoodView *self, cairo_t *cr, GtkWidget *card, gboolean is_above)
{
  graphene_rect_t from;
  graphene_rect_t to;
  if (!gtk_widget_compute_bounds(GTK_WIDGET(self->centre), GTK_WIDGET(self->spokes), &from) ||
      !gtk_widget_compute_bounds(card, GTK_WIDGET(self->spokes), &to))
    return;
  const KrPoint start = {from.origin.x + from.size.width / 2,
                         from.origin.y + (is_above ? 0 : from.size.height)};
  const KrPoint end = {to.origin.x + to.size.width / 2,
                       to.origin.y + (is_above ? to.size.height : 0)};
  kr_set_colour(cr, kr_style_agent_colour(kr_current_style(), number_of(card)), 1);
  kr_style_set_dash(cr, number_of(card));
  cairo_move_to(cr, start.x, start.y);
  cairo_line_to(cr, end.x, end.y);
  cairo_stroke(cr);
  cairo_rectangle(cr, roundf(to.origin.x) + 1, roundf(to.origin.y) + 1, roundf(to.size.width) - 2,
                  roundf(to.size.height) - 2);
  cairo_stroke(cr);
}

static void
draw_spokes(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  KrNeighbourhoodView *self = data;
  GtkBox *const rows[] = {self->above, self->below};
  for (gsize row = 0; row < G_N_ELEMENTS(rows); row++)
    for (GtkWidget *card = gtk_widget_get_first_child(GTK_WIDGET(rows[row])); card != NULL;
         card = gtk_widget_get_next_sibling(card))
      draw_spoke(self, cr, card, rows[row] == self->above);
}

static void
show_menu(KrNeighbourhoodView *self, GtkWidget *button)
{
  graphene_rect_t box;
  if (!gtk_widget_compute_bounds(button, self->overlay, &box))
    return;
  kr_select_world(self->document, number_of(button), FALSE);
  kr_world_menu_show(self->menu, (int)(box.origin.x + box.size.width / 2),
                     (int)(box.origin.y + box.size.height));
}

static void
on_secondary_click(KrNeighbourhoodView *self, int n_presses, double x, double y,
                   GtkEventController *gesture)
{
  /* Selecting it for the menu is not a walk. */
  g_signal_handlers_block_matched(self->document, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
  show_menu(self, gtk_event_controller_get_widget(gesture));
  g_signal_handlers_unblock_matched(self->document, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
}

static void
on_world_clicked(KrNeighbourhoodView *self, GtkWidget *button)
{
  if (button == adw_bin_get_child(self->centre))
    show_menu(self, button);
  else
    kr_select_world(self->document, number_of(button), FALSE);
}

static GtkWidget *
make_world(KrNeighbourhoodView *self, const KrNeighbourhood *found, const KrNeighbour *neighbour,
           const char *purpose)
{
  g_autofree char *label = kr_shorten(neighbour->label, 200);
  g_autofree char *name = g_strdup_printf(purpose, label);
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  gtk_box_append(GTK_BOX(content), g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize",
                                                PANGO_ELLIPSIZE_END, "max-width-chars", 30, NULL));
  gtk_box_append(GTK_BOX(content), gtk_label_new(NULL));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "css-classes",
                                   (const char *[]){"world", NULL}, NULL);
  g_object_set_data(G_OBJECT(button), "number", GUINT_TO_POINTER(neighbour->world));
  g_object_set_data(G_OBJECT(button), "mark",
                    GINT_TO_POINTER(found->preview == NULL ? KR_MARK_NONE
                                    : neighbour->stays     ? KR_MARK_TRUE
                                                           : KR_MARK_FALSE));
  kr_widget_set_css_class(button, "actual", neighbour->is_actual);
  kr_widget_set_css_class(button, "here", neighbour->world == self->world);
  kr_widget_set_css_class(button, "past-window", neighbour->is_past_window);
  kr_widget_set_accessible_label(button, name);
  kr_widget_set_tooltip(button,
                        neighbour->is_past_window ? _("This world is past the window") : name);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_world_clicked), self);
  GtkGesture *secondary = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(secondary), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped(secondary, "pressed", G_CALLBACK(on_secondary_click), self);
  gtk_widget_add_controller(button, GTK_EVENT_CONTROLLER(secondary));
  g_ptr_array_add(self->buttons, button);
  return button;
}

static GtkWidget *
make_card(KrNeighbourhoodView *self, const KrNeighbourhood *found, const KrAgentOutlook *outlook)
{
  const KrCount *n = outlook->n_possible;
  g_autofree char *count = kr_count_format(n);
  g_autofree char *agent =
      kr_shorten(kr_model_signature(found->step->model)->agents->pdata[outlook->agent], 40);
  g_autofree char *title =
      g_strdup_printf(ngettext("%s considers %s world possible", "%s considers %s worlds possible",
                               kr_count_plural(n)),
                      agent, count);
  GtkWidget *card = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 6, "css-classes", (const char *[]){"outlook", NULL}, NULL);
  KrWrapBox *worlds = g_object_new(KR_TYPE_WRAP_BOX, NULL);
  g_object_set_data(G_OBJECT(card), "number", GUINT_TO_POINTER(outlook->agent));
  gtk_box_append(GTK_BOX(card), kr_label_new(title, "heading"));
  gtk_box_append(GTK_BOX(card), GTK_WIDGET(worlds));
  for (guint i = 0; i < outlook->shown->len; i++)
    kr_wrap_box_append(
        worlds,
        make_world(self, found, &g_array_index(outlook->shown, KrNeighbour, i), _("Walk to %s")));
  if (outlook->shown->len < kr_count_clamp(n)) {
    g_autoptr(KrCount) n_shown = kr_count_new(outlook->shown->len);
    g_autoptr(KrCount) n_more = kr_count_new_difference(n, n_shown);
    g_autofree char *rest = kr_count_format(n_more);
    g_autofree char *more =
        g_strdup_printf(ngettext("%s more…", "%s more…", kr_count_plural(n_more)), rest);
    kr_wrap_box_append(worlds,
                       g_object_new(GTK_TYPE_BUTTON, "label", more, "action-name", "walk.more",
                                    "css-classes", (const char *[]){"flat", "chip", NULL}, NULL));
  }
  return card;
}

static void
show_marks(KrNeighbourhoodView *self)
{
  const KrHighlight *highlight = kr_document_get_highlight(self->document);
  for (guint i = 0; i < self->buttons->len; i++) {
    GtkWidget *button = self->buttons->pdata[i];
    kr_widget_mark_world(
        button, GTK_LABEL(gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(button)))),
        number_of(button), GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "mark")), highlight);
  }
}

static char *
write_note(const KrNeighbourhood *found, const GError *error)
{
  if (error != NULL)
    return kr_describe_typed_error(error, found->step->program, "");
  if (kr_describe_effect(found->step) != NULL)
    return g_strdup(kr_describe_effect(found->step));
  if (found->centre->len == 0)
    return g_strdup(_("No world is left."));
  const KrNeighbour *centre = &g_array_index(found->centre, KrNeighbour, 0);
  if (found->wanted != KR_NO_WORLD && found->wanted != centre->world) {
    g_autofree char *label = kr_label_one(found->step, found->wanted);
    return g_strdup_printf(_("%s is gone at this step."), label);
  }
  return g_strdup(centre->is_past_window ? _("This world is past the window.")
                                         : _("Choose a world to walk to it."));
}

static void
finish(gpointer owner, gpointer job, const GError *error)
{
  KrNeighbourhoodView *self = owner;
  const KrNeighbourhood *found = job;
  const gboolean had_focus = self->wants_focus || gtk_widget_get_focus_child(self->overlay) != NULL;
  g_autofree char *note = write_note(found, error);
  gtk_label_set_text(self->note, note);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->note), note);
  g_ptr_array_set_size(self->buttons, 0);
  kr_box_remove_all(self->above);
  kr_box_remove_all(self->below);
  adw_bin_set_child(self->centre, NULL);
  if (found->centre->len > 0) {
    const KrNeighbour *centre = &g_array_index(found->centre, KrNeighbour, 0);
    self->world = centre->world;
    adw_bin_set_child(self->centre, make_world(self, found, centre, _("At the centre: %s")));
  }
  for (guint i = 0; i < found->outlooks->len; i++) {
    const gboolean is_above = i < (found->outlooks->len + 1) / 2;
    GtkWidget *card = make_card(self, found, &g_array_index(found->outlooks, KrAgentOutlook, i));
    gtk_widget_set_valign(card, is_above ? GTK_ALIGN_END : GTK_ALIGN_START);
    gtk_box_append(is_above ? self->above : self->below, card);
  }
  if (had_focus && found->centre->len > 0)
    gtk_widget_grab_focus(adw_bin_get_child(self->centre));
  self->wants_focus = FALSE;
  show_marks(self);
  gtk_widget_queue_draw(GTK_WIDGET(self->spokes));
}

static void
refresh(KrNeighbourhoodView *self)
{
  static const KrJobClass class = {kr_neighbourhood_work, finish, kr_neighbourhood_free};
  const KrStep *step = kr_document_get_step(self->document);
  const guint n_agents = kr_model_signature(step->model)->agents->len;
  /* Worlds past a window are numbered as they are met, so only within one initial model. */
  if (self->initial != step->initial) {
    const gboolean is_renumbered =
        self->model_serial != kr_document_get_model_serial(self->document) ||
        !kr_space_has(step->model->space, self->world) || step->model->space->parent != NULL ||
        (self->initial != NULL && self->initial->space->parent != NULL);
    g_clear_pointer(&self->initial, kr_model_unref);
    self->initial = kr_model_ref(step->initial);
    self->model_serial = kr_document_get_model_serial(self->document);
    self->world = is_renumbered ? KR_NO_WORLD : self->world;
    g_array_set_size(self->trail, 0);
  }
  if (self->first_agent >= n_agents)
    self->first_agent = 0;
  gtk_widget_set_visible(self->agents_button, n_agents > AGENTS_AT_ONCE);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "walk.back", self->trail->len > 0);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "walk.more", self->most_shown < MOST_SHOWN);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self))) {
    kr_worker_abandon(self->worker);
    return;
  }
  KrNeighbourhood *job =
      kr_neighbourhood_new(step, kr_document_get_preview(self->document), self->world);
  job->first_agent = self->first_agent;
  job->most_agents = AGENTS_AT_ONCE;
  job->most_shown = self->most_shown;
  kr_worker_start(self->worker, &class, job);
}

static void
on_selection_changed(KrNeighbourhoodView *self)
{
  const GArray *selection = kr_document_get_selection(self->document);
  if (selection->len != 1 || g_array_index(selection, KrWorld, 0) == self->world)
    return;
  if (self->world != KR_NO_WORLD && gtk_widget_get_mapped(GTK_WIDGET(self)))
    g_array_append_val(self->trail, self->world);
  self->world = g_array_index(selection, KrWorld, 0);
  self->most_shown = FIRST_SHOWN;
  refresh(self);
}

static void
go_back(GtkWidget *widget, const char *action, GVariant *parameter)
{
  KrNeighbourhoodView *self = KR_NEIGHBOURHOOD_VIEW(widget);
  self->world = g_array_index(self->trail, KrWorld, self->trail->len - 1);
  g_array_set_size(self->trail, self->trail->len - 1);
  kr_select_world(self->document, self->world, FALSE);
  refresh(self);
}

static void
show_more(GtkWidget *widget, const char *action, GVariant *parameter)
{
  KrNeighbourhoodView *self = KR_NEIGHBOURHOOD_VIEW(widget);
  self->most_shown *= 4;
  refresh(self);
}

static void
show_next_agents(GtkWidget *widget, const char *action, GVariant *parameter)
{
  KrNeighbourhoodView *self = KR_NEIGHBOURHOOD_VIEW(widget);
  self->first_agent += AGENTS_AT_ONCE;
  refresh(self);
}

static gboolean
kr_neighbourhood_view_grab_focus(GtkWidget *widget)
{
  KrNeighbourhoodView *self = KR_NEIGHBOURHOOD_VIEW(widget);
  GtkWidget *centre = adw_bin_get_child(self->centre);
  self->wants_focus = centre == NULL;
  return centre != NULL && gtk_widget_grab_focus(centre);
}

static void
kr_neighbourhood_view_dispose(GObject *object)
{
  KrNeighbourhoodView *self = KR_NEIGHBOURHOOD_VIEW(object);
  kr_worker_clear(&self->worker);
  g_clear_pointer(&self->menu, kr_world_menu_free);
  g_clear_pointer(&self->initial, kr_model_unref);
  g_clear_pointer(&self->trail, g_array_unref);
  g_clear_pointer(&self->buttons, g_ptr_array_unref);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(kr_neighbourhood_view_parent_class)->dispose(object);
}

static void
kr_neighbourhood_view_class_init(KrNeighbourhoodViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_neighbourhood_view_dispose;
  widget_class->grab_focus = kr_neighbourhood_view_grab_focus;
  widget_class->focus = kr_focus_children;
  g_type_ensure(KR_TYPE_WORLD_COUNT);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-neighbourhood-view"));
  gtk_widget_class_bind_template_child(widget_class, KrNeighbourhoodView, count);
  gtk_widget_class_bind_template_child(widget_class, KrNeighbourhoodView, note);
  gtk_widget_class_bind_template_child(widget_class, KrNeighbourhoodView, agents_button);
  gtk_widget_class_bind_template_child(widget_class, KrNeighbourhoodView, overlay);
  gtk_widget_class_bind_template_child(widget_class, KrNeighbourhoodView, spokes);
  gtk_widget_class_bind_template_child(widget_class, KrNeighbourhoodView, above);
  gtk_widget_class_bind_template_child(widget_class, KrNeighbourhoodView, centre);
  gtk_widget_class_bind_template_child(widget_class, KrNeighbourhoodView, below);
  gtk_widget_class_bind_template_callback(widget_class, refresh);
  gtk_widget_class_install_action(widget_class, "walk.back", NULL, go_back);
  gtk_widget_class_install_action(widget_class, "walk.more", NULL, show_more);
  gtk_widget_class_install_action(widget_class, "walk.next-agents", NULL, show_next_agents);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_BackSpace, 0, "walk.back", NULL);
}

static void
kr_neighbourhood_view_init(KrNeighbourhoodView *self)
{
  self->worker = kr_worker_new(self);
  self->world = KR_NO_WORLD;
  self->trail = g_array_new(FALSE, FALSE, sizeof(KrWorld));
  self->most_shown = FIRST_SHOWN;
  self->buttons = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(self->spokes, draw_spokes, self, NULL);
  kr_widget_follow_style(self->spokes);
}

void
kr_neighbourhood_view_set_document(KrNeighbourhoodView *self, KrDocument *document,
                                   KrBusyBar *busy_bar)
{
  self->document = g_object_ref(document);
  self->menu = kr_world_menu_new_for_document(document, self->overlay);
  kr_busy_bar_watch(busy_bar, self->worker);
  kr_world_count_set_document(self->count, document);
  /* Every change of step is followed by a change of preview. */
  g_signal_connect_object(document, "preview-changed", G_CALLBACK(refresh), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "selection-changed", G_CALLBACK(on_selection_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "highlight-changed", G_CALLBACK(show_marks), self,
                          G_CONNECT_SWAPPED);
  refresh(self);
  on_selection_changed(self);
}
