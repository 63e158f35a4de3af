#include "logic/kr-census.h"

#include <glib/gi18n.h>

#include "logic/symbolic/kr-symbolic.h"

#define WORLDS_AT_A_TIME 65536

gboolean
kr_census_take(KrCensus *self, const KrModel *model, const KrExpr *formula, KrReach reach,
               guint32 most_listed, KrWatch *watch, GError **error)
{
  if (kr_model_is_symbolic(model))
    return kr_symbolic_take_census(self, model, formula, reach, most_listed, watch, error);
  g_auto(KrTruth) truth = {0};
  if (!kr_model_evaluate(model, formula, reach == KR_AT_ALL ? model->worlds : model->actual, &truth,
                         watch, error))
    return FALSE;
  g_autoptr(KrBitset) fails = kr_bitset_copy(model->actual);
  kr_bitset_subtract(fails, truth.holds);
  self->count = kr_count_new(kr_bitset_count(truth.holds));
  self->n_actual = kr_count_new(kr_count_clamp(model->n_actual) - kr_bitset_count(fails));
  self->worlds = kr_bitset_list(truth.holds, most_listed);
  self->has_undetermined = truth.undetermined != NULL;
  if (self->has_undetermined)
    kr_bitset_subtract(fails, truth.undetermined);
  self->counterexample = kr_bitset_first(fails);
  return TRUE;
}

void
kr_census_clear(KrCensus *self)
{
  g_clear_pointer(&self->count, kr_count_unref);
  g_clear_pointer(&self->n_actual, kr_count_unref);
  g_clear_pointer(&self->worlds, g_array_unref);
}

GArray *
kr_model_list_worlds(const KrModel *model, KrReach reach, guint32 most, KrWatch *watch,
                     GError **error)
{
  if (kr_model_is_symbolic(model))
    return kr_symbolic_list_worlds(model, reach, most, watch, error);
  return kr_bitset_list(reach == KR_AT_ALL ? model->worlds : model->actual, most);
}

static void
keep_shared(GArray *worlds, const GArray *others)
{
  g_autoptr(GHashTable) members = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < others->len; i++)
    g_hash_table_add(members, GUINT_TO_POINTER(g_array_index(others, KrWorld, i)));
  guint n_kept = 0;
  for (guint i = 0; i < worlds->len; i++)
    if (g_hash_table_contains(members, GUINT_TO_POINTER(g_array_index(worlds, KrWorld, i))))
      g_array_index(worlds, KrWorld, n_kept++) = g_array_index(worlds, KrWorld, i);
  g_array_set_size(worlds, n_kept);
}

GArray *
kr_model_look(const KrModel *model, KrValue agents, KrWorld world, const KrExpr *formula,
              guint32 most, KrCount **count, KrWatch *watch, GError **error)
{
  if (kr_model_is_symbolic(model))
    return kr_symbolic_look(model, agents, world, formula, most, count, watch, error);
  g_autoptr(GArray) worlds =
      agents != KR_EMPTY_SET
          ? kr_model_possible(model, (guint)kr_set_get(agents, 0), world, watch, error)
          : kr_bitset_list(model->worlds, G_MAXUINT32);
  if (worlds == NULL)
    return NULL;
  for (guint64 i = 1; i < kr_set_size(agents); i++) {
    g_autoptr(GArray) others =
        kr_model_possible(model, (guint)kr_set_get(agents, i), world, watch, error);
    if (others == NULL)
      return NULL;
    keep_shared(worlds, others);
  }
  guint n_kept = worlds->len;
  if (formula != NULL) {
    g_autofree KrValue *holds = g_new0(KrValue, (gsize)worlds->len + 1);
    if (!kr_model_get_values(model, formula, (KrWorld *)worlds->data, worlds->len, holds, watch,
                             error))
      return NULL;
    n_kept = 0;
    for (guint i = 0; i < worlds->len; i++)
      if (holds[i])
        g_array_index(worlds, KrWorld, n_kept++) = g_array_index(worlds, KrWorld, i);
  }
  if (count != NULL)
    *count = kr_count_new(n_kept);
  return g_array_set_size(g_steal_pointer(&worlds), MIN(n_kept, most));
}

