/* What the files that make and use KrSamples share. */
#pragma once

#include "session/exercise/kr-samples.h"

typedef struct {
  guint agent;
  KrLink link; /* between worlds counted within the model */
} KrSampleLink;

typedef struct {
  guint first_world;
  guint n_worlds;
  guint first_link;
  guint n_links;
} KrSample;

struct KrSamples {
  KrProgram *program;
  KrSpace *pool; /* the values that a world may have */
  gboolean is_s5;
  gboolean keeps_worlds;
  GRand *dice;
  GArray *models; /* KrSample */
  GArray *rows;   /* for each world, one of the pool's */
  GArray *links;  /* KrSampleLink */
};

/* kr-samples-roll.c. A world's values come from a random one of @classes, which are arrays of the
 * pool's worlds, or from the whole pool if that is NULL. */
void kr_samples_roll(KrSamples *samples, const GPtrArray *classes);
