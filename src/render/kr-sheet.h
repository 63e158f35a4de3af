/* A table as seen on a page of some size: its headers stay at the edges, and its body is scaled and
 * scrolled behind them. The two directions have their own scales, so that a long, thin table can
 * fill the page. */
#pragma once

#include "layout/kr-grid.h"

#define KR_SHEET_TITLE_BAND 20.0
#define KR_SHEET_LEAST_TEXT_SCALE 0.6

typedef struct {
  const KrGrid *grid;
  KrPoint page;
  KrBox body; /* the part of the page that is not headers */
  KrPoint scale;
  KrPoint scroll;
} KrSheet;

/* For KrGridOptions. */
double kr_sheet_measure(const GPtrArray *labels);

/* At @zoom 1 the whole table is on the page. */
KrSheet kr_sheet_make(const KrGrid *grid, KrPoint page, double zoom, KrPoint scroll);
/* The zoom past which nothing grows. */
double kr_sheet_most_zoom(const KrGrid *grid, KrPoint page);
/* The least zoom at which labels can be read, or 1 if that would take much scrolling. */
double kr_sheet_first_zoom(const KrGrid *grid, KrPoint page);

/* On the page. However small the scale, a world is large enough to see. */
KrBox kr_sheet_node_box(const KrSheet *sheet, guint node);
/* The world at or very near @point, or KR_NO_NODE. */
guint kr_sheet_node_at(const KrSheet *sheet, KrPoint point);

static inline KrPoint
kr_sheet_to_page(const KrSheet *sheet, KrPoint point)
{
  return (KrPoint){sheet->body.left + point.x * sheet->scale.x - sheet->scroll.x,
                   sheet->body.top + point.y * sheet->scale.y - sheet->scroll.y};
}

/* The size of text in the body, as a share of the usual. */
static inline double
kr_sheet_text_scale(const KrSheet *sheet)
{
  return MIN(sheet->scale.x, sheet->scale.y);
}
