/* An action that would pass the limit on worlds, and the ways to make the model smaller first. */
#pragma once

#include "session/kr-story.h"
#include "session/kr-utterance.h"

typedef enum {
  KR_REMEDY_MINIMIZE,
  KR_REMEDY_REACHABLE,
  KR_REMEDY_BOTH,
  KR_N_REMEDIES,
} KrRemedyKind;

typedef struct {
  gboolean is_possible; /* not in an infinite model, nor with no actual world to start from */
  guint64 n_before;     /* the worlds that it leaves */
  guint64 n_after;      /* those that the action would then make */
} KrRemedy;

typedef struct {
  guint64 n_before;
  guint64 n_after;
  guint64 limit;
  KrRemedy remedies[KR_N_REMEDIES];
  const KrInstruction *instruction; /* if it is the story's own, which keeps it */
} KrOversize;

/* Both return NULL unless the trouble is an action's size. Free with g_free(). */
KrOversize *kr_oversize_new(const KrUtterance *utterance, const KrStep *step, KrWatch *watch);
KrOversize *kr_oversize_new_for_story(const KrStory *story, KrWatch *watch);

/* The statements of a remedy, ending in NULL. */
const char *const *kr_remedy_statements(KrRemedyKind kind);
/* The text of a .kripke file, with the remedy put in before @instruction. */
char *kr_remedy_insert(KrRemedyKind kind, const KrProgram *program,
                       const KrInstruction *instruction);
