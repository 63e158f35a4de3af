/* The compiled form of a goal, which kr-goal.c makes and kr-goal-node.c evaluates. */
#pragma once

#include "logic/kr-relation.h"

typedef enum {
  KR_NODE_FIXED,   /* true at `worlds` in every submodel */
  KR_NODE_UNKNOWN, /* left to the engine, once the submodel is decided */
  KR_NODE_NOT,
  KR_NODE_AND,
  KR_NODE_OR,
  KR_NODE_KNOWS, /* by each relation */
  KR_NODE_KNOWS_VALUE,
  KR_NODE_COMMON,
  KR_NODE_AFTER,  /* [first] second */
  KR_NODE_COUNTS, /* `comparison`, whose variable i is the number of worlds where part i holds */
} KrNodeKind;

typedef struct {
  KrNodeKind kind;
  GPtrArray *parts;     /* borrowed, as two nodes may share one */
  GPtrArray *relations; /* borrowed */
  KrRelation *pooled;   /* owns the relation of a D */
  KrBitset *worlds;
  KrValue *values; /* of a Kv, at each world */
  KrExpr *comparison;
  KrBitset *bounds[2]; /* the last ones found, pessimistic and optimistic */
  guint64 stamps[2];   /* and for which submodels */
} KrGoalNode;

/* All the submodels from @least to @most. */
typedef struct {
  const KrBitset *least;
  const KrBitset *most;
  guint64 stamp; /* differs from one judgement to the next */
  guint64 *effort;
} KrSubmodels;

KrGoalNode *kr_goal_node_new(KrNodeKind kind);
void kr_goal_node_free(KrGoalNode *node);

/* Bounds the worlds where @node holds in a submodel that has them: from above if @is_optimistic,
 * else from below. The node keeps the result. */
const KrBitset *kr_goal_node_bound(KrGoalNode *node, const KrSubmodels *submodels,
                                   gboolean is_optimistic);
