/* Layouts that follow from the worlds' values. No Graphviz engine finds the cube or the grid. */
#include "layout/kr-arranger.h"

#define MOST_AXES 6
#define MOST_AXES_UNASKED 4
#define LONGEST_SIDE_UNASKED 14

static GArray *
list_all_nodes(const KrArranger *self)
{
  GArray *nodes = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint node = 0; node < self->worlds->len; node++)
    g_array_append_val(nodes, node);
  return nodes;
}

/* Replaces each value by its rank, and returns how many different ones there are. */
static guint
rank_values(KrValue *values, guint n, const KrType *type)
{
  g_autoptr(GArray) sorted =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(KrValue)), values, n);
  g_autoptr(GHashTable) ranks = g_hash_table_new(g_int64_hash, g_int64_equal);
  kr_values_sort_unique(sorted, type);
  for (guint i = 0; i < sorted->len; i++)
    g_hash_table_insert(ranks, &g_array_index(sorted, KrValue, i), GUINT_TO_POINTER(i));
  for (guint i = 0; i < n; i++)
    values[i] = GPOINTER_TO_UINT(g_hash_table_lookup(ranks, &values[i]));
  return sorted->len;
}

static KrValue *
rank_by_variable(const KrArranger *self, guint index, guint *n_ranks)
{
  g_autoptr(KrExpr) variable =
      kr_description_variable(self->step->model->space->description, index);
  KrValue *values = kr_arranger_read(self, variable, NULL);
  *n_ranks = values != NULL ? rank_values(values, self->worlds->len, variable->type) : 0;
  return values;
}

static KrPoint
cube_axis(guint axis, guint n_axes)
{
  static const KrPoint textbook[] = {{2, 0}, {0, -2}, {0.9, -0.7}};
  if (n_axes <= G_N_ELEMENTS(textbook))
    return textbook[axis];
  /* Beyond four, equal axes would put corners on top of each other. */
  const double length = n_axes == 4 ? 2 : 2 + 0.37 * axis;
  return kr_point_toward((KrPoint){0, 0}, -G_PI * axis / n_axes, length);
}

static gboolean
share_corners(const GPtrArray *axes, guint n_nodes)
{
  guint64 taken = 0;
  for (guint node = 0; node < n_nodes; node++) {
    guint corner = 0;
    for (guint a = 0; a < axes->len; a++)
      corner |= (guint)((KrValue *)axes->pdata[a])[node] << a;
    if ((taken >> corner) & 1)
      return TRUE;
    taken |= (guint64)1 << corner;
  }
  return FALSE;
}

gboolean
kr_arrange_cube(KrArranger *self, gboolean is_asked)
{
  const KrDescription *description = self->step->model->space->description;
  const guint n = self->worlds->len;
  const guint n_variables = description->domains->len;
  if (description->drawn != NULL && !is_asked)
    return FALSE;
  g_autoptr(GPtrArray) axes = g_ptr_array_new_with_free_func(g_free);
  for (guint v = 0; v < n_variables; v++) {
    guint n_ranks = 0;
    g_autofree KrValue *ranks = rank_by_variable(self, v, &n_ranks);
    if (n_ranks == 2)
      g_ptr_array_add(axes, g_steal_pointer(&ranks));
    if (n_ranks == 0 || n_ranks > 2 || axes->len > (is_asked ? MOST_AXES : MOST_AXES_UNASKED))
      return FALSE;
  }
  /* Copies may have the same values, and so the same corner. */
  if (self->step->model->space->parent != NULL && share_corners(axes, n))
    return FALSE;
  /* A few corners of a cube are better drawn as what they are: a ring, a path or a star. */
  if (!is_asked && n * 4 <= (3U << axes->len) && axes->len > 2)
    return FALSE;
  for (guint node = 0; node < n; node++) {
    self->positions[node] = (KrPoint){0, 0};
    for (guint a = 0; a < axes->len; a++) {
      const double along = (double)((KrValue *)axes->pdata[a])[node];
      self->positions[node].x += cube_axis(a, axes->len).x * along;
      self->positions[node].y += cube_axis(a, axes->len).y * along;
    }
  }
  g_autoptr(GArray) nodes = list_all_nodes(self);
  kr_arrange_spread(self, nodes,
                    axes->len == 3 ? MAX(130, self->size.x * 1.4) : (axes->len < 3 ? 200 : 0));
  return TRUE;
}

/* Orders an agent's classes by what the agent sees in them. */
static KrValue *
rank_by_agent(const KrArranger *self, guint agent, guint *n_ranks)
{
  const KrSpace *space = self->step->model->space;
  const GPtrArray *sees = space->description->sees->pdata[agent];
  const guint n = self->worlds->len;
  g_autofree KrValue *ranks = g_new0(KrValue, n);
  const gboolean goes_by_sight =
      space->description->drawn == NULL && space->parent == NULL && space->base == space;
  for (guint node = 0; node < n && !goes_by_sight; node++)
    ranks[node] =
        kr_space_relation(space, agent)->class_of[g_array_index(self->worlds, KrWorld, node)];
  *n_ranks = rank_values(ranks, n, KR_INTEGER);
  for (guint i = 0; i < sees->len && goes_by_sight; i++) {
    g_autofree KrValue *values = kr_arranger_read(self, sees->pdata[i], NULL);
    if (values == NULL)
      return NULL;
    const guint base = rank_values(values, n, ((KrExpr *)sees->pdata[i])->type);
    for (guint node = 0; node < n; node++)
      ranks[node] = ranks[node] * base + values[node];
    *n_ranks = rank_values(ranks, n, KR_INTEGER);
  }
  return g_steal_pointer(&ranks);
}

