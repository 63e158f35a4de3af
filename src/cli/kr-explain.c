/* The verb `explain`. */
#include <glib/gi18n.h>

#include "cli/kr-report.h"
#include "logic/kr-census.h"
#include "session/explanation/kr-reason.h"
#include "session/kr-input.h"
#include "session/kr-label.h"
#include "session/kr-lookup.h"

#define MOST_WORLDS 10
#define MOST_LINES 200

static void
print_line(const KrReason *reason, int indent)
{
  static const char *const marks[] = {
      [KR_VERDICT_FALSE] = "✗", [KR_VERDICT_TRUE] = "✓", [KR_VERDICT_UNDETERMINED] = "?"};
  if (reason->place != NULL)
    kr_terminal_print(stdout, "%*s%s\n", indent, "", reason->place);
  kr_terminal_print(stdout, "%*s%s %s\n", indent, "", marks[reason->verdict], reason->claim);
  if (reason->because != NULL)
    kr_terminal_print(stdout, "%*s%s\n", indent + 2, "", reason->because);
  if (reason->parts == NULL && reason->premises->len > 0)
    kr_terminal_print(stdout, "%*s…\n", indent + 2, "");
  for (guint i = 0; reason->parts != NULL && i < reason->parts->len; i++)
    print_line(reason->parts->pdata[i], indent + 2);
}

static void
set_label(JsonObject *object, const char *key, const KrStep *step, KrWorld world)
{
  g_autofree char *label = kr_label_one(step, world);
  json_object_set_string_member(object, key, label);
}

static JsonObject *
write_line(const KrReason *reason)
{
  JsonObject *object = json_object_new();
  JsonArray *worlds = json_array_new();
  JsonArray *links = json_array_new();
  JsonArray *parts = json_array_new();
  g_autofree char *formula = kr_phrase_print(reason->subject.phrase);
  json_object_set_string_member(object, "formula", formula);
  json_object_set_string_member(object, "text", reason->claim);
  set_label(object, "world", reason->step, reason->subject.world);
  if (reason->verdict == KR_VERDICT_UNDETERMINED)
    json_object_set_null_member(object, "holds");
  else
    json_object_set_boolean_member(object, "holds", reason->verdict == KR_VERDICT_TRUE);
  json_object_set_string_member(object, "because", reason->because);
  for (guint i = 0; i < reason->worlds->len; i++) {
    g_autofree char *label = kr_label_one(reason->step, g_array_index(reason->worlds, KrWorld, i));
    json_array_add_string_element(worlds, label);
  }
  for (guint i = 0; i < reason->links->len; i++) {
    const KrLitLink *link = &g_array_index(reason->links, KrLitLink, i);
    JsonObject *written = json_object_new();
    json_object_set_string_member(
        written, "agent", kr_model_signature(reason->step->model)->agents->pdata[link->agent]);
    set_label(written, "from", reason->step, link->from);
    set_label(written, "to", reason->step, link->to);
    json_array_add_object_element(links, written);
  }
  for (guint i = 0; reason->parts != NULL && i < reason->parts->len; i++)
    json_array_add_object_element(parts, write_line(reason->parts->pdata[i]));
  json_object_set_array_member(object, "worlds", worlds);
  json_object_set_array_member(object, "links", links);
  json_object_set_array_member(object, "parts", parts);
  json_object_set_boolean_member(object, "cut", reason->parts == NULL && reason->premises->len > 0);
  return object;
}

static void
print_json(const KrStep *step, const GPtrArray *reasons, const KrCount *n_worlds)
{
  g_autoptr(JsonObject) object = json_object_new();
  g_autofree char *count = kr_count_to_digits(n_worlds);
  JsonArray *lines = json_array_new();
  for (guint i = 0; i < reasons->len; i++)
    json_array_add_object_element(lines, write_line(reasons->pdata[i]));
  json_object_set_int_member(object, "format", 1);
  json_object_set_int_member(object, "step", step->number);
  json_object_set_string_member(object, "count", count);
  json_object_set_array_member(object, "explanations", lines);
  kr_report_object(object);
}

static void
print_text(const KrStep *step, const GPtrArray *reasons, const KrCount *n_worlds)
{
  for (guint i = 0; i < reasons->len; i++) {
    const KrReason *reason = reasons->pdata[i];
    g_autofree char *label = kr_label_for_sentence(step, reason->subject.world);
    g_autofree char *place = g_strdup_printf(_("At %s:"), label);
    kr_terminal_print(stdout, "%s%s\n", i > 0 ? "\n" : "", place);
    print_line(reason, 0);
  }
  g_autoptr(KrCount) n_told = kr_count_new(reasons->len);
  g_autoptr(KrCount) n_left = kr_count_new_difference(n_worlds, n_told);
  g_autofree char *digits = kr_count_to_digits(n_left);
  g_autofree char *rest = g_strdup_printf(ngettext("%s more world is left out; choose with --at.",
                                                   "%s more worlds are left out; choose with --at.",
                                                   kr_count_plural(n_left)),
                                          digits);
  if (!kr_count_is_zero(n_left))
    kr_terminal_print(stdout, "\n%s\n", rest);
}

/* The worlds that --at chooses, or else the actual ones. */
typedef struct {
  KrCount *count;
  KrBitset *listed;  /* NULL in a symbolic model */
  KrExpr *condition; /* there, what --at says */
} Choice;

static void
choice_clear(Choice *self)
{
  kr_count_unref(self->count);
  kr_bitset_unref(self->listed);
  kr_expr_unref(self->condition);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, choice_clear)

