#include "app/kr-window.h"

#include <glib/gi18n.h>

#include "app/access/kr-shortcuts-window.h"
#include "app/files/kr-draft-offers.h"
#include "app/files/kr-keeper.h"
#include "app/kr-preload.h"
#include "app/kr-settings.h"
#include "app/kr-start-page.h"
#include "app/kr-view-switcher.h"
#include "app/kr-workspace.h"
#include "app/widgets/kr-busy-bar.h"
#include "app/widgets/kr-dialogs.h"
#include "app/widgets/kr-lazy-bin.h"
#include "app/widgets/kr-lazy-menu.h"
#include "app/widgets/kr-widgets.h"

#define PATIENCE_MS 150

struct _KrWindow {
  AdwApplicationWindow parent_instance;
  AdwWindowTitle *heading;
  GtkStack *pages;
  KrLazyBin *start_page;
  AdwBin *workspace_bin;
  AdwBin *keeper_bin;
  GtkBox *draft_offers;
  GtkWidget *save_button;
  GtkWidget *switcher;
  GtkWidget *open_button;
  GtkWidget *gallery_button;
  GtkWidget *return_button;
  GtkWidget *details_button;
  AdwBin *showing_buttons;
  GtkMenuButton *menu_button;
  GMenuModel *main_menu;
  KrBusyBar *busy_bar;

  KrDocument *document;
  KrDocument *opening;
  KrDraft *opening_draft; /* if it comes from one */
  gboolean starts_drawing;
  guint patience; /* the timeout of a window that has yet to be shown */
};

G_DEFINE_FINAL_TYPE(KrWindow, kr_window, ADW_TYPE_APPLICATION_WINDOW)

static gboolean
is_showing_document(KrWindow *self)
{
  return gtk_widget_get_visible(self->gallery_button);
}

static void
update_header(KrWindow *self)
{
  KrDocument *document = is_showing_document(self) ? self->document : NULL;
  const KrStory *story = document != NULL ? kr_document_get_story(document) : NULL;
  const char *title = story != NULL ? story->program->title : NULL;
  const char *name = document != NULL ? kr_document_get_name(document) : g_get_application_name();
  const gboolean is_modified = document != NULL && kr_document_is_modified(document);
  g_autofree char *shortened = kr_shorten(title != NULL ? title : name, 200);
  g_autofree char *shown = g_strconcat(is_modified ? "• " : "", shortened, NULL);
  gtk_window_set_title(GTK_WINDOW(self), shown);
  adw_window_title_set_title(self->heading, shown);
  adw_window_title_set_subtitle(
      self->heading, title != NULL && kr_document_get_file(document) != NULL ? name : "");
  gtk_widget_set_visible(self->save_button, is_modified);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "win.undo",
                                document != NULL && kr_document_can_undo(document));
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "win.redo",
                                document != NULL && kr_document_can_redo(document));
}

static void
show_page(KrWindow *self, gboolean is_document)
{
  gtk_widget_set_visible(self->gallery_button, is_document);
  gtk_widget_set_visible(self->details_button, is_document);
  gtk_widget_set_visible(self->switcher, is_document);
  gtk_widget_set_visible(self->open_button, !is_document);
  if (is_document && adw_bin_get_child(ADW_BIN(self->switcher)) == NULL) {
    adw_bin_set_child(ADW_BIN(self->switcher), kr_view_switcher_new());
    adw_bin_set_child(self->showing_buttons, kr_showing_buttons_new());
  }
  gtk_widget_set_visible(self->return_button, !is_document && self->document != NULL);
  gtk_stack_set_visible_child_name(self->pages, is_document ? "explorer" : "start");
  if (self->document != NULL)
    kr_workspace_offer_actions(KR_WORKSPACE(adw_bin_get_child(self->workspace_bin)),
                               GTK_WIDGET(self), is_document);
  update_header(self);
}

static KrWindow *
open_another_window(KrWindow *self)
{
  KrWindow *window = kr_window_new(gtk_window_get_application(GTK_WINDOW(self)));
  gtk_window_present(GTK_WINDOW(window));
  return window;
}

static void
stop_waiting(gpointer data)
{
  KrWindow *self = data;
  if (self->patience == 0)
    return;
  g_clear_handle_id(&self->patience, g_source_remove);
  gtk_window_present(GTK_WINDOW(self));
}

void
kr_window_present_when_ready(KrWindow *self)
{
  if (self->opening == NULL || gtk_widget_get_visible(GTK_WIDGET(self)))
    gtk_window_present(GTK_WINDOW(self));
  else if (self->patience == 0)
    self->patience = g_timeout_add_once(PATIENCE_MS, stop_waiting, self);
}

