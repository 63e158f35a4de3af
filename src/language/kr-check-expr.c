/* Names, literals, indexes, quantifiers and abbreviations. */
#include <glib/gi18n.h>

#include "language/kr-checker.h"
#include "logic/kr-columns.h"

/* Sugar adds levels, but never this many to text that is within the limit. */
#define DEEPEST_EXPR (4 * KR_MAX_NESTING)

KrValue
kr_checker_new_slot(void)
{
  static gssize last = KR_SLOT_FOUND;
  return g_atomic_pointer_add(&last, 1) + 1;
}

static KrExpr *
constant(const KrType *type, KrSpan span, KrValue value)
{
  return kr_expr_leaf(KR_EXPR_CONSTANT, type, span, value);
}

KrExpr *
kr_check_has_type(KrChecker *self, KrSpan span, KrExpr *expr, KrTypeKind kind)
{
  static const char *const wanted[] = {
      /* Translators: in these, %s is a type such as "integer". */
      [KR_TYPE_BOOLEAN] = N_("a formula is needed here, but this has type %s; compare it with "
                             "something, as in ‘x = 1’"),
      [KR_TYPE_INTEGER] = N_("an integer is needed here, but this has type %s"),
      [KR_TYPE_AGENT] = N_("one agent is needed here, but this has type %s"),
      [KR_TYPE_SET] = N_("a set such as ‘1..3’ or ‘{1, 2}’ is needed here, but this has type %s"),
  };
  if (expr == NULL || expr->type->kind == kind)
    return expr;
  g_autoptr(KrExpr) other = expr;
  /* A member of {} never has a value, so it serves as anything. */
  if (other->type->kind == KR_TYPE_ANY) {
    g_autoptr(GPtrArray) args = kr_expr_list_new();
    for (guint i = 0; i < other->n_args; i++)
      g_ptr_array_add(args, kr_expr_ref(other->args[i]));
    return kr_expr_new_from_list(
        other->kind, kind == KR_TYPE_SET ? kr_type_set(other->type) : kr_type_simple(kind),
        other->span, other->value, args, other->ops);
  }
  if (other->kind == KR_EXPR_SUM && kind == KR_TYPE_BOOLEAN)
    return kr_checker_fail_reach(self, span);
  if (other->type == KR_BOOLEAN && kind == KR_TYPE_INTEGER)
    return kr_checker_fail(self, span,
                           _("an integer is needed here, but this is a formula; write ‘if p then 1 "
                             "else 0’, or use ‘count’"));
  return kr_checker_fail_type(self, span, _(wanted[kind]), other->type);
}

KrExpr *
kr_check_as(KrChecker *self, const KrSyntax *node, KrTypeKind kind)
{
  return kr_check_has_type(self, node->span, kr_check(self, node), kind);
}

KrExpr *
kr_check_is_constant(KrChecker *self, KrSpan span, KrExpr *expr)
{
  if (expr == NULL || kr_expr_is_constant(expr))
    return expr;
  g_autoptr(KrExpr) owned = expr;
  if (self->n_updates > 0 && expr->uses == 0 && expr->lowest_free_slot != KR_NO_SLOT &&
      expr->lowest_free_slot != KR_SLOT_FOUND) {
    self->needed_slot = MIN(self->needed_slot, expr->lowest_free_slot);
    return NULL;
  }
  if (expr->uses != 0 || expr->lowest_free_slot != KR_NO_SLOT)
    return kr_checker_fail(self, span,
                           _("this must not depend on the world or the model; use only numbers, "
                             "parameters and constants here"));
  const KrColumns columns =
      kr_columns_make(&self->program->description->signature, NULL, self->watch);
  GError *error = NULL;
  KrValue value = 0;
  if (!kr_columns_evaluate_once(&columns, expr, &value, &error))
    return kr_checker_report(self, error);
  return constant(expr->type, span, value);
}

GPtrArray *
kr_check_children(KrChecker *self, const KrSyntax *node)
{
  g_autoptr(GPtrArray) children = kr_expr_list_new();
  gboolean is_sound = TRUE;
  for (guint i = 0; i < node->n_children; i++) {
    g_ptr_array_add(children, kr_check(self, node->children[i]));
    is_sound = is_sound && children->pdata[i] != NULL;
  }
  return is_sound ? g_steal_pointer(&children) : NULL;
}

