/* Two small models side by side, with the pairs of a bisimulation joined or a formula's truth
 * marked. A click on a world emits "picked", with its side (0 or 1) and the world. */
#pragma once

#include <gtk/gtk.h>

#include "app/bisimulation/kr-likeness.h"

#define KR_TYPE_TWIN_PICTURE (kr_twin_picture_get_type())
G_DECLARE_FINAL_TYPE(KrTwinPicture, kr_twin_picture, KR, TWIN_PICTURE, GtkWidget)

/* Hides itself unless both sides have a scene. @likeness may be NULL. */
void kr_twin_picture_show(KrTwinPicture *picture, KrLikeness *likeness);
/* The pair whose line stands out; at first, the one that was asked about. */
void kr_twin_picture_stress(KrTwinPicture *picture, guint pair);