static void
on_failed(KrWindow *self, const char *heading, const char *details, KrDocument *document)
{
  if (document == self->opening)
    g_clear_object(&self->opening);
  if (self->document == NULL)
    show_page(self, FALSE);
  stop_waiting(self);
  if (details != NULL)
    kr_dialogs_show_error(GTK_WINDOW(self), heading, details);
}

static void
adopt(KrWindow *self, KrDocument *document, KrDraft *draft)
{
  static const char *const signals[] = {"text-changed", "file-changed", "tries-changed"};
  kr_preload_icons();
  g_set_object(&self->document, document);
  kr_busy_bar_watch(self->busy_bar, kr_document_get_worker(document));
  g_signal_connect_object(document, "failed", G_CALLBACK(on_failed), self, G_CONNECT_SWAPPED);
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_connect_object(document, signals[i], G_CALLBACK(update_header), self,
                            G_CONNECT_SWAPPED);
  KrKeeper *keeper = kr_keeper_new(document, draft);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "file", kr_keeper_get_actions(keeper));
  gtk_widget_insert_action_group(GTK_WIDGET(self), "doc", NULL);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "view", NULL);
  adw_bin_set_child(self->keeper_bin, GTK_WIDGET(keeper));
  adw_bin_set_child(self->workspace_bin, GTK_WIDGET(kr_workspace_new(document, self->busy_bar)));
  show_page(self, TRUE);
  if (self->starts_drawing)
    gtk_widget_activate_action(GTK_WIDGET(self), "view.draw", NULL);
  self->starts_drawing = FALSE;
  if (kr_document_get_file(document) != NULL)
    kr_start_page_remember(kr_document_get_file(document));
}

/* Its first run has ended, with a story or with errors to be mended. */
static void
on_opened(KrWindow *self)
{
  g_autoptr(KrDocument) document = g_steal_pointer(&self->opening);
  g_autoptr(KrDraft) draft =
      self->opening_draft != NULL ? g_steal_pointer(&self->opening_draft) : kr_draft_new(document);
  g_signal_handlers_disconnect_by_data(document, self);
  const gboolean is_taken = self->document != NULL && kr_document_is_modified(self->document);
  if (is_taken)
    show_page(self, TRUE);
  adopt(is_taken ? open_another_window(self) : self, document, draft);
  stop_waiting(self);
}

static void
stop_opening(KrWindow *self)
{
  if (self->opening != NULL)
    g_signal_handlers_disconnect_by_data(self->opening, self);
  g_clear_object(&self->opening);
  g_clear_object(&self->opening_draft);
  self->starts_drawing = FALSE;
}

/* Takes over @document. */
static void
start_opening(KrWindow *self, KrDocument *document)
{
  stop_opening(self);
  self->opening = document;
  /* A window that starts with a file would spend its first frame on a glimpse of the gallery. */
  if (!gtk_widget_get_visible(GTK_WIDGET(self)))
    gtk_stack_set_visible_child_name(self->pages, "explorer");
  kr_busy_bar_watch(self->busy_bar, kr_document_get_worker(document));
  g_signal_connect_object(document, "problems-changed", G_CALLBACK(on_opened), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "failed", G_CALLBACK(on_failed), self, G_CONNECT_SWAPPED);
}

KrWindow *
kr_window_find_with_file(GtkApplication *application, GFile *file)
{
  for (const GList *item = gtk_application_get_windows(application); item != NULL;
       item = item->next) {
    KrDocument *document = KR_IS_WINDOW(item->data) ? KR_WINDOW(item->data)->document : NULL;
    GFile *own = document != NULL ? kr_document_get_file(document) : NULL;
    if (own != NULL && g_file_equal(own, file))
      return item->data;
  }
  return NULL;
}

void
kr_window_open_file(KrWindow *self, GFile *file)
{
  KrWindow *holder = kr_window_find_with_file(gtk_window_get_application(GTK_WINDOW(self)), file);
  g_autofree char *name = g_file_get_basename(file);
  if (holder == NULL) {
    start_opening(self, kr_document_new(name != NULL ? name : "?", file));
    return;
  }
  show_page(holder, TRUE);
  gtk_window_present(GTK_WINDOW(holder));
}

static KrWindow *
find_free_window(KrWindow *self)
{
  return self->document != NULL || self->opening != NULL ? open_another_window(self) : self;
}

void
kr_window_open_draft(KrWindow *self, KrDraft *draft)
{
  KrDocument *document = kr_draft_restore(draft);
  GFile *file = kr_document_get_file(document);
  const KrWindow *holder =
      file != NULL ? kr_window_find_with_file(gtk_window_get_application(GTK_WINDOW(self)), file)
                   : NULL;
  KrWindow *window = holder != NULL && holder == self ? self : find_free_window(self);
  start_opening(window, document);
  window->opening_draft = g_object_ref(draft);
}

