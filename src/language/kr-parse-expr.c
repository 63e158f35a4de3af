/* Expressions, by precedence climbing over the levels in kr-syntax.h. */
#include <glib/gi18n.h>

#include "language/kr-advice.h"
#include "language/kr-lookahead.h"
#include "language/kr-misspelt.h"

static KrSyntax *
new_node(KrCursor *self, KrSyntaxKind kind, const KrToken *token)
{
  KrSyntax *node = kr_tree_add_node(self->tree, kind, token->span);
  node->op = token->kind;
  node->text = token->text;
  return node;
}

/* Returns @parent, or NULL if there was no child. */
static KrSyntax *
adopt(KrSyntax *parent, KrSyntax *child)
{
  if (child == NULL)
    return NULL;
  kr_syntax_add_child(parent, child);
  return parent;
}

KrSyntax *
kr_cursor_parse_list(KrCursor *self, KrSyntax *parent, gboolean is_single)
{
  if (self->n_brackets == KR_MAX_NESTING)
    return kr_cursor_fail_nesting(self);
  const KrToken *outer = self->opener;
  self->opener = kr_cursor_take(self);
  self->n_brackets++;
  const KrTokenKind closer = kr_token_closer(self->opener->kind);
  do {
    if (kr_cursor_peek(self)->kind == closer && closer == KR_TOKEN_CLOSE_BRACE)
      break;
    if (!adopt(parent, kr_cursor_parse(self, KR_LEVEL_UNION)))
      return NULL;
  } while (!is_single && kr_cursor_accept(self, KR_TOKEN_COMMA));
  if (closer == KR_TOKEN_CLOSE_BRACKET && kr_cursor_peek(self)->kind == KR_TOKEN_COMMA)
    return kr_cursor_fail_here(
        self, _("square brackets hold one index or announcement; write a set as ‘{1, 2}’"));
  if (!kr_cursor_close(self))
    return NULL;
  self->opener = outer;
  self->n_brackets--;
  parent->span.end = self->last->span.end;
  return parent;
}

KrSyntax *
kr_cursor_parse_bracketed(KrCursor *self)
{
  const KrSyntax *list =
      kr_cursor_parse_list(self, new_node(self, KR_SYNTAX_TUPLE, kr_cursor_peek(self)), TRUE);
  return list != NULL ? list->children[0] : NULL;
}

static KrSyntax *
parse_parentheses(KrCursor *self)
{
  KrSyntax *tuple =
      kr_cursor_parse_list(self, new_node(self, KR_SYNTAX_TUPLE, kr_cursor_peek(self)), FALSE);
  if (tuple == NULL || tuple->n_children > 1)
    return tuple;
  if (tuple->children[0]->n_children > 0 && tuple->children[0]->op != KR_TOKEN_BANG)
    tuple->children[0]->span = tuple->span;
  tuple->children[0]->brackets = tuple->span;
  return tuple->children[0];
}

static KrSyntax *
parse_set(KrCursor *self)
{
  self->n_sets++;
  KrSyntax *set =
      kr_cursor_parse_list(self, new_node(self, KR_SYNTAX_SET, kr_cursor_peek(self)), FALSE);
  self->n_sets--;
  return set;
}

static KrSyntax *
parse_index(KrCursor *self, KrSyntax *base)
{
  KrSyntax *node = kr_tree_add_node(self->tree, KR_SYNTAX_INDEX, base->span);
  return kr_cursor_parse_list(self, adopt(node, base), TRUE);
}

static KrSyntax *
parse_name(KrCursor *self)
{
  const KrToken *token = kr_cursor_take(self);
  const KrSymbolKind kind = kr_cursor_kind_of_token(self, token);
  const KrToken *next = kr_cursor_peek(self);
  if (next->kind != KR_TOKEN_OPEN_PAREN)
    return new_node(self, KR_SYNTAX_NAME, token);
  const gboolean counts = token->kind == KR_TOKEN_WORLDS && kind != KR_SYMBOL_FUNCTION;
  return kr_cursor_parse_list(
      self, new_node(self, counts ? KR_SYNTAX_WORLDS : KR_SYNTAX_CALL, token), counts);
}

