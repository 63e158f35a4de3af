/* The agents' colours, as people with and without a colour vision deficiency see them. */
#include <math.h>

#include "render/kr-style.h"

#define N_COMMON_AGENTS 4
/* Distances in CIELAB, where about 2.3 can just be noticed. */
#define LEAST_COMMON_DISTANCE 20
#define LEAST_DISTANCE 15
#define LEAST_DISTANCE_FROM_GREY 10
#define LEAST_CONTRAST 4.5

typedef double Matrix[3][3];

/* For linear RGB: normal vision, then protanopia, deuteranopia and tritanopia in the model of
 * Machado, Oliveira and Fernandes. */
static const Matrix visions[] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152286, 1.052583, -0.204868},
     {0.114503, 0.786281, 0.099216},
     {-0.003882, -0.048116, 1.051998}},
    {{0.367322, 0.860646, -0.227968},
     {0.280085, 0.672501, 0.047413},
     {-0.011820, 0.042940, 0.968881}},
    {{1.255528, -0.076749, -0.178779},
     {-0.078411, 0.930809, 0.147602},
     {0.004733, 0.691367, 0.303900}},
};

static double
linear(double channel)
{
  return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

static void
transform(const Matrix matrix, double vector[3])
{
  const double old[] = {vector[0], vector[1], vector[2]};
  for (int row = 0; row < 3; row++)
    vector[row] =
        CLAMP(matrix[row][0] * old[0] + matrix[row][1] * old[1] + matrix[row][2] * old[2], 0, 1);
}

static void
see(KrColour colour, const Matrix vision, double lab[3])
{
  static const Matrix to_xyz = {
      {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};
  double vector[] = {linear(colour.red), linear(colour.green), linear(colour.blue)};
  transform(vision, vector);
  transform(to_xyz, vector);
  for (int i = 0; i < 3; i++)
    vector[i] = vector[i] > 0.008856 ? cbrt(vector[i]) : 7.787 * vector[i] + 16 / 116.0;
  lab[0] = 116 * vector[1] - 16;
  lab[1] = 500 * (vector[0] - vector[1]);
  lab[2] = 200 * (vector[1] - vector[2]);
}

static double
least_distance(KrColour first, KrColour second)
{
  double least = HUGE_VAL;
  for (gsize i = 0; i < G_N_ELEMENTS(visions); i++) {
    double a[3];
    double b[3];
    see(first, visions[i], a);
    see(second, visions[i], b);
    least = MIN(least, hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]));
  }
  return least;
}

static double
brightness(KrColour colour)
{
  return 0.2126 * linear(colour.red) + 0.7152 * linear(colour.green) +
         0.0722 * linear(colour.blue) + 0.05;
}

static double
contrast(KrColour a, KrColour b)
{
  return MAX(brightness(a) / brightness(b), brightness(b) / brightness(a));
}

static void
test_simulation_confuses_red_and_green(void)
{
  g_assert_cmpfloat(least_distance((KrColour){0.8, 0.3, 0.1}, (KrColour){0.45, 0.55, 0.1}), <,
                    LEAST_DISTANCE);
}

static void
test_agents_stay_apart(void)
{
  for (gboolean is_dark = FALSE; is_dark <= TRUE; is_dark++) {
    const KrStyle *style = kr_style_get(is_dark);
    for (guint a = 0; a < KR_N_AGENT_COLOURS; a++) {
      g_assert_cmpfloat(least_distance(style->agents[a], style->faint_ink), >=,
                        LEAST_DISTANCE_FROM_GREY);
      for (guint b = 0; b < a; b++)
        g_assert_cmpfloat(least_distance(style->agents[a], style->agents[b]), >=,
                          a < N_COMMON_AGENTS ? LEAST_COMMON_DISTANCE : LEAST_DISTANCE);
    }
  }
}

static void
test_contrast(void)
{
  const KrStyle *styles[] = {kr_style_get(FALSE), kr_style_get(TRUE), kr_style_get_projected(FALSE),
                             kr_style_get_projected(TRUE)};
  for (gsize i = 0; i < G_N_ELEMENTS(styles); i++) {
    const KrStyle *style = styles[i];
    const KrColour inks[] = {style->ink, style->faint_ink, style->stays, style->goes};
    for (gsize j = 0; j < G_N_ELEMENTS(inks); j++)
      g_assert_cmpfloat(contrast(inks[j], style->paper), >=, LEAST_CONTRAST);
    for (guint agent = 0; agent < KR_N_AGENT_COLOURS; agent++)
      g_assert_cmpfloat(contrast(style->agents[agent], style->paper), >=, LEAST_CONTRAST);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/palette/simulation", test_simulation_confuses_red_and_green);
  g_test_add_func("/palette/agents", test_agents_stay_apart);
  g_test_add_func("/palette/contrast", test_contrast);
  return g_test_run();
}
