#include "app/widgets/kr-widgets.h"

GtkWidget *
kr_label_new(const char *text, const char *css_classes)
{
  g_auto(GStrv) classes = g_strsplit(css_classes, " ", -1);
  g_autofree char *shown = kr_shorten(text, 4000);
  return g_object_new(GTK_TYPE_LABEL, "label", shown, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, "hexpand", TRUE, "css-classes",
                      classes, NULL);
}

void
kr_label_show(GtkLabel *label, const char *text)
{
  gtk_label_set_text(label, text != NULL ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(label), text != NULL);
}

char *
kr_shorten(const char *text, glong most_characters)
{
  if (g_utf8_strlen(text, -1) <= most_characters)
    return g_strdup(text);
  return g_strdup_printf("%.*s…", (int)(g_utf8_offset_to_pointer(text, most_characters - 1) - text),
                         text);
}

gboolean
kr_text_is_blank(const char *text)
{
  return text[strspn(text, " \t")] == '\0';
}

gboolean
kr_replace_text(char **slot, const char *text)
{
  if (g_strcmp0(*slot, text) == 0)
    return FALSE;
  g_free(*slot);
  *slot = g_strdup(text);
  return TRUE;
}

GtkWidget *
kr_list_box_row_new(const char *text, const char *name)
{
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", kr_label_new(text, ""), NULL);
  kr_widget_set_accessible_label(row, name);
  return row;
}

void
kr_box_remove_all(GtkBox *box)
{
  for (GtkWidget *child = NULL; (child = gtk_widget_get_first_child(GTK_WIDGET(box))) != NULL;)
    gtk_box_remove(box, child);
}

void
kr_list_box_remove_all(GtkListBox *list)
{
  for (GtkListBoxRow *row = NULL; (row = gtk_list_box_get_row_at_index(list, 0)) != NULL;)
    gtk_list_box_remove(list, GTK_WIDGET(row));
}

void
kr_widget_set_accessible_label(gpointer widget, const char *label)
{
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void
kr_widget_set_tooltip(gpointer widget, const char *text)
{
  const gboolean hides = gtk_widget_get_visible(widget) && gtk_widget_get_parent(widget) == NULL;
  if (hides)
    gtk_widget_set_visible(widget, FALSE);
  gtk_widget_set_tooltip_text(widget, text);
  if (hides)
    gtk_widget_set_visible(widget, TRUE);
}

void
kr_widget_set_css_class(gpointer widget, const char *css_class, gboolean is_set)
{
  if (is_set)
    gtk_widget_add_css_class(widget, css_class);
  else
    gtk_widget_remove_css_class(widget, css_class);
}

void
kr_view_stack_focus(AdwViewStack *stack)
{
  GtkWidget *page = adw_view_stack_get_visible_child(stack);
  if (!gtk_widget_grab_focus(page))
    gtk_widget_child_focus(page, GTK_DIR_TAB_FORWARD);
}

gpointer
kr_widget_listen(gpointer widget, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped(controller, signal, handler, widget);
  gtk_widget_add_controller(widget, controller);
  return controller;
}

void
kr_after_drawing(gpointer object, GSourceFunc func)
{
  g_autoptr(GSource) idle = g_idle_source_new();
  g_source_set_priority(idle, G_PRIORITY_LOW);
  g_source_set_closure(idle, g_cclosure_new_object(G_CALLBACK(func), object));
  g_source_attach(idle, NULL);
}

static void
call_if_mapped(GdkFrameClock *clock, GtkWidget *widget)
{
  const KrWidgetFunc func = (KrWidgetFunc)g_object_steal_data(G_OBJECT(widget), "when-placed");
  g_signal_handlers_disconnect_by_func(clock, call_if_mapped, widget);
  if (func != NULL && gtk_widget_get_mapped(widget))
    func(widget);
}

void
kr_when_placed(gpointer widget, KrWidgetFunc func)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
  if (clock == NULL)
    return;
  g_object_set_data(widget, "when-placed", (gpointer)func);
  g_signal_connect_object(clock, "after-paint", G_CALLBACK(call_if_mapped), widget, 0);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

void
kr_actions_enable(GSimpleActionGroup *actions, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(actions), name)), is_enabled);
}

gboolean
kr_actions_is_on(gpointer actions, const char *name)
{
  g_autoptr(GVariant) state = g_action_group_get_action_state(actions, name);
  return g_variant_get_boolean(state);
}

void
kr_actions_switch(gpointer actions, const char *name, gboolean is_on)
{
  g_action_group_change_action_state(actions, name, g_variant_new_boolean(is_on));
}

void
kr_actions_show_state(GSimpleActionGroup *actions, const char *name, GVariant *state)
{
  g_simple_action_set_state(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(actions), name)), state);
}

void
kr_drop_down_list_agents(GtkDropDown *drop_down, const KrModel *model, const char *first,
                         const char *format)
{
  const GPtrArray *agents = kr_model_signature(model)->agents;
  const guint selected = gtk_drop_down_get_selected(drop_down);
  g_autoptr(GtkStringList) items = gtk_string_list_new((const char *[]){first, NULL});
  for (guint i = 0; i < agents->len; i++) {
    g_autofree char *name = kr_shorten(agents->pdata[i], 14);
    gtk_string_list_take(items, g_strdup_printf(format, name));
  }
  gtk_drop_down_set_model(drop_down, G_LIST_MODEL(items));
  if (selected < g_list_model_get_n_items(G_LIST_MODEL(items)))
    gtk_drop_down_set_selected(drop_down, selected);
}
