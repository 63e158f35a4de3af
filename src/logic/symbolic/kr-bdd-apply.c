/* Operations on diagrams. BuDDy makes and collects the nodes, but the recursion is here: one of its
 * own operations can neither be stopped nor get a larger cache while it runs, and takes exponential
 * time once it has outgrown the cache. */
#include <bdd.h>
#include <stdlib.h>
#include <string.h>

#include "logic/symbolic/kr-bdd-private.h"

#define FIRST_ENTRIES (1U << 13)
#define MOST_ENTRIES (1U << 24)
#define MISSES_PER_POLL 4096

/* In place of a third operand. Below these, EXISTS - cube stands for a quantified conjunction. */
enum {
  AND = -1,
  OR = -2,
  XOR = -3,
  AND_NOT = -4,
  EXISTS = -5,
};

#define UNKNOWN (-1)

/* An empty entry matches nothing, since no operation that starts with false gets so far. */
typedef struct {
  KrBdd a;
  KrBdd b;
  int c;
  KrBdd result;
} Entry;

static struct {
  Entry *entries;
  guint size;
  guint64 n_misses;
  guint64 misses_at_growth;
  guint64 misses_at_start; /* of the operation under way */
  gboolean has_stopped;
} cache;

void
kr_bdd_cache_start(void)
{
  cache.size = FIRST_ENTRIES;
  cache.entries = g_new0(Entry, cache.size);
  cache.misses_at_growth = cache.n_misses;
}

void
kr_bdd_cache_clear(void)
{
  memset(cache.entries, 0, cache.size * sizeof(Entry));
  cache.has_stopped = kr_bdd_has_failed();
}

void
kr_bdd_cache_free(void)
{
  g_clear_pointer(&cache.entries, g_free);
}

static Entry *
entry_for(KrBdd a, KrBdd b, int c)
{
  const guint64 hash =
      ((guint64)a << 32 | (guint32)b) * 0x9e3779b97f4a7c15U + (guint64)c * 0xc2b2ae3d27d4eb4fU;
  return &cache.entries[(hash >> 36) & (cache.size - 1)];
}

/* The cache keeps pace with the nodes, and outruns them for an operation that overflows it. */
static void
grow_if_crowded(void)
{
  const guint64 in_operation = cache.n_misses - MAX(cache.misses_at_start, cache.misses_at_growth);
  const gboolean is_behind =
      cache.size < (guint)bdd_getallocnum() && cache.n_misses - cache.misses_at_growth > cache.size;
  if (cache.size == MOST_ENTRIES || (!is_behind && in_operation < 2 * (guint64)cache.size))
    return;
  Entry *larger = g_try_new0(Entry, 2 * (gsize)cache.size);
  cache.misses_at_growth = cache.n_misses;
  if (larger == NULL)
    return;
  g_autofree Entry *old = cache.entries;
  cache.entries = larger;
  cache.size *= 2;
  for (const Entry *entry = old; entry < old + cache.size / 2; entry++)
    if (entry->a != KR_BDD_FALSE)
      *entry_for(entry->a, entry->b, entry->c) = *entry;
}

static KrBdd
recall(KrBdd a, KrBdd b, int c)
{
  const Entry *entry = entry_for(a, b, c);
  if (entry->a == a && entry->b == b && entry->c == c)
    return entry->result;
  if (++cache.n_misses % MISSES_PER_POLL == 0) {
    cache.has_stopped = !kr_bdd_spend(MISSES_PER_POLL);
    grow_if_crowded();
  }
  return cache.has_stopped ? KR_BDD_FALSE : UNKNOWN;
}

static KrBdd
remember(KrBdd a, KrBdd b, int c, KrBdd result)
{
  if (!cache.has_stopped)
    *entry_for(a, b, c) = (Entry){a, b, c, result};
  return result;
}

static int
variable_of(int operand)
{
  return operand > KR_BDD_TRUE ? bdd_var(operand) : G_MAXINT;
}

