/* The job that compares two worlds, and prepares all that is shown of the result. */
#pragma once

#include "render/kr-scene.h"
#include "session/bisimulation/kr-bisimulation.h"

typedef struct {
  KrStep *step;
  KrWorld world;
  KrScene *scene; /* NULL if the model is too large to show; may be given, to save the work */
  char *label;
  KrHighlight *marks; /* where the formula is true, if there is one */
  GStrv paired;       /* the labels of its worlds in the first pairs */
} KrLikenessSide;

typedef struct {
  KrLikenessSide sides[2];
  KrBisimulation *bisimulation; /* NULL after an error */
} KrLikeness;

void kr_likeness_work(gpointer likeness, KrWatch *watch, GError **error);
/* Reference-counted; immutable once worked out. */
KrLikeness *kr_likeness_new(void);
KrLikeness *kr_likeness_ref(KrLikeness *likeness);
void kr_likeness_unref(gpointer likeness);
