/* Shared by the files that make up the symbolic engine's face. */
#pragma once

#include "logic/symbolic/kr-compile.h"
#include "logic/symbolic/kr-symbolic.h"

typedef struct {
  KrStructure *structure;
  KrBdd worlds;
  KrBdd actual;
  GArray *copies[2]; /* of those two, by KrReach, if the model is to be looked at */
} KrSymbolic;

static inline KrStage
kr_symbolic_stage(const KrModel *model)
{
  const KrSymbolic *self = model->state;
  return (KrStage){.structure = self->structure, .worlds = self->worlds};
}

static inline KrBdd
kr_symbolic_set(const KrModel *model, KrReach reach)
{
  const KrSymbolic *self = model->state;
  return reach == KR_AT_ALL ? self->worlds : self->actual;
}

/* The members of @care where @formula holds. */
static inline KrBdd
kr_stage_select(const KrStage *stage, const KrExpr *formula, KrBdd care)
{
  return kr_bdd_and(care, kr_term_truth(kr_stage_evaluate(stage, formula, care)));
}
