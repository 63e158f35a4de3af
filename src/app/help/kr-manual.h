/* The manual: the Markdown pages of docs/, as they were installed. */
#pragma once

#include <glib.h>

typedef struct {
  char *name; /* the file's, by which other pages link to it */
  char *title;
  char *text;
  gsize rank;
} KrManualPage;

/* Of KrManualPage, in the order of the README's table of them. Empty if there is no manual. */
GPtrArray *kr_manual_load(void);
/* Whatever the case. */
gboolean kr_manual_text_has(const char *text, const char *words);
