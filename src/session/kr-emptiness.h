#pragma once

#include "logic/kr-model.h"

/* If @model has no world, or no actual one, a warning at the line that took the last; else NULL. */
GError *kr_warn_if_empty(const KrModel *model, KrWatch *watch);