static KrExpr *
check_number(KrChecker *self, KrSpan span, const char *sign, const char *digits)
{
  g_autofree char *text = g_strconcat(sign, digits, NULL);
  gint64 value = 0;
  if (!g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &value, NULL))
    return kr_checker_fail(self, span, _("this number does not fit in 64 bits; use a smaller one"));
  return constant(KR_INTEGER, span, value);
}

static KrExpr *
check_literal(KrChecker *self, const KrSyntax *node)
{
  switch (node->op) {
  case KR_TOKEN_NUMBER:
    return check_number(self, node->span, "", node->text);
  case KR_TOKEN_DECIMAL:
    return kr_checker_fail(self, node->span,
                           _("numbers here are whole; for a range write two dots, as in ‘1..5’"));
  case KR_TOKEN_FOUND:
    if (!self->has_found)
      return kr_checker_fail(self, node->span,
                             _("‘found’ has a value only after ‘search’ or ‘plan’"));
    return kr_expr_leaf(KR_EXPR_BOUND, KR_INTEGER, node->span, KR_SLOT_FOUND);
  default:
    return constant(KR_BOOLEAN, node->span, node->op == KR_TOKEN_TRUE);
  }
}

static gpointer
fail_action_as_value(KrChecker *self, const KrSyntax *node)
{
  return kr_checker_fail(
      self, node->span,
      _("‘%s’ is an action; write ‘do %s’ as a step, or ‘[do %s]’ before a formula"), node->text,
      node->text, node->text);
}

static KrExpr *
check_name(KrChecker *self, const KrSyntax *node)
{
  const KrSymbol *symbol = kr_scope_lookup(&self->scope, node->text);
  if (symbol == NULL)
    return kr_checker_fail_unknown(self, node);
  if (symbol->action != NULL)
    return fail_action_as_value(self, node);
  if (symbol->definition != NULL)
    return kr_checker_fail(self, node->span, _("‘%s’ needs its arguments, in parentheses after it"),
                           node->text);
  if (!self->has_found && symbol->value != NULL && symbol->value->lowest_free_slot == KR_SLOT_FOUND)
    return kr_checker_fail(self, node->span,
                           _("‘found’ has a value only after ‘search’ or ‘plan’"));
  if (self->depth + symbol->height > KR_MAX_NESTING)
    return kr_checker_fail_nesting(self, node->span);
  self->deepest = MAX(self->deepest, self->depth + symbol->height);
  if (symbol->value != NULL && symbol->value->n_args == 0)
    return kr_expr_leaf(symbol->value->kind, symbol->value->type, node->span, symbol->value->value);
  return symbol->value != NULL ? kr_expr_ref(symbol->value) : NULL;
}

static const KrSymbol *
family_named(const KrChecker *self, const KrSyntax *node)
{
  const KrSymbol *symbol =
      node->kind == KR_SYNTAX_NAME ? kr_scope_lookup(&self->scope, node->text) : NULL;
  return symbol != NULL && symbol->members != NULL ? symbol : NULL;
}

gboolean
kr_check_abbreviation(KrChecker *self, const KrSyntax *node, KrSymbol *symbol)
{
  const guint deepest = self->deepest;
  self->deepest = self->depth;
  symbol->value = kr_check(self, node);
  symbol->height = self->deepest - self->depth;
  self->deepest = deepest;
  const KrSymbol *family = family_named(self, node);
  if (family != NULL) {
    symbol->members = g_ptr_array_ref(family->members);
    symbol->keys = kr_expr_ref(family->keys);
  }
  return symbol->value != NULL;
}

/* Arguments become expressions in the caller's scope. An expression has no value until it is
 * evaluated where it stands, so this passes them by name and cannot capture. */
gboolean
kr_checker_begin_expansion(KrChecker *self, const KrSyntax *node, const KrSymbol *symbol,
                           const GPtrArray *parameters, KrExpansion *expansion)
{
  if (node->n_children != parameters->len)
    return kr_checker_fail(
               self, node->span,
               ngettext("‘%s’ takes %u argument", "‘%s’ takes %u arguments", parameters->len),
               node->text, parameters->len) != NULL;
  if (self->n_expansions == KR_MAX_NESTING)
    return kr_checker_fail_nesting(self, node->span) != NULL;
  g_autoptr(KrSymbol) locals = kr_symbol_ref(symbol->outer);
  gboolean is_sound = TRUE;
  for (guint i = 0; i < parameters->len; i++) {
    g_autoptr(KrSymbol) outer = g_steal_pointer(&locals);
    locals = kr_symbol_new(KR_SYMBOL_LOCAL, parameters->pdata[i], outer);
    if (self->sought != NULL) {
      locals->syntax = node->children[i];
      locals->caller = kr_symbol_ref(self->scope.locals);
      locals->caller_horizon = self->scope.horizon;
    }
    is_sound = kr_check_abbreviation(self, node->children[i], locals) && is_sound;
  }
  if (!is_sound)
    return FALSE;
  *expansion = (KrExpansion){self->scope, self->use, g_steal_pointer(&locals)};
  self->scope = (KrScope){self->scope.globals, symbol->serial, expansion->locals};
  self->use = self->use != NULL ? self->use : node;
  self->n_expansions++;
  return TRUE;
}

