/* What is said about a step under its picture, on a slide or on paper. */
#pragma once

#include "language/kr-phrase.h"
#include "session/kr-story.h"

/* "The start" or "Step 2", with the name of its branch unless that is NULL. */
char *kr_narrate_place(const KrStep *step, const char *branch);
/* NULL outside any branch. */
const char *kr_narrate_branch(const KrStory *story, const KrStep *step);
/* The step's caption with its speaker, or else its statement; at the start, the title. */
char *kr_narrate_caption(const KrStep *step);
/* What the step announces, with an abbreviation written out if that is all there is. NULL at the
 * start. Markup is safe to wrap. */
char *kr_narrate_formula(const KrStep *step, KrNotation notation, KrWatch *watch);
/* The story owns them. */
GPtrArray *kr_narrate_notes(const KrStory *story, const KrStep *step);
/* As in "n = 3, k = 2"; NULL if there are no parameters. */
char *kr_narrate_params(const KrProgram *program);
