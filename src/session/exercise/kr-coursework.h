/* A lecturer's sheet as a whole: checking it, handing it out, and marking what comes back. */
#pragma once

#include "session/exercise/kr-judgement.h"

/* Adds an error for each solution that is not right, or each exercise that cannot be checked, and a
 * warning for each that a trivial answer passes. @tasks has KrTask. FALSE if it added an error. */
gboolean kr_coursework_verify(const GPtrArray *tasks, KrWatch *watch, GPtrArray *problems);

/* The text without solutions. If it @has_keys, it can still check formalisations. NULL, with
 * @problems added to, if the sheet is not sound. */
char *kr_coursework_write_student_copy(const KrStory *story, gboolean has_keys, KrWatch *watch,
                                       GPtrArray *problems);

typedef struct {
  KrOutcome outcome;
  guint points;
  char *answer; /* or NULL */
  char *feedback;
} KrScore;

/* One student's marks. */
typedef struct {
  char *file;
  char *student;      /* or NULL */
  gboolean is_marked; /* FALSE if no answer could be looked for */
  guint total;
  GArray *scores;      /* KrScore, one for each task, if it is marked */
  GPtrArray *problems; /* sentences for the lecturer */
} KrSubmission;

/* kr_judgement_new(), or something that stands in for it. */
typedef KrJudgement *(*KrJudgeFunc)(const KrTask *task, const char *answer, KrWatch *watch);

/* Takes only the answers from the file, and checks them against @tasks. The file is never run.
 * All its answers together get @seconds. */
KrSubmission *kr_submission_new(const GPtrArray *tasks, const char *path, KrJudgeFunc judge,
                                double seconds, const KrWatch *watch);
void kr_submission_free(KrSubmission *submission);