void
kr_checker_end_expansion(KrChecker *self, const KrExpansion *expansion)
{
  self->n_expansions--;
  self->use = expansion->use;
  self->scope = expansion->scope;
  kr_symbol_unref(expansion->locals);
}

static KrExpr *
expand_function(KrChecker *self, const KrSyntax *node, const KrSymbol *function)
{
  KrExpansion expansion = {0};
  if (!kr_checker_begin_expansion(self, node, function, function->definition->items, &expansion))
    return NULL;
  KrExpr *expr = kr_check(self, function->definition->value);
  kr_checker_end_expansion(self, &expansion);
  return expr;
}

static KrExpr *
check_call(KrChecker *self, const KrSyntax *node)
{
  const KrSymbol *symbol = kr_scope_lookup(&self->scope, node->text);
  if (kr_is_builtin(node->text))
    return kr_check_builtin(self, node);
  if (symbol == NULL)
    return kr_checker_fail_unknown(self, node);
  if (symbol->action != NULL)
    return fail_action_as_value(self, node);
  return symbol->value == NULL
             ? NULL
             : kr_checker_fail(self, node->span,
                               _("‘%s’ takes no arguments; to index it, write square brackets"),
                               node->text);
}

static KrExpr *
select_member(KrChecker *self, const KrSyntax *node, KrExpr *const *members, const KrType *type,
              const KrExpr *keys, const KrExpr *key)
{
  if (kr_type_unify(key->type, keys->type->parts[0]) == NULL)
    return kr_checker_fail_type(self, node->children[1]->span,
                                _("the index here must have type %s"), keys->type->parts[0]);
  if (kr_expr_is_constant(key) && kr_set_contains(keys->value, key->value))
    return kr_expr_ref(members[kr_set_rank(keys->value, key->value)]);
  if (type == NULL)
    return kr_checker_fail(self, node->span,
                           _("index out of range, or not fixed although the parts differ in type; "
                             "tuples count from 1"));
  g_autoptr(GPtrArray) args = kr_expr_list_new();
  g_ptr_array_add(args, kr_expr_ref(key));
  for (guint64 i = 0; i < kr_set_size(keys->value); i++)
    g_ptr_array_add(args, kr_expr_ref(members[i]));
  return kr_expr_new_from_list(KR_EXPR_SELECT, type, node->span, keys->value, args, NULL);
}

static KrExpr *
check_index(KrChecker *self, const KrSyntax *node)
{
  g_autoptr(GPtrArray) children = kr_check_children(self, node);
  if (children == NULL)
    return NULL;
  const KrExpr *base = children->pdata[0];
  const KrExpr *key = children->pdata[1];
  const KrSymbol *family = family_named(self, node->children[0]);
  if (family != NULL) {
    const KrType *type =
        base->type->n_parts > 0 ? base->type->parts[0] : kr_type_simple(KR_TYPE_ANY);
    return select_member(self, node, (KrExpr *const *)family->members->pdata, type, family->keys,
                         key);
  }
  if (base->type->kind != KR_TYPE_TUPLE)
    return kr_checker_fail_type(self, node->span,
                                _("only tuples and families have an index, but this has type %s; "
                                  "for an announcement, put a space before ‘[’"),
                                base->type);

  const KrType *type = kr_type_simple(KR_TYPE_ANY);
  for (guint i = 0; i < base->type->n_parts && type != NULL; i++)
    type = kr_type_unify(type, base->type->parts[i]);
  g_autoptr(KrExpr) keys =
      constant(kr_type_set(KR_INTEGER), node->span, kr_set_new_range(1, base->type->n_parts));
  g_autoptr(GPtrArray) parts = kr_expr_list_new();
  for (guint i = 0; i < base->type->n_parts; i++)
    g_ptr_array_add(parts, kr_expr_applies(base, KR_OP_TUPLE)
                               ? kr_expr_ref(base->args[i])
                               : kr_expr_binary(KR_OP_INDEX, base->type->parts[i], node->span,
                                                kr_expr_ref(base), kr_expr_integer(i + 1)));
  return select_member(self, node, (KrExpr *const *)parts->pdata, type, keys, key);
}