static KrSyntax *
parse_atom(KrCursor *self)
{
  const KrToken *token = kr_cursor_peek(self);
  if (kr_is_new_constant(self, token)) {
    g_ptr_array_add(self->constants, new_node(self, KR_SYNTAX_BINDING, token));
    kr_cursor_declare(self, token->text, KR_SYMBOL_CONSTANT);
  }
  switch (kr_is_declared(self, token) || kr_is_misspelt_name(self, token) ? KR_TOKEN_NAME
                                                                          : token->kind) {
  case KR_TOKEN_NAME:
    return parse_name(self);
  case KR_TOKEN_OPEN_PAREN:
    return parse_parentheses(self);
  case KR_TOKEN_OPEN_BRACE:
    return parse_set(self);
  case KR_TOKEN_NUMBER:
  case KR_TOKEN_DECIMAL:
  case KR_TOKEN_TRUE:
  case KR_TOKEN_FALSE:
  case KR_TOKEN_FOUND:
    return new_node(self, KR_SYNTAX_LITERAL, kr_cursor_take(self));
  case KR_TOKEN_WORLDS:
    if (kr_cursor_after(self, token)->kind == KR_TOKEN_OPEN_PAREN)
      return parse_name(self);
    return new_node(self, KR_SYNTAX_WORLDS, kr_cursor_take(self));
  case KR_TOKEN_REVEAL:
  case KR_TOKEN_WHISPER:
  case KR_TOKEN_DO:
    return kr_cursor_fail_here(
        self, token[-(self->last != NULL)].kind == KR_TOKEN_NEWLINE
                  ? _("expected a formula or a value")
                  : _("in a formula this goes in brackets, as in ‘[do peek.seen] p’"));
  case KR_TOKEN_STRING:
    return kr_cursor_fail_here(
        self,
        _("expected a formula or a value, without quotes; a caption comes after the formula"));
  default:
    return kr_cursor_fail_here(self, _("expected a formula or a value"));
  }
}

KrSyntax *
kr_cursor_parse_primary(KrCursor *self)
{
  KrSyntax *node = parse_atom(self);
  for (guint n = 0; node != NULL && kr_is_tight(kr_cursor_peek(self), KR_TOKEN_OPEN_BRACKET); n++)
    node = n < KR_MAX_NESTING ? parse_index(self, node) : kr_cursor_fail_nesting(self);
  return node;
}

KrSyntax *
kr_cursor_parse_nested(KrCursor *self, KrLevel level)
{
  if (self->n_prefixes == KR_MAX_NESTING)
    return kr_cursor_fail_nesting(self);
  self->n_prefixes++;
  KrSyntax *node = kr_cursor_parse(self, level);
  self->n_prefixes--;
  return node;
}

static KrSyntax *
parse_prefix(KrCursor *self, KrLevel reach)
{
  KrSyntax *node = new_node(self, KR_SYNTAX_PREFIX, kr_cursor_take(self));
  return adopt(node, kr_cursor_parse_nested(self, reach));
}

/* The first use of @name in @node that @node does not bind itself, or NULL. */
static const KrSyntax *
find_name(const KrSyntax *node, const char *name)
{
  if (node->kind == KR_SYNTAX_NAME && g_str_equal(node->text, name))
    return node;
  for (guint i = 0; i < node->n_children; i++) {
    const KrSyntax *child = node->children[i];
    const KrSyntax *found = find_name(child, name);
    if (found != NULL || (child->kind == KR_SYNTAX_BINDING && g_str_equal(child->text, name)))
      return found;
  }
  return node->extra != NULL ? find_name(node->extra, name) : NULL;
}

