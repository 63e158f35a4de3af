/* A set of worlds as text that does not depend on how worlds are numbered: `{rain, snow}` by name
 * in a drawn model, and `{(May, 15), (July, 16)}` by values in a generated one. A copy adds the
 * events that made it, as in `rain.told`. */
#pragma once

#include "session/kr-step.h"

/* @worlds is an array of KrWorld. */
char *kr_picks_write(const KrStep *step, const GArray *worlds);
/* Also reads labels, where they name one world. Anything that is no world of @step is an error. */
KrBitset *kr_picks_read(const KrStep *step, const char *text, KrWatch *watch, GError **error);
