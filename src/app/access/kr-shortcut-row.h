/* A line of the list of keys. Its property "accelerator" is that of a GtkShortcutLabel. */
#pragma once

#include <adwaita.h>

#define KR_TYPE_SHORTCUT_ROW (kr_shortcut_row_get_type())
G_DECLARE_FINAL_TYPE(KrShortcutRow, kr_shortcut_row, KR, SHORTCUT_ROW, AdwActionRow)
