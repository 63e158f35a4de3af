/* Resolves names, checks types and expands abbreviations. Private to this room.
 * A function that returns NULL or FALSE has reported why, or met a name whose declaration failed.
 */
#pragma once

#include "language/kr-program.h"

/* An event of the outermost action being checked, and where its precondition stands. */
typedef struct {
  const char *name;
  const KrSyntax *precondition; /* NULL if it has none */
  KrSymbol *locals;
  guint horizon;
} KrSoughtEvent;

typedef struct {
  const KrProgram *program;
  KrScope scope;
  KrWatch *watch;
  GPtrArray *problems;
  guint n_errors;
  GHashTable *reported;
  gboolean is_stopped; /* by a limit, by cancelling, or by too many errors */

  guint depth;
  guint deepest;
  guint n_expansions;
  guint64 effort;
  const KrSyntax *use;     /* the outermost use of an abbreviation being expanded */
  const KrSyntax *counted; /* the body of the `count` being checked */
  gboolean has_found;
  guint n_ruled_out; /* operands being checked that will never be evaluated */
  guint n_updates;   /* being checked, one inside another */
  /* A quantifier that must be written out for an action's sake, or KR_NO_SLOT. */
  KrValue needed_slot;
  gboolean warns_of_actions;
  KrSoughtEvent *sought; /* or NULL */
  /* If set, collects each `knows` that means Kv, and each comparison of formulas. */
  GHashTable *value_readings;
} KrChecker;

void kr_checker_init(KrChecker *checker, const KrProgram *program, KrWatch *watch,
                     GPtrArray *problems);
void kr_checker_clear(KrChecker *checker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrChecker, kr_checker_clear)

gboolean kr_checker_has_reported(const KrChecker *checker, KrSpan span);
/* Takes over @problem. All return NULL. */
gpointer kr_checker_report(KrChecker *checker, GError *problem);
gpointer kr_checker_fail(KrChecker *checker, KrSpan span, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* @wanted is a sentence with a %s for the type that was found. */
gpointer kr_checker_fail_type(KrChecker *checker, KrSpan span, const char *wanted,
                              const KrType *found);
/* For a `count` or `sum` that has swallowed the comparison after it. */
gpointer kr_checker_fail_reach(KrChecker *checker, KrSpan span);
gpointer kr_checker_fail_nesting(KrChecker *checker, KrSpan span);
/* Counts work, to stop expansions that explode. */
gboolean kr_checker_spend(KrChecker *checker, KrSpan span, guint64 effort);

/* kr-unknown.c. The second is for a name that stands where an agent belongs. */
gpointer kr_checker_fail_unknown(KrChecker *checker, const KrSyntax *name);
gpointer kr_checker_fail_unknown_agent(KrChecker *checker, const KrSyntax *name);

/* kr-check-expr.c */
KrExpr *kr_check(KrChecker *checker, const KrSyntax *node);
KrExpr *kr_check_as(KrChecker *checker, const KrSyntax *node, KrTypeKind kind);
/* Takes over @expr. */
KrExpr *kr_check_has_type(KrChecker *checker, KrSpan span, KrExpr *expr, KrTypeKind kind);
/* Takes over @expr, which must be known before any world is, and returns a constant. */
KrExpr *kr_check_is_constant(KrChecker *checker, KrSpan span, KrExpr *expr);
/* Checks every child, even after one fails. */
GPtrArray *kr_check_children(KrChecker *checker, const KrSyntax *node);

/* kr-check-name.c */
KrExpr *kr_check_name(KrChecker *checker, const KrSyntax *node);
KrExpr *kr_check_index(KrChecker *checker, const KrSyntax *node);
/* A call of @function, which is a `let` with parameters; and any other call. */
KrExpr *kr_check_function(KrChecker *checker, const KrSyntax *node, const KrSymbol *function);
KrExpr *kr_check_call(KrChecker *checker, const KrSyntax *node);
/* Makes @symbol stand for @node. */
gboolean kr_check_abbreviation(KrChecker *checker, const KrSyntax *node, KrSymbol *symbol);

/* What to go back to after the body of an abbreviation or an action. */
typedef struct {
  KrScope scope;
  const KrSyntax *use;
  KrSymbol *locals;
} KrExpansion;

/* Goes into the scope of @symbol, with @parameters standing for the arguments of @call. */
gboolean kr_checker_begin_expansion(KrChecker *checker, const KrSyntax *call,
                                    const KrSymbol *symbol, const GPtrArray *parameters,
                                    KrExpansion *expansion);
void kr_checker_end_expansion(KrChecker *checker, const KrExpansion *expansion);

/* kr-check-quantifier.c */
KrExpr *kr_check_quantifier(KrChecker *checker, const KrSyntax *node);
/* Higher than any slot given before. */
KrValue kr_checker_new_slot(void);

/* kr-check-operator.c */
KrExpr *kr_check_chain(KrChecker *checker, const KrSyntax *node);
gboolean kr_is_builtin(const char *name);
KrExpr *kr_check_builtin(KrChecker *checker, const KrSyntax *node);

/* kr-check-modal.c */
KrExpr *kr_check_modal(KrChecker *checker, const KrSyntax *node);
/* The agents of a modal operator, as a set. */
KrExpr *kr_check_group(KrChecker *checker, const KrSyntax *node);
/* An agent or a group, as a set. */
KrExpr *kr_check_agent_set(KrChecker *checker, const KrSyntax *node);
KrExpr *kr_check_after(KrChecker *checker, const KrSyntax *node);
/* Appends to an array of guint. */
gboolean kr_check_agents(KrChecker *checker, const GPtrArray *nodes, GArray *agents);

/* kr-check-update.c */
/* What stands in the brackets of […]: a formula to announce, or another update. */
KrExpr *kr_check_update(KrChecker *checker, const KrSyntax *node);

/* kr-check-action.c */
KrExpr *kr_check_do(KrChecker *checker, const KrSyntax *node);

/* kr-check-model.c */
/* Whether @name is S5. */
gboolean kr_check_logic(KrChecker *checker, const KrSyntax *name);

/* kr-check-story.c */
void kr_check_file(KrChecker *checker, KrProgram *program, const GPtrArray *statements,
                   const GArray *defines);
/* For a statement that has no body. */
KrInstruction *kr_check_instruction(KrChecker *checker, const KrStatement *statement);

/* kr-check-long-number.c. For a comparison of two sides, of which one is a number past 64 bits:
 * integers that compare as they do. */
gboolean kr_syntax_is_long_number(const KrSyntax *node);
GPtrArray *kr_check_long_comparison(KrChecker *checker, const KrSyntax *node);
