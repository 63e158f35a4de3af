#include "app/kr-workspace.h"

#include <glib/gi18n.h>

#include "app/kr-explorer.h"
#include "app/kr-settings.h"
#include "app/source/kr-source-view.h"
#include "app/widgets/kr-notice.h"
#include "app/widgets/kr-paned-guard.h"
#include "app/widgets/kr-widgets.h"

/* Narrower than this, the source takes the side panel's room. */
#define WIDE_WINDOW 1600
#define SOURCE_SHARE 0.36

struct _KrWorkspace {
  AdwBin parent_instance;
  GtkPaned *paned;
  GtkWidget *picture_side;
  KrNotice *stale;
  KrSourceView *source; /* these two are made when they are first needed */
  KrExplorer *explorer;

  KrDocument *document;
  KrBusyBar *busy_bar;
  GtkWidget *window; /* while it has our actions */
  GSimpleActionGroup *actions;
  GVariant *picture; /* the name of the view that was last beside the source */
  gboolean has_hidden_side_panel;
  gboolean is_making_room;
};

G_DEFINE_FINAL_TYPE(KrWorkspace, kr_workspace, ADW_TYPE_BIN)

static void
make_room(KrWorkspace *self, gboolean is_needed)
{
  GActionGroup *views = kr_explorer_get_view_actions(self->explorer);
  const gboolean hides = is_needed && kr_actions_is_on(views, "details") &&
                         gtk_widget_get_width(GTK_WIDGET(self)) < WIDE_WINDOW;
  self->is_making_room = TRUE;
  if (hides || (!is_needed && self->has_hidden_side_panel))
    kr_actions_switch(views, "details", !hides);
  self->is_making_room = FALSE;
  self->has_hidden_side_panel = hides;
}

static void
on_side_panel_toggled(KrWorkspace *self, const char *action, GVariant *is_shown)
{
  if (!self->is_making_room && !kr_explorer_has_lent_panels(self->explorer))
    kr_settings_write("side-panel-shown", is_shown);
}

static void
divide(KrWorkspace *self)
{
  const int width = gtk_widget_get_width(GTK_WIDGET(self));
  gtk_paned_set_position(self->paned, (int)(MAX(width, 1000) * SOURCE_SHARE));
}

static void
show_source(KrWorkspace *self)
{
  if (self->source == NULL) {
    self->source = kr_source_view_new(self->document);
    gtk_paned_set_start_child(self->paned, GTK_WIDGET(self->source));
    divide(self);
  }
  if (self->explorer != NULL && !self->has_hidden_side_panel)
    make_room(self, TRUE);
  gtk_widget_set_visible(GTK_WIDGET(self->source), TRUE);
  kr_actions_show_state(self->actions, "shown", g_variant_new_boolean(TRUE));
  gtk_widget_grab_focus(GTK_WIDGET(self->source));
}

/* The explorer has an empty view called "source", so that no other view's button is lit. */
static void
on_view_changed(KrWorkspace *self, const char *action, GVariant *name)
{
  const gboolean is_alone = g_str_equal(g_variant_get_string(name, NULL), "source");
  gtk_widget_set_visible(self->picture_side, !is_alone);
  kr_actions_show_state(self->actions, "alone", g_variant_new_boolean(is_alone));
  if (!is_alone) {
    g_clear_pointer(&self->picture, g_variant_unref);
    self->picture = g_variant_ref(name);
  }
}

static void
set_alone(GSimpleAction *action, GVariant *state, gpointer data)
{
  KrWorkspace *self = data;
  g_autoptr(GVariant) view = g_variant_ref_sink(
      g_variant_get_boolean(state) ? g_variant_new_string("source") : self->picture);
  show_source(self);
  g_action_group_change_action_state(kr_explorer_get_view_actions(self->explorer), "show", view);
}

static void
set_shown(GSimpleAction *action, GVariant *state, gpointer data)
{
  KrWorkspace *self = data;
  kr_settings_write("source-shown", state);
  if (g_variant_get_boolean(state)) {
    show_source(self);
    return;
  }
  g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "alone", state);
  g_simple_action_set_state(action, state);
  gtk_widget_set_visible(GTK_WIDGET(self->source), FALSE);
  make_room(self, FALSE);
  gtk_widget_grab_focus(GTK_WIDGET(self->explorer));
}

static void
start_writing(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrWorkspace *self = data;
  const char *name = g_action_get_name(G_ACTION(action));
  show_source(self);
  if (g_str_equal(name, "find"))
    kr_source_view_find(self->source);
  else if (g_str_equal(name, "mend"))
    kr_source_view_go_to_error(self->source);
  else
    kr_settings_write("source-shown", g_variant_new_boolean(TRUE));
}

