/* The puzzles that are built into both programs. */
#pragma once

#include "language/kr-source.h"

typedef struct {
  char *name;
  char *section; /* the gallery's heading for it */
  char *title;
  char *summary;
} KrExample;

/* KrExample, from first lesson to research. */
GPtrArray *kr_examples_list(void);

/* In the user's language. NULL if there is no example of that name. */
KrSource *kr_examples_load(const char *name);

/* The file if there is one, otherwise the example of that name. */
KrSource *kr_examples_load_argument(const char *argument, GFile *file, GCancellable *cancellable,
                                    GError **error);
