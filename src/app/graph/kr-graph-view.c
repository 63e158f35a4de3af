#include "app/graph/kr-graph-view.h"

#include <glib/gi18n.h>

#include "app/access/kr-tab-order.h"
#include "app/draw/kr-draw-actions.h"
#include "app/draw/kr-draw-panel.h"
#include "app/draw/kr-tools.h"
#include "app/graph/kr-legend.h"
#include "app/widgets/kr-folding-layout.h"
#include "app/widgets/kr-lazy-bin.h"
#include "app/widgets/kr-widgets.h"
#include "app/worlds/kr-world-count.h"
#include "app/worlds/kr-world-menu.h"
#include "layout/kr-grid.h"
#include "session/kr-effect.h"

#define ZOOM_STEP 1.3
#define SMALL_LAYOUT 40

struct _KrGraphView {
  AdwBin parent_instance;
  KrWrapBox *legend;
  GtkLabel *count;
  GtkMenuButton *components_button;
  GtkListBox *components;
  GtkLabel *effect;
  GtkWidget *overlay;
  KrCanvas *canvas;
  AdwStatusPage *status;
  GtkWidget *table_button;
  GtkWidget *walk_button;
  GtkWidget *draw_button;
  GtkLabel *note;
  GtkLabel *marks_caption;
  GtkWidget *implied_button;
  GtkWidget *tidy_button;
  GtkWidget *drawing_button;
  GMenuModel *draw_items;
  GtkLabel *refusal;
  GtkWidget *invitation;
  KrLazyBin *draw_panel;

  KrFigure *figure;
  KrDocument *document;
  GSimpleActionGroup *actions;
  KrWorldMenu *menu;
  GtkWidget *draw_menu; /* made when first wanted, as is the next */
  GtkWidget *copy_offer;
  KrEditor *editor;
  KrDrawActions *draw_actions;
  gboolean forbids_drawing;
};

G_DEFINE_FINAL_TYPE(KrGraphView, kr_graph_view, ADW_TYPE_BIN)

/* A symbolic model has no worlds to copy. */
static void
offer_drawing(KrGraphView *self)
{
  const gboolean can_copy = !kr_model_is_symbolic(kr_document_get_step(self->document)->model);
  kr_actions_enable(self->actions, "draw-on-copy", can_copy);
  kr_actions_enable(self->actions, "draw",
                    !self->forbids_drawing && (can_copy || kr_editor_can_draw(self->editor) ||
                                               kr_editor_is_drawing(self->editor)));
}

static void
on_step_changed(KrGraphView *self)
{
  const KrStep *step = kr_document_get_step(self->document);
  kr_label_show_count(self->count, step);
  offer_drawing(self);
  /* It takes the note's place, so that the picture does not move to make room. */
  kr_label_show(self->effect, kr_describe_effect(step));
  gtk_widget_set_visible(GTK_WIDGET(self->note), kr_describe_effect(step) == NULL);
}

static void
on_story_changed(KrGraphView *self)
{
  if (kr_editor_is_drawing(self->editor))
    kr_legend_fill_choices(self->legend, self->editor);
  else
    kr_legend_fill(self->legend, self->figure);
  kr_actions_enable(self->actions, "regions",
                    kr_document_get_step(self->document)->program->description->is_s5);
}

