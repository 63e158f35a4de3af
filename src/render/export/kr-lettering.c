#include "render/export/kr-lettering.h"

#include <string.h>

/* Outlines have whole numbers of these, and TeX can count to 16,383. */
#define UNITS_IN_EM 200.0
#define LONGEST_RUN 48
#define TEXT_SIZE 16.0
/* The screen's letters are taller for their size than TeX's. */
#define SHRINKAGE 0.9

static const char macros[] =
    "% Words in letters that TeX's standard fonts lack are drawn from the outlines below.\n"
    "% Any other argument of \\kripkeletters is set as text, in the document's fonts.\n"
    "\\protected\\def\\kripkeletters#1{\\ifcsname kripke:\\detokenize{#1}\\endcsname\n"
    "  \\csname kripke:\\detokenize{#1}\\endcsname\\else#1\\fi}%\n"
    "\\def\\kripkeoutline#1#2#3{\\expandafter\\def\\csname kripke:\\detokenize{#1}\\endcsname{%\n"
    "  \\hskip0pt\\resizebox{\\dimexpr0.005em*#2\\relax}{!}{\\begin{pgfpicture}%\n"
    "    \\def\\M####1 ####2 {\\pgfpathqmoveto{####1pt}{####2pt}}%\n"
    "    \\def\\L####1 ####2 {\\pgfpathqlineto{####1pt}{####2pt}}%\n"
    "    \\def\\C####1 ####2 ####3 ####4 ####5 ####6 {%\n"
    "      \\pgfpathqcurveto{####1pt}{####2pt}{####3pt}{####4pt}{####5pt}{####6pt}}%\n"
    "    \\pgfsetbaseline{0pt}\\pgfpathmoveto{\\pgfqpoint{0pt}{-30pt}}%\n"
    "    \\pgfpathmoveto{\\pgfqpoint{#2pt}{145pt}}\\pgfusepath{use as bounding box}%\n"
    "    #3\\pgfusepathqfill\\end{pgfpicture}}}}%\n";

static gboolean
is_foreign(const char *at)
{
  return (guchar)*at > 127;
}

static gboolean
runs_leftwards(const char *at)
{
  const GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(at));
  return script == G_UNICODE_SCRIPT_ARABIC || script == G_UNICODE_SCRIPT_HEBREW ||
         script == G_UNICODE_SCRIPT_SYRIAC || script == G_UNICODE_SCRIPT_THAANA ||
         script == G_UNICODE_SCRIPT_NKO;
}

static gboolean
is_mark(const char *at)
{
  const gunichar character = g_utf8_get_char(at);
  return g_unichar_ismark(character) || g_unichar_iszerowidth(character);
}

/* A run is shaped as a whole. It is a word; or one ideograph, so that lines can break; or a phrase
 * that is read from the right, which TeX would put in the wrong order. */
static const char *
find_run_end(const char *start)
{
  const gboolean is_ideograph = g_unichar_iswide(g_utf8_get_char(start));
  const char *end = g_utf8_next_char(start);
  for (guint length = 1; length < LONGEST_RUN; length++) {
    const char *next = end + (runs_leftwards(start) ? strspn(end, " ,.:;!?()-0123456789") : 0);
    if (!is_foreign(next) || (next > end && !runs_leftwards(next)) ||
        (is_ideograph && !is_mark(next) && !is_mark(g_utf8_prev_char(next))))
      break;
    end = g_utf8_next_char(next);
  }
  return end;
}

static void
append_outline(GString *definitions, const char *run, KrText *text)
{
  const double scale = UNITS_IN_EM / TEXT_SIZE * SHRINKAGE;
  PangoLayout *layout = kr_text_get(text, KR_TEXT_CAPTION, run);
  cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
  cairo_t *cr = cairo_create(surface);
  cairo_scale(cr, scale, scale);
  cairo_move_to(cr, 0, -pango_units_to_double(pango_layout_get_baseline(layout)));
  pango_cairo_layout_path(cr, layout);
  cairo_identity_matrix(cr);
  cairo_path_t *path = cairo_copy_path(cr);
  g_string_append_printf(definitions, "\\kripkeoutline{%s}{%d}{", run,
                         (int)MAX(round(kr_text_size(layout).x * scale), 1));
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    const cairo_path_data_t *piece = &path->data[i];
    const gboolean is_last = i + piece->header.length == path->num_data;
    /* Filling closes each part, and Cairo follows each closing with a move to nowhere. */
    if (piece->header.type == CAIRO_PATH_CLOSE_PATH ||
        (piece->header.type == CAIRO_PATH_MOVE_TO &&
         (is_last || piece[piece->header.length].header.type == CAIRO_PATH_MOVE_TO)))
      continue;
    g_string_append_printf(definitions, "\\%c", "MLC"[piece->header.type]);
    for (int p = 1; p < piece->header.length; p++)
      g_string_append_printf(definitions, "%d %d ", (int)round(piece[p].point.x),
                             (int)round(-piece[p].point.y));
  }
  g_string_append(definitions, "}%\n");
  cairo_path_destroy(path);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
}

char *
kr_lettering_wrap(const char *tex, KrText *text, GString *definitions)
{
  GString *wrapped = g_string_new(NULL);
  g_autoptr(GHashTable) drawn = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (const char *at = tex; *at != '\0';) {
    if (!is_foreign(at) && !(g_ascii_isalnum(*at) && is_foreign(at + 1) && is_mark(at + 1))) {
      g_string_append_c(wrapped, *at++);
      continue;
    }
    const char *end = find_run_end(at);
    g_autofree char *run = g_strndup(at, (gsize)(end - at));
    g_string_append_printf(wrapped, "\\kripkeletters{%s}", run);
    g_string_append(definitions, g_hash_table_size(drawn) == 0 ? macros : "");
    if (g_hash_table_add(drawn, g_strdup(run)))
      append_outline(definitions, run, text);
    at = end;
  }
  return g_string_free(wrapped, FALSE);
}
