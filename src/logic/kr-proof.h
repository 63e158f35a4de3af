/* What can be said about all the worlds of an infinite S5 model without visiting them. FALSE
 * means only that no proof was found. */
#pragma once

#include "logic/kr-description.h"

/* Whether @formula is true at every world that is left after @updates, which are announcements
 * and reveals. */
gboolean kr_proof_is_valid(const KrDescription *description, const GPtrArray *updates,
                           const KrExpr *formula);

/* Whether @formula, once true at a world, stays so whichever others go. */
gboolean kr_proof_is_preserved(const KrExpr *formula);