static void
show_status(KrGraphView *self, const KrDrawing *drawing)
{
  const GError *error = kr_figure_get_error(self->figure);
  const gboolean is_stopped = g_error_matches(error, KR_ERROR, KR_ERROR_CANCELLED);
  const gboolean is_empty = drawing->step->count == 0;
  const KrModel *model = drawing->step->model;
  g_autoptr(KrCount) n_wanted =
      kr_model_is_symbolic(model) ? kr_count_ref(model->count) : kr_count_new(drawing->n_wanted);
  g_autofree char *count = kr_count_format(n_wanted);
  g_autofree char *reason = NULL;
  if (error != NULL)
    reason = kr_describe_typed_error(error, drawing->step->program, "");
  else if (!is_empty)
    reason =
        g_strdup_printf(ngettext("A graph of %s world would be unreadable. You can still step, "
                                 "announce and count; it appears once few enough are left.",
                                 "A graph of %s worlds would be unreadable. You can still step, "
                                 "announce and count; it appears once few enough are left.",
                                 kr_count_plural(n_wanted)),
                        count);
  g_autofree char *markup = reason != NULL ? g_markup_escape_text(reason, -1) : NULL;
  adw_status_page_set_title(
      self->status,
      error != NULL ? _("Not Drawn") : (is_empty ? _("No World Is Left") : _("Too Big to Draw")));
  adw_status_page_set_description(self->status, markup);
  gtk_widget_set_visible(self->table_button,
                         !is_empty && drawing->step->count <= KR_MOST_TABULATED);
  gtk_widget_set_visible(self->walk_button, !is_empty);
  gtk_widget_set_visible(self->draw_button, is_stopped || (error == NULL && !is_empty &&
                                                           drawing->n_wanted <= KR_MOST_DRAWN));
  gtk_widget_set_visible(GTK_WIDGET(self->status),
                         (drawing->scene == NULL || is_empty) && !kr_editor_is_blank(self->editor));
}

static void
add_component_row(KrGraphView *self, const char *text, guint32 size, KrWorld world)
{
  g_autofree char *name = kr_shorten(text, 36);
  g_autofree char *count = g_strdup_printf(ngettext("%'u world", "%'u worlds", size), size);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 18);
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0F,
                                            "hexpand", TRUE, NULL));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", count, "css-classes",
                                            (const char *[]){"dim-label", "numeric", NULL}, NULL));
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "u", world);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "view.focus");
  kr_widget_set_accessible_label(row, name);
  gtk_list_box_append(self->components, row);
}

static void
on_components_shown(KrGraphView *self)
{
  const KrDrawing *drawing = kr_figure_get_drawing(self->figure);
  kr_list_box_remove_all(self->components);
  add_component_row(self, _("All components"), drawing->step->count, KR_NO_WORLD);
  for (guint i = 0; i < drawing->components->len; i++) {
    const KrComponent *component = &g_array_index(drawing->components, KrComponent, i);
    add_component_row(self, component->label, component->size, component->first);
  }
  gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_row_at_index(self->components, 0)));
}

static const char *
choose_note(KrGraphView *self, const KrScene *scene)
{
  if (kr_editor_is_drawing(self->editor) && scene != NULL &&
      !scene->step->program->description->is_s5)
    return _("Click to add. Drag one onto another for an arrow, or out and back for a loop.");
  if (kr_editor_get_action(self->editor) != NULL)
    return _("Click to add an event. Drag one to move it, or onto another to link them.");
  if (kr_editor_is_drawing(self->editor))
    return _("Click to add a world. Drag one to move it, or onto another to link them.");
  if (scene == NULL)
    return "";
  if (scene->layout->notice != NULL)
    return scene->layout->notice;
  if (scene->warning != NULL)
    return scene->warning;
  if (!scene->omits_implied)
    return _("Every link is shown");
  if (kr_model_is_infinite(scene->step->model))
    return _("Loops and transitive links are implied. Dots lead past the window: click them.");
  return kr_actions_is_on(self->actions, "implied")
             ? _("Too many to show: loops and transitive links are implied")
             : _("Loops and transitive links are implied");
}

