/* Counts solutions without listing them, so that a hopeless model is refused at once. */
#pragma once

#include "logic/kr-description.h"
#include "logic/kr-interval.h"

/* A lower bound on the assignments in @box that satisfy @condition, from the parts of the box that
 * are all solutions. @box is changed on the way, and restored. */
double kr_estimate_solutions(const KrDescription *description, const KrExpr *condition,
                             KrInterval *box);
