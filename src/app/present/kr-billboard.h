/* A step's caption and formula in large type, which shrinks so that the picture need not move. */
#pragma once

#include <adwaita.h>

#include "session/kr-step.h"

#define KR_TYPE_BILLBOARD (kr_billboard_get_type())
G_DECLARE_FINAL_TYPE(KrBillboard, kr_billboard, KR, BILLBOARD, AdwBin)

void kr_billboard_show(KrBillboard *billboard, const KrStep *step);
