/* A Kripke model at one step of a story: the one interface to every engine. Immutable, and safe
 * to use from several threads.
 *
 * Bitsets hold listed worlds. An infinite model also numbers the worlds past its window, as it
 * meets them; the functions that take lists accept those too. A symbolic model lists no worlds and
 * numbers them all that way, so its bitsets are empty: kr-census.h has the questions for it. */
#pragma once

#include "logic/kr-count.h"
#include "logic/kr-space.h"

/* A model made for views is symbolic only if it has more worlds than this. */
#define KR_MOST_ALWAYS_LISTED 50000

typedef struct KrModel KrModel;
typedef struct KrEngine KrEngine;

struct KrModel {
  const KrEngine *engine;
  gpointer state; /* the engine's own */
  KrSpace *space;
  KrBitset *worlds;
  KrBitset *actual;
  KrCount *count; /* of the worlds; in an infinite model, of those listed */
  KrCount *n_actual;
};

typedef struct {
  KrBitset *holds;
  KrBitset *undetermined; /* NULL when there are none, as in every finite model */
} KrTruth;

void kr_truth_clear(KrTruth *truth);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrTruth, kr_truth_clear)

/* @actual, unless KR_NO_WORLD, replaces the description's actual worlds. */
KrModel *kr_model_new(const KrDescription *description, KrWorld actual, KrWatch *watch,
                      GError **error);
/* The same from a symbolic initial model, whose worlds keep their numbers. */
KrModel *kr_model_new_like(const KrModel *model, KrWorld world, KrWatch *watch, GError **error);
/* Fails if the model is symbolic, for what needs a list of its worlds. */
gboolean kr_model_check_listed(const KrModel *model, GError **error);
/* The same model with its worlds listed, which gives a symbolic one's worlds new numbers. */
KrModel *kr_model_list(const KrModel *model, KrWatch *watch, GError **error);
KrModel *kr_model_ref(const KrModel *model);
void kr_model_unref(KrModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrModel, kr_model_unref)

/* Where @formula is true, among @care, which is a subset of the model's worlds. */
gboolean kr_model_evaluate(const KrModel *model, const KrExpr *formula, const KrBitset *care,
                           KrTruth *truth, KrWatch *watch, GError **error);
/* The same, but anything undetermined is an error. */
KrBitset *kr_model_select(const KrModel *model, const KrExpr *formula, const KrBitset *care,
                          KrWatch *watch, GError **error);
/* The values at worlds of the model. KR_NO_WORLD serves for what does not depend on the world. */
gboolean kr_model_get_values(const KrModel *model, const KrExpr *expr, const KrWorld *worlds,
                             gsize n_worlds, KrValue *values, KrWatch *watch, GError **error);

/* The worlds of this model that @agent considers possible at @world, as KrWorld. Those past the
 * window are among them, with numbers from space->n_worlds up. */
GArray *kr_model_possible(const KrModel *model, guint agent, KrWorld world, KrWatch *watch,
                          GError **error);
/* Whether each of @worlds, listed or past the window, has survived to this model. */
gboolean kr_model_contains(const KrModel *model, const KrWorld *worlds, gsize n, gboolean *result,
                           KrWatch *watch, GError **error);

/* These two never wait, and are for a finite model made for views, or for a listed world. */
gboolean kr_model_has(const KrModel *model, KrWorld world);
gboolean kr_model_is_actual(const KrModel *model, KrWorld world);

KrModel *kr_model_announce(const KrModel *model, const KrExpr *formula, KrWatch *watch,
                           GError **error);
/* For any update, as kr-update.h describes them. */
KrModel *kr_model_update(const KrModel *model, const KrExpr *update, KrWatch *watch,
                         GError **error);
/* Whether the updates that led from @model to @later left it the same, up to renaming. */
gboolean kr_model_is_unchanged(const KrModel *model, const KrModel *later, gboolean *is_unchanged,
                               KrWatch *watch, GError **error);

/* Whether @formula is true with all variables and modal operators unknown, except in `worlds`. */
gboolean kr_model_holds_without_worlds(const KrModel *model, const KrExpr *formula, gboolean *holds,
                                       KrWatch *watch, GError **error);

static inline const KrSignature *
kr_model_signature(const KrModel *model)
{
  return &model->space->description->signature;
}

static inline gboolean
kr_model_is_infinite(const KrModel *model)
{
  return model->space->description->is_infinite;
}

static inline gboolean
kr_model_is_symbolic(const KrModel *model)
{
  return model->space->numbered != NULL;
}

static inline gboolean
kr_model_has_actual(const KrModel *model)
{
  return !kr_count_is_zero(model->n_actual);
}
