#include "render/export/kr-paper.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "render/kr-painter.h"

#define ENTRY_GAP 18.0
#define MOST_ALWAYS_LISTED 8

static void
centre_line(GArray *entries, guint first, double spare)
{
  for (guint i = first; i < entries->len; i++)
    g_array_index(entries, KrLegendEntry, i).at.x += spare / 2;
}

/* A few agents are all listed, so that the legend stays as it is from step to step. */
static KrBitset *
choose_listed(const KrScene *scene, guint n_agents)
{
  KrBitset *listed = kr_bitset_new(n_agents);
  for (guint agent = 0; n_agents <= MOST_ALWAYS_LISTED && agent < n_agents; agent++)
    kr_bitset_add(listed, agent);
  for (guint r = 0; r < scene->routes->len; r++) {
    const GArray *agents = g_array_index(scene->routes, KrRoute, r).agents;
    for (guint i = 0; i < agents->len; i++)
      kr_bitset_add(listed, g_array_index(agents, guint, i));
  }
  for (guint i = 0; i < scene->mistakes->len; i++)
    kr_bitset_add(listed, g_array_index(scene->mistakes, KrMistake, i).agent);
  return listed;
}

GArray *
kr_legend_arrange(const KrScene *scene, double width, KrText *text, double *height)
{
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(KrLegendEntry));
  const GPtrArray *agents = scene != NULL ? kr_model_signature(scene->step->model)->agents : NULL;
  g_autoptr(KrBitset) listed = agents != NULL ? choose_listed(scene, agents->len) : NULL;
  KrPoint at = {0, KR_LEGEND_LINE / 2};
  guint first = 0;
  for (guint agent = 0; agents != NULL && agent < agents->len; agent++) {
    if (!kr_bitset_has(listed, agent) || kr_worlds_have(scene->hidden_agents, agent))
      continue;
    const char *name = agents->pdata[agent];
    const char *label = scene->agent_labels[agent];
    const double length = KR_LEGEND_SAMPLE_WIDTH + KR_LEGEND_GAP +
                          kr_text_size(kr_text_get(text, KR_TEXT_AGENT, name)).x;
    if (at.x > 0 && at.x + length > width) {
      centre_line(entries, first, width - at.x + ENTRY_GAP);
      first = entries->len;
      at = (KrPoint){0, at.y + KR_LEGEND_LINE};
    }
    g_array_append_vals(
        entries, &(KrLegendEntry){agent, name, g_str_equal(label, name) ? NULL : label, at}, 1);
    at.x += length + ENTRY_GAP;
  }
  centre_line(entries, first, width - at.x + ENTRY_GAP);
  *height = entries->len > 0 ? at.y + KR_LEGEND_LINE : 0;
  return entries;
}

void
kr_legend_paint(cairo_t *cr, const GArray *entries, const KrStyle *style, KrText *text)
{
  for (guint i = 0; i < entries->len; i++) {
    const KrLegendEntry *entry = &g_array_index(entries, KrLegendEntry, i);
    const KrPoint at = entry->at;
    kr_paint_legend_sample(cr, entry->agent, entry->label,
                           (KrPoint){at.x + KR_LEGEND_SAMPLE_WIDTH / 2, at.y}, style, text);
    PangoLayout *name = kr_text_get(text, KR_TEXT_AGENT, entry->name);
    kr_text_show_centred(
        cr, name,
        (KrPoint){at.x + KR_LEGEND_SAMPLE_WIDTH + KR_LEGEND_GAP + kr_text_size(name).x / 2, at.y});
  }
}

PangoLayout *
kr_paragraph_new(KrText *text, double size, double width, PangoAlignment alignment)
{
  PangoLayout *paragraph = pango_layout_copy(kr_text_get(text, KR_TEXT_CAPTION, ""));
  g_autoptr(PangoFontDescription) font =
      pango_font_description_copy(pango_layout_get_font_description(paragraph));
  pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
  pango_layout_set_font_description(paragraph, font);
  pango_layout_set_width(paragraph, pango_units_from_double(width));
  pango_layout_set_wrap(paragraph, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_alignment(paragraph, alignment);
  return paragraph;
}

double
kr_paragraph_show(cairo_t *cr, PangoLayout *paragraph, KrPoint corner, KrColour colour)
{
  kr_set_colour(cr, colour, 1);
  cairo_move_to(cr, corner.x, corner.y);
  pango_cairo_show_layout(cr, paragraph);
  cairo_new_path(cr);
  return kr_text_size(paragraph).y;
}

static cairo_status_t
append_output(void *output, const unsigned char *data, unsigned int length)
{
  g_byte_array_append(output, data, length);
  return CAIRO_STATUS_SUCCESS;
}

KrPaper
kr_paper_begin(KrFormat format, KrPoint size, const char *title)
{
  KrPaper self = {format, NULL, g_byte_array_new()};
  if (format == KR_FORMAT_PNG)
    self.surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(size.x), (int)ceil(size.y));
  else if (format == KR_FORMAT_SVG)
    self.surface = cairo_svg_surface_create_for_stream(append_output, self.output, size.x, size.y);
  else
    self.surface = cairo_pdf_surface_create_for_stream(append_output, self.output, size.x, size.y);
  /* Cairo 1.16 leaks what it converts to UTF-16. */
  if (format == KR_FORMAT_PDF && title != NULL && g_str_is_ascii(title))
    cairo_pdf_surface_set_metadata(self.surface, CAIRO_PDF_METADATA_TITLE, title);
  return self;
}

GBytes *
kr_paper_end(KrPaper *self, GError **error)
{
  cairo_status_t status =
      self->format == KR_FORMAT_PNG
          ? cairo_surface_write_to_png_stream(self->surface, append_output, self->output)
          : CAIRO_STATUS_SUCCESS;
  cairo_surface_finish(self->surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(self->surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes(g_steal_pointer(&self->output));
  g_propagate_error(error, kr_error_new(KR_ERROR_LIMIT, KR_NO_SPAN,
                                        _("the picture could not be drawn: %s"),
                                        cairo_status_to_string(status)));
  return NULL;
}

void
kr_paper_clear(KrPaper *self)
{
  g_clear_pointer(&self->surface, cairo_surface_destroy);
  g_clear_pointer(&self->output, g_byte_array_unref);
}
