/* The way in for any expression, and the kinds that have no file of their own. */
#include <glib/gi18n.h>

#include "language/kr-checker.h"
#include "logic/kr-columns.h"

/* Sugar adds levels, but never this many to text that is within the limit. */
#define DEEPEST_EXPR (4 * KR_MAX_NESTING)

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
  return kr_expr_constant(expr->type, span, value);
}

static gboolean
is_truth_value(const KrExpr *expr, gboolean value)
{
  return expr != NULL && expr->type == KR_BOOLEAN && kr_expr_is_constant(expr) &&
         expr->value == value;
}

/* Whether a constant among the @checked children of @node rules out the next one. */
static gboolean
rules_out_next(const KrSyntax *node, const GPtrArray *checked, gboolean was_ruled_out)
{
  const guint next = checked->len;
  const KrLevel level = node->kind == KR_SYNTAX_CHAIN ? kr_syntax_level(node) : KR_LEVEL_NONE;
  if (next == 0)
    return FALSE;
  if (node->kind == KR_SYNTAX_IF)
    return is_truth_value(checked->pdata[0], next == 2);
  if (level == KR_LEVEL_OR)
    return node->children[next]->joint != KR_TOKEN_XOR &&
           (was_ruled_out || (next == 1 && is_truth_value(checked->pdata[0], TRUE)));
  return (level == KR_LEVEL_AND || level == KR_LEVEL_IMPLIES) &&
         (was_ruled_out || is_truth_value(checked->pdata[next - 1], FALSE));
}

GPtrArray *
kr_check_children(KrChecker *self, const KrSyntax *node)
{
  g_autoptr(GPtrArray) children = kr_expr_list_new();
  gboolean is_sound = TRUE;
  gboolean is_ruled_out = FALSE;
  for (guint i = 0; i < node->n_children; i++) {
    is_ruled_out = rules_out_next(node, children, is_ruled_out);
    self->n_ruled_out += is_ruled_out;
    g_ptr_array_add(children, kr_check(self, node->children[i]));
    self->n_ruled_out -= is_ruled_out;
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
  return kr_expr_constant(KR_INTEGER, span, value);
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
    return kr_expr_constant(KR_BOOLEAN, node->span, node->op == KR_TOKEN_TRUE);
  }
}

/* A constant is one word however much it holds, so the rest is counted here: it may double with
 * each abbreviation. Parts that have no tuples or sets in them are as good as written already. */
static gboolean
spend_on_value(KrChecker *self, KrSpan span, KrValue value, const KrType *type)
{
  if (type->depth <= 2)
    return TRUE;
  const gboolean is_set = type->kind == KR_TYPE_SET;
  for (guint64 i = 0; i < (is_set ? kr_set_size(value) : type->n_parts); i++)
    if (!kr_checker_spend(self, span, 1) ||
        !spend_on_value(self, span, is_set ? kr_set_get(value, i) : kr_tuple_get(value, i),
                        type->parts[is_set ? 0 : i]))
      return FALSE;
  return TRUE;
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
  const gboolean is_set = node->kind == KR_SYNTAX_SET;
  g_autoptr(KrExpr) expr = kr_expr_new_from_list(
      KR_EXPR_APPLY, is_set ? kr_type_set(member) : kr_type_tuple(types, parts->len), node->span,
      is_set ? KR_OP_SET : KR_OP_TUPLE, parts, NULL);
  if (kr_expr_is_constant(expr) && !spend_on_value(self, node->span, expr->value, expr->type))
    return NULL;
  return g_steal_pointer(&expr);
}

static KrExpr *
check_prefix(KrChecker *self, const KrSyntax *node)
{
  const KrSyntax *child = node->children[0];
  /* In a translated file both have the place of their statement, where no sign need stand. */
  KrSpan sign = node->span;
  sign.end = child->span.start > sign.start ? sign.start + 1 : sign.end;
  if (node->op == KR_TOKEN_BANG)
    return kr_checker_fail(self, sign,
                           _("‘!’ is not negation, since ‘[!p]’ announces p; write ‘~’"));
  if (node->op == KR_TOKEN_MINUS && child->kind == KR_SYNTAX_LITERAL &&
      child->op == KR_TOKEN_NUMBER)
    return check_number(self, node->span, "-", child->text);
  g_autoptr(KrExpr) checked = kr_check(self, child);
  if (checked != NULL && checked->type == KR_BOOLEAN && node->op == KR_TOKEN_MINUS)
    return kr_checker_fail(self, node->span, _("‘-’ is for numbers; for negation, write ‘~’"));
  KrExpr *operand = kr_check_has_type(self, child->span, g_steal_pointer(&checked),
                                      node->op == KR_TOKEN_NOT ? KR_TYPE_BOOLEAN : KR_TYPE_INTEGER);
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
    return kr_check_name(self, node);
  case KR_SYNTAX_CALL:
    return kr_check_call(self, node);
  case KR_SYNTAX_INDEX:
    return kr_check_index(self, node);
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
    return kr_check_quantifier(self, node);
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
    return kr_expr_constant(expr->type, expr->span, value);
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
  g_autoptr(KrExpr) expr = finish_folding(self, expands ? kr_check_function(self, node, called)
                                                        : check_node(self, node));
  self->depth -= levels;
  if (expr != NULL && MAX(expr->depth, expr->type->depth) > DEEPEST_EXPR)
    return kr_checker_fail_nesting(self, node->span);
  if (expr != NULL && MAX(expr->size, expr->type->size) > KR_MAX_EXPANSION)
    return kr_checker_report(
        self, kr_error_new(KR_ERROR_LIMIT, node->span,
                           _("written out, this passes the limit of 40 million terms")));
  return g_steal_pointer(&expr);
}
