#include "logic/symbolic/kr-bits.h"

#include <stdlib.h>
#include <string.h>

static KrBdd *
alloc_bits(guint width)
{
  return kr_bdd_alloc(width, sizeof(KrBdd));
}

/* Diagrams are canonical, so a bit that only repeats the sign is seen at once. */
static KrBits
trim(const KrBdd *bits, guint width)
{
  while (width > 1 && bits[width - 1] == bits[width - 2])
    width--;
  return (KrBits){width, bits};
}

static KrBits
finish(KrBddScope scope, KrBits result)
{
  kr_bdd_prune(scope, result.bits, result.width);
  return result;
}

KrBits
kr_bits_constant(KrValue value)
{
  const guint64 magnitude = (guint64)(value < 0 ? ~value : value);
  const guint width = magnitude > 0 ? 65 - (guint)__builtin_clzll(magnitude) : 1;
  KrBdd *bits = alloc_bits(width);
  for (guint i = 0; i < width; i++)
    bits[i] = (KrBdd)(((guint64)value >> i) & 1);
  return (KrBits){width, bits};
}

KrBits
kr_bits_count(const KrCount *count)
{
  const guint width = (guint)mpz_sizeinbase(kr_count_to_gmp(count), 2) + 1;
  KrBdd *bits = alloc_bits(width);
  for (guint i = 0; i < width; i++)
    bits[i] = mpz_tstbit(kr_count_to_gmp(count), i);
  return trim(bits, width);
}

KrBits
kr_bits_unsigned(const KrBdd *bits, guint width)
{
  return trim(memcpy(alloc_bits(width + 1), bits, width * sizeof(KrBdd)), width + 1);
}

KrBits
kr_bits_if(KrBdd condition, KrBits then, KrBits otherwise)
{
  const guint width = MAX(then.width, otherwise.width);
  KrBdd *bits = alloc_bits(width);
  for (guint i = 0; i < width; i++)
    bits[i] = kr_bdd_if(condition, kr_bits_get(then, i), kr_bits_get(otherwise, i));
  return trim(bits, width);
}

static KrBits
add(KrBits a, KrBits b, gboolean subtracts)
{
  const KrBddScope scope = kr_bdd_open();
  const guint width = MAX(a.width, b.width) + 1;
  KrBdd *bits = alloc_bits(width);
  KrBdd carry = KR_BDD_FALSE; /* or borrow */
  for (guint i = 0; i < width; i++) {
    const KrBdd differ = kr_bdd_xor(kr_bits_get(a, i), kr_bits_get(b, i));
    bits[i] = kr_bdd_xor(differ, carry);
    if (i + 1 < width)
      carry = subtracts ? kr_bdd_if(differ, kr_bits_get(b, i), carry)
                        : kr_bdd_if(differ, carry, kr_bits_get(b, i));
  }
  return finish(scope, trim(bits, width));
}

KrBits
kr_bits_add(KrBits a, KrBits b)
{
  return add(a, b, FALSE);
}

KrBits
kr_bits_subtract(KrBits a, KrBits b)
{
  return add(a, b, TRUE);
}

static int
compare_deepest_first(const void *first, const void *second)
{
  const guint a = kr_bdd_top(((const KrBits *)first)->bits[0]);
  const guint b = kr_bdd_top(((const KrBits *)second)->bits[0]);
  return (a < b) - (a > b);
}

/* From the bottom of the order up, each term puts one more level on top of a counter. */
KrBits
kr_bits_sum(KrBits *terms, guint n, KrValue ceiling)
{
  const KrBddScope scope = kr_bdd_open();
  KrBits sum = kr_bits_constant(0);
  if (n > 1)
    qsort(terms, n, sizeof *terms, compare_deepest_first);
  for (guint i = 0; i < n; i++)
    ceiling = kr_bits_sign(terms[i]) == KR_BDD_FALSE ? ceiling : G_MAXINT64;
  const KrBits most = kr_bits_constant(ceiling);
  for (guint i = 0; i < n && kr_bdd_goes_on(); i++) {
    sum = kr_bits_add(sum, terms[i]);
    if (sum.width >= most.width && ceiling < G_MAXINT64)
      sum = kr_bits_if(kr_bits_less(most, sum), most, sum);
    sum = finish(scope, sum);
  }
  return sum;
}

/* Twice @a, plus @low. */
static KrBits
shift_in(KrBits a, KrBdd low)
{
  KrBdd *bits = alloc_bits(a.width + 1);
  bits[0] = low;
  memcpy(bits + 1, a.bits, a.width * sizeof(KrBdd));
  return trim(bits, a.width + 1);
}

static guint
count_open_bits(KrBits a)
{
  guint n = 0;
  for (guint i = 0; i < a.width; i++)
    n += a.bits[i] != KR_BDD_FALSE;
  return n;
}

