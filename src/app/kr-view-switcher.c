#include "app/kr-view-switcher.h"

#include <glib/gi18n.h>

#include "app/widgets/kr-widgets.h"

typedef struct {
  const char *action;
  const char *icon;
  const char *name;
  const char *purpose; /* NULL for a tool, which is always an icon */
  gboolean starts_group;
} View;

static const View views[] = {
    {"source.shown", "kr-source-symbolic", N_("Source"), N_("The Model as Text"), FALSE},
    {"view.show::graph", "kr-graph-symbolic", N_("Graph"), N_("Worlds and Their Links"), TRUE},
    {"view.show::table", "kr-table-symbolic", N_("Table"), N_("Worlds in Rows and Columns"), FALSE},
    {"view.show::neighbourhood", "kr-neighbourhood-symbolic", N_("Neighbourhood"),
     N_("One World and Those Around It"), FALSE},
    {"view.show::list", "view-list-symbolic", N_("List"), N_("Sort and Filter the Worlds"), FALSE},
    {"view.show::summary", "kr-summary-symbolic", N_("Summary"), N_("Count the Worlds in Groups"),
     FALSE},
    {"view.show::compare", "kr-compare-symbolic", N_("Compare"), NULL, TRUE},
    {"view.show::sweep", "kr-sweep-symbolic", N_("Sweep"), NULL, FALSE},
};

static const View showings[] = {
    {"view.export", "document-send-symbolic", N_("Export"), NULL, FALSE},
    {"view.present", "x-office-presentation-symbolic", N_("Presentation"), NULL, FALSE},
};

/* Icons are slow to load. */
static gboolean
show_icon(gpointer image)
{
  gtk_image_set_from_icon_name(image, g_object_get_data(image, "icon"));
  return G_SOURCE_REMOVE;
}

static GtkWidget *
make_image(const char *icon)
{
  GtkWidget *image = gtk_image_new();
  g_object_set_data(G_OBJECT(image), "icon", (gpointer)icon);
  kr_after_drawing(image, show_icon);
  return image;
}

static GtkWidget *
make_button(GType type, const View *view, gboolean has_words)
{
  GtkWidget *button = g_object_new(type, NULL);
  if (has_words)
    gtk_button_set_label(GTK_BUTTON(button), _(view->name));
  else
    gtk_button_set_child(GTK_BUTTON(button), make_image(view->icon));
  kr_widget_set_css_class(button, "image-button", !has_words);
  kr_widget_set_tooltip(button, _(has_words ? view->purpose : view->name));
  kr_widget_set_accessible_label(button, _(view->name));
  gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), view->action);
  gtk_widget_add_css_class(button, "flat");
  return button;
}

static GtkWidget *
make_row(gboolean has_words)
{
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 2, "halign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(row, "switcher");
  kr_widget_set_accessible_label(row, _("Views"));
  for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
    if (views[i].starts_group)
      gtk_box_append(GTK_BOX(row), gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    gtk_box_append(GTK_BOX(row), make_button(GTK_TYPE_TOGGLE_BUTTON, &views[i],
                                             has_words && views[i].purpose != NULL));
  }
  return row;
}

/* Otherwise a screen reader would meet every button twice. */
static void
hide_other_row(AdwSqueezer *squeezer)
{
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(squeezer)); row != NULL;
       row = gtk_widget_get_next_sibling(row))
    gtk_accessible_update_state(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_STATE_HIDDEN,
                                row != adw_squeezer_get_visible_child(squeezer), -1);
}

GtkWidget *
kr_view_switcher_new(void)
{
  AdwSqueezer *squeezer = ADW_SQUEEZER(adw_squeezer_new());
  adw_squeezer_add(squeezer, make_row(TRUE));
  adw_squeezer_add(squeezer, make_row(FALSE));
  g_signal_connect(squeezer, "notify::visible-child", G_CALLBACK(hide_other_row), NULL);
  hide_other_row(squeezer);
  return GTK_WIDGET(squeezer);
}

GtkWidget *
kr_showing_buttons_new(void)
{
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  for (gsize i = 0; i < G_N_ELEMENTS(showings); i++)
    gtk_box_append(GTK_BOX(row), make_button(GTK_TYPE_BUTTON, &showings[i], FALSE));
  GtkWidget *squeezer = g_object_new(ADW_TYPE_SQUEEZER, "allow-none", TRUE, NULL);
  adw_squeezer_add(ADW_SQUEEZER(squeezer), row);
  return squeezer;
}
