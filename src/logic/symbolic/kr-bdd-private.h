/* Between the turn, in kr-bdd.c, and the operations, in kr-bdd-apply.c. */
#pragma once

#include "logic/symbolic/kr-bdd.h"

/* Makes @bdd a result of the current scope. */
KrBdd kr_bdd_keep(KrBdd bdd);
gboolean kr_bdd_has_failed(void);
/* Counts work done, and says whether to go on. */
gboolean kr_bdd_spend(guint n_steps);

void kr_bdd_cache_start(void);
void kr_bdd_cache_clear(void);
void kr_bdd_cache_free(void);
