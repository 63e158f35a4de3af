#include "session/kr-answer.h"

#include <glib/gi18n.h>

#include "session/kr-label.h"

#define MOST_NAMED 8

static gboolean
answer_formula(KrAnswer *self, const KrExpr *formula, KrWatch *watch, GError **error)
{
  const KrModel *model = self->step->model;
  g_auto(KrTruth) truth = {0};
  if (!kr_model_evaluate(model, formula, model->worlds, &truth, watch, error))
    return FALSE;
  self->has_count = truth.undetermined == NULL;
  self->count = kr_bitset_count(truth.holds);
  self->worlds = kr_bitset_list(truth.holds, KR_MOST_LISTED);

  gboolean holds = FALSE;
  if (kr_bitset_is_empty(model->actual)) {
    if (self->instruction->kind == KR_TOKEN_EXPECT &&
        !kr_model_holds_without_worlds(model, formula, &holds, watch, error))
      return FALSE;
    self->verdict = holds ? KR_VERDICT_TRUE : KR_VERDICT_FALSE;
    return TRUE;
  }
  g_autoptr(KrBitset) fails = kr_bitset_copy(model->actual);
  kr_bitset_subtract(fails, truth.holds);
  holds = kr_bitset_is_empty(fails);
  if (truth.undetermined != NULL)
    kr_bitset_subtract(fails, truth.undetermined);
  self->counterexample = kr_bitset_first(fails);
  self->verdict =
      holds ? KR_VERDICT_TRUE
            : (self->counterexample != KR_NO_WORLD ? KR_VERDICT_FALSE : KR_VERDICT_UNDETERMINED);
  return TRUE;
}

static gboolean
answer_value(KrAnswer *self, const KrExpr *expr, KrWatch *watch, GError **error)
{
  const KrModel *model = self->step->model;
  g_autoptr(GArray) worlds =
      kr_bitset_list(model->actual, expr->uses & KR_USES_WORLD ? G_MAXUINT32 : 0);
  /* `ask worlds` has an answer even when no actual world is left. */
  if (!(expr->uses & KR_USES_WORLD))
    g_array_append_vals(worlds, &(KrWorld){KR_NO_WORLD}, 1);
  self->verdict = KR_VERDICT_NONE;
  self->values = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(KrValue)), worlds->len);
  g_autoptr(GError) failure = NULL;
  if (kr_model_get_values(model, expr, (KrWorld *)worlds->data, worlds->len,
                          (KrValue *)self->values->data, watch, &failure)) {
    kr_values_sort_unique(self->values, expr->type);
    return TRUE;
  }
  g_array_set_size(self->values, 0);
  self->verdict = KR_VERDICT_UNDETERMINED;
  if (g_error_matches(failure, KR_ERROR, KR_ERROR_UNDETERMINED))
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

KrAnswer *
kr_answer_new(const KrStep *step, const KrInstruction *instruction, KrValue found, KrWatch *watch,
              GError **error)
{
  g_autoptr(KrAnswer) self = g_new(KrAnswer, 1);
  *self = (KrAnswer){
      .instruction = instruction, .step = kr_step_ref(step), .counterexample = KR_NO_WORLD};
  g_autoptr(KrExpr) expr = kr_expr_substitute(instruction->expr, KR_SLOT_FOUND, found);
  const gboolean is_answered = expr->type == KR_BOOLEAN ? answer_formula(self, expr, watch, error)
                                                        : answer_value(self, expr, watch, error);
  return is_answered ? g_steal_pointer(&self) : NULL;
}

void
kr_answer_free(KrAnswer *self)
{
  if (self == NULL)
    return;
  kr_step_unref(self->step);
  g_clear_pointer(&self->worlds, g_array_unref);
  g_clear_pointer(&self->values, g_array_unref);
  g_free(self);
}

gboolean
kr_answer_is_failure(const KrAnswer *self)
{
  return self->instruction->kind == KR_TOKEN_EXPECT && self->verdict == KR_VERDICT_FALSE;
}

gboolean
kr_answer_is_undetermined(const KrAnswer *self)
{
  return self->verdict == KR_VERDICT_UNDETERMINED ||
         (self->instruction->kind == KR_TOKEN_ASK && self->worlds != NULL && !self->has_count);
}

GStrv
kr_answer_format_values(const KrAnswer *self)
{
  const guint n = MIN(self->values->len, KR_MOST_LISTED);
  GStrv texts = g_new0(char *, n + 1);
  for (guint i = 0; i < n; i++)
    texts[i] = kr_signature_format_value(kr_model_signature(self->step->model),
                                         g_array_index(self->values, KrValue, i),
                                         self->instruction->expr->type);
  return texts;
}

static char *
describe_values(const KrAnswer *self)
{
  if (self->values->len == 0)
    return g_strdup(_("no value, since no actual world is left"));
  g_auto(GStrv) texts = kr_answer_format_values(self);
  GString *text = g_string_new(NULL);
  for (guint i = 0; texts[i] != NULL && i < 3 * MOST_NAMED; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", texts[i]);
  if (self->values->len > 3 * MOST_NAMED)
    g_string_append_printf(text, ngettext(", … (%u value)", ", … (%u values)", self->values->len),
                           self->values->len);
  return g_string_free(text, FALSE);
}

static char *
describe_ask(const KrAnswer *self)
{
  const KrStep *step = self->step;
  const guint count = (guint)self->count;
  const char *verdict = self->verdict == KR_VERDICT_TRUE ? _("true") : _("false");
  if (kr_bitset_is_empty(step->model->actual))
    verdict = _("no actual world is left");
  else if (self->verdict == KR_VERDICT_FALSE && count > 0 &&
           kr_bitset_count(step->model->actual) > 1)
    verdict = _("not true at every actual world");
  if (!self->has_count)
    /* Translators: %s is "true", "false" or the like. */
    return g_strdup_printf(_("%s; at some other worlds it is undetermined"), verdict);
  g_autofree char *summary = g_strdup_printf(
      ngettext("%s; holds in %u of %u world", "%s; holds in %u of %u worlds", step->count), verdict,
      count, step->count);
  if (count == 0 || count > MOST_NAMED || count == step->count)
    return g_steal_pointer(&summary);
  g_autofree char *names = kr_label_join(step, self->worlds);
  return g_strdup_printf("%s: %s", summary, names);
}

char *
kr_answer_describe(const KrAnswer *self)
{
  if (self->verdict == KR_VERDICT_UNDETERMINED)
    return g_strdup(_("undetermined: no finite chain of worlds settles it"));
  if (self->values != NULL)
    return describe_values(self);
  if (self->instruction->kind == KR_TOKEN_ASK)
    return describe_ask(self);
  if (self->verdict == KR_VERDICT_TRUE)
    return g_strdup(_("passed"));
  if (self->counterexample == KR_NO_WORLD)
    return g_strdup(_("failed: no actual world is left"));
  g_autofree char *world = kr_label_one(self->step, self->counterexample);
  return g_strdup_printf(_("failed: false at %s"), world);
}
