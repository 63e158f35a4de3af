#include "session/exercise/kr-progress.h"

#include "language/exercise/kr-worksheet.h"

typedef struct {
  KrTask *task;
  char *answer;
  KrOutcome outcome;
} Attempt;

struct _KrProgress {
  GObject parent_instance;
  KrDocument *document;
  KrWorker *worker;
  gboolean are_written;
  GArray *attempts;
  guint place;
  char *setting; /* all that outcomes depend on, besides the answers */
};

G_DEFINE_FINAL_TYPE(KrProgress, kr_progress, G_TYPE_OBJECT)

static guint marks_changed;
static guint renewed;

static void
clear_attempt(gpointer data)
{
  Attempt *attempt = data;
  kr_task_unref(attempt->task);
  g_free(attempt->answer);
}

static GArray *
new_attempts(void)
{
  GArray *attempts = g_array_new(FALSE, FALSE, sizeof(Attempt));
  g_array_set_clear_func(attempts, clear_attempt);
  return attempts;
}

static Attempt *
get_attempt(const GArray *attempts, guint place)
{
  return &g_array_index(attempts, Attempt, place);
}

static Attempt *
find_attempt(const GArray *attempts, const char *name, guint likely_place)
{
  for (guint i = 0; i < attempts->len; i++) {
    Attempt *attempt = get_attempt(attempts, (likely_place + i) % attempts->len);
    if (g_str_equal(attempt->task->name, name))
      return attempt;
  }
  return NULL;
}

/* Writing an answer into the text indents it. */
static gboolean
differ_only_in_spaces(const char *a, const char *b)
{
  for (;; a++, b++) {
    a += strspn(a, " \t\n");
    b += strspn(b, " \t\n");
    if (*a != *b || *a == '\0')
      return *a == *b;
  }
}

static char *
describe_setting(KrProgress *self)
{
  const KrProgram *program = kr_document_get_story(self->document)->program;
  g_autoptr(KrWorksheet) worksheet = kr_worksheet_new(program->source);
  g_autofree char *text = kr_worksheet_write_unanswered(worksheet);
  GString *setting = g_string_new(text);
  g_string_append_printf(setting, " %u", kr_document_get_actual(self->document));
  for (guint i = 0; i < program->params->len; i++)
    g_string_append_printf(setting, " %" G_GINT64_FORMAT,
                           g_array_index(program->params, KrParam, i).value);
  return g_string_free(setting, FALSE);
}

static void
on_story_changed(KrProgress *self)
{
  const KrStory *story = kr_document_get_story(self->document);
  g_autoptr(GPtrArray) tasks =
      self->are_written ? kr_tasks_list_written(story) : kr_tasks_make_from_story(story);
  g_autoptr(GArray) old = self->attempts;
  g_autofree char *old_setting = self->setting;
  self->setting = self->are_written && tasks->len > 0 ? describe_setting(self) : NULL;
  const gboolean is_same_setting = self->setting != NULL && old_setting != NULL &&
                                   differ_only_in_spaces(self->setting, old_setting);
  const Attempt *at_hand = self->place < old->len ? get_attempt(old, self->place) : NULL;
  gboolean is_same_task = FALSE;
  self->attempts = new_attempts();
  self->place = MIN(self->place, MAX(tasks->len, 1) - 1);
  for (guint i = 0; i < tasks->len; i++) {
    const KrTask *task = tasks->pdata[i];
    const Attempt *before = self->are_written ? find_attempt(old, task->name, i) : NULL;
    const char *answer =
        self->are_written && task->exercise->answer != NULL ? task->exercise->answer : "";
    /* The student may have gone on typing while this story was being run. */
    const gboolean is_same_answer =
        before != NULL &&
        (!kr_document_is_current(self->document) || differ_only_in_spaces(answer, before->answer));
    const Attempt attempt = {kr_task_ref(task), g_strdup(is_same_answer ? before->answer : answer),
                             is_same_answer && is_same_setting ? before->outcome
                                                               : KR_OUTCOME_UNANSWERED};
    g_array_append_val(self->attempts, attempt);
    if (before != NULL && before == at_hand) {
      self->place = i;
      is_same_task = is_same_answer && is_same_setting;
    }
  }
  if (!is_same_setting)
    kr_worker_abandon(self->worker);
  g_signal_emit(self, renewed, 0, is_same_task);
  if (!is_same_task)
    g_signal_emit(self, marks_changed, 0);
}

static void
work_reviewing(gpointer attempts, KrWatch *watch, GError **error)
{
  for (guint i = 0; i < ((GArray *)attempts)->len && kr_watch_check(watch, error); i++) {
    Attempt *attempt = get_attempt(attempts, i);
    g_autoptr(KrJudgement) judgement = kr_judgement_new(attempt->task, attempt->answer, watch);
    attempt->outcome = judgement->outcome;
  }
}

