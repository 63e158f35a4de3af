/* The result of an `ask` or an `expect`. */
#pragma once

#include "session/kr-step.h"

#define KR_MOST_LISTED 1000

typedef enum {
  KR_VERDICT_FALSE,
  KR_VERDICT_TRUE,
  KR_VERDICT_UNDETERMINED,
  KR_VERDICT_NONE, /* not a formula */
} KrVerdict;

typedef struct {
  const KrInstruction *instruction;
  KrStep *step;
  KrVerdict verdict;  /* at the actual worlds */
  gboolean has_count; /* FALSE when the truth at some world is undetermined */
  gint64 count;
  GArray *worlds;         /* the first KR_MOST_LISTED where a formula holds */
  KrWorld counterexample; /* an actual world where it is false, or KR_NO_WORLD */
  GArray *values;         /* of anything else, at the actual worlds, each once and in order */
} KrAnswer;

/* @found is the value of `found`. */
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
