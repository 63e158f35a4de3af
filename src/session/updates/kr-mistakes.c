#include "session/updates/kr-mistakes.h"

#include <glib/gi18n.h>

#include "logic/kr-frame.h"
#include "session/bisimulation/kr-bisimulation.h"
#include "session/kr-label.h"

#define MOST_TOLD 4
#define MOST_COMPARED 50000
#define MOST_SEARCHED_FOR_FORMULA 2000
#define LONGEST_FORMULA 60
#define MOST_TOPICS 8

/* The class of bisimilar worlds of each world; NULL if that cannot be worked out. */
static guint32 *
number_twins(const KrStep *step, KrWatch *watch)
{
  if (kr_model_is_infinite(step->model) || step->count > MOST_COMPARED)
    return NULL;
  g_autoptr(GArray) worlds = kr_bitset_list(step->model->worlds, G_MAXUINT32);
  g_autoptr(KrFrame) frame = kr_frame_new(step->model->space, worlds, watch, NULL);
  g_autoptr(KrRelation) blocks = frame != NULL ? kr_frame_refine(frame, watch, NULL) : NULL;
  guint32 *numbers =
      blocks != NULL ? g_new0(guint32, (gsize)step->model->space->n_worlds + 1) : NULL;
  for (guint i = 0; numbers != NULL && i < worlds->len; i++)
    numbers[g_array_index(worlds, KrWorld, i)] = blocks->class_of[i];
  return numbers;
}

/* Ruling out the actual world is no false belief if one just like it is considered possible. */
static gboolean
allows(const GArray *possible, KrWorld world, const guint32 *twins)
{
  for (guint i = 0; i < possible->len; i++) {
    const KrWorld other = g_array_index(possible, KrWorld, i);
    if (other == world || (twins != NULL && twins[other] == twins[world]))
      return TRUE;
  }
  return FALSE;
}

GArray *
kr_mistakes_new(const KrStep *step, const GArray *worlds, gboolean at_actual, KrWatch *watch,
                GError **error)
{
  const KrModel *model = step->model;
  g_autoptr(GArray) mistakes = g_array_new(FALSE, FALSE, sizeof(KrMistake));
  if (kr_space_is_s5(model->space))
    return g_steal_pointer(&mistakes);
  g_autofree guint32 *twins = at_actual ? number_twins(step, watch) : NULL;
  for (guint i = 0; i < worlds->len; i++) {
    const KrWorld world = g_array_index(worlds, KrWorld, i);
    const gboolean is_actual =
        at_actual && world < model->actual->n_bits && kr_bitset_has(model->actual, world);
    for (guint agent = 0; agent < model->space->relations->len; agent++) {
      if (kr_relation_is_partition(kr_space_relation(model->space, agent)))
        continue;
      g_autoptr(GArray) possible = kr_watch_check(watch, error)
                                       ? kr_model_possible(model, agent, world, watch, error)
                                       : NULL;
      if (possible == NULL)
        return NULL;
      if (possible->len == 0 || (is_actual && !allows(possible, world, twins)))
        g_array_append_vals(mistakes, &(KrMistake){world, agent, possible->len == 0}, 1);
    }
  }
  return g_steal_pointer(&mistakes);
}

/* Whether @expr has one value at all the @possible worlds, and another at @world. */
static gboolean
is_misjudged(const KrStep *step, const KrExpr *expr, KrWorld world, const GArray *possible,
             KrValue *believed, KrWatch *watch)
{
  g_autofree KrValue *values = g_new0(KrValue, possible->len + 1);
  KrValue own = 0;
  gboolean is_wrong = kr_model_get_values(step->model, expr, &world, 1, &own, watch, NULL) &&
                      kr_model_get_values(step->model, expr, (KrWorld *)possible->data,
                                          possible->len, values, watch, NULL);
  for (guint i = 0; i < possible->len && is_wrong; i++)
    is_wrong = values[i] == values[0] && values[i] != own;
  *believed = values[0];
  return is_wrong;
}

/* A value of a variable that the agent is sure of, and that it does not have. */
static char *
find_wrong_value(const KrStep *step, KrWorld world, const GArray *possible, KrWatch *watch)
{
  const KrDescription *description = step->program->description;
  for (guint v = 0; v < description->domains->len; v++) {
    g_autoptr(KrExpr) variable = kr_description_variable(description, v);
    KrValue believed = 0;
    if (!is_misjudged(step, variable, world, possible, &believed, watch))
      continue;
    const char *name = description->signature.variables->pdata[v];
    g_autofree char *value =
        kr_signature_format_value(&description->signature, believed, variable->type);
    return variable->type == KR_BOOLEAN ? g_strconcat(believed ? "" : "~", name, NULL)
                                        : g_strconcat(name, " = ", value, NULL);
  }
  return NULL;
}

