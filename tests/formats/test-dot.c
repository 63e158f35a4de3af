/* DOT files as people write them, and those that are no models. */
#include <string.h>

#include "language/edit/kr-edit.h"
#include "language/kr-translation.h"
#include "session/kr-tracing.h"
#include "support/kr-trial.h"

typedef struct {
  const char *name;
  const char *dot;
  const char *story;   /* its `expect` lines must pass on the converted file */
  const char *assumed; /* a part of what is said to be assumed */
} Reading;

static const Reading readings[] = {
    {"lines",
     "// a remark\nstrict graph M { u [label=\"p, q\" shape=doublecircle]; v [label=p]; "
     "w [label=\"\"]\n u -- v [label=\"a,b\"]; v -- w [label=\"a, c\"] }",
     "expect u & worlds = 3 & K_b p & ~K_a p & K_c q & worlds(q) = 1",
     "Agents: a, b, c. Atoms: p, q; each is false where it is not listed. Logic S5"},
    {"arrows",
     "digraph { u [label=\"u: p\", peripheries=2]; v [label=\"v: ¬p\"]; u -> v [taillabel=a]; "
     "v -> v [taillabel=a]; v -> u [label=b dir=back] }",
     "expect u & p & K_a ~p & K_b v & K_a K_b false", "Logic K"},
    {"both-ways",
     "digraph { edge [dir=both]; 1 [label=\"*p\"]; 2 [label=p]; 3 [label=q]; 1 -> 2 -> 3 "
     "[label=1]; 1 -> 3 [style=invis]; 1 -> 2 [label=2, dir=none] }",
     "expect w1 & M_a1 q & K_a2 p & M_a2 w1", "1 → a1"},
    {"double-primes", "graph { w [label=p]; w″ [label=\"p″\"]; v [label=p]; w -- w″\n w″ -- v }",
     "expect worlds = 3 & worlds(p) = 2 & worlds(K_a p) = 0", "one agent"},
    {"full-equivalence", "digraph { edge [label=a]; {u v} -> {u v}; w -> w }",
     "expect Kw_a w & ~K_a u", "Logic S5"},
    {"symmetric-is-not-enough", "digraph { u -> v -> u }", "expect u -> K_a v", "Logic K"},
    {"html",
     "graph { node [shape=none]; x [label=<<TABLE><TR><TD><B>w<SUB>0</SUB></B>*</TD></TR>\n"
     "<TR><TD>p, &not;q</TD><TD>r</TD></TR></TABLE>>]; y [label=<w<sub>1</sub><br/>&#172;p "
     "<O>r</O> q>]; x -- y [label=<<i>Ann</i>>] }",
     "expect w0 & p & ~q & r & M_Ann (w1 & ~p & q & ~r)", "Actual: w0."},
    {"start-arrow",
     "digraph { start [shape=point]; start -> red [label=start]; red [label=\"red\\n{stop}\"]; "
     "green [label=\"green\\n{go}\"]; red -> green -> red }",
     "expect worlds = 2 & red & stop & K_a go", "one agent"},
    {"records",
     "graph { node [shape=record]; a [label=\"{<n> s0|x = 1|coin=heads|p=True}\"]; "
     "b [label=\"{s1|x=-2|coin=tails|p=false}\"]; a:n -- b [label=\"{i, j}\"] }",
     "expect worlds(s0 & p & x = 1 & coin = heads) = 1 & M_j (x = -2 & ~p)", "x is a variable"},
    {"tex",
     "graph { 0 [label=\"$p_{1},\\neg q$\"]; 1 [label=\"$\\varnothing$\"]; "
     "2 [label=\"\\overline{p_1} \\land q\"]; 0 -- 1 [label=\"$a$\"] }",
     "expect (p_1 <-> w0) & (q <-> w2)", "Atoms: p_1, q;"},
    {"clashing-names",
     "graph { \"a b\" [label=\"a, in, muddy(b)\"]; ask [label=b]; \"a b\" -- ask [label=ab]; "
     "ask -- ask [label=a]; ask -- ask [label=b] }",
     "expect M_a (p_a & p_in & muddy_b & a_b) & M_b (p_b & w_ask)", "a → p_a"},
    {"colours",
     "graph { u -- v [color=red]; v -- w [color=\"blue:red\"]; subgraph cluster_legend { k -- l } "
     "}",
     "expect worlds = 3 & M_red u & Kw_blue u", "each colour"},
    {"valuations-as-names", "graph { \"p,q\" -- \"p,~q\" [label=a] }", "expect K_a p & ~Kw_a q",
     "Atoms: p, q;"},
    {"relation-signs",
     "graph { u -- v [label=\"R_a\"]; v -- w [label=\"$\\sim_{b}$\"]; w -- x [label=\"∼_a, R_c\"]; "
     "x -- y [label=OUR_d] }",
     "expect (u -> M_a v) & (v -> M_b w) & (w -> M_a x & M_c x)", "Agents: OUR_d, a, b, c."},
    {"wrong-case", "graph { U [label=\"p, !q\"]; u -- v [label=a] }", "expect worlds = 3 & ~q",
     "‘U’ and ‘u’ are two names"},
    {"wrong-case-agents", "graph { u -- v [label=a]; v -- w [label=A] }", "expect Kw_a w & Kw_A u",
     "‘A’ and ‘a’ are two names"},
    {"run-together", "graph { u [label=pq]; v [label=p]; w [label=q] }", "expect u -> pq & ~p",
     "‘pq’ is one atom"},
    {"dashes-that-are-no-edges", "graph { u [label=–]; v [label=p]; u–v [weight=–1] }",
     "expect worlds = 2 & M_a p & M_a ~p", "Atoms: p;"},
    {"override", "graph { kripke_logic=K; u -- v [label=a] }", "expect u -> K_a v", "Logic K"},
};