gboolean
kr_cursor_parse_bindings(KrCursor *self, GPtrArray *bindings, KrSyntax **guard)
{
  guint first_unbound = 0;
  do {
    KrSyntax *binding = kr_cursor_take_binding(self);
    if (binding == NULL)
      return FALSE;
    g_ptr_array_add(bindings, binding);
    if (kr_cursor_peek(self)->kind == KR_TOKEN_COMMA)
      continue;
    KrSyntax *set =
        kr_cursor_expect(self, KR_TOKEN_IN) ? kr_cursor_parse_nested(self, KR_LEVEL_IFF) : NULL;
    if (set == NULL)
      return FALSE;
    for (; first_unbound < bindings->len; first_unbound++) {
      binding = bindings->pdata[first_unbound];
      /* A shared set is read again for each name, and would find the new name for the old. */
      const KrSyntax *use =
          first_unbound + 1 < bindings->len ? find_name(set, binding->text) : NULL;
      if (use != NULL)
        return kr_cursor_fail(self, use->span,
                              _("‘%s’ is also one of the names that range over this set; give that "
                                "one another name"),
                              use->text) != NULL;
      const KrSpan name = binding->span;
      adopt(binding, set)->span = name;
      kr_cursor_declare(self, binding->text, KR_SYMBOL_LOCAL);
    }
  } while (kr_cursor_accept(self, KR_TOKEN_COMMA));
  if (!kr_cursor_accept(self, KR_TOKEN_IF))
    return TRUE;
  *guard = kr_cursor_parse_nested(self, KR_LEVEL_IFF);
  return *guard != NULL;
}

static KrSyntax *
parse_quantifier(KrCursor *self)
{
  KrSyntax *node = new_node(self, KR_SYNTAX_QUANTIFIER, kr_cursor_take(self));
  if (!kr_cursor_peek(self)->is_word && !self->next->is_subscripted)
    return kr_cursor_fail_here(self,
                               _("expected a name and its set, as in ‘count i in 1..3: muddy[i]’"));
  g_autoptr(GPtrArray) bindings = g_ptr_array_new();
  const guint mark = self->shadowed->len;
  GPtrArray *constants = g_steal_pointer(&self->constants);
  KrSyntax *body = kr_cursor_parse_bindings(self, bindings, &node->extra) &&
                           kr_cursor_expect(self, KR_TOKEN_COLON)
                       ? kr_cursor_parse_nested(self, KR_LEVEL_IFF)
                       : NULL;
  self->constants = constants;
  kr_cursor_forget(self, mark);
  for (guint i = 0; i < bindings->len; i++)
    adopt(node, bindings->pdata[i]);
  return adopt(node, body);
}

static KrSyntax *
parse_if(KrCursor *self)
{
  KrSyntax *node = new_node(self, KR_SYNTAX_IF, kr_cursor_take(self));
  if (!adopt(node, kr_cursor_parse_nested(self, KR_LEVEL_IFF)))
    return NULL;
  if (!kr_cursor_accept(self, KR_TOKEN_THEN))
    return kr_cursor_fail_here(self, _("an ‘if’ goes on with ‘then’ and ‘else’; for knowing if "
                                       "something is so, write ‘knows whether’"));
  if (!adopt(node, kr_cursor_parse_nested(self, KR_LEVEL_IFF)))
    return NULL;
  if (!kr_cursor_accept(self, KR_TOKEN_ELSE))
    return kr_cursor_fail_here(self, _("an ‘if’ needs its ‘else’; for an implication, write ‘->’"));
  return adopt(node, kr_cursor_parse_nested(self, KR_LEVEL_IFF));
}