static KrExpr *
check_collection(KrChecker *self, const KrSyntax *node)
{
  g_autoptr(GPtrArray) parts = kr_check_children(self, node);
  if (parts == NULL)
    return NULL;
  g_autofree const KrType **types = g_new(const KrType *, parts->len + 1);
  const KrType *member = kr_type_simple(KR_TYPE_ANY);
  for (guint i = 0; i < parts->len; i++) {
    types[i] = ((KrExpr *)parts->pdata[i])->type;
    const KrType *both = node->kind == KR_SYNTAX_SET ? kr_type_unify(member, types[i]) : member;
    if (both == NULL)
      return kr_checker_fail_type(
          self, node->children[i]->span,
          _("the members of a set have one type, and the earlier ones have type %s"), member);
    member = both;
  }
  if (node->kind == KR_SYNTAX_SET)
    return kr_expr_new_from_list(KR_EXPR_APPLY, kr_type_set(member), node->span, KR_OP_SET, parts,
                                 NULL);
  return kr_expr_new_from_list(KR_EXPR_APPLY, kr_type_tuple(types, parts->len), node->span,
                               KR_OP_TUPLE, parts, NULL);
}

static KrExpr *
check_prefix(KrChecker *self, const KrSyntax *node)
{
  const KrSyntax *child = node->children[0];
  if (node->op == KR_TOKEN_BANG)
    return kr_checker_fail(self,
                           (KrSpan){node->span.start, node->span.start + 1, node->span.origin},
                           _("‘!’ is not negation, since ‘[!p]’ announces p; write ‘~’"));
  if (node->op == KR_TOKEN_MINUS && child->kind == KR_SYNTAX_LITERAL &&
      child->op == KR_TOKEN_NUMBER)
    return check_number(self, node->span, "-", child->text);
  KrExpr *operand =
      kr_check_as(self, child, node->op == KR_TOKEN_NOT ? KR_TYPE_BOOLEAN : KR_TYPE_INTEGER);
  if (operand == NULL)
    return NULL;
  return node->op == KR_TOKEN_NOT
             ? kr_expr_not(operand)
             : kr_expr_binary(KR_OP_SUBTRACT, KR_INTEGER, node->span, kr_expr_integer(0), operand);
}

static KrExpr *
check_if(KrChecker *self, const KrSyntax *node)
{
  g_autoptr(GPtrArray) parts = kr_check_children(self, node);
  if (parts == NULL)
    return NULL;
  parts->pdata[0] =
      kr_check_has_type(self, node->children[0]->span, parts->pdata[0], KR_TYPE_BOOLEAN);
  const KrType *first = ((KrExpr *)parts->pdata[1])->type;
  const KrType *type = kr_type_unify(first, ((KrExpr *)parts->pdata[2])->type);
  if (type == NULL)
    return kr_checker_fail_type(
        self, node->children[2]->span,
        _("both results of an ‘if’ have one type, and the first has type %s"), first);
  return parts->pdata[0] != NULL
             ? kr_expr_new_from_list(KR_EXPR_IF, type, node->span, 0, parts, NULL)
             : NULL;
}

static KrExpr *
check_body(KrChecker *self, const KrSyntax *quantifier)
{
  const KrSyntax *node = kr_syntax_last_child(quantifier);
  if (quantifier->op == KR_TOKEN_SUM && kr_syntax_level(node) <= KR_LEVEL_COMPARISON)
    return kr_checker_fail_reach(self, quantifier->span);
  const KrSyntax *counted = self->counted;
  self->counted = quantifier->op == KR_TOKEN_COUNT ? node : NULL;
  KrExpr *body =
      kr_check_as(self, node, quantifier->op == KR_TOKEN_SUM ? KR_TYPE_INTEGER : KR_TYPE_BOOLEAN);
  self->counted = counted;
  return body;
}

