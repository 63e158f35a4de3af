/* What a panel points at in the picture, whichever view shows it. Immutable once shared. */
#pragma once

#include "logic/kr-bitset.h"

typedef struct {
  guint agent;
  KrWorld from;
  KrWorld to;
} KrLitLink;

typedef struct {
  GArray *worlds;  /* KrWorld, ascending: these are lit */
  GArray *links;   /* KrLitLink */
  KrBitset *truth; /* if not NULL, worlds are marked as true or false by it */
  char *caption;   /* what those marks mean, or NULL */
  gboolean lacks_link;
  KrLitLink lacking; /* then: an arrow that is not there, and is shown as missing */
} KrHighlight;

/* An empty one, to be filled in. */
KrHighlight *kr_highlight_new(void);
/* Both allow NULL. */
KrHighlight *kr_highlight_ref(const KrHighlight *highlight);
void kr_highlight_unref(KrHighlight *highlight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrHighlight, kr_highlight_unref)

/* For sorting an array of KrWorld. */
int kr_compare_worlds(gconstpointer first, gconstpointer second);
