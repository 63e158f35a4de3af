#include "render/kr-export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "render/kr-painter.h"

#define MARGIN 20.0
#define LEGEND_LINE 26.0
#define NARROWEST 400.0
#define CAPTION_ROOM 46.0
#define NOTE_ROOM 18.0
#define PNG_SCALE 2.0
#define LONGEST_PNG_SIDE 6000.0

typedef struct {
  const KrScene *scene;
  KrText *text;
  KrBox picture;
  KrPoint size;
  double legend_height;
} Page;

KrFormat
kr_format_of(const char *file_name)
{
  static const char *const endings[] = {
      [KR_FORMAT_SVG] = ".svg", [KR_FORMAT_PNG] = ".png", [KR_FORMAT_PDF] = ".pdf"};
  const char *ending = strrchr(file_name, '.');
  for (KrFormat format = KR_FORMAT_SVG; format <= KR_FORMAT_PDF && ending != NULL; format++)
    if (g_ascii_strcasecmp(ending, endings[format]) == 0)
      return format;
  return KR_FORMAT_UNKNOWN;
}

/* Returns its height, and only measures if @cr is NULL. */
static double
paint_legend(cairo_t *cr, const Page *page)
{
  const GPtrArray *agents = kr_model_signature(page->scene->step->model)->agents;
  KrPoint at = {MARGIN, MARGIN + LEGEND_LINE / 2};
  for (guint agent = 0; agent < agents->len; agent++) {
    const char *label = page->scene->agent_labels[agent];
    const double name_width =
        kr_text_size(kr_text_get(page->text, KR_TEXT_AGENT, agents->pdata[agent])).x;
    if (at.x > MARGIN && at.x + KR_LEGEND_SAMPLE_WIDTH + 8 + name_width > page->size.x - MARGIN)
      at = (KrPoint){MARGIN, at.y + LEGEND_LINE};
    if (cr != NULL) {
      kr_paint_legend_sample(cr, agent, g_str_equal(label, agents->pdata[agent]) ? NULL : label,
                             (KrPoint){at.x + KR_LEGEND_SAMPLE_WIDTH / 2, at.y},
                             kr_style_get(FALSE), page->text);
      kr_text_show_centred(cr, kr_text_get(page->text, KR_TEXT_AGENT, agents->pdata[agent]),
                           (KrPoint){at.x + KR_LEGEND_SAMPLE_WIDTH + 8 + name_width / 2, at.y});
    }
    at.x += KR_LEGEND_SAMPLE_WIDTH + name_width + 26;
  }
  return agents->len > 0 ? at.y + LEGEND_LINE - MARGIN : 0;
}

static Page
plan_page(const KrScene *scene, KrText *text)
{
  const KrLayout *layout = scene->layout;
  const gboolean has_tails = !layout->worlds->len || !scene->step->program->description->is_s5 ||
                             kr_model_is_infinite(scene->step->model);
  Page page = {.scene = scene,
               .text = text,
               .picture = layout->worlds->len > 0 ? scene->bounds : (KrBox){0, 0, 0, 0}};
  page.picture =
      kr_box_union(page.picture, kr_box_grow(kr_layout_bounds(layout), has_tails ? 62 : 10));
  page.size.x = ceil(MAX(page.picture.right - page.picture.left, NARROWEST) + 2 * MARGIN);
  page.legend_height = paint_legend(NULL, &page);
  page.size.y = ceil(page.legend_height + page.picture.bottom - page.picture.top + CAPTION_ROOM +
                     NOTE_ROOM + 2 * MARGIN);
  return page;
}

static char *
write_caption(const KrStep *step)
{
  const KrInstruction *instruction = step->instruction;
  if (instruction == NULL)
    return g_strdup(step->program->title != NULL ? step->program->title : "");
  if (instruction->caption == NULL)
    return g_strdup(instruction->shown);
  /* Translators: a speaker and the words spoken. */
  return kr_step_speaker(step) != NULL
             ? g_strdup_printf(_("%s: “%s”"), kr_step_speaker(step), instruction->caption)
             : g_strdup_printf(_("“%s”"), instruction->caption);
}

