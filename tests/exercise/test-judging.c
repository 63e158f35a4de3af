/* Answers of each kind, checked by meaning. */
#include "session/exercise/kr-coursework.h"
#include "session/exercise/kr-picks.h"
#include "support/kr-trial.h"

#define ONE_WORLD "agents a, b\nvar p, q\nworld u: p, q\n"
#define TWO_WORLDS "agents a, b\nvar p, q\nworld u: p\nworld v\nb: u -- v\nactual u\n"
#define NUMBERS                                                                                    \
  "agents a, b\nvar x, y in 1..60\nwhere x < y\na sees x\nb sees y\nannounce x = 1 & y = 2\n"

/* Too many worlds to list, until the announcement. */
#define NARROWED(steps) "agents a, b\nvar x in 1..1000000000\n" steps "announce x < 3\n"

typedef struct {
  const char *model;
  const char *clauses;
  const char *answer;
  KrOutcome outcome;
  const char *said; /* part of the summary, or NULL */
} Case;

#define FORMALISE(solution) "formalise \"…\"\nsolution " solution

static const Case cases[] = {
    {TWO_WORLDS, "predict K_a p", "{u}", KR_OUTCOME_RIGHT, NULL},
    {TWO_WORLDS, "predict K_b p", "{}", KR_OUTCOME_RIGHT, NULL},
    {TWO_WORLDS, "predict K_a p", "v", KR_OUTCOME_WRONG,
     "You picked the world v, but the formula is false there. You left out the world u"},
    {TWO_WORLDS, "predict K_a p", "K_a p", KR_OUTCOME_UNREADABLE, "does not name one world"},
    {TWO_WORLDS, "predict announce p", "v, v", KR_OUTCOME_RIGHT, NULL},
    {TWO_WORLDS, "predict b says p", "v", KR_OUTCOME_WRONG,
     "You left out the world u, but it goes."},
    {TWO_WORLDS "announce p\n", "predict p", "u, v", KR_OUTCOME_UNREADABLE, NULL},
    {"var x in 1..4\nlabel \"{x mod 2}\"\n", "predict x = 1", "1", KR_OUTCOME_RIGHT, NULL},
    {"var x in 1..4\nlabel \"{x mod 2}\"\n", "predict x = 1", "{\"1\"}", KR_OUTCOME_UNREADABLE,
     NULL},
    {"var s in subsets(1..3, 2)\n", "predict 1 in s", "{{1,2}, {1, 3}}", KR_OUTCOME_RIGHT, NULL},
    {"agents a\nvar x in 1..\nwindow 3\na sees x\n", "predict K_a x > 1", "2, 3", KR_OUTCOME_RIGHT,
     NULL},
    {"var b[1..60]\n", "predict b[1]", "{}", KR_OUTCOME_UNCHECKED, "listed"},
    {NARROWED(""), "predict x > 1", "2", KR_OUTCOME_RIGHT, NULL},
    {NARROWED("reveal x = 1 to a\n"), "predict K_a x = 1", "1", KR_OUTCOME_RIGHT, NULL},
    {NARROWED("whisper x = 1 to b\n"), "predict K_b x = 1", "1.told", KR_OUTCOME_RIGHT, NULL},
    {NARROWED("whisper x = 1 to b\n"), "predict K_b x = 1", "1.skip", KR_OUTCOME_WRONG, NULL},
    {NARROWED(""), FORMALISE("K_a x = 1"), "x = 1", KR_OUTCOME_WRONG, NULL},
    {TWO_WORLDS "whisper p to b\n", "predict K_b p", "u.told", KR_OUTCOME_RIGHT, NULL},
    {TWO_WORLDS "whisper p to b\n", "predict K_b p", "u.skip", KR_OUTCOME_WRONG, NULL},

    {TWO_WORLDS "whisper p to b\nminimize\nreveal q\n", "predict K_b p", "u.told", KR_OUTCOME_RIGHT,
     NULL},
    {"agents a\nvar p\nwhere p\naction flip {\nevent e: true set p := ~p\n}\ndo flip\n",
     "predict ~p", "true.e", KR_OUTCOME_RIGHT, NULL},
    {"agents a\nvar p\nwhere p\naction flip {\nevent e: true set p := ~p\n}\ndo flip\n",
     FORMALISE("K_a p"), "p", KR_OUTCOME_WRONG, NULL},

    {ONE_WORLD, FORMALISE("K_a p"), "true", KR_OUTCOME_WRONG, "not every model"},
    {ONE_WORLD, FORMALISE("K_a p"), "u", KR_OUTCOME_WRONG, "names a world"},
    {ONE_WORLD, FORMALISE("K_a p"), "K_a K_a p", KR_OUTCOME_RIGHT, "a test, not a proof"},
    {ONE_WORLD, FORMALISE("K_a p") "\nlogic K", "K_a K_a p", KR_OUTCOME_WRONG, NULL},
    {ONE_WORLD, FORMALISE("K_a p") "\nlogic K", "~M_a ~p", KR_OUTCOME_RIGHT, NULL},
    {ONE_WORLD, FORMALISE("K_a K_b p"), "K_b K_a p", KR_OUTCOME_WRONG, NULL},
    {ONE_WORLD, FORMALISE("C p"), "E E E E E E p", KR_OUTCOME_WRONG, NULL},
    {ONE_WORLD, FORMALISE("C p"), "E (p & C p)", KR_OUTCOME_RIGHT, NULL},
    {ONE_WORLD, FORMALISE("D p"), "K_a p | K_b p", KR_OUTCOME_WRONG, NULL},
    {ONE_WORLD, FORMALISE("[p] K_a q"), "p -> K_a (p -> q)", KR_OUTCOME_RIGHT, NULL},
    {ONE_WORLD, FORMALISE("[p] K_a q"), "p -> K_a q", KR_OUTCOME_WRONG, NULL},
    {ONE_WORLD, FORMALISE("worlds(p) = 1"), "worlds - worlds(~p) = 1", KR_OUTCOME_RIGHT, NULL},
    {ONE_WORLD, FORMALISE("worlds(p) = 1"), "worlds = 1", KR_OUTCOME_WRONG, NULL},
    {ONE_WORLD, FORMALISE("p"), "p &", KR_OUTCOME_UNREADABLE, "Column 3"},
    {ONE_WORLD, FORMALISE("p"), "3", KR_OUTCOME_UNREADABLE, NULL},
    {ONE_WORLD, "formalise \"…\"", "p", KR_OUTCOME_UNCHECKED, NULL},
    {ONE_WORLD, "formalise \"…\"\nkey \"AAAA\"", "p", KR_OUTCOME_UNCHECKED, NULL},
    {TWO_WORLDS, FORMALISE("K_b p"), "p", KR_OUTCOME_WRONG,
     "At u your formula is true, but the sentence is false."},
    {TWO_WORLDS, FORMALISE("K_a u"), "K_a p", KR_OUTCOME_RIGHT, NULL},
    {TWO_WORLDS, FORMALISE("K_a u"), "u", KR_OUTCOME_WRONG, NULL},
    {NUMBERS, FORMALISE("K_a y > x"), "true", KR_OUTCOME_RIGHT, NULL},
    {NUMBERS, FORMALISE("K_a ~(x = 17 & y = 43)"), "~(x = 17 & y = 43)", KR_OUTCOME_WRONG, NULL},
    {NUMBERS, FORMALISE("a knows y"), "exists n in 1..60: K_a y = n", KR_OUTCOME_RIGHT, NULL},
    {NUMBERS, FORMALISE("a knows y"), "a knows whether y = 2", KR_OUTCOME_WRONG, NULL},
    {"var x in 0..2\nworld u: x = 1\n", FORMALISE("x = 1"), "2 / x = 2", KR_OUTCOME_UNREADABLE,
     "division by zero"},

    {TWO_WORLDS, "achieve K_b p", "p | q", KR_OUTCOME_RIGHT, "keeps 1 of 2"},
    {TWO_WORLDS, "achieve K_b p", "false", KR_OUTCOME_WRONG, "must be true"},
    {TWO_WORLDS, "achieve K_b p", "~q", KR_OUTCOME_WRONG, "the goal is false"},
    {TWO_WORLDS, "achieve K_b p by b", "p", KR_OUTCOME_WRONG, "b does not know this"},
    {TWO_WORLDS, "achieve K_b p by b", "a says p", KR_OUTCOME_UNREADABLE, NULL},
    {TWO_WORLDS, "achieve K_b p by b", "announce p", KR_OUTCOME_UNREADABLE, NULL},
    {TWO_WORLDS, "achieve K_b p by a", "a says p", KR_OUTCOME_RIGHT, NULL},
    {TWO_WORLDS, "achieve K_b p", "reveal p", KR_OUTCOME_UNREADABLE, NULL},
    {TWO_WORLDS "announce v\n", "achieve false", "true", KR_OUTCOME_UNCHECKED, NULL},

    {TWO_WORLDS, "draw p, ~K_a p", "world u: p\nworld v\na: u -- v\nactual u", KR_OUTCOME_RIGHT,
     NULL},
    {TWO_WORLDS, "draw p, ~K_a p", "world u: p\nworld v\na: u -- v", KR_OUTCOME_WRONG,
     "until you choose"},
    {TWO_WORLDS, "draw ~K_a p", "world u: p\nworld v\na: u -- v", KR_OUTCOME_RIGHT, NULL},
    {TWO_WORLDS, "draw p & ~p", "world u\nactual false", KR_OUTCOME_WRONG, "No world"},
    {TWO_WORLDS, "draw p", "actual p", KR_OUTCOME_UNREADABLE, "has no world"},
    {TWO_WORLDS, "draw K_a p & ~p", "logic K\nworld u", KR_OUTCOME_UNREADABLE, NULL},
    {TWO_WORLDS, "draw K_a p & ~p\nlogic K", "world u", KR_OUTCOME_RIGHT, NULL},
    {TWO_WORLDS, "draw false", "world false", KR_OUTCOME_UNREADABLE, NULL},
    {TWO_WORLDS, "draw false", "let false = true\nworld u", KR_OUTCOME_UNREADABLE, NULL},
    {TWO_WORLDS "let here = u\nlet both = p & q\n", "draw both", "world here: p, q",
     KR_OUTCOME_RIGHT, NULL},
    {TWO_WORLDS "action tell {\nevent e: p\n}\n", "draw <do tell.e> K_a p, ~K_a p",
     "world u: p\nworld v\na: u -- v\nactual u", KR_OUTCOME_RIGHT, NULL},
};

