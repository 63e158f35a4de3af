/* Reads a Graphviz file as a drawn model, and says what it had to assume. */
#pragma once

#include "language/kr-translation.h"

/* Whether the text begins as such a file does. */
gboolean kr_dot_recognise(const KrSource *source);
gboolean kr_dot_translate(KrTranslation *translation, KrWatch *watch, GPtrArray *problems);