/* Worlds that share a cell stand in a block within it. Returns the most that share one. */
static guint
fill_grid(KrArranger *self, const KrValue *columns, const KrValue *rows)
{
  const guint n = self->worlds->len;
  g_autofree guint *places = g_new0(guint, n);
  g_autofree KrValue *cells = g_new(KrValue, n);
  g_autoptr(GHashTable) counts = g_hash_table_new(g_int64_hash, g_int64_equal);
  guint most = 1;
  for (guint node = 0; node < n; node++) {
    cells[node] = rows[node] * G_MAXINT32 + columns[node];
    places[node] = GPOINTER_TO_UINT(g_hash_table_lookup(counts, &cells[node]));
    g_hash_table_insert(counts, &cells[node], GUINT_TO_POINTER(places[node] + 1));
    most = MAX(most, places[node] + 1);
  }
  const guint across = (guint)floor(sqrt(most));
  const guint down = (most + across - 1) / across;
  const double margin = most > 1 ? 0.4 : 0;
  for (guint node = 0; node < n; node++) {
    const guint line = places[node] / across;
    self->positions[node] =
        (KrPoint){((double)columns[node] * (across + margin) + places[node] % across) *
                      (self->size.x + KR_GAP_X),
                  ((double)rows[node] * (down + margin) + line) * (self->size.y + KR_GAP_Y * 1.5)};
  }
  return most;
}

gboolean
kr_arrange_table(KrArranger *self, gboolean is_asked)
{
  const KrDescription *description = self->step->model->space->description;
  const KrGraph *graph = self->graph;
  const gboolean by_agents =
      graph->is_s5 &&
      (is_asked ? graph->n_agents >= 2 : graph->n_agents == 2 && description->drawn == NULL);
  if (!by_agents && !(is_asked && description->domains->len >= 2))
    return FALSE;
  guint n_rows = 0;
  guint n_columns = 0;
  g_autofree KrValue *rows =
      by_agents ? rank_by_agent(self, 0, &n_rows) : rank_by_variable(self, 0, &n_rows);
  g_autofree KrValue *columns =
      by_agents ? rank_by_agent(self, 1, &n_columns) : rank_by_variable(self, 1, &n_columns);
  if (rows == NULL || columns == NULL)
    return FALSE;
  const gboolean is_compact =
      MAX(n_rows, n_columns) <= LONGEST_SIDE_UNASKED && n_rows * n_columns <= 3 * self->worlds->len;
  const gboolean is_chain = graph->classes->len + 1 == self->worlds->len && self->worlds->len > 4 &&
                            MAX(n_rows, n_columns) * 2 <= self->worlds->len + 2;
  return (is_asked || (is_compact && !is_chain)) &&
         (fill_grid(self, columns, rows) == 1 || is_asked);
}

/* Keeps the gaps between values, unless they are so wide that the picture would be empty. */
static void
make_cell_numbers(KrValue *values, guint n)
{
  KrValue low = values[0];
  KrValue high = values[0];
  for (guint i = 0; i < n; i++) {
    low = MIN(low, values[i]);
    high = MAX(high, values[i]);
  }
  if ((guint64)high - (guint64)low > 3 * (guint64)n) {
    rank_values(values, n, KR_INTEGER);
    return;
  }
  for (guint i = 0; i < n; i++)
    values[i] -= low;
}

gboolean
kr_arrange_by_coordinates(KrArranger *self, GError **error)
{
  g_autofree KrValue *columns = kr_arranger_read(self, self->step->program->place_by[0], error);
  g_autofree KrValue *rows =
      columns != NULL ? kr_arranger_read(self, self->step->program->place_by[1], error) : NULL;
  if (rows == NULL)
    return FALSE;
  make_cell_numbers(columns, self->worlds->len);
  make_cell_numbers(rows, self->worlds->len);
  fill_grid(self, columns, rows);
  return TRUE;
}

gboolean
kr_arrange_places(KrArranger *self)
{
  const GArray *places = self->step->program->places;
  g_autofree gboolean *is_placed = g_new0(gboolean, self->worlds->len);
  g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < places->len && self->step->model->space->parent == NULL; i++) {
    const KrPlace *place = &g_array_index(places, KrPlace, i);
    const guint node = kr_find_world(self->worlds, place->world);
    if (node == KR_NO_NODE)
      continue;
    if (!is_placed[node])
      g_array_append_val(placed, node);
    is_placed[node] = TRUE;
    self->positions[node] = (KrPoint){place->x, place->y};
  }
  if (placed->len == 0)
    return FALSE;
  kr_arrange_spread_places(self, placed);

  /* The rest stand in a row below. */
  KrBox box = KR_NO_BOX;
  for (guint i = 0; i < placed->len; i++)
    box = kr_box_union(box, kr_box_around(self->positions[kr_node_at(placed, i)], (KrPoint){0, 0}));
  KrPoint next = {box.left, box.bottom + self->size.y + 2 * KR_GAP_Y};
  for (guint node = 0; node < self->worlds->len; node++)
    if (!is_placed[node]) {
      self->positions[node] = next;
      next.x += self->size.x + 2 * KR_GAP_X;
    }
  return TRUE;
}
