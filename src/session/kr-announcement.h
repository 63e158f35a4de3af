/* What an agent says, in the form "what I see is one of these". */
#pragma once

#include "logic/kr-search.h"
#include "session/kr-step.h"

typedef struct {
  guint speaker;
  guint n_classes;
  gboolean is_minimal; /* among the results of a search; otherwise FALSE */
  gboolean is_maximal;
  char *text;    /* short, as in "012 034 056" */
  char *formula; /* the language's own, as in "a in {{0, 1, 2}, {0, 3, 4}}" */
  GStrv classes; /* what the speaker sees in each, as the language writes it */
} KrAnnouncement;

/* @worlds is a union of @agent's classes at @step; in an infinite model, its part in the window. */
KrAnnouncement *kr_announcement_new(const KrStep *step, guint agent, const KrBitset *worlds,
                                    KrWatch *watch, GError **error);
void kr_announcement_free(KrAnnouncement *announcement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrAnnouncement, kr_announcement_free)

/* An array that owns its announcements. */
GPtrArray *kr_announcement_list_new(void);
/* Appends one for each of the choices, in their order. */
gboolean kr_announcement_list_add(GPtrArray *list, const KrStep *step, const KrOptions *options,
                                  KrWatch *watch, GError **error);
/* Marks the minimal and maximal ones in a list made from @options, then sorts by size and text. */
void kr_announcement_list_rank(GPtrArray *list, const KrOptions *options);
