/* Formulas typed beside a file, as in the window's entry and `kripke eval`. */
#include <string.h>

#include "support/kr-trial.h"

static const char model[] = "agents a, b\nvar p\nvar x in 1..3\na sees x > 1\n"
                            "let next(n) = n + 1\n"
                            "branch \"inner\" {\n  let top = 3\n  announce x <= top\n}\n";

typedef struct {
  const char *text;
  int speaker;
  guint32 count;
  const char *markup;
} Announcement;

static const Announcement announcements[] = {
    {"x < 3 & p", KR_OUTSIDER, 2, "x &lt; 3 ∧ p"},
    {" x != 2\n", 0, 2, "K<sub>a</sub>(x ≠ 2)"},
    {"a says x != 2 \"A caption.\"", 1, 2, "K<sub>a</sub>(x ≠ 2)"},
    {"announce not p", 1, 3, "¬p"},
    {"a knows x", KR_OUTSIDER, 2, "Kv<sub>a</sub> x"},
    {"a doesn't know p", KR_OUTSIDER, 6, "¬K<sub>a</sub> p"},
    {"<p> C_{a,b} p", KR_OUTSIDER, 3, "⟨p⟩ C<sub>a, b</sub> p"},
};

static KrTyped *
type_at(const KrStep *step, const char *text, int speaker, GPtrArray *problems)
{
  KrWatch watch = kr_watch_make(NULL);
  g_autoptr(KrSource) source = kr_source_new_typed(text);
  const KrTypedContext context = kr_step_context(step);
  return kr_typed_new_formula(source, KR_TOKEN_ANNOUNCE, speaker, &context, &watch, problems);
}

static void
test_announcements(void)
{
  g_autoptr(KrTrial) trial = kr_trial_new(model, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(announcements); i++) {
    const Announcement *wanted = &announcements[i];
    KrWatch watch = kr_watch_make(NULL);
    g_autoptr(GPtrArray) problems = kr_error_list_new();
    g_autoptr(KrTyped) typed = type_at(trial->story->last, wanted->text, wanted->speaker, problems);
    g_assert_nonnull(typed);
    g_assert_cmpstr(typed->markup, ==, wanted->markup);
    g_autoptr(KrStep) step = kr_step_new_typed(trial->story->last, typed, &watch, NULL);
    g_assert_cmpuint(step->count, ==, wanted->count);
  }
}

static void
test_echo_shows_grouping(void)
{
  static const char *const echoes[][2] = {
      {"p | q & r", "p ∨ (q ∧ r)"},
      {"p & q -> r <-> p", "((p ∧ q) → r) ↔ p"},
      {"p -> q -> r -> p", "p → (q → (r → p))"},
      {"(p -> q) -> r", "(p → q) → r"},
      {"p <-> q <-> r <-> p", "((p ↔ q) ↔ r) ↔ p"},
      {"p xor q | r", "(p xor q) ∨ r"},
      {"p | q | r xor p | q", "((p ∨ q ∨ r) xor p) ∨ q"},
      {"p & q & ~r", "p ∧ q ∧ ¬r"},
      {"K_a p & q", "(K<sub>a</sub> p) ∧ q"},
      {"a doesn't know p | M_a q", "(¬K<sub>a</sub> p) ∨ (M<sub>a</sub> q)"},
      {"q -> K_a p", "q → K<sub>a</sub> p"},
      {"K_a (p | q) & r", "K<sub>a</sub>(p ∨ q) ∧ r"},
      {"K_a x = 1 & p", "K<sub>a</sub>(x = 1) ∧ p"},
      {"[p] q -> r", "([p] q) → r"},
      {"[p; q union r] p", "[(p; q) ∪ r] p"},
      {"p = q & x = 1", "(p = q) ∧ x = 1"},
      {"~x = 1", "¬(x = 1)"},
      {"p & forall i in 1..2: x > i | q", "p ∧ (∀i ∈ 1..2: (x &gt; i ∨ q))"},
      {"if p then q else r & q", "if p then q else (r ∧ q)"},
  };
  g_autoptr(KrTrial) trial = kr_trial_new("agents a\nvar p, q, r\nvar x in 1..2\n", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(echoes); i++) {
    g_autoptr(GPtrArray) problems = kr_error_list_new();
    g_autoptr(KrTyped) typed = type_at(trial->story->last, echoes[i][0], KR_OUTSIDER, problems);
    g_assert_cmpstr(typed->markup, ==, echoes[i][1]);
  }
}

