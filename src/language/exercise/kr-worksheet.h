/* The exercises of a text and the answers in it, found without running or even parsing the rest,
 * and the edits that save an answer or make a student's copy. */
#pragma once

#include "language/kr-source.h"

typedef struct {
  char *name;
  char *task;        /* the line that sets it, without spaces; or NULL */
  char *formal_task; /* the same without its text in quotes */
  char *answer;      /* NULL if there is none, or it is blank */
  guint n_answers;
  KrSpan head;     /* up to the opening brace */
  KrSpan closer;   /* the closing brace, or the place where it is missing */
  GArray *clauses; /* private */
} KrEntry;

typedef struct {
  KrSource *source;
  GArray *entries; /* KrEntry */
  char *student;   /* or NULL */
  char *title;     /* or NULL */
  gboolean is_translated;
  GArray *student_spans;
  guint32 student_place; /* where that statement would go */
} KrWorksheet;

KrWorksheet *kr_worksheet_new(const KrSource *source);
void kr_worksheet_free(KrWorksheet *worksheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrWorksheet, kr_worksheet_free)

/* The first exercise of that name, or NULL. */
const KrEntry *kr_worksheet_find(const KrWorksheet *worksheet, const char *name);

/* Whether they are in different languages, so that their words cannot be compared. */
gboolean kr_worksheet_is_translation_of(const KrWorksheet *worksheet, const KrWorksheet *other);

/* These return the whole text, changed. A blank text removes the line. */
/* NULL if there is no such exercise. Whatever @answer is, the file stays readable. */
char *kr_worksheet_write_answer(const KrWorksheet *worksheet, const char *name, const char *answer,
                                gboolean is_block);
char *kr_worksheet_write_student(const KrWorksheet *worksheet, const char *student);
/* Without any answer, or the student's name. */
char *kr_worksheet_write_unanswered(const KrWorksheet *worksheet);
/* Without solutions, explanations, keys, answers, the student's name, or comments inside exercises.
 * Then each exercise that @keys names gets that key. */
char *kr_worksheet_write_blank(const KrWorksheet *worksheet, GHashTable *keys);
