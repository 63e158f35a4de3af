#include "session/document/kr-loading.h"

#include <glib/gi18n.h>

#include "language/kr-lint.h"
#include "session/document/kr-diff.h"
#include "session/document/kr-world-map.h"
#include "session/kr-examples.h"

KrLoading *
kr_loading_new(const char *name, const GArray *defines)
{
  KrLoading *self = g_new(KrLoading, 1);
  *self = (KrLoading){.name = g_strdup(name),
                      .defines = kr_params_copy(defines),
                      .tries = kr_try_list_new(),
                      .problems = kr_error_list_new()};
  return self;
}

void
kr_loading_read(gpointer loading, KrWatch *watch, GError **error)
{
  KrLoading *self = loading;
  if (self->file == NULL) {
    self->source = kr_examples_load(self->name);
    if (self->source == NULL)
      g_propagate_error(error, kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN, "%s", g_strerror(ENOENT)));
    return;
  }
  self->source = kr_examples_load_argument(self->name, self->file, watch->cancellable, error);
  if (g_file_query_file_type(self->file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    g_clear_object(&self->file);
}

static gboolean
follows_edit(const KrLoading *self)
{
  return self->before != NULL && self->before->program->source != self->source;
}

/* G_MAXUINT if an edit has removed it. */
static guint
follow_line(const KrLoading *self, guint line)
{
  if (self->line_map == NULL || line == 0)
    return line;
  const guint index =
      line <= self->line_map->len ? g_array_index(self->line_map, guint, line - 1) : KR_NO_LINE;
  return index != KR_NO_LINE ? index + 1 : G_MAXUINT;
}

const KrStep *
kr_loading_find_counterpart(const KrLoading *self, const KrStep *step)
{
  const GPtrArray *old_steps = self->before->steps;
  g_autofree guint *rounds = g_new(guint, old_steps->len);
  g_autofree guint *n_old = g_new0(guint, self->before->program->source->line_starts->len + 1);
  g_autofree guint *n_new = g_new0(guint, self->source->line_starts->len + 1);
  for (guint i = 0; i < old_steps->len; i++)
    rounds[i] = n_old[kr_try_line_of(old_steps->pdata[i])]++;
  for (guint i = 0; i < self->story->steps->len; i++)
    n_new[kr_try_line_of(self->story->steps->pdata[i])]++;
  for (;; step = step->parent) {
    const KrTry place = {.after_line = follow_line(self, kr_try_line_of(step)),
                         .after_round = rounds[step->number]};
    if (place.after_line != G_MAXUINT && place.after_round < n_new[place.after_line])
      return kr_try_find_attachment(&place, self->story);
  }
}

/* A value from a spinner stands until the text gives that parameter another. */
static void
drop_overruled_defines(KrLoading *self, KrWatch *watch)
{
  g_autoptr(GPtrArray) ignored = kr_error_list_new();
  g_autoptr(KrProgram) old = kr_program_new(self->before->program->source, NULL, watch, ignored);
  g_autoptr(KrProgram) new = kr_program_new(self->source, NULL, watch, ignored);
  for (guint i = self->defines->len; i > 0; i--) {
    const char *name = g_array_index(self->defines, KrParam, i - 1).name;
    const KrParam *was = old != NULL ? kr_params_find(old->params, name) : NULL;
    const KrParam *is = new != NULL ? kr_params_find(new->params, name) : NULL;
    if (was == NULL || is == NULL || was->value != is->value)
      g_array_remove_index(self->defines, i - 1);
  }
}

static char *
quote_actual(const KrProgram *program)
{
  const GPtrArray *actual = program->description->actual;
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < actual->len; i++) {
    const KrSpan span = ((KrExpr *)actual->pdata[i])->span;
    g_string_append_len(text, program->source->text + span.start, span.end - span.start);
  }
  return g_string_free(text, FALSE);
}

/* Likewise, a world that the user made actual stays so until the text names others. */
static KrStory *
run_edited(KrLoading *self, const KrProgram *program, KrWatch *watch)
{
  g_autoptr(KrStory) story = kr_story_run(program, KR_WHOLE_STORY, watch);
  if (story->steps->len == 0)
    return g_steal_pointer(&story);
  self->line_map = kr_diff_follow_lines(self->before->program->source, self->source);
  self->world_map = kr_world_map_new(kr_step_start(self->before->last)->model->space,
                                     kr_step_start(story->last)->model->space);
  g_autofree char *was = quote_actual(self->before->program);
  g_autofree char *is = quote_actual(program);
  self->actual =
      g_str_equal(was, is) ? kr_world_map_get(self->world_map, self->actual) : KR_NO_WORLD;
  return self->actual == KR_NO_WORLD
             ? g_steal_pointer(&story)
             : kr_story_run(program, &(KrStoryOptions){.actual = self->actual}, watch);
}

/* A try whose step has been edited away follows the step before that. */
static const KrStep *
find_origin(const KrLoading *self, KrTry *try)
{
  if (try->parent_try >= 0)
    return ((KrTry *)self->tries->pdata[try->parent_try])->step;
  const KrStep *old = follows_edit(self) ? kr_try_find_attachment(try, self->before) : NULL;
  if (old != NULL)
    kr_try_attach(try, self->story, kr_loading_find_counterpart(self, old));
  else
    try->after_line = follow_line(self, try->after_line);
  return kr_try_find_attachment(try, self->story);
}

