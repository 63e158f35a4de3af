/* Makes the user's tries, keeps them in the story, or drops them. */
#include <glib/gi18n.h>

#include "session/document/kr-document-private.h"
#include "session/document/kr-story-edit.h"
#include "session/document/kr-try.h"

int
kr_document_find_try(KrDocument *self, const KrStep *step)
{
  for (guint i = 0; i < self->tries->len; i++)
    if (((KrTry *)self->tries->pdata[i])->step == step)
      return (int)i;
  return -1;
}

typedef struct {
  KrStep *from;
  GPtrArray *tries;
} Announcing;

static void
work_announcing(gpointer job, KrWatch *watch, GError **error)
{
  const Announcing *self = job;
  const KrStep *from = self->from;
  for (guint i = 0; i < self->tries->len && from != NULL; i++) {
    KrTry *try = self->tries->pdata[i];
    from = try->step = kr_utterance_make(try->utterance, from, watch, error);
  }
}

/* The same words at the same step make no second try. */
static const KrStep *
adopt_try(KrDocument *self, const KrStep *from, const KrTry *made)
{
  for (guint i = 0; i < self->tries->len; i++) {
    const KrStep *known = ((KrTry *)self->tries->pdata[i])->step;
    if (known != NULL && known->parent == from &&
        g_str_equal(known->instruction->shown, made->step->instruction->shown) &&
        (known->typed->action == NULL
             ? made->step->typed->action == NULL
             : g_str_equal(known->typed->source->text, made->utterance->formula)))
      return known;
  }
  KrTry *try = kr_try_copy(made);
  try->step = kr_step_ref(made->step);
  kr_step_set(&try->step->parent, from);
  try->parent_try = kr_document_find_try(self, from);
  if (try->parent_try < 0)
    kr_try_attach(try, self->story, from);
  try->n_edits = kr_history_count_done(self->history);
  g_ptr_array_add(self->tries, try);
  kr_history_end_typing(self->history);
  kr_document_forget_undone_tries(self);
  return try->step;
}

static void
finish_announcing(gpointer owner, gpointer job, const GError *error)
{
  KrDocument *self = owner;
  const Announcing *announcing = job;
  const KrStep *step = announcing->from;
  for (guint i = 0; i < announcing->tries->len; i++) {
    const KrTry *try = announcing->tries->pdata[i];
    if (try->step == NULL) {
      g_autofree char *details =
          g_error_matches(error, KR_ERROR, KR_ERROR_CANCELLED)
              ? NULL
              : kr_describe_typed_error(error, step->program, try->utterance->formula);
      g_signal_emit_by_name(self, "failed", _("Nothing Was Announced"), details);
      break;
    }
    step = adopt_try(self, step, try);
    /* The worlds that the later ones were made from are not those of a try that was there before.
     */
    if (step != try->step && step->model->space != try->step->model->space &&
        i + 1 < announcing->tries->len) {
      g_autoptr(GPtrArray) rest = g_ptr_array_new();
      while (++i < announcing->tries->len)
        g_ptr_array_add(rest, ((KrTry *)announcing->tries->pdata[i])->utterance);
      kr_document_announce(self, step, rest);
      return;
    }
  }
  g_signal_emit_by_name(self, "tries-changed");
  kr_document_go_to(self, step);
  kr_document_catch_up(self);
}

static void
free_announcing(gpointer job)
{
  Announcing *self = job;
  kr_step_unref(self->from);
  g_ptr_array_unref(self->tries);
  g_free(self);
}

void
kr_document_announce(KrDocument *self, const KrStep *from, const GPtrArray *utterances)
{
  static const KrJobClass class = {work_announcing, finish_announcing, free_announcing};
  Announcing *job = g_new(Announcing, 1);
  *job = (Announcing){kr_step_ref(from), kr_try_list_new()};
  for (guint i = 0; i < utterances->len; i++)
    g_ptr_array_add(job->tries, kr_try_copy(&(KrTry){.utterance = utterances->pdata[i]}));
  kr_document_keep_defines(self);
  kr_worker_start(self->worker, &class, job);
}