/* A model offered as a counterexample is run as a file of its own, to see that it is one. */
static void
assert_formulas_differ(const char *sketch, const char *first, const char *second)
{
  g_autofree char *text = g_strdup_printf("%s\nexpect (%s) xor (%s)\n", sketch, first, second);
  g_autoptr(KrTrial) trial = kr_trial_new(text, NULL);
  g_autoptr(GPtrArray) answers = kr_trial_answers(trial);
  g_assert_cmpint(((const KrAnswer *)answers->pdata[0])->verdict, ==, KR_VERDICT_TRUE);
}

static KrJudgement *
judge_text(const char *text, const char *answer)
{
  g_autoptr(KrTrial) trial = kr_trial_new(text, NULL);
  g_assert_nonnull(trial->story);
  g_autoptr(GPtrArray) tasks = kr_tasks_list_written(trial->story);
  const KrTask *task = tasks->pdata[0];
  KrWatch watch = kr_watch_make(NULL);
  KrJudgement *judgement = kr_judgement_new(task, answer, &watch);
  g_test_message("%s: %s", answer, judgement->summary);
  if (task->kind == KR_EXERCISE_FORMALISE && task->exercise->solution != NULL &&
      strstr(judgement->summary, "not every model") != NULL)
    assert_formulas_differ(judgement->sketch, answer, task->exercise->solution);
  return judgement;
}

