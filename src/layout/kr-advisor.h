/* Which view suits a model's shape. */
#pragma once

#include "layout/kr-grid.h"

typedef enum {
  KR_VIEW_GRAPH,
  KR_VIEW_TABLE,
  KR_VIEW_NEIGHBOURHOOD,
  KR_VIEW_SUMMARY,
} KrViewKind;

KrViewKind kr_advise_view(const KrStep *step);
/* The agents to make a table of, by name. An axis that is left over is "". */
void kr_advise_axes(const KrStep *step, const char *axes[KR_N_AXES]);
