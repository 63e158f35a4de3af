#pragma once

#include <gtksourceview/gtksource.h>

#include "session/kr-document.h"

/* Makes @view complete the language's words, and the names that @document declares. */
void kr_source_words_offer(GtkSourceView *view, KrDocument *document);
