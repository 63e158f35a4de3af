/* The job that turns a step into a scene, reusing an earlier layout where it can. */
#pragma once

#include "render/kr-scene.h"

#define KR_MOST_LISTED_COMPONENTS 200

/* A layout with the worlds that it was made for. */
typedef struct {
  KrBitset *worlds;
  KrLayout *layout;
} KrArrangement;

/* An array that owns them. */
GArray *kr_arrangements_new(void);
void kr_arrangements_add(GArray *arrangements, const KrBitset *worlds, const KrLayout *layout);

typedef struct {
  KrWorld first;
  guint32 size;
  char *label;
} KrComponent;

typedef struct {
  KrStep *step;
  GArray *arrangements;
  KrBitset *hidden_agents;
  gboolean shows_implied;
  gboolean is_forced; /* draw it even if it cannot be read */
  gboolean tidies;
  GArray *footprints; /* for a new layout to keep to, or NULL */
  GArray *extensions; /* KrTrail, to be followed; or NULL */
  /* Only the components that meet this set are drawn, if it is not NULL and any do. The work grows
   * it to the whole of them. */
  KrBitset *focus;
  KrStep *focus_step; /* whose worlds the focus has, if they may not be those of `step`; or NULL */
  /* If set, a model of many components opens on a small one, with a world of this set if it can. */
  KrBitset *interesting;

  KrScene *scene; /* NULL if the step is too big */
  guint32 n_wanted;
  gboolean is_focused;
  guint32 n_components;
  guint32 n_focused;
  GArray *components; /* the largest, as KrComponent */
} KrDrawing;

KrDrawing *kr_drawing_new(const KrStep *step);
/* One for @step with the layouts and the choices of @other, which it does not share. */
KrDrawing *kr_drawing_new_like(const KrDrawing *other, const KrStep *step);
void kr_drawing_free(gpointer drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrDrawing, kr_drawing_free)

void kr_drawing_work(gpointer drawing, KrWatch *watch, GError **error);
