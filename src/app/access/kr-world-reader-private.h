/* Shared by the reader's list of worlds and its keys. */
#pragma once

#include "app/access/kr-world-reader.h"

struct _KrWorldReader {
  GtkWidget parent_instance;
  const KrPictureClass *picture_class;
  KrDocument *document;
  KrStep *step;
  GArray *worlds;

  KrWorker *reading;
  gboolean is_stale;
  KrWorld pointed; /* the cursor, when it last moved */
  gboolean wants_focus;

  KrWorker *walking;
  guint agent;
  KrWorld origin; /* the ends of the link that was followed last */
  KrWorld target;
};

/* Has the focused world say @remark first, until the focus moves on. */
void kr_world_reader_remark(KrWorldReader *reader, const char *remark);
