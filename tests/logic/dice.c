#include "dice.h"

#define P (NAIVE_VARIABLES - 1)

guint
dice_n_cases(guint usual)
{
  const char *scale = g_getenv("KR_TEST_SCALE");
  return scale != NULL ? usual * (guint)MAX(g_ascii_strtoull(scale, NULL, 10), 1) : usual;
}

Dice
dice_make(guint seed, guint features)
{
  return (Dice){g_rand_new_with_seed(seed),
                g_ptr_array_new_with_free_func(g_free),
                features,
                NAIVE_VARIABLES,
                0,
                g_string_new(NULL)};
}

void
dice_clear(Dice *self)
{
  g_string_free(self->actions, TRUE);
  g_rand_free(self->rand);
  g_ptr_array_unref(self->nodes);
}

int
dice_roll(Dice *self, int low, int high)
{
  return g_rand_int_range(self->rand, low, high + 1);
}

static gboolean
chance(Dice *self, guint feature, int one_in)
{
  return (self->features & feature) == feature && dice_roll(self, 1, one_in) == 1;
}

static Node *
add_node(Dice *self, NodeKind kind, gint64 value)
{
  Node *node = g_new(Node, 1);
  *node = (Node){.kind = kind, .value = value};
  g_ptr_array_add(self->nodes, node);
  return node;
}

const Node *
dice_node(Dice *self, NodeKind kind, gint64 value, const Node *first, const Node *second)
{
  Node *node = add_node(self, kind, value);
  node->args[0] = first;
  node->args[1] = second;
  return node;
}

const Node *
dice_number(Dice *self, gint64 value)
{
  return add_node(self, NODE_NUMBER, value);
}

typedef const Node *(*Maker)(Dice *self, int depth);

/* The order of the rolls is fixed here, so a seed means the same under every compiler. */
static const Node *
binary(Dice *self, int least_kind, int greatest_kind, Maker first, Maker second, int depth)
{
  Node *node = add_node(self, (NodeKind)dice_roll(self, least_kind, greatest_kind), 0);
  node->args[0] = first(self, depth);
  node->args[1] = second(self, depth);
  return node;
}

static const Node *
quantifier(Dice *self, NodeKind kind, Maker body, int depth)
{
  Node *node = add_node(self, kind, self->n_bound);
  node->args[0] = dice_set(self, dice_roll(self, 0, 1));
  self->n_bound++;
  node->args[1] = body(self, depth);
  self->n_bound--;
  return node;
}

static const Node *
leaf(Dice *self, int depth)
{
  static const gint64 huge[] = {G_MININT64 + 2, G_MININT64 / 2, -G_MAXINT32,   G_MAXINT32,
                                3037000499,     G_MAXINT64 / 2, G_MAXINT64 - 2};
  if (self->n_bound > 0 && chance(self, 0, 3))
    return add_node(self, NODE_BOUND, dice_roll(self, 0, (int)self->n_bound - 1));
  if (self->n_variables > 0 && !chance(self, 0, 3))
    return add_node(self, NODE_VARIABLE,
                    dice_roll(self, 0, (int)MIN(self->n_variables, NAIVE_INTEGERS) - 1));
  if (!chance(self, DICE_HUGE, 2))
    return dice_number(self, dice_roll(self, -2, 4));
  const gint64 base = huge[dice_roll(self, 0, G_N_ELEMENTS(huge) - 1)];
  return dice_number(self, base + dice_roll(self, -2, 2));
}

static const Node *
divisor(Dice *self, int depth)
{
  static const gint64 safe[] = {-3, -1, 2, 3};
  return chance(self, DICE_FAULTS, 2) ? dice_term(self, depth)
                                      : dice_number(self, safe[dice_roll(self, 0, 3)]);
}

