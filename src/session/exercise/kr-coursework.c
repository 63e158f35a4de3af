#include "session/exercise/kr-coursework.h"

#include <glib/gi18n.h>

#include "language/exercise/kr-worksheet.h"

static gboolean
verify_solution(const KrTask *task, const char *solution, KrWatch *watch, GPtrArray *problems)
{
  g_autoptr(KrJudgement) judgement = kr_judgement_new(task, solution, watch);
  if (judgement->outcome == KR_OUTCOME_RIGHT)
    return TRUE;
  const KrSpan span =
      task->kind == KR_EXERCISE_PREDICT ? task->exercise->head : task->exercise->solution_span;
  g_ptr_array_add(
      problems,
      kr_error_new(judgement->error != NULL ? (KrErrorCode)judgement->error->code : KR_ERROR_INPUT,
                   span, _("the solution to exercise %s is not accepted: %s"), task->name,
                   judgement->summary));
  return FALSE;
}

static void
warn_if_trivial(const KrTask *task, KrWatch *watch, GPtrArray *problems)
{
  if (task->kind != KR_EXERCISE_ACHIEVE)
    return;
  g_autoptr(KrJudgement) judgement = kr_judgement_new(task, "true", watch);
  if (judgement->outcome == KR_OUTCOME_RIGHT)
    g_ptr_array_add(problems, kr_error_new(KR_ERROR_WARNING, task->exercise->head,
                                           _("the goal of exercise %s holds already"), task->name));
}

gboolean
kr_coursework_verify(const GPtrArray *tasks, KrWatch *watch, GPtrArray *problems)
{
  gboolean is_sound = tasks->len > 0;
  if (!is_sound)
    g_ptr_array_add(problems,
                    kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN, _("this file has no exercises")));
  for (guint i = 0; i < tasks->len; i++) {
    const KrTask *task = tasks->pdata[i];
    GError *error = NULL;
    g_autofree char *solution = kr_task_solve(task, watch, &error);
    if (solution == NULL && task->kind == KR_EXERCISE_FORMALISE)
      error = kr_error_new(KR_ERROR_INPUT, task->exercise->head,
                           task->exercise->key != NULL
                               ? _("exercise %s has no solution; this is a student’s copy, so give "
                                   "the lecturer’s sheet instead")
                               : _("exercise %s has no solution to compare answers with; add one"),
                           task->name);
    if (error != NULL)
      g_ptr_array_add(problems, error);
    if (error != NULL || (solution != NULL && !verify_solution(task, solution, watch, problems)))
      is_sound = FALSE;
    else
      warn_if_trivial(task, watch, problems);
  }
  return is_sound;
}

char *
kr_coursework_write_student_copy(const KrStory *story, gboolean has_keys, KrWatch *watch,
                                 GPtrArray *problems)
{
  g_autoptr(GPtrArray) tasks = kr_tasks_list_written(story);
  g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  if (story->error != NULL)
    g_ptr_array_add(problems, g_error_copy(story->error));
  if (story->error != NULL || !kr_coursework_verify(tasks, watch, problems))
    return NULL;
  for (guint i = 0; has_keys && i < tasks->len; i++) {
    const KrTask *task = tasks->pdata[i];
    GError *error = NULL;
    if (task->kind == KR_EXERCISE_FORMALISE)
      g_hash_table_insert(keys, task->name, kr_task_make_key(task, watch, &error));
    if (error != NULL) {
      g_ptr_array_add(problems, error);
      return NULL;
    }
  }
  g_autoptr(KrWorksheet) worksheet = kr_worksheet_new(story->program->source);
  return kr_worksheet_write_blank(worksheet, keys);
}
