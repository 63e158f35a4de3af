#include "session/document/kr-try.h"

static void
free_try(gpointer data)
{
  KrTry *try = data;
  kr_utterance_free(try->utterance);
  kr_step_unref(try->step);
  g_clear_pointer(&try->story, kr_story_unref);
  g_free(try);
}

GPtrArray *
kr_try_list_new(void)
{
  return g_ptr_array_new_with_free_func(free_try);
}

KrTry *
kr_try_list_get_last(const GPtrArray *tries)
{
  return tries->len > 0 ? tries->pdata[tries->len - 1] : NULL;
}

KrTry *
kr_try_copy(const KrTry *try)
{
  KrTry *copy = g_memdup2(try, sizeof *try);
  copy->utterance = kr_utterance_copy(try->utterance);
  copy->story = try->story != NULL ? kr_story_ref(try->story) : NULL;
  copy->step = NULL;
  return copy;
}

guint
kr_try_line_of(const KrStep *step)
{
  return step->instruction != NULL
             ? kr_source_line_at(step->program->source, step->instruction->span.start)
             : 0;
}

void
kr_try_attach(KrTry *try, const KrStory *story, const KrStep *step)
{
  try->after_line = kr_try_line_of(step);
  try->after_round = 0;
  for (guint i = 0; i < step->number; i++)
    try->after_round += kr_try_line_of(story->steps->pdata[i]) == try->after_line;
}

const KrStep *
kr_try_find_attachment(const KrTry *try, const KrStory *story)
{
  for (guint i = 0, round = 0; i < story->steps->len; i++)
    if (kr_try_line_of(story->steps->pdata[i]) == try->after_line && round++ == try->after_round)
      return story->steps->pdata[i];
  return NULL;
}
