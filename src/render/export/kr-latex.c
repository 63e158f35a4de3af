/* The LaTeX around a TikZ picture: its styles, a document, and for a whole story a Beamer frame. */
#include "language/kr-tex.h"
#include "render/export/kr-lettering.h"
#include "render/export/kr-tikz.h"
#include "render/export/kr-writers.h"
#include "session/kr-narration.h"

#define NARROWEST_CAPTION 400.0
#define WIDEST_CAPTION 900.0
#define LONGEST_FORMULA 4000

/* \@nodocument is \relax once a document has begun. */
#define UNLESS_IN_A_DOCUMENT                                                                       \
  "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\n"                                     \
  "  \\let\\kripkeend\\relax\n"                                                                    \
  "\\else\n"

#define LIBRARIES "\\usetikzlibrary{arrows.meta,shapes.misc}"
#define DOT "\\quad$\\cdot$\\quad{}"
#define PREAMBLE "%   \\usepackage{amssymb,tikz} " LIBRARIES "\n"

static const char figure_opening[] =
    "% Compile this with pdflatex, or \\input it in a document whose preamble has\n" PREAMBLE
    "% Lengths are in ems, so the picture takes the size of the text around "
    "it.\n" UNLESS_IN_A_DOCUMENT "  \\documentclass{article}\n"
    "  \\usepackage{amsmath,amssymb,tikz}\n"
    "  \\def\\kripkeend{\\egroup % A page of the picture's size.\n"
    "    \\hoffset=\\dimexpr1ex-1in\\relax \\voffset=\\hoffset\n"
    "    \\ifdefined\\pdfpagewidth\\else\\let\\pdfpagewidth\\pagewidth"
    "\\let\\pdfpageheight\\pageheight\\fi\n"
    "    \\pdfpagewidth=\\dimexpr\\wd0+2ex\\relax \\pdfpageheight=\\dimexpr\\ht0+\\dp0+2ex\\relax\n"
    "    \\shipout\\box0 \\end{document}}\n"
    "  \\begin{document}\n"
    "  \\setbox0=\\hbox\\bgroup\n"
    "\\fi\n";

static const char fragment_opening[] =
    "% This takes the size of the text around it. The preamble needs\n" PREAMBLE;

static const char slides_opening[] =
    "% Compile this with pdflatex, or \\input it between the frames of a talk whose preamble "
    "has\n" PREAMBLE "% A command with <1-3> is on those slides only.\n" UNLESS_IN_A_DOCUMENT
    "  \\documentclass{beamer}\n"
    "  \\usepackage{tikz}\n"
    "  \\setbeamertemplate{navigation symbols}{}\n"
    "  \\def\\kripkeend{\\end{document}}\n"
    "  \\begin{document}\n"
    "\\fi\n";

static const char fit_macro[] =
    "% \\kripkefit{height}{greatest scale}{contents} scales its contents to fit the slide.\n"
    "\\long\\def\\kripkefit#1#2#3{\\parbox[c][#1]{\\linewidth}{\\centering\\sbox0{#3}%\n"
    "  \\pgfmathsetmacro\\kripkescale{min(#2, \\the\\linewidth / (\\the\\wd0 + 1),\n"
    "    \\the\\dimexpr#1\\relax / (\\the\\ht0 + \\the\\dp0 + 1))}%\n"
    "  \\scalebox{\\kripkescale}{\\box0}}\\par}\n";

static const char word_macros[] =
    "\\def\\kripkeaside#1{\\scalebox{0.8}{\\parbox{1.24\\linewidth}{\\centering\\strut#1\\strut}}}"
    "\n"
    "\\def\\kripkenote#1{\\scalebox{0.7}{\\parbox{1.4\\linewidth}{%\n"
    "  \\centering\\color{kripke-faint}\\strut#1\\strut}}}\n"
    "% One line, narrowed if it is too long.\n"
    "\\def\\kripkeline#1{\\sbox0{#1}%\n"
    "  \\ifdim\\wd0>\\textwidth\\resizebox{\\textwidth}{\\height}{\\usebox0}\\else\\usebox0\\fi}\n";

static void
append_colour(GString *tex, const char *name, KrColour colour)
{
  g_string_append_printf(tex, "\\definecolor{%s}{HTML}{%s}%%\n", name, kr_tikz_colour(colour).text);
}

