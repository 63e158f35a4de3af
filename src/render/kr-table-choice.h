/* What the user has chosen about a table, from which that of any step can be made. */
#pragma once

#include "layout/kr-grid.h"

typedef struct {
  char *axes[KR_N_AXES]; /* NULL for an agent that suits, and empty for none */
  gboolean folds;
  KrPacking packing;
} KrTableChoice;

KrTableChoice kr_table_choice_copy(const KrTableChoice *choice);
void kr_table_choice_clear(KrTableChoice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrTableChoice, kr_table_choice_clear)

KrGrid *kr_table_choice_make_grid(const KrTableChoice *choice, const KrStep *step, KrWatch *watch,
                                  GError **error);
