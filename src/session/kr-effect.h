/* What a step did, in words. */
#pragma once

#include "session/kr-step.h"

/* The step's effect in a sentence, such as "Kept 3 of 5 worlds." */
char *kr_describe_change(const KrStep *step);
/* The same in a few words, for a step that is being considered, such as "keeps 3 of 5". A second
 * line says so if it is false or idle. */
char *kr_describe_change_briefly(const KrStep *step);
/* A sentence if the update that made @step was false, idle or left nothing; else NULL. */
const char *kr_describe_effect(const KrStep *step);
/* Where something that follows @step begins, such as "After step 2". */
char *kr_describe_origin(const KrStep *step);