static void
on_figure_changed(KrGraphView *self)
{
  const KrDrawing *drawing = kr_figure_get_drawing(self->figure);
  const KrScene *scene = drawing->scene;
  const guint n = drawing->n_components;
  g_autofree char *components =
      drawing->is_focused && drawing->n_focused < n
          ? g_strdup_printf(ngettext("%'u of %'u component", "%'u of %'u components", n),
                            drawing->n_focused, n)
          : g_strdup_printf(ngettext("%'u component", "%'u components", n), n);
  gtk_menu_button_set_label(self->components_button, components);
  gtk_widget_set_visible(GTK_WIDGET(self->components_button),
                         (n > 1 || drawing->is_focused) && !kr_editor_is_drawing(self->editor));
  show_status(self, drawing);
  /* A few survivors, scattered over a large layout, are worth tidying. */
  kr_widget_set_css_class(self->tidy_button, "suggested-action",
                          scene != NULL && scene->worlds->len > 1 &&
                              scene->layout->worlds->len >
                                  MAX(SMALL_LAYOUT, 3 * scene->worlds->len));
  /* The end of a drawing hint is the only word on how to make links. */
  gtk_label_set_lines(self->note, kr_editor_is_drawing(self->editor) ? 8 : 3);
  gtk_label_set_text(self->note, choose_note(self, scene));
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->note), choose_note(self, scene));
  gtk_widget_set_visible(self->invitation, kr_editor_is_blank(self->editor));
  gtk_widget_set_visible(GTK_WIDGET(self->count), !kr_editor_is_drawing(self->editor));
  gtk_widget_set_visible(self->implied_button,
                         !kr_editor_is_drawing(self->editor) && scene != NULL && scene->is_s5);
  kr_actions_enable(self->actions, "regions",
                    scene != NULL ? scene->is_s5 : drawing->step->program->description->is_s5);
  for (const char *const *name = (const char *const[]){"zoom-in", "zoom-out", "fit", "tidy", NULL};
       *name != NULL; name++)
    kr_actions_enable(self->actions, *name, scene != NULL && scene->worlds->len > 0);
}

static void
on_menu_requested(KrGraphView *self, int x, int y)
{
  if (!kr_editor_is_drawing(self->editor)) {
    kr_world_menu_show(self->menu, x, y);
    return;
  }
  if (self->draw_menu == NULL) {
    self->draw_menu = g_object_new(GTK_TYPE_POPOVER_MENU, "menu-model", self->draw_items,
                                   "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent(self->draw_menu, self->overlay);
  }
  gtk_popover_set_pointing_to(GTK_POPOVER(self->draw_menu),
                              &(GdkRectangle){CLAMP(x, 0, gtk_widget_get_width(self->overlay)),
                                              CLAMP(y, 0, gtk_widget_get_height(self->overlay)), 1,
                                              1});
  gtk_popover_popup(GTK_POPOVER(self->draw_menu));
}

static void
hide_refusal(KrGraphView *self)
{
  kr_label_show(self->refusal, NULL);
}

static void
on_editor_changed(KrGraphView *self)
{
  const gboolean is_drawing = kr_editor_is_drawing(self->editor);
  hide_refusal(self);
  if (is_drawing == gtk_widget_get_visible(GTK_WIDGET(self->draw_panel)))
    return;
  gtk_widget_set_visible(GTK_WIDGET(self->draw_panel), is_drawing);
  if (kr_editor_get_action(self->editor) != NULL)
    kr_widget_set_accessible_label(self->canvas, _("Graph of the events"));
  gtk_widget_set_visible(self->drawing_button, kr_editor_get_action(self->editor) == NULL);
  kr_actions_show_state(self->actions, "draw", g_variant_new_boolean(is_drawing));
  on_story_changed(self);
  if (kr_figure_get_drawing(self->figure) != NULL)
    on_figure_changed(self);
}

static void
offer_copy(GtkWidget *view)
{
  KrGraphView *self = KR_GRAPH_VIEW(view);
  if (self->copy_offer == NULL) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(KR_TEMPLATE("kr-copy-offer"));
    self->copy_offer = GTK_WIDGET(gtk_builder_get_object(builder, "copy_offer"));
    gtk_widget_set_parent(self->copy_offer, self->drawing_button);
  }
  gtk_popover_popup(GTK_POPOVER(self->copy_offer));
}

