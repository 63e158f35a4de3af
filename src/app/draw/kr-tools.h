/* The drawing tools: each turns what is on screen into an edit. Points are in picture units. */
#pragma once

#include "app/draw/kr-editor.h"

/* The grid's spacing. */
double kr_tools_get_grid(KrEditor *editor);
/* On the grid, if that is switched on. */
KrPoint kr_tools_snap(KrEditor *editor, KrPoint point);
/* The least shift that takes @worlds, an ascending array of KrWorld, clear of the others. */
KrPoint kr_tools_find_room(KrEditor *editor, const GArray *worlds);

/* At @point, or as near to it as there is room. */
void kr_tools_add_world(KrEditor *editor, KrPoint point);
/* Writes where @worlds now stand, if the model is a drawn one. */
void kr_tools_keep_places(KrEditor *editor, const GArray *worlds);
void kr_tools_tidy(KrEditor *editor);
void kr_tools_paste(KrEditor *editor, const char *text);
/* The places of the scene's worlds, as KrPlace. */
GArray *kr_tools_list_places(const KrScene *scene);

/* From each of @worlds to @target. */
void kr_tools_link(KrEditor *editor, const GArray *worlds, KrWorld target);
/* Of the picked link, which is an arrow both ways. */
void kr_tools_remove_head(KrEditor *editor, KrPoint near);
/* These act on the picked link, or else on the selection. */
void kr_tools_unlink(KrEditor *editor);
void kr_tools_delete(KrEditor *editor);
void kr_tools_set_value(KrEditor *editor, guint variable, const char *value);
void kr_tools_set_actual(KrEditor *editor, gboolean is_actual);

/* Whether the file marks every selected world as actual. */
gboolean kr_tools_is_marked(KrEditor *editor);
/* The value that the selected worlds share. FALSE if they differ, or there are none. */
gboolean kr_tools_get_value(KrEditor *editor, guint variable, KrValue *value);
