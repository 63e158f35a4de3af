/* A column for each group of worlds. Emits "column-clicked" with its index. */
#pragma once

#include <gtk/gtk.h>

#define KR_TYPE_COLUMN_CHART (kr_column_chart_get_type())
G_DECLARE_FINAL_TYPE(KrColumnChart, kr_column_chart, KR, COLUMN_CHART, GtkWidget)

/* Sizes are logarithms to base ten, since counts outgrow doubles; -INFINITY for no worlds. */
typedef struct {
  char *label;
  char *description;
  double at_start;
  double now;
  double previewed; /* the same as now, unless an announcement is being previewed */
  gboolean has_actual;
} KrChartColumn;

/* An array of KrChartColumn that owns their texts. */
GArray *kr_chart_columns_new(void);
void kr_column_chart_show(KrColumnChart *chart, GArray *columns);
/* -1 for none. */
void kr_column_chart_select(KrColumnChart *chart, int column);
gboolean kr_column_chart_is_logarithmic(KrColumnChart *chart);
