/* Shows the gallery or one document, and opens files. */
#pragma once

#include <adwaita.h>

#define KR_TYPE_WINDOW (kr_window_get_type())
G_DECLARE_FINAL_TYPE(KrWindow, kr_window, KR, WINDOW, AdwApplicationWindow)

KrWindow *kr_window_new(GtkApplication *application);
/* What is open stays, unless and until the file has been read without error. */
void kr_window_open_file(KrWindow *window, GFile *file);
