/* Announcements that can be made without typing, found from the model itself. */
#pragma once

#include "session/kr-utterance.h"

typedef struct {
  KrUtterance *utterance;
  char *label;
  char *group; /* NULL for the main ones */
} KrSuggestion;

/* Who knows what, then the variables' values by variable. All return arrays of KrSuggestion. */
GPtrArray *kr_suggest_for_step(const KrStep *step, KrWatch *watch, GError **error);
/* For some worlds of the step: ruling them in or out, their facts, and what each agent could say.
 */
GPtrArray *kr_suggest_for_worlds(const KrStep *step, const GArray *worlds, KrWatch *watch,
                                 GError **error);

/* The first formula about knowledge that the file gives a name to, or "". */
const char *kr_suggest_secret(const KrStep *step);

/* The words that complete @prefix at a step. */
GStrv kr_suggest_completions(const KrStep *step, const char *prefix);
