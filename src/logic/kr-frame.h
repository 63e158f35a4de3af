/* A model cut down to what bisimulation and isomorphism are about: worlds numbered from 0, which
 * of them have the same values, and each agent's lists. */
#pragma once

#include "logic/kr-lists.h"
#include "logic/kr-model.h"

typedef struct {
  guint32 n_worlds;
  KrRelation *by_values; /* a partition */
  GPtrArray *relations;  /* with lists, for each agent */
} KrFrame;

/* @worlds, which ascends, has the KrWorld for each number. */
KrFrame *kr_frame_new(const KrSpace *space, const GArray *worlds, KrWatch *watch, GError **error);
void kr_frame_free(KrFrame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrFrame, kr_frame_free)

/* In kr-refine.c. The partition into bisimilar worlds, with classes numbered in order of first
 * member. It takes about m log n steps, where m is the length of all the lists. */
KrRelation *kr_frame_refine(const KrFrame *frame, KrWatch *watch, GError **error);

/* The model's bisimilar worlds merged; its own space, if no two are. */
KrSpace *kr_space_minimize(const KrModel *model, const KrExpr *update, KrWatch *watch,
                           GError **error);

/* In kr-renaming.c. Whether two finite models with the same variables and agents differ only in
 * the numbers and names of their worlds. */
gboolean kr_models_are_alike(const KrModel *a, const KrModel *b, gboolean *are_alike,
                             KrWatch *watch, GError **error);
