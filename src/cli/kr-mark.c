/* The verbs `mark` and `student-copy`. */
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "cli/kr-isolation.h"
#include "cli/kr-report.h"
#include "session/exercise/kr-coursework.h"

#define SECONDS_FOR_A_FILE 10.0

static const char *const outcome_names[] = {[KR_OUTCOME_UNANSWERED] = "unanswered",
                                            [KR_OUTCOME_RIGHT] = "right",
                                            [KR_OUTCOME_WRONG] = "wrong",
                                            [KR_OUTCOME_UNREADABLE] = "unreadable",
                                            [KR_OUTCOME_UNCHECKED] = "unchecked"};

static const KrExercise *
get_exercise(const GPtrArray *tasks, guint index)
{
  return ((const KrTask *)tasks->pdata[index])->exercise;
}

static guint
add_up_points(const GPtrArray *tasks)
{
  guint points = 0;
  for (guint i = 0; i < tasks->len; i++)
    points += get_exercise(tasks, i)->points;
  return points;
}

/* A spreadsheet takes a cell for a formula by its first sign, even in quotes or after spaces. */
static void
append_text_cell(GString *row, const char *text)
{
  const char *first = text;
  while (g_unichar_isspace(g_utf8_get_char(first)) || g_ascii_iscntrl(*first) != (*first == '\0'))
    first = g_utf8_next_char(first);
  g_autofree char *plain = g_utf8_normalize(first, -1, G_NORMALIZE_NFKC);
  g_string_append(row, *plain != '\0' && strchr("=+-@", *plain) != NULL ? "\"'" : "\"");
  for (; *text != '\0'; text++) {
    if (*text == '"')
      g_string_append_c(row, '"');
    g_string_append_c(row, g_ascii_iscntrl(*text) ? ' ' : *text);
  }
  g_string_append_c(row, '"');
}

static void
print_csv_head(const GPtrArray *tasks)
{
  g_autoptr(GString) row = g_string_new("file,student,total,out of,");
  for (guint i = 0; i < tasks->len; i++)
    g_string_append_printf(row, "exercise %s,", get_exercise(tasks, i)->name);
  kr_terminal_print(stdout, "%sproblems\n", row->str);
}

/* What could not be marked is left blank, so that it is not taken for a mark of 0. */
static void
print_csv_row(const GPtrArray *tasks, const KrSubmission *submission)
{
  g_autoptr(GString) row = g_string_new(NULL);
  append_text_cell(row, submission->file);
  append_text_cell(g_string_append_c(row, ','),
                   submission->student != NULL ? submission->student : "");
  g_string_append_c(row, ',');
  if (submission->is_marked)
    g_string_append_printf(row, "%u", submission->total);
  g_string_append_printf(row, ",%u,", add_up_points(tasks));
  for (guint i = 0; i < tasks->len; i++) {
    const KrScore *score =
        submission->is_marked ? &g_array_index(submission->scores, KrScore, i) : NULL;
    if (score != NULL && score->outcome != KR_OUTCOME_UNCHECKED)
      g_string_append_printf(row, "%u", score->points);
    g_string_append_c(row, ',');
  }
  g_autoptr(GString) problems = g_string_new(NULL);
  for (guint i = 0; i < submission->problems->len; i++)
    g_string_append_printf(problems, "%s%s", i > 0 ? " " : "",
                           (char *)submission->problems->pdata[i]);
  append_text_cell(row, problems->str);
  kr_terminal_print(stdout, "%s\n", row->str);
}

static JsonObject *
write_submission(const GPtrArray *tasks, const KrSubmission *submission)
{
  JsonObject *object = json_object_new();
  JsonArray *answers = json_array_new();
  JsonArray *problems = json_array_new();
  json_object_set_string_member(object, "file", submission->file);
  json_object_set_string_member(object, "student", submission->student);
  if (submission->is_marked)
    json_object_set_int_member(object, "total", submission->total);
  else
    json_object_set_null_member(object, "total");
  for (guint i = 0; i < submission->scores->len; i++) {
    const KrScore *score = &g_array_index(submission->scores, KrScore, i);
    JsonObject *answer = json_object_new();
    json_object_set_string_member(answer, "exercise", get_exercise(tasks, i)->name);
    json_object_set_string_member(answer, "answer", score->answer);
    json_object_set_string_member(answer, "outcome", outcome_names[score->outcome]);
    json_object_set_int_member(answer, "points", score->points);
    json_object_set_string_member(answer, "feedback", score->feedback);
    json_array_add_object_element(answers, answer);
  }
  for (guint i = 0; i < submission->problems->len; i++)
    json_array_add_string_element(problems, submission->problems->pdata[i]);
  json_object_set_array_member(object, "answers", answers);
  json_object_set_array_member(object, "problems", problems);
  return object;
}