KrBits
kr_bits_multiply(KrBits a, KrBits b)
{
  const KrBddScope scope = kr_bdd_open();
  const KrBits multiplier = count_open_bits(a) < count_open_bits(b) ? a : b;
  KrBits shifted = multiplier.bits == a.bits ? b : a;
  KrBits product = kr_bits_constant(0);
  for (guint i = 0; i < multiplier.width; i++, shifted = shift_in(shifted, KR_BDD_FALSE))
    if (multiplier.bits[i] != KR_BDD_FALSE)
      product =
          finish(scope, kr_bits_if(multiplier.bits[i],
                                   add(product, shifted, i + 1 == multiplier.width), product));
  return product;
}

static KrBits
negate_where(KrBdd condition, KrBits a)
{
  return condition == KR_BDD_FALSE
             ? a
             : kr_bits_if(condition, kr_bits_subtract(kr_bits_constant(0), a), a);
}

KrBits
kr_bits_abs(KrBits a)
{
  return negate_where(kr_bits_sign(a), a);
}

KrBits
kr_bits_divide(KrBits a, KrBits b, KrBits *rest)
{
  /* With a positive divisor, long division from the sign bit down rounds as it should. */
  const KrBits dividend = negate_where(kr_bits_sign(b), a);
  const KrBits divisor = kr_bits_abs(b);
  KrBdd *quotient = alloc_bits(dividend.width);
  quotient[dividend.width - 1] = kr_bits_sign(dividend);
  KrBits left = kr_bits_if(kr_bits_sign(dividend), kr_bits_subtract(divisor, kr_bits_constant(1)),
                           kr_bits_constant(0));
  for (guint i = dividend.width - 1; i > 0; i--) {
    left = shift_in(left, dividend.bits[i - 1]);
    const KrBits less = kr_bits_subtract(left, divisor);
    quotient[i - 1] = kr_bdd_not(kr_bits_sign(less));
    left = kr_bits_if(quotient[i - 1], less, left);
    left = kr_bits_unsigned(left.bits, MIN(left.width, divisor.width) - 1);
  }
  *rest = negate_where(kr_bits_sign(b), left);
  return trim(quotient, dividend.width);
}

KrBits
kr_bits_narrow(KrBits a, KrBdd *overflows)
{
  *overflows = KR_BDD_FALSE;
  for (guint i = 64; i < a.width; i++)
    *overflows = kr_bdd_or(*overflows, kr_bdd_xor(a.bits[i], a.bits[63]));
  return trim(a.bits, MIN(a.width, 64));
}

KrBdd
kr_bits_equal(KrBits a, KrBits b)
{
  const KrBddScope scope = kr_bdd_open();
  KrBdd equal = KR_BDD_TRUE;
  for (guint i = MAX(a.width, b.width); i > 0 && equal != KR_BDD_FALSE; i--)
    equal = kr_bdd_and(kr_bdd_iff(kr_bits_get(a, i - 1), kr_bits_get(b, i - 1)), equal);
  return kr_bdd_close(scope, equal);
}

KrBdd
kr_bits_less(KrBits a, KrBits b)
{
  const KrBddScope scope = kr_bdd_open();
  const guint width = MAX(a.width, b.width);
  KrBdd less = KR_BDD_FALSE;
  for (guint i = 0; i < width; i++)
    less = kr_bdd_if(kr_bdd_xor(kr_bits_get(a, i), kr_bits_get(b, i)),
                     kr_bits_get(i + 1 < width ? b : a, i), less);
  return kr_bdd_close(scope, less);
}

/* For the members from @first to @last, which are halved until they leave no gap. */
static KrBdd
in_members(KrBits a, KrValue set, guint64 first, guint64 last)
{
  const KrBddScope scope = kr_bdd_open();
  const KrBits low = kr_bits_constant(kr_set_get(set, first));
  const KrBits high = kr_bits_constant(kr_set_get(set, last));
  if (first == last || !kr_bdd_goes_on())
    return kr_bdd_close(scope, kr_bits_equal(a, low));
  if ((guint64)kr_set_get(set, last) - (guint64)kr_set_get(set, first) == last - first)
    return kr_bdd_close(scope, kr_bdd_not(kr_bdd_or(kr_bits_less(a, low), kr_bits_less(high, a))));
  const guint64 middle = first + (last - first) / 2;
  return kr_bdd_close(
      scope, kr_bdd_or(in_members(a, set, first, middle), in_members(a, set, middle + 1, last)));
}

KrBdd
kr_bits_in_set(KrBits a, KrValue set)
{
  return set == KR_EMPTY_SET ? KR_BDD_FALSE : in_members(a, set, 0, kr_set_size(set) - 1);
}
