#include "app/draw/kr-draw-actions.h"

#include <glib/gi18n.h>

#include "app/draw/kr-draw-panel.h"
#include "app/draw/kr-tools.h"
#include "app/kr-settings.h"
#include "app/widgets/kr-widgets.h"
#include "session/kr-tracing.h"

struct _KrDrawActions {
  GObject parent_instance;
  KrEditor *editor;
  KrDocument *document;
  KrCanvas *canvas;
  KrLazyBin *panel;
  GSimpleActionGroup *group;
  KrWorker *worker;
  GCancellable *pasting;
};

G_DEFINE_FINAL_TYPE(KrDrawActions, kr_draw_actions, G_TYPE_OBJECT)

typedef struct {
  KrStep *step;
  KrBitset *worlds;
  GArray *places; /* or NULL */
  gboolean is_for_clipboard;
  char *text;
} Tracing;

static void
trace(gpointer data, KrWatch *watch, GError **error)
{
  Tracing *job = data;
  job->text = kr_trace(job->step, job->worlds, job->places, watch, error);
}

static void
finish_tracing(gpointer owner, gpointer data, const GError *error)
{
  KrDrawActions *self = owner;
  const Tracing *job = data;

  if (job->text == NULL)
    g_signal_emit_by_name(self->document, "failed", _("The Model Could Not Be Copied"),
                          error->message);
  else if (job->is_for_clipboard)
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self->canvas)), job->text);
  else
    gtk_widget_activate_action(GTK_WIDGET(self->canvas), "win.draw-on", "s", job->text);
}

static void
free_tracing(gpointer data)
{
  Tracing *job = data;
  kr_step_unref(job->step);
  kr_bitset_unref(job->worlds);
  g_clear_pointer(&job->places, g_array_unref);
  g_free(job->text);
  g_free(job);
}

/* Takes over @worlds. */
static void
start_tracing(KrDrawActions *self, KrBitset *worlds, gboolean is_for_clipboard)
{
  static const KrJobClass class = {trace, finish_tracing, free_tracing};
  const KrStep *step = kr_document_get_step(self->document);
  const KrScene *scene = kr_figure_get_scene(kr_editor_get_figure(self->editor));
  const gboolean is_pictured = scene != NULL && scene->step == step &&
                               (is_for_clipboard || scene->worlds->len >= kr_bitset_count(worlds));
  Tracing *job = g_new(Tracing, 1);
  *job = (Tracing){kr_step_ref(step), worlds, is_pictured ? kr_tools_list_places(scene) : NULL,
                   is_for_clipboard, NULL};
  kr_worker_start(self->worker, &class, job);
}

void
kr_draw_actions_open_copy(KrDrawActions *self)
{
  start_tracing(self, kr_bitset_ref(kr_document_get_step(self->document)->model->worlds), FALSE);
}

static void
copy(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrDrawActions *self = data;
  g_autoptr(GArray) selected = kr_document_list_selected(self->document);
  KrBitset *worlds = kr_bitset_new(kr_document_get_step(self->document)->model->worlds->n_bits);
  for (guint i = 0; i < selected->len; i++)
    kr_bitset_add(worlds, g_array_index(selected, KrWorld, i));
  start_tracing(self, worlds, TRUE);
}

static void
remove_selection(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kr_tools_delete(KR_DRAW_ACTIONS(self)->editor);
}

static void
cut(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  copy(action, parameter, self);
  remove_selection(action, parameter, self);
}

static void
on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer self)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, &error);
  if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    kr_tools_paste(KR_DRAW_ACTIONS(self)->editor, text);
}

static void
paste(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrDrawActions *self = data;
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(self->canvas));
  g_autoptr(GdkContentFormats) formats = gdk_content_formats_union_deserialize_gtypes(
      gdk_content_formats_ref(gdk_clipboard_get_formats(clipboard)));
  /* GTK 4.8 leaks a reading that finds no text. */
  if (gdk_content_formats_contain_gtype(formats, G_TYPE_STRING))
    gdk_clipboard_read_text_async(clipboard, self->pasting, on_clipboard_read, self);
  else
    kr_tools_paste(self->editor, NULL);
}

static void
add_world(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrDrawActions *self = data;
  kr_tools_add_world(self->editor, kr_canvas_suggest_place(self->canvas));
}

/* Arrows point at the world that was selected last. */
static void
link_selection(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrDrawActions *self = data;
  g_autoptr(GArray) worlds = kr_document_list_selected(self->document);
  const KrWorld last = kr_canvas_get_cursor(self->canvas);
  kr_tools_link(self->editor, worlds,
                kr_find_world(worlds, last) != KR_NO_NODE
                    ? last
                    : g_array_index(worlds, KrWorld, worlds->len - 1));
}

static void
unlink_selection(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kr_tools_unlink(KR_DRAW_ACTIONS(self)->editor);
}

