/* Writes the model at a step as a drawn model. */
#pragma once

#include "session/kr-step.h"

#define KR_MOST_TRACED 20000

/* The text of a file with just @worlds, which are listed worlds of @step, and the links among them.
 * @places, which may be NULL, is an array of KrPlace. The abbreviations and the label come along,
 * and so does the story if this is the whole model that it starts from. */
char *kr_trace(const KrStep *step, const KrBitset *worlds, const GArray *places, KrWatch *watch,
               GError **error);