static void
append_styles(const KrTikz *tikz, GString *tex)
{
  const KrStyle *style = tikz->board->style;
  const KrExport *export = tikz->board->export;

  append_colour(tex, "kripke-world", style->world);
  append_colour(tex, "kripke-faint", style->faint_ink);
  append_colour(tex, "kripke-goes", style->goes);
  for (guint agent = 0; tikz->agent_styles[agent] != NULL; agent++)
    append_colour(tex, tikz->agent_styles[agent], kr_style_agent_colour(style, agent));
  g_string_append(tex, "\\tikzset{\n"
                       "  kripke/.style={x=1em, y=1em, font=\\sffamily\\frenchspacing},\n");
  (export->is_table ? kr_tikz_append_table_styles : kr_tikz_append_graph_styles)(tikz, tex);
  if (export->step == NULL)
    g_string_append(tex, "  on/.code args={<#1>#2}{\\only<#1>{\\pgfkeysalso{#2}}},\n");
  g_string_append(tex, "}%\n");
}

static void
add_caption(KrTikz *tikz, const KrPlate *plate, KrBox frame)
{
  g_autofree char *caption = kr_tikz_escape(plate->caption);
  g_autofree char *note = kr_tikz_escape(plate->note);
  const double width = CLAMP(kr_box_size(frame).x, NARROWEST_CAPTION, WIDEST_CAPTION);
  g_autofree char *options =
      g_strdup_printf("below, align=flush center, text width=%sem", kr_tikz_ems(width).text);
  kr_tikz_add(tikz, KR_TIKZ_CAPTION, "node", options, FALSE, "(the caption) at %s {%s}",
              kr_tikz_point(tikz, (KrPoint){kr_box_centre(frame).x, frame.bottom + 6}).text,
              caption);
  kr_tikz_add(tikz, KR_TIKZ_CAPTION, "node", "below, scale=0.75, text=kripke-faint", FALSE,
              "at (the caption.south) {%s}", note);
}

static void
add_plate(KrTikz *tikz, const KrPlate *plate)
{
  const KrExport *export = tikz->board->export;
  const gboolean is_slide = export->step == NULL;
  KrBox frame = is_slide ? kr_plate_close_frame(plate) : plate->frame;
  tikz->slide++;
  (export->is_table ? kr_tikz_add_table : kr_tikz_add_graph)(tikz, plate);
  if (!export->is_bare && plate->scene != NULL)
    frame = kr_tikz_add_legend(tikz, plate->scene, frame);
  if (!export->is_bare && !is_slide)
    add_caption(tikz, plate, frame);
  frame = kr_box_grow(frame, is_slide ? 0 : 8);
  kr_tikz_add(tikz, KR_TIKZ_FRAME, "path", is_slide ? "use as bounding box" : "draw=none", FALSE,
              "%s rectangle %s", kr_tikz_point(tikz, (KrPoint){frame.left, frame.bottom}).text,
              kr_tikz_point(tikz, (KrPoint){frame.right, frame.top}).text);
}

/* @command takes @words, which may be NULL, as its argument. */
static void
append_paragraph(GString *tex, const char *command, const char *words)
{
  if (words == NULL)
    return;
  g_string_append_printf(tex, "      %s{", command);
  kr_tex_append_text(tex, words);
  g_string_append(tex, "}\\par\n");
}

/* The first note sets the scene; any others are for the handout. */
static void
append_opening(const KrStoryboard *board, const KrStep *start, GString *tex)
{
  g_autoptr(GPtrArray) notes = kr_narrate_notes(board->export->story, start);
  if (notes->len > 0)
    append_paragraph(tex, "\\kripkeaside", notes->pdata[0]);
  append_paragraph(tex, "\\kripkeaside", kr_storyboard_explain_ring(board));
}

static void
append_slide_words(const KrStoryboard *board, guint index, GString *tex, KrWatch *watch)
{
  const KrPlate *plate = board->plates->pdata[index];
  const KrInstruction *instruction = plate->step->instruction;
  g_autofree char *formula = kr_narrate_formula(plate->step, KR_NOTATION_LATEX, watch);
  const gboolean has_formula = formula != NULL && strlen(formula) <= LONGEST_FORMULA;
  /* A statement is only code, and stands back for the words that tell of it. */
  const gboolean is_code =
      instruction != NULL && instruction->kind != KR_TOKEN_ANNOUNCE && instruction->caption != NULL;
  g_string_append_printf(tex, "    \\only<%u>{%%\n", index + 1);
  if (instruction == NULL)
    append_opening(board, plate->step, tex);
  else if (instruction->caption != NULL || !has_formula)
    append_paragraph(tex, "", plate->caption);
  if (has_formula && !is_code)
    g_string_append_printf(tex, "      $%s$\\par\n", formula);
  append_paragraph(tex, kr_plate_warns(plate) ? "" : "\\kripkenote", plate->note);
  if (has_formula && is_code)
    append_paragraph(tex, "\\kripkenote", instruction->shown);
  g_string_append(tex, "    }%\n");
}

