/* How a description's variables are written in bits, and where each bit stands in the order. */
#pragma once

#include "logic/kr-description.h"

/* Each bit is followed by free slots, for what updates add near it. */
#define KR_SLOTS_PER_BIT 4
/* Operations on diagrams recurse once for each bit. */
#define KR_MOST_BITS 20000

/* A variable's code is an unsigned number, in the order of its values. */
typedef struct {
  guint first_bit; /* the least significant */
  guint width;
  KrValue base;    /* a scalar is this plus its code */
  GArray *members; /* anything else is the KrValue here at its code */
} KrField;

typedef struct {
  KrDescription *description;
  KrField *fields; /* one for each variable */
  guint n_bits;
  guint *slots;         /* for each bit */
  guint8 *significance; /* for each bit: its place if its variable is interleaved, else 0 */
} KrEncoding;

/* NULL if the model is drawn or infinite, or has variables that cannot be written so. */
KrEncoding *kr_encoding_new(const KrDescription *description);
KrEncoding *kr_encoding_ref(const KrEncoding *encoding);
void kr_encoding_unref(KrEncoding *encoding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrEncoding, kr_encoding_unref)

/* In kr-order.c. Fills in the slots and their significance. */
void kr_encoding_choose_order(KrEncoding *encoding);
