#include "app/kr-explorer.h"

#include "app/kr-announce-bar.h"
#include "app/kr-compare-view.h"
#include "app/kr-graph-view.h"
#include "app/kr-side-panel.h"
#include "app/kr-story-actions.h"
#include "app/kr-story-panel.h"
#include "app/kr-sweep-view.h"
#include "app/kr-widgets.h"

#define NARROW_WINDOW 1200
#define NARROW_PANEL 212

struct _KrExplorer {
  AdwBin parent_instance;
  GtkPaned *outer_paned;
  KrStoryPanel *story_panel;
  AdwViewStack *views;
  KrGraphView *graph_view;
  KrAnnounceBar *announce_bar;
  KrCompareView *compare_view;
  KrSweepView *sweep_view;
  KrSidePanel *side_panel;

  GSimpleActionGroup *story_actions;
  GSimpleActionGroup *view_actions;
};

G_DEFINE_FINAL_TYPE(KrExplorer, kr_explorer, ADW_TYPE_BIN)

static void
show_graph(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrExplorer *self = data;
  adw_view_stack_set_visible_child_name(self->views, "graph");
  gtk_widget_grab_focus(GTK_WIDGET(self->graph_view));
}

static void
show_view(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrExplorer *self = data;
  adw_view_stack_set_visible_child_name(self->views, g_action_get_name(G_ACTION(action)));
  kr_view_stack_focus(self->views);
}

static void
start_typing(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrExplorer *self = data;
  adw_view_stack_set_visible_child_name(self->views, "graph");
  gtk_widget_grab_focus(GTK_WIDGET(self->announce_bar));
}

static gboolean
kr_explorer_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(KR_EXPLORER(widget)->graph_view));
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
}

static void
kr_explorer_dispose(GObject *object)
{
  KrExplorer *self = KR_EXPLORER(object);
  g_clear_object(&self->story_actions);
  g_clear_object(&self->view_actions);
  G_OBJECT_CLASS(kr_explorer_parent_class)->dispose(object);
}

static void
kr_explorer_class_init(KrExplorerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_explorer_dispose;
  widget_class->root = kr_explorer_root;
  widget_class->grab_focus = kr_explorer_grab_focus;
  g_type_ensure(KR_TYPE_ANNOUNCE_BAR);
  g_type_ensure(KR_TYPE_COMPARE_VIEW);
  g_type_ensure(KR_TYPE_SIDE_PANEL);
  g_type_ensure(KR_TYPE_SWEEP_VIEW);
  g_type_ensure(KR_TYPE_GRAPH_VIEW);
  g_type_ensure(KR_TYPE_STORY_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-explorer"));
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, outer_paned);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, story_panel);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, views);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, graph_view);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, announce_bar);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, side_panel);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, compare_view);
  gtk_widget_class_bind_template_child(widget_class, KrExplorer, sweep_view);
}

static void
kr_explorer_init(KrExplorer *self)
{
  static const GActionEntry entries[] = {{.name = "graph", .activate = show_graph},
                                         {.name = "compare", .activate = show_view},
                                         {.name = "sweep", .activate = show_view},
                                         {.name = "type", .activate = start_typing}};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->view_actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->view_actions), entries, G_N_ELEMENTS(entries),
                                  self);
}

KrExplorer *
kr_explorer_new(KrDocument *document, KrBusyBar *busy_bar)
{
  KrExplorer *self = g_object_new(KR_TYPE_EXPLORER, NULL);
  g_autoptr(KrFigure) figure = kr_figure_new(document);
  kr_busy_bar_watch(busy_bar, kr_figure_get_worker(figure));
  self->story_actions = kr_story_actions_new(document);
  kr_story_panel_set_document(self->story_panel, document);
  kr_graph_view_set_figure(self->graph_view, figure, self->view_actions);
  kr_announce_bar_set_document(self->announce_bar, document, busy_bar);
  kr_compare_view_set_document(self->compare_view, document, busy_bar);
  kr_sweep_view_set_document(self->sweep_view, document, busy_bar);
  kr_side_panel_set_document(self->side_panel, document, busy_bar, self->view_actions);
  return self;
}

AdwViewStack *
kr_explorer_get_views(KrExplorer *self)
{
  return self->views;
}

void
kr_explorer_offer_actions(KrExplorer *self, GtkWidget *window, gboolean are_offered)
{
  if (!are_offered)
    g_action_group_change_action_state(G_ACTION_GROUP(self->story_actions), "play",
                                       g_variant_new_boolean(FALSE));
  gtk_widget_insert_action_group(window, "doc",
                                 are_offered ? G_ACTION_GROUP(self->story_actions) : NULL);
  gtk_widget_insert_action_group(window, "view",
                                 are_offered ? G_ACTION_GROUP(self->view_actions) : NULL);
}
