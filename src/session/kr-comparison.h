/* One formula, put across in three ways. */
#pragma once

#include "session/kr-announcement.h"
#include "session/kr-utterance.h"

typedef enum {
  KR_BY_OUTSIDER, /* [φ] */
  KR_BY_AGENT,    /* [K φ] */
  KR_SAFELY,      /* [K φ & [K φ] C secret] */
  KR_N_MANNERS,
} KrManner;

typedef struct {
  KrUtterance *utterance;
  KrStep *after;
  char *survivors;      /* the first few, by label */
  KrBitset *still_true; /* of the survivors; at the others the update was unsuccessful */
  guint32 n_falsified;
  char *falsified;
  KrAnnouncement *equivalent; /* as a choice of what the speaker sees, or NULL */
} KrMannerOutcome;

/* Fills in the outcome of one manner. @secret is needed only for the last. */
gboolean kr_manner_outcome_init(KrMannerOutcome *outcome, KrManner manner, const KrStep *step,
                                guint speaker, const char *formula, const char *secret,
                                KrWatch *watch, GError **error);
void kr_manner_outcome_clear(KrMannerOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrMannerOutcome, kr_manner_outcome_clear)
