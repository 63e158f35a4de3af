#include "app/kr-explorer.h"

#include "app/access/kr-step-status.h"
#include "app/access/kr-tab-order.h"
#include "app/announce/kr-announce-bar.h"
#include "app/announce/kr-compare-view.h"
#include "app/bisimulation/kr-bisimulation-view.h"
#include "app/bisimulation/kr-open-documents.h"
#include "app/draw/kr-actions-view.h"
#include "app/exercise/kr-exercise-shelf.h"
#include "app/export/kr-showing.h"
#include "app/graph/kr-graph-view.h"
#include "app/kr-settings.h"
#include "app/kr-side-panel.h"
#include "app/story/kr-story-actions.h"
#include "app/story/kr-story-panel.h"
#include "app/story/kr-sweep-view.h"
#include "app/summary/kr-summary-view.h"
#include "app/table/kr-table-view.h"
#include "app/widgets/kr-lazy-bin.h"
#include "app/widgets/kr-panel-width.h"
#include "app/widgets/kr-widgets.h"
#include "app/worlds/kr-list-view.h"
#include "app/worlds/kr-neighbourhood-view.h"
#include "layout/kr-advisor.h"

#define NARROW_WINDOW 1200
#define NARROW_PANEL 212

struct _KrExplorer {
  AdwBin parent_instance;
  AdwToastOverlay *toasts;
  AdwToast *toast; /* the last one shown */
  GtkPaned *outer_paned;
  KrStoryPanel *story_panel;
  KrExerciseShelf *exercise_shelf;
  GtkStack *stage;
  AdwViewStack *views;
  KrGraphView *graph_view;
  KrLazyBin *table_view;
  KrLazyBin *neighbourhood_view;
  KrLazyBin *list_view;
  KrLazyBin *summary_view;
  GtkWidget *announce_box;
  KrAnnounceBar *announce_bar;
  KrLazyBin *bisimulation_view;
  KrLazyBin *compare_view;
  KrLazyBin *sweep_view;
  KrLazyBin *actions_view;
  KrSidePanel *side_panel;

  KrFigure *figure;
  KrBusyBar *busy_bar;
  KrShowing *showing;
  GtkWidget *last_worlds_view;
  guint first_focus;       /* the idle source */
  gboolean had_side_panel; /* before the exercises were opened */
  gboolean was_drawing;
  gboolean gave_way[2];
  GSimpleActionGroup *story_actions;
  GSimpleActionGroup *view_actions;
};

G_DEFINE_FINAL_TYPE(KrExplorer, kr_explorer, ADW_TYPE_BIN)

static gboolean
is_showing(KrExplorer *self, gpointer view)
{
  return adw_view_stack_get_visible_child(self->views) == view;
}

static gboolean
is_showing_worlds(KrExplorer *self)
{
  return !is_showing(self, self->compare_view) && !is_showing(self, self->bisimulation_view) &&
         !is_showing(self, self->sweep_view) && !is_showing(self, self->actions_view) &&
         g_strcmp0(adw_view_stack_get_visible_child_name(self->views), "source") != 0;
}

/* The drawing tools take the place of both panels. */
static void
make_room_for_drawing(KrExplorer *self)
{
  const gboolean is_drawing =
      self->figure != NULL && (is_showing(self, self->actions_view) ||
                               kr_editor_is_drawing(kr_graph_view_get_editor(self->graph_view)));
  GtkWidget *panels[] = {GTK_WIDGET(self->story_panel), GTK_WIDGET(self->side_panel)};
  if (self->figure == NULL || is_drawing == self->was_drawing)
    return;
  self->was_drawing = is_drawing;
  for (gsize i = 0; i < G_N_ELEMENTS(panels); i++) {
    const gboolean is_visible = gtk_widget_get_visible(panels[i]);
    gtk_widget_set_visible(panels[i], !is_drawing && (is_visible || self->gave_way[i]));
    self->gave_way[i] = is_drawing && is_visible;
  }
}