const Node *
dice_term(Dice *self, int depth)
{
  if (depth-- <= 0 || chance(self, 0, 5))
    return leaf(self, 0);
  if (chance(self, DICE_NONLINEAR, 6))
    return binary(self, NODE_MULTIPLY, NODE_MULTIPLY, dice_term, dice_term, depth);
  if (chance(self, DICE_NONLINEAR, 5))
    return binary(self, NODE_DIVIDE, NODE_MODULO, dice_term, divisor, depth);
  if (chance(self, DICE_COUNTS, 8))
    return dice_node(self, NODE_WORLDS, 0, dice_formula(self, depth), NULL);
  if (chance(self, DICE_SETS, 16))
    return dice_node(self, NODE_SIZE, 0, dice_set(self, 1), NULL);
  if (chance(self, DICE_SETS, 8))
    return chance(self, 0, 2) ? quantifier(self, NODE_SUM, dice_term, depth)
                              : quantifier(self, NODE_COUNT, dice_formula, depth);
  switch (dice_roll(self, 0, 5)) {
  case 0:
    return dice_node(self, NODE_ABS, 0, dice_term(self, depth), NULL);
  case 1: {
    Node *node = (Node *)binary(self, NODE_IF, NODE_IF, dice_formula, dice_term, depth);
    node->args[2] = dice_term(self, depth);
    return node;
  }
  case 2:
    return binary(self, NODE_MULTIPLY, NODE_MULTIPLY, divisor, dice_term, depth);
  default:
    return binary(self, NODE_ADD, NODE_MAX, dice_term, dice_term, depth);
  }
}

const Node *
dice_set(Dice *self, int depth)
{
  if (depth > 0)
    return binary(self, NODE_UNION, NODE_INTERSECTION, dice_set, dice_set, depth - 1);
  return binary(self, NODE_RANGE, NODE_PAIR, leaf, leaf, 0);
}

static void
append_tree(GString *text, const char *before, const Node *node)
{
  g_autofree char *printed = naive_print(node);
  g_string_append_printf(text, "%s%s", before, printed);
}

static void
add_event(Dice *self, NaiveAction *action, guint e, int depth, GString *text)
{
  action->preconditions[e] =
      chance(self, 0, 3)
          ? dice_node(self, NODE_EQUAL, 0, dice_number(self, 0), dice_number(self, 0))
          : dice_formula(self, depth);
  g_string_append_printf(text, "  event e%u", e);
  append_tree(text, ": ", action->preconditions[e]);
  for (guint v = 0, n = 0; v < self->n_variables; v++) {
    if (!chance(self, 0, 6))
      continue;
    const Node *value = v == P ? dice_formula(self, depth) : dice_term(self, depth);
    action->changes[e][v] =
        v == P ? value : dice_node(self, NODE_MODULO, 0, value, dice_number(self, 2));
    g_string_append_printf(text, "%s %c", n++ > 0 ? "," : " set", "xyzp"[v]);
    append_tree(text, " := ", action->changes[e][v]);
  }
  g_string_append_c(text, '\n');
}

static const NaiveAction *
new_action(Dice *self, int depth)
{
  NaiveAction *action = g_new0(NaiveAction, 1);
  const gboolean is_s5 = chance(self, 0, 2);
  const guint n_bound = self->n_bound;
  action->number = self->nodes->len;
  action->n_events = (guint)dice_roll(self, 1, NAIVE_EVENTS);
  g_ptr_array_add(self->nodes, action);
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "action act%u {\n  logic %s\n", action->number, is_s5 ? "S5" : "K");
  self->n_bound = 0;
  for (guint e = 0; e < action->n_events; e++)
    add_event(self, action, e, depth, text);
  self->n_bound = n_bound;
  for (guint agent = 0; agent < NAIVE_AGENTS; agent++) {
    int classes[NAIVE_EVENTS] = {0};
    for (guint e = 0; e < action->n_events; e++)
      classes[e] = dice_roll(self, 0, 1);
    for (guint i = 0; i < action->n_events * action->n_events; i++) {
      const guint from = i / action->n_events;
      const guint to = i % action->n_events;
      action->related[agent][from][to] =
          (guint8)(is_s5 ? classes[from] == classes[to] : chance(self, 0, 2));
      if (action->related[agent][from][to])
        g_string_append_printf(text, "  %c: e%u %s e%u\n", "abc"[agent], from, is_s5 ? "--" : "->",
                               to);
    }
  }
  g_string_append_printf(self->actions, "%s}\n", text->str);
  return action;
}

