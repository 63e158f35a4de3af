/* An SMCDEL file, parsed and checked. */
#pragma once

#include "language/kr-source.h"
#include "language/smcdel/kr-smcdel-form.h"
#include "language/smcdel/kr-smcdel.h"

typedef struct {
  gint64 number;
  KrSpan span;
} KrSmcdelVariable;

typedef struct {
  char *name;
  KrSpan span;
  GArray *observed; /* gint64 */
} KrSmcdelAgent;

typedef struct {
  KrJobKind kind;
  KrSpan span;
  const KrForm *state; /* for TRUE?, true at just that state */
  const KrForm *form;
  GArray *leading; /* KrSpan: if the formula is a run of announcements, their places */
} KrSmcdelJob;

typedef struct {
  KrFormPool *pool;
  GArray *variables; /* in ascending order */
  KrSpan variables_span;
  const KrForm *law;
  KrSpan law_span;
  GArray *agents;
  GArray *jobs;
} KrSmcdelFile;

/* NULL, with errors added to @problems, unless the file is sound. */
KrSmcdelFile *kr_smcdel_parse(const KrSource *source, KrWatch *watch, GPtrArray *problems);
void kr_smcdel_file_free(KrSmcdelFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrSmcdelFile, kr_smcdel_file_free)