static void
on_view_changed(KrExplorer *self)
{
  make_room_for_drawing(self);
  if (is_showing_worlds(self))
    self->last_worlds_view = adw_view_stack_get_visible_child(self->views);
  if (self->figure != NULL)
    gtk_widget_set_visible(self->announce_box,
                           is_showing_worlds(self) &&
                               !gtk_widget_get_visible(GTK_WIDGET(self->exercise_shelf)));
}

static gboolean
kr_explorer_grab_focus(GtkWidget *widget)
{
  KrExplorer *self = KR_EXPLORER(widget);
  if (is_showing_worlds(self))
    return gtk_widget_grab_focus(adw_view_stack_get_visible_child(self->views));
  kr_view_stack_focus(self->views);
  return TRUE;
}

static void
show_view(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrExplorer *self = data;
  adw_view_stack_set_visible_child_name(self->views, g_action_get_name(G_ACTION(action)));
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void
edit_action(GSimpleAction *action, GVariant *name, gpointer self)
{
  kr_actions_view_edit(kr_lazy_bin_ensure_child(KR_EXPLORER(self)->actions_view),
                       g_variant_get_string(name, NULL));
}

static void
show_tidy_graph(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrExplorer *self = data;
  kr_figure_tidy(self->figure);
  g_action_group_activate_action(G_ACTION_GROUP(self->view_actions), "graph", NULL);
}

/* The same keys zoom whichever picture is in sight. */
static void
zoom(GSimpleAction *action, GVariant *how, gpointer data)
{
  KrExplorer *self = data;
  const gboolean is_table = is_showing(self, self->table_view);
  g_autofree char *name =
      g_strconcat(is_table ? "table." : "view.", g_variant_get_string(how, NULL), NULL);
  if (is_table || is_showing(self, self->graph_view))
    gtk_widget_activate_action(is_table ? kr_lazy_bin_ensure_child(self->table_view)
                                        : GTK_WIDGET(self->graph_view),
                               name, NULL);
}

static void
show_first_view(KrExplorer *self)
{
  static const char *const names[] = {[KR_VIEW_GRAPH] = "graph",
                                      [KR_VIEW_TABLE] = "table",
                                      [KR_VIEW_NEIGHBOURHOOD] = "neighbourhood",
                                      [KR_VIEW_SUMMARY] = "summary"};
  const KrStory *story = kr_document_get_story(kr_figure_get_document(self->figure));
  adw_view_stack_set_visible_child_name(self->views, names[kr_advise_view(story->steps->pdata[0])]);
}

static void
return_to_worlds(KrExplorer *self)
{
  if (self->last_worlds_view != NULL)
    adw_view_stack_set_visible_child(self->views, self->last_worlds_view);
  else
    show_first_view(self);
}

static gboolean
on_escape(GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  KrExplorer *self = KR_EXPLORER(widget);
  if (!is_showing(self, self->compare_view) && !is_showing(self, self->bisimulation_view) &&
      !is_showing(self, self->sweep_view))
    return GDK_EVENT_PROPAGATE;
  return_to_worlds(self);
  gtk_widget_grab_focus(widget);
  return GDK_EVENT_STOP;
}

/* The other panels count worlds and mark them, which would give the answers away. */
static void
on_exercises_toggled(KrExplorer *self)
{
  if (self->figure == NULL)
    return;
  const gboolean are_open = gtk_widget_get_visible(GTK_WIDGET(self->exercise_shelf));
  GtkWidget *side_panel = GTK_WIDGET(self->side_panel);
  if (are_open) {
    kr_actions_switch(self->story_actions, "play", FALSE);
    kr_editor_set_drawing(kr_graph_view_get_editor(self->graph_view), FALSE);
    if (!is_showing_worlds(self))
      return_to_worlds(self);
    self->had_side_panel = gtk_widget_get_visible(side_panel);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->story_panel), !are_open);
  gtk_widget_set_visible(side_panel, !are_open && self->had_side_panel);
  kr_actions_enable(self->view_actions, "type", !are_open);
  kr_graph_view_allow_drawing(self->graph_view, !are_open);
  on_view_changed(self);
  if (!are_open)
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

/* A parameter or an edit may make the model too large for the picture in sight. */
static void
on_story_changed(KrExplorer *self, KrDocument *document)
{
  if ((is_showing(self, self->graph_view) || is_showing(self, self->table_view)) &&
      kr_advise_view(kr_document_get_step(document)) == KR_VIEW_SUMMARY)
    adw_view_stack_set_visible_child_name(self->views, "summary");
}

static void
start_typing(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrExplorer *self = data;
  if (!is_showing_worlds(self))
    return_to_worlds(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->announce_bar));
}

