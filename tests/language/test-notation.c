/* Formulas as Unicode and as LaTeX, and text as LaTeX. */
#include "language/kr-phrase.h"
#include "language/kr-tex.h"
#include "support/kr-trial.h"

static const char model[] = "agents a, b, child[1..2], Аня\nvar p, q, is_wet, φ, m[1..2]\n"
                            "var x in 1..2\n";

static const char *const formulas[][3] = {
    {"announce ~p & q -> p", "(¬p ∧ q) → p", "(\\neg p \\land q) \\rightarrow p"},
    {"a says b knows x", "K_a Kv_b x", "K_{a} \\,\\mathit{Kv}_{b} x"},
    {"announce a doesn't know whether is_wet", "¬Kw_a is_wet",
     "\\neg \\mathit{Kw}_{a} \\,\\mathit{is\\_wet}"},
    {"for i in {2}: child[i] says m[i]", "K_child[2] m[2]", "K_{\\mathit{child}_{2}} m_{2}"},
    {"announce C{a, b} <p> φ", "C_{a, b} ⟨p⟩ φ", "C_{a, b} \\langle p\\rangle \\varphi"},
    {"announce forall i in 1..2 if i != x: m[i]", "∀i ∈ 1..2 if i ≠ x: m[i]",
     "\\forall i \\in 1{..}2\\textnormal{ if }i \\neq x: m_{i}"},
    {"announce x mod 2 in {0, 1}", "x mod 2 ∈ {0, 1}", "x \\bmod 2 \\in \\{0, 1\\}"},
    {"Аня says p xor q", "K_Аня(p xor q)", "K_{\\textit{Аня}}(p \\oplus q)"},
};

static char *
print_first_step(const char *statement, KrNotation notation)
{
  g_autofree char *text = g_strconcat(model, statement, NULL);
  g_autoptr(KrTrial) trial = kr_trial_new(text, NULL);
  g_assert_nonnull(trial->story);
  const KrProgram *program = trial->story->program;
  g_autoptr(KrPhrase) phrase = kr_phrase_new(program, NULL, program->story->pdata[0], 0);
  KrWatch watch = kr_watch_make(NULL);
  return kr_phrase_print_in(phrase, notation, &watch);
}

static void
test_formulas(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(formulas); i++) {
    g_autofree char *unicode = print_first_step(formulas[i][0], KR_NOTATION_UNICODE);
    g_autofree char *latex = print_first_step(formulas[i][0], KR_NOTATION_LATEX);
    g_assert_cmpstr(unicode, ==, formulas[i][1]);
    g_assert_cmpstr(latex, ==, formulas[i][2]);

    g_autofree char *pasted = g_strconcat("announce ", unicode, NULL);
    g_autofree char *again = print_first_step(pasted, KR_NOTATION_UNICODE);
    g_assert_cmpstr(again, ==, unicode);
  }
}

static void
test_text(void)
{
  static const char *const texts[][2] = {
      {"a&b 5% x_1", "a\\&b 5\\% x\\_1"},
      {"\\input{x}", "\\ensuremath{\\backslash}input\\ensuremath{\\{}x\\ensuremath{\\}}"},
      {"u--v", "u-\\kern0pt-v"},
      {"Änne naïve", "\\\"{A}nne na\\\"{\\i}ve"},
      {"α ≤ κόσμος", "\\ensuremath{\\alpha} \\ensuremath{\\leq} κόσμος"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GString) tex = g_string_new(NULL);
    kr_tex_append_text(tex, texts[i][0]);
    g_assert_cmpstr(tex->str, ==, texts[i][1]);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/notation/formulas", test_formulas);
  g_test_add_func("/notation/text", test_text);
  return g_test_run();
}
