#include "layout/kr-routes.h"

#include "layout/kr-obstacles.h"

#define MOST_IMPLIED 5000
#define MOST_STEERED 1200
#define MOST_WEIGHED_CLASS 40
#define MOST_SPANNED_CLASS 3000
#define MOST_SAMPLES 200
#define SAMPLE_STEP 10.0
#define CLEARANCE 7.0
#define LANE 26.0

typedef struct {
  const KrRouteRequest *request;
  GArray *routes;
  GHashTable *by_ends; /* a route's place plus one, by its kind and ends */
  KrObstacles *nodes;
  gboolean steers;
  GHashTable *written; /* by key_of_written() */
} Router;

double
kr_node_corner_radius(KrPoint size)
{
  return MIN(MIN(size.x, size.y) / 2, 20);
}

double
kr_node_reach(KrPoint size, double angle)
{
  const double radius = kr_node_corner_radius(size);
  const KrPoint way = {fabs(cos(angle)), fabs(sin(angle))};
  const KrPoint corner = {size.x / 2 - radius, size.y / 2 - radius};
  const double to_box = MIN(size.x / 2 / MAX(way.x, 1e-9), size.y / 2 / MAX(way.y, 1e-9));
  if (way.x * to_box <= corner.x || way.y * to_box <= corner.y)
    return to_box;
  const double along = way.x * corner.x + way.y * corner.y;
  const double aside = way.x * corner.y - way.y * corner.x;
  return along + sqrt(MAX(radius * radius - aside * aside, 0));
}

KrPoint
kr_route_tip(KrRouteKind kind, KrPoint node, KrPoint size, double angle)
{
  return kr_point_toward(node, angle,
                         kr_node_reach(size, angle) +
                             (kind == KR_ROUTE_LOOP ? KR_LOOP_REACH : KR_TRAIL_LENGTH * 0.45));
}

static gpointer
key_of(KrRouteKind kind, guint from, guint to)
{
  return GUINT_TO_POINTER((from << 15 | to) << 2 | (kind & 3));
}

static KrRoute *
find_route(const Router *self, KrRouteKind kind, guint from, guint to)
{
  const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(self->by_ends, key_of(kind, from, to)));
  return place > 0 ? &g_array_index(self->routes, KrRoute, place - 1) : NULL;
}

static KrRoute *
add_route(Router *self, KrRouteKind kind, guint from, guint to)
{
  KrRoute *route = kind != KR_ROUTE_TRAIL ? find_route(self, kind, from, to) : NULL;
  if (route != NULL)
    return route;
  g_array_append_vals(self->routes,
                      &(KrRoute){kind, from, to, g_array_new(FALSE, FALSE, sizeof(guint)), 0, 0.5},
                      1);
  if (kind != KR_ROUTE_TRAIL)
    g_hash_table_insert(self->by_ends, key_of(kind, from, to), GUINT_TO_POINTER(self->routes->len));
  return &g_array_index(self->routes, KrRoute, self->routes->len - 1);
}

static gboolean
is_shown(const Router *self, guint agent)
{
  return self->request->hidden_agents == NULL ||
         !kr_bitset_has(self->request->hidden_agents, agent);
}

static guint
n_samples(KrPoint a, KrPoint b)
{
  return (guint)CLAMP(kr_distance(a, b) / SAMPLE_STEP, 2, MOST_SAMPLES);
}

/* How much of a curve passes through worlds that it does not touch. */
static guint
count_hits(const Router *self, guint from, guint to, double bend)
{
  const KrPoint a = self->request->positions[from];
  const KrPoint b = self->request->positions[to];
  const guint n = n_samples(a, b);
  guint n_hits = 0;
  for (guint i = 1; i < n; i++)
    n_hits += kr_obstacles_meet(self->nodes,
                                kr_box_around(kr_curve_at(a, b, bend, (double)i / n),
                                              (KrPoint){2 * CLEARANCE, 2 * CLEARANCE}),
                                from, to);
  return n_hits;
}

static gpointer
key_of_written(guint agent, guint a, guint b)
{
  return GSIZE_TO_POINTER((gsize)agent << 30 | (gsize)MIN(a, b) << 15 | MAX(a, b));
}

static double
cost_of_line(const Router *self, guint agent, guint a, guint b, gboolean is_weighed)
{
  if (self->request->written != NULL &&
      g_hash_table_contains(self->written, key_of_written(agent, a, b)))
    return 0;
  if (is_weighed && find_route(self, KR_ROUTE_LINE, MIN(a, b), MAX(a, b)) != NULL)
    return 0.5;
  const double length = kr_distance(self->request->positions[a], self->request->positions[b]);
  return is_weighed && self->steers && count_hits(self, a, b, 0) > 0 ? length * 2.5 : length;
}

