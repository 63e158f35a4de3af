/* Runs a document's text, and moves the user's place over to the new story. */
#include <glib/gi18n.h>

#include "session/document/kr-document-private.h"
#include "session/document/kr-loading.h"
#include "session/document/kr-world-map.h"
#include "session/updates/kr-lineage.h"

static void
set_defines(GArray **place, const GArray *defines)
{
  g_autoptr(GArray) old = *place;
  *place = kr_params_copy(defines);
}

static void
set_source(KrSource **place, const KrSource *source)
{
  g_autoptr(KrSource) old = *place;
  *place = kr_source_ref(source);
}

void
kr_document_keep_defines(KrDocument *self)
{
  set_defines(&self->wanted_defines, self->defines);
  g_signal_emit_by_name(self, "params-settled");
}

/* The try that has just been redone; or the current step's counterpart in a new run, or that of the
 * nearest step before it. */
static const KrStep *
find_counterpart(KrDocument *self, const KrLoading *loading)
{
  const KrTry *last = kr_try_list_get_last(loading->tries);
  if (last != NULL && last->story != NULL && last->step != NULL)
    return last->step;
  const KrStep *step = self->step;
  for (; step != NULL && step->number == KR_NOT_IN_STORY; step = step->parent) {
    const KrTry *try = loading->tries->pdata[kr_document_find_try(self, step)];
    if (try->step != NULL)
      return try->step;
  }
  return step != NULL ? kr_loading_find_counterpart(loading, step)
                      : loading->story->steps->pdata[0];
}

static void
renumber_worlds(KrDocument *self, const KrLoading *loading)
{
  self->model_serial++;
  g_clear_pointer(&self->world_map, g_array_unref);
  self->world_map = loading->world_map != NULL ? g_array_ref(loading->world_map) : NULL;
  g_autoptr(KrBitset) selected =
      kr_bitset_new(kr_step_start(loading->story->last)->model->space->n_worlds);
  g_autoptr(GArray) old = self->selection;
  for (guint i = 0; i < old->len; i++) {
    const KrWorld world = kr_world_map_get(self->world_map, g_array_index(old, KrWorld, i));
    if (world != KR_NO_WORLD)
      kr_bitset_add(selected, world);
  }
  self->selection = kr_bitset_list(selected, G_MAXUINT32);
}

static void
carry_selection(KrDocument *self, const KrStep *from, const KrStep *to)
{
  g_autoptr(GArray) old = self->selection;
  self->selection = kr_step_carry_worlds(from, to, old);
}

static void
adopt_story(KrDocument *self, const KrLoading *loading)
{
  static const char *const signals[] = {"story-changed", "tries-changed", "step-changed",
                                        "selection-changed", "preview-changed"};
  if (self->step != NULL)
    carry_selection(self, self->step, kr_step_start(self->step));
  if (!kr_loading_has_same_model(loading, loading->story->program))
    renumber_worlds(self, loading);
  kr_step_set(&self->step, find_counterpart(self, loading));
  carry_selection(self, kr_step_start(self->step), self->step);
  kr_step_set(&self->heading, self->step);
  kr_step_set(&self->preview, NULL);
  kr_document_set_highlight(self, NULL);
  set_defines(&self->defines, loading->defines);
  self->actual = loading->actual;
  g_autoptr(KrStory) old_story = self->story;
  g_autoptr(GPtrArray) old_tries = self->tries;
  g_autoptr(GPtrArray) old_warnings = self->warnings;
  self->story = kr_story_ref(loading->story);
  self->tries = kr_loading_list_tries(loading);
  self->warnings = g_ptr_array_ref(loading->problems);
  kr_document_keep_defines(self);
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_emit_by_name(self, signals[i]);
}

static void
report_failure(KrDocument *self, const KrLoading *loading, const GError *error)
{
  g_autofree char *heading = loading->source == NULL
                                 ? g_strdup_printf(_("Could Not Open “%s”"), self->name)
                                 : g_strdup(_("The Model Was Not Changed"));
  g_autofree char *details = g_error_matches(error, KR_ERROR, KR_ERROR_CANCELLED) ||
                                     g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
                                 ? NULL
                                 : kr_loading_describe_failure(loading, error);
  kr_document_keep_defines(self);
  g_signal_emit_by_name(self, "failed", heading, details);
}

static void
adopt_text(KrDocument *self, const KrSource *source)
{
  if (self->history == NULL)
    self->history = kr_history_new(source);
  else
    kr_history_reread(self->history, source);
  kr_document_note_saved(self, source, source->bytes);
}

static void
judge(KrDocument *self, const KrLoading *loading, const GError *error)
{
  set_source(&self->judged, loading->source);
  g_ptr_array_set_size(self->problems, 0);
  for (guint i = 0; i < loading->problems->len; i++)
    g_ptr_array_add(self->problems, g_error_copy(loading->problems->pdata[i]));
  error = loading->story != NULL ? loading->story->error : error;
  if (error != NULL)
    g_ptr_array_add(self->problems, g_error_copy(error));
}

