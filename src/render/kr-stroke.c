#include "render/kr-stroke.h"

KrStroke
kr_stroke_make(const KrScene *scene, const KrRoute *route)
{
  return (KrStroke){scene,
                    route,
                    scene->positions[route->from],
                    scene->positions[route->to],
                    scene->layout->node_size,
                    route->bend,
                    route->label_at,
                    1};
}

double
kr_stroke_find_exit(const KrStroke *self, gboolean at_start, double gap)
{
  const KrPoint centre = at_start ? self->from : self->to;
  double inside = at_start ? 0 : 1;
  double outside = 0.5;
  for (int i = 0; i < 10; i++) {
    const double t = (inside + outside) / 2;
    const KrPoint at = kr_stroke_at(self, t);
    *(kr_distance(centre, at) < kr_node_reach(self->size, kr_angle_from(centre, at)) + gap
          ? &inside
          : &outside) = t;
  }
  return outside;
}

double
kr_stroke_loop_spread(const KrStroke *self)
{
  return atan2(10, kr_node_reach(self->size, self->bend));
}

KrPoint
kr_stroke_label_centre(const KrStroke *self)
{
  return self->route->kind >= KR_ROUTE_LOOP
             ? kr_route_tip(self->route->kind, self->from, self->size, self->bend)
             : kr_stroke_at(self, self->label_at);
}

GStrv
kr_stroke_label_words(const KrStroke *self)
{
  const GArray *agents = self->route->agents;
  GStrv words = g_new0(char *, KR_MOST_NAMED_AGENTS + 1);
  for (guint i = 0; i < MIN(agents->len, KR_MOST_NAMED_AGENTS); i++)
    words[i] = g_strconcat(
        self->scene->agent_labels[g_array_index(agents, guint, i)],
        i + 1 == agents->len ? "" : (i + 1 == KR_MOST_NAMED_AGENTS ? ", …" : ", "), NULL);
  return words;
}
