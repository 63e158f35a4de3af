/* A student's way through a document's tasks: which is at hand, and each one's answer and latest
 * outcome. Answers to written exercises go into the document's text as they are given.
 *
 * Signals: "marks-changed"; and "renewed" after a new run of the story, with whether the task at
 * hand and its answer are still the same. */
#pragma once

#include "session/exercise/kr-judgement.h"
#include "session/kr-document.h"

#define KR_TYPE_PROGRESS (kr_progress_get_type())
G_DECLARE_FINAL_TYPE(KrProgress, kr_progress, KR, PROGRESS, GObject)

/* Over the exercises that @are_written, or the predictions made from the story. The document must
 * have a story. Answers that are already in its text are checked in the background. */
KrProgress *kr_progress_new(KrDocument *document, gboolean are_written);

guint kr_progress_count(KrProgress *progress);
const KrTask *kr_progress_get_task(KrProgress *progress, guint place);
const char *kr_progress_get_answer(KrProgress *progress, guint place);
/* KR_OUTCOME_UNANSWERED until the present answer has been checked. */
KrOutcome kr_progress_get_outcome(KrProgress *progress, guint place);

guint kr_progress_get_place(KrProgress *progress);
void kr_progress_set_place(KrProgress *progress, guint place);
/* Both are for the task at hand. */
void kr_progress_set_answer(KrProgress *progress, const char *answer);
void kr_progress_set_outcome(KrProgress *progress, KrOutcome outcome);

char *kr_progress_dup_student(KrProgress *progress);
void kr_progress_set_student(KrProgress *progress, const char *student);
