/* A value of any type that depends on the world. A scalar is a vector of bits and a tuple has its
 * parts. A set is a list of cases, and any term can be taken apart into cases. */
#pragma once

#include "logic/symbolic/kr-bits.h"

#define KR_MOST_CASES 100000

typedef struct {
  KrValue value;
  KrBdd where; /* no two cases of a term overlap */
} KrCase;

typedef struct KrTerm KrTerm;
struct KrTerm {
  const KrType *type;
  KrBits bits;
  const KrTerm *parts;
  const KrCase *cases;
  guint n_cases;
};

KrTerm kr_term_constant(const KrType *type, KrValue value);
KrTerm kr_term_scalar(const KrType *type, KrBits bits);
KrTerm kr_term_boolean(KrBdd truth);
/* @cases is an array of KrCase, in which a value may repeat. */
KrTerm kr_term_from_cases(const KrType *type, const GArray *cases);
/* The values that @term takes in @care, as KrCase within it. Gives up if there are too many. */
GArray *kr_term_list_cases(KrTerm term, KrBdd care, KrSpan span);
/* The same, but it stops at @most. */
GArray *kr_term_list_some_cases(KrTerm term, KrBdd care, guint most, KrSpan span);
/* Gives up if @n_cases is too many. */
gboolean kr_term_allows_cases(guint64 n_cases, KrSpan span);

KrTerm kr_term_if(const KrType *type, KrBdd condition, KrTerm then, KrTerm otherwise);
KrBdd kr_term_equal(KrTerm a, KrTerm b);
KrBdd kr_term_in_set(KrTerm term, KrValue set, const KrType *member_type, KrSpan span);
/* Appends, as KrBdd, formulas that all agree at two worlds just when the term's values do. */
void kr_term_add_marks(KrTerm term, GArray *marks);
/* @assignment has 0 or 1 for each slot. */
KrValue kr_term_evaluate(KrTerm term, const guint8 *assignment, KrSpan span);

static inline KrBdd
kr_term_truth(KrTerm term)
{
  return term.bits.bits[0];
}
