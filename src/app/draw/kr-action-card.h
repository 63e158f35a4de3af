/* The small graph of the action that is being previewed, or that made the current step. */
#pragma once

#include <adwaita.h>

#include "session/kr-document.h"

#define KR_TYPE_ACTION_CARD (kr_action_card_get_type())
G_DECLARE_FINAL_TYPE(KrActionCard, kr_action_card, KR, ACTION_CARD, AdwBin)

void kr_action_card_set_document(KrActionCard *card, KrDocument *document);
