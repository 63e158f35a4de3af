#include "session/kr-chain.h"

#include "logic/symbolic/kr-symbolic.h"

/* Each link takes a pass over a finite model, and each class a run of the solver in an infinite
 * one. */
#define MOST_WORLDS_PASSED 1000000000
#define MOST_CLASSES_SOLVED 1500
#define MOST_WORLDS_NUMBERED 50

typedef struct {
  const KrModel *model;
  KrValue group;
  KrChain *chain;
  GArray *arrivals;   /* KrLitLink: how each world of chain->reached was first met */
  GHashTable *places; /* world to its index in those */
  GPtrArray *listed;  /* for each agent of the group, the worlds whose class has been listed */
  guint classes_left;
  gboolean is_s5; /* as it is sure to be until there has been an action */
} Search;

static gboolean
step_from(Search *self, KrWorld world, KrWatch *watch, GError **error)
{
  for (guint i = 0; i < self->listed->len && self->classes_left > 0; i++) {
    if (g_hash_table_contains(self->listed->pdata[i], GUINT_TO_POINTER(world)))
      continue;
    const guint agent = (guint)kr_set_get(self->group, i);
    g_autoptr(GArray) possible = kr_watch_check(watch, error)
                                     ? kr_model_possible(self->model, agent, world, watch, error)
                                     : NULL;
    if (possible == NULL)
      return FALSE;
    self->classes_left--;
    for (guint j = 0; j < possible->len; j++) {
      const KrWorld next = g_array_index(possible, KrWorld, j);
      if (self->is_s5)
        g_hash_table_add(self->listed->pdata[i], GUINT_TO_POINTER(next));
      if (g_hash_table_contains(self->places, GUINT_TO_POINTER(next)))
        continue;
      const KrLitLink link = {.agent = agent, .from = world, .to = next};
      g_hash_table_insert(self->places, GUINT_TO_POINTER(next),
                          GUINT_TO_POINTER(self->arrivals->len));
      g_array_append_val(self->arrivals, link);
      g_array_append_val(self->chain->reached, next);
    }
  }
  return TRUE;
}

static void
trace_back(const Search *self, KrWorld end, KrWorld start)
{
  do {
    const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(self->places, GUINT_TO_POINTER(end)));
    const KrLitLink link = g_array_index(self->arrivals, KrLitLink, place);
    g_array_prepend_val(self->chain->links, link);
    end = link.from;
  } while (end != start);
}

/* An infinite model is explored class by class. */
static gboolean
find_in_infinite(KrChain *chain, const KrModel *model, KrValue group, const KrExpr *formula,
                 KrWorld start, KrWatch *watch, GError **error)
{
  g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(KrLitLink));
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) listed = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
  for (guint64 i = 0; i < kr_set_size(group); i++)
    g_ptr_array_add(listed, g_hash_table_new(NULL, NULL));
  Search search = {model,
                   group,
                   chain,
                   arrivals,
                   places,
                   listed,
                   MOST_CLASSES_SOLVED,
                   model->space->parent == NULL};
  if (!step_from(&search, start, watch, error))
    return FALSE;

  GArray *reached = chain->reached;
  for (guint first = 0, end = reached->len; first < end; first = end, end = reached->len) {
    g_autofree KrValue *holds = g_new(KrValue, end - first);
    if (!kr_model_get_values(model, formula, &g_array_index(reached, KrWorld, first), end - first,
                             holds, watch, error))
      return FALSE;
    for (guint i = first; i < end; i++)
      if (!holds[i - first]) {
        trace_back(&search, g_array_index(reached, KrWorld, i), start);
        chain->is_complete = TRUE;
        return TRUE;
      }
    if (search.classes_left == 0)
      return TRUE;
    chain->depth++;
    for (guint i = first; i < end; i++)
      if (!step_from(&search, g_array_index(reached, KrWorld, i), watch, error))
        return FALSE;
  }
  chain->is_complete = search.classes_left > 0;
  return TRUE;
}

