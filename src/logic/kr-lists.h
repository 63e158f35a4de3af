/* Relations as shared lists of possible worlds, which is how those that are not partitions are
 * kept. Work on them costs the length of the lists, not the number of pairs that they stand for. */
#pragma once

#include "logic/kr-relation.h"

/* Gathers a list for each class in turn. */
typedef struct {
  GArray *starts;
  KrWorld *targets;
  gsize n_targets;
  gsize capacity;
} KrLists;

KrLists kr_lists_make(void);
void kr_lists_clear(KrLists *lists);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrLists, kr_lists_clear)

static inline void
kr_lists_add(KrLists *lists, KrWorld target)
{
  if (lists->n_targets == lists->capacity) {
    lists->capacity *= 2;
    lists->targets = g_renew(KrWorld, lists->targets, lists->capacity);
  }
  lists->targets[lists->n_targets++] = target;
}

/* Ends a list, sorting it and dropping repeats, and returns the number of its class. */
guint32 kr_lists_close(KrLists *lists);
/* Takes over @class_of. Classes with equal lists become one, and unused ones go. */
KrRelation *kr_lists_finish(const KrLists *lists, guint32 n_worlds, guint32 *class_of);

/* The same classes, each listing the worlds that have it. */
KrRelation *kr_lists_of_members(const KrRelation *relation);
/* @relation with lists: itself, shared, or a partition with its classes listed. */
KrRelation *kr_lists_of(const KrRelation *relation);
/* The relation among @worlds, an array of KrWorld, in which each is numbered by its place. */
KrRelation *kr_lists_renumber(const KrRelation *relation, const GArray *worlds);
KrRelation *kr_lists_intersect(const KrRelation *a, const KrRelation *b);
/* Drops the lists of a finished relation if it is an equivalence. Returns @relation. */
KrRelation *kr_lists_drop_if_equivalence(KrRelation *relation);

/* The place of @world in an ascending list, or KR_NO_WORLD. */
guint32 kr_list_find(const KrWorld *list, guint32 n, KrWorld world);

/* For each world, the classes whose lists have it. The "classes" of the result are worlds. */
KrRelation *kr_lists_invert(const KrRelation *relation);

static inline const KrWorld *
kr_lists_get(const KrRelation *relation, guint32 class, guint32 *n)
{
  *n = relation->starts[class + 1] - relation->starts[class];
  return relation->targets + relation->starts[class];
}
