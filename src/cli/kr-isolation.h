/* Checks an answer in a process of its own. Some work never looks at the clock, and values are kept
 * for the life of a process, so only this holds one student's answer to its time and memory. */
#pragma once

#include "session/exercise/kr-judgement.h"

/* As kr_judgement_new(), but with only the outcome and the summary. @watch has a deadline. */
KrJudgement *kr_judgement_new_isolated(const KrTask *task, const char *answer, KrWatch *watch);
