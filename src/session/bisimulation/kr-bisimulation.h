/* Whether two worlds, of one model or of two, agree on every formula: the bisimulation if so, and
 * otherwise a formula that tells them apart. Variables and agents are matched by name, and those
 * that only one model has are left out, as are the names of drawn worlds. */
#pragma once

#include "session/kr-step.h"

#define KR_MOST_BISIMULATION_PAIRS 10000

typedef struct {
  /* KrLink, from a world of the first model to one of the second; the two that were asked about
   * come first. NULL if they are not bisimilar. */
  GArray *pairs;
  gboolean is_cut; /* there are more pairs than these */
  /* If they are not: a formula, free of `D`, `worlds` and world names, that has been evaluated as
   * true at the first and false at the second. NULL if none could be written, as `obstacle` says.
   */
  char *formula;
  GError *obstacle;
  GStrv left_out; /* the variables and agents that were not compared */
} KrBisimulation;

/* Each world is a listed one of its step. Infinite models are refused. */
KrBisimulation *kr_bisimulation_new(const KrStep *first, KrWorld first_world, const KrStep *second,
                                    KrWorld second_world, KrWatch *watch, GError **error);
void kr_bisimulation_free(KrBisimulation *bisimulation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrBisimulation, kr_bisimulation_free)

/* A formula that is true at just these listed worlds of @step, or an error if one of them is
 * bisimilar to a world that is not among them. In an infinite model it speaks of values alone. */
char *kr_characterize_worlds(const KrStep *step, const KrBitset *worlds, KrWatch *watch,
                             GError **error);
/* The same for a formula that is true at @worlds and false at @others, whatever it is elsewhere. */
char *kr_separate_worlds(const KrStep *step, const KrBitset *worlds, const KrBitset *others,
                         gboolean uses_names, KrWatch *watch, GError **error);