/* Each text of a row is read as the first. */
static void
test_spellings(void)
{
  static const char *const spellings[][16] = {
      {"~p", "¬p", "not p", "NOT p", "\\neg p", "\\lnot p", "∼p", "˜p", "～p",
       "\ufeff~\u200bp\x1a"},
      {"p & q", "p ∧ q", "p and q", "p && q", "p /\\ q", "p \\land q", "p \\wedge q", "（p＆q）",
       "p\u00a0&\u202fq", "p\t&\r\nq"},
      {"p | q", "p ∨ q", "p or q", "p || q", "p \\/ q", "p \\lor q", "p \\vee q", "p ∣ q"},
      {"p xor q", "p ⊕ q", "p \\oplus q"},
      {"p -> q", "p → q", "p => q", "p \\to q", "p \\rightarrow q", "p --> q", "p ==> q", "p ⟹ q",
       "p –> q", "p —> q", "p \uf0e0 q", "p 🡪 q", "p -\u00ad> q", "p \\implies q"},
      {"p <-> q", "p ↔ q", "p <=> q", "p iff q", "p \\leftrightarrow q", "p <--> q", "p <–> q",
       "p ⟺ q", "p \uf0f3 q", "p ↔\ufe0f q"},
      {"x != 1", "x ≠ 1", "x =\u0338 1", "x \\neq 1", "x \\ne 1", "x=/=1"},
      {"1 <= x >= 1", "1 ≤ x ≥ 1", "1 ⩽ x ⩾ 1", "1 \\le x \\ge 1"},
      {"x in 1..2", "x ∈ 1…2", "x in 1...2"},
      {"x not in {-1}", "x ∉ {−1}", "x ∈\u0338 \\{–1\\}"},
      {"true = false", "⊤ == ⊥", "True = FALSE"},
      {"K_a p", "K_{a} p", "K{a} p", "K[a] p", "Ka p", "K a p", "K\u00ad_a p",
       "a kno\u00adws that p"},
      {"□p", "[] p", "\\Box p"},
      {"◇p", "<> p", "\\Diamond p"},
      {"<p> q", "⟨p⟩ q", "\u2329p\u232a q", "\u3008p\u3009 q"},
      {"a doesn't know p", "a doesn’t know p", "a doesn′t know p", "a does not know p"},
      {"zoë", "zoe\u0308", "z\u200bo\u00adë"},
  };
  g_autoptr(KrTrial) trial = kr_trial_new("agents a\nvar p, q, zoë\nvar x in 1..2\n", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
    g_autoptr(GPtrArray) problems = kr_error_list_new();
    g_autoptr(KrTyped) clean = type_at(trial->story->last, spellings[i][0], KR_OUTSIDER, problems);
    for (const char *const *text = spellings[i] + 1; *text != NULL; text++) {
      g_autoptr(KrTyped) typed = type_at(trial->story->last, *text, KR_OUTSIDER, problems);
      if (typed == NULL || !g_str_equal(typed->markup, clean->markup))
        g_test_fail_printf("%s is not read as %s", *text, spellings[i][0]);
    }
  }
}

/* The entry underlines by offsets in its own text. */
static void
test_offsets_are_kept(void)
{
  const char *text = "\ufeffp\u00a0&\u00a0\u200bnothing";
  g_autoptr(KrTrial) trial = kr_trial_new(model, NULL);
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  g_assert_null(type_at(trial->story->last, text, KR_OUTSIDER, problems));
  g_assert_cmpstr(text + kr_error_get_span(problems->pdata[0]).start, ==, "nothing");
}

