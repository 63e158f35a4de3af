#include "app/kr-application.h"

#include <glib/gi18n.h>

#include "app/access/kr-accelerators.h"
#include "app/access/kr-hidden-focus.h"
#include "app/access/kr-missing-names.h"
#include "app/help/kr-help-window.h"
#include "app/kr-preload.h"
#include "app/kr-settings.h"
#include "app/kr-window.h"
#include "app/widgets/kr-dialogs.h"
#include "app/widgets/kr-widgets.h"
#include "config.h"

struct _KrApplication {
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE(KrApplication, kr_application, ADW_TYPE_APPLICATION)

static void
show_about(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kr_dialogs_show_about(gtk_application_get_active_window(self));
}

static void
show_help(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kr_help_window_present(self);
}

static void
set_style(GSimpleAction *action, GVariant *state, gpointer self)
{
  static const struct {
    const char *name;
    AdwColorScheme scheme;
  } styles[] = {{"system", ADW_COLOR_SCHEME_DEFAULT},
                {"light", ADW_COLOR_SCHEME_FORCE_LIGHT},
                {"dark", ADW_COLOR_SCHEME_FORCE_DARK}};
  for (gsize i = 0; i < G_N_ELEMENTS(styles); i++) {
    if (g_str_equal(styles[i].name, g_variant_get_string(state, NULL))) {
      adw_style_manager_set_color_scheme(adw_application_get_style_manager(self), styles[i].scheme);
      g_simple_action_set_state(action, state);
    }
  }
}

static gpointer
hold(gconstpointer window, gpointer unused)
{
  return g_object_ref((gpointer)window);
}

static void
quit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  /* One with unsaved edits asks first, and may stay. */
  g_autolist(GtkWindow) windows = g_list_copy_deep(gtk_application_get_windows(self), hold, NULL);
  for (const GList *item = windows; item != NULL; item = item->next)
    gtk_window_close(item->data);
}

/* A window that opened with an icon would wait for the icon theme. */
static gboolean
set_icon(gpointer unused)
{
  gtk_window_set_default_icon_name(APP_ID);
  return G_SOURCE_REMOVE;
}

static void
kr_application_startup(GApplication *application)
{
  static const GActionEntry actions[] = {
      {.name = "about", .activate = show_about},
      {.name = "help", .activate = show_help},
      {.name = "style", .parameter_type = "s", .state = "'system'", .change_state = set_style},
      {.name = "quit", .activate = quit}};
  KrPreload *preload = kr_preload_start();
  G_APPLICATION_CLASS(kr_application_parent_class)->startup(application);
  kr_preload_finish(preload);
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
  kr_accelerators_install(GTK_APPLICATION(application));
  kr_after_drawing(application, set_icon);
  kr_supply_missing_names();
  kr_release_hidden_focus();
  kr_settings_remember_action(application, "style", "style");
}

static KrWindow *
add_window(GtkApplication *application)
{
  KrWindow *window = kr_window_new(application);
  if (g_list_length(gtk_application_get_windows(application)) == 1)
    kr_window_offer_drafts(window);
  return window;
}

static void
kr_application_activate(GApplication *application)
{
  gtk_window_present(GTK_WINDOW(add_window(GTK_APPLICATION(application))));
}

static void
kr_application_open(GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++) {
    KrWindow *window = kr_window_find_with_file(GTK_APPLICATION(application), files[i]);
    window = window != NULL ? window : add_window(GTK_APPLICATION(application));
    kr_window_open_file(window, files[i]);
    kr_window_present_when_ready(window);
  }
}

static int
kr_application_handle_local_options(GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  g_print("kripke-explorer %s\n", PACKAGE_VERSION);
  return 0;
}

/* GTK 4.8 takes a tooltip off its window only after disposing of that, and leaks as it does. */
static void
kr_application_window_removed(GtkApplication *application, GtkWindow *window)
{
  GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(window));
  while (child != NULL && !g_str_equal(G_OBJECT_TYPE_NAME(child), "GtkTooltipWindow"))
    child = gtk_widget_get_next_sibling(child);
  if (child != NULL)
    gtk_widget_unparent(child);
  GTK_APPLICATION_CLASS(kr_application_parent_class)->window_removed(application, window);
}

static void
kr_application_class_init(KrApplicationClass *class)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS(class);
  GTK_APPLICATION_CLASS(class)->window_removed = kr_application_window_removed;
  application_class->startup = kr_application_startup;
  application_class->activate = kr_application_activate;
  application_class->open = kr_application_open;
  application_class->handle_local_options = kr_application_handle_local_options;
}

static void
kr_application_init(KrApplication *self)
{
  g_application_add_main_option(G_APPLICATION(self), "version", 0, G_OPTION_FLAG_NONE,
                                G_OPTION_ARG_NONE, _("Show the version"), NULL);
  g_application_set_option_context_parameter_string(G_APPLICATION(self), _("[FILE]"));
}

KrApplication *
kr_application_new(void)
{
  return g_object_new(KR_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                      G_APPLICATION_HANDLES_OPEN, NULL);
}