static void
set_drawing(GSimpleAction *action, GVariant *state, gpointer data)
{
  KrGraphView *self = data;
  if (g_action_group_has_action(G_ACTION_GROUP(self->actions), "graph"))
    g_action_group_activate_action(G_ACTION_GROUP(self->actions), "graph", NULL);
  if (g_variant_get_boolean(state) && !kr_editor_can_draw(self->editor))
    kr_when_placed(self, offer_copy);
  else
    kr_editor_set_drawing(self->editor, g_variant_get_boolean(state));
}

static void
stop_drawing(KrGraphView *self)
{
  if (self->figure != NULL)
    kr_editor_set_drawing(self->editor, FALSE);
}

static void
draw_on_copy(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (KR_GRAPH_VIEW(self)->copy_offer != NULL)
    gtk_popover_popdown(GTK_POPOVER(KR_GRAPH_VIEW(self)->copy_offer));
  kr_draw_actions_open_copy(KR_GRAPH_VIEW(self)->draw_actions);
}

static void
zoom(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kr_canvas_zoom_by(KR_GRAPH_VIEW(self)->canvas,
                    g_str_equal(g_action_get_name(G_ACTION(action)), "zoom-in") ? ZOOM_STEP
                                                                                : 1 / ZOOM_STEP);
}

static void
fit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kr_canvas_fit(KR_GRAPH_VIEW(self)->canvas);
}

static void
tidy(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kr_tools_tidy(KR_GRAPH_VIEW(self)->editor);
}

static void
draw_anyway(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kr_figure_draw_anyway(KR_GRAPH_VIEW(self)->figure);
}

static void
focus_component(GSimpleAction *action, GVariant *world, gpointer self)
{
  gtk_menu_button_popdown(KR_GRAPH_VIEW(self)->components_button);
  kr_figure_focus(KR_GRAPH_VIEW(self)->figure, g_variant_get_uint32(world));
}

static void
set_implied(GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state(action, state);
  kr_figure_set_shows_implied(KR_GRAPH_VIEW(self)->figure, g_variant_get_boolean(state));
}

static void
set_ghosts(GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state(action, state);
  kr_canvas_set_shows_ghosts(KR_GRAPH_VIEW(self)->canvas, g_variant_get_boolean(state));
}

static void
set_regions(GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state(action, state);
  kr_canvas_set_shows_regions(KR_GRAPH_VIEW(self)->canvas, g_variant_get_boolean(state));
}

static void
on_highlight_changed(KrGraphView *self)
{
  const KrHighlight *highlight = kr_document_get_highlight(self->document);
  kr_label_show(self->marks_caption, highlight != NULL ? highlight->caption : NULL);
}

static gboolean
kr_graph_view_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(KR_GRAPH_VIEW(widget)->canvas));
}

static void
kr_graph_view_dispose(GObject *object)
{
  KrGraphView *self = KR_GRAPH_VIEW(object);
  g_clear_pointer(&self->menu, kr_world_menu_free);
  g_clear_object(&self->draw_actions);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "draw", NULL);
  g_clear_pointer(&self->draw_menu, gtk_widget_unparent);
  g_clear_pointer(&self->copy_offer, gtk_widget_unparent);
  g_clear_object(&self->figure);
  g_clear_object(&self->actions);
  G_OBJECT_CLASS(kr_graph_view_parent_class)->dispose(object);
}

