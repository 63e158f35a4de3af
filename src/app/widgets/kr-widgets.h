/* Small things that several panels need. */
#pragma once

#include <adwaita.h>

#include "logic/kr-model.h"

#define KR_TEMPLATE(name) "/org/kripke/Explorer/" name ".ui"

typedef void (*KrWidgetFunc)(GtkWidget *widget);

/* A wrapping label of plain text. @css_classes are separated by spaces. */
GtkWidget *kr_label_new(const char *text, const char *css_classes);
/* Hides the label when @text is NULL. */
void kr_label_show(GtkLabel *label, const char *text);
/* Cuts a text that is too long to lay out quickly. */
char *kr_shorten(const char *text, glong most_characters);
gboolean kr_text_is_blank(const char *text);
/* Puts a copy of @text, which may be NULL, in *@slot. FALSE if it was there already. */
gboolean kr_replace_text(char **slot, const char *text);
/* A row of plain text, which a screen reader knows by @name. */
GtkWidget *kr_list_box_row_new(const char *text, const char *name);
void kr_box_remove_all(GtkBox *box);
void kr_list_box_remove_all(GtkListBox *list);
void kr_widget_set_accessible_label(gpointer widget, const char *label);
/* For widgets made in numbers: one that has no parent yet gets it without asking the display where
 * the pointer is. */
void kr_widget_set_tooltip(gpointer widget, const char *text);
void kr_widget_set_css_class(gpointer widget, const char *css_class, gboolean is_set);
/* Moves the focus into the page on show. */
void kr_view_stack_focus(AdwViewStack *stack);
/* Adds @controller and returns it. @handler gets the widget as its first argument. */
gpointer kr_widget_listen(gpointer widget, gpointer controller, const char *signal,
                          GCallback handler);
/* Calls @func on @object once nothing is waiting to be drawn, unless @object is gone by then. */
void kr_after_drawing(gpointer object, GSourceFunc func);
/* Calls @func when the next frame has given @widget its place, if it is in sight then. */
void kr_when_placed(gpointer widget, KrWidgetFunc func);
void kr_actions_enable(GSimpleActionGroup *actions, const char *name, gboolean is_enabled);
/* The state of a boolean action. Switching it runs the action's handler. */
gboolean kr_actions_is_on(gpointer actions, const char *name);
void kr_actions_switch(gpointer actions, const char *name, gboolean is_on);
/* For a state that has come about by other means: no handler runs. Takes over a floating @state. */
void kr_actions_show_state(GSimpleActionGroup *actions, const char *name, GVariant *state);

/* Lists @first, unless it is NULL, then each agent's name put into @format. Keeps the choice. */
void kr_drop_down_list_agents(GtkDropDown *drop_down, const KrModel *model, const char *first,
                              const char *format);
