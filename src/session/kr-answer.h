/* The result of an `ask`, `expect`, `search` or `plan`. */
#pragma once

#include "session/kr-announcement.h"

#define KR_MOST_LISTED 1000
/* An answer in brief when no actual world is left. */
#define KR_NO_RESULT "–"

typedef enum {
  KR_VERDICT_FALSE,
  KR_VERDICT_TRUE,
  KR_VERDICT_UNDETERMINED,
  KR_VERDICT_NONE, /* not a formula */
} KrVerdict;

typedef struct {
  const KrInstruction *instruction;
  KrStep *step;
  KrValue found;        /* as the formula read it */
  KrVerdict verdict;    /* at the actual worlds */
  gboolean has_count;   /* FALSE when the truth at some world is undetermined */
  gint64 count;         /* of worlds, no more than G_MAXUINT32 */
  KrCount *exact_count; /* for a formula */
  KrCount *exact_value; /* NULL, unless the one value is an integer that may not fit in a KrValue */
  GArray *worlds;       /* the first KR_MOST_LISTED where a formula holds */
  KrWorld counterexample; /* an actual world where it is false, or KR_NO_WORLD */
  GArray *values;         /* of anything else, at the actual worlds, each once and in order */
  /* For `search` and `plan`, and otherwise NULL. The count is then `found`, and the verdict says
   * whether anything was. */
  GPtrArray *announcements; /* KrAnnouncement: by size and text, or in the order of the plan */
  gboolean is_incomplete;   /* there may be others; a search's count is of those found */
  GError *stopped_by;       /* why, if so */
} KrAnswer;

/* @found is the value of `found`. A search that is cancelled or meets a limit gives an incomplete
 * answer, not an error. */
KrAnswer *kr_answer_new(const KrStep *step, const KrInstruction *instruction, KrValue found,
                        KrWatch *watch, GError **error);
void kr_answer_free(KrAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrAnswer, kr_answer_free)

gboolean kr_answer_is_failure(const KrAnswer *answer);
gboolean kr_answer_is_undetermined(const KrAnswer *answer);
/* The values as the language writes them, up to KR_MOST_LISTED. */
GStrv kr_answer_format_values(const KrAnswer *answer);
/* The result in a short sentence. */
char *kr_answer_describe(const KrAnswer *answer);
/* The same in a word or two, for a table. */
char *kr_answer_describe_briefly(const KrAnswer *answer);