static gboolean
choose_listed(Choice *choice, const KrStep *step, const KrSource *at, KrWatch *watch,
              GError **error)
{
  g_autoptr(KrBitset) found = at != NULL ? kr_lookup_worlds(step, at->text, watch, error)
                                         : kr_bitset_ref(step->model->actual);
  if (found == NULL)
    return FALSE;
  choice->listed = kr_bitset_copy(found);
  kr_bitset_intersect(choice->listed, step->model->worlds);
  choice->count = kr_count_new(kr_bitset_count(choice->listed));
  return TRUE;
}

static gboolean
choose_unlisted(Choice *choice, const KrStep *step, const KrSource *at, KrWatch *watch,
                GError **error)
{
  if (at == NULL) {
    choice->count = kr_count_ref(step->model->n_actual);
    return TRUE;
  }
  g_autoptr(KrPhrase) phrase = kr_input_read_formula(at->text, step, watch, error);
  choice->condition = phrase != NULL ? kr_phrase_check(phrase, watch, error) : NULL;
  g_auto(KrCensus) census = {0};
  if (choice->condition == NULL ||
      !kr_census_take(&census, step->model, choice->condition, KR_AT_ALL, 0, watch, error))
    return FALSE;
  choice->count = g_steal_pointer(&census.count);
  return TRUE;
}

static KrExit
choose_worlds(KrCommand *self, const KrStep *step, Choice *choice)
{
  g_autoptr(KrSource) source = self->at != NULL ? kr_source_new_typed(self->at) : NULL;
  g_autoptr(GError) error = NULL;
  if (!(kr_model_is_symbolic(step->model) ? choose_unlisted : choose_listed)(choice, step, source,
                                                                             &self->watch, &error))
    return kr_command_report(self, error, source);
  if (!kr_count_is_zero(choice->count))
    return KR_EXIT_SUCCESS;
  return source != NULL
             ? kr_command_fail_usage(
                   _("--at matches no world of step %u; choose an earlier one with --step"),
                   step->number)
             : kr_command_fail_usage(_("step %u has no actual world; choose with --step or --at"),
                                     step->number);
}

static GArray *
order_unlisted(const KrModel *model, const KrExpr *formula, const KrExpr *condition, KrWatch *watch,
               GError **error)
{
  g_autoptr(GArray) ordered = g_array_new(FALSE, FALSE, sizeof(KrWorld));
  for (int holds = FALSE; holds <= TRUE; holds++) {
    g_autoptr(KrExpr) sought = kr_expr_pair(
        KR_EXPR_AND, condition != NULL ? kr_expr_ref(condition) : kr_expr_boolean(TRUE),
        holds ? kr_expr_ref(formula) : kr_expr_not(kr_expr_ref(formula)));
    g_auto(KrCensus) census = {0};
    if (!kr_census_take(&census, model, sought, condition != NULL ? KR_AT_ALL : KR_AT_ACTUAL,
                        MOST_WORLDS - ordered->len, watch, error))
      return NULL;
    g_array_append_vals(ordered, census.worlds->data, census.worlds->len);
  }
  return g_steal_pointer(&ordered);
}

/* Counterexamples come first, so that a cut list never hides them. */
static GArray *
order_worlds(const KrStep *step, const KrPhrase *phrase, const Choice *choice, KrWatch *watch,
             GError **error)
{
  g_autoptr(KrExpr) formula = kr_phrase_check(phrase, watch, error);
  if (formula != NULL && choice->listed == NULL)
    return order_unlisted(step->model, formula, choice->condition, watch, error);
  g_auto(KrTruth) truth = {0};
  if (formula == NULL ||
      !kr_model_evaluate(step->model, formula, choice->listed, &truth, watch, error))
    return NULL;
  g_autoptr(KrBitset) others = kr_bitset_copy(choice->listed);
  kr_bitset_subtract(others, truth.holds);
  GArray *ordered = kr_bitset_list(others, MOST_WORLDS);
  KR_BITSET_FOREACH (world, truth.holds)
    if (ordered->len < MOST_WORLDS)
      g_array_append_val(ordered, world);
  return ordered;
}

KrExit
kr_command_explain(KrCommand *self)
{
  KrExit status = KR_EXIT_SUCCESS;
  g_autoptr(KrStory) story = NULL;
  const KrStep *step = kr_command_load_step(self, KR_LAST_STEP, &story, &status);
  if (step == NULL)
    return status;
  g_auto(Choice) choice = {0};
  status = choose_worlds(self, step, &choice);
  if (status != KR_EXIT_SUCCESS)
    return status;
  kr_command_report_all(self, story->warnings, NULL);

  g_autoptr(KrSource) source = kr_source_new_typed(self->formula);
  g_autoptr(GError) error = NULL;
  g_autoptr(KrPhrase) phrase = kr_input_read_formula(source->text, step, &self->watch, &error);
  g_autoptr(GArray) chosen =
      phrase != NULL ? order_worlds(step, phrase, &choice, &self->watch, &error) : NULL;
  if (chosen == NULL)
    return kr_command_report(self, error, source);
  g_autoptr(GPtrArray) reasons = kr_reason_list_new();
  for (guint i = 0; i < chosen->len; i++) {
    g_autoptr(KrReason) reason =
        kr_reason_new(step, phrase, g_array_index(chosen, KrWorld, i), &self->watch, &error);
    if (reason == NULL || !kr_reason_unfold(reason, MOST_LINES, &self->watch, &error))
      return kr_command_report(self, error, source);
    if (reason->verdict == KR_VERDICT_UNDETERMINED)
      status = KR_EXIT_LIMIT;
    g_ptr_array_add(reasons, g_steal_pointer(&reason));
  }
  (self->is_json ? print_json : print_text)(step, reasons, choice.count);
  return status;
}
