/* A copy on disk of a document's unsaved work, which outlives a crash. Emits "failed" with the
 * reason when it cannot be written, and with NULL when it can again. */
#pragma once

#include "session/kr-document.h"

#define KR_TYPE_DRAFT (kr_draft_get_type())
G_DECLARE_FINAL_TYPE(KrDraft, kr_draft, KR, DRAFT, GObject)

/* Follows @document, and is on disk whenever that is modified. */
KrDraft *kr_draft_new(KrDocument *document);
/* Removes it for good. Merely dropping a draft leaves it to be found. */
void kr_draft_discard(KrDraft *draft);

/* The drafts that no running program holds, newest first. The caller now holds them. */
GPtrArray *kr_draft_list_abandoned(void);
/* For those: */
const char *kr_draft_get_name(KrDraft *draft);
GDateTime *kr_draft_dup_time(KrDraft *draft);
/* The document as it was, which the draft follows from now on. */
KrDocument *kr_draft_restore(KrDraft *draft);
