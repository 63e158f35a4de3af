#include "session/document/kr-history.h"

#include <string.h>

#include "session/document/kr-diff.h"

typedef struct {
  gsize start;
  char *removed;
  char *inserted;
} Change;

struct KrHistory {
  KrSource *original;
  KrSource *source;
  GArray *changes;
  guint n_done;
  gboolean is_typing; /* the last change may grow */
};

static void
clear_change(gpointer change)
{
  g_free(((Change *)change)->removed);
  g_free(((Change *)change)->inserted);
}

KrHistory *
kr_history_new(const KrSource *original)
{
  KrHistory *self = g_new0(KrHistory, 1);
  self->original = kr_source_ref(original);
  self->source = kr_source_ref(original);
  self->changes = g_array_new(FALSE, FALSE, sizeof(Change));
  g_array_set_clear_func(self->changes, clear_change);
  return self;
}

void
kr_history_free(KrHistory *self)
{
  kr_source_unref(self->original);
  kr_source_unref(self->source);
  g_array_unref(self->changes);
  g_free(self);
}

const KrSource *
kr_history_get_source(const KrHistory *self)
{
  return self->source;
}

const KrSource *
kr_history_get_original(const KrHistory *self)
{
  return self->original;
}

static void
replace(KrHistory *self, gsize start, const char *old, const char *new)
{
  g_autoptr(KrSource) before = self->source;
  g_autoptr(GString) text = g_string_new_len(before->text, (gssize)start);
  g_string_append(g_string_append(text, new), before->text + start + strlen(old));
  self->source = kr_source_new_from_text(before->name, text->str);
  self->is_typing = FALSE;
}

static gboolean
record(KrHistory *self, const KrSource *after)
{
  const KrSplice splice = kr_diff_splice(self->source->text, after->text);
  if (splice.n_removed + splice.n_inserted == 0)
    return FALSE;
  g_autoptr(KrSource) before = self->source;
  const Change change = {splice.start, g_strndup(before->text + splice.start, splice.n_removed),
                         g_strndup(after->text + splice.start, splice.n_inserted)};
  g_array_set_size(self->changes, self->n_done++);
  g_array_append_val(self->changes, change);
  self->source = kr_source_ref(after);
  self->is_typing = FALSE;
  return TRUE;
}

gboolean
kr_history_edit(KrHistory *self, const char *text)
{
  g_autoptr(KrSource) after = kr_source_new_from_text(self->source->name, text);
  return record(self, after);
}

static gboolean
continues_last_change(const KrHistory *self, KrSplice splice)
{
  const Change *last = &g_array_index(self->changes, Change, self->n_done - 1);
  const gsize end = last->start + strlen(last->inserted);
  return splice.start <= end && splice.start + splice.n_removed >= end;
}

gboolean
kr_history_type(KrHistory *self, const char *text)
{
  g_autoptr(KrSource) after = kr_source_new_from_text(self->source->name, text);
  const KrSplice splice = kr_diff_splice(self->source->text, after->text);
  if (splice.n_removed + splice.n_inserted == 0)
    return FALSE;
  const char *inserted = after->text + splice.start;
  const gboolean is_one_key = g_utf8_strlen(inserted, (gssize)splice.n_inserted) <= 1;
  if (self->is_typing && is_one_key && continues_last_change(self, splice)) {
    kr_history_undo(self);
    g_array_set_size(self->changes, self->n_done);
  }
  self->is_typing =
      record(self, after) && is_one_key && (splice.n_inserted == 0 || *inserted != '\n');
  return TRUE;
}

gboolean
kr_history_reread(KrHistory *self, const KrSource *original)
{
  g_autoptr(KrSource) old = self->original;
  self->original = kr_source_ref(original);
  return record(self, original);
}

gboolean
kr_history_undo(KrHistory *self)
{
  if (!kr_history_can_undo(self))
    return FALSE;
  const Change *change = &g_array_index(self->changes, Change, --self->n_done);
  replace(self, change->start, change->inserted, change->removed);
  return TRUE;
}

gboolean
kr_history_redo(KrHistory *self)
{
  if (!kr_history_can_redo(self))
    return FALSE;
  const Change *change = &g_array_index(self->changes, Change, self->n_done++);
  replace(self, change->start, change->removed, change->inserted);
  return TRUE;
}

guint
kr_history_count_done(const KrHistory *self)
{
  return self->n_done;
}

gboolean
kr_history_can_undo(const KrHistory *self)
{
  return self->n_done > 0;
}

gboolean
kr_history_can_redo(const KrHistory *self)
{
  return self->n_done < self->changes->len;
}

void
kr_history_end_typing(KrHistory *self)
{
  self->is_typing = FALSE;
}
