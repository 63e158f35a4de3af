/* The job that reads, checks and runs a document and makes its tries again. Private to it. */
#pragma once

#include "session/kr-document.h"

typedef struct {
  char *name;
  GFile *file;      /* cleared if an example was read in its place */
  KrSource *source; /* NULL to read it */
  GArray *defines;
  KrWorld actual;
  GPtrArray *tries; /* the work fills in their steps */

  KrStory *story; /* NULL on failure */
  GPtrArray *problems;
} KrLoading;

void kr_loading_work(gpointer loading, KrWatch *watch, GError **error);
void kr_loading_free(gpointer loading);
/* All its errors, as the command line gives them. */
char *kr_loading_describe_failure(const KrLoading *loading, const GError *error);

GPtrArray *kr_try_list_new(void);
/* Without its step. */
KrTry *kr_try_copy(const KrTry *try);
/* Records in @try how to find @step in another run of the story. */
void kr_try_attach(KrTry *try, const KrStory *story, const KrStep *step);
const KrStep *kr_try_find_attachment(const KrTry *try, const KrStory *story);