/* Likewise, that somebody knows the value of a variable, or does not. */
static char *
find_wrong_knowledge(const KrStep *step, KrWorld world, const GArray *possible, KrWatch *watch)
{
  const KrDescription *description = step->program->description;
  const KrSignature *signature = &description->signature;
  for (guint agent = 0; agent < MIN(signature->agents->len, MOST_TOPICS); agent++)
    for (guint v = 0; v < MIN(signature->variables->len, MOST_TOPICS); v++) {
      g_autoptr(KrExpr) knows = kr_expr_pair(
          KR_EXPR_KNOWS_VALUE, kr_expr_leaf(KR_EXPR_CONSTANT, KR_AGENT, KR_NO_SPAN, agent),
          kr_description_variable(description, v));
      KrValue believed = FALSE;
      if (is_misjudged(step, knows, world, possible, &believed, watch))
        return g_strdup_printf("%s %s %s%s", (char *)signature->agents->pdata[agent],
                               believed ? "knows" : "doesn’t know",
                               signature->variable_types->pdata[v] == KR_BOOLEAN ? "whether " : "",
                               (char *)signature->variables->pdata[v]);
    }
  return NULL;
}

static char *
find_false_belief(const KrStep *step, KrMistake mistake, KrWatch *watch)
{
  g_autoptr(GArray) possible =
      kr_model_possible(step->model, mistake.agent, mistake.world, watch, NULL);
  char *value = possible != NULL ? find_wrong_value(step, mistake.world, possible, watch) : NULL;
  if (value == NULL && possible != NULL)
    value = find_wrong_knowledge(step, mistake.world, possible, watch);
  if (value != NULL || possible == NULL || kr_model_is_infinite(step->model) ||
      step->count > MOST_SEARCHED_FOR_FORMULA)
    return value;
  g_autoptr(KrBitset) believed = kr_bitset_new(step->model->space->n_worlds);
  g_autoptr(KrBitset) actual = kr_bitset_new(believed->n_bits);
  for (guint i = 0; i < possible->len; i++)
    kr_bitset_add(believed, g_array_index(possible, KrWorld, i));
  kr_bitset_add(actual, mistake.world);
  g_autofree char *formula = kr_separate_worlds(step, believed, actual, FALSE, watch, NULL);
  return formula != NULL && strlen(formula) <= LONGEST_FORMULA ? g_steal_pointer(&formula) : NULL;
}

static char *
describe(const KrStep *step, KrMistake mistake, KrWatch *watch)
{
  const char *agent = kr_model_signature(step->model)->agents->pdata[mistake.agent];
  const KrBitset *actual = step->model->actual;
  const gboolean is_the_actual =
      kr_bitset_count(actual) == 1 && kr_bitset_first(actual) == mistake.world;
  g_autofree char *world = kr_label_for_sentence(step, mistake.world);
  if (mistake.has_no_world)
    return is_the_actual
               ? g_strdup_printf(_("⊥ %s considers no world possible, and so believes everything."),
                                 agent)
               /* Translators: a world and an agent. */
               : g_strdup_printf(_("⊥ At %s, %s considers no world possible."), world, agent);
  g_autofree char *belief = find_false_belief(step, mistake, watch);
  if (belief == NULL)
    return g_strdup_printf(_("! At %s, %s wrongly rules out that very world."), world, agent);
  return is_the_actual
             ? g_strdup_printf(
                   /* Translators: an agent and a formula; in the second, a world comes first. */
                   _("! %s wrongly believes that %s."), agent, belief)
             : g_strdup_printf(_("! At %s, %s wrongly believes that %s."), world, agent, belief);
}

char *
kr_mistakes_describe(const KrStep *step, const GArray *mistakes, KrWatch *watch)
{
  const KrBitset *actual = step->model->actual;
  g_autoptr(GString) text = g_string_new(NULL);
  const guint most = mistakes->len <= MOST_TOLD ? MOST_TOLD : MOST_TOLD - 1;
  guint n_told = 0;
  for (int wants_actual = 1; wants_actual >= 0; wants_actual--)
    for (guint i = 0; i < mistakes->len && n_told < most; i++) {
      const KrMistake mistake = g_array_index(mistakes, KrMistake, i);
      if ((mistake.world < actual->n_bits && kr_bitset_has(actual, mistake.world)) != wants_actual)
        continue;
      g_autofree char *sentence = describe(step, mistake, watch);
      g_string_append_printf(text, "%s%s", n_told++ > 0 ? "  " : "", sentence);
    }
  const guint n_untold = mistakes->len - n_told;
  if (n_untold > 0)
    g_string_append_printf(
        g_string_append(text, "  "),
        /* Translators: this follows sentences about false beliefs, which the picture marks. */
        ngettext("%u more is marked.", "%u more are marked.", n_untold), n_untold);
  return n_told > 0 ? g_strdup(text->str) : NULL;
}
