/* A variable, with its value in the selected worlds to see and to change. */
#pragma once

#include <gtk/gtk.h>

#include "app/draw/kr-editor.h"

#define KR_TYPE_VALUE_ROW (kr_value_row_get_type())
G_DECLARE_FINAL_TYPE(KrValueRow, kr_value_row, KR, VALUE_ROW, GtkBox)

/* @editor must outlive it, and the model must keep the variable. */
GtkWidget *kr_value_row_new(KrEditor *editor, guint variable);
void kr_value_row_update(KrValueRow *row, gboolean has_selection);
