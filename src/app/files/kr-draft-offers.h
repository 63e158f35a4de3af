/* Offers the unsaved work that an earlier run left behind. */
#pragma once

#include "app/kr-window.h"

/* Adds a notice to @box for each draft. */
void kr_draft_offers_show(GtkBox *box);