/* Takes over a reference to @low. */
static KrBdd
join(int variable, KrBdd low, KrBdd high)
{
  KrBdd node = low;
  if (low != high && !cache.has_stopped) {
    node = bdd_ite(bdd_ithvar(variable), bdd_addref(high), low);
    bdd_delref(high);
  }
  bdd_delref(low);
  return node;
}

static KrBdd
settle(KrBdd a, KrBdd b, int c)
{
  switch (c) {
  case AND:
    return a == KR_BDD_FALSE ? a : (a == KR_BDD_TRUE || a == b ? b : UNKNOWN);
  case OR:
    if (a == KR_BDD_TRUE || b == KR_BDD_TRUE)
      return KR_BDD_TRUE;
    return a == KR_BDD_FALSE || a == b ? b : UNKNOWN;
  case XOR:
    return a == b ? KR_BDD_FALSE : (a == KR_BDD_FALSE ? b : UNKNOWN);
  case AND_NOT:
    if (a == KR_BDD_FALSE || b == KR_BDD_TRUE || a == b)
      return KR_BDD_FALSE;
    return b == KR_BDD_FALSE ? a : UNKNOWN;
  default:
    if (a <= KR_BDD_TRUE || b == c)
      return a ? b : c;
    return b == KR_BDD_TRUE && c == KR_BDD_FALSE ? a : UNKNOWN;
  }
}

/* A connective of @a and @b, or the choice that @a makes between @b and @c. */
static KrBdd
apply(KrBdd a, KrBdd b, int c)
{
  if (a > b && c <= AND && c >= XOR)
    return apply(b, a, c);
  KrBdd result = settle(a, b, c);
  if (result != UNKNOWN || (result = recall(a, b, c)) != UNKNOWN)
    return result;
  const int at_a = variable_of(a);
  const int at_b = variable_of(b);
  const int at_c = variable_of(c);
  const int top = MIN(at_a, MIN(at_b, at_c));
  const KrBdd low = bdd_addref(apply(at_a == top ? bdd_low(a) : a, at_b == top ? bdd_low(b) : b,
                                     at_c == top ? bdd_low(c) : c));
  const KrBdd high = apply(at_a == top ? bdd_high(a) : a, at_b == top ? bdd_high(b) : b,
                           at_c == top ? bdd_high(c) : c);
  return remember(a, b, c, join(top, low, high));
}

static KrBdd
quantify(KrBdd a, KrBdd b, KrBdd cube)
{
  if (a > b)
    return quantify(b, a, cube);
  if (a == KR_BDD_FALSE || b == KR_BDD_TRUE)
    return a;
  const int at_a = variable_of(a);
  const int at_b = variable_of(b);
  const int top = MIN(at_a, at_b);
  int at_cube = 0;
  while ((at_cube = variable_of(cube)) < top)
    cube = bdd_high(cube);
  if (cube <= KR_BDD_TRUE)
    return apply(a, b, AND);
  KrBdd result = recall(a, b, EXISTS - cube);
  if (result != UNKNOWN)
    return result;
  const KrBdd low = quantify(at_a == top ? bdd_low(a) : a, at_b == top ? bdd_low(b) : b, cube);
  if (at_cube == top && low == KR_BDD_TRUE)
    return remember(a, b, EXISTS - cube, low);
  bdd_addref(low);
  const KrBdd high = quantify(at_a == top ? bdd_high(a) : a, at_b == top ? bdd_high(b) : b, cube);
  if (at_cube != top)
    return remember(a, b, EXISTS - cube, join(top, low, high));
  result = apply(low, bdd_addref(high), OR);
  bdd_delref(low);
  bdd_delref(high);
  return remember(a, b, EXISTS - cube, result);
}

