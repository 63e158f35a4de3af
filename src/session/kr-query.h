/* A search or plan that the user asks for by filling in a form. */
#pragma once

#include "session/kr-answer.h"

typedef struct {
  KrStep *step;
  guint first_speaker;
  int second_speaker; /* KR_OUTSIDER makes it a search; an agent, a plan */
  char *goal;
  char *keeping; /* may be empty */
  guint most_turns;

  KrTyped *typed; /* owns the answer's instruction */
  KrAnswer *answer;
  const char *faulty; /* the goal or what is kept, if the error is in it */
} KrQuery;

void kr_query_work(gpointer query, KrWatch *watch, GError **error);
void kr_query_free(gpointer query);

/* What saying the announcements from @first to @last of an answer comes to: KrUtterance. */
GPtrArray *kr_answer_list_utterances(const KrAnswer *answer, guint first, guint last);
