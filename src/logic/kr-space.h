/* The listed worlds of an initial model, with their values and relations. Every later step is a
 * subset of them, so a world's number identifies it throughout a story. Immutable. */
#pragma once

#include "logic/kr-relation.h"

typedef struct {
  KrDescription *description;
  KrTable *table;
  guint32 n_worlds;
  GPtrArray *relations; /* one for each agent */
} KrSpace;

KrSpace *kr_space_new(const KrDescription *description, KrWatch *watch, GError **error);
KrSpace *kr_space_ref(const KrSpace *space);
void kr_space_unref(KrSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrSpace, kr_space_unref)

/* An evaluator for expressions that need no model. */
KrColumns kr_space_columns(const KrSpace *space, KrWatch *watch);

/* The partition of @worlds into the parts that links of any agent join. */
KrRelation *kr_space_components(const KrSpace *space, const KrBitset *worlds);
/* The same parts as arrays of KrWorld, in order of first member. */
GPtrArray *kr_space_list_components(const KrSpace *space, const KrBitset *worlds);

static inline const KrRelation *
kr_space_relation(const KrSpace *space, KrValue agent)
{
  return space->relations->pdata[agent];
}