static void
open_bar_menu(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrExplorer *self = data;
  start_typing(action, parameter, self);
  kr_announce_bar_open_menu(self->announce_bar,
                            g_str_equal(g_action_get_name(G_ACTION(action)), "audience"));
}

static void
forget_toast(KrExplorer *self)
{
  g_clear_weak_pointer(&self->toast);
}

/* It replaces the last, which would otherwise come back when it is no longer true. */
static void
show_toast(GtkWidget *widget, const char *action, GVariant *text)
{
  g_autofree char *markup = g_markup_escape_text(g_variant_get_string(text, NULL), -1);
  KrExplorer *self = KR_EXPLORER(widget);
  if (self->toast != NULL)
    adw_toast_dismiss(self->toast);
  g_set_weak_pointer(&self->toast, adw_toast_new(markup));
  adw_toast_set_timeout(self->toast, 3);
  g_signal_connect_object(self->toast, "dismissed", G_CALLBACK(forget_toast), self,
                          G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast(self->toasts, self->toast);
}

static gboolean
take_first_focus(gpointer data)
{
  KrExplorer *self = data;
  self->first_focus = 0;
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  if (root == NULL || GTK_IS_TEXT_VIEW(gtk_root_get_focus(root))) /* not from under the typing */
    return G_SOURCE_REMOVE;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  if (g_action_group_get_action_enabled(G_ACTION_GROUP(self->view_actions), "exercises"))
    g_action_group_activate_action(G_ACTION_GROUP(self->view_actions), "exercises", NULL);
  return G_SOURCE_REMOVE;
}

/* On a small screen the picture needs the room more than the panels do. */
static void
kr_explorer_root(GtkWidget *widget)
{
  KrExplorer *self = KR_EXPLORER(widget);
  int width = 0;
  int height = 0;
  GTK_WIDGET_CLASS(kr_explorer_parent_class)->root(widget);
  gtk_window_get_default_size(GTK_WINDOW(gtk_widget_get_root(widget)), &width, &height);
  if (width < NARROW_WINDOW) {
    gtk_paned_set_position(self->outer_paned, NARROW_PANEL);
    gtk_widget_set_size_request(GTK_WIDGET(self->side_panel), NARROW_PANEL, -1);
  }
  kr_panel_remember_width(self->story_panel, "story-panel-width");
  kr_panel_remember_width(self->side_panel, "side-panel-width");
  kr_open_documents_add(kr_figure_get_document(self->figure), widget);
}

static void
kr_explorer_unroot(GtkWidget *widget)
{
  kr_open_documents_remove(kr_figure_get_document(KR_EXPLORER(widget)->figure));
  GTK_WIDGET_CLASS(kr_explorer_parent_class)->unroot(widget);
}

static void
kr_explorer_dispose(GObject *object)
{
  KrExplorer *self = KR_EXPLORER(object);
  g_clear_handle_id(&self->first_focus, g_source_remove);
  forget_toast(self);
  g_clear_pointer(&self->showing, kr_showing_free);
  g_clear_object(&self->figure);
  g_clear_object(&self->story_actions);
  /* These keep the views and the side panel, and the group may outlast us or be kept by them. */
  if (self->view_actions != NULL) {
    g_action_map_remove_action(G_ACTION_MAP(self->view_actions), "show");
    g_action_map_remove_action(G_ACTION_MAP(self->view_actions), "details");
  }
  g_clear_object(&self->view_actions);
  G_OBJECT_CLASS(kr_explorer_parent_class)->dispose(object);
}

static void
kr_explorer_class_init(KrExplorerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_explorer_dispose;
  widget_class->root = kr_explorer_root;
  widget_class->unroot = kr_explorer_unroot;
  widget_class->grab_focus = kr_explorer_grab_focus;
  widget_class->focus = kr_focus_children;
  g_type_ensure(KR_TYPE_ANNOUNCE_BAR);
  g_type_ensure(KR_TYPE_EXERCISE_SHELF);
  g_type_ensure(KR_TYPE_SIDE_PANEL);
  g_type_ensure(KR_TYPE_GRAPH_VIEW);
  g_type_ensure(KR_TYPE_LAZY_BIN);
  g_type_ensure(KR_TYPE_STORY_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-explorer"));
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, outer_paned);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, toasts);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, story_panel);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, exercise_shelf);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, stage);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, views);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, graph_view);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, table_view);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, neighbourhood_view);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, list_view);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, summary_view);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, announce_box);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, announce_bar);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, side_panel);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, bisimulation_view);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, compare_view);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, sweep_view);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, actions_view);
  gtk_widget_class_bind_template_callback(widget_class, on_view_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_exercises_toggled);
  gtk_widget_class_install_action(widget_class, "explorer.toast", "s", show_toast);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
