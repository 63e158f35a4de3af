/* Where worlds stood before an edit, so that they can stand there after it. */
#pragma once

#include "layout/kr-layout.h"

typedef struct {
  KrWorld world;
  KrPoint position;
} KrFootprint;

GArray *kr_footprints_new(const KrLayout *layout);
/* Those that a map from kr-world-map.h keeps, under their new numbers. */
GArray *kr_footprints_renumber(const GArray *footprints, const GArray *map);
/* Moves the worlds of a new @layout onto their footprints, and fits the others in beside them.
 * Leaves it alone if it has no more old worlds than new. */
void kr_footprints_apply(const GArray *footprints, KrLayout *layout);
