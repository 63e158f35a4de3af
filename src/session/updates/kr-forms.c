#include "session/updates/kr-forms.h"

#include <glib/gi18n.h>

#include "language/kr-printer.h"
#include "logic/kr-census.h"

#define MOST_VALUES_GROUPED 100000
#define MOST_EVENTS 200

typedef struct {
  const KrStepForm *form;
  const KrStep *step;
  const KrExpr *expr;
  const char *subject; /* in brackets, unless it is plain */
  const char *speaker; /* or NULL */
  const char *listeners;
  const char *others; /* all but the listeners and the speaker; may be empty */
  GString *text;
} Writer;

static char *
list_agents(const KrStepForm *form, const GPtrArray *agents, gboolean wants_listeners)
{
  GString *text = g_string_new(NULL);
  for (guint a = 0; a < agents->len; a++) {
    const gboolean listens = a < form->listeners->n_bits && kr_bitset_has(form->listeners, a);
    const gboolean has_role = form->kind == KR_STEP_FORM_SHOW || form->kind >= KR_STEP_FORM_LIE;
    if (listens == wants_listeners && (!has_role || (int)a != form->speaker))
      g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", (char *)agents->pdata[a]);
  }
  return g_string_free(text, FALSE);
}

static char *
choose_name(const Writer *self, const char *stem)
{
  const KrScope scope = kr_program_scope(self->step->program, kr_step_context(self->step).locals);
  char *name = g_strdup(stem);
  for (guint n = 2; kr_scope_lookup(&scope, name) != NULL; n++) {
    g_free(name);
    name = g_strdup_printf("%s%u", stem, n);
  }
  return name;
}

static void
add_links(const Writer *self, const char *agents, const char *links)
{
  if (agents != NULL && *agents != '\0')
    g_string_append_printf(self->text, "  %s: %s\n", agents, links);
}

/* The values that the subject has at the listed worlds, or with @of_members those of its sets. */
static GStrv
list_values(const Writer *self, gboolean of_members, KrWatch *watch, GError **error)
{
  const KrModel *model = self->step->model;
  if (kr_model_is_infinite(model) && self->expr->type != KR_BOOLEAN) {
    (void)kr_fail(error, KR_ERROR_INPUT, self->expr->span,
                  _("this needs an event for each value, and in an infinite model those cannot be "
                    "listed; use a formula, or ‘reveal’"));
    return NULL;
  }
  if (self->expr->type == KR_BOOLEAN)
    return g_strdupv((char *[]){"false", "true", NULL});
  g_autoptr(GArray) groups = kr_model_group(model, self->expr, MOST_VALUES_GROUPED, watch, error);
  if (groups == NULL)
    return NULL;
  g_autoptr(GArray) values = g_array_new(FALSE, TRUE, sizeof(KrValue));
  for (guint i = 0; i < groups->len; i++)
    g_array_append_val(values, g_array_index(groups, KrGroup, i).value);
  const KrType *type = of_members ? self->expr->type->parts[0] : self->expr->type;
  if (of_members) {
    g_autoptr(GArray) sets = g_steal_pointer(&values);
    values = g_array_new(FALSE, FALSE, sizeof(KrValue));
    for (guint i = 0; i < sets->len; i++) {
      const KrValue set = g_array_index(sets, KrValue, i);
      for (guint64 m = 0; m < MIN(kr_set_size(set), MOST_EVENTS + 1); m++)
        g_array_append_vals(values, &(KrValue){kr_set_get(set, m)}, 1);
    }
    kr_values_sort_unique(values, type);
  }
  if (values->len == 0 || values->len > MOST_EVENTS) {
    (void)kr_fail(error, KR_ERROR_INPUT, self->expr->span,
                  values->len == 0
                      ? _("there is nothing here to be seen")
                      : _("this needs an event for each value, and has more than 200 values"));
    return NULL;
  }
  GStrv texts = g_new0(char *, values->len + 1);
  for (guint i = 0; i < values->len; i++)
    texts[i] = kr_signature_format_value(kr_model_signature(model),
                                         g_array_index(values, KrValue, i), type);
  return texts;
}

