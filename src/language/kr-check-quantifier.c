/* `forall`, `exists`, `count` and `sum`. */
#include <glib/gi18n.h>

#include "language/kr-checker.h"

#define MOST_INSTANCES 1e9

KrValue
kr_checker_new_slot(void)
{
  static gssize last = KR_SLOT_FOUND;
  return g_atomic_pointer_add(&last, 1) + 1;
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

static KrExpr *check_bindings(KrChecker *self, const KrSyntax *node, guint n_bound);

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
  KrExpr *body = check_bindings(self, node, n_bound + 1);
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
    KrExpr *part = check_with_bound(
        self, node, n_bound,
        kr_expr_constant(members->type->parts[0], span, kr_set_get(members->value, i)));
    if (part == NULL)
      return NULL;
    g_ptr_array_add(parts, part);
  }
  if (!is_sum)
    return kr_expr_new_from_list(node->op == KR_TOKEN_FORALL ? KR_EXPR_AND : KR_EXPR_OR, KR_BOOLEAN,
                                 node->span, 0, parts, NULL);
  return kr_expr_chain(KR_OP_ADD, KR_INTEGER, node->span, parts);
}

/* The quantifier from its binding at @n_bound on. `count` is a sum of booleans, which are 0 and 1.
 */
static KrExpr *
check_bindings(KrChecker *self, const KrSyntax *node, guint n_bound)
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

/* The first quantifier in @expr that nothing can guard, or NULL. */
static const KrExpr *
find_unguarded(const KrExpr *expr)
{
  while (expr->n_args > 0 && !kr_expr_is_quantifier(expr))
    expr = expr->args[expr->kind >= KR_EXPR_KNOWS && expr->kind <= KR_EXPR_COMMON];
  return expr->n_args > 0 ? expr : NULL;
}

/* About how often the innermost body is evaluated. An inner set that depends on an outer name is
 * judged at that name's middle value. One set that is too large alone is left to the engines. */
static double
count_instances(const KrExpr *quantifier)
{
  const KrExpr *set = quantifier->args[0];
  const guint64 size = kr_expr_is_constant(set) ? kr_set_size(set->value) : 0;
  if (size == 0 || size > KR_MAX_SET_SIZE)
    return 1;
  const KrExpr *inner = find_unguarded(quantifier->args[1]);
  if (inner == NULL)
    return (double)size;
  g_autoptr(KrExpr) instance =
      kr_expr_substitute(inner, quantifier->value, kr_set_get(set->value, size / 2));
  return (double)size * count_instances(instance);
}

KrExpr *
kr_check_quantifier(KrChecker *self, const KrSyntax *node)
{
  g_autoptr(KrExpr) expr = check_bindings(self, node, 0);
  /* A time limit takes the place of this one. */
  if (expr != NULL && kr_expr_is_quantifier(expr) && self->watch->deadline == 0 &&
      self->n_ruled_out == 0 && expr->lowest_free_slot == KR_NO_SLOT &&
      count_instances(expr) > MOST_INSTANCES)
    return kr_checker_report(self, kr_error_new(KR_ERROR_LIMIT,
                                                self->use != NULL ? self->use->span : node->span,
                                                _("these quantifiers together pass the limit of "
                                                  "1,000 million cases; use smaller sets")));
  return g_steal_pointer(&expr);
}
