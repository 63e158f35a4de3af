/* Reachability by several relations at once, which is what common knowledge is about. */
#pragma once

#include "logic/kr-relation.h"

/* The members of @worlds that are one or more links from @start; with @backwards, those from
 * which @start is. If all the relations are partitions, components serve better. */
KrBitset *kr_common_reach(const KrRelation *const *relations, guint n_relations,
                          const KrBitset *start, const KrBitset *worlds, gboolean backwards);
