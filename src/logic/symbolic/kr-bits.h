/* Integers that depend on the world, as vectors of diagrams. Arithmetic is exact: a result is as
 * wide as it needs to be. Like any result, a vector lasts until its scope ends. */
#pragma once

#include "logic/kr-count.h"
#include "logic/kr-value.h"
#include "logic/symbolic/kr-bdd.h"

/* In two's complement, least significant first. The last bit is the sign. */
typedef struct {
  guint width;
  const KrBdd *bits;
} KrBits;

KrBits kr_bits_constant(KrValue value);
KrBits kr_bits_count(const KrCount *count);
KrBits kr_bits_unsigned(const KrBdd *bits, guint width);

KrBits kr_bits_if(KrBdd condition, KrBits then, KrBits otherwise);
KrBits kr_bits_add(KrBits a, KrBits b);
KrBits kr_bits_subtract(KrBits a, KrBits b);
/* Adds in whichever order is cheapest, reordering @terms. A sum above @ceiling may come out as
 * @ceiling, which keeps a counter small. */
KrBits kr_bits_sum(KrBits *terms, guint n, KrValue ceiling);
KrBits kr_bits_multiply(KrBits a, KrBits b);
/* Rounds down. Both results mean nothing where @b is 0. */
KrBits kr_bits_divide(KrBits a, KrBits b, KrBits *rest);
KrBits kr_bits_abs(KrBits a);
/* The low 64 bits, and where they are not all of it. */
KrBits kr_bits_narrow(KrBits a, KrBdd *overflows);

KrBdd kr_bits_equal(KrBits a, KrBits b);
KrBdd kr_bits_less(KrBits a, KrBits b);
KrBdd kr_bits_in_set(KrBits a, KrValue set);

static inline KrBdd
kr_bits_get(KrBits a, guint place)
{
  return a.bits[MIN(place, a.width - 1)];
}

static inline KrBdd
kr_bits_sign(KrBits a)
{
  return a.bits[a.width - 1];
}
