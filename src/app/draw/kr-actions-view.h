/* Draws the file's actions with the same tools as its model, and does them. */
#pragma once

#include <adwaita.h>

#include "app/draw/kr-editor.h"

#define KR_TYPE_ACTIONS_VIEW (kr_actions_view_get_type())
G_DECLARE_FINAL_TYPE(KrActionsView, kr_actions_view, KR, ACTIONS_VIEW, AdwBin)

/* @editor is that of the model. @actions are the explorer's. */
void kr_actions_view_set_editor(KrActionsView *view, KrEditor *editor, GSimpleActionGroup *actions);
/* Brings the view into sight, with the action called @name on it. */
void kr_actions_view_edit(KrActionsView *view, const char *name);
