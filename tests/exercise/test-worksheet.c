/* The syntax of exercises, and the edits that save answers. */
#include "language/exercise/kr-worksheet.h"
#include "session/exercise/kr-task.h"
#include "support/kr-trial.h"

#define MODEL "title \"T\"\nagents a\nvar p, q\n"

static const struct {
  const char *text;
  const char *message;
} mistakes[] = {
    {"exercise 1 {\n}", "sets no task"},
    {"exercise \"Why?\" {\npredict p\n}", "a number or a name"},
    {"exercise 1 {\npredict p\n", "never closed"},
    {"exercise 1 {\npredict p\ndraw p\n}", "already has ‘predict’"},
    {"exercise 1 {\npredict p\nanswer u\nanswer v\n}", "already has ‘answer’"},
    {"exercise 1 {\npredikt p\n}", "did you mean ‘predict’"},
    {"exercise 1 {\npredict p &\nhint \"…\"\n}", "ends too early"},
    {"exercise 1 {\npredict (p\n}", "never closed"},
    {"exercise 1 {\npredict r\n}", "unknown name ‘r’"},
    {"exercise 1 {\npredict p\nsolution p\n}", "its own solution"},
    {"exercise 1 {\npredict p\nlogic K\n}", "a logic of their own"},
    {"exercise 1 {\npredict p\npoints -1\n}", "from 0 to 1,000"},
    {"exercise 1 {\nformalise p\n}", "double quotes"},
    {"exercise 1 {\nformalise \"…\"\nsolution 1 + 1\n}", "integer"},
    {"exercise 1 {\nsolution p\nformalise \"…\"\n}", "comes after"},
    {"exercise 1 {\nachieve p by c\n}", "unknown name ‘c’"},
    {"exercise 1 { predict p }\nexercise 1 { predict q }", "already an exercise 1"},
    {"repeat 2 {\nbranch \"b\" {\nexercise 1 { predict p }\n}\n}", "cannot be repeated"},
    {"for i in 1..2: exercise 1 { predict p }", "cannot be repeated"},
};

static void
test_mistakes(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++) {
    g_autofree char *text = g_strconcat(MODEL, mistakes[i].text, "\n", NULL);
    g_autoptr(KrTrial) trial = kr_trial_new(text, NULL);
    for (guint j = 0; j < trial->problems->len; j++)
      g_test_message("%zu: %s", i, ((GError *)trial->problems->pdata[j])->message);
    g_assert_cmpuint(trial->problems->len, ==, 1);
    g_assert_nonnull(strstr(((GError *)trial->problems->pdata[0])->message, mistakes[i].message));
  }
}

static void
test_words_stay_names(void)
{
  g_autoptr(KrTrial) trial = kr_trial_new("agents student, exercise\n"
                                          "var answer, key, by, predict\n"
                                          "student sees answer\n"
                                          "exercise sees key\n"
                                          "actual answer & key & by\n"
                                          "student says answer \"Yes.\"\n"
                                          "exercise says key\n"
                                          "Exercise 2a {\n"
                                          "  ACHIEVE by &\n"
                                          "    key & answer by student\n"
                                          "  answer key &\n"
                                          "    answer | predict\n"
                                          "}\n"
                                          "expect C (answer & key)\n",
                                          NULL);
  kr_trial_assert_passes(trial);
  g_autoptr(GPtrArray) tasks = kr_tasks_list_written(trial->story);
  const KrTask *task = tasks->pdata[0];
  g_assert_cmpstr(task->name, ==, "2a");
  g_assert_cmpuint(task->step->number, ==, 2);
  g_assert_cmpstr(task->exercise->answer, ==, "key &\n    answer | predict");
}

static KrWorksheet *
read_worksheet(const char *text)
{
  g_autoptr(KrSource) source = kr_source_new_from_text("sheet", text);
  return kr_worksheet_new(source);
}

