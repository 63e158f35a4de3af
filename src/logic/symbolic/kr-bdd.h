/* Binary decision diagrams, and the one door to BuDDy, whose state is global.
 *
 * A thread takes a turn, and everything here but kr_bdd_drop() is for the thread that has it.
 * Results last until the turn or the enclosing scope ends, unless they are held. The first failure
 * of a turn sticks: from then on operations are instant and their results mean nothing, so callers
 * check only to get out of long loops. */
#pragma once

#include "logic/kr-error.h"
#include "logic/kr-watch.h"

typedef int KrBdd;
#define KR_BDD_FALSE 0
#define KR_BDD_TRUE 1

/* A slot is a variable and, right after it in the order, its twin for the far end of a link. */
#define KR_BDD_NO_SLOT G_MAXUINT

/* The wait can be cancelled. */
gboolean kr_bdd_begin_turn(KrWatch *watch, GError **error);
/* FALSE if anything failed. */
gboolean kr_bdd_end_turn(GError **error);
KrWatch *kr_bdd_watch(void);

/* Takes over @error. */
void kr_bdd_fail(GError *error);
/* Fails with a limit that the explicit engine might not meet. */
void kr_bdd_give_up(KrSpan span, const char *message);
/* Looks at the watch too. */
gboolean kr_bdd_goes_on(void);
/* Forgets the failure if it is of @domain, and says whether it was. */
gboolean kr_bdd_recover(GQuark domain);
/* Changes whenever unheld diagrams may have lost their numbers. */
guint64 kr_bdd_epoch(void);

KrBdd kr_bdd_hold(KrBdd bdd);
/* From any thread, without waiting for the turn. */
void kr_bdd_drop(KrBdd bdd);

typedef struct {
  guint n_results;
  guint n_blocks;
} KrBddScope;

KrBddScope kr_bdd_open(void);
/* Frees the results and the memory got since @scope was opened, but for @kept. */
KrBdd kr_bdd_close(KrBddScope scope, KrBdd kept);
/* Frees those results but for the @n in @kept, and no memory. */
void kr_bdd_prune(KrBddScope scope, const KrBdd *kept, guint n);
/* Zeroed memory that lasts as a result does. */
gpointer kr_bdd_alloc(gsize n, gsize size);

void kr_bdd_reserve(guint n_slots);
KrBdd kr_bdd_variable(guint slot);
KrBdd kr_bdd_twin(guint slot);

KrBdd kr_bdd_not(KrBdd a);
KrBdd kr_bdd_and(KrBdd a, KrBdd b);
KrBdd kr_bdd_and_not(KrBdd a, KrBdd b);
KrBdd kr_bdd_or(KrBdd a, KrBdd b);
KrBdd kr_bdd_xor(KrBdd a, KrBdd b);
KrBdd kr_bdd_iff(KrBdd a, KrBdd b);
KrBdd kr_bdd_if(KrBdd condition, KrBdd then, KrBdd otherwise);
/* These go from the bottom of the order up, which is much the cheapest. */
KrBdd kr_bdd_and_all(const KrBdd *parts, guint n);
KrBdd kr_bdd_or_all(const KrBdd *parts, guint n);
KrBdd kr_bdd_xor_all(const KrBdd *parts, guint n);
/* @cube is a conjunction of the variables to quantify. */
KrBdd kr_bdd_exists(KrBdd cube, KrBdd a);
KrBdd kr_bdd_exists_and(KrBdd cube, KrBdd a, KrBdd b);
KrBdd kr_bdd_given(KrBdd a, guint slot, gboolean value);

/* The rest are for diagrams without twins. The top of a constant is KR_BDD_NO_SLOT. */
guint kr_bdd_top(KrBdd bdd);
KrBdd kr_bdd_branch(KrBdd bdd, gboolean value);
/* @assignment has 0 or 1 for each slot. */
gboolean kr_bdd_evaluate(KrBdd bdd, const guint8 *assignment);
/* Sets is_used[slot] for the variables that @bdd depends on. */
void kr_bdd_mark_support(KrBdd bdd, guint8 *is_used);