static void
test_case(gconstpointer data)
{
  const Case *self = data;
  g_autofree char *text = g_strdup_printf("%sexercise 1 {\n%s\n}\n", self->model, self->clauses);
  g_autoptr(KrJudgement) judgement = judge_text(text, self->answer);
  g_assert_cmpint(judgement->outcome, ==, self->outcome);
  g_assert_true(self->said == NULL || strstr(judgement->summary, self->said) != NULL);
}

static void
test_key(void)
{
  g_autoptr(KrTrial) sheet =
      kr_trial_new(TWO_WORLDS "exercise 1 {\n" FORMALISE("C p") "\n}\n", NULL);
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  KrWatch watch = kr_watch_make(NULL);
  g_autofree char *text = kr_coursework_write_student_copy(sheet->story, TRUE, &watch, problems);
  g_assert_null(strstr(text, "C p"));
  g_autoptr(KrJudgement) right = judge_text(text, "p & E C p");
  g_autoptr(KrJudgement) here = judge_text(text, "p");
  g_autoptr(KrJudgement) elsewhere = judge_text(text, "E p");
  g_autoptr(KrJudgement) far = judge_text(text, "E E E E E p");
  g_assert_cmpint(right->outcome, ==, KR_OUTCOME_RIGHT);
  g_assert_true(here->outcome == KR_OUTCOME_WRONG && here->sketch == NULL &&
                here->reasons->len == 1);
  assert_formulas_differ(elsewhere->sketch, "E p", "C p");
  g_assert_cmpint(far->outcome, ==, KR_OUTCOME_WRONG);

  static const char *const changes[][2] = {{"b: u -- v", "a: u -- v"}, {"u: p", "u: q"}};
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autoptr(GString) changed = g_string_new(text);
    g_assert_cmpuint(g_string_replace(changed, changes[i][0], changes[i][1], 0), ==, 1);
    g_autoptr(KrJudgement) stale = judge_text(changed->str, "C p");
    g_assert_cmpint(stale->outcome, ==, KR_OUTCOME_UNCHECKED);
  }
}