static KrBdd
run(KrBdd (*operation)(KrBdd, KrBdd, int), KrBdd a, KrBdd b, int c)
{
  cache.misses_at_start = cache.n_misses;
  cache.has_stopped = kr_bdd_has_failed();
  const KrBdd result = cache.has_stopped ? KR_BDD_FALSE : operation(a, b, c);
  return cache.has_stopped ? KR_BDD_FALSE : kr_bdd_keep(result);
}

KrBdd
kr_bdd_not(KrBdd a)
{
  return a <= KR_BDD_TRUE ? !a : run(apply, KR_BDD_TRUE, a, XOR);
}

KrBdd
kr_bdd_and(KrBdd a, KrBdd b)
{
  return run(apply, a, b, AND);
}

KrBdd
kr_bdd_and_not(KrBdd a, KrBdd b)
{
  return run(apply, a, b, AND_NOT);
}

KrBdd
kr_bdd_or(KrBdd a, KrBdd b)
{
  return run(apply, a, b, OR);
}

KrBdd
kr_bdd_xor(KrBdd a, KrBdd b)
{
  return run(apply, a, b, XOR);
}

KrBdd
kr_bdd_iff(KrBdd a, KrBdd b)
{
  return kr_bdd_xor(kr_bdd_not(MIN(a, b)), MAX(a, b));
}

KrBdd
kr_bdd_if(KrBdd condition, KrBdd then, KrBdd otherwise)
{
  return run(apply, condition, then, otherwise);
}

KrBdd
kr_bdd_exists(KrBdd cube, KrBdd a)
{
  return run(quantify, KR_BDD_TRUE, a, cube);
}

KrBdd
kr_bdd_exists_and(KrBdd cube, KrBdd a, KrBdd b)
{
  return run(quantify, a, b, cube);
}

KrBdd
kr_bdd_given(KrBdd a, guint slot, gboolean value)
{
  const guint top = kr_bdd_top(a);
  if (top >= slot)
    return top == slot ? kr_bdd_branch(a, value) : a;
  const KrBdd bit = kr_bdd_variable(slot);
  return kr_bdd_exists_and(bit, a, value ? bit : kr_bdd_not(bit));
}

static int
compare_keys_downward(const void *a, const void *b)
{
  return (*(const guint64 *)a < *(const guint64 *)b) - (*(const guint64 *)a > *(const guint64 *)b);
}

static KrBdd
fold(int connective, KrBdd result, const KrBdd *parts, guint n)
{
  g_autofree guint64 *keys = g_new(guint64, n + 1);
  guint n_keys = 0;
  gboolean is_sorted = TRUE;
  for (guint i = n; i > 0; i--) {
    if (parts[i - 1] == (connective == AND))
      continue;
    keys[n_keys] = (guint64)kr_bdd_top(parts[i - 1]) << 32 | (i - 1);
    is_sorted = is_sorted && (n_keys == 0 || keys[n_keys] < keys[n_keys - 1]);
    n_keys++;
  }
  if (!is_sorted)
    qsort(keys, n_keys, sizeof *keys, compare_keys_downward);
  cache.misses_at_start = cache.n_misses;
  cache.has_stopped = kr_bdd_has_failed();
  for (guint i = 0; i < n_keys && !cache.has_stopped; i++) {
    const KrBdd so_far = bdd_addref(result);
    result = apply(parts[(guint32)keys[i]], so_far, connective);
    bdd_delref(so_far);
  }
  return cache.has_stopped ? KR_BDD_FALSE : kr_bdd_keep(result);
}

KrBdd
kr_bdd_and_all(const KrBdd *parts, guint n)
{
  return fold(AND, KR_BDD_TRUE, parts, n);
}

KrBdd
kr_bdd_or_all(const KrBdd *parts, guint n)
{
  return fold(OR, KR_BDD_FALSE, parts, n);
}

KrBdd
kr_bdd_xor_all(const KrBdd *parts, guint n)
{
  return fold(XOR, KR_BDD_FALSE, parts, n);
}
