/* Shared by the files that make up KrDocument. */
#pragma once

#include "session/document/kr-history.h"
#include "session/kr-document.h"

struct _KrDocument {
  GObject parent_instance;
  KrWorker *worker;
  char *name;
  GFile *file;

  KrHistory *history;  /* NULL until the file has been read */
  KrSource *judged;    /* the last text whose run has ended, well or badly */
  GPtrArray *problems; /* of that text */
  guint pause;         /* the timeout that runs what is being typed */

  KrSource *saved; /* the text as last read or saved */
  GBytes *on_disk; /* and its bytes */
  gboolean has_conflict;
  gboolean is_lost; /* the file can no longer be read */
  GFileMonitor *monitor;
  guint settling; /* the timeout after which the file is checked */
  KrWorker *checker;
  GQueue saves; /* GTask; the first is under way */

  GArray *defines;
  GArray *wanted_defines; /* ahead of the defines while a change is being worked out */
  KrWorld actual;
  guint model_serial;
  GArray *world_map;
  KrStory *story;
  GPtrArray *warnings;
  GPtrArray *tries;
  GPtrArray *undone_tries; /* for Redo */

  KrStep *step;
  KrStep *heading; /* of the story's branches, Forward takes the one that leads here */
  KrStep *preview;
  GArray *selection;
  gboolean is_picking;
  KrHighlight *highlight;
};

static inline void
kr_step_set(KrStep **place, const KrStep *step)
{
  g_autoptr(KrStep) old = *place;
  *place = kr_step_ref(step);
}

/* Its place among the tries, or -1. */
int kr_document_find_try(KrDocument *document, const KrStep *step);
/* Each is FALSE if an edit comes first, or there is no such try. */
gboolean kr_document_undo_try(KrDocument *document);
gboolean kr_document_redo_try(KrDocument *document);
void kr_document_forget_undone_tries(KrDocument *document);
/* The same as kr_document_catch_up(), but it also makes the tries that were redone from an earlier
 * run. */
void kr_document_catch_up_with_tries(KrDocument *document);
/* Gives up a change of parameters that is under way. */
void kr_document_keep_defines(KrDocument *document);
/* Runs the text if that is still to do, as when another job has displaced its run. */
void kr_document_catch_up(KrDocument *document);
/* Makes @source, just read from the file, the text. */
void kr_document_adopt_file(KrDocument *document, const KrSource *source);
/* @bytes is NULL for those of the text itself. */
void kr_document_note_saved(KrDocument *document, const KrSource *source, GBytes *bytes);
void kr_document_watch_file(KrDocument *document);
