/* How the user is looking at a document, for exporting or presenting it just so. */
#pragma once

#include "render/kr-figure.h"
#include "render/kr-table-choice.h"

typedef struct {
  KrFigure *figure;
  gboolean is_table;
  KrTableChoice table;
  gboolean shows_ghosts;
  gboolean shows_regions;
} KrOutlook;

static inline KrOutlook
kr_outlook_copy(const KrOutlook *outlook)
{
  KrOutlook copy = *outlook;
  g_object_ref(copy.figure);
  copy.table = kr_table_choice_copy(&outlook->table);
  return copy;
}

static inline void
kr_outlook_clear(KrOutlook *outlook)
{
  g_clear_object(&outlook->figure);
  kr_table_choice_clear(&outlook->table);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrOutlook, kr_outlook_clear)