void
kr_document_announce_one(KrDocument *self, const KrUtterance *utterance)
{
  g_autoptr(GPtrArray) utterances = g_ptr_array_new();
  g_ptr_array_add(utterances, (gpointer)utterance);
  kr_document_announce(self, self->step, utterances);
}

void
kr_document_keep_try(KrDocument *self, const KrStep *step)
{
  g_return_if_fail(kr_document_is_current(self) && step->number == KR_NOT_IN_STORY);
  guint line = 0;
  g_autofree char *text = kr_story_edit_keep(self->story, step, &line);
  for (; step->number == KR_NOT_IN_STORY; step = step->parent) {
    ((KrTry *)self->tries->pdata[kr_document_find_try(self, step)])->kept_line = line;
    /* One that declares its action takes several lines. */
    g_autofree char *statement = kr_step_write_statement(step);
    g_auto(GStrv) lines = g_strsplit(statement, "\n", -1);
    line -= g_strv_length(lines);
  }
  kr_document_edit(self, text);
  /* The run has its own copy of the tries, and no later one is of this text. */
  for (guint i = 0; i < self->tries->len; i++)
    ((KrTry *)self->tries->pdata[i])->kept_line = 0;
}

void
kr_document_forget_undone_tries(KrDocument *self)
{
  g_ptr_array_set_size(self->undone_tries, 0);
}

/* Removes @dropped and the tries that follow it. */
static void
remove_tries(KrDocument *self, const KrTry *dropped)
{
  g_autoptr(GPtrArray) old = self->tries;
  g_autofree int *places = g_new(int, old->len);
  kr_worker_abandon(self->worker); /* its job may refer to the tries by number */
  if (dropped->step != NULL && kr_step_descends_from(self->step, dropped->step))
    kr_document_go_to(self, dropped->step->parent);
  self->tries = kr_try_list_new();
  for (guint i = 0; i < old->len; i++) {
    const KrTry *try = old->pdata[i];
    const int parent = try->parent_try >= 0 ? places[try->parent_try] : -1;
    const gboolean goes = try == dropped || (try->parent_try >= 0 && parent < 0);
    places[i] = goes ? -1 : (int)self->tries->len;
    if (goes)
      continue;
    KrTry *copy = kr_try_copy(try);
    copy->step = kr_step_ref(try->step);
    copy->parent_try = parent;
    g_ptr_array_add(self->tries, copy);
  }
  kr_document_keep_defines(self);
  g_signal_emit_by_name(self, "tries-changed");
  g_signal_emit_by_name(self, "step-changed");
  kr_document_catch_up_with_tries(self);
}

void
kr_document_drop_try(KrDocument *self, const KrStep *step)
{
  const int index = kr_document_find_try(self, step);
  g_return_if_fail(index >= 0);
  kr_document_forget_undone_tries(self);
  remove_tries(self, self->tries->pdata[index]);
}

gboolean
kr_document_undo_try(KrDocument *self)
{
  const KrTry *last = kr_try_list_get_last(self->tries);
  if (last == NULL || last->n_edits < kr_history_count_done(self->history))
    return FALSE;
  KrTry *copy = kr_try_copy(last);
  copy->step = kr_step_ref(last->step);
  if (copy->story == NULL)
    copy->story = kr_story_ref(self->story);
  g_ptr_array_add(self->undone_tries, copy);
  remove_tries(self, last);
  return TRUE;
}

gboolean
kr_document_redo_try(KrDocument *self)
{
  KrTry *try = kr_try_list_get_last(self->undone_tries);
  if (try == NULL || try->n_edits > kr_history_count_done(self->history))
    return FALSE;
  kr_worker_abandon(self->worker); /* a run that is under way does not know of it */
  g_ptr_array_add(self->tries,
                  g_ptr_array_steal_index(self->undone_tries, self->undone_tries->len - 1));
  if (try->story == self->story)
    g_clear_pointer(&try->story, kr_story_unref);
  else
    kr_step_set(&try->step, NULL);
  kr_document_keep_defines(self);
  g_signal_emit_by_name(self, "tries-changed");
  if (try->step != NULL)
    kr_document_go_to(self, try->step);
  kr_document_catch_up_with_tries(self);
  return TRUE;
}