static void
test_reading(gconstpointer data)
{
  const Reading *reading = data;
  g_autoptr(KrTrial) original = kr_trial_new(reading->dot, NULL);
  g_assert_cmpuint(original->problems->len, ==, 1);
  const GError *remark = original->problems->pdata[0];
  g_test_message("%s", remark->message);
  g_assert_error(remark, KR_ERROR, KR_ERROR_WARNING);
  g_assert_nonnull(strstr(remark->message, reading->assumed));

  KrWatch watch = kr_watch_make(NULL);
  g_autofree char *model = kr_translation_to_kripke(original->source, &watch, original->problems);
  g_autofree char *text = g_strconcat(model, reading->story, NULL);
  g_autoptr(KrTrial) converted = kr_trial_new(text, NULL);
  kr_trial_assert_passes(converted);
  g_autofree char *before = kr_trial_counts(original);
  g_autofree char *after = kr_trial_counts(converted);
  g_assert_cmpstr(before, ==, after);
}

static void
test_refusals(void)
{
  static const char *const refusals[][2] = {
      {"graph {\n u -- v\n u -> w\n}", "test:3:4: error: Graphviz cannot read this as DOT"},
      {"digraph {\n u — v\n}", "test:2:2: error: Graphviz cannot read this as DOT: an edge joins"},
      {"digraph {\n u -> v\n", "test:1:9: error: this ‘{’ is never closed; add ‘}’"},
      {"graph {\n u [label=p\n v [label=q]\n}", "test:2:4: error: this ‘[’ is never closed"},
      {"graph {\n u [label=p\n}", "test:2:4: error: this ‘[’ is never closed"},
      {"graph { u [label=\"p }", "test:1:18: error: this ‘\"’ is never closed"},
      {"graph { u [label=“p] }", "test:1:18: error: this ‘“’ is never closed"},
      {"graph {\n u [label=\"p]\n v [label=\"q\"]\n}", "test:2:11: error: this ‘\"’ is never"},
      {"graph { u [label=<p] }", "test:1:18: error: this ‘<’ is never closed"},
      {"graph { u /* v }", "test:1:11: error: this ‘/*’ is never closed"},
      {"graph {\n u [label=]\n}", "test:2:11: error: Graphviz cannot"},
      {"/* none */ digraph G { }", "test:1:12: error: this graph has no nodes"},
      {"graph { u } graph { v }", "several graphs"},
      {"graph {\n u -- v [label=a]\n v -- w\n}", "test:3:2: error: this edge names no agent"},
      {"graph {\n u; v\n u -- v [label=\"x > 3\"]\n}", "test:3:2: error: this edge’s label"},
      {"graph {\n u [label=p]\n v [label=\"p | q\"]\n}", "test:3:2: error: this node’s label"},
      {"graph {\n u [label=\"x=1\"]\n v [label=x]\n}", "test:3:2: error: ‘x’ has another kind"},
      {"graph {\n u [label=\"x=1\"]\n v [label=p]\n}", "test:3:2: error: this world gives no"},
      {"graph {\n u [label=\"p, ~p\"]\n}", "test:2:2: error: ‘p’ is given two values"},
      {"graph { kripke_logic=S4; u }", "not ‘S4’"},
      {"graph { kripke_declarations=\"var p\"\n u [kripke_values=\"p,,\"] }", "test:2:2: error"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
    g_autoptr(KrTrial) trial = kr_trial_new(refusals[i][0], NULL);
    g_assert_null(trial->story);
    g_autofree char *text = kr_source_describe_error(
        trial->problems->pdata[trial->problems->len - 1], "test", trial->source, NULL);
    g_test_message("%s", text);
    g_assert_nonnull(strstr(text, refusals[i][1]));
  }
}

static void
test_drawn_copy(void)
{
  g_autoptr(KrTrial) original = kr_trial_new(readings[0].dot, NULL);
  const KrStep *start = original->story->last;
  KrWatch watch = kr_watch_make(NULL);
  g_autofree char *model = kr_trace(start, start->model->worlds, NULL, &watch, NULL);
  g_assert_nonnull(model);
  g_autofree char *text = g_strconcat(model, readings[0].story, NULL);
  g_autoptr(KrTrial) copy = kr_trial_new(text, NULL);
  kr_trial_assert_passes(copy);
}

static void
test_no_drawing_on_the_original(void)
{
  KrWatch watch = kr_watch_make(NULL);
  g_autoptr(GError) error = NULL;
  g_assert_null(kr_edit_apply(&(KrEdit){0}, readings[0].dot, NULL, NULL, &watch, &error));
  g_assert_nonnull(strstr(error->message, "another format"));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(readings); i++) {
    g_autofree char *path = g_strconcat("/dot/reads/", readings[i].name, NULL);
    g_test_add_data_func(path, &readings[i], test_reading);
  }
  g_test_add_func("/dot/refusals", test_refusals);
  g_test_add_func("/dot/drawn-copy", test_drawn_copy);
  g_test_add_func("/dot/no-drawing-on-the-original", test_no_drawing_on_the_original);
  return g_test_run();
}
