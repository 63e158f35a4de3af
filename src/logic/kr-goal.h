/* A formula, compiled to be judged over many submodels of one finite model, even when it is not
 * yet decided which worlds they have. What is not modal is worked out once. */
#pragma once

#include "logic/kr-model.h"

/* A model's worlds, numbered afresh from 0 so that small models make short bitsets. */
typedef struct {
  const KrModel *model;
  GArray *worlds; /* the model's own number for each */
  GPtrArray *relations;
  KrBitset *actual;
  KrWatch *watch;
  guint64 effort; /* spent so far, in visits to a world */
} KrArena;

KrArena kr_arena_make(const KrModel *model, KrWatch *watch);
void kr_arena_clear(KrArena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrArena, kr_arena_clear)

typedef struct KrGoal KrGoal;

KrGoal *kr_goal_new(KrArena *arena, const KrExpr *formula);
void kr_goal_free(KrGoal *goal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrGoal, kr_goal_free)

/* FALSE only if the formula fails at some actual world of every submodel between @least and
 * @most. @least has the actual worlds. */
gboolean kr_goal_is_possible(KrGoal *goal, const KrBitset *least, const KrBitset *most);
/* Whether it holds at every actual world of the submodel. */
gboolean kr_goal_is_met(KrGoal *goal, const KrBitset *worlds, gboolean *is_met, GError **error);
