/* A button that renames or removes an agent or a variable, or a family of them. */
#pragma once

#include <gtk/gtk.h>

#include "app/draw/kr-editor.h"

/* @editor must outlive it. For a member such as "muddy[1]", it acts on the family. */
GtkWidget *kr_name_button_new(KrEditor *editor, const char *name);
