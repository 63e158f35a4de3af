#include "logic/kr-estimate.h"

#define EFFORT 200000

typedef struct {
  const KrDescription *description;
  const KrExpr *condition;
  const gboolean *is_constrained;
  gint64 effort_left;
} Estimate;

static double
count_sure_solutions(Estimate *self, KrInterval *box)
{
  const guint n_variables = self->description->domains->len;
  self->effort_left -= self->condition->size + n_variables;
  gboolean may_fail = FALSE;
  const KrInterval verdict = kr_interval_evaluate(self->condition, box, &may_fail);
  const gboolean is_sure = !may_fail && verdict.low == 1;
  if (!may_fail && verdict.high == 0)
    return 0;
  double count = 1;
  for (guint v = 0; v < n_variables && self->effort_left > 0; v++) {
    const KrExpr *set = kr_description_domain(self->description, v)->set;
    const KrInterval range = box[v];
    if (!kr_expr_is_constant(set))
      return 0;
    if (is_sure) {
      count *= (double)(kr_set_rank(set->value, range.high) - kr_set_rank(set->value, range.low)) +
               kr_set_contains(set->value, range.high);
    } else if (self->is_constrained[v] && range.low < range.high &&
               kr_type_is_scalar(set->type->parts[0])) {
      box[v].low = kr_interval_middle(range) + 1;
      count = count_sure_solutions(self, box);
      box[v] = (KrInterval){range.low, kr_interval_middle(range)};
      count += count_sure_solutions(self, box);
      box[v] = range;
      return count;
    }
  }
  return is_sure && self->effort_left > 0 ? count : 0;
}

double
kr_estimate_solutions(const KrDescription *description, const KrExpr *condition, KrInterval *box)
{
  g_autofree gboolean *is_constrained = g_new0(gboolean, description->domains->len + 1);
  kr_expr_mark_variables(condition, is_constrained);
  return count_sure_solutions(&(Estimate){description, condition, is_constrained, EFFORT}, box);
}
