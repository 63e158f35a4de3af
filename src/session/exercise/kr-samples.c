#include "session/exercise/kr-samples-private.h"

#define MOST_VALUATIONS 65536
#define MOST_ATOMS 64
#define MOST_SORTED 1000000
#define MOST_DIGESTED 256
#define BATCH 500
#define SEED 1963

static KrDescription *
copy_declarations(const KrDescription *from)
{
  KrDescription *copy = kr_description_new();
  const KrSignature *names = &from->signature;
  for (guint i = 0; i < names->agents->len; i++)
    kr_description_add_agent(copy, g_strdup(names->agents->pdata[i]));
  for (guint i = 0; i < names->constants->len; i++)
    g_ptr_array_add(copy->signature.constants, g_strdup(names->constants->pdata[i]));
  for (guint i = 0; i < names->variables->len; i++) {
    KrDomain domain = *kr_description_domain(from, i);
    domain.set = kr_expr_ref(domain.set);
    kr_description_add_variable(copy, g_strdup(names->variables->pdata[i]), domain);
  }
  return copy;
}

/* An action may have set variables to values that `where` ruled out. */
static gboolean
obeys_where(const KrStep *step, KrWatch *watch)
{
  const GPtrArray *where = step->program->description->where;
  const KrModel *model = step->model;
  for (guint i = 0; model->space != kr_step_start(step)->model->space && i < where->len; i++) {
    g_autoptr(KrBitset) kept = kr_model_select(model, where->pdata[i], model->worlds, watch, NULL);
    if (kept == NULL || !kr_bitset_equal(kept, model->worlds))
      return FALSE;
  }
  return TRUE;
}

/* Where all that the domains allow is too much to list, the model's own values must do. */
static KrSpace *
choose_pool(const KrStep *step, gboolean keeps_worlds, KrWatch *watch)
{
  const KrDescription *description = step->program->description;
  if (keeps_worlds || (description->drawn == NULL && obeys_where(step, watch)))
    return kr_space_ref(kr_step_start(step)->model->space);
  gboolean is_finite = TRUE;
  for (guint i = 0; i < description->domains->len; i++)
    is_finite = is_finite && !kr_description_domain(description, i)->is_open;
  g_autoptr(KrDescription) unconstrained = copy_declarations(description);
  KrWatch bounded = *watch;
  bounded.max_worlds = MOST_VALUATIONS;
  KrSpace *pool = is_finite ? kr_space_new(unconstrained, &bounded, NULL) : NULL;
  return pool != NULL ? pool : kr_space_ref(step->model->space);
}

KrSamples *
kr_samples_new(const KrStep *step, gboolean is_s5, gboolean keeps_worlds, KrWatch *watch,
               GError **error)
{
  g_autoptr(KrSamples) self = g_new(KrSamples, 1);
  *self = (KrSamples){.program = kr_program_ref(step->program),
                      .pool = choose_pool(step, keeps_worlds, watch),
                      .is_s5 = is_s5,
                      .keeps_worlds = keeps_worlds,
                      .dice = g_rand_new_with_seed(SEED),
                      .models = g_array_new(FALSE, FALSE, sizeof(KrSample)),
                      .rows = g_array_new(FALSE, FALSE, sizeof(KrWorld)),
                      .links = g_array_new(FALSE, FALSE, sizeof(KrSampleLink))};
  kr_samples_roll(self, NULL);
  return kr_watch_check(watch, error) ? g_steal_pointer(&self) : NULL;
}

void
kr_samples_free(KrSamples *self)
{
  kr_program_unref(self->program);
  kr_space_unref(self->pool);
  g_rand_free(self->dice);
  g_array_unref(self->models);
  g_array_unref(self->rows);
  g_array_unref(self->links);
  g_free(self);
}

gboolean
kr_formula_names_worlds(const KrExpr *formula)
{
  for (guint i = 0; i < formula->n_args; i++)
    if (kr_formula_names_worlds(formula->args[i]))
      return TRUE;
  return formula->kind == KR_EXPR_NOMINAL;
}

/* The largest parts that are true or false by one world's values alone. */
static void
collect_atoms(const KrExpr *expr, GPtrArray *atoms)
{
  const gboolean is_plain = expr->kind < KR_EXPR_KNOWS && expr->uses == KR_USES_WORLD &&
                            expr->type == KR_BOOLEAN && expr->lowest_free_slot == KR_NO_SLOT;
  if (is_plain && !g_ptr_array_find_with_equal_func(atoms, expr, (GEqualFunc)kr_expr_equal, NULL))
    g_ptr_array_add(atoms, kr_expr_ref(expr));
  for (guint i = 0; !is_plain && i < expr->n_args && atoms->len < MOST_ATOMS; i++)
    collect_atoms(expr->args[i], atoms);
}

