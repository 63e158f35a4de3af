/* Copying a formula as Unicode or as LaTeX. */
#pragma once

#include <gtk/gtk.h>

#include "session/kr-document.h"

/* Adds the two items to the menu of an entry that holds a formula. */
void kr_formula_copy_attach(GtkEntry *entry, KrDocument *document);
/* Adds the action copy-formula, for the announcement that is previewed or was just made. It takes
 * "unicode" or "latex". */
void kr_formula_copy_add_action(GActionMap *actions, GtkWidget *owner, KrDocument *document);
