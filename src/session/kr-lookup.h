/* Finds worlds by their label, or by a formula that holds in them. */
#pragma once

#include "session/kr-step.h"

/* Labels are compared without regard to case, spaces and brackets, and worlds that have gone are
 * found too. A formula is evaluated at @step; if it holds nowhere there, and does not depend on the
 * model, at the start. Text that is neither matches any label that contains it. */
KrBitset *kr_lookup_worlds(const KrStep *step, const char *text, KrWatch *watch, GError **error);
/* The same as an array of KrWorld, and in *@count how many there are. In a symbolic model the text
 * must be a formula, and the array has only the first of them. */
GArray *kr_lookup_list(const KrStep *step, const char *text, KrCount **count, KrWatch *watch,
                       GError **error);