/* The cheapest lines that connect a class, by Prim's method. */
static void
span_class(Router *self, guint agent, const GArray *nodes)
{
  const guint n = nodes->len;
  g_autofree double *costs = g_new(double, n);
  g_autofree guint *partners = g_new0(guint, n);
  for (guint i = 0; i < n; i++)
    costs[i] = i > 0 ? HUGE_VAL : -1;
  for (guint newest = 0, n_joined = 1; n_joined < n; n_joined++) {
    guint best = n_joined;
    for (guint i = 0; i < n && n <= MOST_SPANNED_CLASS; i++) {
      if (costs[i] < 0)
        continue;
      const double cost = cost_of_line(self, agent, kr_node_at(nodes, newest), kr_node_at(nodes, i),
                                       n <= MOST_WEIGHED_CLASS);
      if (cost < costs[i] - 1e-6) {
        costs[i] = cost;
        partners[i] = newest;
      }
      best = costs[best] < 0 || costs[i] < costs[best] - 1e-6 ? i : best;
    }
    const guint partner = n <= MOST_SPANNED_CLASS ? partners[best] : newest;
    add_route(self, KR_ROUTE_LINE, kr_node_at(nodes, MIN(best, partner)),
              kr_node_at(nodes, MAX(best, partner)));
    costs[best] = -1;
    newest = best;
  }
}

/* A line bears every agent who confuses its ends, whoever needed it. */
static void
name_agents_on_lines(Router *self)
{
  const KrGraph *graph = self->request->graph;
  g_autofree guint *class_of = g_new0(guint, graph->n_nodes + 1);
  for (guint first = 0, end = 0; first < graph->classes->len; first = end) {
    const guint agent = g_array_index(graph->classes, KrClass, first).agent;
    for (; end < graph->classes->len && g_array_index(graph->classes, KrClass, end).agent == agent;
         end++) {
      const GArray *nodes = g_array_index(graph->classes, KrClass, end).nodes;
      for (guint i = 0; i < nodes->len; i++)
        class_of[kr_node_at(nodes, i)] = end + 1;
    }
    for (guint r = 0; r < self->routes->len && is_shown(self, agent); r++) {
      KrRoute *route = &g_array_index(self->routes, KrRoute, r);
      if (route->kind == KR_ROUTE_LINE && class_of[route->from] > first &&
          class_of[route->from] == class_of[route->to])
        g_array_append_val(route->agents, agent);
    }
  }
}

static void
choose_lines(Router *self)
{
  const KrGraph *graph = self->request->graph;
  const gboolean shows_implied = self->request->shows_implied;
  for (guint c = 0; c < graph->classes->len; c++) {
    const KrClass *class = &g_array_index(graph->classes, KrClass, c);
    if (!is_shown(self, class->agent))
      continue;
    for (guint i = 0; i < class->nodes->len && shows_implied; i++)
      for (guint j = 0; j < i; j++)
        add_route(self, KR_ROUTE_LINE, kr_node_at(class->nodes, j), kr_node_at(class->nodes, i));
    if (!shows_implied)
      span_class(self, class->agent, class->nodes);
    const guint last = kr_node_at(class->nodes, class->nodes->len - 1);
    if (class->goes_on)
      g_array_append_val(add_route(self, KR_ROUTE_TRAIL, last, last)->agents, class->agent);
  }
  name_agents_on_lines(self);
  for (guint agent = 0; agent < graph->n_agents && shows_implied; agent++)
    for (guint node = 0; node < graph->n_nodes && is_shown(self, agent); node++)
      g_array_append_val(add_route(self, KR_ROUTE_LOOP, node, node)->agents, agent);
}

static int
compare_arrows(gconstpointer first, gconstpointer second)
{
  const KrArrow *a = first;
  const KrArrow *b = second;
  if (a->agent != b->agent)
    return (int)a->agent - (int)b->agent;
  return a->from != b->from ? (int)a->from - (int)b->from : (int)a->to - (int)b->to;
}

