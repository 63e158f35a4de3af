/* Finds the program's own files from where the program is, so that it runs from a build folder and
 * from an installation that has been moved. */
#pragma once

#include <glib.h>

char *kr_installation_find_helper(void);
/* @name is in the program's own data folder, which has the manual and the compiled schema. */
char *kr_installation_find_data(const char *name);
/* Sets the locale, and points gettext at the catalogues. */
void kr_installation_set_up_locale(void);
/* From here on, words are English and numbers plain: for output that programs will read. */
void kr_installation_leave_locale(void);
