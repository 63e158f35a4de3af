/* What worlds are called. Labels are read where the worlds were numbered, so announcements never
 * change them. A copy is called by its values and then its events, as in "heads · told". */
#pragma once

#include "session/kr-step.h"

#define KR_MOST_LABELLED_EVENTS 4

/* One label for each of @worlds, an array of KrWorld. */
GStrv kr_label_worlds(const KrStep *step, const GArray *worlds, KrWatch *watch, GError **error);

/* The same without the events. */
GStrv kr_label_values(const KrStep *step, const GArray *worlds, KrWatch *watch, GError **error);
/* The last @most events that made @world, as in "told · skip"; NULL if there are none. Left out are
 * actions with one event, and those before a merge that left no two worlds with the same values. */
char *kr_label_events(const KrSpace *space, KrWorld world, guint most);

typedef void (*KrLabelFunc)(KrWorld world, const char *label, gpointer data);
/* Passes on the label of each of @worlds in turn, with only a few in memory at a time. */
gboolean kr_label_each(const KrStep *step, const KrBitset *worlds, KrLabelFunc func, gpointer data,
                       KrWatch *watch, GError **error);

/* For messages: these use the default labels if the file's own cannot be evaluated, or, within the
 * main loop, if one of those has taken too long. */
char *kr_label_one(const KrStep *step, KrWorld world);
/* The same, but a long label has its runs joined, as in "muddy[1..60]" or "1×60 0×40". */
char *kr_label_briefly(const KrStep *step, KrWorld world);
char *kr_label_join(const KrStep *step, const GArray *worlds);
/* In parentheses if it has commas, which a sentence would swallow. By default, a drawn world goes
 * by its name alone. */
char *kr_label_for_sentence(const KrStep *step, KrWorld world);
/* The first few, and how many there are if that is not all. */
char *kr_label_some(const KrStep *step, const GArray *worlds);
char *kr_label_some_in(const KrStep *step, const KrBitset *worlds);
/* The same where @worlds are only the first of @count, or all of them. */
char *kr_label_some_of(const KrStep *step, const GArray *worlds, const KrCount *count);

/* A value in the short form that labels use. */
char *kr_label_value(const KrStep *step, KrValue value, const KrType *type);
