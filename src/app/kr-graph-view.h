/* The canvas with its legend, counts and controls. */
#pragma once

#include <adwaita.h>

#include "app/draw/kr-editor.h"

#define KR_TYPE_GRAPH_VIEW (kr_graph_view_get_type())
G_DECLARE_FINAL_TYPE(KrGraphView, kr_graph_view, KR, GRAPH_VIEW, AdwBin)

/* Adds the actions on the picture to @actions, which the window offers as "view". */
void kr_graph_view_set_figure(KrGraphView *view, KrFigure *figure, GSimpleActionGroup *actions);
KrEditor *kr_graph_view_get_editor(KrGraphView *view);
