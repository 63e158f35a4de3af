#include "logic/kr-bitset.h"

#include <string.h>

KrBitset *
kr_bitset_new(guint32 n_bits)
{
  const guint32 n_words = (n_bits + 63) / 64;
  KrBitset *set = g_atomic_rc_box_alloc0(sizeof(KrBitset) + n_words * sizeof(guint64));
  set->n_bits = n_bits;
  set->n_words = n_words;
  return set;
}

KrBitset *
kr_bitset_new_full(guint32 n_bits)
{
  KrBitset *set = kr_bitset_new(n_bits);
  memset(set->words, 0xff, set->n_words * sizeof(guint64));
  if (n_bits % 64 != 0)
    set->words[set->n_words - 1] >>= 64 - n_bits % 64;
  return set;
}

KrBitset *
kr_bitset_copy(const KrBitset *set)
{
  return g_atomic_rc_box_dup(sizeof(KrBitset) + set->n_words * sizeof(guint64), (KrBitset *)set);
}

KrBitset *
kr_bitset_ref(const KrBitset *set)
{
  return g_atomic_rc_box_acquire((KrBitset *)set);
}

void
kr_bitset_unref(KrBitset *set)
{
  if (set != NULL)
    g_atomic_rc_box_release(set);
}

guint32
kr_bitset_count(const KrBitset *set)
{
  guint32 count = 0;
  for (guint32 i = 0; i < set->n_words; i++)
    count += (guint32)__builtin_popcountll(set->words[i]);
  return count;
}

gboolean
kr_bitset_is_empty(const KrBitset *set)
{
  return kr_bitset_first(set) == KR_NO_WORLD;
}

gboolean
kr_bitset_equal(const KrBitset *a, const KrBitset *b)
{
  return a->n_bits == b->n_bits && memcmp(a->words, b->words, a->n_words * sizeof(guint64)) == 0;
}

guint
kr_bitset_hash(const KrBitset *set)
{
  guint64 hash = 0;
  for (guint32 i = 0; i < set->n_words; i++)
    hash = (hash ^ (hash >> 29) ^ set->words[i]) * 0x9e3779b97f4a7c15U;
  return (guint)(hash >> 32);
}

gboolean
kr_bitset_is_subset(const KrBitset *part, const KrBitset *whole)
{
  for (guint32 i = 0; i < part->n_words; i++)
    if (part->words[i] & ~whole->words[i])
      return FALSE;
  return TRUE;
}

gboolean
kr_bitset_intersects(const KrBitset *a, const KrBitset *b)
{
  for (guint32 i = 0; i < a->n_words; i++)
    if (a->words[i] & b->words[i])
      return TRUE;
  return FALSE;
}

void
kr_bitset_clear(KrBitset *set)
{
  memset(set->words, 0, set->n_words * sizeof(guint64));
}

void
kr_bitset_assign(KrBitset *set, const KrBitset *other)
{
  memmove(set->words, other->words, set->n_words * sizeof(guint64));
}

void
kr_bitset_intersect(KrBitset *set, const KrBitset *other)
{
  for (guint32 i = 0; i < set->n_words; i++)
    set->words[i] &= other->words[i];
}

void
kr_bitset_unite(KrBitset *set, const KrBitset *other)
{
  for (guint32 i = 0; i < set->n_words; i++)
    set->words[i] |= other->words[i];
}

void
kr_bitset_subtract(KrBitset *set, const KrBitset *other)
{
  for (guint32 i = 0; i < set->n_words; i++)
    set->words[i] &= ~other->words[i];
}

void
kr_bitset_complement(KrBitset *set, const KrBitset *whole)
{
  for (guint32 i = 0; i < set->n_words; i++)
    set->words[i] = whole->words[i] & ~set->words[i];
}

gsize
kr_bitset_take(const KrBitset *set, guint32 *cursor, KrWorld *worlds, gsize capacity)
{
  gsize n = 0;
  guint32 i = *cursor;
  for (; i < set->n_words && n + 64 <= capacity; i++) {
    if (set->words[i] == G_MAXUINT64) {
      for (guint32 bit = 0; bit < 64; bit++)
        worlds[n + bit] = i * 64 + bit;
      n += 64;
      continue;
    }
    for (guint64 rest = set->words[i]; rest != 0; rest &= rest - 1)
      worlds[n++] = i * 64 + (guint32)__builtin_ctzll(rest);
  }
  *cursor = i;
  return n;
}

GArray *
kr_bitset_list(const KrBitset *set, guint32 most)
{
  GArray *worlds = g_array_new(FALSE, FALSE, sizeof(KrWorld));
  KR_BITSET_FOREACH (world, set) {
    if (worlds->len == most)
      break;
    g_array_append_val(worlds, world);
  }
  return worlds;
}
