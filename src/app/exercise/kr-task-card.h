/* What a student reads before answering: the lesson's text, the question, and its formulas. */
#pragma once

#include <gtk/gtk.h>

#include "session/exercise/kr-task.h"

/* Replaces the children of @box. */
void kr_task_card_fill(GtkBox *box, const KrTask *task);
