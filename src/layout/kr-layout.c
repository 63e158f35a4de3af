/* Chooses a layout from the model's shape. */
#include "layout/kr-layout.h"

#include <glib/gi18n.h>

#include "layout/kr-arranger.h"
#include "layout/kr-routes.h"
#include "session/kr-contrast.h"
#include "session/kr-label.h"

#define MOST_IN_A_TANGLE 300
#define MOST_AT_A_GLANCE 64
#define MOST_IN_A_POLYGON 7
#define MOST_ARROWS_IN_A_TANGLE 3000
#define FEW_ARROWS_A_WORLD 6
/* Arrowheads and loops need more room than lines. */
#define ARROW_ROOM ((KrPoint){56, 50})

KrValue *
kr_arranger_read(const KrArranger *self, const KrExpr *expr, GError **error)
{
  g_autofree KrValue *values = g_new0(KrValue, self->worlds->len + 1);
  if (!kr_model_get_values(self->step->initial, expr, (const KrWorld *)self->worlds->data,
                           self->worlds->len, values, self->watch, error))
    return NULL;
  return g_steal_pointer(&values);
}

gboolean
kr_arranger_is_ring(const KrArranger *self, const GArray *part)
{
  const guint degree = kr_arranger_neighbours(self, kr_node_at(part, 0))->len;
  for (guint i = 0; i < part->len; i++)
    if (kr_arranger_neighbours(self, kr_node_at(part, i))->len != degree)
      return FALSE;
  return degree == 2 || part->len <= MOST_IN_A_POLYGON;
}

static GPtrArray *
list_parts(const KrArranger *self)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_autofree gboolean *is_met = g_new0(gboolean, self->worlds->len + 1);
  for (guint first = 0; first < self->worlds->len; first++) {
    if (is_met[first])
      continue;
    GArray *part = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(guint)), first);
    is_met[first] = TRUE;
    for (guint i = 0; i < part->len; i++) {
      const GArray *neighbours = kr_arranger_neighbours(self, kr_node_at(part, i));
      for (guint j = 0; j < neighbours->len; j++) {
        const guint node = kr_node_at(neighbours, j);
        if (!is_met[node])
          g_array_append_val(part, node);
        is_met[node] = TRUE;
      }
    }
    g_ptr_array_add(parts, part);
  }
  return parts;
}

/* How far each world is from zero. A tree grows from its least. */
static double *
weigh_worlds(const KrArranger *self)
{
  const KrDescription *description = self->step->model->space->description;
  double *weights = g_new0(double, self->worlds->len + 1);
  for (guint v = 0; v < description->domains->len && description->drawn == NULL; v++) {
    g_autoptr(KrExpr) variable = kr_description_variable(description, v);
    g_autofree KrValue *values =
        kr_type_is_scalar(variable->type) ? kr_arranger_read(self, variable, NULL) : NULL;
    for (guint node = 0; values != NULL && node < self->worlds->len; node++)
      weights[node] += fabs((double)values[node]);
  }
  return weights;
}

static gboolean
is_tree(const KrArranger *self, const GArray *part)
{
  gsize n_ends = 0;
  for (guint i = 0; i < part->len; i++)
    n_ends += kr_arranger_neighbours(self, kr_node_at(part, i))->len;
  return n_ends / 2 + 1 == part->len;
}

/* Places the trees, and returns the other parts. */
static GPtrArray *
arrange_trees(KrArranger *self, const GPtrArray *parts)
{
  GPtrArray *others = g_ptr_array_new();
  g_autofree double *weights = weigh_worlds(self);
  gboolean forks = FALSE;
  for (guint node = 0; node < self->worlds->len; node++)
    forks = forks || kr_arranger_neighbours(self, node)->len > 2;
  for (guint p = 0; p < parts->len; p++) {
    const GArray *part = parts->pdata[p];
    guint root = kr_node_at(part, 0);
    for (guint i = 1; i < part->len; i++)
      root = weights[kr_node_at(part, i)] < weights[root] ? kr_node_at(part, i) : root;
    if (!is_tree(self, part))
      g_ptr_array_add(others, parts->pdata[p]);
    else if (forks)
      kr_arrange_tree(self, root);
    else
      kr_arrange_path(self, part);
  }
  return others;
}

