/* A try's place in the story, in a form that outlasts the run. Private to the document. */
#pragma once

#include "session/kr-document.h"

GPtrArray *kr_try_list_new(void);
/* NULL if there is none. */
KrTry *kr_try_list_get_last(const GPtrArray *tries);
/* Without its step. */
KrTry *kr_try_copy(const KrTry *try);
/* Steps are told apart by the line of their statement, since a parameter may renumber them. The
 * start has 0. */
guint kr_try_line_of(const KrStep *step);
/* Records in @try how to find @step in another run of the story. */
void kr_try_attach(KrTry *try, const KrStory *story, const KrStep *step);
const KrStep *kr_try_find_attachment(const KrTry *try, const KrStory *story);
