/* What the labels of a DOT file say. */
#pragma once

#include "language/dot/kr-dot-graph.h"

/* The label under @key as plain lines, without HTML, TeX or the fields of a record. Negation is
 * written as "~". "" if there is none. */
char *kr_dot_label_text(const KrDotItem *item, const char *key);

typedef struct {
  char *word;
  char *value;        /* after "=", or NULL */
  gboolean is_denied; /* after "~" */
} KrDotFact;

/* A list such as "p, ~q, x = 3". NULL if @text is anything else. */
GArray *kr_dot_read_facts(const char *text);
/* The length of the word that @text begins with. */
gsize kr_dot_measure_word(const char *text);
