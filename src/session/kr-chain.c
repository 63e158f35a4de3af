#include "session/kr-chain.h"

/* Listing a class takes a pass over a finite model, and a run of the solver in an infinite one. */
#define MOST_WORLDS_PASSED 400000000
#define MOST_CLASSES_SOLVED 1500
#define FEWEST_CLASSES 200

typedef struct {
  const KrModel *model;
  KrValue group;
  KrChain *chain;
  GArray *arrivals;   /* KrLitLink: how each world of chain->reached was first met */
  GHashTable *places; /* world to its index in those */
  GPtrArray *listed;  /* for each agent of the group, the worlds whose class has been listed */
  guint classes_left;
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
      if (self->model->space->description->is_s5)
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

gboolean
kr_chain_find(KrChain *chain, const KrModel *model, KrValue group, const KrExpr *formula,
              KrWorld start, KrWatch *watch, GError **error)
{
  g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(KrLitLink));
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) listed = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
  for (guint64 i = 0; i < kr_set_size(group); i++)
    g_ptr_array_add(listed, g_hash_table_new(NULL, NULL));
  *chain = (KrChain){.links = g_array_new(FALSE, FALSE, sizeof(KrLitLink)),
                     .reached = g_array_new(FALSE, FALSE, sizeof(KrWorld))};
  Search search = {model,
                   group,
                   chain,
                   arrivals,
                   places,
                   listed,
                   kr_model_is_infinite(model)
                       ? MOST_CLASSES_SOLVED
                       : MAX(MOST_WORLDS_PASSED / model->space->n_worlds, FEWEST_CLASSES)};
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

void
kr_chain_clear(KrChain *chain)
{
  g_clear_pointer(&chain->links, g_array_unref);
  g_clear_pointer(&chain->reached, g_array_unref);
}
