#include "language/kr-typed.h"

#include <glib/gi18n.h>

#include "language/kr-checker.h"
#include "language/kr-parser.h"
#include "language/kr-printer.h"

static KrTyped *
typed_new(const KrSource *source)
{
  KrTyped *self = g_atomic_rc_box_new0(KrTyped);
  self->source = kr_source_ref(source);
  self->tree = kr_tree_new();
  return self;
}

static gboolean
check(KrTyped *self, const KrStatement *statement, int speaker, const KrTypedContext *context,
      KrWatch *watch, GPtrArray *problems)
{
  g_autoptr(GHashTable) value_readings = g_hash_table_new(NULL, NULL);
  g_auto(KrChecker) checker = {0};
  kr_checker_init(&checker, context->program, watch, problems);
  checker.scope.locals = context->locals;
  checker.has_found = context->has_found;
  checker.value_readings = value_readings;
  KrInstruction *instruction = self->instruction = kr_check_instruction(&checker, statement);
  if (checker.n_errors > 0)
    return FALSE;

  const GPtrArray *agents = context->program->description->signature.agents;
  if (speaker != KR_OUTSIDER) {
    g_array_append_val(instruction->speakers, speaker);
    instruction->expr = kr_expr_pair(
        KR_EXPR_KNOWS, kr_expr_leaf(KR_EXPR_CONSTANT, KR_AGENT, statement->span, speaker),
        instruction->expr);
  }
  const gboolean is_said = instruction->kind == KR_TOKEN_ANNOUNCE && instruction->speakers->len > 0;
  self->markup = kr_print_markup(
      statement->value,
      is_said ? agents->pdata[g_array_index(instruction->speakers, guint, 0)] : NULL,
      value_readings);
  return TRUE;
}

/* Whether the text is a whole "announce φ" or "a says φ", as a file would have it. */
static gboolean
is_whole_announcement(const KrTyped *self, const KrScope *scope)
{
  g_autoptr(GArray) tokens = kr_lex(self->source, 0, self->source->length, self->tree->strings);
  for (guint i = 0; i < tokens->len; i++) {
    const KrToken *token = &g_array_index(tokens, KrToken, i);
    if (token->kind == (i == 0 ? KR_TOKEN_ANNOUNCE : KR_TOKEN_SAYS) &&
        kr_scope_lookup(scope, token->text) == NULL)
      return TRUE;
  }
  return FALSE;
}

/* The text must be one statement of either kind; @wanted says so. */
static KrTyped *
read_statement(KrTyped *self, const KrTokenKind kinds[2], const char *wanted,
               const KrTypedContext *context, KrWatch *watch, GPtrArray *problems)
{
  const KrSource *source = self->source;
  const KrScope scope = kr_program_scope(context->program, context->locals);
  const GPtrArray *statements = kr_parse_statements(source, &scope, self->tree, problems);
  if (problems->len > 0)
    return NULL;
  const KrStatement *statement = statements->len == 1 ? statements->pdata[0] : NULL;
  if (statement == NULL || (statement->kind != kinds[0] && statement->kind != kinds[1])) {
    g_ptr_array_add(
        problems,
        kr_error_new(KR_ERROR_INPUT, (KrSpan){0, source->length, source->origin}, "%s", wanted));
    return NULL;
  }
  return check(self, statement, KR_OUTSIDER, context, watch, problems) ? kr_typed_ref(self) : NULL;
}

KrTyped *
kr_typed_new_formula(const KrSource *source, KrTokenKind kind, int speaker,
                     const KrTypedContext *context, KrWatch *watch, GPtrArray *problems)
{
  g_autoptr(KrTyped) self = typed_new(source);
  const KrScope scope = kr_program_scope(context->program, context->locals);
  if (kind == KR_TOKEN_ANNOUNCE && is_whole_announcement(self, &scope))
    return read_statement(self, (KrTokenKind[]){KR_TOKEN_ANNOUNCE, KR_TOKEN_SAYS},
                          _("write one announcement here"), context, watch, problems);

  KrStatement *statement =
      kr_tree_add_statement(self->tree, (KrSpan){0, source->length, source->origin});
  statement->kind = kind;
  statement->value = kr_parse_expression(source, &scope, self->tree, problems);
  if (statement->value == NULL || !check(self, statement, speaker, context, watch, problems))
    return NULL;
  g_autofree char *text = g_strstrip(g_strdup(source->text));
  if (speaker != KR_OUTSIDER)
    self->instruction->shown = g_strdup_printf(
        "%s says %s", (char *)context->program->description->signature.agents->pdata[speaker],
        text);
  else
    self->instruction->shown = g_strdup_printf("%s %s", kr_token_spelling(kind), text);
  self->instruction->written = self->instruction->shown;
  return g_steal_pointer(&self);
}

KrTyped *
kr_typed_new_statement(const KrSource *source, const KrTypedContext *context, KrWatch *watch,
                       GPtrArray *problems)
{
  g_autoptr(KrTyped) self = typed_new(source);
  return read_statement(self, (KrTokenKind[]){KR_TOKEN_SEARCH, KR_TOKEN_PLAN},
                        _("write one ‘search’ or ‘plan’ here"), context, watch, problems);
}

KrTyped *
kr_typed_ref(const KrTyped *self)
{
  return g_atomic_rc_box_acquire((KrTyped *)self);
}

static void
clear_typed(gpointer data)
{
  KrTyped *self = data;
  g_clear_pointer(&self->instruction, kr_instruction_free);
  kr_tree_free(self->tree);
  kr_source_unref(self->source);
  g_free(self->markup);
}

void
kr_typed_unref(KrTyped *self)
{
  g_atomic_rc_box_release_full(self, clear_typed);
}
