/* A small scene that gives an idea of a puzzle. */
#pragma once

#include "render/kr-scene.h"

KrScene *kr_thumbnail_new(const KrSource *source, KrWatch *watch, GError **error);