static char *
remove_spaces(const char *text)
{
  g_auto(GStrv) words = g_strsplit_set(text != NULL ? text : "", " \n", -1);
  return g_strjoinv("", words);
}

/* Whatever a student types, the file still runs and gives the same text back. */
static void
test_any_answer_is_kept(void)
{
  static const char *const pieces[] = {"p",          "&",
                                       ",",          " ",
                                       "\n",         "{",
                                       "}",          "(",
                                       ")",          "\"",
                                       "\\",         "#",
                                       "“",          "$",
                                       "answer q",   "exercise 3 {",
                                       "hint \"x\"", "student \"x\"",
                                       "world u"};
  g_autoptr(GRand) dice = g_rand_new_with_seed(8);
  g_autofree char *text =
      g_strdup(MODEL "exercise 1 { draw p }\n"
                     "branch \"b\" {\n  exercise 2 {\n    achieve p # why\n  }\n}\n");
  for (guint round = 0; round < 400; round++) {
    g_autoptr(GString) answer = g_string_new(NULL);
    for (int n = g_rand_int_range(dice, 0, 7); n > 0; n--)
      g_string_append(answer, pieces[g_rand_int_range(dice, 0, G_N_ELEMENTS(pieces))]);
    const guint place = round % 2;
    g_autoptr(KrWorksheet) before = read_worksheet(text);
    g_free(text);
    text = kr_worksheet_write_answer(before, place == 0 ? "1" : "2", answer->str, place == 0);
    g_autoptr(KrTrial) trial = kr_trial_new(text, NULL);
    if (trial->problems->len > 0)
      g_test_message("%s", text);
    g_assert_cmpuint(trial->problems->len, ==, 0);
    g_autoptr(GPtrArray) tasks = kr_tasks_list_written(trial->story);
    g_autoptr(KrWorksheet) after = read_worksheet(text);
    const char *parsed = ((KrTask *)tasks->pdata[place])->exercise->answer;
    g_autofree char *given = remove_spaces(answer->str);
    g_autofree char *kept = remove_spaces(parsed);
    g_assert_cmpstr(kept, ==, given);
    g_assert_cmpuint(after->entries->len, ==, 2);
    g_assert_null(after->student);
    g_assert_cmpstr(g_array_index(after->entries, KrEntry, place).answer, ==, parsed);
    g_assert_cmpstr(g_array_index(after->entries, KrEntry, 1 - place).answer, ==,
                    g_array_index(before->entries, KrEntry, 1 - place).answer);
  }
}

static void
test_edits_are_tidy(void)
{
  static const char blank[] = MODEL "exercise 1 {\n  draw p\n}\n";
  g_autoptr(KrWorksheet) first = read_worksheet(blank);
  g_autofree char *answered = kr_worksheet_write_answer(first, "1", "world u: p\nactual u", TRUE);
  g_autoptr(KrWorksheet) second = read_worksheet(answered);
  g_autofree char *named = kr_worksheet_write_student(second, " A \"B\" ");
  g_assert_cmpstr(named, ==,
                  "title \"T\"\nstudent \"A \\\"B\\\"\"\nagents a\nvar p, q\n"
                  "exercise 1 {\n  draw p\n  answer {\n    world u: p\n    actual u\n  }\n}\n");
  g_autoptr(KrWorksheet) third = read_worksheet(named);
  g_autofree char *cleared = kr_worksheet_write_unanswered(third);
  g_assert_cmpstr(third->student, ==, "A \"B\"");
  g_assert_cmpstr(cleared, ==, blank);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/worksheet/mistakes", test_mistakes);
  g_test_add_func("/worksheet/words-stay-names", test_words_stay_names);
  g_test_add_func("/worksheet/any-answer-is-kept", test_any_answer_is_kept);
  g_test_add_func("/worksheet/edits-are-tidy", test_edits_are_tidy);
  return g_test_run();
}
