/* How two versions of a text differ. */
#pragma once

#include "language/kr-source.h"

#define KR_NO_LINE G_MAXUINT

/* One stretch that covers every difference, in bytes, and splits no character. */
typedef struct {
  gsize start;
  gsize n_removed;
  gsize n_inserted;
} KrSplice;

KrSplice kr_diff_splice(const char *before, const char *after);

/* For each line of @from, the same line in @to, or KR_NO_LINE. Both count from 0. A line that has
 * moved is found too. */
GArray *kr_diff_match_lines(const KrSource *from, const KrSource *to);
/* The same, but a line that was reworded is paired with the one that stands in its place. */
GArray *kr_diff_follow_lines(const KrSource *from, const KrSource *to);
