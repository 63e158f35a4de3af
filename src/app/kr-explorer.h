/* All the panels for one document. */
#pragma once

#include <adwaita.h>

#include "app/widgets/kr-busy-bar.h"
#include "session/kr-document.h"

#define KR_TYPE_EXPLORER (kr_explorer_get_type())
G_DECLARE_FINAL_TYPE(KrExplorer, kr_explorer, KR, EXPLORER, AdwBin)

KrExplorer *kr_explorer_new(KrDocument *document, KrBusyBar *busy_bar);
/* Puts its actions on @window, so that their keys work wherever the focus is; or takes them off. */
void kr_explorer_offer_actions(KrExplorer *explorer, GtkWidget *window, gboolean are_offered);
GActionGroup *kr_explorer_get_view_actions(KrExplorer *explorer);
/* Whether the drawing tools or the exercises have the panels' room for now. */
gboolean kr_explorer_has_lent_panels(KrExplorer *explorer);
