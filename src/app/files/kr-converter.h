/* Saves a document that is in another format as a .kripke file, and opens that. */
#pragma once

#include <gtk/gtk.h>

#include "session/kr-document.h"

/* The ending that files of the document's format usually have. */
const char *kr_converter_ending(KrDocument *document);
/* Whether the document is in another format than .kripke. */
gboolean kr_converter_is_needed(KrDocument *document);
/* The document's name, ending in .kripke. */
char *kr_converter_propose_name(KrDocument *document);
/* @worker's owner is a widget in the window. The original is never written to. */
void kr_converter_start(KrWorker *worker, KrDocument *document, GFile *target);
