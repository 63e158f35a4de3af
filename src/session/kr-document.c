#include "session/kr-document.h"

#include "session/document/kr-document-private.h"
#include "session/document/kr-try.h"
#include "session/updates/kr-lineage.h"

G_DEFINE_FINAL_TYPE(KrDocument, kr_document, G_TYPE_OBJECT)

enum {
  STORY_CHANGED,
  TRIES_CHANGED,
  STEP_CHANGED,
  SELECTION_CHANGED,
  PREVIEW_CHANGED,
  HIGHLIGHT_CHANGED,
  TEXT_CHANGED,
  PROBLEMS_CHANGED,
  FILE_CHANGED,
  PARAMS_SETTLED,
  FAILED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void
kr_document_dispose(GObject *object)
{
  KrDocument *self = KR_DOCUMENT(object);
  kr_worker_clear(&self->worker);
  kr_worker_clear(&self->checker);
  g_clear_object(&self->monitor);
  g_clear_handle_id(&self->pause, g_source_remove);
  g_clear_handle_id(&self->settling, g_source_remove);
  G_OBJECT_CLASS(kr_document_parent_class)->dispose(object);
}

static void
kr_document_finalize(GObject *object)
{
  KrDocument *self = KR_DOCUMENT(object);
  g_free(self->name);
  g_clear_object(&self->file);
  g_clear_pointer(&self->history, kr_history_free);
  g_clear_pointer(&self->saved, kr_source_unref);
  g_bytes_unref(self->on_disk);
  g_clear_pointer(&self->judged, kr_source_unref);
  g_ptr_array_unref(self->problems);
  g_clear_pointer(&self->world_map, g_array_unref);
  g_array_unref(self->defines);
  g_array_unref(self->wanted_defines);
  g_clear_pointer(&self->story, kr_story_unref);
  g_clear_pointer(&self->warnings, g_ptr_array_unref);
  g_ptr_array_unref(self->tries);
  g_ptr_array_unref(self->undone_tries);
  kr_step_unref(self->step);
  kr_step_unref(self->heading);
  kr_step_unref(self->preview);
  g_array_unref(self->selection);
  kr_highlight_unref(self->highlight);
  G_OBJECT_CLASS(kr_document_parent_class)->finalize(object);
}

static void
kr_document_class_init(KrDocumentClass *class)
{
  static const char *const names[] = {
      "story-changed",   "tries-changed",     "step-changed", "selection-changed",
      "preview-changed", "highlight-changed", "text-changed", "problems-changed",
      "file-changed",    "params-settled",    "failed"};
  G_OBJECT_CLASS(class)->dispose = kr_document_dispose;
  G_OBJECT_CLASS(class)->finalize = kr_document_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], KR_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, i == FAILED ? 2 : 0, G_TYPE_STRING, G_TYPE_STRING);
}

static void
kr_document_init(KrDocument *self)
{
  self->worker = kr_worker_new(self);
  self->checker = kr_worker_new(self);
  self->problems = kr_error_list_new();
  self->defines = kr_params_new();
  self->wanted_defines = kr_params_new();
  self->actual = KR_NO_WORLD;
  self->tries = kr_try_list_new();
  self->undone_tries = kr_try_list_new();
  self->selection = g_array_new(FALSE, FALSE, sizeof(KrWorld));
}

KrWorker *
kr_document_get_worker(KrDocument *self)
{
  return self->worker;
}

const char *
kr_document_get_name(KrDocument *self)
{
  return self->name;
}

GFile *
kr_document_get_file(KrDocument *self)
{
  return self->file;
}

const KrStory *
kr_document_get_story(KrDocument *self)
{
  return self->story;
}

const GPtrArray *
kr_document_get_warnings(KrDocument *self)
{
  return self->warnings;
}

guint
kr_document_get_model_serial(KrDocument *self)
{
  return self->model_serial;
}

const GArray *
kr_document_get_world_map(KrDocument *self)
{
  return self->world_map;
}

const GPtrArray *
kr_document_get_tries(KrDocument *self)
{
  return self->tries;
}

const GArray *
kr_document_get_defines(KrDocument *self)
{
  return self->defines;
}

KrWorld
kr_document_get_actual(KrDocument *self)
{
  return self->actual;
}

const KrStep *
kr_document_get_step(KrDocument *self)
{
  return self->step;
}