/* The worlds that each announcement is said to remove are those that the story removes. */
static void
test_any_story(gconstpointer name)
{
  g_autoptr(KrTrial) trial = kr_trial_new_from_example(name, NULL);
  g_autoptr(GPtrArray) tasks = kr_tasks_make_from_story(trial->story);
  KrWatch watch = kr_watch_make(NULL);
  guint n_steps = 1;
  for (guint i = 0; i < tasks->len; i++) {
    const KrTask *task = tasks->pdata[i];
    if (!kr_task_asks_for_removal(task))
      continue;
    const KrStep *next = trial->story->steps->pdata[n_steps++];
    g_autoptr(KrBitset) gone = kr_bitset_copy(next->model->worlds);
    kr_bitset_complement(gone, next->parent->model->worlds);
    g_autoptr(GArray) worlds = kr_bitset_list(gone, G_MAXUINT32);
    g_autofree char *answer = kr_picks_write(task->step, worlds);
    g_autoptr(KrJudgement) judgement = kr_judgement_new(task, answer, &watch);
    g_assert_cmpint(judgement->outcome, ==, KR_OUTCOME_RIGHT);
    g_assert_cmpuint(judgement->after->count, ==, next->count);
  }
  g_assert_cmpuint(n_steps, ==, trial->story->steps->len);
}

static void
test_only_listed_steps_are_predicted(void)
{
  g_autoptr(KrTrial) trial = kr_trial_new(NARROWED("") "announce x = 1\n", NULL);
  g_autoptr(GPtrArray) tasks = kr_tasks_make_from_story(trial->story);
  g_assert_cmpuint(tasks->len, ==, 1);
  g_assert_cmpuint(((KrTask *)tasks->pdata[0])->step->count, ==, 2);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strdup_printf("/judging/case/%zu", i + 1);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/judging/key", test_key);
  g_test_add_func("/judging/only-listed-steps-are-predicted", test_only_listed_steps_are_predicted);
  g_test_add_data_func("/judging/story/cheryl", "cheryl", test_any_story);
  g_test_add_data_func("/judging/story/hexa", "hexa", test_any_story);
  g_test_add_data_func("/judging/story/muddy-children", "muddy-children", test_any_story);
  g_test_add_data_func("/judging/story/consecutive-numbers", "consecutive-numbers", test_any_story);
  return g_test_run();
}
