#include "app/kr-window.h"

#include <glib/gi18n.h>

#include "app/kr-busy-bar.h"
#include "app/kr-dialogs.h"
#include "app/kr-explorer.h"
#include "app/kr-start-page.h"
#include "app/kr-widgets.h"

struct _KrWindow {
  AdwApplicationWindow parent_instance;
  AdwWindowTitle *heading;
  GtkStack *pages;
  AdwBin *explorer_bin;
  GtkWidget *switcher;
  GtkWidget *gallery_button;
  GtkWidget *return_button;
  GtkWidget *details_button;
  KrBusyBar *busy_bar;

  KrDocument *document;
  KrDocument *opening;
  gboolean starts_drawing;
};

G_DEFINE_FINAL_TYPE(KrWindow, kr_window, ADW_TYPE_APPLICATION_WINDOW)

static void
show_page(KrWindow *self, gboolean is_document)
{
  const char *title = is_document ? kr_document_get_story(self->document)->program->title
                                  : g_get_application_name();
  const char *name = is_document ? kr_document_get_name(self->document) : "";
  g_autofree char *shown = kr_shorten(title != NULL ? title : name, 200);
  gtk_window_set_title(GTK_WINDOW(self), shown);
  adw_window_title_set_title(self->heading, shown);
  adw_window_title_set_subtitle(
      self->heading,
      is_document && title != NULL && kr_document_get_file(self->document) != NULL ? name : "");
  gtk_stack_set_visible_child_name(self->pages, is_document ? "explorer" : "start");
  gtk_widget_set_visible(self->gallery_button, is_document);
  gtk_widget_set_visible(self->details_button, is_document);
  gtk_widget_set_visible(self->switcher, is_document);
  gtk_widget_set_visible(self->return_button, !is_document && self->document != NULL);
  if (self->document != NULL)
    kr_explorer_offer_actions(KR_EXPLORER(adw_bin_get_child(self->explorer_bin)), GTK_WIDGET(self),
                              is_document);
}

static void
adopt_opening(KrWindow *self)
{
  g_autoptr(KrDocument) old = self->document;
  self->document = g_steal_pointer(&self->opening);
  KrExplorer *explorer = kr_explorer_new(self->document, self->busy_bar);
  adw_bin_set_child(self->explorer_bin, GTK_WIDGET(explorer));
  show_page(self, TRUE);
  if (self->starts_drawing)
    gtk_widget_activate_action(GTK_WIDGET(self), "view.draw", NULL);
  self->starts_drawing = FALSE;
  if (kr_document_get_file(self->document) != NULL)
    kr_start_page_remember(kr_document_get_file(self->document));
}

static void
on_story_changed(KrWindow *self, KrDocument *document)
{
  if (document == self->opening)
    adopt_opening(self);
  else if (document == self->document && gtk_widget_get_visible(self->gallery_button))
    show_page(self, TRUE);
}

static void
on_failed(KrWindow *self, const char *heading, const char *details, KrDocument *document)
{
  if (document == self->opening)
    g_clear_object(&self->opening);
  if (details != NULL)
    kr_dialogs_show_error(GTK_WINDOW(self), heading, details);
}

static void
start_opening(KrWindow *self, KrDocument *document)
{
  g_clear_object(&self->opening);
  self->opening = document;
  kr_busy_bar_watch(self->busy_bar, kr_document_get_worker(self->opening));
  g_signal_connect_object(self->opening, "story-changed", G_CALLBACK(on_story_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->opening, "failed", G_CALLBACK(on_failed), self, G_CONNECT_SWAPPED);
}

void
kr_window_open_file(KrWindow *self, GFile *file)
{
  g_autofree char *name = g_file_get_basename(file);
  start_opening(self, kr_document_new(name != NULL ? name : "?", file));
}

KrWindow *
kr_window_open_text(KrWindow *self, const char *name, const char *text)
{
  KrWindow *window =
      self->document != NULL ? kr_window_new(gtk_window_get_application(GTK_WINDOW(self))) : self;
  start_opening(window, kr_document_new_from_text(name, text));
  gtk_window_present(GTK_WINDOW(window));
  return window;
}

static void
open_new(GtkWidget *widget, const char *action, GVariant *parameter)
{
  kr_window_open_text(KR_WINDOW(widget), _("Untitled"), "agents a, b\n")->starts_drawing = TRUE;
}

static void
step_history(GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (KR_WINDOW(widget)->document != NULL)
    (g_str_equal(action, "win.undo") ? kr_document_undo
                                     : kr_document_redo)(KR_WINDOW(widget)->document);
}

static void
on_file_chosen(GtkWindow *window, GFile *file)
{
  kr_window_open_file(KR_WINDOW(window), file);
}

static void
choose_file(GtkWidget *widget, const char *action, GVariant *parameter)
{
  kr_dialogs_choose_file(GTK_WINDOW(widget), on_file_chosen);
}

static void
open_example(GtkWidget *widget, const char *action, GVariant *name)
{
  start_opening(KR_WINDOW(widget), kr_document_new(g_variant_get_string(name, NULL), NULL));
}

static void
open_uri(GtkWidget *widget, const char *action, GVariant *uri)
{
  g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));
  kr_window_open_file(KR_WINDOW(widget), file);
}

static void
toggle_gallery(GtkWidget *widget, const char *action, GVariant *parameter)
{
  KrWindow *self = KR_WINDOW(widget);
  show_page(self, gtk_widget_get_visible(self->return_button));
}

static gboolean
on_drop(KrWindow *self, const GValue *value)
{
  const GSList *files = g_value_get_boxed(value);
  if (files != NULL)
    kr_window_open_file(self, files->data);
  return files != NULL;
}

static void
kr_window_dispose(GObject *object)
{
  g_clear_object(&KR_WINDOW(object)->document);
  g_clear_object(&KR_WINDOW(object)->opening);
  G_OBJECT_CLASS(kr_window_parent_class)->dispose(object);
}

static void
kr_window_class_init(KrWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_window_dispose;
  g_type_ensure(KR_TYPE_BUSY_BAR);
  g_type_ensure(KR_TYPE_START_PAGE);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-window"));
  gtk_widget_class_bind_template_child(widget_class, KrWindow, heading);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, explorer_bin);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, switcher);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, gallery_button);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, return_button);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, details_button);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, busy_bar);
  gtk_widget_class_install_action(widget_class, "win.new", NULL, open_new);
  gtk_widget_class_install_action(widget_class, "win.undo", NULL, step_history);
  gtk_widget_class_install_action(widget_class, "win.redo", NULL, step_history);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                      "win.redo", NULL);
  gtk_widget_class_install_action(widget_class, "win.open", NULL, choose_file);
  gtk_widget_class_install_action(widget_class, "win.open-example", "s", open_example);
  gtk_widget_class_install_action(widget_class, "win.open-uri", "s", open_uri);
  gtk_widget_class_install_action(widget_class, "win.gallery", NULL, toggle_gallery);
}

static void
kr_window_init(KrWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
  show_page(self, FALSE);
}

KrWindow *
kr_window_new(GtkApplication *application)
{
  KrWindow *self = g_object_new(KR_TYPE_WINDOW, "application", application, NULL);
  g_autoptr(GdkMonitor) monitor =
      g_list_model_get_item(gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(self))), 0);
  GdkRectangle screen = {0, 0, G_MAXINT, G_MAXINT};
  if (monitor != NULL)
    gdk_monitor_get_geometry(monitor, &screen);
  gtk_window_set_default_size(GTK_WINDOW(self), MIN(screen.width, 1280), MIN(screen.height, 800));
  return self;
}
