/* One tikzpicture, gathered a slide at a time. A command that several slides have is written once,
 * with an overlay specification, so that a person who moves a world moves it on them all. */
#pragma once

#include "render/export/kr-storyboard.h"

typedef enum {
  KR_TIKZ_FRAME,
  KR_TIKZ_HEADERS,
  KR_TIKZ_WORLDS,
  KR_TIKZ_LINKS,
  KR_TIKZ_LEGEND,
  KR_TIKZ_CAPTION,
  KR_N_TIKZ_PARTS,
} KrTikzPart;

typedef struct {
  const KrStoryboard *board;
  GStrv agent_styles; /* each is also the name of a colour */
  guint slide;        /* from 1 */
  KrPoint origin;
  GPtrArray *commands[KR_N_TIKZ_PARTS];
  GHashTable *known;
} KrTikz;

/* A short text, by value so that several can be arguments of one call. */
typedef struct {
  char text[64];
} KrTikzWord;

KrTikz *kr_tikz_new(const KrStoryboard *board);
void kr_tikz_free(KrTikz *tikz);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrTikz, kr_tikz_free)

/* Adds \@verb[@options] and the rest to this slide. On it, the style `goes` is added if @goes. */
void kr_tikz_add(KrTikz *tikz, KrTikzPart part, const char *verb, const char *options,
                 gboolean goes, const char *format, ...) G_GNUC_PRINTF(6, 7);
void kr_tikz_append_picture(const KrTikz *tikz, GString *tex, const char *indent);

KrTikzWord kr_tikz_number(double number);
/* A length of the picture, in which a world's label has letters of one em. */
KrTikzWord kr_tikz_ems(double length);
KrTikzWord kr_tikz_point(const KrTikz *tikz, KrPoint point);
KrTikzWord kr_tikz_colour(KrColour colour);
char *kr_tikz_escape(const char *text);
/* A name for each of @labels that recalls it, and that TikZ allows. */
GStrv kr_tikz_name_all(const GPtrArray *labels, const char *fallback);

/* kr-tikz-graph.c */
void kr_tikz_append_graph_styles(const KrTikz *tikz, GString *tex);
void kr_tikz_add_graph(KrTikz *tikz, const KrPlate *plate);
/* Returns @frame with room for the legend, which goes above it. */
KrBox kr_tikz_add_legend(KrTikz *tikz, const KrScene *scene, KrBox frame);

/* kr-tikz-table.c */
void kr_tikz_append_table_styles(const KrTikz *tikz, GString *tex);
void kr_tikz_add_table(KrTikz *tikz, const KrPlate *plate);
