/* What an engine provides to kr-model.c. The functions mean what their namesakes there mean. */
#pragma once

#include "logic/kr-model.h"

struct KrEngine {
  gboolean (*evaluate)(const KrModel *model, const KrExpr *formula, const KrBitset *care,
                       KrTruth *truth, KrWatch *watch, GError **error);
  gboolean (*get_values)(const KrModel *model, const KrExpr *expr, const KrWorld *worlds,
                         gsize n_worlds, KrValue *values, KrWatch *watch, GError **error);

  /* For every update but an announcement. */
  KrModel *(*update)(const KrModel *model, const KrExpr *update, KrWatch *watch, GError **error);

  /* The rest are for an engine with state, and are otherwise NULL. */
  gpointer (*start)(const KrSpace *space, GError **error);
  gpointer (*announce)(const KrModel *model, const KrExpr *formula, const KrBitset *survivors);
  /* Asked only when the listed worlds and their links are the same. */
  gboolean (*is_unchanged)(const KrModel *model, const KrModel *later, gboolean *is_unchanged,
                           KrWatch *watch, GError **error);
  gboolean (*contains)(const KrModel *model, const KrWorld *worlds, gsize n, gboolean *result,
                       KrWatch *watch, GError **error);
  /* What the agent considered possible at @world, perhaps with worlds that have since gone. */
  GArray *(*list_class)(const KrModel *model, guint agent, KrWorld world, KrWatch *watch,
                        GError **error);
  GDestroyNotify free_state;
};

extern const KrEngine kr_explicit_engine;
extern const KrEngine kr_unbounded_engine;
/* Has only what needs no bitset; kr-model.c calls symbolic/kr-symbolic.h for the rest. */
extern const KrEngine kr_symbolic_engine;

/* An initial model for the explicit engine, or for the unbounded one, and its space. Both take over
 * @table, which has the worlds if they are known already, and is otherwise NULL. */
KrModel *kr_model_new_listed(const KrDescription *description, KrTable *table, KrWatch *watch,
                             GError **error);
KrSpace *kr_space_new_listed(const KrDescription *description, KrTable *table, KrWatch *watch,
                             GError **error);

/* A model with the engine of @before and no state yet. Takes over the other arguments. */
KrModel *kr_model_new_after(const KrModel *before, KrSpace *space, KrBitset *worlds,
                            KrBitset *actual);

/* Reports that the value of @expr has no finite witness. */
gboolean kr_engine_fail_undetermined(const KrExpr *expr, GError **error);
