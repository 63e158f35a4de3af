/* Finds quickly what a line or label would run into. Private to this room. */
#pragma once

#include "layout/kr-geometry.h"

typedef struct KrObstacles KrObstacles;

KrObstacles *kr_obstacles_new(void);
void kr_obstacles_free(KrObstacles *obstacles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrObstacles, kr_obstacles_free)

void kr_obstacles_add(KrObstacles *obstacles, KrBox box, guint owner);
/* Whether @box meets anything that belongs to neither of two owners. */
gboolean kr_obstacles_meet(const KrObstacles *obstacles, KrBox box, guint owner, guint other_owner);
