/* `search` and `plan` against trying every set of worlds. Sets of worlds are masks here. */
#include "dice.h"
#include "product.h"

#define MOST_WORLDS 7
#define MOST_TURNS 3

typedef struct {
  NaiveModel *model;
  guint all;
  guint actual;
} Table;

static Table
table_make(Dice *dice)
{
  NaiveModel *model = dice_model(dice);
  while (model->worlds->len == 0 || model->worlds->len > MOST_WORLDS) {
    naive_model_free(model);
    model = dice_model(dice);
  }
  Table table = {model, (1U << model->worlds->len) - 1, 0};
  const gint64 *values =
      g_array_index(model->worlds, NaiveWorld, dice_roll(dice, 0, (int)model->worlds->len - 1))
          .values;
  g_string_append_printf(model->source, "actual x = %d & y = %d\n", (int)values[0], (int)values[1]);
  for (guint w = 0; w < model->worlds->len; w++) {
    const gint64 *other = g_array_index(model->worlds, NaiveWorld, w).values;
    table.actual |= (guint)(other[0] == values[0] && other[1] == values[1]) << w;
  }
  return table;
}

static void
table_clear(Table *table)
{
  naive_model_free(table->model);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

static gboolean
holds_in(const Table *table, const Node *formula, guint worlds)
{
  guint8 alive[MOST_WORLDS];
  for (guint w = 0; w < MOST_WORLDS; w++)
    alive[w] = (worlds >> w) & 1;
  gboolean has_fault = FALSE;
  for (guint w = 0; w < MOST_WORLDS; w++)
    if ((table->actual >> w) & 1 &&
        !naive_evaluate(formula, (NaivePoint){table->model, alive, w, {0}, &has_fault}))
      return FALSE;
  return TRUE;
}

static guint
possible_at(const Table *table, guint agent, guint world, guint worlds)
{
  guint possible = 0;
  for (guint w = 0; w < table->model->worlds->len; w++)
    possible |= (guint)*naive_link(table->model, agent, world, w) << w;
  return possible & worlds;
}

static gboolean
can_say(const Table *table, guint agent, guint said, guint worlds)
{
  if ((said & ~worlds) != 0 || (table->actual & ~said) != 0)
    return FALSE;
  for (guint u = 0; u < MOST_WORLDS; u++)
    for (guint v = 0; v < MOST_WORLDS; v++)
      if ((said >> u) & ((worlds & ~said) >> v) & 1 &&
          possible_at(table, agent, u, worlds) == possible_at(table, agent, v, worlds))
        return FALSE;
  return TRUE;
}

/* By reading the announcement's formula back. */
static guint
worlds_of(const KrStep *step, const KrAnnouncement *announcement)
{
  g_autoptr(KrBitset) holds = product_select(step, announcement->formula, step->model->worlds);
  return (guint)holds->words[0];
}

static const KrAnswer *
last_answer(const KrStory *story)
{
  return kr_story_event(story, story->events->len - 1)->answer;
}

static gboolean
has_other(const gboolean *works, guint all, guint said, gboolean inside)
{
  for (guint other = 0; other <= all; other++)
    if (works[other] && other != said && (other & said) == (inside ? other : said))
      return TRUE;
  return FALSE;
}

static void
test_search(void)
{
  guint n_selective = 0;
  for (guint seed = 0; seed < dice_n_cases(300); seed++) {
    g_auto(Dice) dice = dice_make(seed, DICE_SOUND);
    g_auto(Table) table = table_make(&dice);
    const Node *goal = dice_formula(&dice, 3);
    g_autofree char *text = naive_print(goal);
    /* So that the search starts from a submodel, with gaps in its numbering. */
    guint worlds = table.all;
    g_string_append_printf(table.model->source, "announce %s\nsearch a for %s\n",
                           seed % 2 == 0 ? "true" : "z != 1", text);
    for (guint w = 0; seed % 2 == 1 && w < table.model->worlds->len; w++)
      if (g_array_index(table.model->worlds, NaiveWorld, w).values[2] == 1)
        worlds &= ~(1U << w);
    table.actual &= worlds;

    gboolean works[1 << MOST_WORLDS] = {FALSE};
    guint n_sayable = 0;
    guint n_working = 0;
    for (guint said = 0; said <= table.all && table.actual != 0; said++) {
      n_sayable += (guint)can_say(&table, 0, said, worlds);
      works[said] = can_say(&table, 0, said, worlds) && holds_in(&table, goal, said);
      n_working += (guint)works[said];
    }
    const char *source = table.model->source->str;
    g_autoptr(KrStory) story = product_run(source);
    assert_case(story->error == NULL && last_answer(story)->count == n_working, source, "found");
    gboolean is_listed[1 << MOST_WORLDS] = {FALSE};
    for (guint i = 0; i < n_working; i++) {
      const KrAnnouncement *found = last_answer(story)->announcements->pdata[i];
      const guint said = worlds_of(story->last, found);
      assert_case(works[said] && !is_listed[said], source, found->formula);
      assert_case(found->is_minimal == !has_other(works, table.all, said, TRUE), source,
                  found->formula);
      assert_case(found->is_maximal == !has_other(works, table.all, said, FALSE), source,
                  found->formula);
      is_listed[said] = TRUE;
    }
    n_selective += n_working > 0 && n_working < n_sayable;
  }
  g_assert_cmpuint(n_selective, >, 0);
}

static gboolean
can_reach(const Table *table, const Node *goal, const Node *kept, guint worlds, guint turn,
          guint n_turns)
{
  if (turn == n_turns)
    return holds_in(table, goal, worlds);
  for (guint said = 0; said <= worlds; said++)
    if (can_say(table, turn % NAIVE_AGENTS, said, worlds) && holds_in(table, kept, said) &&
        can_reach(table, goal, kept, said, turn + 1, n_turns))
      return TRUE;
  return FALSE;
}

/* Something that is false now and that fewer worlds might make true. */
static const Node *
make_goal(Dice *dice, const Table *table)
{
  const Node *goal = NULL;
  for (guint tries = 0; tries < 10 && (goal == NULL || holds_in(table, goal, table->all));
       tries++) {
    const int agent = 1 << dice_roll(dice, 0, NAIVE_AGENTS - 1);
    goal = dice_roll(dice, 0, 1) ? dice_node(dice, NODE_KV, agent, dice_term(dice, 1), NULL)
                                 : dice_formula(dice, 2);
  }
  return goal;
}

static void
test_plan(void)
{
  guint n_long = 0;
  for (guint seed = 0; seed < dice_n_cases(300); seed++) {
    g_auto(Dice) dice = dice_make(seed, DICE_SOUND);
    g_auto(Table) table = table_make(&dice);
    const Node *goal = make_goal(&dice, &table);
    const Node *kept = dice_formula(&dice, 2);
    while (!holds_in(&table, kept, table.all))
      kept = dice_node(&dice, NODE_NOT, 0, dice_formula(&dice, 2), NULL);
    g_autofree char *goal_text = naive_print(goal);
    g_autofree char *kept_text = naive_print(kept);
    g_string_append_printf(table.model->source, "plan a, b, c for %s keeping %s within %d\n",
                           goal_text, kept_text, MOST_TURNS);
    int shortest = 0;
    while (shortest <= MOST_TURNS && !can_reach(&table, goal, kept, table.all, 0, (guint)shortest))
      shortest++;

    const char *source = table.model->source->str;
    g_autoptr(KrStory) story = product_run(source);
    const KrAnswer *answer = last_answer(story);
    assert_case(story->error == NULL && answer->count == (shortest <= MOST_TURNS ? shortest : -1),
                source, "found");
    guint worlds = table.all;
    for (guint turn = 0; turn < answer->announcements->len; turn++) {
      const KrAnnouncement *found = answer->announcements->pdata[turn];
      const guint said = worlds_of(story->last, found) & worlds;
      assert_case(found->speaker == turn && can_say(&table, turn, said, worlds) &&
                      holds_in(&table, kept, said),
                  source, found->formula);
      worlds = said;
    }
    assert_case(answer->count < 0 || holds_in(&table, goal, worlds), source, goal_text);
    n_long += answer->count > 1;
  }
  g_assert_cmpuint(n_long, >, 0);
}

#define FORTY "agents a, b\nvar x in 1..40\na sees x\nactual x = 1\n"

static void
test_pruning(void)
{
  product_assert_passes(FORTY "search a for worlds <= 3\nexpect found = 1 + 39 + 39 * 38 / 2");
  product_assert_passes(FORTY "search a for worlds >= 39\nexpect found = 40");
  product_assert_passes(FORTY "search a for [x > 3] false & K_b x < 5\nexpect found = 8");
  product_assert_passes(FORTY "search a for K_b (x < 4 & (x != 1 -> 6 / (x - 1) > 1))\n"
                              "expect found = 4");
  product_assert_passes(FORTY "plan b for b knows x within 1000000000\nexpect found = -1");
}

static void
test_incomplete(void)
{
  g_autoptr(KrStory) many = product_run(FORTY "search a for true\nexpect found = 0");
  g_assert_error(many->error, KR_ERROR, KR_ERROR_LIMIT);
  g_assert_true(last_answer(many)->is_incomplete);
  g_assert_cmpuint(last_answer(many)->announcements->len, >, 1000);
  const KrAnnouncement *smallest = last_answer(many)->announcements->pdata[0];
  g_assert_cmpuint(smallest->n_classes, ==, 1);
  g_assert_false(smallest->is_minimal);

  static const char *const endless[] = {FORTY "search a for worlds mod 50 * worlds = 2",
                                        FORTY "plan a for worlds mod 50 * worlds = 2 within 1"};
  for (gsize i = 0; i < G_N_ELEMENTS(endless); i++) {
    g_autoptr(KrProgram) program = product_check(endless[i], NULL);
    KrWatch watch = kr_watch_make(NULL);
    watch.deadline = g_get_monotonic_time() + G_TIME_SPAN_SECOND / 2;
    g_autoptr(KrStory) story = kr_story_run(program, KR_WHOLE_STORY, &watch);
    g_assert_error(story->error, KR_ERROR, KR_ERROR_LIMIT);
    g_assert_cmpint(last_answer(story)->verdict, ==, KR_VERDICT_UNDETERMINED);
  }
}

static void
assert_worded(const char *source, const char *said, const char *text, const char *formula)
{
  KrWatch watch = kr_watch_make(NULL);
  g_autoptr(KrStory) story = product_run(source);
  g_autoptr(KrBitset) worlds = product_select(story->last, said, story->last->model->worlds);
  g_autoptr(KrAnnouncement) announcement =
      kr_announcement_new(story->last, 0, worlds, &watch, NULL);
  g_assert_cmpstr(announcement->text, ==, text);
  g_assert_cmpstr(announcement->formula, ==, formula);
}

static void
test_wording(void)
{
  assert_worded("agents a\nvar h in subsets(0..2, 2)\na sees h", "0 in h", "01 02",
                "h in {{0, 1}, {0, 2}}");
  assert_worded("agents a\nvar x, y in 0..1\na sees y, x", "x != y", "(0, 1) (1, 0)",
                "(y, x) in {(0, 1), (1, 0)}");
  assert_worded("agents a\nvar x in 0..\nwindow 9\na sees x + 1", "x > 7", "9 10",
                "(x + 1) in {9, 10}");
  assert_worded("agents a\nworld u\nworld v\nworld w\na: u -- w", "true", "u,w v", "u | w | v");
  assert_worded("agents a\nvar p", "true", "true", "true");
  assert_worded("agents a\nvar p\na sees p", "false", "", "false");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/search/against-brute-force", test_search);
  g_test_add_func("/search/plan-against-brute-force", test_plan);
  g_test_add_func("/search/pruning", test_pruning);
  g_test_add_func("/search/incomplete", test_incomplete);
  g_test_add_func("/search/wording", test_wording);
  return g_test_run();
}
