/* Looks for what agents could say. An announcement is a union of the speaker's classes that has
 * the actual worlds; with no actual world there is none. */
#pragma once

#include "logic/kr-model.h"

#define KR_MOST_FOUND 100000

/* Announcements that one agent could make in one model. */
typedef struct {
  guint speaker;
  GPtrArray *classes; /* each an array of KrWorld */
  GPtrArray *choices; /* each a KrBitset over those classes */
} KrOptions;

void kr_options_free(KrOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrOptions, kr_options_free)

/* Every announcement after which @goal holds at every actual world. If it is cut short, this sets
 * @error and still returns what it found. */
KrOptions *kr_search(const KrModel *model, guint speaker, const KrExpr *goal, KrWatch *watch,
                     GError **error);

/* One shortest conversation: for each turn, a KrOptions with one choice. NULL if there is none,
 * or with @error set if that is not known. @speakers has guint, and @invariant may be NULL. */
GPtrArray *kr_plan(const KrModel *model, const GArray *speakers, const KrExpr *goal,
                   const KrExpr *invariant, KrValue most_turns, KrWatch *watch, GError **error);
