/* Marks for a step that is being considered and is not an announcement. @preview follows the step
 * of the scene, or is NULL. */
#pragma once

#include "render/kr-scene.h"
#include "render/kr-style.h"
#include "render/kr-text.h"

/* Whether ticks on the worlds that stay would say nothing, or too little. */
gboolean kr_preview_has_own_marks(const KrStep *preview);
/* Whether it is a reveal that takes this link from @agent. */
gboolean kr_preview_cuts(const KrStep *preview, const KrScene *scene, const KrRoute *route,
                         guint agent);

/* A stroke through an agent's letter on a link. */
void kr_paint_cut(cairo_t *cr, KrPoint centre, const KrStyle *style);
/* How many copies each world would get, or a number shared by those that would merge. */
void kr_paint_preview_signs(cairo_t *cr, const KrStep *preview, const KrScene *scene,
                            const KrStyle *style, KrText *text);