static void
paint_page(cairo_t *cr, const Page *page)
{
  const KrStyle *style = kr_style_get(FALSE);
  const KrScene *scene = page->scene;
  kr_set_colour(cr, style->paper, 1);
  cairo_paint(cr);
  paint_legend(cr, page);
  cairo_save(cr);
  cairo_translate(cr, page->size.x / 2 - kr_box_centre(page->picture).x,
                  MARGIN + page->legend_height - page->picture.top);
  kr_paint(cr, &(KrFrame){.scene = scene}, style, page->text);
  cairo_restore(cr);

  g_autofree char *words = write_caption(scene->step);
  PangoLayout *caption = kr_text_get(page->text, KR_TEXT_CAPTION, words);
  pango_layout_set_width(caption, (int)MIN(page->size.x - 2 * MARGIN, 4000) * PANGO_SCALE);
  pango_layout_set_height(caption, -2);
  pango_layout_set_ellipsize(caption, PANGO_ELLIPSIZE_END);
  kr_set_colour(cr, style->ink, 1);
  kr_text_show_centred(
      cr, caption,
      (KrPoint){page->size.x / 2, page->size.y - MARGIN - NOTE_ROOM - CAPTION_ROOM / 2 + 2});

  const guint count = scene->step->count;
  g_autofree char *note = g_strdup_printf(
      scene->omits_implied ? ngettext("%u world. Loops and transitive links are implied.",
                                      "%u worlds. Loops and transitive links are implied.", count)
                           : ngettext("%u world", "%u worlds", count),
      count);
  if (kr_model_is_infinite(scene->step->model)) {
    g_free(note);
    note = g_strdup_printf(
        ngettext("%u world of an infinite model. Loops and transitive links are implied.",
                 "%u worlds of an infinite model. Loops and transitive links are implied.", count),
        count);
  }
  kr_set_colour(cr, style->faint_ink, 1);
  kr_text_show_centred(cr, kr_text_get(page->text, KR_TEXT_NOTE, note),
                       (KrPoint){page->size.x / 2, page->size.y - MARGIN - NOTE_ROOM / 4});
}

static cairo_status_t
append_output(void *output, const unsigned char *data, unsigned int length)
{
  g_byte_array_append(output, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface(KrFormat format, KrPoint size, double scale, GByteArray *output)
{
  if (format == KR_FORMAT_PNG)
    return cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(size.x * scale),
                                      (int)ceil(size.y * scale));
  if (format == KR_FORMAT_PDF)
    return cairo_pdf_surface_create_for_stream(append_output, output, size.x, size.y);
  return cairo_svg_surface_create_for_stream(append_output, output, size.x, size.y);
}

GBytes *
kr_export(const KrScene *const *scenes, guint n_scenes, KrFormat format, GError **error)
{
  g_autoptr(KrText) text = kr_text_new();
  g_autoptr(GByteArray) output = g_byte_array_new();
  const KrPoint size = plan_page(scenes[0], text).size;
  const double scale =
      format == KR_FORMAT_PNG ? MIN(PNG_SCALE, LONGEST_PNG_SIDE / MAX(size.x, size.y)) : 1;
  cairo_surface_t *surface = create_surface(format, size, scale, output);
  for (guint i = 0; i < n_scenes; i++) {
    const Page page = plan_page(scenes[i], text);
    if (format == KR_FORMAT_PDF)
      cairo_pdf_surface_set_size(surface, page.size.x, page.size.y);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    paint_page(cr, &page);
    cairo_show_page(cr);
    cairo_destroy(cr);
  }
  cairo_status_t status = format == KR_FORMAT_PNG
                              ? cairo_surface_write_to_png_stream(surface, append_output, output)
                              : CAIRO_STATUS_SUCCESS;
  cairo_surface_finish(surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes(g_steal_pointer(&output));
  g_propagate_error(error, kr_error_new(KR_ERROR_LIMIT, KR_NO_SPAN,
                                        _("the picture could not be drawn: %s"),
                                        cairo_status_to_string(status)));
  return NULL;
}