static gboolean
arrange_parts(KrArranger *self, const char *engine, GError **error)
{
  g_autoptr(GPtrArray) parts = list_parts(self);
  g_autoptr(GPtrArray) others =
      engine != NULL ? g_ptr_array_ref(parts) : arrange_trees(self, parts);
  g_autoptr(GError) failure = NULL;
  if (others->len > 0 && !kr_arrange_with_graphviz(self, others, engine, &failure)) {
    if (!kr_watch_check(self->watch, error))
      return FALSE;
    self->notice = g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)
                       ? _("Graphviz took too long, so this is a simpler layout")
                       : _("Graphviz failed, so this is a simpler layout");
    for (guint p = 0; p < others->len; p++)
      kr_arrange_simply(self, others->pdata[p]);
  }
  kr_arrange_pack(self, parts);
  return TRUE;
}

/* A line that several agents share has a wider label, and needs that much more room. */
static double
measure_shared_labels(const KrGraph *graph)
{
  g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
  guint most = 1;
  for (guint c = 0; c < graph->classes->len; c++) {
    const GArray *nodes = g_array_index(graph->classes, KrClass, c).nodes;
    for (guint i = 0; i < nodes->len && nodes->len <= MOST_AT_A_GLANCE; i++)
      for (guint j = 0; j < i; j++) {
        gpointer pair =
            GUINT_TO_POINTER(kr_node_at(nodes, j) * graph->n_nodes + kr_node_at(nodes, i));
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, pair)) + 1;
        g_hash_table_insert(counts, pair, GUINT_TO_POINTER(count));
        most = MAX(most, count);
      }
  }
  return (MIN(most, KR_MOST_NAMED_AGENTS) - 1) * KR_AGENT_LABEL_WIDTH;
}

static gboolean
arrange(KrArranger *self, GError **error)
{
  const KrProgram *program = self->step->program;
  const gboolean is_auto = g_str_equal(program->layout, "auto");
  /* A grid has no room for the links that lead past a window. */
  const gboolean may_pin = is_auto && !program->description->is_infinite;
  const gboolean is_cube = g_str_equal(program->layout, "cube");
  const gboolean is_table = g_str_equal(program->layout, "table");
  if (program->place_by[0] != NULL)
    return kr_arrange_by_coordinates(self, error);
  if (kr_arrange_places(self) || ((may_pin || is_cube) && kr_arrange_cube(self, is_cube)) ||
      ((may_pin || is_table) && kr_arrange_table(self, is_table)))
    return TRUE;
  if (is_cube && self->step->model->space->parent == NULL)
    self->notice =
        _("‘layout cube’ needs up to six variables of two values each, so this is another layout");
  if (is_table)
    self->notice = _("‘layout table’ needs two agents or two variables, so this is another layout");
  return arrange_parts(self, is_auto || is_cube || is_table ? NULL : program->layout, error);
}

static GStrv
add_events(const KrStep *step, const GArray *worlds, GStrv values, guint most)
{
  GStrv labels = g_new0(char *, worlds->len + 1);
  for (guint i = 0; i < worlds->len; i++) {
    g_autofree char *events =
        kr_label_events(step->model->space, g_array_index(worlds, KrWorld, i), most);
    const char *cut = events != NULL && g_str_has_prefix(events, "…") ? strstr(events, "· ") : NULL;
    labels[i] = g_strjoin("\n", values[i], cut != NULL ? cut + strlen("· ") : events, NULL);
  }
  return labels;
}

static guint
count_different(GStrv labels)
{
  g_autoptr(GHashTable) met = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; labels[i] != NULL; i++)
    g_hash_table_add(met, labels[i]);
  return g_hash_table_size(met);
}

