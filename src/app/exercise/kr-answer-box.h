/* Takes the answer to a task: worlds picked in the picture, a formula, or a drawing made by mouse
 * or as text. Emits "changed" when the user changes it, and "activate". */
#pragma once

#include "app/exercise/kr-desk.h"
#include "session/exercise/kr-task.h"

#define KR_TYPE_ANSWER_BOX (kr_answer_box_get_type())
G_DECLARE_FINAL_TYPE(KrAnswerBox, kr_answer_box, KR, ANSWER_BOX, GtkBox)

void kr_answer_box_set_desk(KrAnswerBox *box, const KrDesk *desk);
/* The document must be at the task's step. NULL gives the picture back. */
void kr_answer_box_set_task(KrAnswerBox *box, const KrTask *task, const char *answer);
/* For the same exercise in a new run of the story: keeps the answer, and the place in it. */
void kr_answer_box_renew_task(KrAnswerBox *box, const KrTask *task);
/* Never NULL. */
const char *kr_answer_box_get_answer(KrAnswerBox *box);
/* Makes an answer of what is on show, even if that is no world, or the drawing as it began. */
void kr_answer_box_commit(KrAnswerBox *box);
/* The document of the drawing, or NULL. */
KrDocument *kr_answer_box_get_sketch(KrAnswerBox *box);
void kr_answer_box_mark(KrAnswerBox *box, const GError *error);
