/* An infinite model after some announcements. Each is a layer over the one before, which finds out
 * whether a world survives it when first asked. These are the unbounded engine's insides. */
#pragma once

#include "logic/kr-atlas.h"

/* Truth in three values. Conjunction is the least of two, and disjunction the greatest. */
typedef guint8 KrKleene;
enum {
  KR_NO,
  KR_MAYBE,
  KR_YES
};

typedef struct KrLayer KrLayer;
struct KrLayer {
  KrAtlas *atlas;
  KrLayer *parent;  /* NULL for the initial model */
  KrExpr *formula;  /* announced in the parent */
  KrBitset *listed; /* the survivors in the window, or NULL if they were not worked out */
  GArray *memo;     /* for each other world, its KrKleene plus one, or 0 */
};

/* One question to the engine, from a thread that is inside the atlas. */
typedef struct {
  const KrSpace *space;
  KrWatch *watch;
  guint depth;
  guint n_explorations; /* under way, one inside another */
  gint64 effort_left;   /* which they share */
} KrInquiry;

KrLayer *kr_layer_new_initial(KrAtlas *atlas);
KrLayer *kr_layer_new(KrLayer *parent, const KrExpr *formula, const KrBitset *listed);
KrLayer *kr_layer_ref(KrLayer *layer);
void kr_layer_unref(KrLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrLayer, kr_layer_unref)

/* Whether each of @worlds survives. */
gboolean kr_layer_contains(KrLayer *layer, KrInquiry *inquiry, const KrWorld *worlds, gsize n,
                           KrKleene *result, GError **error);
/* TRUE if @formula can be proved to hold at all its worlds. */
gboolean kr_layer_validates(const KrLayer *layer, const KrInquiry *inquiry, const KrExpr *formula);

/* In kr-layer-truth.c. At a world that may or may not survive, these assume that it does. */
gboolean kr_layer_evaluate(KrLayer *layer, KrInquiry *inquiry, const KrExpr *formula,
                           const KrWorld *worlds, gsize n, KrKleene *result, GError **error);
/* @is_unsure is set where the value rests on something undetermined. */
gboolean kr_layer_get_values(KrLayer *layer, KrInquiry *inquiry, const KrExpr *expr,
                             const KrWorld *worlds, gsize n, KrValue *values, guint8 *is_unsure,
                             GError **error);

/* In kr-layer-explore.c. Whether @formula holds at, and @later contains, every world that @group
 * can reach from each of @worlds. One of the two is NULL. */
gboolean kr_layer_explore(KrLayer *layer, KrInquiry *inquiry, KrValue group, const KrExpr *formula,
                          KrLayer *later, const KrWorld *worlds, gsize n, KrKleene *result,
                          GError **error);
