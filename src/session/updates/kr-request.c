#include "session/updates/kr-request.h"

#include <glib/gi18n.h>

#include "language/kr-printer.h"
#include "logic/kr-census.h"
#include "logic/kr-update.h"
#include "session/updates/kr-forms.h"

#define MOST_SUBJECTS 40
#define MOST_VARIANTS 200
#define MOST_SAMPLED 200

void
kr_request_clear(KrRequest *self)
{
  g_clear_pointer(&self->listeners, kr_bitset_unref);
  g_clear_pointer(&self->subject, g_free);
  g_clear_pointer(&self->variant, g_free);
}

/* Takes over @text. */
static void
add_once(GPtrArray *texts, char *text)
{
  if (texts->len < MOST_SUBJECTS &&
      !g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
    g_ptr_array_add(texts, text);
  else
    g_free(text);
}

static GStrv
end_list(GPtrArray *texts)
{
  g_ptr_array_add(texts, NULL);
  return (GStrv)g_ptr_array_free(texts, FALSE);
}

/* Those of the first actual worlds; none if they cannot be had. */
static GArray *
list_actual_values(const KrStep *step, const KrExpr *expr, KrWatch *watch)
{
  g_autoptr(KrExpr) filled = kr_expr_substitute(expr, KR_SLOT_FOUND, step->found);
  g_autoptr(GArray) worlds =
      kr_model_list_worlds(step->model, KR_AT_ACTUAL, MOST_SAMPLED, watch, NULL);
  GArray *values =
      g_array_set_size(g_array_new(FALSE, TRUE, sizeof(KrValue)), worlds != NULL ? worlds->len : 0);
  if (worlds != NULL && !kr_model_get_values(step->model, filled, (const KrWorld *)worlds->data,
                                             worlds->len, (KrValue *)values->data, watch, NULL))
    g_array_set_size(values, 0);
  return values;
}

/* What the speaker sees, then the variables, then the values that the file gives a name to.
 * A named formula is no card to show. */
static GPtrArray *
list_topics(const KrRequest *self, const KrStep *step)
{
  GPtrArray *topics = g_ptr_array_new_with_free_func(g_free);
  const GPtrArray *variables = kr_model_signature(step->model)->variables;
  if ((guint)self->speaker < step->program->sights->len) {
    const GArray *sights = step->program->sights->pdata[self->speaker];
    for (guint i = 0; i < sights->len; i++)
      add_once(topics, g_strdup(g_array_index(sights, KrSight, i).text));
  }
  for (guint i = 0; i < MIN(variables->len, MOST_SUBJECTS / 2); i++)
    add_once(topics, g_strdup(variables->pdata[i]));
  g_autoptr(GPtrArray) symbols = kr_input_list_symbols(step);
  for (guint i = 0; i < symbols->len; i++) {
    const KrSymbol *symbol = symbols->pdata[i];
    if (symbol->kind == KR_SYMBOL_LET && symbol->value != NULL &&
        (symbol->value->uses & KR_USES_WORLD) &&
        (self->kind != KR_REQUEST_SHOW || symbol->value->type != KR_BOOLEAN))
      add_once(topics, g_strdup(symbol->name));
  }
  return topics;
}

/* That the topic has @value, or with @denies that it has not. */
static char *
write_fact(const KrStep *step, const char *topic, const KrInstruction *read, KrValue value,
           gboolean denies)
{
  g_autofree char *operand =
      g_strdup_printf(read->syntax->kind <= KR_SYNTAX_SET ? "%s" : "(%s)", topic);
  if (read->expr->type == KR_BOOLEAN)
    return (value != 0) != denies ? g_strdup(topic) : g_strconcat("~", operand, NULL);
  g_autofree char *written =
      kr_signature_format_value(kr_model_signature(step->model), value, read->expr->type);
  return g_strconcat(operand, denies ? " != " : " = ", written, NULL);
}

static void
add_used_calls(GPtrArray *calls, const KrStep *step, const GPtrArray *instructions,
               const char *name)
{
  for (guint i = 0; instructions != NULL && i < instructions->len && calls->len < MOST_SUBJECTS;
       i++) {
    const KrInstruction *instruction = instructions->pdata[i];
    if (instruction->kind == KR_TOKEN_DO &&
        g_str_equal(instruction->syntax->children[0]->text, name))
      add_once(calls, kr_print_source(instruction->syntax->children[0], step->program,
                                      instruction->locals));
    add_used_calls(calls, step, instruction->body, name);
  }
}

/* An action that takes arguments is listed with those that the story gives it, if any. */
static GStrv
list_calls(const KrStep *step)
{
  GPtrArray *calls = g_ptr_array_new();
  g_autoptr(GPtrArray) symbols = kr_input_list_symbols(step);
  for (guint i = 0; i < symbols->len; i++) {
    const KrSymbol *symbol = symbols->pdata[i];
    const guint n_before = calls->len;
    if (symbol->kind != KR_SYMBOL_ACTION || symbol->action == NULL)
      continue;
    if (symbol->action->items->len > 0)
      add_used_calls(calls, step, step->program->story, symbol->name);
    if (calls->len == n_before)
      add_once(calls, g_strconcat(symbol->name, symbol->action->items->len > 0 ? "()" : "", NULL));
  }
  return end_list(calls);
}

GStrv
kr_request_list_subjects(const KrRequest *self, const KrStep *step, KrWatch *watch)
{
  if (self->kind == KR_REQUEST_DO)
    return list_calls(step);
  const gboolean is_lie = self->kind == KR_REQUEST_LIE;
  const gboolean needs_fact =
      is_lie || self->kind == KR_REQUEST_WHISPER || self->kind == KR_REQUEST_MESSAGE;
  GPtrArray *subjects = g_ptr_array_new();
  g_autoptr(GPtrArray) topics = list_topics(self, step);
  for (guint i = 0; i < topics->len; i++) {
    const char *topic = topics->pdata[i];
    g_autoptr(KrTyped) typed = kr_input_read(topic, KR_TOKEN_ASK, KR_OUTSIDER, step, watch, NULL);
    if (typed == NULL)
      continue;
    if (!needs_fact) {
      add_once(subjects, g_strdup(topic));
      continue;
    }
    g_autoptr(GArray) values = list_actual_values(step, typed->instruction->expr, watch);
    kr_values_sort_unique(values, typed->instruction->expr->type);
    for (guint v = 0; v < MIN(values->len, 3); v++)
      add_once(subjects, write_fact(step, topic, typed->instruction,
                                    g_array_index(values, KrValue, v), is_lie));
  }
  return end_list(subjects);
}

static void
add_members(GPtrArray *variants, const char *subject, const KrStep *step, KrWatch *watch)
{
  g_autoptr(KrTyped) typed = kr_input_read(subject, KR_TOKEN_ASK, KR_OUTSIDER, step, watch, NULL);
  if (typed == NULL || typed->instruction->expr->type->kind != KR_TYPE_SET)
    return;
  const KrType *type = typed->instruction->expr->type->parts[0];
  g_autoptr(GArray) sets = list_actual_values(step, typed->instruction->expr, watch);
  g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(KrValue));
  for (guint i = 0; i < sets->len; i++) {
    const KrValue set = g_array_index(sets, KrValue, i);
    for (guint64 m = 0; m < MIN(kr_set_size(set), MOST_VARIANTS); m++)
      g_array_append_vals(members, &(KrValue){kr_set_get(set, m)}, 1);
  }
  kr_values_sort_unique(members, type);
  for (guint i = 0; i < MIN(members->len, MOST_VARIANTS); i++)
    g_ptr_array_add(variants, kr_signature_format_value(kr_model_signature(step->model),
                                                        g_array_index(members, KrValue, i), type));
}