/* With a plain value there is nothing to choose, and this is a reveal drawn as an action. */
static gboolean
write_show(const Writer *self, const char *name, KrWatch *watch, GError **error)
{
  const gboolean is_set = self->expr->type->kind == KR_TYPE_SET;
  g_auto(GStrv) values = list_values(self, is_set, watch, error);
  if (values == NULL)
    return FALSE;
  g_autofree char *listed = g_strjoinv(", ", values);
  g_autofree char *v = choose_name(self, "v");
  g_string_append_printf(self->text, "  for %s in {%s}: event card[%s]: %s %s %s\n", v, listed, v,
                         v, is_set ? "in" : "=", self->subject);
  if (*self->others != '\0')
    g_string_append_printf(self->text, "  for %s in {%s}: %s: card[%s] -- card[%s]\n", v, listed,
                           self->others, values[0], v);
  g_string_append_printf(self->text, "}\ndo %s", name);
  if (self->form->member != NULL && *self->form->member != '\0')
    g_string_append_printf(self->text, ".card[%s]", self->form->member);
  return TRUE;
}

static gboolean
write_peek(const Writer *self, const char *name, KrWatch *watch, GError **error)
{
  const gboolean is_secret = self->form->kind == KR_STEP_FORM_PEEK;
  g_auto(GStrv) values = list_values(self, FALSE, watch, error);
  if (values == NULL)
    return FALSE;
  g_autofree char *listed = g_strjoinv(", ", values);
  g_autofree char *v = choose_name(self, "v");
  GString *text = self->text;
  g_string_append_printf(text, "%s  event nothing: true\n", is_secret ? "  logic K\n" : "");
  g_string_append_printf(text, "  for %s in {%s} {\n    event seen[%s]: %s = %s\n", v, listed, v,
                         self->subject, v);
  if (is_secret)
    g_string_append_printf(text, "    %s: seen[%s] -> seen[%s], nothing -> nothing\n",
                           self->listeners, v, v);
  if (*self->others != '\0')
    g_string_append_printf(text, "    %s: seen[%s] %s\n", self->others, v,
                           is_secret ? "-> nothing -> nothing" : "-- nothing");
  g_string_append_printf(text, "  }\n}\ndo %s.seen[%s]", name, self->subject);
  return TRUE;
}

static void
write_lie(const Writer *self, const char *name)
{
  g_autofree char *belief =
      self->speaker != NULL ? g_strdup_printf("B_%s ", self->speaker) : g_strdup("");
  g_string_append_printf(self->text, "  logic K\n  event lie: %s~%s\n  event truth: %s%s\n", belief,
                         self->subject, belief, self->subject);
  add_links(self, self->listeners, "lie -> truth, truth -> truth");
  add_links(self, self->speaker, "lie -> lie, truth -> truth");
  add_links(self, self->others, "lie -> lie, truth -> truth");
  g_string_append_printf(self->text, "}\ndo %s.lie", name);
}

static void
write_message(const Writer *self, const char *name)
{
  g_autofree char *sent = self->speaker != NULL
                              ? g_strdup_printf("K_%s %s", self->speaker, self->subject)
                              : g_strdup(self->subject);
  g_string_append_printf(self->text, "  event arrives: %s\n  event lost: %s\n  event unsent: ~%s\n",
                         sent, sent, sent);
  add_links(self, self->speaker, "arrives -- lost");
  add_links(self, self->listeners, "lost -- unsent");
  add_links(self, self->others, "arrives -- lost -- unsent");
  g_string_append_printf(self->text, "}\ndo %s.%s", name,
                         self->form->kind == KR_STEP_FORM_MESSAGE ? "arrives" : "lost");
}

static gboolean
write_action(const Writer *self, KrWatch *watch, GError **error)
{
  static const char *const stems[] = {
      [KR_STEP_FORM_SHOW] = "show",           [KR_STEP_FORM_PEEK] = "peek",
      [KR_STEP_FORM_SUSPECTED_PEEK] = "peek", [KR_STEP_FORM_LIE] = "mislead",
      [KR_STEP_FORM_MESSAGE] = "send",        [KR_STEP_FORM_LOST_MESSAGE] = "send"};
  const KrStepFormKind kind = self->form->kind;
  g_autofree char *name = choose_name(self, stems[kind]);
  g_string_append_printf(self->text, "action %s {\n", name);
  if (kind == KR_STEP_FORM_LIE)
    write_lie(self, name);
  else if (kind >= KR_STEP_FORM_MESSAGE)
    write_message(self, name);
  else
    return (kind == KR_STEP_FORM_SHOW ? write_show : write_peek)(self, name, watch, error);
  return TRUE;
}

