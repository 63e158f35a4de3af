/* Walks the unions of a speaker's classes that meet a goal. At each point a class is in, out or
 * undecided, and the walk turns back as soon as the goal cannot be met. */
#pragma once

#include "logic/kr-goal.h"
#include "logic/kr-search.h"

typedef struct KrChooser KrChooser;
struct KrChooser {
  KrArena *arena;
  KrGoal *goal;
  guint speaker;
  GPtrArray *classes;
  /* Called for each union, which is then in `chosen` and `least`. FALSE is an error. */
  gboolean (*found)(KrChooser *chooser, GError **error);
  gpointer data;
  gboolean is_satisfied; /* set by `found` to end the walk */
  guint n_found;

  KrBitset *chosen;    /* classes */
  KrBitset *least;     /* their worlds */
  KrBitset *most;      /* and those of the undecided ones */
  gboolean has_larger; /* a walk passed over unions that had too many classes */
};

/* For what @speaker can say in the submodel @worlds. */
KrChooser kr_chooser_make(KrArena *arena, KrGoal *goal, guint speaker, const KrBitset *worlds);
void kr_chooser_clear(KrChooser *chooser);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrChooser, kr_chooser_clear)

/* Either may be called, once. Asking for the small ones first costs some repeated work. */
gboolean kr_chooser_walk(KrChooser *chooser, GError **error);
gboolean kr_chooser_walk_by_size(KrChooser *chooser, GError **error);

/* The speaker's classes with the model's own numbers for worlds, and no choices yet. */
KrOptions *kr_chooser_new_options(const KrChooser *chooser);