static void
kr_graph_view_class_init(KrGraphViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_graph_view_dispose;
  widget_class->grab_focus = kr_graph_view_grab_focus;
  widget_class->focus = kr_focus_children;
  g_type_ensure(KR_TYPE_FOLDING_LAYOUT);
  g_type_ensure(KR_TYPE_CANVAS);
  g_type_ensure(KR_TYPE_LAZY_BIN);
  g_type_ensure(KR_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-graph-view"));
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, legend);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, count);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, components_button);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, components);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, effect);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, overlay);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, canvas);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, status);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, table_button);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, walk_button);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, draw_button);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, note);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, marks_caption);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, tidy_button);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, implied_button);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, draw_items);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, refusal);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, invitation);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, draw_panel);
  gtk_widget_class_bind_template_child(widget_class, KrGraphView, drawing_button);
  gtk_widget_class_bind_template_callback(widget_class, on_components_shown);
  gtk_widget_class_bind_template_callback(widget_class, on_menu_requested);
}

static void
kr_graph_view_init(KrGraphView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect(self, "unmap", G_CALLBACK(stop_drawing), NULL);
}

static void
set_up_draw_panel(gpointer owner, gpointer panel)
{
  const KrGraphView *self = owner;
  kr_draw_panel_set_editor(panel, self->editor, GTK_WIDGET(self->canvas));
}

void
kr_graph_view_set_figure(KrGraphView *self, KrFigure *figure, GSimpleActionGroup *actions)
{
  static const GActionEntry entries[] = {
      {.name = "zoom-in", .activate = zoom},
      {.name = "zoom-out", .activate = zoom},
      {.name = "fit", .activate = fit},
      {.name = "tidy", .activate = tidy},
      {.name = "draw-anyway", .activate = draw_anyway},
      {.name = "draw", .state = "false", .change_state = set_drawing},
      {.name = "draw-on-copy", .activate = draw_on_copy},
      {.name = "focus", .activate = focus_component, .parameter_type = "u"},
      {.name = "implied", .state = "false", .change_state = set_implied},
      {.name = "ghosts", .state = "false", .change_state = set_ghosts},
      {.name = "regions", .state = "false", .change_state = set_regions},
  };
  self->figure = g_object_ref(figure);
  self->document = kr_figure_get_document(figure);
  self->actions = g_object_ref(actions);
  self->menu = kr_world_menu_new(figure, self->overlay);
  g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
  kr_canvas_set_figure(self->canvas, figure);
  self->editor = kr_canvas_get_editor(self->canvas);
  self->draw_actions = kr_draw_actions_new(self->editor, self->canvas, self->draw_panel);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "draw",
                                 kr_draw_actions_get_group(self->draw_actions));
  kr_lazy_bin_promise(self->draw_panel, KR_TYPE_DRAW_PANEL, set_up_draw_panel, self);
  g_signal_connect_object(self->editor, "changed", G_CALLBACK(on_editor_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "text-changed", G_CALLBACK(hide_refusal), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->editor, "refused", G_CALLBACK(kr_label_show), self->refusal,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "selection-changed", G_CALLBACK(hide_refusal), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(figure, "changed", G_CALLBACK(on_figure_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "story-changed", G_CALLBACK(on_story_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "step-changed", G_CALLBACK(on_step_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "highlight-changed", G_CALLBACK(on_highlight_changed),
                          self, G_CONNECT_SWAPPED);
  on_story_changed(self);
  on_step_changed(self);
}

KrEditor *
kr_graph_view_get_editor(KrGraphView *self)
{
  return self->editor;
}

void
kr_graph_view_allow_drawing(KrGraphView *self, gboolean is_allowed)
{
  self->forbids_drawing = !is_allowed;
  offer_drawing(self);
}

void
kr_graph_view_fix_declarations(KrGraphView *self, gboolean is_for_drawing)
{
  kr_draw_panel_fix_declarations(kr_lazy_bin_ensure_child(self->draw_panel));
  kr_editor_set_drawing(self->editor, is_for_drawing);
  kr_graph_view_allow_drawing(self, is_for_drawing);
  /* It has no other views to make way for, so it comes back into sight as it was. */
  g_signal_handlers_disconnect_by_func(self, stop_drawing, NULL);
}