void
kr_samples_add_directed(KrSamples *self, const KrExpr *first, const KrExpr *second, KrWatch *watch)
{
  if (self->keeps_worlds || self->pool->n_worlds == 0)
    return;
  g_autoptr(GPtrArray) atoms = kr_expr_list_new();
  g_autoptr(KrExpr) first_unrolled = kr_expr_unroll(first);
  g_autoptr(KrExpr) second_unrolled = kr_expr_unroll(second);
  collect_atoms(first_unrolled, atoms);
  collect_atoms(second_unrolled, atoms);
  const KrColumns columns = kr_space_columns(self->pool, watch);
  g_autoptr(KrRelation) alike =
      self->pool->n_worlds <= MOST_SORTED ? kr_relation_new_by_values(&columns, atoms, NULL) : NULL;
  g_autoptr(KrBitset) all = kr_bitset_new_full(self->pool->n_worlds);
  g_autoptr(GPtrArray) classes = alike != NULL ? kr_relation_list_classes(alike, all) : NULL;
  kr_samples_roll(self, classes);
}

static const KrSample *
get_model(const KrSamples *self, guint index)
{
  return &g_array_index(self->models, KrSample, index);
}

static const KrSampleLink *
get_link(const KrSamples *self, const KrSample *model, guint index)
{
  return &g_array_index(self->links, KrSampleLink, model->first_link + index);
}

guint
kr_samples_count(const KrSamples *self)
{
  return self->models->len;
}

guint
kr_samples_get_largest(const KrSamples *self)
{
  guint largest = 0;
  for (guint i = 0; i < self->models->len; i++)
    largest = MAX(largest, get_model(self, i)->n_worlds);
  return largest;
}

/* The models from @first up to @end, side by side. */
static KrDescription *
describe_union(const KrSamples *self, guint first, guint end)
{
  KrDescription *description = copy_declarations(self->program->description);
  const guint n_variables = description->domains->len;
  g_autofree KrValue *values = g_new0(KrValue, n_variables + 1);
  description->is_s5 = self->is_s5;
  description->drawn = kr_table_new(n_variables);
  for (guint m = first; m < end; m++) {
    const KrSample *model = get_model(self, m);
    const KrWorld base = kr_table_n_rows(description->drawn);
    for (guint w = 0; w < model->n_worlds; w++) {
      const KrWorld row = g_array_index(self->rows, KrWorld, model->first_world + w);
      for (guint v = 0; v < n_variables; v++)
        values[v] = kr_table_get(self->pool->table, v, row);
      kr_table_append(description->drawn, values, 1, 1);
    }
    for (guint i = 0; i < model->n_links; i++) {
      const KrSampleLink *link = get_link(self, model, i);
      g_array_append_vals(description->links->pdata[link->agent],
                          &(KrLink){base + link->link.from, base + link->link.to}, 1);
    }
  }
  return description;
}

/* Without counts and names, a formula cannot tell a model from a union that contains it, and many
 * can be evaluated at once. */
static gboolean
select_in(const KrSamples *self, guint first, guint end, const KrExpr *formula, KrBitset *truth,
          KrWatch *watch, GError **error)
{
  g_autoptr(KrDescription) description = describe_union(self, first, end);
  g_autoptr(KrModel) model = kr_model_new(description, KR_NO_WORLD, watch, error);
  g_autoptr(KrBitset) holds =
      model != NULL ? kr_model_select(model, formula, model->worlds, watch, error) : NULL;
  if (holds == NULL)
    return FALSE;
  KR_BITSET_FOREACH (world, holds)
    kr_bitset_add(truth, get_model(self, first)->first_world + world);
  return kr_watch_check(watch, error);
}

KrBitset *
kr_samples_select(const KrSamples *self, const KrExpr *formula, KrWatch *watch, GError **error)
{
  g_autoptr(KrBitset) truth = kr_bitset_new(self->rows->len);
  const guint batch =
      (formula->uses & KR_USES_COUNT) || kr_formula_names_worlds(formula) ? 1 : BATCH;
  /* A limit on the story's model is not meant for these. */
  KrWatch unbounded = *watch;
  unbounded.max_worlds = KR_DEFAULT_MAX_WORLDS;
  for (guint first = 0; first < self->models->len; first += batch)
    if (!select_in(self, first, MIN(first + batch, self->models->len), formula, truth, &unbounded,
                   error))
      return NULL;
  return g_steal_pointer(&truth);
}