static KrExpr *
check_guarded_body(KrChecker *self, const KrSyntax *node)
{
  g_autoptr(KrExpr) guard =
      node->extra != NULL ? kr_check_as(self, node->extra, KR_TYPE_BOOLEAN) : kr_expr_boolean(TRUE);
  g_autoptr(KrExpr) body = check_body(self, node);
  if (guard == NULL || body == NULL)
    return NULL;
  if (node->op == KR_TOKEN_FORALL)
    return kr_expr_pair(KR_EXPR_OR, kr_expr_not(g_steal_pointer(&guard)), g_steal_pointer(&body));
  if (node->op != KR_TOKEN_SUM)
    return kr_expr_pair(KR_EXPR_AND, g_steal_pointer(&guard), g_steal_pointer(&body));
  return kr_expr_new(
      KR_EXPR_IF, KR_INTEGER, node->span, 0,
      (KrExpr *[]){g_steal_pointer(&guard), g_steal_pointer(&body), kr_expr_integer(0)}, NULL, 3);
}

static KrExpr *check_quantifier(KrChecker *self, const KrSyntax *node, guint n_bound);

/* The rest of a quantifier, with the name at @n_bound standing for @value, which it takes over. */
static KrExpr *
check_with_bound(KrChecker *self, const KrSyntax *node, guint n_bound, KrExpr *value)
{
  const guint levels = n_bound > 0;
  g_autoptr(KrSymbol) bound =
      kr_symbol_new(KR_SYMBOL_LOCAL, node->children[n_bound], self->scope.locals);
  bound->value = value;
  self->scope.locals = bound;
  self->depth += levels;
  self->deepest = MAX(self->deepest, self->depth);
  KrExpr *body = check_quantifier(self, node, n_bound + 1);
  self->depth -= levels;
  self->scope.locals = bound->outer;
  return body;
}

/* For a name on which the events or links of an action depend. Takes over @set. */
static KrExpr *
write_out_quantifier(KrChecker *self, const KrSyntax *node, guint n_bound, KrExpr *set)
{
  const KrSpan span = node->children[n_bound]->children[0]->span;
  self->needed_slot = KR_NO_SLOT;
  self->n_updates++;
  g_autoptr(KrExpr) members = kr_check_is_constant(self, span, set);
  self->n_updates--;
  if (members == NULL)
    return NULL;
  const gboolean is_sum = node->op != KR_TOKEN_FORALL && node->op != KR_TOKEN_EXISTS;
  g_autoptr(GPtrArray) parts = kr_expr_list_new();
  if (is_sum)
    g_ptr_array_add(parts, kr_expr_integer(0));
  for (guint64 i = 0; i < kr_set_size(members->value); i++) {
    KrExpr *part =
        check_with_bound(self, node, n_bound,
                         constant(members->type->parts[0], span, kr_set_get(members->value, i)));
    if (part == NULL)
      return NULL;
    g_ptr_array_add(parts, part);
  }
  if (!is_sum)
    return kr_expr_new_from_list(node->op == KR_TOKEN_FORALL ? KR_EXPR_AND : KR_EXPR_OR, KR_BOOLEAN,
                                 node->span, 0, parts, NULL);
  g_autofree guint8 *ops = memset(g_malloc(parts->len), KR_OP_ADD, parts->len);
  return kr_expr_new_from_list(KR_EXPR_CHAIN, KR_INTEGER, node->span, 0, parts, ops);
}

/* `count` is a sum of booleans, which are 0 and 1. */
static KrExpr *
check_quantifier(KrChecker *self, const KrSyntax *node, guint n_bound)
{
  if (n_bound + 1 == node->n_children)
    return check_guarded_body(self, node);
  /* Each binding after the first is one more level. */
  const guint levels = n_bound > 0;
  if (self->depth + levels > KR_MAX_NESTING)
    return kr_checker_fail_nesting(self, node->span);
  const KrSyntax *binding = node->children[n_bound];
  g_autoptr(KrExpr) set = kr_check_as(self, binding->children[0], KR_TYPE_SET);
  const KrValue slot = kr_checker_new_slot();
  g_autoptr(KrExpr) body = check_with_bound(
      self, node, n_bound,
      set != NULL ? kr_expr_leaf(KR_EXPR_BOUND, set->type->parts[0], binding->span, slot) : NULL);
  if (self->needed_slot == slot)
    return write_out_quantifier(self, node, n_bound, g_steal_pointer(&set));
  if (set == NULL || body == NULL)
    return NULL;
  const KrExprKind kind = node->op == KR_TOKEN_FORALL
                              ? KR_EXPR_FORALL
                              : (node->op == KR_TOKEN_EXISTS ? KR_EXPR_EXISTS : KR_EXPR_SUM);
  return kr_expr_new(kind, kind == KR_EXPR_SUM ? KR_INTEGER : KR_BOOLEAN, node->span, slot,
                     (KrExpr *[]){g_steal_pointer(&set), g_steal_pointer(&body)}, NULL, 2);
}