/* Each slide's branch and step, and the parameters. */
static void
append_subtitle(const KrStoryboard *board, GString *tex)
{
  const KrStory *story = board->export->story;
  g_autofree char *params = kr_narrate_params(story->program);
  g_string_append(tex, "  \\framesubtitle{\\kripkeline{\\normalsize\\strut\n");
  for (guint i = 0; i < board->plates->len; i++) {
    const KrStep *step = ((const KrPlate *)board->plates->pdata[i])->step;
    const char *branch = kr_narrate_branch(story, step);
    g_autofree char *place = kr_narrate_place(step, NULL);
    g_string_append_printf(tex, "    \\only<%u>{", i + 1);
    if (branch != NULL) {
      kr_tex_append_text(g_string_append(tex, "\\textbf{"), branch);
      g_string_append(tex, "}" DOT);
    }
    kr_tex_append_text(tex, place);
    g_string_append(tex, "}%\n");
  }
  if (params != NULL)
    kr_tex_append_text(g_string_append(tex, "    " DOT), params);
  g_string_append(tex, "}}\n");
}

static void
append_frame(const KrTikz *tikz, GString *tex, KrWatch *watch)
{
  const KrStoryboard *board = tikz->board;
  const gboolean is_bare = board->export->is_bare;
  const char *title = board->export->story->program->title;
  g_string_append(tex, fit_macro);
  g_string_append(tex, word_macros);
  if (board->style->is_black_and_white)
    g_string_append(tex, "\\setbeamercolor{frametitle}{fg=black}\n");
  g_string_append_printf(tex, "\n\\begin{frame}<1-%u>\n", tikz->slide);
  /* Beamer shows no subtitle without a title. */
  if (title != NULL || !is_bare) {
    kr_tex_append_text(g_string_append(tex, "  \\frametitle{\\strut{}"),
                       title != NULL ? title : "");
    g_string_append(tex, "}\n");
  }
  if (!is_bare)
    append_subtitle(board, tex);
  g_string_append_printf(tex, "  \\kripkefit{%s\\textheight}{1.2}{%%\n", is_bare ? "0.8" : "0.6");
  kr_tikz_append_picture(tikz, tex, "    ");
  g_string_append(tex, "  }\n");
  if (!is_bare) {
    g_string_append(tex, "  \\kripkefit{0.21\\textheight}{1}{\\parbox{\\linewidth}{\\centering\n");
    for (guint i = 0; i < board->plates->len; i++)
      append_slide_words(board, i, tex, watch);
    g_string_append(tex, "  }}\n");
  }
  g_string_append(tex, "\\end{frame}\n");
}

GBytes *
kr_write_tex(const KrStoryboard *board, KrWatch *watch, GError **error)
{
  const KrExport *export = board->export;
  g_autoptr(KrTikz) tikz = kr_tikz_new(board);
  for (guint i = 0; i < board->plates->len; i++) {
    if (!kr_watch_check(watch, error))
      return NULL;
    add_plate(tikz, board->plates->pdata[i]);
  }
  g_autoptr(GString) body = g_string_new(NULL);
  append_styles(tikz, body);
  if (export->step == NULL)
    append_frame(tikz, body, watch);
  else
    kr_tikz_append_picture(tikz, body, "");

  GString *tex = g_string_new(export->is_fragment    ? fragment_opening
                              : export->step == NULL ? slides_opening
                                                     : figure_opening);
  g_string_append(tex, LIBRARIES "%\n\\begingroup\n");
  g_autofree char *lettered = kr_lettering_wrap(body->str, board->text, tex);
  g_string_append_printf(tex, "%s\\endgroup\n%s", lettered,
                         export->is_fragment ? "" : "\\kripkeend\n");
  return g_string_free_to_bytes(tex);
}
