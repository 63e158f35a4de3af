/* A text's errors and warnings: underlined where they are, and listed below it. */
#pragma once

#include <adwaita.h>

#include "session/kr-document.h"

#define KR_TYPE_SOURCE_PROBLEMS (kr_source_problems_get_type())
G_DECLARE_FINAL_TYPE(KrSourceProblems, kr_source_problems, KR, SOURCE_PROBLEMS, AdwBin)

void kr_source_problems_follow(KrSourceProblems *problems, KrDocument *document, GtkTextView *view);
void kr_source_problems_go_to_error(KrSourceProblems *problems);
