/* Translates the words of a .kripke text that are only for the reader: its strings, other than
 * labels, and its comments. */
#pragma once

#include "language/kr-source.h"

/* Follows the title of a translated text. */
#define KR_TRANSLATED_MARK "    # translated"

/* Returns @english itself if there is no translation. */
typedef const char *(*KrProseFunc)(const char *english, gconstpointer data);

/* Whatever @translate returns, the result has the same statements on the same lines. */
KrSource *kr_prose_translate(const KrSource *source, KrProseFunc translate, gconstpointer data);
