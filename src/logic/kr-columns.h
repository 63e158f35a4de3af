/* Evaluates an expression at many worlds at once, an operator at a time. Every engine uses it
 * for what is not modal. A guarded operand is evaluated only at the rows that reach it. */
#pragma once

#include "logic/kr-expr.h"
#include "logic/kr-signature.h"
#include "logic/kr-table.h"
#include "logic/kr-watch.h"

/* Rows at a time, so that the intermediate columns stay in the cache. */
#define KR_CHUNK 1024

typedef struct KrColumns KrColumns;
struct KrColumns {
  const KrSignature *signature;
  const KrTable *table;
  const KrValue *names; /* the set of drawn worlds that each row stands for; NULL if just itself */
  guint n_assigned;     /* the variables that an error may quote */
  KrWatch *watch;
  /* Answers for the kinds of expression that need a model. */
  gboolean (*ask_model)(const KrColumns *columns, const KrExpr *expr, const KrWorld *rows,
                        gsize n_rows, KrValue *values, GError **error);
  gpointer data;
};

KrColumns kr_columns_make(const KrSignature *signature, const KrTable *table, KrWatch *watch);

gboolean kr_columns_evaluate(const KrColumns *columns, const KrExpr *expr, const KrWorld *rows,
                             gsize n_rows, KrValue *values, GError **error);
/* The rows of @care where @formula is true. */
KrBitset *kr_columns_select(const KrColumns *columns, const KrExpr *formula, const KrBitset *care,
                            GError **error);
/* For an expression that is the same at every world. */
gboolean kr_columns_evaluate_once(const KrColumns *columns, const KrExpr *expr, KrValue *value,
                                  GError **error);
/* The agents of a modal operator, as a set. Errors name @row. */
gboolean kr_columns_evaluate_group(const KrColumns *columns, const KrExpr *modal, KrWorld row,
                                   KrValue *group, GError **error);
/* For messages: the name of a drawn world, or the values. */
char *kr_columns_describe_row(const KrColumns *columns, KrWorld row);
/* Reports that @expr has no value at @row. */
gboolean kr_columns_fail(const KrColumns *columns, const KrExpr *expr, KrFault fault, KrWorld row,
                         GError **error);
