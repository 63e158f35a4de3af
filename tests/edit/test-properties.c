/* Frame properties and closures, against their definitions, on every relation of three worlds and
 * on random ones of six. */
#include "logic/kr-properties.h"

#define MOST 6

typedef struct {
  guint n;
  gboolean has[MOST][MOST];
} Matrix;

/* Adds one arrow that @property calls for among @worlds. FALSE if there is none. */
static gboolean
mend_once(Matrix *m, KrProperty property, const KrBitset *worlds)
{
  KR_BITSET_FOREACH (u, worlds) {
    gboolean has_target = FALSE;
    KR_BITSET_FOREACH (v, worlds) {
      has_target |= m->has[u][v];
      KR_BITSET_FOREACH (w, worlds) {
        gboolean *needed = NULL;
        if (property == KR_SYMMETRIC && m->has[u][v])
          needed = &m->has[v][u];
        if (property == KR_TRANSITIVE && m->has[u][v] && m->has[v][w])
          needed = &m->has[u][w];
        if (property == KR_EUCLIDEAN && m->has[u][v] && m->has[u][w])
          needed = &m->has[v][w];
        if (needed != NULL && !*needed)
          return *needed = TRUE;
      }
    }
    if ((property == KR_REFLEXIVE && !m->has[u][u]) || (property == KR_SERIAL && !has_target))
      return m->has[u][u] = TRUE;
  }
  return FALSE;
}

static void
check_counterexample(const Matrix *m, KrProperty property, const KrFinding *finding,
                     const KrBitset *worlds)
{
  const KrLink first = finding->present[0];
  const KrLink last = finding->present[MAX(finding->n_present, 1) - 1];
  const KrLink wanted[KR_N_PROPERTIES] = {
      [KR_REFLEXIVE] = {finding->missing.from, finding->missing.from},
      [KR_SYMMETRIC] = {first.to, first.from},
      [KR_TRANSITIVE] = {first.from, last.to},
      [KR_SERIAL] = {finding->missing.from, finding->missing.from},
      [KR_EUCLIDEAN] = {first.to, last.to}};
  g_assert_cmpmem(&finding->missing, sizeof(KrLink), &wanted[property], sizeof(KrLink));
  g_assert_false(m->has[finding->missing.from][finding->missing.to]);
  g_assert_true(kr_bitset_has(worlds, finding->missing.from) &&
                kr_bitset_has(worlds, finding->missing.to));
  for (guint i = 0; i < finding->n_present; i++)
    g_assert_true(m->has[finding->present[i].from][finding->present[i].to]);
  g_assert_true(property != KR_TRANSITIVE || first.to == last.from);
  g_assert_true(property != KR_EUCLIDEAN || first.from == last.from);
}

static void
check(const Matrix *m, const KrBitset *worlds)
{
  const KrWatch watch = kr_watch_make(NULL);
  g_autoptr(KrBitset) all = kr_bitset_new_full(m->n);
  g_autoptr(GArray) links = kr_links_new();
  for (guint i = 0; i < m->n * m->n; i++)
    if (m->has[i / m->n][i % m->n])
      kr_links_add(links, i / m->n, i % m->n);
  g_autoptr(KrRelation) relation = kr_relation_new_arrows(m->n, links);
  KrProperties properties;
  g_assert_true(kr_properties_find(&properties, relation, worlds, &watch, NULL));
  for (KrProperty property = 0; property < KR_N_PROPERTIES; property++) {
    Matrix mended = *m;
    g_assert_cmpint(properties.findings[property].holds, ==, !mend_once(&mended, property, worlds));
    if (!properties.findings[property].holds)
      check_counterexample(m, property, &properties.findings[property], worlds);
    for (mended = *m; mend_once(&mended, property, all);)
      continue;
    g_autoptr(GArray) closure = kr_relation_close(relation, 1U << property, &watch, NULL);
    Matrix closed = {m->n, {{0}}};
    for (guint i = 0; i < closure->len; i++)
      closed.has[g_array_index(closure, KrLink, i).from][g_array_index(closure, KrLink, i).to] =
          TRUE;
    g_assert_cmpmem(&closed, sizeof closed, &mended, sizeof mended);
  }
}

static void
test_all_of_three(void)
{
  g_autoptr(KrBitset) all = kr_bitset_new_full(3);
  for (guint bits = 0; bits < 1 << 9; bits++) {
    Matrix m = {3, {{0}}};
    for (guint i = 0; i < 9; i++)
      m.has[i / 3][i % 3] = (gboolean)(bits >> i & 1);
    check(&m, all);
  }
}

static void
test_random_submodels(void)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(5);
  for (guint round = 0; round < 300; round++) {
    Matrix m = {MOST, {{0}}};
    g_autoptr(KrBitset) worlds = kr_bitset_new(MOST);
    const double density = g_rand_double(rand);
    for (guint i = 0; i < MOST * MOST; i++)
      m.has[i / MOST][i % MOST] = g_rand_double(rand) < density;
    for (KrWorld w = 0; w < MOST; w++)
      kr_bitset_add_if(worlds, w, g_rand_boolean(rand) != 0);
    check(&m, worlds);
  }
}

static void
test_names_of_logics(void)
{
  static const struct {
    const char *logic;
    guint n_links;
    KrLink links[4];
  } cases[] = {{"S5", 4, {{0, 0}, {0, 1}, {1, 0}, {1, 1}}},
               {"S4", 3, {{0, 0}, {0, 1}, {1, 1}}},
               {"KD45", 2, {{0, 1}, {1, 1}}},
               {"K", 1, {{0, 1}}}};
  const KrWatch watch = kr_watch_make(NULL);
  g_autoptr(KrBitset) all = kr_bitset_new_full(2);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GArray) links = g_array_append_vals(kr_links_new(), cases[i].links, cases[i].n_links);
    g_autoptr(KrRelation) relation = kr_relation_new_arrows(2, links);
    KrProperties properties;
    g_assert_true(kr_properties_find(&properties, relation, all, &watch, NULL));
    g_assert_cmpstr(kr_properties_name_logic(&properties), ==, cases[i].logic);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/properties/all-of-three", test_all_of_three);
  g_test_add_func("/properties/random-submodels", test_random_submodels);
  g_test_add_func("/properties/names-of-logics", test_names_of_logics);
  return g_test_run();
}
