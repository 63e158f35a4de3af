/* Letters that TeX's standard fonts lack, such as Cyrillic and Chinese, as outlines from the fonts
 * of the screen. A file with them compiles in any installation and with any engine, and shows the
 * words that it names. */
#pragma once

#include "render/kr-text.h"

/* Returns @tex with each run of such letters in \kripkeletters{}. Appends what that needs, if there
 * are any, to @definitions. */
char *kr_lettering_wrap(const char *tex, KrText *text, GString *definitions);
