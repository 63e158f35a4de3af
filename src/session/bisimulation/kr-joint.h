/* Worlds of one or two models, side by side, with the variables and agents that both have by
 * name. Private to this folder. */
#pragma once

#include "logic/kr-frame.h"
#include "session/kr-step.h"

/* A variable, or a drawn world's name. */
typedef struct {
  const char *name;
  gboolean is_boolean;
  guint32 *value_of; /* for each world: 0 or 1, or else a place in `texts` */
  GPtrArray *texts;  /* the values as the language writes them */
  GArray *is_shared; /* gboolean: whether both models can write each of them */
} KrTrait;

typedef struct {
  GArray *worlds[2]; /* ascending; the frame numbers those of the second after those of the first */
  KrFrame *frame;
  GArray *traits;
  GPtrArray *agents; /* names, for the frame's relations */
} KrJoint;

/* Of the worlds that can be reached from each of two. */
KrJoint *kr_joint_new(const KrStep *const steps[2], const KrWorld worlds[2], KrWatch *watch,
                      GError **error);
/* Of all the worlds of one step. With @uses_names, those of a small drawn model count too. */
KrJoint *kr_joint_new_for_step(const KrStep *step, gboolean uses_names, KrWatch *watch,
                               GError **error);
void kr_joint_free(KrJoint *joint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrJoint, kr_joint_free)

/* In kr-distinguish.c. A short formula that is true at @inside and false at @outside, which are
 * sets of the frame's worlds. No member of one may be bisimilar to a member of the other. */
char *kr_joint_distinguish(const KrJoint *joint, const KrBitset *inside, const KrBitset *outside,
                           KrWatch *watch, GError **error);
