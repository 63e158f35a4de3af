/* Colours and dashes. An agent has a colour, a dash pattern and a label, never colour alone. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
  double red;
  double green;
  double blue;
} KrColour;

#define KR_N_AGENT_COLOURS 8

typedef struct {
  KrColour paper;
  KrColour ink;
  KrColour faint_ink;
  KrColour world;
  KrColour stays;
  KrColour goes;
  KrColour selection;
  KrColour agents[KR_N_AGENT_COLOURS];
  double thinnest_line; /* in pixels, while worlds can be read */
  double label_growth;  /* of a world's label, where the world has room */
  gboolean is_black_and_white;
} KrStyle;

typedef struct {
  int n;
  double lengths[6]; /* on and off in turn */
} KrDash;

const KrStyle *kr_style_get(gboolean is_dark);
/* With heavier lines and more contrast, for the back row. */
const KrStyle *kr_style_get_projected(gboolean is_dark);
const KrStyle *kr_style_get_black_and_white(void);

KrColour kr_style_agent_colour(const KrStyle *style, guint agent);
const KrDash *kr_style_agent_dash(guint agent);
void kr_style_set_dash(cairo_t *cr, guint agent);
KrColour kr_colour_mix(KrColour from, KrColour to, double t);
void kr_set_colour(cairo_t *cr, KrColour colour, double alpha);

/* What links call the agents: initials or indexes where those tell them apart. */
GStrv kr_style_abbreviate(const GPtrArray *agent_names);
