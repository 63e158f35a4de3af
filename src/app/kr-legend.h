/* A button for each agent, showing its line, that shows or hides its links. */
#pragma once

#include "app/kr-wrap-box.h"
#include "render/kr-figure.h"

void kr_legend_fill(KrWrapBox *box, KrFigure *figure);