static void
test_mistakes(void)
{
  static const char *const mistakes[][2] = {
      {"", "formula:1:1: error: expected a formula"},
      {"p &", "formula:1:3: error: this ends too early"},
      {"(p", "formula:1:1: error: this ‘(’ is never closed"},
      {"x", "formula:1:1: error: a formula is needed"},
      {"¬p ∧ top", "formula:1:6: error: unknown name ‘top’; this model has: a, b, p, x, next"},
      {"x = next(p)", "formula:1:5: error: in ‘next’: an integer is needed"},
      {"a says x &", "formula:1:10: error: this ends too early"},
      {"p)", "formula:1:2: error: unexpected ‘)’: nothing is open"},
      {"K_{a p", "formula:1:3: error: this ‘{’ is never closed"},
      {"P", "formula:1:1: error: unknown name ‘P’; case matters, so did you mean ‘p’?"},
      {"B knows p", "formula:1:1: error: unknown name ‘B’; case matters, so did you mean ‘b’?"},
      {"K_c p", "formula:1:3: error: unknown name ‘c’; the agents are: a, b; declare"},
      {"!p", "formula:1:1: error: ‘!’ is not negation"},
      {"K p", "formula:1:1: error: there are several agents, so say which one, as in ‘K_a’"},
      {"pp", "formula:1:1: error: unknown name ‘pp’; did you mean ‘p & p’?"},
      {"p p", "formula:1:3: error: unexpected ‘p’: expected an operator before it, such as ‘&’"},
      {"x = 1 & p = 2", "formula:1:9: error: this compares type boolean with type integer"},
      {"var q", "formula:1:1: error: unexpected ‘var’: only a formula goes here"},
      {"announce p p", "formula:1:12: error: unexpected ‘p’"},
  };
  g_autoptr(KrTrial) trial = kr_trial_new(model, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++) {
    g_autoptr(KrSource) source = kr_source_new_typed(mistakes[i][0]);
    g_autoptr(GPtrArray) problems = kr_error_list_new();
    g_assert_null(type_at(trial->story->last, mistakes[i][0], KR_OUTSIDER, problems));
    g_assert_cmpuint(problems->len, ==, 1);
    g_autofree char *text = kr_source_describe_error(problems->pdata[0], "", NULL, source);
    if (!g_str_has_prefix(text, mistakes[i][1]))
      g_assert_cmpstr(text, ==, mistakes[i][1]);
  }
}

static void
test_names_of_a_branch(void)
{
  g_autoptr(KrTrial) trial = kr_trial_new(model, NULL);
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  g_autoptr(KrTyped) typed =
      type_at(trial->story->steps->pdata[1], "x = top", KR_OUTSIDER, problems);
  g_assert_nonnull(typed);
}

/* The entry checks its text at every key. */
static void
test_every_prefix(void)
{
  const char *text = "a says [p; x = 1] forall i in {a, b} if i != a: Kw_i (x, p)[2] \"Yes.\"";
  g_autoptr(KrTrial) trial = kr_trial_new(model, NULL);
  for (gsize n = 0; n <= strlen(text); n++) {
    g_autofree char *prefix = g_strndup(text, n);
    g_autoptr(GPtrArray) problems = kr_error_list_new();
    g_autoptr(KrTyped) typed = type_at(trial->story->last, prefix, KR_OUTSIDER, problems);
    g_assert_cmpint(typed == NULL, ==, problems->len > 0);
    g_assert_true(typed != NULL || n < strlen(text));
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/typed/announcements", test_announcements);
  g_test_add_func("/typed/echo-shows-grouping", test_echo_shows_grouping);
  g_test_add_func("/typed/spellings", test_spellings);
  g_test_add_func("/typed/offsets-are-kept", test_offsets_are_kept);
  g_test_add_func("/typed/mistakes", test_mistakes);
  g_test_add_func("/typed/names-of-a-branch", test_names_of_a_branch);
  g_test_add_func("/typed/every-prefix", test_every_prefix);
  return g_test_run();
}