const Node *
dice_update(Dice *self, int depth)
{
  const NodeKind kind =
      chance(self, 0, 3) ? NODE_DO : (NodeKind)dice_roll(self, NODE_REVEAL, NODE_DO);
  Node *node = add_node(self, kind, dice_roll(self, 1, (1 << NAIVE_AGENTS) - 1));
  if (kind == NODE_DO) {
    node->action = new_action(self, depth);
    node->value = dice_roll(self, -1, (int)node->action->n_events - 1);
  } else {
    node->args[0] =
        (kind == NODE_REVEAL && chance(self, 0, 2) ? dice_term : dice_formula)(self, depth);
  }
  return node;
}

static const Node *
program(Dice *self, int depth)
{
  if (chance(self, DICE_UPDATES, 2))
    return dice_update(self, MIN(depth, 1));
  if (depth > 0 && chance(self, 0, 3))
    return binary(self, NODE_SEQUENCE, NODE_CHOICE, program, program, depth - 1);
  return dice_formula(self, MIN(depth, 2));
}

static const Node *
modal(Dice *self, int depth)
{
  const NodeKind kind =
      (NodeKind)dice_roll(self, NODE_K, self->features & DICE_COMMON ? NODE_C : NODE_D);
  const int agents = kind >= NODE_E ? dice_roll(self, 1, (1 << NAIVE_AGENTS) - 1)
                                    : 1 << dice_roll(self, 0, NAIVE_AGENTS - 1);
  return dice_node(self, kind, agents, (kind == NODE_KV ? dice_term : dice_formula)(self, depth),
                   NULL);
}

const Node *
dice_formula(Dice *self, int depth)
{
  if (depth-- <= 0 || chance(self, 0, 6)) {
    if (self->n_variables > P && chance(self, 0, 5))
      return add_node(self, NODE_VARIABLE, P);
    if (chance(self, DICE_SETS, 6))
      return binary(self, NODE_IN, NODE_IN, dice_term, dice_set, MIN(depth + 1, 1));
    return binary(self, NODE_EQUAL, NODE_AT_LEAST, dice_term, dice_term, MIN(depth + 1, 2));
  }
  if (chance(self, DICE_MODAL, 2))
    return chance(self, 0, 4) ? binary(self, NODE_BOX, NODE_DIAMOND, program, dice_formula, depth)
                              : modal(self, depth);
  if (chance(self, DICE_SETS, 6))
    return quantifier(self, (NodeKind)dice_roll(self, NODE_FORALL, NODE_EXISTS), dice_formula,
                      depth);
  if (chance(self, 0, 5))
    return dice_node(self, NODE_NOT, 0, dice_formula(self, depth), NULL);
  if (chance(self, 0, 3))
    return binary(self, NODE_EQUAL, NODE_AT_LEAST, dice_term, dice_term, MIN(depth + 1, 2));
  return binary(self, NODE_AND, NODE_XOR, dice_formula, dice_formula, depth);
}

static void
close_to_equivalence(NaiveModel *model, guint agent)
{
  const guint n = model->worlds->len;
  for (guint u = 0; u < n; u++)
    for (guint v = 0; v < n; v++)
      *naive_link(model, agent, u, v) |= u == v || *naive_link(model, agent, v, u);
  for (guint via = 0; via < n; via++)
    for (guint u = 0; u < n; u++)
      for (guint v = 0; v < n; v++)
        *naive_link(model, agent, u, v) |=
            *naive_link(model, agent, u, via) && *naive_link(model, agent, via, v);
}

