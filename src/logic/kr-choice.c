#include "logic/kr-choice.h"

#include "logic/kr-engine.h"
#include "logic/kr-update.h"
#include "logic/symbolic/kr-symbolic.h"

/* Listing so few assignments takes no longer than starting BuDDy. */
#define MOST_BITS_ALWAYS_LISTED 12
#define MOST_NODES_AT_FIRST 200000
/* Diagrams this much larger than the model are slower than a list of its worlds. */
#define LEAST_NODES_ALLOWED 400000
#define WORLDS_PER_NODE_ALLOWED 2
#define EFFORT 400000
#define LONG_WHERE 1000
/* A cell is a world's value or its class. These many take about a second. */
#define MOST_CELLS_AT_START 40000000

typedef struct {
  gboolean is_awkward; /* for diagrams: it multiplies variables, or makes sets of them */
  guint n_event_bits;
  gint64 effort_left;
} Traits;

static void
inspect(Traits *self, const KrExpr *expr)
{
  if (expr->n_args == 0 || self->effort_left-- < 0)
    return;
  if (expr->kind == KR_EXPR_DO)
    self->n_event_bits += g_bit_storage(MAX(kr_action_n_events(expr), 2) - 1);
  if (expr->kind == KR_EXPR_APPLY && expr->value >= KR_OP_SIZE && expr->value <= KR_OP_GREATEST)
    self->is_awkward |= (expr->uses & KR_USES_WORLD) != 0;
  gboolean varies = FALSE;
  for (guint i = 0; i < expr->n_args; i++) {
    const KrExpr *arg = expr->args[i];
    if (expr->kind == KR_EXPR_CHAIN && varies && (arg->uses & KR_USES_WORLD))
      self->is_awkward |= expr->ops[i] >= KR_OP_MULTIPLY && expr->ops[i] <= KR_OP_MODULO;
    varies |= (arg->uses & KR_USES_WORLD) != 0;
    if (i == 0 || arg != expr->args[i - 1] || arg->kind == KR_EXPR_DO)
      inspect(self, arg);
  }
}

static void
inspect_all(Traits *self, const GPtrArray *exprs)
{
  for (guint i = 0; i < exprs->len; i++)
    inspect(self, exprs->pdata[i]);
}

static Traits
find_traits(const KrEncoding *encoding)
{
  const KrDescription *description = encoding->description;
  Traits traits = {.effort_left = EFFORT};
  for (guint v = 0; v < description->domains->len; v++)
    traits.is_awkward |= encoding->fields[v].members != NULL;
  for (guint agent = 0; agent < description->sees->len; agent++)
    inspect_all(&traits, description->sees->pdata[agent]);
  inspect_all(&traits, description->where);
  inspect_all(&traits, description->story);
  return traits;
}

static guint64
count_cells(const KrModel *model)
{
  const KrSignature *signature = kr_model_signature(model);
  return (guint64)kr_count_clamp(model->count) *
         (signature->variables->len + signature->agents->len);
}

static gboolean
has_few_worlds(const KrModel *model)
{
  return kr_count_clamp(model->count) <= KR_MOST_ALWAYS_LISTED;
}

static gboolean
is_past_limit(const GError *failure, const KrWatch *watch)
{
  return g_error_matches(failure, KR_ERROR, KR_ERROR_LIMIT) && kr_watch_check(watch, NULL);
}

/* If neither engine can do it, the explicit one says why. */
static KrModel *
list_if_possible(KrEncoding *encoding, KrWatch *watch, GError **error)
{
  g_autoptr(GError) failure = NULL;
  KrModel *model = kr_model_new_listed(encoding->description, NULL, watch, &failure);
  if (model == NULL && is_past_limit(failure, watch))
    model = kr_symbolic_new(encoding, watch, NULL);
  if (model == NULL && kr_watch_check(watch, error))
    g_propagate_error(error, g_steal_pointer(&failure));
  return model;
}

/* The solver is the quicker for each world, but a long `where` can keep it searching. */
static KrModel *
list_start(const KrModel *symbolic, KrWatch *watch, GError **error)
{
  const KrDescription *description = symbolic->space->description;
  guint64 size = 0;
  for (guint i = 0; i < description->where->len; i++)
    size += ((const KrExpr *)description->where->pdata[i])->size;
  if (!has_few_worlds(symbolic) && size < LONG_WHERE)
    return kr_model_new_listed(description, NULL, watch, error);
  KrTable *table = kr_symbolic_tabulate(symbolic, watch, error);
  return table != NULL ? kr_model_new_listed(description, table, watch, error) : NULL;
}

static KrModel *
choose(KrEncoding *encoding, KrWatch *watch, GError **error)
{
  const KrDescription *description = encoding->description;
  const Traits traits = find_traits(encoding);
  const guint n_event_bits = description->needs_listing ? 0 : traits.n_event_bits;
  if (encoding->n_bits + n_event_bits <= MOST_BITS_ALWAYS_LISTED)
    return kr_model_new_listed(description, NULL, watch, error);
  if (traits.is_awkward && n_event_bits < MOST_BITS_ALWAYS_LISTED)
    return list_if_possible(encoding, watch, error);

  KrWatch trial = *watch;
  trial.max_nodes = MOST_NODES_AT_FIRST;
  trial.has_outgrown_diagrams = FALSE;
  g_autoptr(GError) failure = NULL;
  g_autoptr(KrModel) model = kr_symbolic_new(encoding, &trial, &failure);
  if (trial.has_outgrown_diagrams)
    return list_if_possible(encoding, watch, error);
  if (model == NULL) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
  }
  const gboolean fits = kr_count_clamp(model->count) <= MIN(watch->max_worlds, G_MAXINT32);
  const gboolean is_viewable =
      count_cells(model) <= (guint64)MOST_CELLS_AT_START >> MIN(n_event_bits, 63);
  if (fits && (description->needs_listing ||
               (watch->wants_views && (is_viewable || has_few_worlds(model)))))
    return list_start(model, watch, error);
  return g_steal_pointer(&model);
}

KrModel *
kr_choice_start(const KrDescription *description, KrWatch *watch, GError **error)
{
  g_autoptr(KrEncoding) encoding =
      watch->engine != KR_ENGINE_EXPLICIT ? kr_encoding_new(description) : NULL;
  if (encoding == NULL)
    return kr_model_new_listed(description, NULL, watch, error);
  return kr_choice_review(
      (watch->engine == KR_ENGINE_SYMBOLIC ? kr_symbolic_new : choose)(encoding, watch, error),
      watch, error);
}

KrModel *
kr_choice_review(KrModel *model, KrWatch *watch, GError **error)
{
  if (model == NULL || !kr_model_is_symbolic(model) || !watch->wants_views ||
      !has_few_worlds(model))
    return model;
  g_autoptr(KrModel) unlisted = model;
  return kr_symbolic_list(unlisted, watch, error);
}

guint64
kr_choice_allow_nodes(const KrModel *model, const KrWatch *watch)
{
  const guint32 n_worlds = kr_count_clamp(model->count);
  if (watch->engine != KR_ENGINE_AUTO || !kr_model_is_symbolic(model) ||
      n_worlds > MIN(watch->max_worlds, G_MAXINT32))
    return 0;
  return LEAST_NODES_ALLOWED + n_worlds / WORLDS_PER_NODE_ALLOWED;
}
