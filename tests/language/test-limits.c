/* Each limit, from both sides, and long texts that are not deep. */
#include <string.h>

#include "support/kr-trial.h"

#define MODEL "agents a\nvar p\nvar x in 1..1\na sees p\nactual p\nlet f(g) = ~g\nlet n0 = p\n"
#define LONG 100000

/* The text is start, open × n, middle, close × n. In these, @ counts from 1 and $ from 0. */
typedef struct {
  const char *name;
  const char *start;
  const char *open;
  const char *middle;
  const char *close;
} Shape;

static const Shape deep_shapes[] = {
    {"parentheses", "expect ", "(", "p", ")"},
    {"negations", "expect ", "~", "p", ""},
    {"knowledge", "expect ", "K_a ", "p", ""},
    {"knows", "expect ", "a knows ", "p", ""},
    {"common-knowledge", "expect ", "C ", "p", ""},
    {"conjunctions", "expect ", "(p & ", "p", ")"},
    {"announcements", "expect ", "[", "p", "]p"},
    {"quantifiers", "expect ", "forall i in {1}: ", "p", ""},
    {"bindings", "expect forall j in {1}", ", i in {1}", ": p", ""},
    {"conditions", "expect ", "if ~p then false else ", "p", ""},
    {"minus-signs", "expect 1 = ", "-", "x", ""},
    {"sets", "expect {} != ", "{", "x", "}"},
    {"calls", "expect ", "f(", "p", ")"},
    {"abbreviations", "", "let n@ = ~n$\n", "expect p", ""},
    {"branches", "", "branch \"b\" {\n", "expect p\n", "}\n"},
    {"loops", "", "for i in {1}: ", "expect p", ""},
    {"loop-bindings", "for j in {1}", ", i in {1}", ": expect p", ""},
};

static const Shape flat_shapes[] = {
    {"and", "expect ", "p & ", "p", ""},
    {"or", "expect ", "~p | ", "p", ""},
    {"xor", "expect ", "p xor ", "p", ""},
    {"or-with-xor", "expect ", "p xor p | ", "K_a p", ""},
    {"implies", "expect ", "p -> ", "p", ""},
    {"iff", "expect ", "p <-> ", "p", ""},
    {"sum", "expect ", "x + ", "0 = 100000", ""},
    {"product", "expect ", "x * ", "1 = 1", ""},
    {"comparisons", "expect ", "x <= ", "1", ""},
    {"set", "expect x in {", "@, ", "0}", ""},
    {"announcements", "expect ", "[p]", "p", ""},
    {"sequence", "expect <", "p; ", "p> p", ""},
    {"choice", "expect [", "p ∪ ", "p] p", ""},
    {"steps", "", "announce p\n", "expect p", ""},
    {"where", "", "where x = 1\n", "expect p", ""},
};

static void
append_copies(GString *text, const char *piece, guint n)
{
  for (guint i = 0; i < n; i++)
    for (const char *at = piece; *at != '\0'; at++) {
      if (*at == '@' || *at == '$')
        g_string_append_printf(text, "%u", i + (*at == '@'));
      else
        g_string_append_c(text, *at);
    }
}

static char *
write_shape(const Shape *shape, guint n)
{
  GString *text = g_string_append(g_string_new(MODEL), shape->start);
  append_copies(text, shape->open, n);
  g_string_append(text, shape->middle);
  append_copies(text, shape->close, n);
  return g_string_free(text, FALSE);
}

static void
assert_accepted(const char *text)
{
  g_autoptr(KrTrial) trial = kr_trial_new(text, NULL);
  kr_trial_assert_passes(trial);
}

static void
assert_refused(const char *text, const char *limit)
{
  g_autoptr(KrTrial) trial = kr_trial_new(text, NULL);
  for (guint i = 0; i < trial->problems->len; i++) {
    const GError *error = trial->problems->pdata[i];
    if (error->code != KR_ERROR_LIMIT || strstr(error->message, limit) == NULL)
      g_test_fail_printf("expected the limit of %s, not: %s", limit, error->message);
  }
  if (trial->problems->len != 1)
    g_test_fail_printf("expected one error for %s, not %u", limit, trial->problems->len);
}

static void
test_deep(gconstpointer shape)
{
  g_autofree char *within = write_shape(shape, KR_MAX_NESTING - 2);
  g_autofree char *beyond = write_shape(shape, KR_MAX_NESTING + 1);
  g_autofree char *far_beyond = write_shape(shape, LONG / 5);
  assert_accepted(within);
  assert_refused(beyond, "500 deep");
  assert_refused(far_beyond, "500 deep");
}

