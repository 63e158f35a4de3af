#include "render/kr-text.h"

#include <string.h>

#define MOST_KEPT 4000
#define MOST_MEASURED 300
#define WIDEST_LINE 118
#define MOST_LINES 6

struct KrText {
  PangoContext *context;
  GHashTable *layouts[KR_N_TEXT_ROLES];
};

KrText *
kr_text_new(void)
{
  KrText *self = g_new(KrText, 1);
  self->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  /* Without hinting, text keeps its shape at every zoom and in every format. */
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(self->context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(self->context, FALSE);
  for (guint role = 0; role < KR_N_TEXT_ROLES; role++)
    self->layouts[role] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
  return self;
}

void
kr_text_free(KrText *self)
{
  for (guint role = 0; role < KR_N_TEXT_ROLES; role++)
    g_hash_table_unref(self->layouts[role]);
  g_object_unref(self->context);
  g_free(self);
}

static void
set_events_apart(PangoAttrList *list, guint start)
{
  PangoAttribute *attributes[] = {pango_attr_scale_new(0.8),
                                  pango_attr_style_new(PANGO_STYLE_ITALIC)};
  for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++) {
    attributes[i]->start_index = start;
    pango_attr_list_insert(list, attributes[i]);
  }
}

/* Pango would end a line after the "!" of "!=". */
static void
keep_signs_whole(PangoAttrList *list, const char *words)
{
  for (const char *at = words; (at = strstr(at, "!=")) != NULL; at++) {
    PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
    whole->start_index = (guint)(at - words);
    whole->end_index = whole->start_index + 2;
    pango_attr_list_insert(list, whole);
  }
}

PangoLayout *
kr_text_get(KrText *self, KrTextRole role, const char *words)
{
  static const char *const fonts[] = {
      "Cantarell, DejaVu Sans, Sans 16px", "Cantarell, DejaVu Sans, Sans Bold 15px",
      "Cantarell, DejaVu Sans, Sans 16px", "Cantarell, DejaVu Sans, Sans 12px"};
  PangoLayout *layout = g_hash_table_lookup(self->layouts[role], words);
  if (layout != NULL)
    return layout;
  if (g_hash_table_size(self->layouts[role]) == MOST_KEPT)
    g_hash_table_remove_all(self->layouts[role]);
  layout = pango_layout_new(self->context);
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string(fonts[role]);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, words, -1);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  if (role == KR_TEXT_WORLD && strchr(words, '\n') != NULL)
    set_events_apart(attributes, (guint)strcspn(words, "\n") + 1);
  keep_signs_whole(attributes, words);
  pango_layout_set_attributes(layout, attributes);
  if (role == KR_TEXT_WORLD && strchr(words, ' ') != NULL) {
    const double length = kr_text_size(layout).x;
    pango_layout_set_width(
        layout, (int)CLAMP(length / (MOST_LINES - 2), WIDEST_LINE, 4 * WIDEST_LINE) * PANGO_SCALE);
    if (length > 4 * WIDEST_LINE * MOST_LINES) {
      pango_layout_set_height(layout, -MOST_LINES);
      pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    }
  }
  g_hash_table_insert(self->layouts[role], g_strdup(words), layout);
  return layout;
}

KrPoint
kr_text_size(PangoLayout *layout)
{
  PangoRectangle box;
  pango_layout_get_extents(layout, NULL, &box);
  return (KrPoint){pango_units_to_double(box.width), pango_units_to_double(box.height)};
}

void
kr_text_show_centred(cairo_t *cr, PangoLayout *layout, KrPoint centre)
{
  PangoRectangle box;
  pango_layout_get_extents(layout, NULL, &box);
  cairo_move_to(cr, centre.x - pango_units_to_double(box.x + box.width / 2),
                centre.y - pango_units_to_double(box.y + box.height / 2));
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
}

static int
compare_lengths(gconstpointer a, gconstpointer b)
{
  return (int)strlen(*(const char *const *)b) - (int)strlen(*(const char *const *)a);
}

KrPoint
kr_text_measure_worlds(const GPtrArray *labels)
{
  g_autoptr(KrText) self = kr_text_new();
  g_autoptr(GPtrArray) longest = g_ptr_array_new();
  g_ptr_array_extend(longest, (GPtrArray *)labels, NULL, NULL);
  g_ptr_array_sort(longest, compare_lengths);
  KrPoint size = {40, 40};
  for (guint i = 0; i < MIN(longest->len, MOST_MEASURED); i++) {
    const KrPoint text = kr_text_size(kr_text_get(self, KR_TEXT_WORLD, longest->pdata[i]));
    size = (KrPoint){MAX(size.x, ceil(text.x) + 26), MAX(size.y, ceil(text.y) + 16)};
  }
  return size;
}