kr_explorer_init(KrExplorer *self)
{
  static const GActionEntry entries[] = {
      {.name = "graph", .activate = show_view},
      {.name = "table", .activate = show_view},
      {.name = "neighbourhood", .activate = show_view},
      {.name = "list", .activate = show_view},
      {.name = "summary", .activate = show_view},
      {.name = "tidy-graph", .activate = show_tidy_graph},
      {.name = "zoom", .activate = zoom, .parameter_type = "s"},
      {.name = "compare", .activate = show_view},
      {.name = "bisimulation", .activate = show_view},
      {.name = "audience", .activate = open_bar_menu},
      {.name = "other-steps", .activate = open_bar_menu},
      {.name = "sweep", .activate = show_view},
      {.name = "actions", .activate = show_view},
      {.name = "edit-action", .activate = edit_action, .parameter_type = "s"},
      {.name = "type", .activate = start_typing}};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->view_actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->view_actions), entries, G_N_ELEMENTS(entries),
                                  self);
  g_autoptr(GPropertyAction) show =
      g_property_action_new("show", self->views, "visible-child-name");
  g_action_map_add_action(G_ACTION_MAP(self->view_actions), G_ACTION(show));
}

static void
set_up_view(gpointer owner, gpointer view)
{
  KrExplorer *self = owner;
  KrDocument *document = kr_figure_get_document(self->figure);
  if (KR_IS_TABLE_VIEW(view))
    kr_table_view_set_document(view, document, self->busy_bar);
  else if (KR_IS_NEIGHBOURHOOD_VIEW(view))
    kr_neighbourhood_view_set_document(view, document, self->busy_bar);
  else if (KR_IS_LIST_VIEW(view))
    kr_list_view_set_document(view, document, self->busy_bar);
  else if (KR_IS_SUMMARY_VIEW(view))
    kr_summary_view_set_document(view, document, self->busy_bar);
  else if (KR_IS_COMPARE_VIEW(view))
    kr_compare_view_set_document(view, document, self->busy_bar);
  else if (KR_IS_SWEEP_VIEW(view))
    kr_sweep_view_set_document(view, document, self->busy_bar);
  else if (KR_IS_BISIMULATION_VIEW(view))
    kr_bisimulation_view_set_document(view, document, self->busy_bar);
  else
    kr_actions_view_set_editor(view, kr_graph_view_get_editor(self->graph_view),
                               self->view_actions);
  if (KR_IS_TABLE_VIEW(view))
    kr_table_view_follow_ghosts(
        view, g_action_map_lookup_action(G_ACTION_MAP(self->view_actions), "ghosts"));
}

