/* Keeps the user's tries in the story, or drops them. */
#include "session/document/kr-document-private.h"
#include "session/document/kr-story-edit.h"
#include "session/kr-loading.h"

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
kr_document_drop_try(KrDocument *self, const KrStep *step)
{
  g_autoptr(KrStep) dropped = kr_step_ref(step);
  g_autoptr(GPtrArray) old = self->tries;
  g_autofree int *places = g_new(int, old->len);
  kr_worker_abandon(self->worker); /* its job may refer to the tries by number */
  if (kr_step_descends_from(self->step, dropped))
    kr_document_go_to(self, dropped->parent);
  self->tries = kr_try_list_new();
  for (guint i = 0; i < old->len; i++) {
    const KrTry *try = old->pdata[i];
    const int parent = try->parent_try >= 0 ? places[try->parent_try] : -1;
    const gboolean goes = try->step == dropped || (try->parent_try >= 0 && parent < 0);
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
  kr_document_catch_up(self);
}