static void
finish_running(gpointer owner, gpointer job, const GError *error)
{
  g_autoptr(KrDocument) self = g_object_ref(owner);
  const KrLoading *loading = job;
  const gboolean is_new_text =
      self->story == NULL || loading->source != self->story->program->source;
  /* While the text is broken, the last good one can still be run with other parameters. */
  if (is_new_text || (loading->story != NULL && !kr_document_is_broken(self)))
    judge(self, loading, error);
  if (loading->story != NULL)
    adopt_story(self, loading);
  else if (!is_new_text)
    report_failure(self, loading, error);
  else /* It may have overtaken a change of parameter, which is then dropped. */
    kr_document_keep_defines(self);
  g_signal_emit_by_name(self, "problems-changed");
  kr_document_catch_up(self);
}

static void
run(KrDocument *self, const KrSource *source, KrWorld actual)
{
  static const KrJobClass class = {kr_loading_work, finish_running, kr_loading_free};
  KrLoading *loading = kr_loading_new(self->name, self->wanted_defines);
  loading->source = kr_source_ref(source);
  loading->actual = actual;
  loading->before = self->story != NULL ? kr_story_ref(self->story) : NULL;
  for (guint i = 0; i < self->tries->len; i++)
    g_ptr_array_add(loading->tries, kr_try_copy(self->tries->pdata[i]));
  kr_worker_start(self->worker, &class, loading);
}

void
kr_document_catch_up(KrDocument *self)
{
  if (self->pause == 0 && self->judged != kr_document_get_source(self))
    run(self, kr_document_get_source(self), self->actual);
}

void
kr_document_catch_up_with_tries(KrDocument *self)
{
  const KrTry *last = kr_try_list_get_last(self->tries);
  if (last != NULL && last->story != NULL && self->judged == kr_document_get_source(self))
    run(self, self->story->program->source, self->actual);
  else
    kr_document_catch_up(self);
}

void
kr_document_adopt_file(KrDocument *self, const KrSource *source)
{
  adopt_text(self, source);
  kr_document_forget_undone_tries(self);
  g_clear_handle_id(&self->pause, g_source_remove);
  run(self, kr_document_get_source(self), self->actual);
  g_signal_emit_by_name(self, "text-changed");
  g_signal_emit_by_name(self, "file-changed");
}

static void
finish_reading(gpointer owner, gpointer job, const GError *error)
{
  g_autoptr(KrDocument) self = g_object_ref(owner);
  const KrLoading *loading = job;
  if (loading->source == NULL) {
    report_failure(self, loading, error);
    kr_document_catch_up(self);
    return;
  }
  if (self->history == NULL) {
    g_set_object(&self->file, loading->file);
    kr_document_watch_file(self);
  }
  kr_document_adopt_file(self, loading->source);
}

void
kr_document_reload(KrDocument *self)
{
  static const KrJobClass class = {kr_loading_read, finish_reading, kr_loading_free};
  KrLoading *loading = kr_loading_new(self->name, NULL);
  g_set_object(&loading->file, self->file);
  kr_worker_start(self->worker, &class, loading);
}

static KrDocument *
document_new(const char *name, GFile *file)
{
  KrDocument *self = g_object_new(KR_TYPE_DOCUMENT, NULL);
  self->name = g_utf8_make_valid(name, -1);
  g_set_object(&self->file, file);
  return self;
}

KrDocument *
kr_document_new(const char *name, GFile *file)
{
  KrDocument *self = document_new(name, file);
  kr_document_reload(self);
  return self;
}

KrDocument *
kr_document_new_from_text(const char *name, const char *text)
{
  KrDocument *self = document_new(name, NULL);
  g_autoptr(KrSource) source = kr_source_new_from_text(name, text);
  adopt_text(self, source);
  kr_document_catch_up(self);
  return self;
}

KrDocument *
kr_document_new_restored(const char *name, GFile *file, GBytes *saved, const char *text)
{
  KrDocument *self = document_new(name, file);
  g_autoptr(KrSource) source = kr_source_new(name, saved, NULL);
  if (source == NULL)
    source = kr_source_new_from_text(name, "");
  adopt_text(self, source);
  kr_history_edit(self->history, text);
  kr_document_watch_file(self);
  kr_document_catch_up(self);
  return self;
}

void
kr_document_set_param(KrDocument *self, const char *name, KrValue value)
{
  kr_params_set(self->wanted_defines, name, value);
  run(self, self->story->program->source, KR_NO_WORLD);
}

void
kr_document_set_actual(KrDocument *self, KrWorld world)
{
  const KrSpace *space = self->step->model->space;
  kr_document_keep_defines(self);
  run(self, self->story->program->source,
      kr_space_has(space, world)
          ? kr_space_trace(space, world, kr_step_start(self->step)->model->space)
          : KR_NO_WORLD);
}
