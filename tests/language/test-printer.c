/* Printed text shows how a formula was read, and reads back as the same tree. */
#include <string.h>

#include "language/kr-parser.h"
#include "language/kr-printer.h"
#include "support/kr-trial.h"

static const char model[] = "agents a, b, child[1..2]\nvar p, q, r, m[1..2]\nvar x, y in 1..2\n"
                            "let G = {a, b}\nlet f(g) = g\n";

static const char *const readings[][2] = {
    {"p|q&r", "p | (q & r)"},
    {"p & q -> r <-> p", "((p & q) -> r) <-> p"},
    {"K_a x = 0 & p", "K_a (x = 0) & p"},
    {"~x=1", "~(x = 1)"},
    {"(~p) = q", "(~p) = q"},
    {"x - (y - 1) * 2", "x - (y - 1) * 2"},
    {"x - (y - 1)", "x - (y - 1)"},
    {"x ∉ 1..y+1", "x not in 1..y + 1"},
    {"Ka ¬K b p ∧ q", "K_a ~K_b p & q"},
    {"a doesn't know whether p", "~Kw_a p"},
    {"a knows x", "a knows x"},
    {"<p>[q;r∪p]q", "⟨p⟩[q; r union p] q"},
    {"p & forall i in G: q | r", "p & (forall i in G: q | r)"},
};

/* Each is a whole formula, in which every _ is another. Types do not matter to the parser. */
static const char *const forms[] = {
    "_ & _",
    "_ | _",
    "_ xor _",
    "_ -> _",
    "_ <-> _",
    "_ = _",
    "_ < _",
    "_ > _",
    "_ in _",
    "_ not in _",
    "_ + _",
    "_ - _",
    "_ * _",
    "_ mod _",
    "_.._",
    "~_",
    "-_",
    "K a _",
    "Kw{b} _",
    "C _",
    "E{a, b} _",
    "D G _",
    "M child[_] _",
    "a knows _",
    "b doesn't know that _",
    "[] _",
    "<> _",
    "[_] _",
    "[!_] _",
    "<_> _",
    "[_; _ ∪ _] _",
    "(_, _)",
    "{_, _}",
    "m[_]",
    "_[1]",
    "f(_)",
    "worlds(_)",
    "if _ then _ else _",
    "forall i in _: _",
    "sum i in _, j in _ if _: _",
};

static void
append_random(GString *text, guint depth)
{
  static const char *const leaves[] = {"p", "x", "1", "true", "worlds", "G", "{}"};
  if (depth == 0 || g_test_rand_int_range(0, 5) == 0) {
    g_string_append(text, leaves[g_test_rand_int_range(0, G_N_ELEMENTS(leaves))]);
    return;
  }
  for (const char *at = forms[g_test_rand_int_range(0, G_N_ELEMENTS(forms))]; *at != '\0'; at++) {
    g_string_append_c(text, *at == '_' ? '(' : *at);
    if (*at == '_') {
      append_random(text, depth - 1);
      g_string_append_c(text, ')');
    }
  }
}

static gboolean
is_same_tree(const KrSyntax *a, const KrSyntax *b)
{
  if (a == NULL || b == NULL)
    return a == b;
  const gboolean has_text = a->kind == KR_SYNTAX_NAME || a->kind == KR_SYNTAX_CALL ||
                            a->kind == KR_SYNTAX_BINDING || a->op == KR_TOKEN_NUMBER;
  const gboolean has_op = a->kind == KR_SYNTAX_LITERAL || a->kind == KR_SYNTAX_PREFIX ||
                          a->kind == KR_SYNTAX_QUANTIFIER || a->kind == KR_SYNTAX_MODAL;
  if (a->kind != b->kind || a->joint != b->joint || a->n_children != b->n_children ||
      (has_op && a->op != b->op) || (has_text && g_strcmp0(a->text, b->text) != 0))
    return FALSE;
  for (guint i = 0; i < a->n_children; i++)
    if (!is_same_tree(a->children[i], b->children[i]))
      return FALSE;
  return is_same_tree(a->extra, b->extra);
}

static const KrSyntax *
parse(const char *text, const KrProgram *program, KrTree *tree)
{
  g_autoptr(KrSource) source = kr_source_new_typed(text);
  g_autoptr(GPtrArray) errors = kr_error_list_new();
  const KrScope scope = kr_program_scope(program, NULL);
  const KrSyntax *node = kr_parse_expression(source, &scope, tree, errors);
  if (node == NULL)
    g_test_fail_printf("%s: %s", text, ((GError *)errors->pdata[0])->message);
  return node;
}

static char *
print_and_read_back(const char *text, const KrProgram *program)
{
  g_autoptr(KrTree) tree = kr_tree_new();
  const KrSyntax *node = parse(text, program, tree);
  char *printed = node != NULL ? kr_print_source(node, program, NULL) : NULL;
  if (printed != NULL && !is_same_tree(node, parse(printed, program, tree)))
    g_test_fail_printf("%s was printed as %s", text, printed);
  return printed;
}

static void
test_readings(void)
{
  g_autoptr(KrTrial) trial = kr_trial_new(model, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(readings); i++) {
    g_autofree char *printed = print_and_read_back(readings[i][0], trial->story->program);
    g_assert_cmpstr(printed, ==, readings[i][1]);
  }
}

static void
test_random_formulas(void)
{
  g_autoptr(KrTrial) trial = kr_trial_new(model, NULL);
  for (guint i = 0; i < 20000 && !g_test_failed(); i++) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_random(text, 1 + i % 4);
    g_free(print_and_read_back(text->str, trial->story->program));
  }
}

static void
test_loop_variables_are_filled_in(void)
{
  g_autofree char *text = g_strconcat(
      model, "for i in {2}: child[i] says m[i] | exists i in 1..i: child[i] knows x = i", NULL);
  g_autoptr(KrTrial) trial = kr_trial_new(text, NULL);
  g_assert_cmpstr(((const KrInstruction *)trial->story->program->story->pdata[0])->shown, ==,
                  "child[2] says m[2] | (exists i in 1..2: child[i] knows (x = i))");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/printer/readings", test_readings);
  g_test_add_func("/printer/random-formulas", test_random_formulas);
  g_test_add_func("/printer/loop-variables-are-filled-in", test_loop_variables_are_filled_in);
  return g_test_run();
}
