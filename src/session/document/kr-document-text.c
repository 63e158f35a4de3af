/* The edits of a document's text. */
#include "session/document/kr-document-private.h"

#define TYPING_PAUSE_MS 400

const KrSource *
kr_document_get_source(KrDocument *self)
{
  return self->history != NULL ? kr_history_get_source(self->history) : NULL;
}

const char *
kr_document_get_text(KrDocument *self)
{
  return self->history != NULL ? kr_document_get_source(self)->text : NULL;
}

gboolean
kr_document_is_current(KrDocument *self)
{
  return self->story != NULL && self->story->program->source == kr_document_get_source(self);
}

gboolean
kr_document_is_broken(KrDocument *self)
{
  return self->judged != NULL &&
         (self->story == NULL || self->story->program->source != self->judged);
}

const GPtrArray *
kr_document_get_problems(KrDocument *self, const KrSource **source)
{
  *source = self->judged;
  return self->problems;
}

gboolean
kr_document_is_modified(KrDocument *self)
{
  return self->history != NULL &&
         (self->is_lost || !g_str_equal(self->saved->text, kr_document_get_text(self)));
}

static void
follow_text(KrDocument *self, gboolean has_changed)
{
  if (!has_changed)
    return;
  g_clear_handle_id(&self->pause, g_source_remove);
  kr_document_catch_up(self);
  g_signal_emit_by_name(self, "text-changed");
}

void
kr_document_edit(KrDocument *self, const char *new_text)
{
  const gboolean has_changed = kr_history_edit(self->history, new_text);
  if (has_changed)
    kr_document_forget_undone_tries(self);
  follow_text(self, has_changed);
}

static void
end_pause(gpointer document)
{
  KR_DOCUMENT(document)->pause = 0;
  kr_document_catch_up(document);
}

void
kr_document_type(KrDocument *self, const char *new_text)
{
  if (!kr_history_type(self->history, new_text))
    return;
  kr_document_forget_undone_tries(self);
  g_clear_handle_id(&self->pause, g_source_remove);
  self->pause = g_timeout_add_once(TYPING_PAUSE_MS, end_pause, self);
  g_signal_emit_by_name(self, "text-changed");
}

void
kr_document_undo(KrDocument *self)
{
  if (!kr_document_undo_try(self))
    follow_text(self, kr_history_undo(self->history));
}

void
kr_document_redo(KrDocument *self)
{
  if (!kr_document_redo_try(self))
    follow_text(self, kr_history_redo(self->history));
}

gboolean
kr_document_can_undo(KrDocument *self)
{
  return self->tries->len > 0 || (self->history != NULL && kr_history_can_undo(self->history));
}

gboolean
kr_document_can_redo(KrDocument *self)
{
  return self->undone_tries->len > 0 ||
         (self->history != NULL && kr_history_can_redo(self->history));
}
