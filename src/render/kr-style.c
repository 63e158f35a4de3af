#include "render/kr-style.h"

#include <string.h>

#include "layout/kr-geometry.h"

#define RGB(hex)                                                                                   \
  {                                                                                                \
    ((hex) >> 16) / 255.0, (((hex) >> 8) & 0xff) / 255.0, ((hex)&0xff) / 255.0                     \
  }

/* The agents' colours stay apart without red, green or blue cones: tests/render/test-palette.c. */
#define LIGHT_COLOURS                                                                              \
  .paper = RGB(0xffffff), .world = RGB(0xf6f7f9), .stays = RGB(0x1b8553), .goes = RGB(0xc01c28),   \
  .selection = RGB(0x3584e4),                                                                      \
  .agents = {RGB(0x1a63c4), RGB(0xc64600), RGB(0x934586), RGB(0x0b4a24),                           \
             RGB(0x721d4e), RGB(0x7b723f), RGB(0x6e14e6), RGB(0x487053)}
#define DARK_COLOURS                                                                               \
  .paper = RGB(0x1e1e1e), .world = RGB(0x303236), .stays = RGB(0x57e389), .goes = RGB(0xff7b63),   \
  .selection = RGB(0x78aeed),                                                                      \
  .agents = {RGB(0x78aeed), RGB(0xffa348), RGB(0xa67a9b), RGB(0x4cfbdd),                           \
             RGB(0xf8486f), RGB(0xfada1b), RGB(0x9772f6), RGB(0xd5e8a5)}

const KrStyle *
kr_style_get(gboolean is_dark)
{
  static const KrStyle light = {LIGHT_COLOURS, .ink = RGB(0x24272b), .faint_ink = RGB(0x62666b)};
  static const KrStyle dark = {DARK_COLOURS, .ink = RGB(0xf2f2f2), .faint_ink = RGB(0xaeb0b3)};
  return is_dark ? &dark : &light;
}

const KrStyle *
kr_style_get_projected(gboolean is_dark)
{
  static const KrStyle light = {LIGHT_COLOURS, .ink = RGB(0x000000), .faint_ink = RGB(0x45484c),
                                .thinnest_line = 2.8, .label_growth = 0.3};
  static const KrStyle dark = {DARK_COLOURS, .ink = RGB(0xffffff), .faint_ink = RGB(0xcdcfd2),
                               .thinnest_line = 2.8, .label_growth = 0.3};
  return is_dark ? &dark : &light;
}

/* What is not named here is black. */
const KrStyle *
kr_style_get_black_and_white(void)
{
  static const KrStyle style = {
      .paper = RGB(0xffffff), .world = RGB(0xffffff), .is_black_and_white = TRUE};
  return &style;
}

KrColour
kr_style_agent_colour(const KrStyle *self, guint agent)
{
  return self->agents[agent % KR_N_AGENT_COLOURS];
}

const KrDash *
kr_style_agent_dash(guint agent)
{
  static const KrDash dashes[] = {{0, {0}},        {2, {8, 5}},
                                  {2, {2.5, 3.5}}, {4, {11, 4, 2.5, 4}},
                                  {2, {18, 5}},    {6, {9, 3, 2, 3, 2, 3}},
                                  {2, {4, 8}}};
  return &dashes[agent % G_N_ELEMENTS(dashes)];
}

void
kr_style_set_dash(cairo_t *cr, guint agent)
{
  cairo_set_dash(cr, kr_style_agent_dash(agent)->lengths, kr_style_agent_dash(agent)->n, 0);
}

KrColour
kr_colour_mix(KrColour from, KrColour to, double t)
{
  return (KrColour){kr_mix(from.red, to.red, t), kr_mix(from.green, to.green, t),
                    kr_mix(from.blue, to.blue, t)};
}

void
kr_set_colour(cairo_t *cr, KrColour colour, double alpha)
{
  cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, alpha);
}

static char *
shorten(const char *name, glong n_letters)
{
  const char *index = strchr(name, '[');
  if (index != NULL)
    return g_strndup(index + 1, strlen(index) - 2);
  return g_utf8_strlen(name, -1) <= MAX(n_letters, 2) ? g_strdup(name)
                                                      : g_utf8_substring(name, 0, n_letters);
}

GStrv
kr_style_abbreviate(const GPtrArray *names)
{
  for (glong n_letters = 1;; n_letters++) {
    g_auto(GStrv) labels = g_new0(char *, names->len + 1);
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++) {
      labels[i] = n_letters <= 3 ? shorten(names->pdata[i], n_letters) : g_strdup(names->pdata[i]);
      g_hash_table_add(used, labels[i]);
    }
    if (g_hash_table_size(used) == names->len || n_letters > 3)
      return g_steal_pointer(&labels);
  }
}
