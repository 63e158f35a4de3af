#include "app/access/kr-missing-names.h"

#include <gtk/gtk.h>

static void
name_after(GtkWidget *widget, GtkWidget *source)
{
  if (widget != NULL && source != NULL)
    gtk_accessible_update_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                   source, NULL, -1);
}

static gboolean
on_any_map(GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object(&values[0]);
  if (GTK_IS_DROP_DOWN(widget))
    name_after(gtk_widget_get_first_child(widget), widget);
  else if (GTK_IS_EXPANDER(widget))
    name_after(widget, gtk_expander_get_label_widget(GTK_EXPANDER(widget)));
  return TRUE;
}

void
kr_supply_missing_names(void)
{
  /* A class has its signals only once it is in use. */
  gpointer class = g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_any_map, NULL, NULL);
  g_type_class_unref(class);
}