static KrExpr *
check_worlds(KrChecker *self, const KrSyntax *node)
{
  KrExpr *formula = node->n_children > 0 ? kr_check_as(self, node->children[0], KR_TYPE_BOOLEAN)
                                         : kr_expr_boolean(TRUE);
  return formula != NULL ? kr_expr_new(KR_EXPR_WORLDS, KR_INTEGER, node->span, 0, &formula, NULL, 1)
                         : NULL;
}

static KrExpr *
check_node(KrChecker *self, const KrSyntax *node)
{
  switch (node->kind) {
  case KR_SYNTAX_LITERAL:
    return check_literal(self, node);
  case KR_SYNTAX_NAME:
    return check_name(self, node);
  case KR_SYNTAX_CALL:
    return check_call(self, node);
  case KR_SYNTAX_INDEX:
    return check_index(self, node);
  case KR_SYNTAX_TUPLE:
  case KR_SYNTAX_SET:
    return check_collection(self, node);
  case KR_SYNTAX_PREFIX:
    return check_prefix(self, node);
  case KR_SYNTAX_CHAIN:
    return kr_check_chain(self, node);
  case KR_SYNTAX_IF:
    return check_if(self, node);
  case KR_SYNTAX_QUANTIFIER:
    return check_quantifier(self, node, 0);
  case KR_SYNTAX_MODAL:
    return kr_check_modal(self, node);
  case KR_SYNTAX_AFTER:
    return kr_check_after(self, node);
  case KR_SYNTAX_UPDATE:
    return kr_checker_fail(
        self, node->span,
        _("this is not a formula; put it in brackets before one, as in ‘[do peek.seen] p’"));
  case KR_SYNTAX_WORLDS:
    return check_worlds(self, node);
  default:
    return kr_checker_fail(
        self, node->span,
        _("an open range can only be the whole domain of a variable; give this one an end"));
  }
}

/* Folding leaves large sets alone, as it cannot be stopped. Here it can, and a domain or a
 * condition that is constant lets the engines take their fast paths. Takes over @expr. */
static KrExpr *
finish_folding(KrChecker *self, KrExpr *expr)
{
  if (expr == NULL || expr->kind != KR_EXPR_CHAIN || expr->type->kind != KR_TYPE_SET ||
      expr->uses != 0 || expr->lowest_free_slot != KR_NO_SLOT)
    return expr;
  g_autoptr(KrExpr) owned = expr;
  const KrColumns columns =
      kr_columns_make(&self->program->description->signature, NULL, self->watch);
  KrValue value = 0;
  if (kr_columns_evaluate_once(&columns, expr, &value, NULL))
    return constant(expr->type, expr->span, value);
  /* Any fault is left for the evaluator, since it may be guarded. */
  GError *error = NULL;
  return kr_watch_check(self->watch, &error) ? g_steal_pointer(&owned)
                                             : kr_checker_report(self, error);
}

KrExpr *
kr_check(KrChecker *self, const KrSyntax *node)
{
  const KrSymbol *called =
      node->kind == KR_SYNTAX_CALL ? kr_scope_lookup(&self->scope, node->text) : NULL;
  const gboolean expands = called != NULL && called->definition != NULL;
  const guint levels = node->n_children > 0 && !expands;
  if (!kr_checker_spend(self, node->span, 1))
    return NULL;
  if (self->depth + levels > KR_MAX_NESTING)
    return kr_checker_fail_nesting(self, node->span);
  self->depth += levels;
  self->deepest = MAX(self->deepest, self->depth);
  g_autoptr(KrExpr) expr =
      finish_folding(self, expands ? expand_function(self, node, called) : check_node(self, node));
  self->depth -= levels;
  if (expr != NULL && expr->depth > DEEPEST_EXPR)
    return kr_checker_fail_nesting(self, node->span);
  if (expr != NULL && expr->size > KR_MAX_EXPANSION)
    return kr_checker_report(
        self, kr_error_new(KR_ERROR_LIMIT, node->span,
                           _("written out, this passes the limit of 40 million terms")));
  return g_steal_pointer(&expr);
}
