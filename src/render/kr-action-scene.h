/* The picture of the action that made a step: its events, with their links. */
#pragma once

#include "render/kr-scene.h"

#define KR_MOST_PICTURED_EVENTS 24

/* The action of a step that was made by `whisper` or `do`; else NULL. */
const KrExpr *kr_step_find_action(const KrStep *step);
/* The name of a declared action; NULL for a whisper. */
const char *kr_step_name_action(const KrStep *step);
KrScene *kr_action_scene_new(const KrStep *step, KrWatch *watch, GError **error);
