/* Puts a frame on a widget. A small one is painted there and then. A large one is painted on a
 * worker, and until that is done the last picture is shown, moved to follow the camera. */
#pragma once

#include "app/kr-camera.h"
#include "render/kr-painter.h"

typedef struct KrProjector KrProjector;

KrProjector *kr_projector_new(GtkWidget *widget);
void kr_projector_free(KrProjector *projector);

void kr_projector_snapshot(KrProjector *projector, GtkSnapshot *snapshot, const KrFrame *frame,
                           KrCamera camera);

/* For painting straight into a texture, which costs less than recording and replaying. */
cairo_t *kr_texture_begin(KrPoint size, int scale);
/* Destroys @cr. */
GdkTexture *kr_texture_end(cairo_t *cr);
