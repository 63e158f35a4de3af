/* Shows the gallery or one document, and opens files. */
#pragma once

#include <adwaita.h>

#define KR_TYPE_WINDOW (kr_window_get_type())
G_DECLARE_FINAL_TYPE(KrWindow, kr_window, KR, WINDOW, AdwApplicationWindow)

KrWindow *kr_window_new(GtkApplication *application);
/* What is open stays, unless and until the file has been read without error. */
void kr_window_open_file(KrWindow *window, GFile *file);
/* A document that has no file yet; in a new window if this one has a document. Returns the window.
 */
KrWindow *kr_window_open_text(KrWindow *window, const char *name, const char *text);
