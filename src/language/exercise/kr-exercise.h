/* An `exercise` statement as parsed. Its formulas are the statements of its body: what it asks
 * about, then the solution if that is a formula. */
#pragma once

#include "language/kr-cursor.h"

typedef enum {
  KR_EXERCISE_PREDICT,
  KR_EXERCISE_FORMALISE,
  KR_EXERCISE_ACHIEVE,
  KR_EXERCISE_DRAW,
} KrExerciseKind;

typedef enum {
  KR_LOGIC_OF_MODEL,
  KR_LOGIC_S5,
  KR_LOGIC_K,
} KrExerciseLogic;

/* The tree owns the texts. Any but the name may be NULL. */
typedef struct KrExercise {
  KrExerciseKind kind;
  const char *name;
  const char *question;
  const char *sentence; /* to be formalised */
  const char *hint;
  const char *explanation;
  const char *key;
  const char *answer;
  const char *solution;
  KrSpan head; /* up to the name */
  KrSpan solution_span;
  guint n_formulas; /* not counting the solution */
  guint points;
  KrExerciseLogic logic;
} KrExercise;

/* Whether an `exercise` or a `student` statement begins at @token. Neither word is reserved. */
gboolean kr_token_begins_exercise(const KrToken *token);
gboolean kr_token_begins_student(const KrToken *token);
/* All that follows the word `exercise`. */
gboolean kr_cursor_parse_exercise(KrCursor *cursor, KrStatement *statement);

/* The word that sets an exercise of this kind. */
const char *kr_exercise_kind_word(KrExerciseKind kind);
