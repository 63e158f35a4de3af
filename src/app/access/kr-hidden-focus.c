#include "app/access/kr-hidden-focus.h"

#include <gtk/gtk.h>

static gboolean
on_any_unmap(GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object(values);
  GtkRoot *root = gtk_widget_get_root(widget);
  if (root != NULL && gtk_root_get_focus(root) == widget &&
      gtk_widget_get_visible(GTK_WIDGET(root)))
    gtk_root_set_focus(root, NULL);
  return TRUE;
}

void
kr_release_hidden_focus(void)
{
  g_autoptr(GTypeClass) class = g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup("unmap", GTK_TYPE_WIDGET), 0, on_any_unmap, NULL,
                             NULL);
}