static KrSyntax *
parse_after(KrCursor *self)
{
  KrSyntax *node = new_node(self, KR_SYNTAX_AFTER, kr_cursor_peek(self));
  while (kr_opens_announcement(kr_cursor_peek(self)->kind)) {
    const KrTokenKind opener = kr_cursor_peek(self)->kind;
    if (!adopt(node, kr_cursor_parse_bracketed(self)))
      return NULL;
    node->children[node->n_children - 1]->joint =
        opener == KR_TOKEN_OPEN_BRACKET ? opener : KR_TOKEN_OPEN_ANGLE;
  }
  return adopt(node, kr_cursor_parse_nested(self, KR_LEVEL_COMPARISON));
}

/* Finishes an agent whose name has been taken. */
static KrSyntax *
finish_agent(KrCursor *self, KrSyntax *name)
{
  const gboolean is_indexed = kr_is_tight(kr_cursor_peek(self), KR_TOKEN_OPEN_BRACKET) &&
                              kr_may_be_family(self, name->text);
  return is_indexed ? parse_index(self, name) : name;
}

static gboolean
report_run_on_agent(KrCursor *self, const char *word, KrSpan span)
{
  const gsize length = kr_measure_run_on_agent(self, word);
  if (length > 0)
    kr_cursor_fail(self, span, _("unknown name ‘%s’; put a space after the agent ‘%.*s’"), word,
                   (int)length, word);
  return length > 0;
}

static KrSyntax *
parse_agents(KrCursor *self)
{
  const KrToken *token = kr_cursor_peek(self);
  if (token->kind == KR_TOKEN_OPEN_BRACE || token->kind == KR_TOKEN_OPEN_BRACKET)
    return parse_set(self);
  if (token->kind == KR_TOKEN_OPEN_PAREN)
    return kr_cursor_parse_bracketed(self);
  if (!token->is_word)
    return kr_cursor_fail_here(self, _("expected an agent’s name, as in ‘K_a p’"));
  if (report_run_on_agent(self, token->text, token->span))
    return NULL;
  if (kr_cursor_kind_of_token(self, token) == KR_SYMBOL_FUNCTION)
    return parse_name(self);
  return finish_agent(self, new_node(self, KR_SYNTAX_NAME, kr_cursor_take(self)));
}

static KrSyntax *
parse_modal(KrCursor *self)
{
  const KrToken *token = kr_cursor_take(self);
  const KrToken *next = kr_cursor_peek(self);
  KrSyntax *node = new_node(self, KR_SYNTAX_MODAL, token);
  if (token->is_subscripted ||
      (kr_token_is_modal(token->kind) &&
       (kr_is_tight(next, KR_TOKEN_OPEN_BRACE) || kr_is_tight(next, KR_TOKEN_OPEN_BRACKET) ||
        kr_is_spaced_agent(self, next)))) {
    node->extra = parse_agents(self);
    if (node->extra == NULL || kr_cursor_report_agents(self, token, node->extra))
      return NULL;
  }
  return adopt(node, kr_cursor_parse_nested(self, KR_LEVEL_COMPARISON));
}

static KrSyntax *
parse_joined_modal(KrCursor *self, KrTokenKind kind, gsize length)
{
  const KrToken *token = kr_cursor_take(self);
  KrSyntax *node = new_node(self, KR_SYNTAX_MODAL, token);
  KrSyntax *agent = new_node(self, KR_SYNTAX_NAME, token);
  agent->text += length;
  /* Invisible characters may stand between the operator's letters. */
  const char *text = self->source->text;
  agent->span.start =
      (guint32)(strchr(text + token->span.start, token->text[length - 1]) + 1 - text);
  if (report_run_on_agent(self, agent->text, agent->span))
    return NULL;
  node->op = kind;
  node->extra = finish_agent(self, agent);
  return node->extra != NULL ? adopt(node, kr_cursor_parse_nested(self, KR_LEVEL_COMPARISON))
                             : NULL;
}

