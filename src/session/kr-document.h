/* An open puzzle: its story, the user's own tries, and where the user stands. It has no widgets,
 * and does its work off the main thread.
 *
 * Signals: "story-changed", "tries-changed", "step-changed", "selection-changed",
 * "preview-changed", "highlight-changed", and "failed" with a heading and the details. After
 * "failed", all is as it was.
 */
#pragma once

#include "session/kr-highlight.h"
#include "session/kr-story.h"
#include "session/kr-utterance.h"
#include "session/kr-worker.h"

#define KR_TYPE_DOCUMENT (kr_document_get_type())
G_DECLARE_FINAL_TYPE(KrDocument, kr_document, KR, DOCUMENT, GObject)

typedef struct {
  KrUtterance *utterance;
  int parent_try;     /* the try that it follows, or -1 if it follows the story */
  guint32 after_span; /* then: that step's statement, and which of its steps it was */
  guint after_round;
  KrStep *step; /* NULL while the parameters leave no place for it */
} KrTry;

/* Starts to read @file; or the example called @name, if @file is NULL or does not exist. */
KrDocument *kr_document_new(const char *name, GFile *file);
/* Reads the file again, keeping the tries and the place where it can. */
void kr_document_reload(KrDocument *document);

KrWorker *kr_document_get_worker(KrDocument *document);
const char *kr_document_get_name(KrDocument *document);
/* NULL for an example. */
GFile *kr_document_get_file(KrDocument *document);
/* NULL until the first "story-changed". */
const KrStory *kr_document_get_story(KrDocument *document);
const GPtrArray *kr_document_get_warnings(KrDocument *document);
/* Changes whenever the worlds get new numbers. */
guint kr_document_get_model_serial(KrDocument *document);
/* KrTry */
const GPtrArray *kr_document_get_tries(KrDocument *document);

void kr_document_set_param(KrDocument *document, const char *name, KrValue value);
const GArray *kr_document_get_defines(KrDocument *document);
/* KR_NO_WORLD goes back to what the file says. */
void kr_document_set_actual(KrDocument *document, KrWorld world);
KrWorld kr_document_get_actual(KrDocument *document);

const KrStep *kr_document_get_step(KrDocument *document);
void kr_document_go_to(KrDocument *document, const KrStep *step);
/* To the start, from where Forward takes the first branch again. */
void kr_document_rewind(KrDocument *document);
/* Where Forward leads, or NULL. From the end of a branch, that is where the next one starts. */
const KrStep *kr_document_get_next(KrDocument *document);
void kr_document_go_forward(KrDocument *document);

/* Makes a KrUtterance after another, starting at @from, and goes to the last. */
void kr_document_announce(KrDocument *document, const KrStep *from, const GPtrArray *utterances);
void kr_document_announce_one(KrDocument *document, const KrUtterance *utterance);

/* An ascending array of KrWorld. */
const GArray *kr_document_get_selection(KrDocument *document);
/* Those of them that are listed worlds of the current step. */
GArray *kr_document_list_selected(KrDocument *document);
void kr_document_set_selection(KrDocument *document, const GArray *worlds);
void kr_document_select_one(KrDocument *document, KrWorld world);

/* What an announcement from the current step would lead to, or NULL. */
const KrStep *kr_document_get_preview(KrDocument *document);
void kr_document_set_preview(KrDocument *document, const KrStep *preview);

/* NULL for none. A change of step clears it. */
const KrHighlight *kr_document_get_highlight(KrDocument *document);
void kr_document_set_highlight(KrDocument *document, const KrHighlight *highlight);
/* For one of several who light things, and keeps the last in *@own. NULL puts out only that one. */
void kr_document_swap_highlight(KrDocument *document, KrHighlight **own,
                                const KrHighlight *highlight);
