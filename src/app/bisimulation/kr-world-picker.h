/* Chooses a world: of which open model, after which step, and which one. Emits "changed". */
#pragma once

#include <adwaita.h>

#include "session/kr-document.h"

#define KR_TYPE_WORLD_PICKER (kr_world_picker_get_type())
G_DECLARE_FINAL_TYPE(KrWorldPicker, kr_world_picker, KR, WORLD_PICKER, GtkBox)

/* The accessible names of its three lists. */
void kr_world_picker_set_names(KrWorldPicker *picker, const char *model, const char *step,
                               const char *world);
/* If its own is no longer among @documents, it moves to the first; if there is none, it rests. */
void kr_world_picker_offer(KrWorldPicker *picker, const GPtrArray *documents);
/* @document is one of those offered. KR_NO_WORLD stands for an actual world, or else the first. */
void kr_world_picker_set(KrWorldPicker *picker, KrDocument *document, const KrStep *step,
                         KrWorld world);

KrDocument *kr_world_picker_get_document(KrWorldPicker *picker);
/* NULL while it rests. */
const KrStep *kr_world_picker_get_step(KrWorldPicker *picker);
/* KR_NO_WORLD if the step has none. */
KrWorld kr_world_picker_get_world(KrWorldPicker *picker);
