#include "session/kr-emptiness.h"

#include <glib/gi18n.h>

#include "logic/kr-census.h"
#include "logic/kr-solver.h"

#define MOST_BLAMING_TIME G_TIME_SPAN_SECOND

/* Whether the first @n `where` lines alone leave no world. The search ends at the first it finds.
 */
static gboolean
is_empty_after(const KrDescription *description, guint n, const KrWatch *watch)
{
  g_autoptr(GPtrArray) where = g_ptr_array_new();
  for (guint i = 0; i < n; i++)
    g_ptr_array_add(where, description->where->pdata[i]);
  g_autofree KrDescription *shorter = g_memdup2(description, sizeof *description);
  shorter->where = where;
  KrWatch impatient = *watch;
  impatient.max_worlds = 1;
  g_autoptr(KrSolver) solver = kr_solver_new(shorter);
  g_autoptr(KrTable) table = kr_table_new(description->domains->len);
  g_autoptr(GError) error = NULL;
  return kr_solver_run(solver, NULL, table, &impatient, &error) && kr_table_n_rows(table) == 0;
}

static GError *
blame_where(const KrDescription *description, const KrWatch *watch)
{
  guint low = 0;
  guint high = description->where->len;
  while (low < high) {
    const guint middle = low + (high - low) / 2;
    if (is_empty_after(description, middle, watch))
      high = middle;
    else
      low = middle + 1;
  }
  if (low > 0)
    return kr_error_new(KR_ERROR_WARNING, ((KrExpr *)description->where->pdata[low - 1])->span,
                        _("the model has no worlds: this ‘where’ removes the last of them"));
  return kr_error_new(KR_ERROR_WARNING,
                      description->domains->len > 0 ? kr_description_domain(description, 0)->span
                                                    : KR_NO_SPAN,
                      _("the model has no worlds; check the domains"));
}

static GError *
blame_actual(const KrModel *model, KrWatch *watch)
{
  const GPtrArray *lines = model->space->description->actual;
  g_autoptr(KrExpr) so_far = kr_expr_boolean(TRUE);
  guint line = 0;
  for (; line + 1 < lines->len; line++) {
    so_far = kr_expr_pair(KR_EXPR_AND, so_far, kr_expr_ref(lines->pdata[line]));
    g_autoptr(GError) error = NULL;
    g_auto(KrCensus) left = {0};
    if (!kr_census_take(&left, model, so_far, KR_AT_ALL, 0, watch, &error) ||
        kr_count_is_zero(left.count))
      break;
  }
  return kr_error_new(KR_ERROR_WARNING, ((KrExpr *)lines->pdata[line])->span,
                      line == 0 ? _("no world is actual: ‘actual’ holds nowhere")
                                : _("no world is actual: this ‘actual’ holds at none that the "
                                    "lines before it leave"));
}

GError *
kr_warn_if_empty(const KrModel *model, KrWatch *watch)
{
  /* A search through a symbolic model's assignments might never end. */
  KrWatch brief = *watch;
  if (kr_model_is_symbolic(model) && watch->deadline == 0)
    brief.deadline = g_get_monotonic_time() + MOST_BLAMING_TIME;
  if (kr_count_is_zero(model->count))
    return blame_where(model->space->description, &brief);
  return kr_model_has_actual(model) ? NULL : blame_actual(model, watch);
}
