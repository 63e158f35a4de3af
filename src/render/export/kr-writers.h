/* A storyboard in each format. */
#pragma once

#include "render/export/kr-storyboard.h"

/* SVG, PNG or PDF, with a page for each plate; only PDF can have several. */
GBytes *kr_write_pages(const KrStoryboard *board, guint first, guint n_plates, KrWatch *watch,
                       GError **error);
GBytes *kr_write_handout(const KrStoryboard *board, KrWatch *watch, GError **error);
/* A TikZ picture for one step, and a Beamer frame for all. */
GBytes *kr_write_tex(const KrStoryboard *board, KrWatch *watch, GError **error);
/* The whole model, whatever the picture leaves out. */
GBytes *kr_write_dot(const KrStoryboard *board, const KrPlate *plate, KrWatch *watch,
                     GError **error);
