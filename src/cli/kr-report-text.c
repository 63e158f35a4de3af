#include <glib/gi18n.h>

#include "cli/kr-report.h"
#include "session/kr-label.h"

#define MOST_NAMED 12
#define MARGIN 20

static char *
name_worlds(const KrStep *step)
{
  g_autoptr(GArray) worlds = kr_bitset_list(step->model->worlds, MOST_NAMED);
  return step->count > 0 && step->count <= MOST_NAMED ? kr_label_join(step, worlds) : NULL;
}

static void
print_aside(guint depth, const char *text)
{
  kr_terminal_print(stdout, "%*s%s\n", (int)(MARGIN + 2 * depth), "", text);
}

static void
print_step(const KrStep *step, guint depth)
{
  const KrInstruction *instruction = step->instruction;
  g_autofree char *count =
      g_strdup_printf(ngettext("%u world ", "%u worlds", step->count), step->count);
  g_autofree char *caption = instruction != NULL && instruction->caption != NULL
                                 ? g_strdup_printf("  “%s”", instruction->caption)
                                 : g_strdup("");
  const char *start = kr_model_is_infinite(step->model)
                          ? _("start (counting the window of an infinite model)")
                          : _("start");
  kr_terminal_print(stdout, "%2u %15s  %*s%s%s\n", step->number, count, (int)(2 * depth), "",
                    instruction != NULL ? instruction->shown : start, caption);
  const gboolean is_changed = step->parent == NULL || step->parent->count != step->count;
  g_autofree char *names = is_changed ? name_worlds(step) : NULL;
  if (names != NULL)
    print_aside(depth + 1, names);
}

void
kr_report_answer(const KrAnswer *answer, guint depth)
{
  g_autofree char *result = kr_answer_describe(answer);
  const char *mark = "?";
  if (answer->instruction->kind == KR_TOKEN_EXPECT && answer->verdict <= KR_VERDICT_TRUE)
    mark = answer->verdict == KR_VERDICT_TRUE ? "✓" : "✗";
  kr_terminal_print(stdout, "%*s%s %s", (int)(MARGIN + 2 * depth - 2), "", mark,
                    answer->instruction->shown);
  if (answer->instruction->kind == KR_TOKEN_EXPECT && answer->verdict == KR_VERDICT_TRUE)
    kr_terminal_print(stdout, "\n");
  else
    kr_terminal_print(stdout, "\n%*s%s\n", (int)(MARGIN + 2 * depth + 2), "", result);
}

/* The answer is that of a closing `ask`; without one, it is the worlds that are left. */
static void
print_conclusion(const KrStory *story)
{
  const KrAnswer *closing = NULL;
  guint n_expected = 0;
  guint n_failed = 0;
  for (guint i = 0; i < story->events->len; i++) {
    const KrEvent *event = kr_story_event(story, i);
    if (event->answer == NULL)
      continue;
    n_expected += event->instruction->kind == KR_TOKEN_EXPECT;
    n_failed += kr_answer_is_failure(event->answer);
    if (event->instruction->kind != KR_TOKEN_EXPECT && event->step == story->last)
      closing = event->answer;
  }
  kr_terminal_print(stdout, "\n");
  if (n_failed > 0)
    kr_terminal_print(
        stdout,
        ngettext("%u of %u expectation failed.\n", "%u of %u expectations failed.\n", n_expected),
        n_failed, n_expected);

  const KrStep *last = story->last;
  g_autofree char *text = closing != NULL ? kr_answer_describe(closing) : name_worlds(last);
  if (closing != NULL || last->count == 1)
    kr_terminal_print(stdout, _("Answer: %s\n"), text);
  else if (last->count == 0)
    kr_terminal_print(stdout, _("Answer: no world is left.\n"));
  else if (text != NULL)
    kr_terminal_print(
        stdout,
        ngettext("Answer: %u world is left: %s\n", "Answer: %u worlds are left: %s\n", last->count),
        last->count, text);
  else
    kr_terminal_print(
        stdout,
        ngettext("Answer: %u world is left.\n", "Answer: %u worlds are left.\n", last->count),
        last->count);
}

void
kr_report_story(const KrStory *story)
{
  if (story->program->title != NULL && story->steps->len > 0)
    kr_terminal_print(stdout, "%s\n\n", story->program->title);
  for (guint i = 0; i < story->events->len; i++) {
    const KrEvent *event = kr_story_event(story, i);
    if (event->kind == KR_EVENT_STEP) {
      print_step(event->step, event->depth);
    } else if (event->kind == KR_EVENT_ANSWER) {
      kr_report_answer(event->answer, event->depth);
    } else if (event->kind == KR_EVENT_BRANCH) {
      g_autofree char *heading = g_strdup_printf(_("branch “%s”, from step %u"),
                                                 event->instruction->caption, event->step->number);
      print_aside(event->depth, heading);
    }
  }
  if (story->error == NULL)
    print_conclusion(story);
}
