/* Sees that a window's document is not lost: saves it, keeps its draft, and asks before closing.
 * As a widget, it shows what needs the user's attention. */
#pragma once

#include <adwaita.h>

#include "session/document/kr-draft.h"

#define KR_TYPE_KEEPER (kr_keeper_get_type())
G_DECLARE_FINAL_TYPE(KrKeeper, kr_keeper, KR, KEEPER, GtkBox)

/* @draft follows @document, and is discarded with the keeper. */
KrKeeper *kr_keeper_new(KrDocument *document, KrDraft *draft);
/* For the prefix "file": save, save-as, overwrite and reload. */
GActionGroup *kr_keeper_get_actions(KrKeeper *keeper);
/* If not, the user is asked, and the window is closed later if that is the answer. */
gboolean kr_keeper_allows_closing(KrKeeper *keeper);