static void
add_events(GPtrArray *variants, const char *call, const KrStep *step, KrWatch *watch)
{
  g_autofree char *text = g_strconcat("do ", call, NULL);
  g_autoptr(KrTyped) typed = kr_input_read(text, KR_TOKEN_ANNOUNCE, KR_OUTSIDER, step, watch, NULL);
  if (typed == NULL || typed->instruction->kind != KR_TOKEN_DO ||
      typed->instruction->syntax->extra != NULL)
    return;
  const KrExpr *action = typed->instruction->expr;
  for (guint e = 0; e < MIN(kr_action_n_events(action), MOST_VARIANTS); e++)
    g_ptr_array_add(variants, g_strdup(kr_action_event_name(action, e)));
}

GStrv
kr_request_list_variants(const KrRequest *self, const KrStep *step, KrWatch *watch)
{
  if (self->kind == KR_REQUEST_PEEK)
    return g_strdupv((char *[]){"secret", "suspected", NULL});
  if (self->kind == KR_REQUEST_MESSAGE)
    return g_strdupv((char *[]){"arrives", "lost", NULL});
  GPtrArray *variants = g_ptr_array_new();
  if (self->kind == KR_REQUEST_SHOW)
    add_members(variants, self->subject, step, watch);
  else if (self->kind == KR_REQUEST_DO)
    add_events(variants, self->subject, step, watch);
  g_ptr_array_insert(variants, self->kind == KR_REQUEST_DO ? 0 : -1, g_strdup(""));
  return end_list(variants);
}

