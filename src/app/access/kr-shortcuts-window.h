/* The list of keys. Unlike GTK's own, it scrolls and wraps, so it fits any screen and language. */
#pragma once

#include <adwaita.h>

#define KR_TYPE_SHORTCUTS_WINDOW (kr_shortcuts_window_get_type())
G_DECLARE_FINAL_TYPE(KrShortcutsWindow, kr_shortcuts_window, KR, SHORTCUTS_WINDOW,
                     AdwPreferencesWindow)

void kr_shortcuts_window_present(GtkWindow *parent);
