#include "session/kr-marking.h"

#include <glib/gi18n.h>

#include "session/kr-reason-private.h"

KrHighlight *
kr_marking_new(const KrStep *step, const KrPhrase *phrase, KrWatch *watch, GError **error)
{
  g_autoptr(KrExpr) formula = kr_phrase_check(phrase, watch, error);
  KrBitset *truth = formula != NULL
                        ? kr_model_select(step->model, formula, step->model->worlds, watch, error)
                        : NULL;
  if (truth == NULL)
    return NULL;
  g_autofree char *text = kr_claim_quote(phrase);
  KrHighlight *highlight = kr_highlight_new();
  highlight->truth = truth;
  highlight->caption = g_strdup_printf(ngettext("“%s” is true in %'u of %'u world",
                                                "“%s” is true in %'u of %'u worlds", step->count),
                                       text, kr_bitset_count(truth), step->count);
  return highlight;
}

KrStanding
kr_standing_make(const KrStep *step, const char *formula, KrWatch *watch)
{
  const KrBitset *actual = step->model->actual;
  g_autoptr(GError) error = NULL;
  g_autoptr(KrPhrase) phrase = kr_reason_read_formula(step, formula, watch, &error);
  g_autoptr(KrExpr) expr = phrase != NULL ? kr_phrase_check(phrase, watch, &error) : NULL;
  g_autoptr(KrBitset) truth =
      expr != NULL ? kr_model_select(step->model, expr, actual, watch, &error) : NULL;
  if (truth == NULL)
    return (KrStanding){KR_STANDING_UNKNOWN, g_strdup("?"), g_strdup(error->message)};
  const guint32 n_true = kr_bitset_count(truth);
  const guint32 n_actual = kr_bitset_count(actual);
  if (n_actual == 0)
    return (KrStanding){KR_STANDING_UNKNOWN, g_strdup("–"), g_strdup(_("no actual world is left"))};
  if (n_true == n_actual)
    return (KrStanding){KR_STANDING_TRUE, g_strdup("✓"), g_strdup(_("true"))};
  if (n_true == 0)
    return (KrStanding){KR_STANDING_FALSE, g_strdup("✗"), g_strdup(_("false"))};
  return (KrStanding){
      KR_STANDING_MIXED, g_strdup_printf("%'u/%'u", n_true, n_actual),
      g_strdup_printf(ngettext("true in %'u of %'u world that may be actual",
                               "true in %'u of %'u worlds that may be actual", n_actual),
                      n_true, n_actual)};
}

void
kr_standing_clear(gpointer data)
{
  KrStanding *self = data;
  g_free(self->brief);
  g_free(self->sentence);
}
