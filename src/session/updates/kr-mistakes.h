/* Where belief has gone wrong: an agent who believes something false at an actual world, or who
 * considers nothing possible at some world. Neither can happen in S5. */
#pragma once

#include "session/kr-step.h"

typedef struct {
  KrWorld world;
  guint agent;
  gboolean has_no_world;
} KrMistake;

/* Those at @worlds, an ascending array of KrWorld, in order of world. False beliefs count only
 * with @at_actual. */
GArray *kr_mistakes_new(const KrStep *step, const GArray *worlds, gboolean at_actual,
                        KrWatch *watch, GError **error);
/* Sentences about the first few, or NULL if there are none. */
char *kr_mistakes_describe(const KrStep *step, const GArray *mistakes, KrWatch *watch);
