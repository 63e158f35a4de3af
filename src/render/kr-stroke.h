/* Where a link's line and label lie, for every kind of output. */
#pragma once

#include "render/kr-scene.h"

#define KR_LOOP_SPLAY 0.55
#define KR_LOOP_PULL (KR_LOOP_REACH * 1.55)

/* A route as it is at this moment. */
typedef struct {
  const KrScene *scene;
  const KrRoute *route;
  KrPoint from;
  KrPoint to;
  KrPoint size;
  double bend;
  double label_at;
  double alpha;
} KrStroke;

/* A route at rest. */
KrStroke kr_stroke_make(const KrScene *scene, const KrRoute *route);

/* Where along the curve it is @gap outside the node at one end. */
double kr_stroke_find_exit(const KrStroke *stroke, gboolean at_start, double gap);
/* The angle between a loop's direction and each of its ends. */
double kr_stroke_loop_spread(const KrStroke *stroke);
KrPoint kr_stroke_label_centre(const KrStroke *stroke);
/* The label has a word for each of the first few agents, with its comma. */
GStrv kr_stroke_label_words(const KrStroke *stroke);

static inline KrPoint
kr_stroke_at(const KrStroke *stroke, double t)
{
  return kr_curve_at(stroke->from, stroke->to, stroke->bend, t);
}

static inline double
kr_angle_from(KrPoint a, KrPoint b)
{
  return atan2(b.y - a.y, b.x - a.x);
}
