/* Text in pictures. It is never markup. One thread uses a KrText. */
#pragma once

#include <pango/pangocairo.h>

#include "layout/kr-geometry.h"

typedef enum {
  KR_TEXT_WORLD,
  KR_TEXT_AGENT,
  KR_TEXT_CAPTION,
  KR_TEXT_NOTE,
  KR_N_TEXT_ROLES,
} KrTextRole;

typedef struct KrText KrText;

KrText *kr_text_new(void);
void kr_text_free(KrText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrText, kr_text_free)

/* Kept for reuse; good until the next call. */
PangoLayout *kr_text_get(KrText *text, KrTextRole role, const char *words);
KrPoint kr_text_size(PangoLayout *layout);
void kr_text_show_centred(cairo_t *cr, PangoLayout *layout, KrPoint centre);

/* A KrMeasureFunc. */
KrPoint kr_text_measure_worlds(const GPtrArray *labels);
