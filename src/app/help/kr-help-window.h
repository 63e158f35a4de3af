/* Shows the manual, with a list of its pages and a search. */
#pragma once

#include <adwaita.h>

#define KR_TYPE_HELP_WINDOW (kr_help_window_get_type())
G_DECLARE_FINAL_TYPE(KrHelpWindow, kr_help_window, KR, HELP_WINDOW, AdwApplicationWindow)

/* There is one such window, which opens at the reference of operators. */
void kr_help_window_present(GtkApplication *application);
