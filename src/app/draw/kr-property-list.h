/* Each agent's frame properties at the current step, with a counterexample to any that fails. */
#pragma once

#include <gtk/gtk.h>

#include "app/draw/kr-editor.h"

#define KR_TYPE_PROPERTY_LIST (kr_property_list_get_type())
G_DECLARE_FINAL_TYPE(KrPropertyList, kr_property_list, KR, PROPERTY_LIST, GtkBox)

/* With an @editor, which must outlive it, a failure has a button that mends it. */
void kr_property_list_set_document(KrPropertyList *list, KrDocument *document, KrEditor *editor);
