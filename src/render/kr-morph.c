#include "render/kr-morph.h"

#include "logic/kr-update.h"

#define MOST_EVENTS_TRIED 4
#define MOST_WORLDS_TRIED 64

static double
ease(double time, double start, double end)
{
  const double t = CLAMP((time - start) / (end - start), 0, 1);
  return t * t * (3 - 2 * t);
}

static KrMorphSide
side_make(const KrScene *scene, double alpha, double link_alpha)
{
  const guint n = scene->worlds->len;
  const KrMorphSide side = {g_memdup2(scene->positions, (n + 1) * sizeof(KrPoint)),
                            g_new(double, n + 1), link_alpha};
  for (guint node = 0; node < n; node++)
    side.alphas[node] = alpha;
  return side;
}

/* The node of @earlier from which a node of @later came, or KR_NO_NODE. */
static guint
find_original(const KrScene *earlier, const KrScene *later, guint node)
{
  const KrSpace *space = later->step->model->space;
  const KrWorld world = kr_scene_world(later, node);
  return world < space->n_worlds
             ? kr_find_world(earlier->worlds,
                             kr_space_trace(space, world, earlier->step->model->space))
             : KR_NO_NODE;
}

static void
slide_together(KrMorph *self, const KrScene *earlier, const KrScene *later, double time)
{
  const KrSpace *space = later->step->model->space;
  const double arrival = ease(time, KR_MORPH_SLIDE, 0.9);
  self->earlier = side_make(earlier, 1 - arrival, 1 - ease(time, 0.3, KR_MORPH_SLIDE + 0.1));
  self->later = side_make(later, ease(time, KR_MORPH_SLIDE - 0.05, 0.75), arrival);
  for (guint node = 0; node < earlier->worlds->len; node++) {
    const guint merged =
        kr_find_world(later->worlds, space->merged_into[kr_scene_world(earlier, node)]);
    if (merged != KR_NO_NODE)
      self->earlier.positions[node] = kr_point_mix(
          earlier->positions[node], later->positions[merged], ease(time, 0, KR_MORPH_SLIDE));
  }
}

static gboolean
is_taken(const KrScene *later, const GArray *places, KrPoint place)
{
  const KrBox box = kr_box_grow(kr_box_around(place, later->layout->node_size), 4);
  for (guint i = 0; i < later->worlds->len + places->len; i++) {
    const KrPoint other = i < later->worlds->len
                              ? later->positions[i]
                              : g_array_index(places, KrPoint, i - later->worlds->len);
    if (kr_box_meets(box, kr_box_around(other, later->layout->node_size)))
      return TRUE;
  }
  return FALSE;
}

/* Those of one event go the way that its other copies go, or to the nearest free place. */
static void
add_failed(KrMorph *self, const KrScene *earlier, const KrScene *later, guint event, double slide,
           GArray *places)
{
  const KrSpace *space = later->step->model->space;
  g_autoptr(KrBitset) copied = kr_bitset_new(earlier->worlds->len);
  KrPoint shift = {0, 0};
  for (guint node = 0; node < later->worlds->len; node++) {
    const guint original = find_original(earlier, later, node);
    if (original == KR_NO_NODE || space->event[kr_scene_world(later, node)] != event)
      continue;
    kr_bitset_add(copied, original);
    shift.x += later->positions[node].x - earlier->positions[original].x;
    shift.y += later->positions[node].y - earlier->positions[original].y;
  }
  const guint n_copies = MAX(kr_bitset_count(copied), 1);
  for (guint node = 0; node < earlier->worlds->len; node++) {
    if (kr_bitset_has(copied, node) || kr_scene_world(earlier, node) >= space->parent->n_worlds)
      continue;
    const KrPoint from = earlier->positions[node];
    const KrPoint wanted = {from.x + shift.x / n_copies, from.y + shift.y / n_copies};
    KrPoint place = wanted;
    for (guint turn = 1; is_taken(later, places, place); turn++)
      place = kr_point_toward(wanted, turn * 2.4, 14 * sqrt(turn) + 2 * turn);
    g_array_append_val(places, place);
    const char *label = earlier->labels[node];
    const KrFailedCopy copy = {kr_point_mix(from, place, slide),
                               g_strdup_printf("%.*s\n%s", (int)strcspn(label, "\n"), label,
                                               kr_action_event_name(space->update, event))};
    g_array_append_val(self->failed, copy);
  }
}

static void
slide_apart(KrMorph *self, const KrScene *earlier, const KrScene *later, double time)
{
  const KrSpace *space = later->step->model->space;
  const double slide = ease(time, 0.05, KR_MORPH_SLIDE);
  const double appearance = ease(time, 0, 0.15);
  const gboolean shows_failed =
      space->event != NULL &&
      kr_space_has_same_worlds(space->parent, earlier->step->model->space) &&
      kr_action_n_events(space->update) <= MOST_EVENTS_TRIED &&
      earlier->worlds->len <= MOST_WORLDS_TRIED && later->layout->worlds->len == space->n_worlds;
  self->earlier = side_make(earlier, 1 - (shows_failed ? ease(time, 0.05, 0.2) : slide),
                            1 - ease(time, 0, 0.25));
  self->later = side_make(later, slide, ease(time, KR_MORPH_SLIDE - 0.1, 0.8));
  for (guint node = 0; node < later->worlds->len; node++) {
    const guint original = find_original(earlier, later, node);
    if (original == KR_NO_NODE)
      continue;
    self->later.positions[node] =
        kr_point_mix(earlier->positions[original], later->positions[node], slide);
    self->later.alphas[node] = appearance;
    self->earlier.alphas[original] = 1 - ease(time, 0.05, 0.2);
  }
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(KrPoint));
  for (guint e = 0; shows_failed && e < kr_action_n_events(space->update); e++)
    add_failed(self, earlier, later, e, slide, places);
  self->failed_alpha = appearance - ease(time, 0.75, 1);
  self->failed_marking = ease(time, 0.35, KR_MORPH_SLIDE);
}

static void
clear_failed(gpointer copy)
{
  g_free(((KrFailedCopy *)copy)->label);
}

KrMorph *
kr_morph_new(const KrScene *earlier, const KrScene *later, double time)
{
  const KrSpace *space = later->step->model->space;
  if (kr_layout_suits(earlier->layout, later->step))
    return NULL;
  KrMorph *self = g_new0(KrMorph, 1);
  self->failed = g_array_new(FALSE, FALSE, sizeof(KrFailedCopy));
  g_array_set_clear_func(self->failed, clear_failed);
  if (!kr_step_descends_from(later->step, earlier->step)) {
    self->earlier = side_make(earlier, 1 - ease(time, 0, 0.6), 1 - ease(time, 0, 0.6));
    self->later = side_make(later, ease(time, 0.4, 1), ease(time, 0.4, 1));
  } else if (space->merged_into != NULL &&
             kr_space_has_same_worlds(space->parent, earlier->step->model->space)) {
    slide_together(self, earlier, later, time);
  } else {
    slide_apart(self, earlier, later, time);
  }
  return self;
}

void
kr_morph_free(KrMorph *self)
{
  g_free(self->earlier.positions);
  g_free(self->earlier.alphas);
  g_free(self->later.positions);
  g_free(self->later.alphas);
  g_array_unref(self->failed);
  g_free(self);
}