NaiveModel *
dice_drawn_model(Dice *self, guint n_worlds, gboolean is_s5)
{
  NaiveModel *model = naive_model_new();
  g_string_append_printf(model->source, "var x, y, z in -1..2\nvar p\nlogic %s\n",
                         is_s5 ? "S5" : "K");
  for (guint w = 0; w < n_worlds; w++) {
    NaiveWorld world;
    for (guint v = 0; v < NAIVE_VARIABLES; v++)
      world.values[v] = v == P ? dice_roll(self, 0, 1) : dice_roll(self, -1, 2);
    g_array_append_val(model->worlds, world);
    g_string_append_printf(model->source, "world w%u: x = %d, y = %d, z = %d%s\n", w,
                           (int)world.values[0], (int)world.values[1], (int)world.values[2],
                           world.values[P] ? ", p" : "");
  }
  model->related = g_malloc0((gsize)NAIVE_AGENTS * n_worlds * n_worlds);
  for (guint agent = 0; agent < NAIVE_AGENTS; agent++) {
    for (int i = dice_roll(self, 0, (int)n_worlds * (is_s5 ? 1 : 3)); i > 0; i--) {
      const guint from = (guint)dice_roll(self, 0, (int)n_worlds - 1);
      const guint to = (guint)dice_roll(self, 0, (int)n_worlds - 1);
      const gboolean is_mutual = is_s5 || chance(self, 0, 4);
      *naive_link(model, agent, from, to) = TRUE;
      *naive_link(model, agent, to, from) |= (guint8)is_mutual;
      g_string_append_printf(model->source, "%c: w%u %s w%u\n", "abc"[agent], from,
                             is_mutual ? "--" : "->", to);
    }
    if (is_s5)
      close_to_equivalence(model, agent);
  }
  return model;
}

static void
add_sight(NaiveModel *model, guint agent, const Node *seen)
{
  g_autofree char *text = naive_print(seen);
  g_string_append_printf(model->source, "%c sees %s\n", "abc"[agent], text);
  gboolean has_fault = FALSE;
  const guint n = model->worlds->len;
  g_autofree gint64 *values = g_new0(gint64, n + 1);
  for (guint w = 0; w < n; w++)
    values[w] = naive_evaluate(seen, (NaivePoint){model, NULL, w, {0}, &has_fault});
  for (guint u = 0; u < n; u++)
    for (guint v = 0; v < n; v++)
      *naive_link(model, agent, u, v) &= values[u] == values[v];
}

NaiveModel *
dice_generated_model(Dice *self, int width)
{
  const guint features = self->features;
  self->features = DICE_NONLINEAR | DICE_SETS;
  NaiveModel *model = naive_model_new();
  const Node *where = dice_formula(self, 1);
  g_autofree char *text = naive_print(where);
  g_string_append_printf(model->source, "var x, y, z in 0..%d\nvar p\nwhere %s\n", width - 1, text);
  gboolean has_fault = FALSE;
  for (int i = 0; i < 2 * width * width * width; i++) {
    const NaiveWorld world = {{i / 2 / width / width, i / 2 / width % width, i / 2 % width, i % 2}};
    const guint last = model->worlds->len;
    g_array_append_val(model->worlds, world);
    if (!naive_evaluate(where, (NaivePoint){model, NULL, last, {0}, &has_fault}))
      g_array_set_size(model->worlds, last);
  }
  const gsize n_links = (gsize)NAIVE_AGENTS * model->worlds->len * model->worlds->len + 1;
  model->related = memset(g_malloc(n_links), TRUE, n_links);
  for (guint agent = 0; agent < NAIVE_AGENTS; agent++)
    for (int i = dice_roll(self, 0, 3); i > 0; i--)
      add_sight(model, agent, chance(self, 0, 4) ? dice_formula(self, 0) : dice_term(self, 1));
  self->features = features;
  return model;
}

NaiveModel *
dice_model(Dice *self)
{
  const int kind = dice_roll(self, 0, 2);
  return kind == 0 ? dice_generated_model(self, 2)
                   : dice_drawn_model(self, (guint)dice_roll(self, 1, 7), kind == 1);
}