static void
choose_arrows(Router *self)
{
  GArray *arrows = self->request->graph->arrows;
  for (guint i = 0; i < arrows->len; i++) {
    const KrArrow arrow = g_array_index(arrows, KrArrow, i);
    const gboolean is_mutual = g_array_binary_search(
        arrows, &(KrArrow){arrow.agent, arrow.to, arrow.from}, compare_arrows, NULL);
    const KrRouteKind kind = arrow.from == arrow.to
                                 ? KR_ROUTE_LOOP
                                 : (is_mutual ? KR_ROUTE_DOUBLE_ARROW : KR_ROUTE_ARROW);
    if (is_shown(self, arrow.agent) && (!is_mutual || arrow.from <= arrow.to))
      g_array_append_val(add_route(self, kind, arrow.from, arrow.to)->agents, arrow.agent);
  }
  const GArray *classes = self->request->graph->classes;
  for (guint c = 0; c < classes->len; c++) {
    const KrClass *onward = &g_array_index(classes, KrClass, c);
    const guint node = kr_node_at(onward->nodes, 0);
    if (is_shown(self, onward->agent))
      g_array_append_val(add_route(self, KR_ROUTE_TRAIL, node, node)->agents, onward->agent);
  }
}

/* Bends a route as little as will clear the worlds. An arrow that shares its ends with another
 * route keeps to its own side. */
static void
steer(const Router *self, KrRoute *route)
{
  const guint low = MIN(route->from, route->to);
  const guint high = MAX(route->from, route->to);
  const KrRoute *both_ways = find_route(self, KR_ROUTE_DOUBLE_ARROW, low, high);
  const gboolean has_company =
      route->kind == KR_ROUTE_ARROW &&
      (both_ways != NULL || find_route(self, KR_ROUTE_ARROW, route->to, route->from) != NULL);
  const double least = has_company ? (both_ways != NULL ? LANE : LANE * 0.7) : 0;
  guint fewest = G_MAXUINT;
  route->bend = least;
  for (int i = 0; i < 15 && fewest > 0 && self->steers; i++) {
    const int lanes = has_company ? i : (i + 1) / 2 * (i % 2 == 0 ? -1 : 1);
    const double bend = least + lanes * LANE * 0.7;
    const guint n_hits = count_hits(self, route->from, route->to, bend);
    if (n_hits < fewest) {
      fewest = n_hits;
      route->bend = bend;
    }
  }
}

static double
angle_between(double a, double b)
{
  return fabs(remainder(a - b, 2 * G_PI));
}

/* Points loops and trails where there is room: loops upwards by choice, trails onwards. */
static void
aim(const Router *self, KrRoute *route, GArray *taken, gboolean has_sibling)
{
  const gboolean is_loop = route->kind == KR_ROUTE_LOOP;
  const double onwards = taken->len == 1 ? g_array_index(taken, double, 0) + G_PI : 0;
  const double wanted = is_loop ? -G_PI_2 : (has_sibling ? -G_PI / 12 : onwards);
  const double enough = is_loop ? G_PI / 2.2 : G_PI / 6.1;
  double best = -HUGE_VAL;
  for (int i = 0; i < 24; i++) {
    const double angle = G_PI * i / 12;
    const KrPoint tip = kr_route_tip(route->kind, self->request->positions[route->from],
                                     self->request->node_size, angle);
    double room = enough;
    for (guint j = 0; j < taken->len; j++)
      room = MIN(room, angle_between(angle, g_array_index(taken, double, j)));
    const gboolean is_blocked = kr_obstacles_meet(
        self->nodes, kr_box_around(tip, (KrPoint){26, 22}), route->from, route->from);
    const double score = 10 * room - angle_between(angle, wanted) - (is_blocked ? 6 : 0);
    if (score > best) {
      best = score;
      route->bend = angle;
    }
  }
  g_array_append_val(taken, route->bend);
}

static void
aim_all(const Router *self)
{
  const KrPoint *positions = self->request->positions;
  const guint n_nodes = self->request->graph->n_nodes;
  g_autoptr(GPtrArray) taken = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_autofree guint *n_trails = g_new0(guint, n_nodes + 1);
  for (guint node = 0; node < n_nodes; node++)
    g_ptr_array_add(taken, g_array_new(FALSE, FALSE, sizeof(double)));
  for (guint r = 0; r < self->routes->len; r++) {
    const KrRoute *route = &g_array_index(self->routes, KrRoute, r);
    n_trails[route->from] += route->kind == KR_ROUTE_TRAIL;
    for (guint end = 0; end < 2 && route->from != route->to; end++) {
      const guint node = end == 0 ? route->from : route->to;
      const KrPoint near = kr_curve_at(positions[route->from], positions[route->to], route->bend,
                                       end == 0 ? 0.2 : 0.8);
      g_array_append_vals(taken->pdata[node],
                          &(double){atan2(near.y - positions[node].y, near.x - positions[node].x)},
                          1);
    }
  }
  for (guint r = 0; r < self->routes->len; r++) {
    KrRoute *route = &g_array_index(self->routes, KrRoute, r);
    if (route->from == route->to)
      aim(self, route, taken->pdata[route->from], n_trails[route->from] > 1);
  }
}

