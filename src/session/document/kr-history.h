/* A file's text through its edits: what it is now, how to undo that, and the bytes to save. */
#pragma once

#include "language/kr-source.h"

typedef struct KrHistory KrHistory;

KrHistory *kr_history_new(const KrSource *original);
void kr_history_free(KrHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrHistory, kr_history_free)

const KrSource *kr_history_get_source(const KrHistory *history);
/* The file as last read, whose way of writing is kept. */
const KrSource *kr_history_get_original(const KrHistory *history);

/* Each of these is FALSE if the text stays as it was. */

/* One step to undo. */
gboolean kr_history_edit(KrHistory *history, const char *text);
/* Joins the step before, if that was typing at the same place on the same line. */
gboolean kr_history_type(KrHistory *history, const char *text);
/* One step to undo, after which @original is the file. */
gboolean kr_history_reread(KrHistory *history, const KrSource *original);
gboolean kr_history_undo(KrHistory *history);
gboolean kr_history_redo(KrHistory *history);

guint kr_history_count_done(const KrHistory *history);
gboolean kr_history_can_undo(const KrHistory *history);
gboolean kr_history_can_redo(const KrHistory *history);
/* The next typing starts a step of its own. */
void kr_history_end_typing(KrHistory *history);
