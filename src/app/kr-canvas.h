/* The picture of the current step, which can be panned, zoomed and handled.
 * Emits "menu-requested" with a point in the widget. */
#pragma once

#include <gtk/gtk.h>

#include "render/kr-figure.h"

#define KR_TYPE_CANVAS (kr_canvas_get_type())
G_DECLARE_FINAL_TYPE(KrCanvas, kr_canvas, KR, CANVAS, GtkWidget)

void kr_canvas_set_figure(KrCanvas *canvas, KrFigure *figure);
void kr_canvas_zoom_by(KrCanvas *canvas, double factor);
/* Frames the worlds that are left. */
void kr_canvas_fit(KrCanvas *canvas);
void kr_canvas_set_shows_ghosts(KrCanvas *canvas, gboolean shows_ghosts);
void kr_canvas_set_shows_regions(KrCanvas *canvas, gboolean shows_regions);
