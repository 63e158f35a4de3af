/* Worlds and steps in words, for those who do not see the picture. A line for each fact. */
#pragma once

#include "session/kr-step.h"

/* Whether @world is actual, its values, and what each agent considers possible there. */
char *kr_read_world(const KrStep *step, KrWorld world, KrWatch *watch);
/* Where the step is in its story, what was said, and what that did. */
char *kr_read_step(const KrStep *step);
