/* Bounds an expression over a box of assignments, so that the solver can pass over the box. */
#pragma once

#include "logic/kr-expr.h"

/* For tuples and sets, only a single word or KR_ANYTHING says anything. */
typedef struct {
  KrValue low;
  KrValue high;
} KrInterval;

#define KR_ANYTHING ((KrInterval){G_MININT64, G_MAXINT64})

/* @box has an interval for each variable. The result covers every assignment at which @expr has
 * a value; *@may_fail is set when some might give none. */
KrInterval kr_interval_evaluate(const KrExpr *expr, const KrInterval *box, gboolean *may_fail);

/* Bounds the members of a set-valued expression. */
KrInterval kr_interval_of_members(const KrExpr *set, const KrInterval *box);

/* One less than the number of values. */
static inline guint64
kr_interval_width(KrInterval range)
{
  return (guint64)range.high - (guint64)range.low;
}

static inline KrValue
kr_interval_middle(KrInterval range)
{
  return (KrValue)((guint64)range.low + kr_interval_width(range) / 2);
}