static void
append_values(GString *text, const KrSpace *pool, KrWorld row)
{
  const KrSignature *signature = &pool->description->signature;
  const char *separator = ": ";
  for (guint v = 0; v < signature->variables->len; v++) {
    const KrType *type = signature->variable_types->pdata[v];
    const KrValue value = kr_table_get(pool->table, v, row);
    if (type == KR_BOOLEAN && !value)
      continue;
    g_string_append_printf(text, "%s%s", separator, (char *)signature->variables->pdata[v]);
    if (type != KR_BOOLEAN)
      kr_signature_append_value(signature, g_string_append(text, " = "), value, type);
    separator = ", ";
  }
}

void
kr_samples_digest(const KrSamples *self, GChecksum *checksum)
{
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "%d %u %u %u", self->is_s5, self->models->len, self->rows->len,
                  self->links->len);
  for (guint w = 0; w < MIN(self->rows->len, MOST_DIGESTED); w++)
    append_values(g_string_append_c(text, '\n'), self->pool, g_array_index(self->rows, KrWorld, w));
  g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
}

/* "w", unless the file has names of its own like "w1". */
static char *
choose_prefix(const KrProgram *program, guint n_worlds)
{
  GString *prefix = g_string_new("w");
  for (guint w = 1; w <= n_worlds; w++) {
    g_autofree char *name = g_strdup_printf("%s%u", prefix->str, w);
    const KrSymbol *taken = g_hash_table_lookup(program->globals, name);
    if (taken != NULL && taken->kind != KR_SYMBOL_WORLD) {
      g_string_append_c(prefix, 'w');
      w = 0;
    }
  }
  return g_string_free(prefix, FALSE);
}

static char *
write_model(const KrSamples *self, const KrSample *model, KrWorld actual)
{
  const KrSignature *signature = &self->program->description->signature;
  GString *text = g_string_new(NULL);
  g_autofree char *prefix = choose_prefix(self->program, model->n_worlds);
  g_auto(GStrv) names = g_new0(char *, model->n_worlds + 1);
  for (guint w = 0; w < model->n_worlds; w++) {
    names[w] = self->keeps_worlds ? g_strdup(signature->worlds->pdata[w])
                                  : g_strdup_printf("%s%u", prefix, w + 1);
    if (self->keeps_worlds)
      continue;
    g_string_append_printf(text, "world %s", names[w]);
    append_values(text, self->pool, g_array_index(self->rows, KrWorld, model->first_world + w));
    g_string_append_c(text, '\n');
  }
  for (guint i = 0; i < model->n_links; i++) {
    const KrSampleLink *link = get_link(self, model, i);
    g_string_append_printf(text, "%s: %s %s %s\n", (char *)signature->agents->pdata[link->agent],
                           names[link->link.from], self->is_s5 ? "--" : "->", names[link->link.to]);
  }
  g_string_append_printf(text, "actual %s\n", names[actual]);
  return g_string_free(text, FALSE);
}

char *
kr_samples_write_smallest(const KrSamples *self, const KrBitset *worlds, KrWorld *chosen)
{
  const KrSample *model = get_model(self, 0);
  const KrSample *best = NULL;
  KR_BITSET_FOREACH (world, worlds) {
    while (world >= model->first_world + model->n_worlds)
      model++;
    if (best == NULL || model->n_worlds < best->n_worlds ||
        (model->n_worlds == best->n_worlds && model->n_links < best->n_links)) {
      best = model;
      *chosen = world;
    }
  }
  return best != NULL ? write_model(self, best, *chosen - best->first_world) : NULL;
}

char *
kr_samples_write_first_world(const KrStep *step)
{
  const KrSpace *space = kr_step_start(step)->model->space;
  g_autofree char *prefix = choose_prefix(step->program, 1);
  GString *text = g_string_new(NULL);
  g_string_printf(text, "world %s1", prefix);
  if (space->n_worlds > 0)
    append_values(text, space, 0);
  g_string_append_printf(text, "\nactual %s1", prefix);
  return g_string_free(text, FALSE);
}
