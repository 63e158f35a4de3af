/* Beside the canvas while one draws: the selected worlds' values, and the model's variables,
 * agents and logic. */
#pragma once

#include <adwaita.h>

#include "app/draw/kr-editor.h"

#define KR_TYPE_DRAW_PANEL (kr_draw_panel_get_type())
G_DECLARE_FINAL_TYPE(KrDrawPanel, kr_draw_panel, KR, DRAW_PANEL, AdwBin)

/* @canvas gets the focus back when a name has been entered. */
void kr_draw_panel_set_editor(KrDrawPanel *panel, KrEditor *editor, GtkWidget *canvas);
void kr_draw_panel_focus_name(KrDrawPanel *panel);
/* Hides all that changes the agents, the variables or the logic. Call it before drawing begins. */
void kr_draw_panel_fix_declarations(KrDrawPanel *panel);
