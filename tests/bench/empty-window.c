/* The baseline for start-up: a libadwaita window that ends as soon as it has been drawn. */
#include <adwaita.h>
#include <unistd.h>

static void
end(void)
{
  gdk_display_sync(gdk_display_get_default());
  _exit(0);
}

static void
show_window(GtkApplication *application)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(box), adw_header_bar_new());
  GtkWidget *window =
      g_object_new(ADW_TYPE_APPLICATION_WINDOW, "application", application, "title", "Empty",
                   "default-width", 1280, "default-height", 800, "content", box, NULL);
  gtk_window_present(GTK_WINDOW(window));
  g_signal_connect(gtk_widget_get_frame_clock(window), "after-paint", end, NULL);
}

int
main(int argc, char **argv)
{
  g_autoptr(AdwApplication) application =
      adw_application_new("org.kripke.EmptyWindow", G_APPLICATION_DEFAULT_FLAGS);
  g_signal_connect(application, "activate", G_CALLBACK(show_window), NULL);
  g_application_run(G_APPLICATION(application), argc, argv);
  return 1;
}
