/* Reads the input files of the model checker SMCDEL. Each job becomes an `ask`. The announcements
 * that lead a job also become a branch before it, which only illustrates the job. */
#pragma once

#include "language/kr-translation.h"

typedef enum {
  KR_JOB_NONE,
  KR_JOB_VALID,
  KR_JOB_WHERE,
  KR_JOB_TRUE,
} KrJobKind;

/* Whether the text begins as such a file does. */
gboolean kr_smcdel_recognise(const KrSource *source);
gboolean kr_smcdel_translate(KrTranslation *translation, KrWatch *watch, GPtrArray *problems);
/* The kind of job that a statement shown as @written stands for, if any. */
KrJobKind kr_smcdel_job_kind(const char *written);
