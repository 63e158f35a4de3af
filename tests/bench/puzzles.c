#include "puzzles.h"

#define NOBODY G_MAXUINT

static void
write_range(GString *text, guint first, guint last, guint omitted)
{
  const char *separator = "";
  for (guint i = first; i <= last; i++) {
    if (i == omitted)
      continue;
    g_string_append_printf(text, "%s%u", separator, i);
    separator = ",";
  }
}

/* After n - 1 rounds of silence, only the state where all are muddy is left. */
static void
write_muddy_smcdel(GString *text, guint n)
{
  write_range(g_string_append(text, "VARS "), 1, n, NOBODY);
  g_string_append(text, "\nLAW Top\nOBS");
  for (guint i = 1; i <= n; i++) {
    g_string_append_printf(text, "\n  child%u: ", i);
    write_range(text, 1, n, i);
  }
  write_range(g_string_append(text, "\nWHERE?\n  <! OR("), 1, n, NOBODY);
  for (guint round = 1; round < n; round++) {
    g_string_append(text, ")>\n  <! AND(");
    for (guint i = 1; i <= n; i++)
      g_string_append_printf(text, "%s~child%u knows whether %u", i > 1 ? ", " : "", i, i);
  }
  g_string_append(text, ")>\n  Top\n");
}

static void
write_muddy_kripke(GString *text, guint n)
{
  g_string_append_printf(
      text,
      "param n = %u\n"
      "agents child[1..n]\n"
      "var muddy[1..n]\n"
      "for i in 1..n, j in 1..n if i != j: child[i] sees muddy[j]\n"
      "announce exists i in 1..n: muddy[i]\n"
      "repeat n - 1: announce forall i in 1..n: child[i] doesn't know whether muddy[i]\n"
      "ask true\n",
      n);
}

/* Variable 0 says that the agency paid, 1 to n that a diner did; the coins follow. In the end
 * each diner knows whether the agency paid, and of no other diner that they did. */
static void
write_dining_smcdel(GString *text, guint n)
{
  write_range(g_string_append(text, "VARS "), 0, 2 * n, NOBODY);
  write_range(g_string_append(text, "\nLAW ONEOF("), 0, n, NOBODY);
  g_string_append(text, ")\nOBS\n");
  for (guint i = 1; i <= n; i++)
    g_string_append_printf(text, "  diner%u: %u,%u,%u\n", i, i, n + i, n + 1 + i % n);
  g_string_append(text, "VALID?\n");
  for (guint i = 1; i <= n; i++)
    g_string_append_printf(text, "  [?! XOR(%u,%u,%u)]\n", i, n + i, n + 1 + i % n);
  for (guint i = 1; i <= n; i++) {
    g_string_append_printf(text, "%sdiner%u knows whether 0", i == 1 ? "  AND(" : ",\n    ", i);
    for (guint j = 1; j <= n; j++)
      if (j != i)
        g_string_append_printf(text, ", ~diner%u knows that %u", i, j);
  }
  g_string_append(text, ")\n");
}

static void
write_dining_kripke(GString *text, guint n)
{
  g_string_append_printf(text,
                         "param n = %u\n"
                         "agents diner[1..n]\n"
                         "var paid[0..n], coin[1..n]\n"
                         "where (count i in 0..n: paid[i]) = 1\n"
                         "for i in 1..n: diner[i] sees paid[i], coin[i], coin[1 + i mod n]\n"
                         "for i in 1..n: reveal paid[i] xor coin[i] xor coin[1 + i mod n]\n"
                         "ask forall i in 1..n: Kw_diner[i] paid[0] &\n"
                         "    forall j in 1..n if j != i: ~K_diner[i] paid[j]\n",
                         n);
}

/* The bits of x, y, their sum and their product are numbered in that order, from 1. */
static void
write_sum_smcdel(GString *text, guint limit)
{
  const guint width = g_bit_storage(limit);
  const guint widths[] = {width, width, width, g_bit_storage(limit * limit / 4)};
  const guint last = 3 * width + widths[3];
  write_range(g_string_append(text, "VARS "), 1, last, NOBODY);
  const char *opening = "\nLAW OR(\n  AND(";
  for (guint x = 2; x < limit; x++)
    for (guint y = x + 1; x + y <= limit; y++) {
      const guint values[] = {x, y, x + y, x * y};
      for (guint v = 0, variable = 1; v < G_N_ELEMENTS(values); v++)
        for (guint bit = widths[v]; bit-- > 0; variable++)
          g_string_append_printf(text, "%s%s%u", variable > 1 ? "," : opening,
                                 (values[v] >> bit) & 1 ? "" : "~", variable);
      opening = "),\n  AND(";
    }
  write_range(g_string_append(text, "))\nOBS\n  S: "), 2 * width + 1, 3 * width, NOBODY);
  write_range(g_string_append(text, "\n  P: "), 3 * width + 1, last, NOBODY);
  const char *const openings[] = {"\nWHERE?\n  <! S knows that ~P", ")>\n  <! P", ")>\n  <! S"};
  for (gsize i = 0; i < G_N_ELEMENTS(openings); i++) {
    g_string_append_printf(text, "%s knows whether (", openings[i]);
    write_range(text, 1, 2 * width, NOBODY);
  }
  g_string_append(text, ")>\n  Top\n");
}

static void
write_sum_kripke(GString *text, guint limit)
{
  g_string_append_printf(text,
                         "param limit = %u\n"
                         "agents S, P\n"
                         "var x, y in 2..limit\n"
                         "where x < y & x + y <= limit\n"
                         "S sees x + y\n"
                         "P sees x * y\n"
                         "S says P doesn't know (x, y)\n"
                         "announce P knows (x, y)\n"
                         "announce S knows (x, y)\n"
                         "ask true\n",
                         limit);
}

const Puzzle puzzles[] = {
    {"muddy", 40, write_muddy_smcdel, write_muddy_kripke, "1"},
    {"muddy", 80, write_muddy_smcdel, write_muddy_kripke, "1"},
    {"muddy", 160, write_muddy_smcdel, write_muddy_kripke, "1"},
    {"dining", 10, write_dining_smcdel, write_dining_kripke, "true"},
    {"dining", 12, write_dining_smcdel, write_dining_kripke, "true"},
    {"dining", 40, write_dining_smcdel, write_dining_kripke, "true"},
    {"sum-and-product", 100, write_sum_smcdel, write_sum_kripke, "1"},
    {0},
};
