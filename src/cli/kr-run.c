/* The verbs `run`, `eval` and `examples`. */
#include <glib/gi18n.h>

#include "cli/kr-report.h"
#include "language/kr-lint.h"
#include "session/kr-examples.h"
#include "session/kr-label.h"

static KrExit
judge(const GPtrArray *answers)
{
  KrExit status = KR_EXIT_SUCCESS;
  for (guint i = 0; i < answers->len; i++) {
    if (kr_answer_is_failure(answers->pdata[i]))
      return KR_EXIT_EXPECT_FAILED;
    if (kr_answer_is_undetermined(answers->pdata[i]))
      status = KR_EXIT_LIMIT;
  }
  return status;
}

static KrExit
print_json(const KrCommand *self, const KrStory *story, const GPtrArray *answers)
{
  /* What was found before a time limit or Ctrl+C is still written. */
  KrWatch watch = kr_watch_make(NULL);
  g_autoptr(GError) error = NULL;
  return kr_report_json(story, answers, self->shows_components, &watch, &error)
             ? judge(answers)
             : kr_command_report(self, error, NULL);
}

static void
report_failure(const KrCommand *self, const KrAnswer *answer)
{
  const KrSpan span = answer->instruction->span;
  g_autofree char *world = answer->counterexample != KR_NO_WORLD
                               ? kr_label_one(answer->step, answer->counterexample)
                               : NULL;
  g_autoptr(GError) failure =
      world != NULL
          ? kr_error_new(KR_ERROR_INPUT, span, _("expectation failed: false at %s"), world)
          : kr_error_new(KR_ERROR_INPUT, span, _("expectation failed: no actual world is left"));
  kr_command_report(self, failure, NULL);
}

KrExit
kr_command_run(KrCommand *self)
{
  KrExit status = KR_EXIT_SUCCESS;
  g_autoptr(KrStory) story = kr_command_load(self, KR_WHOLE_STORY, &status);
  if (story == NULL)
    return status;
  g_autoptr(GPtrArray) answers = g_ptr_array_new();
  for (guint i = 0; i < story->events->len; i++)
    if (kr_story_event(story, i)->answer != NULL)
      g_ptr_array_add(answers, kr_story_event(story, i)->answer);

  if (!self->is_json)
    kr_report_story(story, self->shows_components);
  status =
      self->is_json && story->steps->len > 0 ? print_json(self, story, answers) : judge(answers);
  g_autoptr(GPtrArray) doubts = kr_error_list_new();
  kr_lint(story->program, doubts);
  kr_command_report_all(self, doubts, NULL);
  kr_command_report_all(self, story->warnings, NULL);
  for (guint i = 0; i < answers->len; i++)
    if (kr_answer_is_failure(answers->pdata[i]))
      report_failure(self, answers->pdata[i]);
  return story->error != NULL ? kr_command_report(self, story->error, NULL) : status;
}

KrExit
kr_command_eval(KrCommand *self)
{
  KrExit status = KR_EXIT_SUCCESS;
  g_autoptr(KrStory) story = NULL;
  const KrStep *step = kr_command_load_step(self, KR_LAST_STEP, &story, &status);
  if (step == NULL)
    return status;
  kr_command_report_all(self, story->warnings, NULL);

  g_autoptr(KrSource) source = kr_source_new_typed(self->formula);
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  const KrTypedContext context = kr_step_context(step);
  g_autoptr(KrTyped) typed =
      kr_typed_new_formula(source, KR_TOKEN_ASK, KR_OUTSIDER, &context, &self->watch, problems);
  if (typed == NULL)
    return kr_command_report_all(self, problems, source);
  g_autoptr(GError) error = NULL;
  g_autoptr(KrAnswer) answer =
      kr_answer_new(step, typed->instruction, step->found, &self->watch, &error);
  if (answer == NULL)
    return kr_command_report(self, error, source);

  g_autoptr(GPtrArray) answers = g_ptr_array_new();
  g_ptr_array_add(answers, answer);
  if (self->is_json)
    return print_json(self, story, answers);
  g_autofree char *result = kr_answer_describe(answer);
  kr_terminal_print(stdout, "%s\n", result);
  return judge(answers);
}

KrExit
kr_command_examples(KrCommand *self)
{
  g_autoptr(GPtrArray) examples = kr_examples_list();
  if (self->is_json)
    kr_report_examples_json(examples);
  for (guint i = 0; i < examples->len && !self->is_json; i++) {
    const KrExample *example = examples->pdata[i];
    kr_terminal_print(stdout, "%-26s %s\n", example->name, example->title);
  }
  return KR_EXIT_SUCCESS;
}
