#include "app/kr-preload.h"

#include "ui/kr-blank-theme.h"

#define LETTERS                                                                                    \
  "The quick brown fox jumps over a lazy dog’s ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789 (∧¬), …"

struct KrPreload {
  PangoContext *context; /* as a widget's is */
  GThread *thread;
};

static gpointer
load_fonts(gpointer data)
{
  const KrPreload *self = data;
  g_autoptr(PangoLayout) layout = pango_layout_new(self->context);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2000, 200);
  cairo_t *cr = cairo_create(surface);
  pango_layout_set_markup(layout, LETTERS "\n<b>" LETTERS "</b>\n<i>" LETTERS "</i>", -1);
  pango_cairo_show_layout(cr, layout);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return NULL;
}

/* Unless the user has named a theme, libadwaita throws away the one that GTK is about to read. */
static void
hide_gtk_theme(void)
{
  /* Asking for any resource registers those that are waiting, and the last one registered wins. */
  kr_blank_theme_get_resource();
  if (g_getenv("GTK_THEME") == NULL)
    kr_blank_theme_register_resource();
}

KrPreload *
kr_preload_start(void)
{
  KrPreload *self = g_new(KrPreload, 1);
  gtk_init();
  hide_gtk_theme();
  g_autoptr(GtkWidget) label = g_object_ref_sink(gtk_label_new(NULL));
  self->context = gtk_widget_create_pango_context(label);
  self->thread = g_thread_new("fonts", load_fonts, self);
  return self;
}

static void
load_icons(GTask *task, gpointer theme, gpointer unused, GCancellable *cancellable)
{
  gtk_icon_theme_has_icon(theme, "open-menu-symbolic");
  /* The first icon would load the SVG library and the table of file types. */
  g_autoptr(GdkPixbuf) icon = gdk_pixbuf_new_from_resource(
      "/org/kripke/Explorer/icons/scalable/actions/kr-graph-symbolic.svg", NULL);
}

void
kr_preload_finish(KrPreload *self)
{
  g_thread_join(self->thread);
  g_object_unref(self->context);
  kr_blank_theme_unregister_resource();
  g_free(self);
}

void
kr_preload_icons(void)
{
  static gboolean has_begun = FALSE;
  if (has_begun)
    return;
  has_begun = TRUE;
  g_autoptr(GTask) task =
      g_task_new(gtk_icon_theme_get_for_display(gdk_display_get_default()), NULL, NULL, NULL);
  g_task_run_in_thread(task, load_icons);
}