/* Takes over @labels_of_values, which may be NULL. */
static GStrv
add_telling_events(const KrStep *step, const GArray *worlds, GStrv labels_of_values)
{
  g_auto(GStrv) values = labels_of_values;
  if (values == NULL || step->model->space->parent == NULL)
    return g_steal_pointer(&values);
  g_auto(GStrv) fullest = add_events(step, worlds, values, KR_MOST_LABELLED_EVENTS);
  for (guint most = 1; most < KR_MOST_LABELLED_EVENTS; most++) {
    g_auto(GStrv) labels = add_events(step, worlds, values, most);
    if (count_different(labels) == count_different(fullest))
      return g_steal_pointer(&labels);
  }
  return g_steal_pointer(&fullest);
}

GStrv
kr_layout_label_worlds(const KrStep *step, const GArray *worlds, KrWatch *watch, GError **error)
{
  return add_telling_events(step, worlds, kr_label_values(step, worlds, watch, error));
}

KrLayout *
kr_layout_new(const KrStep *step, const GArray *worlds, KrMeasureFunc measure, KrWatch *watch,
              GError **error)
{
  return kr_layout_new_after(NULL, step, worlds, measure, watch, error);
}

KrLayout *
kr_layout_new_after(const KrLayout *before, const KrStep *step, const GArray *worlds,
                    KrMeasureFunc measure, KrWatch *watch, GError **error)
{
  const KrSpace *space = step->model->space;
  g_autofree GStrv labels =
      add_telling_events(step, worlds, kr_contrast_labels(step, worlds, watch, error));
  if (labels == NULL)
    return NULL;
  g_autoptr(KrLayout) self = g_atomic_rc_box_new0(KrLayout);
  static int last_serial;
  self->serial = (guint)g_atomic_int_add(&last_serial, 1);
  self->worlds = g_array_copy((GArray *)worlds);
  self->labels = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < worlds->len; i++)
    g_ptr_array_add(self->labels, labels[i]);
  self->positions = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(KrPoint)), worlds->len);
  self->node_size = measure(self->labels);
  self->unit = KR_PLACE_UNIT;
  self->space = space->parent != NULL ? kr_space_ref(space->base) : NULL;
  if (worlds->len == 0)
    return g_steal_pointer(&self);

  g_autoptr(KrGraph) graph = kr_graph_new(step->model, worlds, watch, error);
  if (graph == NULL)
    return NULL;
  g_autoptr(GPtrArray) neighbours = kr_graph_list_neighbours(graph);
  KrArranger arranger = {step,       worlds,          graph,
                         neighbours, self->node_size, (KrPoint *)self->positions->data,
                         NULL,       watch,           KR_PLACE_UNIT};
  arranger.size.x += measure_shared_labels(graph);
  if (!graph->is_s5 && space->parent != NULL)
    arranger.size = (KrPoint){arranger.size.x + ARROW_ROOM.x, arranger.size.y + ARROW_ROOM.y};
  if (!arrange(&arranger, error))
    return NULL;
  if (before != NULL && step->program->place_by[0] == NULL &&
      g_str_equal(step->program->layout, "auto"))
    kr_arrange_by_descent(&arranger, before);
  self->notice = arranger.notice;
  self->unit = arranger.unit;
  return g_steal_pointer(&self);
}

KrLayout *
kr_layout_new_moved(const KrLayout *layout, KrWorld world, KrPoint position)
{
  KrLayout *self = g_atomic_rc_box_new0(KrLayout);
  *self = (KrLayout){g_array_ref(layout->worlds),
                     g_ptr_array_ref(layout->labels),
                     g_array_copy(layout->positions),
                     layout->node_size,
                     layout->notice,
                     layout->serial,
                     layout->unit,
                     layout->space != NULL ? kr_space_ref(layout->space) : NULL};
  const guint node = kr_find_world(self->worlds, world);
  if (node != KR_NO_NODE)
    g_array_index(self->positions, KrPoint, node) = position;
  return self;
}

