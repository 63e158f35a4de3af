/* The explicit engine against the definitions. */
#include "dice.h"
#include "product.h"

#define FORMULAS_A_MODEL 6

/* Returns the worlds where @formula holds, or NULL if both sides met a fault. */
static KrBitset *
compare(const NaiveModel *model, const KrStep *step, const Node *formula, const KrBitset *care)
{
  g_autofree guint8 *alive = naive_all_worlds(model);
  g_autoptr(KrBitset) expected = kr_bitset_new(model->worlds->len);
  for (guint w = 0; w < model->worlds->len; w++)
    alive[w] = (guint8)kr_bitset_has(step->model->worlds, w);
  gboolean has_fault = FALSE;
  KR_BITSET_FOREACH (w, care)
    if (naive_evaluate(formula, (NaivePoint){model, alive, w, {0}, &has_fault}))
      kr_bitset_add(expected, w);
  g_autofree char *text = naive_print(formula);
  KrBitset *holds = product_select(step, text, care);
  assert_case(has_fault == (holds == NULL), model->source->str, text);
  assert_case(holds == NULL || kr_bitset_equal(holds, expected), model->source->str, text);
  return holds;
}

/* At all worlds and at some, since the engine works only where it is asked. */
static guint
compare_formulas(Dice *dice, const NaiveModel *model, int depth)
{
  g_autoptr(KrStory) story = product_run(model->source->str);
  const KrStep *step = story->last;
  assert_case(story->error == NULL && step->count == model->worlds->len, model->source->str,
              "worlds");
  guint n_faults = 0;
  for (guint i = 0; i < FORMULAS_A_MODEL; i++) {
    g_autoptr(KrBitset) care = kr_bitset_copy(step->model->worlds);
    for (KrWorld w = 0; i % 2 == 1 && w < step->count; w++)
      if (dice_roll(dice, 0, 2) > 0)
        kr_bitset_remove(care, w);
    g_autoptr(KrBitset) holds = compare(model, step, dice_formula(dice, depth), care);
    n_faults += holds == NULL;
  }
  return n_faults;
}

static void
test_small_models(void)
{
  for (guint seed = 0; seed < dice_n_cases(120); seed++) {
    g_auto(Dice) dice = dice_make(seed, DICE_SOUND);
    g_autoptr(NaiveModel) model = dice_model(&dice);
    g_assert_cmpuint(compare_formulas(&dice, model, 3), ==, 0);
  }
}

static void
test_models_of_several_words(void)
{
  for (guint seed = 0; seed < dice_n_cases(6); seed++) {
    g_auto(Dice) dice = dice_make(seed, DICE_SOUND);
    g_autoptr(NaiveModel) model = seed % 3 == 0
                                      ? dice_generated_model(&dice, 4)
                                      : dice_drawn_model(&dice, 63 + seed % 4, seed % 3 == 1);
    compare_formulas(&dice, model, 1);
  }
}

static void
test_faults(void)
{
  guint n_faults = 0;
  for (guint seed = 0; seed < dice_n_cases(80); seed++) {
    g_auto(Dice) dice = dice_make(seed, DICE_SOUND | DICE_FAULTS);
    g_autoptr(NaiveModel) model = dice_model(&dice);
    n_faults += compare_formulas(&dice, model, 3);
  }
  g_assert_cmpuint(n_faults, >, 0);
}

static void
test_steps(void)
{
  for (guint seed = 0; seed < dice_n_cases(40); seed++) {
    g_auto(Dice) dice = dice_make(seed, DICE_SOUND);
    g_autoptr(NaiveModel) model = dice_model(&dice);
    const Node *announced[3];
    for (guint i = 0; i < G_N_ELEMENTS(announced); i++) {
      announced[i] = dice_formula(&dice, 2);
      g_autofree char *text = naive_print(announced[i]);
      g_string_append_printf(model->source, "announce %s\n", text);
    }
    g_autoptr(KrStory) story = product_run(model->source->str);
    g_assert_no_error(story->error);
    for (guint i = 0; i < G_N_ELEMENTS(announced); i++) {
      const KrStep *next = story->steps->pdata[i + 1];
      g_autoptr(KrBitset) holds =
          compare(model, next->parent, announced[i], next->parent->model->worlds);
      assert_case(kr_bitset_equal(holds, next->model->worlds), model->source->str, "worlds");
    }
  }
}

static void
test_reduction_axioms(void)
{
  static const char *const axioms[] = {
      "([f] p) <-> (f -> p)",
      "([f] ~g) <-> (f -> ~[f] g)",
      "([f] (g & h)) <-> ([f] g) & ([f] h)",
      "([f] K_a g) <-> (f -> K_a [f] g)",
      "([f] D_ab g) <-> (f -> D_ab [f] g)",
      "([f] [g] h) <-> [f & [f] g] h",
      "(<f> g) <-> ~[f] ~g",
      "([f; g] h) <-> [f] [g] h",
      "([f ∪ g] h) <-> ([f] h) & ([g] h)",
      "(C f) <-> E (f & C f)",
  };
  for (guint seed = 0; seed < dice_n_cases(30); seed++) {
    g_auto(Dice) dice = dice_make(seed, DICE_SOUND);
    g_autoptr(NaiveModel) model = dice_model(&dice);
    for (const char *name = "fgh"; *name != '\0'; name++) {
      g_autofree char *text = naive_print(dice_formula(&dice, 2));
      g_string_append_printf(model->source, "let %c = %s\n", *name, text);
    }
    for (guint i = 0; i < G_N_ELEMENTS(axioms); i++)
      g_string_append_printf(model->source, "expect worlds(%s) = worlds\n", axioms[i]);
    product_assert_passes(model->source->str);
  }
}

static void
test_guards(void)
{
  static const char *const guarded[] = {"x != 0 & 6 / x = 2", "x = 0 | 6 / x = 2",
                                        "x != 0 -> K_a 6 / x = 2", "[x != 0] K_b 6 / x = 2",
                                        "(if x = 0 then 0 else 6 mod x) = 2"};
  static const char *const unguarded[] = {"6 / x = 2 & x != 0", "x != 0 & K_b 6 / x = 2",
                                          "(1, 2)[x] = 1", "x * 4611686018427387904 > 0"};
  g_autoptr(KrStory) story = product_run("agents a, b\nvar x in 0..3\na sees x\n");
  for (guint i = 0; i < G_N_ELEMENTS(guarded); i++) {
    g_autoptr(KrBitset) holds = product_select(story->last, guarded[i], story->last->model->worlds);
    g_assert_nonnull(holds);
  }
  for (guint i = 0; i < G_N_ELEMENTS(unguarded); i++)
    g_assert_null(product_select(story->last, unguarded[i], story->last->model->worlds));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/explicit/small-models", test_small_models);
  g_test_add_func("/explicit/models-of-several-words", test_models_of_several_words);
  g_test_add_func("/explicit/faults", test_faults);
  g_test_add_func("/explicit/steps", test_steps);
  g_test_add_func("/explicit/reduction-axioms", test_reduction_axioms);
  g_test_add_func("/explicit/guards", test_guards);
  return g_test_run();
}
