/* A table as TikZ, with the places and colours that the sheet painter uses. */
#include "language/kr-tex.h"
#include "render/export/kr-tikz.h"
#include "render/kr-scene.h"

static char *
write_size(const KrSheet *sheet)
{
  const KrPoint size = sheet->grid->node_size;
  return g_strdup_printf("minimum width=%sem, minimum height=%sem",
                         kr_tikz_ems(size.x * sheet->scale.x - 1).text,
                         kr_tikz_ems(size.y * sheet->scale.y - 1).text);
}

static char *
write_first_size(const KrTikz *self)
{
  return write_size(&((const KrPlate *)self->board->plates->pdata[0])->sheet);
}

void
kr_tikz_append_table_styles(const KrTikz *self, GString *tex)
{
  g_autofree char *size = write_first_size(self);
  g_string_append_printf(
      tex,
      "  world/.style={draw=kripke-faint, line width=0.04em, fill=kripke-world, align=center,\n"
      "    inner sep=0pt, %s},\n"
      "  actual/.style={draw=black, double, line width=0.06em, double distance=0.1em},\n"
      "  gone/.style={draw=none, fill=none, text=black!30},\n"
      "  goes/.style={draw=kripke-goes, dashed, line width=0.08em, text=kripke-goes, fill=none},\n"
      "  header/.style={inner sep=0pt, scale=0.94},\n"
      "  title/.style={inner sep=0pt, scale=0.84, font=\\sffamily\\bfseries},\n"
      "  rule/.style={line width=0.05em, opacity=0.3},\n",
      size);
  for (GStrv name = self->agent_styles; *name != NULL; name++)
    g_string_append_printf(tex, "  %s/.style={color=%s},\n", *name, *name);
}

static char *
write_axis_style(const KrTikz *self, const KrAxis *axis, const char *style)
{
  const int agent = axis->key->agent;
  return g_strjoin(", ", style, agent != KR_NO_AGENT ? self->agent_styles[agent] : NULL, NULL);
}

static void
add_axis(KrTikz *self, const KrSheet *sheet, KrAxisRole role)
{
  const KrAxis *axis = &sheet->grid->axes[role];
  g_autofree char *header = write_axis_style(self, axis, "header");
  g_autofree char *rule = write_axis_style(self, axis, "rule");
  for (guint group = 0; group < axis->labels->len; group++) {
    const KrBox band = kr_sheet_band(sheet, role, group);
    const gboolean is_row = role == KR_ROWS;
    const KrBox head = {band.left, band.top, is_row ? sheet->body.left : band.right,
                        is_row ? band.bottom : sheet->body.top};
    const KrPoint start = {is_row ? band.left : band.right, is_row ? band.bottom : band.top};
    g_autofree char *label = kr_tikz_escape(axis->labels->pdata[group]);
    kr_tikz_add(self, KR_TIKZ_HEADERS, "node", header, FALSE, "at %s {%s}",
                kr_tikz_point(self, kr_box_centre(head)).text, label);
    kr_tikz_add(self, KR_TIKZ_HEADERS, "draw", rule, FALSE, "%s -- %s",
                kr_tikz_point(self, start).text,
                kr_tikz_point(self, (KrPoint){band.right, band.bottom}).text);
  }
}

static void
add_titles(KrTikz *self, const KrPlate *plate)
{
  double x = plate->sheet.body.left;
  for (KrAxisRole role = 0; role < KR_N_AXES; role++) {
    if (!kr_grid_uses(plate->grid, role))
      continue;
    g_autofree char *title = kr_sheet_write_title(plate->grid, role);
    g_autofree char *tex = kr_tikz_escape(title);
    g_autofree char *style = write_axis_style(
        self, &plate->grid->axes[role], role == KR_ROWS ? "title, rotate=90" : "title, right");
    const double length = kr_text_size(kr_text_get(self->board->text, KR_TEXT_AGENT, title)).x;
    const KrPoint at = role == KR_ROWS
                           ? (KrPoint){KR_SHEET_TITLE_BAND / 2,
                                       MAX(kr_box_centre(plate->sheet.body).y, length / 2)}
                           : (KrPoint){x, KR_SHEET_TITLE_BAND / 2};
    kr_tikz_add(self, KR_TIKZ_HEADERS, "node", style, FALSE, "at %s {%s}",
                kr_tikz_point(self, at).text, tex);
    x += role == KR_ROWS ? 0 : length + 2 * KR_SHEET_TITLE_BAND;
  }
}

static char *
write_cell(const KrGrid *grid, guint node)
{
  GString *tex = g_string_new(NULL);
  const gboolean has_colours = kr_grid_uses(grid, KR_COLOURS);
  if (grid->shows_labels)
    kr_tex_append_text(tex, grid->labels->pdata[node]);
  if (has_colours)
    kr_tex_append_text(g_string_append(tex, grid->shows_labels ? "\\\\{}" : ""),
                       kr_grid_group_label(grid, KR_COLOURS, node));
  return g_string_free(tex, FALSE);
}

static char *
write_cell_style(const KrTikz *self, const KrSheet *sheet, guint node, const char *size)
{
  const KrStyle *style = self->board->style;
  GString *options = g_string_new("world");
  if (size != NULL)
    g_string_append_printf(options, ", %s", size);
  if (!kr_grid_is_alive(sheet->grid, node))
    return g_string_free(g_string_append(options, ", gone"), FALSE);
  const KrColour fill = kr_sheet_node_colour(sheet, node, style);
  if (kr_grid_is_actual(sheet->grid, node))
    g_string_append(options, ", actual");
  if (!g_str_equal(kr_tikz_colour(fill).text, kr_tikz_colour(style->world).text))
    g_string_append_printf(options, ", fill={rgb,255:red,%d;green,%d;blue,%d}",
                           (int)round(fill.red * 255), (int)round(fill.green * 255),
                           (int)round(fill.blue * 255));
  return g_string_free(options, FALSE);
}

void
kr_tikz_add_table(KrTikz *self, const KrPlate *plate)
{
  const KrGrid *grid = plate->grid;
  const KrHighlight *highlight = self->board->export->highlight;
  const KrBitset *staying =
      highlight != NULL && highlight->truth != NULL ? highlight->truth : plate->staying;
  g_auto(GStrv) names = kr_tikz_name_all(grid->labels, "w");
  g_autofree char *size = write_size(&plate->sheet);
  g_autofree char *usual_size = write_first_size(self);
  self->origin = (KrPoint){plate->sheet.body.left, plate->sheet.body.top};
  add_titles(self, plate);
  for (KrAxisRole role = KR_ROWS; role <= KR_COLUMNS; role++)
    if (kr_grid_uses(grid, role))
      add_axis(self, &plate->sheet, role);
  for (guint node = 0; node < grid->worlds->len; node++) {
    g_autofree char *words = write_cell(grid, node);
    g_autofree char *style =
        write_cell_style(self, &plate->sheet, node, g_str_equal(size, usual_size) ? NULL : size);
    kr_tikz_add(self, KR_TIKZ_WORLDS, "node", style,
                staying != NULL && kr_grid_is_alive(grid, node) &&
                    !kr_worlds_have(staying, kr_grid_world(grid, node)),
                "(%s) at %s {%s}", names[node],
                kr_tikz_point(self, kr_box_centre(kr_sheet_node_box(&plate->sheet, node))).text,
                words);
  }
}
