#include "app/graph/kr-legend.h"

#include <glib/gi18n.h>

#include "app/picture/kr-appearance.h"
#include "app/widgets/kr-widgets.h"
#include "render/kr-painter.h"

#define MOST_IN_SIGHT 6

typedef struct {
  KrFigure *figure;
  KrEditor *editor; /* NULL for a button that shows and hides */
  guint agent;
  char *label; /* NULL if links bear the whole name */
} Entry;

static void
free_entry(gpointer data)
{
  Entry *entry = data;
  g_object_unref(entry->figure);
  g_clear_object(&entry->editor);
  g_free(entry->label);
  g_free(entry);
}

static void
draw_sample(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Entry *entry = data;
  g_autoptr(KrText) text = kr_text_new();
  kr_paint_legend_sample(cr, entry->agent, entry->label, (KrPoint){width / 2.0, height / 2.0},
                         kr_current_style(), text);
}

static void
on_clicked(GtkToggleButton *button, const Entry *entry)
{
  GdkDevice *keyboard = gdk_seat_get_keyboard(
      gdk_display_get_default_seat(gtk_widget_get_display(GTK_WIDGET(button))));
  const GdkModifierType held = keyboard != NULL ? gdk_device_get_modifier_state(keyboard) : 0;
  if (entry->editor != NULL)
    kr_editor_choose(entry->editor, entry->agent,
                     (held & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0);
  else
    kr_figure_set_agent_shown(entry->figure, entry->agent, gtk_toggle_button_get_active(button));
}

static void
show_choice(GtkToggleButton *button, KrEditor *editor)
{
  gtk_toggle_button_set_active(
      button,
      kr_editor_is_chosen(editor, GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "agent"))));
}

/* Returns the box in it that takes the entries. */
static KrWrapBox *
add_menu(KrWrapBox *box, guint n_agents)
{
  g_autofree char *label = g_strdup_printf(ngettext("%u agent", "%u agents", n_agents), n_agents);
  KrWrapBox *entries = g_object_new(KR_TYPE_WRAP_BOX, NULL);
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", entries, "hscrollbar-policy",
                   GTK_POLICY_NEVER, "width-request", 380, "height-request", 220, NULL);
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, "has-arrow", FALSE, NULL);
  kr_wrap_box_append(box, g_object_new(GTK_TYPE_MENU_BUTTON, "label", label, "popover", popover,
                                       "css-classes", (const char *[]){"chip", NULL}, NULL));
  return entries;
}

static GtkWidget *
make_button(KrFigure *figure, KrEditor *editor, guint agent, const char *whole_name,
            const char *abbreviation)
{
  Entry *entry = g_new(Entry, 1);
  *entry = (Entry){g_object_ref(figure), editor != NULL ? g_object_ref(editor) : NULL, agent,
                   g_str_equal(abbreviation, whole_name) ? NULL : g_strdup(abbreviation)};
  GtkWidget *sample = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width",
                                   (int)KR_LEGEND_SAMPLE_WIDTH, "content-height", 20, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(sample), draw_sample, entry, free_entry);
  kr_widget_follow_style(sample);
  g_autofree char *name = kr_shorten(whole_name, 24);
  g_autofree char *purpose =
      g_strdup_printf(editor != NULL ? _("Draw links for %s") : _("Show the links of %s"), name);
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(content), sample);
  gtk_box_append(GTK_BOX(content), gtk_label_new(name));
  GtkWidget *button = g_object_new(
      GTK_TYPE_TOGGLE_BUTTON, "child", content, "active",
      editor != NULL ? kr_editor_is_chosen(editor, agent)
                     : kr_figure_get_agent_shown(figure, agent),
      "css-classes", (const char *[]){"flat", editor != NULL ? "pen" : "legend", NULL}, NULL);
  kr_widget_set_accessible_label(button, purpose);
  kr_widget_set_tooltip(button,
                        editor != NULL ? _("Shift+click to choose several agents") : purpose);
  g_signal_connect_after(button, "clicked", G_CALLBACK(on_clicked), entry);
  if (editor != NULL) {
    gtk_widget_set_focus_on_click(button, FALSE);
    g_object_set_data(G_OBJECT(button), "agent", GUINT_TO_POINTER(agent));
    g_signal_connect_object(editor, "changed", G_CALLBACK(show_choice), button, G_CONNECT_SWAPPED);
  }
  return button;
}

static void
fill(KrWrapBox *box, KrFigure *figure, KrEditor *editor)
{
  const GPtrArray *names =
      kr_model_signature(kr_document_get_step(kr_figure_get_document(figure))->model)->agents;
  g_auto(GStrv) labels = kr_style_abbreviate(names);
  kr_wrap_box_remove_all(box);
  if (editor != NULL && names->len > 0)
    kr_wrap_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", _("Whose links to draw:"),
                                         "margin-start", 6, "height-request", 28, NULL));
  if (names->len > MOST_IN_SIGHT)
    box = add_menu(box, names->len);
  for (guint agent = 0; agent < names->len; agent++)
    kr_wrap_box_append(box, make_button(figure, editor, agent, names->pdata[agent], labels[agent]));
}

void
kr_legend_fill(KrWrapBox *box, KrFigure *figure)
{
  fill(box, figure, NULL);
}

void
kr_legend_fill_choices(KrWrapBox *box, KrEditor *editor)
{
  fill(box, kr_editor_get_figure(editor), editor);
}
