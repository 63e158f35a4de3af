/* Adds worlds from past an infinite model's window to a layout, moving nothing that is there. */
#include "layout/kr-arranger.h"
#include "layout/kr-obstacles.h"
#include "layout/kr-routes.h"

#define MOST_ADDED_AT_ONCE 12

/* The nearest free place to @from, as nearly in the direction of @angle as can be. */
static KrPoint
find_room(const KrObstacles *taken, KrPoint from, double angle, KrPoint size)
{
  const KrPoint room = {size.x + KR_GAP_X, size.y + KR_GAP_Y / 4};
  for (int ring = 0;; ring++)
    for (int turn = 0; turn <= MIN(2 * ring + 2, 24); turn++) {
      const int steps = (turn + 1) / 2 * (turn % 2 == 0 ? -1 : 1);
      const double way = angle + steps * G_PI / 12;
      const KrPoint place = kr_point_toward(
          from, way, 2 * kr_node_reach(size, way) + KR_TRAIL_LENGTH * (1.2 + 0.5 * ring));
      if (!kr_obstacles_meet(taken, kr_box_around(place, room), KR_NO_NODE, KR_NO_NODE))
        return place;
    }
}

static void
insert(KrLayout *self, KrWorld world, const char *label, KrPoint position)
{
  guint node = self->worlds->len;
  while (node > 0 && g_array_index(self->worlds, KrWorld, node - 1) > world)
    node--;
  g_array_insert_val(self->worlds, node, world);
  g_array_insert_val(self->positions, node, position);
  g_ptr_array_insert(self->labels, (int)node, g_strdup(label));
}

KrLayout *
kr_layout_new_extended(const KrLayout *layout, const KrStep *step, const KrTrail *trail,
                       KrMeasureFunc measure, KrWatch *watch, GError **error)
{
  g_autoptr(GArray) added =
      kr_model_possible(step->model, trail->agent, trail->world, watch, error);
  if (added == NULL)
    return NULL;
  for (guint i = added->len; i > 0; i--)
    if (kr_find_world(layout->worlds, g_array_index(added, KrWorld, i - 1)) != KR_NO_NODE)
      g_array_remove_index(added, i - 1);
  g_array_set_size(added, MIN(added->len, MOST_ADDED_AT_ONCE));
  g_auto(GStrv) labels = kr_layout_label_worlds(step, added, watch, error);
  if (labels == NULL)
    return NULL;

  KrLayout *self = g_atomic_rc_box_new0(KrLayout);
  *self = *layout;
  self->space = layout->space != NULL ? kr_space_ref(layout->space) : NULL;
  self->worlds = g_array_copy(layout->worlds);
  self->positions = g_array_copy(layout->positions);
  self->labels = g_ptr_array_copy(layout->labels, (GCopyFunc)(GCallback)g_strdup, NULL);
  g_autoptr(KrObstacles) taken = kr_obstacles_new();
  for (guint node = 0; node < layout->worlds->len; node++)
    kr_obstacles_add(taken, kr_box_around(kr_layout_position(layout, node), layout->node_size),
                     node);
  const KrPoint from = kr_layout_position(layout, kr_find_world(layout->worlds, trail->world));
  for (guint i = 0; i < added->len; i++) {
    const KrPoint place = find_room(taken, from, trail->angle, layout->node_size);
    kr_obstacles_add(taken, kr_box_around(place, layout->node_size), 0);
    insert(self, g_array_index(added, KrWorld, i), labels[i], place);
  }
  self->node_size = measure(self->labels);
  return self;
}