/* Takes "that" or "whether", unless it is a declared name standing as the whole operand. */
static gboolean
accept_conjunction(KrCursor *self, KrTokenKind kind)
{
  const KrToken *token = kr_cursor_peek(self);
  const KrToken *next = kr_cursor_after(self, token);
  const gboolean has_operand =
      kr_only_begins_operand(self, next) || next->kind == KR_TOKEN_OPEN_PAREN || next->kind == kind;
  return (has_operand || !kr_is_declared(self, token)) && kr_cursor_accept(self, kind);
}

static KrSyntax *
parse_knows(KrCursor *self, KrSyntax *agent)
{
  KrTokenKind verb = kr_cursor_take(self)->kind;
  const gboolean is_negated = verb == KR_TOKEN_DOES || verb == KR_TOKEN_DOESNT;
  if (verb == KR_TOKEN_DOES && !kr_cursor_accept(self, KR_TOKEN_NOT))
    return kr_cursor_fail_here(self, _("expected ‘does not know’"));
  if (is_negated) {
    verb = kr_cursor_accept(self, KR_TOKEN_BELIEVE) ? KR_TOKEN_BELIEVES : KR_TOKEN_KNOWS;
    if (verb == KR_TOKEN_KNOWS && !kr_cursor_expect(self, KR_TOKEN_KNOW))
      return NULL;
  }
  KrSyntax *node = kr_tree_add_node(self->tree, KR_SYNTAX_MODAL, agent->span);
  node->extra = agent;
  node->is_worded = TRUE;
  node->op = verb == KR_TOKEN_BELIEVES ? KR_TOKEN_B : KR_TOKEN_KNOWS;
  if (accept_conjunction(self, KR_TOKEN_THAT))
    node->op = verb == KR_TOKEN_BELIEVES ? KR_TOKEN_B : KR_TOKEN_K;
  else if (verb == KR_TOKEN_KNOWS && accept_conjunction(self, KR_TOKEN_WHETHER))
    node->op = KR_TOKEN_KW;
  if (!adopt(node, kr_cursor_parse_nested(self, KR_LEVEL_COMPARISON)))
    return NULL;
  if (!is_negated)
    return node;
  KrSyntax *negation = kr_tree_add_node(self->tree, KR_SYNTAX_PREFIX, node->span);
  negation->op = KR_TOKEN_NOT;
  negation->is_worded = TRUE;
  return adopt(negation, node);
}

static KrSyntax *
parse_operand(KrCursor *self)
{
  const KrToken *token = kr_cursor_peek(self);
  const KrTokenKind kind = kr_operand_kind(self, token);
  if (kind == KR_TOKEN_NOT)
    return parse_prefix(self, KR_LEVEL_COMPARISON);
  if (kind == KR_TOKEN_MINUS)
    return parse_prefix(self, KR_LEVEL_OPERAND);
  if (kind == KR_TOKEN_BANG)
    return parse_prefix(self, KR_LEVEL_IFF);
  if (kind == KR_TOKEN_IF)
    return parse_if(self);
  if (kr_begins_update(self, token))
    return kr_cursor_parse_update(self, kr_cursor_take(self));
  if (kind >= KR_TOKEN_FORALL && kind <= KR_TOKEN_SUM)
    return parse_quantifier(self);
  if (kind >= KR_TOKEN_BOX && kind <= KR_TOKEN_C && !kr_is_misspelt_name(self, token))
    return parse_modal(self);
  if (kr_opens_announcement(kind))
    return parse_after(self);
  if (kind == KR_TOKEN_NAME && !kr_is_declared(self, token) && !kr_is_new_constant(self, token)) {
    gsize length = 0;
    const KrTokenKind modal = kr_joined_modal(self, token->text, &length);
    if (modal != KR_TOKEN_NAME && kr_may_begin_operand(self, kr_cursor_after(self, token)))
      return parse_joined_modal(self, modal, length);
    if (kr_cursor_report_operator_case(self, token))
      return NULL;
    const KrTokenKind misspelt = kr_misspelt_joined_modal(self, token, &length);
    if (misspelt != KR_TOKEN_NAME)
      return parse_joined_modal(self, misspelt, length);
  }
  KrSyntax *primary = kr_cursor_parse_primary(self);
  const KrTokenKind next = kr_cursor_peek(self)->kind;
  return primary != NULL && next >= KR_TOKEN_KNOWS && next <= KR_TOKEN_DOESNT
             ? parse_knows(self, primary)
             : primary;
}

