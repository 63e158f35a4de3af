/* Paints tables with Cairo, for the screen and for export. */
#pragma once

#include "render/kr-sheet.h"
#include "render/kr-style.h"
#include "render/kr-text.h"
#include "session/kr-highlight.h"

typedef struct {
  KrSheet sheet;
  /* If set, these worlds are marked as staying and the others as going, this strongly, and those
   * that go have faded this far. */
  const KrBitset *staying;
  double marking;
  double fading;
  /* The sheet that the survivors are moving to, which is needed once they have begun. */
  KrSheet next;
  double moving;
  /* Each of these may be NULL. */
  const GArray *selection;
  const KrHighlight *highlight;
  const KrWorld *cursor;
} KrSheetFrame;

/* @cr is in page units. The page is not cleared first. */
void kr_sheet_paint(cairo_t *cr, const KrSheetFrame *frame, const KrStyle *style, KrText *text);

/* A row or column across the whole page. */
KrBox kr_sheet_band(const KrSheet *sheet, KrAxisRole role, guint group);
KrColour kr_sheet_node_colour(const KrSheet *sheet, guint node, const KrStyle *style);
char *kr_sheet_write_title(const KrGrid *grid, KrAxisRole role);
