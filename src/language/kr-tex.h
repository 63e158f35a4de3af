/* Text as LaTeX that shows just that text, in any font encoding and with no package but amssymb.
 * Letters that TeX's standard fonts lack are left as they are, in text mode. */
#pragma once

#include <glib.h>

void kr_tex_append_text(GString *tex, const char *text);
/* A piece of a formula, for math mode. A word before a space is taken for a keyword. */
void kr_tex_append_math(GString *tex, const char *text);