static void
test_exactly_500_deep(void)
{
  for (gsize i = 0; i < 3; i++) {
    g_autofree char *text = write_shape(&deep_shapes[i], KR_MAX_NESTING);
    assert_accepted(text);
  }
}

static void
test_many_bindings_at_each_level(void)
{
  g_autoptr(GString) head = g_string_new("forall j in {1}");
  append_copies(head, ", i in {1}", 400);
  g_string_append(head, ": ");
  g_autofree char *formula = write_shape(&(Shape){"", "expect ", head->str, "p", ""}, 100);
  assert_refused(formula, "500 deep");
  g_string_replace(head, "forall", "for", 1);
  g_autofree char *loop = write_shape(&(Shape){"", "", head->str, "expect p", ""}, 100);
  assert_refused(loop, "500 deep");
}

static void
test_flat(gconstpointer shape)
{
  g_autofree char *text = write_shape(shape, LONG);
  assert_accepted(text);
}

static void
test_agents(void)
{
  assert_accepted("agents a, b[1..999]\nexpect size(b) = 999 & C true");
  assert_refused("agents a, b[1..1000]", "1,000 agents");
  assert_refused("agents b[0..9223372036854775807]", "1,000 agents");
}

static void
test_variables(void)
{
  assert_accepted("var x[1..10000] in {7}\nexpect x[10000] = 7 & worlds = 1");
  assert_refused("var x[1..10000], y in {7}", "10,000 variables");
}

static void
test_steps(void)
{
  assert_accepted("repeat 100000: announce true\nexpect true");
  assert_refused("repeat 100001: announce true", "100,000 steps");
  assert_refused("for i in 1..1000000000000: announce true", "limit");
}

static void
test_worlds(void)
{
  /* The limit is on listed worlds. */
  assert_accepted("var p[1..64]\nexpect worlds > 20000000");
  assert_refused("var x in 1..20000001\nminimize", "20");
  assert_refused("var p[1..64]\nminimize", "20");
  assert_refused("var hand in subsets(1..60, 30)", "million");
}

static void
test_doubling(void)
{
  g_autofree char *shared =
      write_shape(&(Shape){"", "", "let n@ = n$ & n$\n", "expect n60", ""}, 60);
  assert_refused(shared, "million terms");
  g_autofree char *choices = write_shape(&(Shape){"", "expect ", "[p ∪ p]", "p", ""}, 60);
  assert_refused(choices, "million terms");
}

static void
test_file_size(void)
{
  g_autofree char *text = g_strnfill(KR_MAX_FILE_BYTES + 1, '#');
  g_autoptr(GBytes) beyond = g_bytes_new_static(text, KR_MAX_FILE_BYTES + 1);
  g_autoptr(GBytes) within = g_bytes_new_static(text, KR_MAX_FILE_BYTES);
  g_autoptr(GError) error = NULL;
  g_autoptr(KrSource) source = kr_source_new("test", within, &error);
  g_assert_no_error(error);
  g_assert_null(kr_source_new("test", beyond, &error));
  g_assert_error(error, KR_ERROR, KR_ERROR_LIMIT);
}

static void
test_errors_are_capped(void)
{
  g_autofree char *text = write_shape(&(Shape){"", "", "ask unknown@\n", "", ""}, 5000);
  g_autoptr(KrTrial) trial = kr_trial_new(text, NULL);
  g_assert_cmpuint(trial->problems->len, ==, 100);
}

static void
add_shapes(const char *folder, const Shape *shapes, gsize n_shapes, GTestDataFunc test)
{
  for (gsize i = 0; i < n_shapes; i++) {
    g_autofree char *path = g_strconcat(folder, shapes[i].name, NULL);
    g_test_add_data_func(path, &shapes[i], test);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_shapes("/limits/deep/", deep_shapes, G_N_ELEMENTS(deep_shapes), test_deep);
  add_shapes("/limits/flat/", flat_shapes, G_N_ELEMENTS(flat_shapes), test_flat);
  g_test_add_func("/limits/exactly-500-deep", test_exactly_500_deep);
  g_test_add_func("/limits/many-bindings-at-each-level", test_many_bindings_at_each_level);
  g_test_add_func("/limits/agents", test_agents);
  g_test_add_func("/limits/variables", test_variables);
  g_test_add_func("/limits/steps", test_steps);
  g_test_add_func("/limits/worlds", test_worlds);
  g_test_add_func("/limits/doubling", test_doubling);
  g_test_add_func("/limits/file-size", test_file_size);
  g_test_add_func("/limits/errors-are-capped", test_errors_are_capped);
  return g_test_run();
}
