#include "render/kr-footprints.h"

#include "session/document/kr-world-map.h"

/* Fitting worlds in takes quadratic time. */
#define MOST_FITTED 2000
#define GAP 12.0
#define MOST_STRETCH 4.0

GArray *
kr_footprints_new(const KrLayout *layout)
{
  GArray *footprints = g_array_new(FALSE, FALSE, sizeof(KrFootprint));
  for (guint node = 0; node < layout->worlds->len; node++)
    g_array_append_vals(footprints,
                        &(KrFootprint){g_array_index(layout->worlds, KrWorld, node),
                                       kr_layout_position(layout, node)},
                        1);
  return footprints;
}

GArray *
kr_footprints_renumber(const GArray *footprints, const GArray *map)
{
  GArray *kept = g_array_new(FALSE, FALSE, sizeof(KrFootprint));
  for (guint i = 0; i < footprints->len; i++) {
    KrFootprint footprint = g_array_index(footprints, KrFootprint, i);
    footprint.world = kr_world_map_get(map, footprint.world);
    if (footprint.world != KR_NO_WORLD)
      g_array_append_val(kept, footprint);
  }
  return kept;
}

/* Below 1 if nodes at these places are too close. */
static double
clearance(KrPoint a, KrPoint b, KrPoint size)
{
  return MAX(fabs(a.x - b.x) / (size.x + GAP), fabs(a.y - b.y) / (size.y + GAP));
}

/* Longer labels need the whole picture to grow. */
static void
stretch(KrPoint *places, const GArray *settled, KrPoint size)
{
  const guint *nodes = (const guint *)settled->data;
  double factor = 1;
  for (guint i = 0; i < settled->len && settled->len <= MOST_FITTED; i++)
    for (guint j = 0; j < i; j++) {
      const double room = clearance(places[nodes[i]], places[nodes[j]], size);
      factor = room * MOST_STRETCH > 1 ? MAX(factor, 1 / room) : factor;
    }
  for (guint i = 0; i < settled->len; i++)
    places[nodes[i]] = (KrPoint){places[nodes[i]].x * factor, places[nodes[i]].y * factor};
}

static gboolean
is_free(const KrPoint *places, const GArray *settled, KrPoint place, KrPoint size)
{
  for (guint i = 0; i < settled->len; i++)
    if (clearance(places[g_array_index(settled, guint, i)], place, size) < 1.5)
      return FALSE;
  return TRUE;
}

/* As it stands to its nearest neighbour in the new layout, or else on a spiral from there. */
static KrPoint
fit_in(const KrLayout *layout, guint node, const KrPoint *places, const GArray *settled)
{
  const KrPoint own = kr_layout_position(layout, node);
  guint nearest = g_array_index(settled, guint, 0);
  for (guint i = 1; i < settled->len; i++) {
    const guint other = g_array_index(settled, guint, i);
    if (kr_distance(own, kr_layout_position(layout, other)) <
        kr_distance(own, kr_layout_position(layout, nearest)))
      nearest = other;
  }
  const KrPoint from = kr_layout_position(layout, nearest);
  const KrPoint wanted = {places[nearest].x + own.x - from.x, places[nearest].y + own.y - from.y};
  KrPoint place = wanted;
  for (guint turn = 1; !is_free(places, settled, place, layout->node_size); turn++)
    place = kr_point_toward(wanted, turn, GAP * turn);
  return place;
}

void
kr_footprints_apply(const GArray *footprints, KrLayout *layout)
{
  const guint n = layout->worlds->len;
  g_autofree KrPoint *places = g_new0(KrPoint, n + 1);
  g_autofree gboolean *is_old = g_new0(gboolean, n + 1);
  g_autoptr(GArray) settled = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < footprints->len; i++) {
    const KrFootprint *footprint = &g_array_index(footprints, KrFootprint, i);
    const guint node = kr_find_world(layout->worlds, footprint->world);
    if (node == KR_NO_NODE)
      continue;
    places[node] = footprint->position;
    is_old[node] = TRUE;
    g_array_append_val(settled, node);
  }
  if (settled->len * 2 <= n || (settled->len < n && n > MOST_FITTED))
    return;
  stretch(places, settled, layout->node_size);
  for (guint node = 0; node < n; node++)
    if (!is_old[node]) {
      places[node] = fit_in(layout, node, places, settled);
      g_array_append_val(settled, node);
    }
  memcpy(layout->positions->data, places, n * sizeof *places);
}
