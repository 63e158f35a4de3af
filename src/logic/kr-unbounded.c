/* The engine for infinite models. Its state is a layer, and it derives classes as it needs them. */
#include <glib/gi18n.h>
#include <string.h>

#include "logic/kr-engine.h"
#include "logic/kr-layer.h"
#include "logic/kr-proof.h"

/* Leaves the atlas when it goes out of scope. */
typedef KrAtlas Inside;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inside, kr_atlas_leave)

static Inside *
enter(const KrModel *model, KrInquiry *inquiry, KrWatch *watch, GError **error)
{
  const KrLayer *layer = model->state;
  *inquiry = (KrInquiry){.space = model->space, .watch = watch};
  return kr_atlas_enter(layer->atlas, watch, error) ? layer->atlas : NULL;
}

static gpointer
start(const KrSpace *space, GError **error)
{
  g_autoptr(KrAtlas) atlas = kr_atlas_new(space, error);
  return atlas != NULL ? kr_layer_new_initial(atlas) : NULL;
}

static gpointer
announce(const KrModel *model, const KrExpr *formula, const KrBitset *survivors)
{
  return kr_layer_new(model->state, formula, survivors);
}

static gboolean
evaluate(const KrModel *model, const KrExpr *formula, const KrBitset *care, KrTruth *truth,
         KrWatch *watch, GError **error)
{
  if (!(formula->uses & KR_USES_MODEL))
    return kr_explicit_engine.evaluate(model, formula, care, truth, watch, error);
  KrInquiry inquiry;
  g_autoptr(Inside) inside = enter(model, &inquiry, watch, error);
  g_autoptr(GArray) worlds = kr_bitset_list(care, G_MAXUINT32);
  g_autofree KrKleene *holds = g_new0(KrKleene, worlds->len + 1);
  if (inside == NULL || !kr_layer_evaluate(model->state, &inquiry, formula, (KrWorld *)worlds->data,
                                           worlds->len, holds, error))
    return FALSE;
  truth->holds = kr_bitset_new(care->n_bits);
  truth->undetermined = kr_bitset_new(care->n_bits);
  for (guint i = 0; i < worlds->len; i++)
    if (holds[i] != KR_NO)
      kr_bitset_add(holds[i] == KR_YES ? truth->holds : truth->undetermined,
                    g_array_index(worlds, KrWorld, i));
  if (kr_bitset_is_empty(truth->undetermined))
    g_clear_pointer(&truth->undetermined, kr_bitset_unref);
  return TRUE;
}

static gboolean
get_values(const KrModel *model, const KrExpr *expr, const KrWorld *worlds, gsize n_worlds,
           KrValue *values, KrWatch *watch, GError **error)
{
  KrLayer *layer = model->state;
  if (!(expr->uses & KR_USES_MODEL))
    return kr_atlas_read(layer->atlas, expr, worlds, n_worlds, values, watch, error);
  KrInquiry inquiry;
  g_autoptr(Inside) inside = enter(model, &inquiry, watch, error);
  g_autofree guint8 *is_unsure = g_new0(guint8, n_worlds + 1);
  return inside != NULL &&
         kr_layer_get_values(layer, &inquiry, expr, worlds, n_worlds, values, is_unsure, error) &&
         (memchr(is_unsure, TRUE, n_worlds) == NULL || kr_engine_fail_undetermined(expr, error));
}

static gboolean
contains(const KrModel *model, const KrWorld *worlds, gsize n, gboolean *result, KrWatch *watch,
         GError **error)
{
  KrInquiry inquiry;
  g_autoptr(Inside) inside = enter(model, &inquiry, watch, error);
  g_autofree KrKleene *survives = g_new0(KrKleene, n + 1);
  if (inside == NULL || !kr_layer_contains(model->state, &inquiry, worlds, n, survives, error))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    result[i] = survives[i] == KR_YES;
  return memchr(survives, KR_MAYBE, n) == NULL ||
         kr_fail(error, KR_ERROR_UNDETERMINED, KR_NO_SPAN,
                 _("undetermined: no finite chain of worlds settles whether a world past the "
                   "window survived the announcements"));
}

static GArray *
list_class(const KrModel *model, guint agent, KrWorld world, KrWatch *watch, GError **error)
{
  g_autoptr(Inside) inside = enter(model, &(KrInquiry){0}, watch, error);
  const GArray *class =
      inside != NULL ? kr_atlas_class(inside, kr_set_new_range(agent, agent), world, watch, error)
                     : NULL;
  return class != NULL ? g_array_copy((GArray *)class) : NULL;
}

static gboolean
provably_removes_nothing(const KrLayer *layer, const KrInquiry *inquiry)
{
  if (kr_proof_is_preserved(layer->formula))
    for (const KrLayer *earlier = layer->parent; earlier->parent != NULL; earlier = earlier->parent)
      if (kr_expr_equal(earlier->formula, layer->formula))
        return TRUE;
  return kr_layer_validates(layer->parent, inquiry, layer->formula);
}

/* Worlds that cannot be reached from the window have no bearing on any answer. */
static gboolean
is_unchanged(const KrModel *model, const KrModel *later, gboolean *result, KrWatch *watch,
             GError **error)
{
  KrInquiry inquiry;
  g_autoptr(Inside) inside = enter(model, &inquiry, watch, error);
  if (inside == NULL)
    return FALSE;
  const KrLayer *layer = later->state;
  while (layer != model->state && provably_removes_nothing(layer, &inquiry))
    layer = layer->parent;
  *result = layer == model->state;
  if (*result)
    return TRUE;

  const KrValue everyone = kr_set_new_range(0, (KrValue)model->space->relations->len - 1);
  g_autoptr(GArray) worlds = kr_bitset_list(model->worlds, G_MAXUINT32);
  g_autofree KrKleene *is_intact = g_new0(KrKleene, worlds->len + 1);
  if (!kr_layer_explore(model->state, &inquiry, everyone, NULL, later->state,
                        (KrWorld *)worlds->data, worlds->len, is_intact, error))
    return FALSE;
  *result = memchr(is_intact, KR_NO, worlds->len) == NULL;
  return !*result || memchr(is_intact, KR_MAYBE, worlds->len) == NULL ||
         kr_fail(error, KR_ERROR_UNDETERMINED, KR_NO_SPAN,
                 _("undetermined: no finite chain of worlds settles whether this round changed "
                   "the infinite model; give a number of rounds, as in ‘repeat 5’"));
}

const KrEngine kr_unbounded_engine = {
    .evaluate = evaluate,
    .get_values = get_values,
    .start = start,
    .announce = announce,
    .is_unchanged = is_unchanged,
    .contains = contains,
    .list_class = list_class,
    .free_state = (GDestroyNotify)kr_layer_unref,
};