/* An edit may reorder, rename or remove the agents. */
static int
follow_speaker(const KrLoading *self, int speaker)
{
  GPtrArray *old = self->before->program->description->signature.agents;
  GPtrArray *new = self->story->program->description->signature.agents;
  guint index = 0;
  if (speaker == KR_OUTSIDER || speaker >= (int)old->len)
    return speaker;
  if (g_ptr_array_find_with_equal_func(new, old->pdata[speaker], g_str_equal, &index))
    return (int)index;
  const gboolean is_renamed =
      old->len == new->len &&
      !g_ptr_array_find_with_equal_func(old, new->pdata[speaker], g_str_equal, NULL);
  return is_renamed ? speaker : KR_MAX_AGENTS;
}

static void
make_try(const KrLoading *self, KrTry *try, KrWatch *watch)
{
  const KrStep *from = find_origin(self, try);
  if (follows_edit(self))
    try->utterance->speaker = follow_speaker(self, try->utterance->speaker);
  if (try->kept_line > 0 && follows_edit(self))
    try->step =
        kr_step_ref(kr_try_find_attachment(&(KrTry){.after_line = try->kept_line}, self->story));
  if (try->step == NULL && from != NULL)
    try->step = kr_utterance_make(try->utterance, from, watch, NULL);
}

/* A redone try is carried over from its own run, and not from the last. */
static void
make_tries(const KrLoading *self, KrWatch *watch)
{
  for (guint i = 0; i < self->tries->len; i++) {
    KrTry *try = self->tries->pdata[i];
    KrLoading own = *self;
    g_autoptr(GArray) line_map = NULL;
    if (try->story != NULL) {
      own.before = try->story;
      own.line_map = line_map = kr_diff_follow_lines(try->story->program->source, self->source);
    }
    make_try(&own, try, watch);
  }
}

GPtrArray *
kr_loading_list_tries(const KrLoading *self)
{
  GPtrArray *tries = kr_try_list_new();
  g_autofree int *places = g_new(int, self->tries->len);
  for (guint i = 0; i < self->tries->len; i++) {
    const KrTry *old = self->tries->pdata[i];
    places[i] = old->step == NULL || old->step->number == KR_NOT_IN_STORY ? (int)tries->len : -1;
    if (places[i] < 0)
      continue;
    KrTry *try = kr_try_copy(old);
    try->step = kr_step_ref(old->step);
    try->kept_line = 0;
    g_clear_pointer(&try->story, kr_story_unref);
    try->parent_try = old->parent_try >= 0 ? places[old->parent_try] : -1;
    if (try->parent_try < 0 && old->parent_try >= 0)
      kr_try_attach(try, self->story, ((KrTry *)self->tries->pdata[old->parent_try])->step);
    g_ptr_array_add(tries, try);
  }
  return tries;
}

gboolean
kr_loading_has_same_model(const KrLoading *self, const KrProgram *new)
{
  if (self->before == NULL)
    return FALSE;
  const KrProgram *old = self->before->program;
  for (guint i = 0; old->source == new->source &&i < old->params->len; i++)
    if (g_array_index(old->params, KrParam, i).value !=
        g_array_index(new->params, KrParam, i).value)
      return FALSE;
  return old->source == new->source;
}

void
kr_loading_work(gpointer loading, KrWatch *watch, GError **error)
{
  KrLoading *self = loading;
  /* An edited text has no file yet, but one so large could not be opened again. */
  if (self->source->bytes == NULL && self->source->length > KR_MAX_FILE_BYTES) {
    (void)kr_fail(error, KR_ERROR_LIMIT, KR_NO_SPAN, _("the file passes the limit of 64 MiB"));
    return;
  }
  const gboolean is_edit = follows_edit(self);
  if (is_edit && self->defines->len > 0)
    drop_overruled_defines(self, watch);
  g_autoptr(KrProgram) program = kr_program_new(self->source, self->defines, watch, self->problems);
  if (program == NULL)
    return;

  const KrModel *start =
      kr_loading_has_same_model(self, program) ? kr_step_start(self->before->last)->model : NULL;
  g_autoptr(KrStory) story =
      is_edit ? run_edited(self, program, watch)
              : kr_story_rerun(program, start, &(KrStoryOptions){.actual = self->actual}, watch);
  if (story->steps->len == 0) {
    g_propagate_error(error, g_error_copy(story->error));
    return;
  }
  /* Otherwise the warnings are of false announcements, which the steps themselves record. */
  const gboolean starts_empty = !kr_model_has_actual(kr_step_start(story->last)->model);
  for (guint i = 0; i < story->warnings->len && starts_empty; i++)
    g_ptr_array_add(self->problems, g_error_copy(story->warnings->pdata[i]));
  kr_lint(program, self->problems);
  self->story = g_steal_pointer(&story);
  make_tries(self, watch);
}

char *
kr_loading_describe_failure(const KrLoading *self, const GError *error)
{
  GString *text = g_string_new(NULL);
  for (guint i = 0; i <= self->problems->len; i++) {
    const GError *problem = i < self->problems->len ? self->problems->pdata[i] : error;
    g_autofree char *lines =
        problem != NULL ? kr_source_describe_error(problem, self->name, self->source, NULL) : NULL;
    if (lines != NULL)
      g_string_append_printf(text, "%s%s", text->len > 0 ? "\n\n" : "", lines);
  }
  return g_string_free(text, FALSE);
}

void
kr_loading_free(gpointer loading)
{
  KrLoading *self = loading;
  g_free(self->name);
  g_clear_object(&self->file);
  g_clear_pointer(&self->source, kr_source_unref);
  g_clear_pointer(&self->before, kr_story_unref);
  g_clear_pointer(&self->line_map, g_array_unref);
  g_clear_pointer(&self->world_map, g_array_unref);
  g_array_unref(self->defines);
  g_ptr_array_unref(self->tries);
  g_clear_pointer(&self->story, kr_story_unref);
  g_ptr_array_unref(self->problems);
  g_free(self);
}