KrLayout *
kr_layout_ref(const KrLayout *self)
{
  return g_atomic_rc_box_acquire((KrLayout *)self);
}

static void
clear_layout(gpointer data)
{
  KrLayout *self = data;
  g_array_unref(self->worlds);
  g_ptr_array_unref(self->labels);
  g_array_unref(self->positions);
  kr_space_unref(self->space);
}

void
kr_layout_unref(KrLayout *self)
{
  g_atomic_rc_box_release_full(self, clear_layout);
}

KrBox
kr_layout_bounds(const KrLayout *self)
{
  KrBox box = KR_NO_BOX;
  for (guint node = 0; node < self->worlds->len; node++)
    box = kr_box_union(box, kr_box_around(kr_layout_position(self, node), self->node_size));
  return box;
}

KrPoint
kr_layout_get_room(const KrLayout *self)
{
  return kr_room_for(self->node_size);
}

GArray *
kr_layout_list_survivors(const KrLayout *self, const KrStep *step, KrWatch *watch, GError **error)
{
  g_autofree gboolean *survives = g_new0(gboolean, self->worlds->len + 1);
  if (!kr_model_contains(step->model, (const KrWorld *)self->worlds->data, self->worlds->len,
                         survives, watch, error))
    return NULL;
  GArray *worlds = g_array_new(FALSE, FALSE, sizeof(KrWorld));
  for (guint node = 0; node < self->worlds->len; node++)
    if (survives[node])
      g_array_append_val(worlds, g_array_index(self->worlds, KrWorld, node));
  return worlds;
}

/* 0 where links are drawn as lines, or are the file's own. */
static guint64
count_new_arrows(const KrStep *step)
{
  const KrSpace *space = step->model->space;
  const gboolean has_arrows = space->parent != NULL && !kr_space_is_s5(space);
  guint64 n_arrows = 0;
  for (guint agent = 0; has_arrows && agent < space->relations->len; agent++)
    n_arrows += kr_relation_count_links(kr_space_relation(space, agent), step->model->worlds);
  return n_arrows;
}

gboolean
kr_layout_is_sparse(const KrStep *step)
{
  const KrSpace *space = step->model->space;
  if (space->parent != NULL && !kr_space_is_s5(space))
    return count_new_arrows(step) <= (guint64)FEW_ARROWS_A_WORLD * step->count;
  gsize n_links = 0;
  for (guint agent = 0; agent < space->relations->len && n_links <= step->count; agent++) {
    const KrRelation *relation = kr_space_relation(space, agent);
    g_autofree guint8 *is_met = g_new0(guint8, (gsize)relation->n_classes + 1);
    KR_BITSET_FOREACH (w, step->model->worlds) {
      n_links += is_met[relation->class_of[w]];
      is_met[relation->class_of[w]] = 1;
    }
  }
  return n_links <= step->count;
}

gboolean
kr_layout_is_readable(const KrStep *step)
{
  const KrProgram *program = step->program;
  const gboolean is_arranged =
      program->place_by[0] != NULL ||
      (program->description->drawn != NULL && step->model->space->parent == NULL) ||
      !g_str_equal(program->layout, "auto");
  if (step->count <= KR_MOST_DRAWN && count_new_arrows(step) > MOST_ARROWS_IN_A_TANGLE)
    return kr_layout_is_sparse(step);
  return step->count <= KR_MOST_DRAWN &&
         (step->count <= MOST_IN_A_TANGLE || is_arranged || kr_layout_is_sparse(step));
}

const KrStep *
kr_layout_choose_anchor(const KrStep *step)
{
  const KrStep *anchor = step;
  while (kr_layout_is_inherited(anchor) &&
         anchor->parent->count <= MAX(MOST_AT_A_GLANCE, 3 * step->count) &&
         (anchor->parent->count == anchor->count || kr_layout_is_readable(anchor->parent)))
    anchor = anchor->parent;
  return anchor;
}
