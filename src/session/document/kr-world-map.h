/* Which worlds of an edited model are those of the model before. */
#pragma once

#include "logic/kr-space.h"

/* For each listed world of @before, its number in @after or KR_NO_WORLD. Drawn worlds go by name,
 * and others by the variables that both models have. NULL if a model is too large to compare. */
GArray *kr_world_map_new(const KrSpace *before, const KrSpace *after);

/* @map may be NULL. */
static inline KrWorld
kr_world_map_get(const GArray *map, KrWorld world)
{
  return map != NULL && world < map->len ? g_array_index(map, KrWorld, world) : KR_NO_WORLD;
}