GArray *
kr_model_list_copies(const KrModel *product, const KrSpace *before, KrWorld world, KrWatch *watch,
                     GError **error)
{
  if (kr_model_is_symbolic(product))
    return kr_symbolic_list_copies(product, world, watch, error);
  GArray *copies = g_array_new(FALSE, FALSE, sizeof(KrWorld));
  for (KrWorld w = 0; w < product->space->n_worlds; w++)
    if (kr_space_trace(product->space, w, before) == world)
      g_array_append_val(copies, w);
  return copies;
}

GArray *
kr_model_list_values(const KrModel *model, const KrExpr *expr, KrWatch *watch, GError **error)
{
  if (kr_model_is_symbolic(model))
    return kr_symbolic_list_values(model, expr, watch, error);
  g_autoptr(GArray) worlds = kr_bitset_list(model->actual, G_MAXUINT32);
  g_autoptr(GArray) values =
      g_array_set_size(g_array_new(FALSE, FALSE, sizeof(KrValue)), worlds->len);
  if (!kr_model_get_values(model, expr, (KrWorld *)worlds->data, worlds->len,
                           (KrValue *)values->data, watch, error))
    return NULL;
  kr_values_sort_unique(values, expr->type);
  return g_steal_pointer(&values);
}

typedef struct {
  KrValue value;
  guint32 count;
  guint32 n_actual;
  KrWorld sample;
} Tally;

static gboolean
group_listed(GArray *groups, const KrModel *model, const KrExpr *expr, guint most, KrWatch *watch,
             GError **error)
{
  /* A modal operator costs a pass over the model however few worlds ask. */
  const gsize capacity =
      expr->uses & KR_USES_MODEL ? (gsize)model->worlds->n_words * 64 + 64 : WORLDS_AT_A_TIME;
  g_autofree KrWorld *worlds = g_new(KrWorld, capacity);
  g_autofree KrValue *values = g_new(KrValue, capacity);
  g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  guint32 cursor = 0;
  for (gsize n = 0; g_hash_table_size(tallies) <= most &&
                    (n = kr_bitset_take(model->worlds, &cursor, worlds, capacity)) > 0;) {
    if (!kr_watch_check(watch, error) ||
        !kr_model_get_values(model, expr, worlds, n, values, watch, error))
      return FALSE;
    for (gsize i = 0; i < n && g_hash_table_size(tallies) <= most; i++) {
      Tally *tally = g_hash_table_lookup(tallies, &values[i]);
      if (tally == NULL) {
        tally = g_memdup2(&(Tally){values[i], 0, 0, worlds[i]}, sizeof(Tally));
        g_hash_table_add(tallies, tally);
      }
      tally->count++;
      if (kr_bitset_has(model->actual, worlds[i]) && tally->n_actual++ == 0)
        tally->sample = worlds[i];
    }
  }
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, tallies);
  for (Tally *tally = NULL; g_hash_table_iter_next(&iter, (gpointer *)&tally, NULL);) {
    const KrGroup group = {tally->value, kr_count_new(tally->count), kr_count_new(tally->n_actual),
                           tally->sample};
    g_array_append_val(groups, group);
  }
  return TRUE;
}

static void
clear_group(gpointer data)
{
  KrGroup *group = data;
  kr_count_unref(group->count);
  kr_count_unref(group->n_actual);
}

static int
compare_groups(gconstpointer a, gconstpointer b, gpointer type)
{
  return kr_value_compare(((const KrGroup *)a)->value, ((const KrGroup *)b)->value, type);
}

GArray *
kr_model_group(const KrModel *model, const KrExpr *expr, guint most, KrWatch *watch, GError **error)
{
  g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(KrGroup));
  g_array_set_clear_func(groups, clear_group);
  if (!(kr_model_is_symbolic(model) ? kr_symbolic_group : group_listed)(groups, model, expr, most,
                                                                        watch, error))
    return NULL;
  if (groups->len > most) {
    (void)kr_fail(error, KR_ERROR_LIMIT, expr->span,
                  ngettext("this has more than %'u value; group by something coarser",
                           "this has more than %'u values; group by something coarser", most),
                  most);
    return NULL;
  }
  g_array_sort_with_data(groups, compare_groups, (gpointer)expr->type);
  return g_steal_pointer(&groups);
}
