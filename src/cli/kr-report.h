/* A story and its answers, for people and for scripts. */
#pragma once

#include "cli/kr-command.h"

void kr_report_story(const KrStory *story);
void kr_report_answer(const KrAnswer *answer, guint depth);

/* @answers, of KrAnswer, are written in place of the story's own. */
gboolean kr_report_json(const KrStory *story, const GPtrArray *answers, KrWatch *watch,
                        GError **error);
void kr_report_examples_json(const GPtrArray *examples);
