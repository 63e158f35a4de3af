/* Pictures as files: a scene with its legend and caption. */
#pragma once

#include "render/kr-scene.h"

typedef enum {
  KR_FORMAT_UNKNOWN,
  KR_FORMAT_SVG,
  KR_FORMAT_PNG,
  KR_FORMAT_PDF,
} KrFormat;

KrFormat kr_format_of(const char *file_name);

/* A page for each of @scenes; only PDF can have several. A page frames its scene's whole layout,
 * so worlds keep their places from step to step. */
GBytes *kr_export(const KrScene *const *scenes, guint n_scenes, KrFormat format, GError **error);