static void
remove_head(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrDrawActions *self = data;
  kr_tools_remove_head(self->editor, kr_canvas_get_picked_point(self->canvas));
}

static void
rename_world(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kr_draw_panel_focus_name(kr_lazy_bin_ensure_child(KR_DRAW_ACTIONS(self)->panel));
}

static void
set_actual(GSimpleAction *action, GVariant *state, gpointer self)
{
  kr_tools_set_actual(KR_DRAW_ACTIONS(self)->editor, g_variant_get_boolean(state));
}

static void
set_snaps(GSimpleAction *action, GVariant *state, gpointer self)
{
  kr_editor_set_snaps(KR_DRAW_ACTIONS(self)->editor, g_variant_get_boolean(state));
}

static void
set_logic(GSimpleAction *action, GVariant *state, gpointer self)
{
  KrEdit *edit = kr_edit_new(KR_EDIT_SET_LOGIC, NULL, NULL);
  edit->is_set = g_str_equal(g_variant_get_string(state, NULL), "S5");
  kr_editor_submit(KR_DRAW_ACTIONS(self)->editor, edit);
}

static void
update(KrDrawActions *self)
{
  const KrDescription *description = kr_document_get_step(self->document)->program->description;
  g_autoptr(GArray) selected = kr_document_list_selected(self->document);
  const gboolean is_drawing = kr_editor_is_drawing(self->editor);
  const guint n = is_drawing && description->drawn != NULL ? selected->len : 0;
  const gboolean has_link = kr_editor_get_picked(self->editor) != NULL;
  kr_actions_enable(self->group, "add", is_drawing);
  kr_actions_enable(self->group, "paste", is_drawing);
  kr_actions_enable(self->group, "copy", selected->len > 0);
  kr_actions_enable(self->group, "cut", n > 0);
  kr_actions_enable(self->group, "actual", n > 0);
  kr_actions_enable(self->group, "rename", n == 1);
  kr_actions_enable(self->group, "link", n > (description->is_s5 ? 1 : 0));
  kr_actions_enable(self->group, "unlink", n > 0 || has_link);
  kr_actions_enable(self->group, "remove-head",
                    has_link && kr_editor_get_picked(self->editor)->kind == KR_ROUTE_DOUBLE_ARROW);
  kr_actions_enable(self->group, "delete", n > 0 || has_link);
  kr_actions_show_state(self->group, "actual",
                        g_variant_new_boolean(kr_tools_is_marked(self->editor)));
  kr_actions_show_state(self->group, "snap",
                        g_variant_new_boolean(kr_editor_get_snaps(self->editor)));
  kr_actions_show_state(self->group, "logic",
                        g_variant_new_string(description->is_s5 ? "S5" : "K"));
}

static void
kr_draw_actions_dispose(GObject *object)
{
  KrDrawActions *self = KR_DRAW_ACTIONS(object);
  g_cancellable_cancel(self->pasting);
  g_clear_object(&self->pasting);
  kr_worker_clear(&self->worker);
  g_clear_object(&self->group);
  g_clear_object(&self->editor);
  G_OBJECT_CLASS(kr_draw_actions_parent_class)->dispose(object);
}

static void
kr_draw_actions_class_init(KrDrawActionsClass *class)
{
  G_OBJECT_CLASS(class)->dispose = kr_draw_actions_dispose;
}

static void
kr_draw_actions_init(KrDrawActions *self)
{
  static const GActionEntry entries[] = {
      {.name = "add", .activate = add_world},
      {.name = "link", .activate = link_selection},
      {.name = "unlink", .activate = unlink_selection},
      {.name = "remove-head", .activate = remove_head},
      {.name = "delete", .activate = remove_selection},
      {.name = "rename", .activate = rename_world},
      {.name = "cut", .activate = cut},
      {.name = "copy", .activate = copy},
      {.name = "paste", .activate = paste},
      {.name = "actual", .state = "false", .change_state = set_actual},
      {.name = "snap", .state = "true", .change_state = set_snaps},
      {.name = "logic", .parameter_type = "s", .state = "'S5'", .change_state = set_logic},
  };
  self->worker = kr_worker_new(self);
  self->pasting = g_cancellable_new();
  self->group = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->group), entries, G_N_ELEMENTS(entries), self);
}

KrDrawActions *
kr_draw_actions_new(KrEditor *editor, KrCanvas *canvas, KrLazyBin *panel)
{
  KrDrawActions *self = g_object_new(KR_TYPE_DRAW_ACTIONS, NULL);
  self->editor = g_object_ref(editor);
  self->document = kr_editor_get_document(editor);
  self->canvas = canvas;
  self->panel = panel;
  g_signal_connect_object(editor, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "step-changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "selection-changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  update(self);
  kr_settings_remember_action(self->group, "snap", "snap-to-grid");
  return self;
}

GActionGroup *
kr_draw_actions_get_group(KrDrawActions *self)
{
  return G_ACTION_GROUP(self->group);
}
