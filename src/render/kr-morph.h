/* How a scene turns into one whose worlds are numbered afresh. Copies slide out of their originals,
 * and those that fail their precondition are crossed out and fade; merged worlds slide together. */
#pragma once

#include "render/kr-scene.h"

/* One of the two scenes at a moment. */
typedef struct {
  KrPoint *positions;
  double *alphas;
  double link_alpha;
} KrMorphSide;

typedef struct {
  KrPoint position;
  char *label;
} KrFailedCopy;

typedef struct {
  KrMorphSide earlier;
  KrMorphSide later;
  GArray *failed;
  double failed_alpha;
  double failed_marking;
} KrMorph;

/* @time runs from 0 to 1, and is eased here. NULL if the scenes have the same worlds. */
KrMorph *kr_morph_new(const KrScene *earlier, const KrScene *later, double time);
void kr_morph_free(KrMorph *morph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrMorph, kr_morph_free)

/* The part of the time by whose end the worlds have stopped moving. */
#define KR_MORPH_SLIDE 0.55
