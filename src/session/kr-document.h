/* An open puzzle: its text, its story, the user's own tries, and where the user stands. It has no
 * widgets, and does its work off the main thread.
 *
 * Signals: "text-changed", "problems-changed" when a run has ended, "file-changed" when the file
 * has been read, saved or changed by another program, "story-changed", "tries-changed",
 * "step-changed", "selection-changed", "preview-changed", "highlight-changed", "params-settled"
 * when a change of parameters has been made or given up, and "failed" with a heading and the
 * details. After "failed", all is as it was.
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
  int parent_try;   /* the try that it follows, or -1 if it follows the story */
  guint after_line; /* then: that step's statement, and which of its steps it was */
  guint after_round;
  guint kept_line; /* where it has just been written into the text, or 0 */
  guint n_edits;   /* that could be undone when it was made */
  KrStory *story;  /* of an undone try, the run that its place refers to; otherwise NULL */
  KrStep *step;    /* NULL while the parameters leave no place for it */
} KrTry;

/* Starts to read @file; or the example called @name, if @file is NULL or does not exist. */
KrDocument *kr_document_new(const char *name, GFile *file);
/* One that has no file yet. */
KrDocument *kr_document_new_from_text(const char *name, const char *text);
/* One with unsaved work: @saved is what @file, which may be NULL, held when the work began. */
KrDocument *kr_document_new_restored(const char *name, GFile *file, GBytes *saved,
                                     const char *text);
/* Reads the file again, as an edit that can be undone. */
void kr_document_reload(KrDocument *document);

/* The text as it stands, even if it is broken. NULL until the file has been read. */
const char *kr_document_get_text(KrDocument *document);
const KrSource *kr_document_get_source(KrDocument *document);
/* One step to undo. Runs the text at once, keeping the step, tries and selection where it can. */
void kr_document_edit(KrDocument *document, const char *new_text);
/* The same for a key: a run of keys is one step to undo, and the text is run after a pause. */
void kr_document_type(KrDocument *document, const char *new_text);
/* Edits and tries are undone in the order in which they were made, the latest first. */
void kr_document_undo(KrDocument *document);
void kr_document_redo(KrDocument *document);
gboolean kr_document_can_undo(KrDocument *document);
gboolean kr_document_can_redo(KrDocument *document);
/* Whether the story is that of the text, so that its spans index the text. */
gboolean kr_document_is_current(KrDocument *document);
/* Whether the last text that was run gave no story. The one before stays, if there was one. */
gboolean kr_document_is_broken(KrDocument *document);
/* The errors and warnings of the last text that was run, which is put in *@source. */
const GPtrArray *kr_document_get_problems(KrDocument *document, const KrSource **source);
/* Whether the text differs from what was last read or saved, or its file has gone. */
gboolean kr_document_is_modified(KrDocument *document);

/* Makes @file the document's own. If it already is, and another program has changed it, this fails
 * with G_IO_ERROR_WRONG_ETAG unless it @overwrites. A failure changes nothing. */
void kr_document_save(KrDocument *document, GFile *file, gboolean overwrites,
                      GAsyncReadyCallback done, gpointer data);
gboolean kr_document_save_finish(KrDocument *document, GAsyncResult *result, GError **error);
/* Whether another program has changed the file under unsaved edits. With none, it is reloaded. */
gboolean kr_document_has_conflict(KrDocument *document);
GBytes *kr_document_get_saved_bytes(KrDocument *document);

KrWorker *kr_document_get_worker(KrDocument *document);
const char *kr_document_get_name(KrDocument *document);
/* NULL for an example or a new model, until it is saved. */
GFile *kr_document_get_file(KrDocument *document);
/* NULL until the first "story-changed". */
const KrStory *kr_document_get_story(KrDocument *document);
const GPtrArray *kr_document_get_warnings(KrDocument *document);
/* Changes whenever the worlds get new numbers. */
guint kr_document_get_model_serial(KrDocument *document);
/* If an edit made the latest such change, the new number of each world before it; else NULL. See
 * kr-world-map.h. */
const GArray *kr_document_get_world_map(KrDocument *document);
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
/* Writes a try into the text, with those that lead to it. The document must be current. */
void kr_document_keep_try(KrDocument *document, const KrStep *step);
/* Forgets a try, with those that follow from it. */
void kr_document_drop_try(KrDocument *document, const KrStep *step);

/* An ascending array of KrWorld. */
const GArray *kr_document_get_selection(KrDocument *document);
/* Those of them that are listed worlds of the current step. */
GArray *kr_document_list_selected(KrDocument *document);
void kr_document_set_selection(KrDocument *document, const GArray *worlds);
void kr_document_select_one(KrDocument *document, KrWorld world);
/* While the selection is the answer to an exercise, views let a plain click add to it or take from
 * it, and offer no menu. */
gboolean kr_document_get_picking(KrDocument *document);
void kr_document_set_picking(KrDocument *document, gboolean is_picking);

/* What an announcement from the current step would lead to, or NULL. */
const KrStep *kr_document_get_preview(KrDocument *document);
void kr_document_set_preview(KrDocument *document, const KrStep *preview);

/* NULL for none. A change of step clears it. */
const KrHighlight *kr_document_get_highlight(KrDocument *document);
void kr_document_set_highlight(KrDocument *document, const KrHighlight *highlight);
/* For one of several who light things, and keeps the last in *@own. NULL puts out only that one. */
void kr_document_swap_highlight(KrDocument *document, KrHighlight **own,
                                const KrHighlight *highlight);
