/* Edits of a story's text, which touch only the lines that they must. Each takes a step of a story
 * and returns the new text. A loop with no other statement moves and goes as one with its step, and
 * so do the notes after it. */
#pragma once

#include "session/kr-story.h"

/* An empty @caption removes it. */
char *kr_story_edit_caption(const KrStep *step, const char *caption);
char *kr_story_edit_delete(const KrStep *step);
/* Changes places with the step before (-1) or after (1) in its block. NULL if there is none. */
char *kr_story_edit_move(const KrStep *step, int direction);
gboolean kr_story_edit_can_move(const KrStep *step, int direction);
/* Writes in a try and the tries that lead to it: at the end if the story or a branch ends where
 * they start, and otherwise as a new branch. The line of the last goes in *@line. */
char *kr_story_edit_keep(const KrStory *story, const KrStep *try, guint *line);
