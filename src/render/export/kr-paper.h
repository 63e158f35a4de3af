/* What every kind of page has: a surface in memory, paragraphs, and the legend of agents. */
#pragma once

#include "render/export/kr-storyboard.h"

#define KR_LEGEND_LINE 26.0
#define KR_LEGEND_GAP 8.0

typedef struct {
  guint agent;
  const char *name;
  const char *label; /* on its links; NULL if that is the name */
  KrPoint at;        /* the left end of its sample of line */
} KrLegendEntry;

/* The agents on show, in centred lines of @width that begin at (0, 0). */
GArray *kr_legend_arrange(const KrScene *scene, double width, KrText *text, double *height);
void kr_legend_paint(cairo_t *cr, const GArray *entries, const KrStyle *style, KrText *text);

/* Wraps at @width. @size is that of the letters. Fill it with text or markup. */
PangoLayout *kr_paragraph_new(KrText *text, double size, double width, PangoAlignment alignment);
/* Returns its height. */
double kr_paragraph_show(cairo_t *cr, PangoLayout *paragraph, KrPoint corner, KrColour colour);

typedef struct {
  KrFormat format;
  cairo_surface_t *surface;
  GByteArray *output;
} KrPaper;

KrPaper kr_paper_begin(KrFormat format, KrPoint size, const char *title);
/* Clears @paper. */
GBytes *kr_paper_end(KrPaper *paper, GError **error);
void kr_paper_clear(KrPaper *paper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrPaper, kr_paper_clear)
