#include "render/kr-sheet.h"

#include <string.h>

#include "render/kr-text.h"

#define MOST_SCALE 2.0
#define MOST_STRETCH ((KrPoint){2.2, 1.4})
#define READABLE_SCALE 1.0
#define MOST_PAGES_SCROLLED 4.0
#define LEAST_NODE 3.0
#define REACH 4.0
#define MARGIN 10.0
#define HEADER_SCALE 1.25
#define MOST_MEASURED 60

double
kr_sheet_measure(const GPtrArray *labels)
{
  g_autoptr(KrText) text = kr_text_new();
  gsize longest = 0;
  for (guint i = 0; i < labels->len; i++)
    longest = MAX(longest, strlen(labels->pdata[i]));
  double widest = 0;
  guint n_measured = 0;
  for (gsize length = longest; length > 0 && n_measured < MOST_MEASURED; length--) {
    for (guint i = 0; i < labels->len && n_measured < MOST_MEASURED; i++) {
      if (strlen(labels->pdata[i]) != length)
        continue;
      const KrPoint size = kr_text_size(kr_text_get(text, KR_TEXT_NOTE, labels->pdata[i]));
      widest = MAX(widest, size.x);
      n_measured++;
    }
  }
  return ceil(widest);
}

static KrBox
find_body(const KrGrid *grid, KrPoint page)
{
  const double row_labels = MIN(grid->axes[KR_ROWS].label_width * HEADER_SCALE + 12, page.x / 3);
  const double left = kr_grid_uses(grid, KR_ROWS) ? ceil(KR_SHEET_TITLE_BAND + row_labels) : MARGIN;
  const double top = kr_grid_uses(grid, KR_COLUMNS)   ? 2 * KR_SHEET_TITLE_BAND
                     : kr_grid_uses(grid, KR_COLOURS) ? KR_SHEET_TITLE_BAND
                                                      : MARGIN;
  return (KrBox){left, top, MAX(page.x - MARGIN, left + 1), MAX(page.y - 2, top + 1)};
}

static KrPoint
whole_scale(const KrGrid *grid, KrPoint page)
{
  const KrBox body = find_body(grid, page);
  return (KrPoint){(body.right - body.left) / MAX(grid->size.x, 1),
                   (body.bottom - body.top) / MAX(grid->size.y, 1)};
}

KrSheet
kr_sheet_make(const KrGrid *grid, KrPoint page, double zoom, KrPoint scroll)
{
  KrSheet self = {grid, page, find_body(grid, page), whole_scale(grid, page), scroll};
  const double least = MIN(MIN(self.scale.x, self.scale.y) * zoom, MOST_SCALE);
  /* The roomier direction waits for the other to catch up, rather than scroll needlessly. */
  self.scale = (KrPoint){CLAMP(self.scale.x, least, MAX(least * MOST_STRETCH.x, 1)),
                         CLAMP(self.scale.y, least, MAX(least * MOST_STRETCH.y, 1))};
  const KrPoint size = {grid->size.x * self.scale.x, grid->size.y * self.scale.y};
  self.body.right = MIN(self.body.right, self.body.left + size.x);
  self.body.bottom = MIN(self.body.bottom, self.body.top + size.y);
  self.scroll = (KrPoint){CLAMP(scroll.x, 0, MAX(size.x - self.body.right + self.body.left, 0)),
                          CLAMP(scroll.y, 0, MAX(size.y - self.body.bottom + self.body.top, 0))};
  return self;
}

double
kr_sheet_most_zoom(const KrGrid *grid, KrPoint page)
{
  const KrPoint whole = whole_scale(grid, page);
  return MAX(MOST_SCALE / MIN(whole.x, whole.y), 1);
}

double
kr_sheet_first_zoom(const KrGrid *grid, KrPoint page)
{
  const KrPoint whole = whole_scale(grid, page);
  const double least = MIN(whole.x, whole.y);
  const double pages = MAX(READABLE_SCALE / whole.x, 1) * MAX(READABLE_SCALE / whole.y, 1);
  /* Slightly small text is better than a scroll bar. */
  return least < 0.8 * READABLE_SCALE && pages <= MOST_PAGES_SCROLLED ? READABLE_SCALE / least : 1;
}

KrBox
kr_sheet_node_box(const KrSheet *self, guint node)
{
  const KrPoint size = self->grid->node_size;
  const KrPoint corner = self->grid->corners[node];
  return kr_box_around(
      kr_sheet_to_page(self, (KrPoint){corner.x + size.x / 2, corner.y + size.y / 2}),
      (KrPoint){MAX(size.x * self->scale.x, LEAST_NODE), MAX(size.y * self->scale.y, LEAST_NODE)});
}

guint
kr_sheet_node_at(const KrSheet *self, KrPoint point)
{
  guint nearest = KR_NO_NODE;
  double least = HUGE_VAL;
  for (guint node = 0; node < self->grid->worlds->len && kr_box_has(self->body, point); node++) {
    const KrBox box = kr_sheet_node_box(self, node);
    if (kr_box_has(kr_box_grow(box, REACH), point) &&
        kr_distance(kr_box_centre(box), point) < least) {
      least = kr_distance(kr_box_centre(box), point);
      nearest = node;
    }
  }
  return nearest;
}
