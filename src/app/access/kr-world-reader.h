/* A picture's worlds for screen readers and the keyboard. GTK exposes only widgets, so this lies
 * unseen over the picture with a child for each world, and the one at the cursor takes the focus.
 * Keys still reach the picture, which is its parent. */
#pragma once

#include <gtk/gtk.h>

#include "layout/kr-geometry.h"
#include "session/kr-document.h"

#define KR_TYPE_WORLD_READER (kr_world_reader_get_type())
G_DECLARE_FINAL_TYPE(KrWorldReader, kr_world_reader, KR, WORLD_READER, GtkWidget)

typedef struct {
  /* Where the picture has @world, in the widget. An empty box if nowhere. */
  KrBox (*locate)(GtkWidget *picture, KrWorld world);
  /* As an arrow key would. */
  void (*move_cursor)(GtkWidget *picture, KrWorld world);
} KrPictureClass;

/* @picture allocates it, and unparents it in the end. */
KrWorldReader *kr_world_reader_new(GtkWidget *picture, const KrPictureClass *class);
void kr_world_reader_set_document(KrWorldReader *reader, KrDocument *document);
/* @worlds, an ascending array of KrWorld, are those of @step in the picture. Both may be NULL. */
void kr_world_reader_show(KrWorldReader *reader, const KrStep *step, GArray *worlds);
/* Gives @world the focus, if the picture has it. */
void kr_world_reader_point_at(KrWorldReader *reader, KrWorld world);
/* Whose links the F key follows. */
void kr_world_reader_choose_agent(KrWorldReader *reader, guint agent);
/* The keys that follow links from @cursor. FALSE for any other key. */
gboolean kr_world_reader_press(KrWorldReader *reader, KrWorld cursor, guint key,
                               GdkModifierType state);

/* Whether the focus is on @picture or on one of its worlds. */
gboolean kr_picture_has_focus(GtkWidget *picture);
gboolean kr_picture_shows_focus(GtkWidget *picture);