void
kr_document_go_to(KrDocument *self, const KrStep *step)
{
  if (step == self->step)
    return;
  const gboolean renumbers =
      !kr_space_has_same_worlds(step->model->space, self->step->model->space);
  if (renumbers) {
    g_autoptr(GArray) old = self->selection;
    self->selection = kr_step_carry_worlds(self->step, step, old);
  }
  kr_step_set(&self->step, step);
  kr_step_set(&self->preview, NULL);
  if (step->number != KR_NOT_IN_STORY && !kr_step_descends_from(self->heading, step))
    kr_step_set(&self->heading, step);
  kr_document_set_highlight(self, NULL);
  g_signal_emit(self, signals[STEP_CHANGED], 0);
  if (renumbers)
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
  g_signal_emit(self, signals[PREVIEW_CHANGED], 0);
}

void
kr_document_rewind(KrDocument *self)
{
  kr_step_set(&self->heading, self->story->steps->pdata[0]);
  kr_document_go_to(self, self->heading);
}

const KrStep *
kr_document_get_next(KrDocument *self)
{
  const KrStep *step = self->step;
  const GPtrArray *steps = self->story->steps;
  const KrStep *first_child = NULL;
  for (guint i = step->number == KR_NOT_IN_STORY ? steps->len : step->number + 1; i < steps->len;
       i++) {
    const KrStep *child = steps->pdata[i];
    if (child->parent == step && kr_step_descends_from(self->heading, child))
      return child;
    if (child->parent == step && first_child == NULL)
      first_child = child;
  }
  if (first_child != NULL)
    return first_child;
  if (step->number != KR_NOT_IN_STORY && step->number + 1 < steps->len)
    return ((KrStep *)steps->pdata[step->number + 1])->parent;
  for (guint i = self->tries->len; i > 0; i--) {
    const KrStep *child = ((KrTry *)self->tries->pdata[i - 1])->step;
    if (child != NULL && child->parent == step)
      return child;
  }
  return NULL;
}

void
kr_document_go_forward(KrDocument *self)
{
  const KrStep *next = kr_document_get_next(self);
  if (next != NULL && next->parent != self->step)
    kr_step_set(&self->heading, self->story->steps->pdata[self->step->number + 1]);
  if (next != NULL)
    kr_document_go_to(self, next);
}

const GArray *
kr_document_get_selection(KrDocument *self)
{
  return self->selection;
}

GArray *
kr_document_list_selected(KrDocument *self)
{

  GArray *worlds = g_array_new(FALSE, FALSE, sizeof(KrWorld));
  for (guint i = 0; i < self->selection->len; i++) {
    const KrWorld world = g_array_index(self->selection, KrWorld, i);
    if (kr_model_has(self->step->model, world))
      g_array_append_val(worlds, world);
  }
  return worlds;
}

void
kr_document_set_selection(KrDocument *self, const GArray *worlds)
{
  g_autoptr(GArray) old = self->selection;
  self->selection = g_array_copy((GArray *)worlds);
  /* A view may still show the worlds of another step, from before or after an action. */
  const KrModel *model = self->step->model;
  while (self->selection->len > 0 && !kr_model_is_infinite(model) &&
         !kr_space_has(model->space,
                       g_array_index(self->selection, KrWorld, self->selection->len - 1)))
    g_array_set_size(self->selection, self->selection->len - 1);
  g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

void
kr_document_select_one(KrDocument *self, KrWorld world)
{
  g_autoptr(GArray) worlds = g_array_new(FALSE, FALSE, sizeof(KrWorld));
  g_array_append_val(worlds, world);
  kr_document_set_selection(self, worlds);
}

gboolean
kr_document_get_picking(KrDocument *self)
{
  return self->is_picking;
}

void
kr_document_set_picking(KrDocument *self, gboolean is_picking)
{
  self->is_picking = is_picking;
}

const KrStep *
kr_document_get_preview(KrDocument *self)
{
  return self->preview;
}

void
kr_document_set_preview(KrDocument *self, const KrStep *preview)
{
  kr_step_set(&self->preview, preview != NULL && preview->parent == self->step ? preview : NULL);
  g_signal_emit(self, signals[PREVIEW_CHANGED], 0);
}

const KrHighlight *
kr_document_get_highlight(KrDocument *self)
{
  return self->highlight;
}

void
kr_document_set_highlight(KrDocument *self, const KrHighlight *highlight)
{
  g_autoptr(KrHighlight) old = self->highlight;
  self->highlight = kr_highlight_ref(highlight);
  if (old != highlight)
    g_signal_emit(self, signals[HIGHLIGHT_CHANGED], 0);
}

void
kr_document_swap_highlight(KrDocument *self, KrHighlight **own, const KrHighlight *highlight)
{
  g_autoptr(KrHighlight) old = *own;
  *own = kr_highlight_ref(highlight);
  if (highlight != NULL || self->highlight == old)
    kr_document_set_highlight(self, highlight);
}
