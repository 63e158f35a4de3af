/* Loads fonts and icons on other threads, while the main one reads style sheets and makes widgets.
 */
#pragma once

#include <gtk/gtk.h>

typedef struct KrPreload KrPreload;

/* The main thread lends its fonts, and must lay out no text until kr_preload_finish(). */
KrPreload *kr_preload_start(void);
void kr_preload_finish(KrPreload *preload);
/* Call it once the first document has run, or that would wait for a core. Later calls do nothing.
 */
void kr_preload_icons(void);