/* A statement such as "do send.lost" says too little by itself. */
static char *
write_caption(const Writer *self, const char *subject)
{
  const char *to = self->listeners;
  const char *from = self->speaker;
  const gboolean has_member = self->form->member != NULL && *self->form->member != '\0';
  switch (self->form->kind) {
  case KR_STEP_FORM_SHOW:
    if (self->expr->type->kind != KR_TYPE_SET)
      /* Translators: in these, the first %s is a list of agents, and the last a formula or value.
       */
      return g_strdup_printf(_("Shown to %s: %s"), to, subject);
    return has_member
               ? g_strdup_printf(_("Shown to %s: %s, from %s"), to, self->form->member, subject)
               : g_strdup_printf(_("Shown to %s: one of %s"), to, subject);
  case KR_STEP_FORM_PEEK:
    return g_strdup_printf(_("Seen in secret by %s: %s"), to, subject);
  case KR_STEP_FORM_SUSPECTED_PEEK:
    return g_strdup_printf(_("Seen by %s, as the others suspect: %s"), to, subject);
  case KR_STEP_FORM_LIE:
    return from != NULL ? g_strdup_printf(_("%s lies to %s: %s"), from, to, subject)
                        : g_strdup_printf(_("A lie to %s: %s"), to, subject);
  case KR_STEP_FORM_MESSAGE:
    return from != NULL ? g_strdup_printf(_("A message from %s reaches %s: %s"), from, to, subject)
                        : g_strdup_printf(_("A message reaches %s: %s"), to, subject);
  case KR_STEP_FORM_LOST_MESSAGE:
    return from != NULL
               ? g_strdup_printf(_("A message from %s to %s is lost: %s"), from, to, subject)
               : g_strdup_printf(_("A message to %s is lost: %s"), to, subject);
  default:
    return NULL;
  }
}

KrUtterance *
kr_step_form_write(const KrStepForm *form, const KrStep *step, KrWatch *watch, GError **error)
{
  const GPtrArray *agents = kr_model_signature(step->model)->agents;
  const gboolean needs_formula =
      form->kind == KR_STEP_FORM_WHISPER || form->kind >= KR_STEP_FORM_LIE;
  g_autoptr(KrTyped) typed =
      kr_input_read(form->subject, needs_formula ? KR_TOKEN_EXPECT : KR_TOKEN_ASK, KR_OUTSIDER,
                    step, watch, error);
  g_autofree char *listeners = list_agents(form, agents, TRUE);
  g_autofree char *others = list_agents(form, agents, FALSE);
  if (typed == NULL)
    return NULL;
  if (*listeners == '\0') {
    (void)kr_fail(error, KR_ERROR_INPUT, KR_NO_SPAN, _("choose somebody to hear or see it"));
    return NULL;
  }
  const KrSyntax *syntax = typed->instruction->syntax;
  const gboolean is_plain = syntax->kind <= KR_SYNTAX_SET;
  g_autofree char *subject = kr_print_source(syntax, step->program, NULL);
  g_autofree char *bracketed = g_strdup_printf(is_plain ? "%s" : "(%s)", subject);
  g_autoptr(KrExpr) expr = kr_expr_substitute(typed->instruction->expr, KR_SLOT_FOUND, step->found);
  g_autoptr(GString) text = g_string_new(NULL);
  const gboolean has_speaker = form->speaker >= 0 && form->speaker < (int)agents->len;
  const Writer self = {
      form,      step,   expr, bracketed, has_speaker ? agents->pdata[form->speaker] : NULL,
      listeners, others, text};
  if (form->kind <= KR_STEP_FORM_WHISPER)
    g_string_printf(text, "%s %s to %s", form->kind == KR_STEP_FORM_REVEAL ? "reveal" : "whisper",
                    subject, listeners);
  else if (!write_action(&self, watch, error))
    return NULL;
  g_autofree char *caption = write_caption(&self, subject);
  return kr_utterance_new(KR_OUTSIDER, text->str, caption);
}