static void
promise_views(KrExplorer *self)
{
  kr_lazy_bin_promise(self->table_view, KR_TYPE_TABLE_VIEW, set_up_view, self);
  kr_lazy_bin_promise(self->neighbourhood_view, KR_TYPE_NEIGHBOURHOOD_VIEW, set_up_view, self);
  kr_lazy_bin_promise(self->list_view, KR_TYPE_LIST_VIEW, set_up_view, self);
  kr_lazy_bin_promise(self->summary_view, KR_TYPE_SUMMARY_VIEW, set_up_view, self);
  kr_lazy_bin_promise(self->compare_view, KR_TYPE_COMPARE_VIEW, set_up_view, self);
  kr_lazy_bin_promise(self->sweep_view, KR_TYPE_SWEEP_VIEW, set_up_view, self);
  kr_lazy_bin_promise(self->bisimulation_view, KR_TYPE_BISIMULATION_VIEW, set_up_view, self);
  kr_lazy_bin_promise(self->actions_view, KR_TYPE_ACTIONS_VIEW, set_up_view, self);
}

KrExplorer *
kr_explorer_new(KrDocument *document, KrBusyBar *busy_bar)
{
  KrExplorer *self = g_object_new(KR_TYPE_EXPLORER, NULL);
  KrFigure *figure = self->figure = kr_figure_new(document);
  kr_busy_bar_watch(busy_bar, kr_figure_get_worker(figure));
  self->busy_bar = busy_bar;
  self->story_actions = kr_story_actions_new(document);
  gtk_box_append(GTK_BOX(gtk_widget_get_parent(self->announce_box)), kr_step_status_new(document));
  kr_story_panel_set_document(self->story_panel, document);
  kr_graph_view_set_figure(self->graph_view, figure, self->view_actions);
  promise_views(self);
  g_signal_connect_object(document, "story-changed", G_CALLBACK(on_story_changed), self,
                          G_CONNECT_SWAPPED);
  kr_announce_bar_set_document(self->announce_bar, document, busy_bar);
  g_signal_connect_object(kr_graph_view_get_editor(self->graph_view), "changed",
                          G_CALLBACK(make_room_for_drawing), self, G_CONNECT_SWAPPED);
  kr_side_panel_set_document(self->side_panel, document, busy_bar, self->view_actions);
  kr_exercise_shelf_set_desk(self->exercise_shelf,
                             &(KrDesk){document, busy_bar, GTK_WIDGET(self), self->stage},
                             self->view_actions);
  self->showing = kr_showing_new(&(KrShowingParts){GTK_WIDGET(self), figure, self->table_view,
                                                   G_ACTION_GROUP(self->view_actions),
                                                   G_ACTION_GROUP(self->story_actions), busy_bar});
  kr_settings_remember_action(self->view_actions, "implied", "implied-links");
  show_first_view(self);
  self->first_focus = g_idle_add_full(G_PRIORITY_DEFAULT, take_first_focus, self, NULL);
  return self;
}

void
kr_explorer_offer_actions(KrExplorer *self, GtkWidget *window, gboolean are_offered)
{
  if (!are_offered)
    kr_actions_switch(self->story_actions, "play", FALSE);
  gtk_widget_insert_action_group(window, "doc",
                                 are_offered ? G_ACTION_GROUP(self->story_actions) : NULL);
  gtk_widget_insert_action_group(window, "view",
                                 are_offered ? G_ACTION_GROUP(self->view_actions) : NULL);
}

GActionGroup *
kr_explorer_get_view_actions(KrExplorer *self)
{
  return G_ACTION_GROUP(self->view_actions);
}

gboolean
kr_explorer_has_lent_panels(KrExplorer *self)
{
  return self->was_drawing || gtk_widget_get_visible(GTK_WIDGET(self->exercise_shelf));
}
