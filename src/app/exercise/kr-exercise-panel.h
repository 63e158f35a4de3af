/* Takes a student through a file's exercises, or through its story as a guessing game. While it is
 * visible it keeps the document at the step of the task at hand, and writes answers into its text.
 */
#pragma once

#include "app/exercise/kr-desk.h"

#define KR_TYPE_EXERCISE_PANEL (kr_exercise_panel_get_type())
G_DECLARE_FINAL_TYPE(KrExercisePanel, kr_exercise_panel, KR, EXERCISE_PANEL, AdwBin)

/* Adds its actions to @actions: "exercises" and "predict" open it, or close it again. */
void kr_exercise_panel_set_desk(KrExercisePanel *panel, const KrDesk *desk,
                                GSimpleActionGroup *actions);
