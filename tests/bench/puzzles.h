/* The puzzles on which Kripke Explorer is compared with SMCDEL, at any size and in both formats. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name;
  guint size;
  void (*write_smcdel)(GString *text, guint size);
  void (*write_kripke)(GString *text, guint size);
  const char *answer; /* of its one job: "true", or a number of states */
} Puzzle;

/* Ends with a NULL name. */
extern const Puzzle puzzles[];
