/* A program's story, run: its steps and answers in the order they came. Immutable. */
#pragma once

#include "session/kr-answer.h"

typedef enum {
  KR_EVENT_STEP,
  KR_EVENT_ANSWER,
  KR_EVENT_NOTE,
  KR_EVENT_EXERCISE,
  KR_EVENT_BRANCH, /* one begins; it ends at the next event that is no deeper */
} KrEventKind;

typedef struct {
  KrEventKind kind;
  guint depth;                      /* of branches */
  const KrInstruction *instruction; /* NULL for the start */
  KrStep *step;                     /* the new step, or the one at which this happens */
  KrAnswer *answer;
} KrEvent;

typedef struct {
  KrProgram *program;
  GArray *events;
  GPtrArray *steps; /* by number; empty if the model could not be built */
  KrStep *last;     /* the last outside any branch */
  GPtrArray *warnings;
  GError *error; /* what ended the story early, if anything */
} KrStory;

typedef struct {
  KrWorld actual;         /* replaces the file's actual worlds, unless KR_NO_WORLD */
  gboolean skips_answers; /* except searches, on which later steps may depend */
} KrStoryOptions;

#define KR_WHOLE_STORY (&(KrStoryOptions){KR_NO_WORLD, FALSE})

KrStory *kr_story_run(const KrProgram *program, const KrStoryOptions *options, KrWatch *watch);
/* The same for a text that has run before. If @start, its initial model then, is symbolic, the
 * worlds keep the numbers that they were given there. */
KrStory *kr_story_rerun(const KrProgram *program, const KrModel *start,
                        const KrStoryOptions *options, KrWatch *watch);
KrStory *kr_story_ref(const KrStory *story);
void kr_story_unref(KrStory *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrStory, kr_story_unref)

static inline const KrEvent *
kr_story_event(const KrStory *story, guint index)
{
  return &g_array_index(story->events, KrEvent, index);
}
