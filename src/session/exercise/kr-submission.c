/* Marking one student's file. */
#include <glib/gi18n.h>

#include "language/exercise/kr-worksheet.h"
#include "language/kr-parser.h"
#include "session/exercise/kr-coursework.h"

#define MOST_BYTES ((goffset)4 * 1024 * 1024)

static void add_problem(KrSubmission *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void
add_problem(KrSubmission *self, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  /* Error messages end without a full stop. */
  const gboolean is_ended = g_str_has_suffix(text, ".") || g_str_has_suffix(text, "?");
  g_ptr_array_add(self->problems, g_strconcat(text, is_ended ? "" : ".", NULL));
}

/* A pipe or a device could keep the marking waiting for ever. */
static KrSource *
load(const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                        G_FILE_QUERY_INFO_NONE, cancellable, error);
  if (info == NULL)
    return NULL;
  if (g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR &&
      g_file_info_get_size(info) <= MOST_BYTES)
    return kr_source_load(path, file, cancellable, error);
  g_propagate_error(error, kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN, "%s",
                                        g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR
                                            ? _("it passes the limit of 4 MiB")
                                            : _("it is not an ordinary file")));
  return NULL;
}

static void
note_damage(KrSubmission *self, const KrSource *source)
{
  g_autoptr(KrTree) tree = kr_tree_new();
  g_autoptr(GPtrArray) errors = kr_error_list_new();
  kr_parse_statements(source, NULL, tree, errors);
  for (guint i = 0; i < errors->len; i++) {
    const GError *error = errors->pdata[i];
    if (error->code != KR_ERROR_WARNING) {
      add_problem(self, _("Line %u: %s"), kr_source_line_at(source, kr_error_get_span(error).start),
                  error->message);
      return;
    }
  }
}

static gboolean
is_worded_alike(const KrEntry *given, const KrEntry *set, gboolean is_translation)
{
  return is_translation ? g_strcmp0(given->formal_task, set->formal_task) == 0
                        : g_strcmp0(given->task, set->task) == 0;
}

/* Most of its exercises are not the sheet's, and neither is its title. */
static gboolean
is_another_sheet(const KrWorksheet *copy, const KrWorksheet *sheet)
{
  guint n_foreign = 0;
  for (guint i = 0; i < copy->entries->len; i++) {
    const KrEntry *given = &g_array_index(copy->entries, KrEntry, i);
    const KrEntry *set = kr_worksheet_find(sheet, given->name);
    n_foreign +=
        set == NULL || !is_worded_alike(given, set, kr_worksheet_is_translation_of(copy, sheet));
  }
  return 2 * n_foreign > copy->entries->len &&
         (g_strcmp0(copy->title, sheet->title) != 0 || (sheet->title == NULL && n_foreign > 1));
}

static gboolean
has_answers(const KrWorksheet *copy)
{
  for (guint i = 0; i < copy->entries->len; i++) {
    const KrEntry *entry = &g_array_index(copy->entries, KrEntry, i);
    if (entry->answer != NULL || entry->n_answers > 1)
      return TRUE;
  }
  return FALSE;
}

static const char *
find_answer(KrSubmission *self, const KrWorksheet *copy, const KrEntry *set,
            gboolean is_translation)
{
  const KrEntry *given = kr_worksheet_find(copy, set->name);
  guint n_answers = 0;
  for (guint i = 0; i < copy->entries->len; i++) {
    const KrEntry *entry = &g_array_index(copy->entries, KrEntry, i);
    if (g_str_equal(entry->name, set->name) && entry->n_answers > 0) {
      n_answers += entry->n_answers;
      given = entry;
    }
  }
  if (given == NULL)
    add_problem(self, _("Exercise %s is missing."), set->name);
  else if (n_answers > 1)
    add_problem(self, _("Exercise %s has several answers, so none counts."), set->name);
  else if (!is_worded_alike(given, set, is_translation))
    add_problem(self, _("Exercise %s is not worded as on the sheet."), set->name);
  return given != NULL && n_answers == 1 ? given->answer : NULL;
}

static void
add_score(KrSubmission *self, const KrTask *task, const char *answer, const KrJudgement *judgement)
{
  const KrOutcome outcome = judgement->outcome;
  const KrScore score = {outcome, outcome == KR_OUTCOME_RIGHT ? task->exercise->points : 0,
                         g_strdup(answer), g_strdup(judgement->summary)};
  g_array_append_val(self->scores, score);
  self->total += score.points;
  if (outcome == KR_OUTCOME_UNREADABLE)
    add_problem(self, _("Exercise %s could not be read: %s"), task->name, judgement->summary);
  else if (outcome == KR_OUTCOME_UNCHECKED)
    add_problem(self, _("Exercise %s was not checked: %s"), task->name, judgement->summary);
}

static void
mark(KrSubmission *self, const GPtrArray *tasks, const KrWorksheet *sheet, const KrWorksheet *copy,
     KrJudgeFunc judge, gint64 deadline, const KrWatch *watch)
{
  for (guint i = 0; i < tasks->len; i++) {
    const KrTask *task = tasks->pdata[i];
    const KrEntry *set = kr_worksheet_find(sheet, task->name);
    /* One endless answer must leave time for the others. */
    KrWatch own = *watch;
    own.deadline = deadline - (i + 1 < tasks->len ? (deadline - g_get_monotonic_time()) / 2 : 0);
    const char *answer = find_answer(self, copy, set != NULL ? set : &(KrEntry){.name = task->name},
                                     kr_worksheet_is_translation_of(copy, sheet));
    g_autoptr(KrJudgement) judgement = judge(task, answer, &own);
    add_score(self, task, answer, judgement);
  }
  self->is_marked = TRUE;
}

static void
clear_score(gpointer data)
{
  KrScore *score = data;
  g_free(score->answer);
  g_free(score->feedback);
}

KrSubmission *
kr_submission_new(const GPtrArray *tasks, const char *path, KrJudgeFunc judge, double seconds,
                  const KrWatch *watch)
{
  KrSubmission *self = g_new(KrSubmission, 1);
  *self = (KrSubmission){.file = g_utf8_make_valid(path, -1),
                         .scores = g_array_new(FALSE, FALSE, sizeof(KrScore)),
                         .problems = g_ptr_array_new_with_free_func(g_free)};
  g_array_set_clear_func(self->scores, clear_score);
  g_autoptr(GError) error = NULL;
  g_autoptr(KrSource) source = load(path, watch->cancellable, &error);
  if (source == NULL) {
    g_autofree char *message = g_utf8_make_valid(error->message, -1);
    add_problem(self, _("The file could not be read: %s"), message);
    return self;
  }
  g_autoptr(KrWorksheet) copy = kr_worksheet_new(source);
  self->student = g_strdup(copy->student);
  if (copy->entries->len == 0) {
    add_problem(self, "%s", _("The file has no exercises in it."));
    return self;
  }
  const KrTask *first = tasks->pdata[0];
  g_autoptr(KrWorksheet) sheet = kr_worksheet_new(first->step->program->source);
  if (is_another_sheet(copy, sheet)) {
    add_problem(self, "%s", _("The file is a copy of another sheet."));
    return self;
  }
  note_damage(self, source);
  if (!has_answers(copy))
    add_problem(self, "%s", _("No exercise is answered."));
  mark(self, tasks, sheet, copy, judge, g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC),
       watch);
  return self;
}

void
kr_submission_free(KrSubmission *self)
{
  g_free(self->file);
  g_free(self->student);
  g_array_unref(self->scores);
  g_ptr_array_unref(self->problems);
  g_free(self);
}
