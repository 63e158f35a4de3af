/* Runs kripke-layout, the process that holds Graphviz. Graphviz is kept out of this one because it
 * is not thread-safe, cannot be cancelled and aborts on some input. */
#pragma once

#include "logic/kr-watch.h"

/* What the helper writes for @input. @option may be NULL, and @seconds 0 for no limit. */
GString *kr_helper_run(const char *option, const char *input, guint seconds, const KrWatch *watch,
                       GError **error);