static void
print_json(const GPtrArray *tasks, const GPtrArray *submissions)
{
  g_autoptr(JsonObject) object = json_object_new();
  JsonArray *exercises = json_array_new();
  JsonArray *rows = json_array_new();
  for (guint i = 0; i < tasks->len; i++) {
    JsonObject *exercise = json_object_new();
    json_object_set_string_member(exercise, "name", get_exercise(tasks, i)->name);
    json_object_set_string_member(exercise, "kind",
                                  kr_exercise_kind_word(get_exercise(tasks, i)->kind));
    json_object_set_int_member(exercise, "points", get_exercise(tasks, i)->points);
    json_array_add_object_element(exercises, exercise);
  }
  for (guint i = 0; i < submissions->len; i++)
    json_array_add_object_element(rows, write_submission(tasks, submissions->pdata[i]));
  json_object_set_int_member(object, "format", 1);
  json_object_set_int_member(object, "points", add_up_points(tasks));
  json_object_set_array_member(object, "exercises", exercises);
  json_object_set_array_member(object, "submissions", rows);
  kr_report_object(object);
}

static gboolean
has_output_file(const KrCommand *self)
{
  return self->output != NULL && !g_str_equal(self->output, "-");
}

/* Given a wildcard after -o, the shell makes the first submission the output. */
static gboolean
is_named_as_a_submission(const char *path)
{
  const char *ending = strrchr(path, '.');
  return ending != NULL && g_ascii_strcasecmp(ending, ".kripke") == 0;
}

static KrExit
open_output(const KrCommand *self)
{
  if (!has_output_file(self) || g_freopen(self->output, "w", stdout) != NULL)
    return KR_EXIT_SUCCESS;
  const char *reason = g_strerror(errno);
  g_autofree char *name = g_utf8_make_valid(self->output, -1);
  return kr_command_fail_usage(_("‘%s’ could not be written: %s"), name, reason);
}

static KrStory *
load_sheet(KrCommand *self, KrExit *status)
{
  *status = has_output_file(self) ? kr_command_check_output(self, self->output) : KR_EXIT_SUCCESS;
  g_autoptr(KrStory) story =
      *status == KR_EXIT_SUCCESS
          ? kr_command_load(self, &(KrStoryOptions){.actual = KR_NO_WORLD, .skips_answers = TRUE},
                            status)
          : NULL;
  if (story == NULL || story->error == NULL)
    return g_steal_pointer(&story);
  *status = kr_command_report(self, story->error, NULL);
  return NULL;
}

KrExit
kr_command_mark(KrCommand *self)
{
  if (has_output_file(self) && is_named_as_a_submission(self->output))
    return kr_command_fail_usage(
        _("‘mark’ writes a table; give -o a name that ends in .csv or .json"));
  /* The time limit is for each submission, not for the whole. */
  const double seconds =
      self->watch.deadline != 0
          ? (double)(self->watch.deadline - g_get_monotonic_time()) / G_USEC_PER_SEC
          : SECONDS_FOR_A_FILE;
  self->watch.deadline = 0;
  KrExit status = KR_EXIT_SUCCESS;
  g_autoptr(KrStory) story = load_sheet(self, &status);
  if (story == NULL)
    return status;
  g_autoptr(GPtrArray) tasks = kr_tasks_list_written(story);
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  const gboolean is_sound = kr_coursework_verify(tasks, &self->watch, problems);
  status = kr_command_report_all(self, problems, NULL);
  if (!is_sound)
    return status;

  g_autoptr(GPtrArray) submissions =
      g_ptr_array_new_with_free_func((GDestroyNotify)kr_submission_free);
  for (guint i = 0; self->more_files[i] != NULL; i++) {
    g_autoptr(GError) error = NULL;
    kr_watch_report(&self->watch, -1, _("Marking file %u"), i + 1);
    g_ptr_array_add(submissions,
                    kr_submission_new(tasks, self->more_files[i], kr_judgement_new_isolated,
                                      seconds, &self->watch));
    if (!kr_watch_check(&self->watch, &error))
      return kr_command_report(self, error, NULL);
  }
  status = open_output(self);
  if (status != KR_EXIT_SUCCESS)
    return status;
  if (self->is_json || (self->output != NULL && g_str_has_suffix(self->output, ".json"))) {
    print_json(tasks, submissions);
    return KR_EXIT_SUCCESS;
  }
  print_csv_head(tasks);
  for (guint i = 0; i < submissions->len; i++)
    print_csv_row(tasks, submissions->pdata[i]);
  return KR_EXIT_SUCCESS;
}

KrExit
kr_command_student_copy(KrCommand *self)
{
  if (self->defines->len > 0)
    return kr_command_fail_usage(
        _("a copy has the sheet’s own parameters; change them in the sheet"));
  KrExit status = KR_EXIT_SUCCESS;
  g_autoptr(KrStory) story = load_sheet(self, &status);
  if (story == NULL)
    return status;
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  g_autofree char *text =
      kr_coursework_write_student_copy(story, !self->omits_keys, &self->watch, problems);
  status = kr_command_report_all(self, problems, NULL);
  if (text != NULL)
    status = open_output(self);
  if (text != NULL && status == KR_EXIT_SUCCESS)
    kr_terminal_print(stdout, "%s", text);
  return status;
}
