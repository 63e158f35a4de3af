#include "language/smcdel/kr-smcdel-form.h"

#include <string.h>

static guint
hash_form(gconstpointer form)
{
  return ((const KrForm *)form)->hash;
}

static gboolean
are_equal(gconstpointer first, gconstpointer second)
{
  const KrForm *a = first;
  const KrForm *b = second;
  return a->kind == b->kind && a->value == b->value && a->n_args == b->n_args &&
         memcmp(a->args, b->args, a->n_args * sizeof(gpointer)) == 0;
}

KrFormPool *
kr_form_pool_new(void)
{
  return g_hash_table_new_full(hash_form, are_equal, g_free, NULL);
}

static guint
mix(guint hash, guint part)
{
  hash = (hash ^ part) * 0x9e3779b1U;
  return hash ^ (hash >> 15);
}

const KrForm *
kr_form_new(KrFormPool *pool, KrFormKind kind, gint64 value, const KrForm *const *args,
            guint n_args)
{
  g_autofree KrForm *self = g_malloc(sizeof(KrForm) + n_args * sizeof(gpointer));
  *self = (KrForm){.kind = kind,
                   .value = value,
                   .hash = mix(mix(1, kind), g_int64_hash(&value)),
                   .size = 1,
                   .is_boolean = kind < KR_FORM_AGENT,
                   .n_args = n_args};
  for (guint i = 0; i < n_args; i++) {
    self->args[i] = args[i];
    self->hash = mix(self->hash + i, args[i]->hash);
    self->size = MIN(self->size + args[i]->size, KR_MAX_EXPANSION);
    self->depth = MAX(self->depth, args[i]->depth + 1);
    self->n_binders = MAX(self->n_binders, args[i]->n_binders);
    self->is_boolean = self->is_boolean && args[i]->is_boolean;
  }
  self->n_binders += kind == KR_FORM_FORALL || kind == KR_FORM_EXISTS;
  const KrForm *known = g_hash_table_lookup(pool, self);
  if (known != NULL)
    return known;
  g_hash_table_add(pool, self);
  return g_steal_pointer(&self);
}

const KrForm *
kr_form_join(KrFormPool *pool, KrFormKind kind, const GPtrArray *args)
{
  return args->len == 1 ? args->pdata[0]
                        : kr_form_new(pool, kind, 0, (const KrForm *const *)args->pdata, args->len);
}

const KrForm *
kr_form_constant(KrFormPool *pool, gboolean truth)
{
  return kr_form_new(pool, KR_FORM_CONSTANT, truth, NULL, 0);
}

const KrForm *
kr_form_negate(KrFormPool *pool, const KrForm *form)
{
  if (form->kind == KR_FORM_CONSTANT)
    return kr_form_constant(pool, !form->value);
  return form->kind == KR_FORM_NOT ? form->args[0] : kr_form_new(pool, KR_FORM_NOT, 0, &form, 1);
}

static void
set_truth(GHashTable *truths, const gint64 *variable, gboolean truth)
{
  if (truth)
    g_hash_table_add(truths, (gpointer)variable);
  else
    g_hash_table_remove(truths, variable);
}

static gboolean
quantifier_holds(const KrForm *form, GHashTable *truths, const KrWatch *watch)
{
  const gboolean was_true = g_hash_table_contains(truths, &form->value);
  gboolean holds = kr_form_holds(form->args[0], truths, watch);
  if (holds == (form->kind == KR_FORM_FORALL) && kr_watch_check(watch, NULL)) {
    set_truth(truths, &form->value, !was_true);
    holds = kr_form_holds(form->args[0], truths, watch);
    set_truth(truths, &form->value, was_true);
  }
  return holds;
}

gboolean
kr_form_holds(const KrForm *form, GHashTable *truths, const KrWatch *watch)
{
  if (form->kind == KR_FORM_FORALL || form->kind == KR_FORM_EXISTS)
    return quantifier_holds(form, truths, watch);
  guint n_true = 0;
  gboolean first = FALSE;
  gboolean chain = FALSE;
  for (guint i = 0; i < form->n_args; i++) {
    const gboolean holds = kr_form_holds(form->args[i], truths, watch);
    n_true += (guint)holds;
    first = i == 0 ? holds : first;
    chain = form->args[i]->value == KR_FORM_XOR ? chain != holds : chain || holds;
  }
  switch (form->kind) {
  case KR_FORM_CONSTANT:
    return form->value != 0;
  case KR_FORM_VARIABLE:
    return g_hash_table_contains(truths, &form->value);
  case KR_FORM_NOT:
    return !first;
  case KR_FORM_AND:
    return n_true == form->n_args;
  case KR_FORM_XOR:
    return n_true % 2 == 1;
  case KR_FORM_IFF:
    return (form->n_args - n_true) % 2 == 0;
  case KR_FORM_CHAIN:
    return chain;
  case KR_FORM_IMPLIES:
    return !first || n_true == 2;
  case KR_FORM_ONE_OF:
    return n_true == 1;
  default:
    return n_true > 0;
  }
}