static KrLevel
next_level(KrCursor *self)
{
  const KrTokenKind kind = kr_infix_kind(self, kr_cursor_peek(self));
  const gboolean closes =
      kind == KR_TOKEN_GREATER && self->opener != NULL && self->opener->kind == KR_TOKEN_LESS;
  return closes ? KR_LEVEL_NONE : kr_token_level(kind);
}

/* Autocorrect makes "x—1" of "x--1", but a person may also type it for "x-1". */
static void
warn_of_long_dash(KrCursor *self, const KrToken *minus)
{
  if (minus->span.origin == KR_ORIGIN_FILE && !minus->follows_space && !minus[1].follows_space &&
      g_utf8_get_char(self->source->text + minus->span.start) == U'—')
    g_ptr_array_add(self->errors,
                    kr_error_new(KR_ERROR_WARNING, minus->span,
                                 _("this long dash is read as one minus sign; write ‘-’ for that, "
                                   "or ‘- -’ if it was two")));
}

static KrSyntax *
parse_chain(KrCursor *self, KrSyntax *first, KrLevel level)
{
  KrSyntax *chain = adopt(kr_tree_add_node(self->tree, KR_SYNTAX_CHAIN, first->span), first);
  while (next_level(self) == level) {
    const KrTokenKind kind = kr_infix_kind(self, kr_cursor_peek(self));
    const KrToken *joint = kr_cursor_take(self);
    if (kind != joint->kind)
      kr_cursor_take(self);
    if (kind == KR_TOKEN_MINUS)
      warn_of_long_dash(self, joint);
    if (level == KR_LEVEL_RANGE && self->allows_open_range && chain->n_children == 1 &&
        kr_cursor_peek(self)->kind <= KR_TOKEN_NEWLINE) {
      chain->kind = KR_SYNTAX_OPEN_RANGE;
      chain->span.end = joint->span.end;
      break;
    }
    const KrTokenKind next = kr_cursor_peek(self)->kind;
    if (level == KR_LEVEL_RANGE && (next == KR_TOKEN_CLOSE_BRACKET || next == KR_TOKEN_COLON))
      return kr_cursor_fail(
          self, kr_span_join(chain->span, joint->span),
          _("an open range can only be the whole domain of a variable; give this one an end"));
    if (!adopt(chain, kr_cursor_parse(self, level + 1)))
      return NULL;
    chain->children[chain->n_children - 1]->joint = kind;
  }
  return chain;
}

KrSyntax *
kr_cursor_parse(KrCursor *self, KrLevel level)
{
  KrSyntax *node = parse_operand(self);
  while (node != NULL && next_level(self) >= level)
    node = parse_chain(self, node, next_level(self));
  return node;
}

KrSyntax *
kr_cursor_parse_item(KrCursor *self)
{
  return kr_cursor_parse(self, KR_LEVEL_UNION);
}

gboolean
kr_cursor_parse_value(KrCursor *self, KrSyntax **value)
{
  *value = kr_cursor_parse(self, KR_LEVEL_UNION);
  return *value != NULL;
}

KrSyntax *
kr_cursor_parse_to_end(KrCursor *self)
{
  KrSyntax *node = kr_cursor_parse_item(self);
  while (node != NULL && kr_cursor_accept(self, KR_TOKEN_NEWLINE))
    continue;
  if (node != NULL && kr_cursor_peek(self)->kind != KR_TOKEN_END)
    return kr_cursor_fail_here(self, kr_advise_after_formula(kr_cursor_peek(self)));
  return node;
}
