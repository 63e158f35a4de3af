/* The lines of an exercise, found among tokens without parsing them, so that a mistake in one
 * answer harms nothing else. Private to this folder. */
#pragma once

#include "language/kr-lexer.h"

typedef enum {
  /* In the order of KrExerciseKind. */
  KR_CLAUSE_PREDICT,
  KR_CLAUSE_FORMALISE,
  KR_CLAUSE_ACHIEVE,
  KR_CLAUSE_DRAW,

  KR_CLAUSE_LOGIC,
  KR_CLAUSE_POINTS,
  KR_CLAUSE_HINT,
  KR_CLAUSE_EXPLANATION,
  KR_CLAUSE_SOLUTION,
  KR_CLAUSE_KEY,
  KR_CLAUSE_ANSWER,
  KR_CLAUSE_UNKNOWN,
} KrClauseKind;

typedef struct {
  KrClauseKind kind;
  KrSpan span;
  KrSpan contents;    /* after the word, and inside the braces of a block */
  const char *quoted; /* set if the contents are one string */
  const KrToken *after;
} KrClause;

/* Ends in NULL, at KR_CLAUSE_UNKNOWN. */
extern const char *const kr_clause_words[];

gboolean kr_token_is_word(const KrToken *token, const char *word);
/* The clause that begins at @first, which is not a line's end or a closing brace. */
KrClause kr_clause_scan(const KrToken *first);
/* Its contents, out of any quotes. */
char *kr_clause_read(const KrClause *clause, const KrSource *source);
/* Whether no further clause of an exercise can begin at @token. */
gboolean kr_token_ends_clauses(const KrToken *token);