void
kr_window_offer_drafts(KrWindow *self)
{
  kr_draft_offers_show(self->draft_offers);
}

static void
open_new(GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *text = parameter != NULL ? g_variant_get_string(parameter, NULL) : "agents a, b\n";
  KrWindow *window = find_free_window(KR_WINDOW(widget));
  start_opening(window, kr_document_new_from_text(_("Untitled"), text));
  window->starts_drawing = TRUE;
}

static void
step_history(GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (g_str_equal(action, "win.undo"))
    kr_document_undo(KR_WINDOW(widget)->document);
  else
    kr_document_redo(KR_WINDOW(widget)->document);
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

static void
show_shortcuts(GtkWidget *widget, const char *action, GVariant *parameter)
{
  kr_shortcuts_window_present(GTK_WINDOW(widget));
}

/* When a menu closes from a submenu, GTK 4.8 puts the focus back in it, and no key works. */
static void
keep_focus_in_sight(GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus(window);
  GtkWidget *menu = focus != NULL ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER_MENU) : NULL;
  if (menu != NULL && !gtk_widget_get_visible(menu)) {
    gtk_window_set_focus(window, NULL);
    gtk_widget_grab_focus(gtk_widget_get_parent(menu));
  }
}

static gboolean
on_drop(KrWindow *self, const GValue *value)
{
  const GSList *files = g_value_get_boxed(value);
  if (files != NULL)
    kr_window_open_file(self, files->data);
  return files != NULL;
}

static gboolean
kr_window_close_request(GtkWindow *window)
{
  GtkWidget *keeper = adw_bin_get_child(KR_WINDOW(window)->keeper_bin);
  return (keeper != NULL && !kr_keeper_allows_closing(KR_KEEPER(keeper))) ||
         GTK_WINDOW_CLASS(kr_window_parent_class)->close_request(window);
}

static void
kr_window_dispose(GObject *object)
{
  /* GTK 4.8 may leak the window's actions, and these would keep the document. */
  static const char *const groups[] = {"doc", "file", "source", "view"};
  for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
    gtk_widget_insert_action_group(GTK_WIDGET(object), groups[i], NULL);
  g_clear_handle_id(&KR_WINDOW(object)->patience, g_source_remove);
  g_clear_object(&KR_WINDOW(object)->document);
  stop_opening(KR_WINDOW(object));
  G_OBJECT_CLASS(kr_window_parent_class)->dispose(object);
}

static void
kr_window_class_init(KrWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_window_dispose;
  GTK_WINDOW_CLASS(class)->close_request = kr_window_close_request;
  g_type_ensure(KR_TYPE_BUSY_BAR);
  g_type_ensure(KR_TYPE_LAZY_BIN);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-window"));
  gtk_widget_class_bind_template_child(widget_class, KrWindow, heading);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, start_page);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, workspace_bin);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, keeper_bin);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, draft_offers);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, save_button);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, switcher);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, open_button);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, gallery_button);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, return_button);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, details_button);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, showing_buttons);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, menu_button);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, main_menu);
  gtk_widget_class_bind_template_child(widget_class, KrWindow, busy_bar);
  gtk_widget_class_install_action(widget_class, "win.new", NULL, open_new);
  gtk_widget_class_install_action(widget_class, "win.draw-on", "s", open_new);
  gtk_widget_class_install_action(widget_class, "win.undo", NULL, step_history);
  gtk_widget_class_install_action(widget_class, "win.redo", NULL, step_history);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                      "win.redo", NULL);
  gtk_widget_class_install_action(widget_class, "win.open", NULL, choose_file);
  gtk_widget_class_install_action(widget_class, "win.open-example", "s", open_example);
  gtk_widget_class_install_action(widget_class, "win.open-uri", "s", open_uri);
  gtk_widget_class_install_action(widget_class, "win.gallery", NULL, toggle_gallery);
  gtk_widget_class_install_action(widget_class, "win.show-help-overlay", NULL, show_shortcuts);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_question, GDK_CONTROL_MASK,
                                      "win.show-help-overlay", NULL);
}

static void
kr_window_init(KrWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  kr_lazy_bin_promise(self->start_page, KR_TYPE_START_PAGE, NULL, NULL);
  kr_menu_button_promise_menu(self->menu_button, self->main_menu);
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
  g_signal_connect(self, "notify::focus-widget", G_CALLBACK(keep_focus_in_sight), NULL);
  show_page(self, FALSE);
}

KrWindow *
kr_window_new(GtkApplication *application)
{
  KrWindow *self = g_object_new(KR_TYPE_WINDOW, "application", application, NULL);
  kr_settings_remember_window(GTK_WINDOW(self));
  return self;
}
