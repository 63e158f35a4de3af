/* Everything that newer GTK and libadwaita deprecate is in this one file. */
#pragma once

#include <adwaita.h>

typedef void (*KrFileChosenFunc)(GtkWindow *parent, GFile *file);

void kr_dialogs_choose_file(GtkWindow *parent, KrFileChosenFunc chosen);
/* @details keep their line breaks and columns. */
void kr_dialogs_show_error(GtkWindow *parent, const char *heading, const char *details);
void kr_dialogs_show_about(GtkWindow *parent);
