#include "session/kr-loading.h"

#include "session/kr-examples.h"

static void
free_try(gpointer data)
{
  KrTry *try = data;
  kr_utterance_free(try->utterance);
  kr_step_unref(try->step);
  g_free(try);
}

GPtrArray *
kr_try_list_new(void)
{
  return g_ptr_array_new_with_free_func(free_try);
}

KrTry *
kr_try_copy(const KrTry *try)
{
  KrTry *copy = g_memdup2(try, sizeof *try);
  copy->utterance = kr_utterance_copy(try->utterance);
  copy->step = NULL;
  return copy;
}

/* Steps are told apart by their statement, since a parameter may renumber them. */
static guint32
span_of(const KrStep *step)
{
  return step->instruction != NULL ? step->instruction->span.end : 0;
}

void
kr_try_attach(KrTry *try, const KrStory *story, const KrStep *step)
{
  try->after_span = span_of(step);
  try->after_round = 0;
  for (guint i = 0; i < step->number; i++)
    try->after_round += span_of(story->steps->pdata[i]) == try->after_span;
}

const KrStep *
kr_try_find_attachment(const KrTry *try, const KrStory *story)
{
  for (guint i = 0, round = 0; i < story->steps->len; i++)
    if (span_of(story->steps->pdata[i]) == try->after_span && round++ == try->after_round)
      return story->steps->pdata[i];
  return NULL;
}

static gboolean
read_source(KrLoading *self, KrWatch *watch, GError **error)
{
  if (self->file == NULL) {
    self->source = kr_examples_load(self->name);
    return self->source != NULL ||
           kr_fail(error, KR_ERROR_INPUT, KR_NO_SPAN, "%s", g_strerror(ENOENT));
  }
  self->source = kr_examples_load_argument(self->name, self->file, watch->cancellable, error);
  if (self->source != NULL &&
      g_file_query_file_type(self->file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    g_clear_object(&self->file);
  return self->source != NULL;
}

void
kr_loading_work(gpointer loading, KrWatch *watch, GError **error)
{
  KrLoading *self = loading;
  if (self->source == NULL && !read_source(self, watch, error))
    return;
  g_autoptr(KrProgram) program = kr_program_new(self->source, self->defines, watch, self->problems);
  g_autoptr(KrStory) story =
      program != NULL ? kr_story_run(program, &(KrStoryOptions){.actual = self->actual}, watch)
                      : NULL;
  if (story == NULL)
    return;
  if (story->steps->len == 0) {
    g_propagate_error(error, g_error_copy(story->error));
    return;
  }
  /* Otherwise the warnings are of false announcements, which the steps themselves record. */
  const gboolean starts_empty = kr_bitset_is_empty(story->last->initial->actual);
  for (guint i = 0; i < story->warnings->len && starts_empty; i++)
    g_ptr_array_add(self->problems, g_error_copy(story->warnings->pdata[i]));
  for (guint i = 0; i < self->tries->len; i++) {
    KrTry *try = self->tries->pdata[i];
    const KrStep *from = try->parent_try >= 0 ? ((KrTry *)self->tries->pdata[try->parent_try])->step
                                              : kr_try_find_attachment(try, story);
    if (from != NULL)
      try->step = kr_utterance_make(try->utterance, from, watch, NULL);
  }
  self->story = g_steal_pointer(&story);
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
  g_array_unref(self->defines);
  g_ptr_array_unref(self->tries);
  g_clear_pointer(&self->story, kr_story_unref);
  g_ptr_array_unref(self->problems);
  g_free(self);
}
