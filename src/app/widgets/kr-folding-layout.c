#include "app/widgets/kr-folding-layout.h"

#define SPACING 6
#define LEAST_ROOM 150

struct _KrFoldingLayout {
  GtkLayoutManager parent_instance;
};

G_DEFINE_FINAL_TYPE(KrFoldingLayout, kr_folding_layout, GTK_TYPE_LAYOUT_MANAGER)

typedef struct {
  int others; /* the width of those that do not expand, with a gap after each */
  int others_height;
  int least;  /* the width of the one that does */
  int height; /* and its height, in the room that it gets */
  gboolean is_folded;
} Row;

static int
measure(GtkWidget *child, GtkOrientation orientation, int for_size)
{
  int least = 0;
  int natural = 0;
  gtk_widget_measure(child, orientation, for_size, &least, &natural, NULL, NULL);
  return gtk_widget_get_hexpand(child) ? least : natural;
}

/* @width is -1 if it is not known. */
static Row
measure_row(GtkWidget *widget, int width)
{
  Row row = {0};
  GtkWidget *expanding = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
       child = gtk_widget_get_next_sibling(child)) {
    if (!gtk_widget_should_layout(child))
      continue;
    if (gtk_widget_get_hexpand(child)) {
      expanding = child;
      continue;
    }
    row.others += measure(child, GTK_ORIENTATION_HORIZONTAL, -1) + SPACING;
    row.others_height = MAX(row.others_height, measure(child, GTK_ORIENTATION_VERTICAL, -1));
  }
  if (expanding == NULL)
    return row;
  row.least = measure(expanding, GTK_ORIENTATION_HORIZONTAL, -1);
  row.is_folded = width >= 0 && width - row.others < MAX(row.least, LEAST_ROOM);
  const int room = row.is_folded ? MAX(width, row.least) : width - row.others;
  row.height = measure(expanding, GTK_ORIENTATION_VERTICAL, width >= 0 ? room : -1);
  return row;
}

static GtkSizeRequestMode
kr_folding_layout_get_request_mode(GtkLayoutManager *manager, GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
kr_folding_layout_measure(GtkLayoutManager *manager, GtkWidget *widget, GtkOrientation orientation,
                          int for_size, int *minimum, int *natural, int *minimum_baseline,
                          int *natural_baseline)
{
  const Row row = measure_row(widget, orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1);
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = MAX(row.others - SPACING, row.least);
    *natural = row.others + MAX(row.least, LEAST_ROOM);
  } else {
    *minimum = *natural = row.is_folded ? row.height + SPACING + row.others_height
                                        : MAX(row.height, row.others_height);
  }
  *minimum_baseline = *natural_baseline = -1;
}

static void
kr_folding_layout_allocate(GtkLayoutManager *manager, GtkWidget *widget, int width, int height,
                           int baseline)
{
  const Row row = measure_row(widget, width);
  const int top = row.is_folded ? row.height + SPACING : 0;
  int x = 0;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
       child = gtk_widget_get_next_sibling(child)) {
    if (!gtk_widget_should_layout(child))
      continue;
    const gboolean expands = gtk_widget_get_hexpand(child);
    const int step = expands ? width - row.others : measure(child, GTK_ORIENTATION_HORIZONTAL, -1);
    GtkAllocation place = {x, top, step, height - top};
    if (expands && row.is_folded)
      place = (GtkAllocation){0, 0, width, row.height};
    if (gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL)
      place.x = width - place.x - place.width;
    gtk_widget_size_allocate(child, &place, -1);
    x += step + SPACING;
  }
}

static void
kr_folding_layout_class_init(KrFoldingLayoutClass *class)
{
  GtkLayoutManagerClass *layout_class = GTK_LAYOUT_MANAGER_CLASS(class);
  layout_class->get_request_mode = kr_folding_layout_get_request_mode;
  layout_class->measure = kr_folding_layout_measure;
  layout_class->allocate = kr_folding_layout_allocate;
}

static void
kr_folding_layout_init(KrFoldingLayout *self)
{
}
