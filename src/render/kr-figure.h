/* The picture of a document's current step, kept up to date off the main thread, with the choices
 * that the user has made about it. Emits "changed". */
#pragma once

#include "render/kr-drawing.h"
#include "session/kr-document.h"

#define KR_TYPE_FIGURE (kr_figure_get_type())
G_DECLARE_FINAL_TYPE(KrFigure, kr_figure, KR, FIGURE, GObject)

KrFigure *kr_figure_new(KrDocument *document);

KrDocument *kr_figure_get_document(KrFigure *figure);
KrWorker *kr_figure_get_worker(KrFigure *figure);
/* The latest result, or NULL before the first. */
const KrDrawing *kr_figure_get_drawing(KrFigure *figure);
/* NULL also when the step is too big or could not be drawn. */
const KrScene *kr_figure_get_scene(KrFigure *figure);
/* Why it could not be drawn, or NULL. */
const GError *kr_figure_get_error(KrFigure *figure);

void kr_figure_tidy(KrFigure *figure);
void kr_figure_draw_anyway(KrFigure *figure);
void kr_figure_set_shows_implied(KrFigure *figure, gboolean shows_implied);
void kr_figure_set_agent_shown(KrFigure *figure, guint agent, gboolean is_shown);
gboolean kr_figure_get_agent_shown(KrFigure *figure, guint agent);
/* Shows only the component of @world; KR_NO_WORLD shows all. */
void kr_figure_focus(KrFigure *figure, KrWorld world);

/* Adds the worlds that the trailing links of @world lead to. */
void kr_figure_extend(KrFigure *figure, KrWorld world);

/* Moves a world at once. Its links are chosen afresh when it is dropped. */
void kr_figure_drag(KrFigure *figure, KrWorld world, KrPoint position);
void kr_figure_drop(KrFigure *figure);
