/* The options that only `render` has. */
#pragma once

#include "render/kr-table-choice.h"

typedef struct {
  gboolean is_table;
  KrTableChoice table;
  gboolean is_handout;
  gboolean pauses;
  gboolean is_bare;
  gboolean is_black_and_white;
  gboolean tidies;
  gboolean shows_ghosts;
  gboolean shows_implied;
} KrRenderOptions;

void kr_render_options_describe(KrRenderOptions *options, GOptionContext *context);
gboolean kr_render_options_are_given(const KrRenderOptions *options);
