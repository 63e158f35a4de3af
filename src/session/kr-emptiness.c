#include "session/kr-emptiness.h"

#include <glib/gi18n.h>

#include "logic/kr-solver.h"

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
  g_autoptr(KrBitset) left = kr_bitset_ref(model->worlds);
  guint line = 0;
  for (; line + 1 < lines->len; line++) {
    g_autoptr(KrBitset) before = left;
    g_autoptr(GError) error = NULL;
    left = kr_model_select(model, lines->pdata[line], before, watch, &error);
    if (left == NULL || kr_bitset_is_empty(left))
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
  if (kr_bitset_is_empty(model->worlds))
    return blame_where(model->space->description, watch);
  return kr_bitset_is_empty(model->actual) ? blame_actual(model, watch) : NULL;
}