static void
add_explorer(KrWorkspace *self)
{
  self->explorer = kr_explorer_new(self->document, self->busy_bar);
  kr_guard_paneds(GTK_WIDGET(self->explorer));
  GActionGroup *views = kr_explorer_get_view_actions(self->explorer);
  g_autoptr(GVariant) view = g_action_group_get_action_state(views, "show");
  gtk_widget_set_vexpand(GTK_WIDGET(self->explorer), TRUE);
  gtk_box_append(GTK_BOX(self->picture_side), GTK_WIDGET(self->explorer));
  g_signal_connect_object(views, "action-state-changed::show", G_CALLBACK(on_view_changed), self,
                          G_CONNECT_SWAPPED);
  on_view_changed(self, "show", view);
  kr_actions_switch(views, "details", kr_settings_read_flag("side-panel-shown", TRUE));
  g_signal_connect_object(views, "action-state-changed::details", G_CALLBACK(on_side_panel_toggled),
                          self, G_CONNECT_SWAPPED);
  if (self->source != NULL) {
    make_room(self, TRUE);
    divide(self);
  }
  if (self->window != NULL)
    kr_explorer_offer_actions(self->explorer, self->window, TRUE);
}

static void
update(KrWorkspace *self)
{
  const gboolean is_broken = kr_document_is_broken(self->document);
  if (self->explorer == NULL && kr_document_get_story(self->document) != NULL)
    add_explorer(self);
  kr_actions_enable(self->actions, "shown", self->explorer != NULL);
  kr_actions_enable(self->actions, "alone", self->explorer != NULL);
  kr_notice_show(self->stale,
                 is_broken ? _("The text has an error. This is the last picture that worked.")
                           : NULL);
  if (self->explorer != NULL)
    kr_widget_set_css_class(self->explorer, "stale", is_broken);
}

static void
kr_workspace_map(GtkWidget *widget)
{
  KrWorkspace *self = KR_WORKSPACE(widget);
  GTK_WIDGET_CLASS(kr_workspace_parent_class)->map(widget);
  if (self->explorer == NULL)
    g_action_group_activate_action(G_ACTION_GROUP(self->actions), "mend", NULL);
}

static void
kr_workspace_dispose(GObject *object)
{
  KrWorkspace *self = KR_WORKSPACE(object);
  g_clear_object(&self->document);
  g_clear_object(&self->actions);
  g_clear_pointer(&self->picture, g_variant_unref);
  G_OBJECT_CLASS(kr_workspace_parent_class)->dispose(object);
}

static void
kr_workspace_class_init(KrWorkspaceClass *class)
{
  G_OBJECT_CLASS(class)->dispose = kr_workspace_dispose;
  GTK_WIDGET_CLASS(class)->map = kr_workspace_map;
}

static void
kr_workspace_init(KrWorkspace *self)
{
  static const GActionEntry entries[] = {
      {.name = "shown", .state = "false", .change_state = set_shown},
      {.name = "alone", .state = "false", .change_state = set_alone},
      {.name = "write", .activate = start_writing},
      {.name = "find", .activate = start_writing},
      {.name = "mend", .activate = start_writing}};
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                  self);
  self->stale = kr_notice_new();
  kr_notice_add_button(self->stale, _("Show the Error"), "source.mend");
  self->picture_side =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
  gtk_box_append(GTK_BOX(self->picture_side), GTK_WIDGET(self->stale));
  self->paned = g_object_new(GTK_TYPE_PANED, "end-child", self->picture_side, "resize-start-child",
                             FALSE, "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);
  kr_guard_paneds(GTK_WIDGET(self->paned));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->paned));
}

KrWorkspace *
kr_workspace_new(KrDocument *document, KrBusyBar *busy_bar)
{
  KrWorkspace *self = g_object_new(KR_TYPE_WORKSPACE, NULL);
  self->document = g_object_ref(document);
  self->busy_bar = busy_bar;
  g_signal_connect_object(document, "problems-changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  update(self);
  if (kr_settings_read_flag("source-shown", FALSE))
    show_source(self);
  return self;
}

void
kr_workspace_offer_actions(KrWorkspace *self, GtkWidget *window, gboolean are_offered)
{
  self->window = are_offered ? window : NULL;
  gtk_widget_insert_action_group(window, "source",
                                 are_offered ? G_ACTION_GROUP(self->actions) : NULL);
  if (self->explorer != NULL)
    kr_explorer_offer_actions(self->explorer, window, are_offered);
}
