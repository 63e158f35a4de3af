/* For each linear case of a formula, bounds on each variable in terms of the earlier ones, found
 * by Fourier-Motzkin elimination. They turn `z = x + y` from a search into a calculation. */
#pragma once

#include "logic/kr-linear.h"

typedef struct KrBounds KrBounds;

/* Variables from @n_variables on are given: known before all others. */
KrBounds *kr_bounds_new(const KrExpr *formula, guint n_variables, KrLinearReading *reading);
void kr_bounds_free(KrBounds *bounds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrBounds, kr_bounds_free)

/* Cases that were found to have no solution are not counted. */
guint kr_bounds_n_cases(const KrBounds *bounds);
/* Whether every case bounds @variable from above. */
gboolean kr_bounds_has_ceiling(const KrBounds *bounds, guint variable);

/* Narrows @range to what a case allows, given the earlier @values. FALSE if a bound overflowed
 * and was left out. */
gboolean kr_bounds_narrow(const KrBounds *bounds, guint which_case, guint variable,
                          const KrValue *values, KrInterval *range);
/* The same for @n values of the variable before it, counting up from the one in @values. */
gboolean kr_bounds_narrow_run(const KrBounds *bounds, guint which_case, guint variable,
                              const KrValue *values, guint n, KrInterval *ranges);
