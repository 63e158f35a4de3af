/* The worlds of an infinite model that have been met so far: those of the window, then whatever
 * the agents' classes have led to. It only grows, so a world's number never changes. The steps
 * of a story share one, until an action makes another for its copies. */
#pragma once

#include "logic/kr-space.h"

typedef struct KrAtlas KrAtlas;

typedef struct {
  KrWorld origin;
  guint32 event;
} KrCopy;

/* Fails unless every agent's classes are finite. */
KrAtlas *kr_atlas_new(const KrSpace *space, GError **error);
/* For the copies that an action makes of the worlds of @before. Those in the window are the worlds
 * of @product, unless that is NULL. */
KrAtlas *kr_atlas_new_for_copies(KrAtlas *before, const KrSpace *product);
KrAtlas *kr_atlas_ref(KrAtlas *atlas);
void kr_atlas_unref(KrAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrAtlas, kr_atlas_unref)

/* The atlas of the initial model, and the worlds that were listed for this one, if any were. */
KrAtlas *kr_atlas_initial(KrAtlas *atlas);
const KrSpace *kr_atlas_space(const KrAtlas *atlas);

/* Evaluates what needs no model, without waiting for a thread that has entered. */
gboolean kr_atlas_read(KrAtlas *atlas, const KrExpr *expr, const KrWorld *worlds, gsize n_worlds,
                       KrValue *values, KrWatch *watch, GError **error);

/* One thread at a time may be inside an initial atlas, and so those of its copies. The wait can be
 * cancelled. */
gboolean kr_atlas_enter(KrAtlas *atlas, const KrWatch *watch, GError **error);
void kr_atlas_leave(KrAtlas *atlas);

/* The rest are for the thread that is inside. */
KrColumns kr_atlas_columns(const KrAtlas *atlas, KrWatch *watch);
/* The worlds of the initial model that nobody in @group, a set of one or more agents, tells from
 * @world. The atlas owns the array, and gives the same one for each of its members. */
const GArray *kr_atlas_class(KrAtlas *atlas, KrValue group, KrWorld world, KrWatch *watch,
                             GError **error);
/* For an atlas of copies. One that has not been met is KR_NO_WORLD. */
KrWorld kr_atlas_find_copy(const KrAtlas *atlas, KrCopy copy);
KrWorld kr_atlas_add_copy(KrAtlas *atlas, KrCopy copy, const KrValue *values);
KrCopy kr_atlas_get_copy(const KrAtlas *atlas, KrWorld world);
/* The greatest of @world's open variables. */
KrValue kr_atlas_height(const KrAtlas *atlas, KrWorld world);