char *
kr_request_describe_variant(KrRequestKind kind, const char *variant)
{
  if (kind == KR_REQUEST_PEEK)
    return g_strdup(g_str_equal(variant, "secret") ? _("In secret") : _("The others suspect it"));
  if (kind == KR_REQUEST_MESSAGE)
    return g_strdup(g_str_equal(variant, "lost") ? _("It is lost") : _("It arrives"));
  if (kind == KR_REQUEST_SHOW)
    return *variant == '\0' ? g_strdup(_("Any card")) : g_strdup_printf(_("Card %s"), variant);
  return g_strdup(*variant == '\0' ? _("Any event") : variant);
}

static KrStepFormKind
choose_form(const KrRequest *self)
{
  switch (self->kind) {
  case KR_REQUEST_REVEAL:
    return KR_STEP_FORM_REVEAL;
  case KR_REQUEST_WHISPER:
    return KR_STEP_FORM_WHISPER;
  case KR_REQUEST_SHOW:
    return KR_STEP_FORM_SHOW;
  case KR_REQUEST_PEEK:
    return g_strcmp0(self->variant, "suspected") == 0 ? KR_STEP_FORM_SUSPECTED_PEEK
                                                      : KR_STEP_FORM_PEEK;
  case KR_REQUEST_LIE:
    return KR_STEP_FORM_LIE;
  default:
    return g_strcmp0(self->variant, "lost") == 0 ? KR_STEP_FORM_LOST_MESSAGE : KR_STEP_FORM_MESSAGE;
  }
}

KrUtterance *
kr_request_write(const KrRequest *self, const KrStep *step, KrWatch *watch, GError **error)
{
  if (self->kind == KR_REQUEST_ANNOUNCE)
    return kr_utterance_new(self->speaker, self->subject, NULL);
  if (self->kind != KR_REQUEST_DO)
    return kr_step_form_write(&(KrStepForm){choose_form(self), self->subject, self->listeners,
                                            self->speaker, self->variant},
                              step, watch, error);
  const gboolean has_event = self->variant != NULL && *self->variant != '\0';
  g_autofree char *call = g_strstrip(g_strdup(self->subject));
  g_autofree char *text = g_strconcat("do ", call, has_event ? "." : NULL, self->variant, NULL);
  return kr_utterance_new(KR_OUTSIDER, text, NULL);
}

const char *
kr_request_describe_others(const KrRequest *self)
{
  if (self->kind == KR_REQUEST_ANNOUNCE || self->kind == KR_REQUEST_DO)
    return NULL;
  switch (choose_form(self)) {
  case KR_STEP_FORM_REVEAL:
    return _("The others see that they learn it, but not what they learn.");
  case KR_STEP_FORM_SHOW:
    return _("The others see that a card is shown, but not which.");
  case KR_STEP_FORM_SUSPECTED_PEEK:
    return _("The others do not know whether it happened.");
  case KR_STEP_FORM_LIE:
    return _("Those who are told believe it. The others know that it is a lie.");
  case KR_STEP_FORM_MESSAGE:
  case KR_STEP_FORM_LOST_MESSAGE:
    return _("The sender does not learn whether it arrived.");
  default:
    return _("The others believe that nothing happened.");
  }
}
