/* Checks an answer off the main thread, and shows the verdict and its reasons, here and in the
 * picture. Emits "judged" with the KrJudgement, unless it is showing the solution. */
#pragma once

#include "app/exercise/kr-desk.h"
#include "session/exercise/kr-judgement.h"

#define KR_TYPE_FEEDBACK_BOX (kr_feedback_box_get_type())
G_DECLARE_FINAL_TYPE(KrFeedbackBox, kr_feedback_box, KR, FEEDBACK_BOX, GtkBox)

void kr_feedback_box_set_desk(KrFeedbackBox *box, const KrDesk *desk);
/* @sketch is the document of the answer, if that is a drawing. */
void kr_feedback_box_check(KrFeedbackBox *box, const KrTask *task, const char *answer,
                           KrDocument *sketch);
void kr_feedback_box_show_solution(KrFeedbackBox *box, const KrTask *task);
/* Marks the picture again after a new run of the story, in which @task is the same exercise. */
void kr_feedback_box_renew_task(KrFeedbackBox *box, const KrTask *task);
void kr_feedback_box_clear(KrFeedbackBox *box);
