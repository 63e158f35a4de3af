/* Saves the document as a student's copy. */
#pragma once

#include "app/exercise/kr-desk.h"

/* Adds the action "student-copy". @owner is a widget in the window, and outlives the action's use.
 */
void kr_student_copy_add_action(GtkWidget *owner, const KrDesk *desk, GSimpleActionGroup *actions);