/* @levels has the worlds first met after each number of links, from the start on. */
static void
trace_through_levels(KrChain *chain, const KrModel *model, KrValue group, const GPtrArray *levels,
                     KrWorld end)
{
  for (guint level = levels->len; level > 0; level--) {
    g_autoptr(KrBitset) target = kr_bitset_new(model->space->n_worlds);
    kr_bitset_add(target, end);
    KrLitLink link = {.from = KR_NO_WORLD, .to = end};
    for (guint64 i = 0; link.from == KR_NO_WORLD; i++) {
      link.agent = (guint)kr_set_get(group, i);
      g_autoptr(KrBitset) sources = kr_relation_preimage(
          kr_space_relation(model->space, link.agent), target, levels->pdata[level - 1]);
      link.from = kr_bitset_first(sources);
    }
    g_array_prepend_val(chain->links, link);
    end = link.from;
  }
}

/* A finite model is explored a whole level at a time, however many classes that crosses. */
static gboolean
find_in_finite(KrChain *chain, const KrModel *model, KrValue group, const KrExpr *formula,
               KrWorld start, KrWatch *watch, GError **error)
{
  const guint32 n_worlds = model->space->n_worlds;
  g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func((GDestroyNotify)kr_bitset_unref);
  g_autoptr(KrBitset) unmet = kr_bitset_copy(model->worlds);
  g_ptr_array_add(levels, kr_bitset_new(n_worlds));
  kr_bitset_add(levels->pdata[0], start);
  for (; (guint64)chain->depth * n_worlds < MOST_WORLDS_PASSED; chain->depth++) {
    g_autoptr(KrBitset) level = kr_bitset_new(n_worlds);
    for (guint64 i = 0; i < kr_set_size(group); i++) {
      g_autoptr(KrBitset) image =
          kr_relation_image(kr_space_relation(model->space, kr_set_get(group, i)),
                            levels->pdata[chain->depth], model->worlds);
      kr_bitset_unite(level, image);
    }
    kr_bitset_intersect(level, unmet);
    kr_bitset_subtract(unmet, level);
    g_autoptr(KrBitset) holds =
        kr_watch_check(watch, error) ? kr_model_select(model, formula, level, watch, error) : NULL;
    if (holds == NULL)
      return FALSE;
    g_autoptr(KrBitset) fails = kr_bitset_copy(level);
    kr_bitset_subtract(fails, holds);
    if (!kr_bitset_is_empty(fails))
      trace_through_levels(chain, model, group, levels, kr_bitset_first(fails));
    chain->is_complete = chain->links->len > 0 || kr_bitset_is_empty(level);
    if (chain->is_complete)
      break;
    KR_BITSET_FOREACH (world, level)
      g_array_append_val(chain->reached, world);
    g_ptr_array_add(levels, g_steal_pointer(&level));
  }
  return TRUE;
}

static gboolean
find_in_symbolic(KrChain *chain, const KrModel *model, KrValue group, const KrExpr *formula,
                 KrWorld start, KrWatch *watch, GError **error)
{
  g_auto(KrTrail) trail = {0};
  if (!kr_symbolic_find_trail(&trail, model, group, formula, start, MOST_WORLDS_NUMBERED, watch,
                              error))
    return FALSE;
  g_array_append_vals(chain->reached, trail.worlds->data, trail.worlds->len);
  chain->n_reached = kr_count_ref(trail.n_reached);
  chain->depth = MAX(trail.agents->len, 1) - 1;
  chain->is_complete = TRUE;
  for (guint i = 0; i < trail.agents->len; i++) {
    const KrLitLink link = {g_array_index(trail.agents, guint, i), start,
                            g_array_index(trail.worlds, KrWorld, i)};
    g_array_append_val(chain->links, link);
    start = link.to;
  }
  return TRUE;
}

gboolean
kr_chain_find(KrChain *chain, const KrModel *model, KrValue group, const KrExpr *formula,
              KrWorld start, KrWatch *watch, GError **error)
{
  *chain = (KrChain){.links = g_array_new(FALSE, FALSE, sizeof(KrLitLink)),
                     .reached = g_array_new(FALSE, FALSE, sizeof(KrWorld))};
  if (kr_model_is_symbolic(model))
    return find_in_symbolic(chain, model, group, formula, start, watch, error);
  const gboolean is_searched = (kr_model_is_infinite(model) ? find_in_infinite : find_in_finite)(
      chain, model, group, formula, start, watch, error);
  chain->n_reached = kr_count_new(chain->reached->len);
  return is_searched;
}

void
kr_chain_clear(KrChain *chain)
{
  g_clear_pointer(&chain->links, g_array_unref);
  g_clear_pointer(&chain->reached, g_array_unref);
  g_clear_pointer(&chain->n_reached, kr_count_unref);
}