/* Slides each label along its line, away from worlds, other labels and crossings. */
static void
place_labels(const Router *self)
{
  static const double spots[] = {0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82};
  const KrPoint *positions = self->request->positions;
  g_autoptr(KrObstacles) lines = kr_obstacles_new();
  g_autoptr(KrObstacles) labels = kr_obstacles_new();
  for (guint r = 0; r < self->routes->len; r++) {
    const KrRoute *route = &g_array_index(self->routes, KrRoute, r);
    const guint n =
        route->from != route->to ? n_samples(positions[route->from], positions[route->to]) : 0;
    for (guint i = 1; i < n; i++)
      kr_obstacles_add(lines,
                       kr_box_around(kr_curve_at(positions[route->from], positions[route->to],
                                                 route->bend, (double)i / n),
                                     (KrPoint){4, 4}),
                       r);
  }
  for (guint r = 0; r < self->routes->len; r++) {
    KrRoute *route = &g_array_index(self->routes, KrRoute, r);
    const KrPoint size = {MIN(route->agents->len, KR_MOST_NAMED_AGENTS) * KR_AGENT_LABEL_WIDTH + 5,
                          22};
    guint least = route->from != route->to ? G_MAXUINT : 0;
    KrBox chosen = kr_box_around(
        kr_route_tip(route->kind, positions[route->from], self->request->node_size, route->bend),
        size);
    for (gsize i = 0; i < G_N_ELEMENTS(spots) && least > 0; i++) {
      const KrBox box = kr_box_around(
          kr_curve_at(positions[route->from], positions[route->to], route->bend, spots[i]), size);
      const guint trouble = 4U * kr_obstacles_meet(self->nodes, box, KR_NO_NODE, KR_NO_NODE) +
                            2U * kr_obstacles_meet(labels, box, r, r) +
                            kr_obstacles_meet(lines, box, r, r);
      if (trouble < least) {
        least = trouble;
        chosen = box;
        route->label_at = spots[i];
      }
    }
    kr_obstacles_add(labels, chosen, r);
  }
}

static void
clear_route(gpointer route)
{
  g_array_unref(((KrRoute *)route)->agents);
}

GArray *
kr_routes_new(KrRouteRequest *request)
{
  const KrGraph *graph = request->graph;
  g_assert(graph->n_nodes < 1 << 15);
  g_autoptr(GHashTable) by_ends = g_hash_table_new(NULL, NULL);
  g_autoptr(KrObstacles) nodes = kr_obstacles_new();
  g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
  for (guint i = 0; request->written != NULL && i < request->written->len; i++) {
    const KrArrow link = g_array_index(request->written, KrArrow, i);
    g_hash_table_add(written, key_of_written(link.agent, link.from, link.to));
  }
  Router router = {request,
                   g_array_new(FALSE, FALSE, sizeof(KrRoute)),
                   by_ends,
                   nodes,
                   graph->n_nodes <= MOST_STEERED,
                   written};
  g_array_set_clear_func(router.routes, clear_route);
  for (guint node = 0; node < graph->n_nodes; node++)
    kr_obstacles_add(nodes, kr_box_around(request->positions[node], request->node_size), node);

  guint64 n_pairs = 0;
  for (guint c = 0; c < graph->classes->len; c++) {
    const KrClass *class = &g_array_index(graph->classes, KrClass, c);
    n_pairs += is_shown(&router, class->agent)
                   ? (guint64) class->nodes->len * (class->nodes->len - 1) / 2
                   : 0;
  }
  request->shows_implied = !graph->is_s5 || (request->shows_implied && n_pairs <= MOST_IMPLIED);
  if (graph->is_s5)
    choose_lines(&router);
  else
    choose_arrows(&router);

  router.steers = router.routes->len <= MOST_STEERED;
  for (guint r = 0; r < router.routes->len; r++)
    if (g_array_index(router.routes, KrRoute, r).kind < KR_ROUTE_LOOP)
      steer(&router, &g_array_index(router.routes, KrRoute, r));
  aim_all(&router);
  if (router.steers)
    place_labels(&router);
  return router.routes;
}
