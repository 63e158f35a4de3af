/* What worlds are called. Labels are read in the initial model, so they never change. */
#pragma once

#include "session/kr-step.h"

/* One label for each of @worlds, an array of KrWorld. */
GStrv kr_label_worlds(const KrStep *step, const GArray *worlds, KrWatch *watch, GError **error);

/* For messages: these use the default labels if the file's own cannot be evaluated. */
char *kr_label_one(const KrStep *step, KrWorld world);
char *kr_label_join(const KrStep *step, const GArray *worlds);
/* In parentheses if it has commas, which a sentence would swallow. By default, a drawn world goes
 * by its name alone. */
char *kr_label_for_sentence(const KrStep *step, KrWorld world);
/* The first few, and how many there are if that is not all. */
char *kr_label_some(const KrStep *step, const GArray *worlds);

/* A value in the short form that labels use. */
char *kr_label_value(const KrStep *step, KrValue value, const KrType *type);
