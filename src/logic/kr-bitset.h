/* A set of worlds, a bit each. Reference-counted; change one only before sharing it. */
#pragma once

#include <glib.h>

typedef guint32 KrWorld;
#define KR_NO_WORLD G_MAXUINT32

typedef struct {
  guint32 n_bits;
  guint32 n_words;
  guint64 words[];
} KrBitset;

KrBitset *kr_bitset_new(guint32 n_bits);
KrBitset *kr_bitset_new_full(guint32 n_bits);
KrBitset *kr_bitset_copy(const KrBitset *set);
KrBitset *kr_bitset_ref(const KrBitset *set);
void kr_bitset_unref(KrBitset *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrBitset, kr_bitset_unref)

guint32 kr_bitset_count(const KrBitset *set);
gboolean kr_bitset_is_empty(const KrBitset *set);
gboolean kr_bitset_equal(const KrBitset *a, const KrBitset *b);
guint kr_bitset_hash(const KrBitset *set);
gboolean kr_bitset_is_subset(const KrBitset *part, const KrBitset *whole);
gboolean kr_bitset_intersects(const KrBitset *a, const KrBitset *b);

void kr_bitset_clear(KrBitset *set);
void kr_bitset_assign(KrBitset *set, const KrBitset *other);
void kr_bitset_intersect(KrBitset *set, const KrBitset *other);
void kr_bitset_unite(KrBitset *set, const KrBitset *other);
void kr_bitset_subtract(KrBitset *set, const KrBitset *other);
/* @set becomes the rest of @whole. */
void kr_bitset_complement(KrBitset *set, const KrBitset *whole);

/* Writes up to @capacity (64 or more) members from word *@cursor on; 0 at the end. */
gsize kr_bitset_take(const KrBitset *set, guint32 *cursor, KrWorld *worlds, gsize capacity);
/* The first @most members, as KrWorld. */
GArray *kr_bitset_list(const KrBitset *set, guint32 most);

static inline gboolean
kr_bitset_has(const KrBitset *set, KrWorld world)
{
  return (gboolean)((set->words[world / 64] >> (world % 64)) & 1);
}

static inline void
kr_bitset_add(KrBitset *set, KrWorld world)
{
  set->words[world / 64] |= (guint64)1 << (world % 64);
}

/* Has no branch to mispredict. @condition is 0 or 1. */
static inline void
kr_bitset_add_if(KrBitset *set, KrWorld world, guint64 condition)
{
  set->words[world / 64] |= condition << (world % 64);
}

static inline void
kr_bitset_remove(KrBitset *set, KrWorld world)
{
  set->words[world / 64] &= ~((guint64)1 << (world % 64));
}

typedef struct {
  const KrBitset *set;
  guint32 next_word;
  guint64 rest;
} KrBitsetIter;

static inline KrWorld
kr_bitset_iter_next(KrBitsetIter *iter)
{
  while (iter->rest == 0) {
    if (iter->next_word == iter->set->n_words)
      return KR_NO_WORLD;
    iter->rest = iter->set->words[iter->next_word++];
  }
  const KrWorld world = (iter->next_word - 1) * 64 + (guint32)__builtin_ctzll(iter->rest);
  iter->rest &= iter->rest - 1;
  return world;
}

static inline KrWorld
kr_bitset_first(const KrBitset *set)
{
  return kr_bitset_iter_next(&(KrBitsetIter){set, 0, 0});
}

/* NOLINTBEGIN(bugprone-macro-parentheses): @world is a name being declared. */
#define KR_BITSET_FOREACH(world, set)                                                              \
  for (KrBitsetIter world##_iter = {(set), 0, 0}, *world##_once = &world##_iter; world##_once;     \
       world##_once = NULL)                                                                        \
    for (KrWorld world; (world = kr_bitset_iter_next(&world##_iter)) != KR_NO_WORLD;)
/* NOLINTEND(bugprone-macro-parentheses) */