static void
finish_reviewing(gpointer owner, gpointer attempts, const GError *error)
{
  KrProgress *self = owner;
  for (guint i = 0; i < ((GArray *)attempts)->len; i++) {
    const Attempt *reviewed = get_attempt(attempts, i);
    Attempt *attempt = find_attempt(self->attempts, reviewed->task->name, i);
    if (attempt != NULL && g_str_equal(attempt->answer, reviewed->answer))
      attempt->outcome = reviewed->outcome;
  }
  g_signal_emit(self, marks_changed, 0);
}

static void
review_saved_answers(KrProgress *self)
{
  static const KrJobClass class = {work_reviewing, finish_reviewing, (GDestroyNotify)g_array_unref};
  g_autoptr(GArray) saved = new_attempts();
  for (guint i = 0; i < self->attempts->len; i++) {
    const Attempt *attempt = get_attempt(self->attempts, i);
    if (*attempt->answer != '\0')
      g_array_append_vals(
          saved,
          &(Attempt){kr_task_ref(attempt->task), g_strdup(attempt->answer), KR_OUTCOME_UNANSWERED},
          1);
  }
  if (saved->len > 0)
    kr_worker_start(self->worker, &class, g_steal_pointer(&saved));
}

static void
kr_progress_dispose(GObject *object)
{
  KrProgress *self = KR_PROGRESS(object);
  kr_worker_clear(&self->worker);
  g_clear_object(&self->document);
  g_clear_pointer(&self->attempts, g_array_unref);
  g_clear_pointer(&self->setting, g_free);
  G_OBJECT_CLASS(kr_progress_parent_class)->dispose(object);
}

static void
kr_progress_class_init(KrProgressClass *class)
{
  G_OBJECT_CLASS(class)->dispose = kr_progress_dispose;
  marks_changed = g_signal_new("marks-changed", KR_TYPE_PROGRESS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
  renewed = g_signal_new("renewed", KR_TYPE_PROGRESS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                         G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
kr_progress_init(KrProgress *self)
{
  self->worker = kr_worker_new(self);
  self->attempts = new_attempts();
}

KrProgress *
kr_progress_new(KrDocument *document, gboolean are_written)
{
  KrProgress *self = g_object_new(KR_TYPE_PROGRESS, NULL);
  self->document = g_object_ref(document);
  self->are_written = are_written;
  g_signal_connect_object(document, "story-changed", G_CALLBACK(on_story_changed), self,
                          G_CONNECT_SWAPPED);
  on_story_changed(self);
  review_saved_answers(self);
  return self;
}

guint
kr_progress_count(KrProgress *self)
{
  return self->attempts->len;
}

const KrTask *
kr_progress_get_task(KrProgress *self, guint place)
{
  return get_attempt(self->attempts, place)->task;
}

const char *
kr_progress_get_answer(KrProgress *self, guint place)
{
  return get_attempt(self->attempts, place)->answer;
}

KrOutcome
kr_progress_get_outcome(KrProgress *self, guint place)
{
  return get_attempt(self->attempts, place)->outcome;
}

guint
kr_progress_get_place(KrProgress *self)
{
  return self->place;
}

void
kr_progress_set_place(KrProgress *self, guint place)
{
  self->place = place;
}

void
kr_progress_set_answer(KrProgress *self, const char *answer)
{
  Attempt *attempt = get_attempt(self->attempts, self->place);
  g_autofree char *old = attempt->answer;
  attempt->answer = g_strdup(answer);
  kr_progress_set_outcome(self, KR_OUTCOME_UNANSWERED);
  if (!self->are_written)
    return;
  g_autoptr(KrWorksheet) worksheet = kr_worksheet_new(kr_document_get_source(self->document));
  g_autofree char *text = kr_worksheet_write_answer(worksheet, attempt->task->name, answer,
                                                    attempt->task->kind == KR_EXERCISE_DRAW);
  if (text != NULL)
    kr_document_type(self->document, text);
}

void
kr_progress_set_outcome(KrProgress *self, KrOutcome outcome)
{
  Attempt *attempt = get_attempt(self->attempts, self->place);
  if (attempt->outcome == outcome)
    return;
  attempt->outcome = outcome;
  g_signal_emit(self, marks_changed, 0);
}

char *
kr_progress_dup_student(KrProgress *self)
{
  g_autoptr(KrWorksheet) worksheet =
      self->are_written ? kr_worksheet_new(kr_document_get_source(self->document)) : NULL;
  return g_strdup(worksheet != NULL && worksheet->student != NULL ? worksheet->student : "");
}

void
kr_progress_set_student(KrProgress *self, const char *student)
{
  g_autoptr(KrWorksheet) worksheet = kr_worksheet_new(kr_document_get_source(self->document));
  g_autofree char *text = kr_worksheet_write_student(worksheet, student);
  kr_document_type(self->document, text);
}
