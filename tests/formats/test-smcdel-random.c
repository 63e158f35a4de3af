/* Random SMCDEL files against a naive evaluator, which has one clause for each definition. */
#include "support/kr-trial.h"

#define N_VARIABLES 4
#define N_STATES (1 << N_VARIABLES)
#define N_AGENTS 3
#define ALL_STATES ((1U << N_STATES) - 1)
#define MOST_ARGS 12
#define N_FILES 150
#define N_JOBS 4

static const guint numbers[N_VARIABLES] = {7, 0, 12, 3};
static const char *const agents[N_AGENTS] = {"ann", "B", "c2"};

/* A set of assignments, with a bit for each. */
typedef guint States;

typedef enum {
  VARIABLE,
  CONSTANT,
  NOT,
  JUNCTIONS, /* & and |, from the left */
  ARROWS,    /* -> and iff, from the left */
  LIST,
  QUANTIFIER,
  PREFIX_K,
  KNOWS,
  KNOWS_LIST,
  COMKNOW,
  DISTKNOW,
  ANNOUNCEMENT,
  N_KINDS,
} Kind;

typedef struct Form Form;
struct Form {
  Kind kind;
  guint choice; /* its bits choose among the kind's variants; see where they are read */
  guint set;    /* of variables or agents; never empty */
  guint n_args;
  Form *args[MOST_ARGS];
};

typedef struct {
  States states;
  States confused[N_AGENTS][N_STATES];
} Structure;

static guint
roll(GRand *rand, guint n)
{
  return (guint)g_rand_int_range(rand, 0, (gint32)n);
}

static Form *
make_form(GRand *rand, guint depth, gboolean is_boolean)
{
  Form *form = g_new(Form, 1);
  Kind kind = roll(rand, is_boolean ? PREFIX_K : N_KINDS + 2);
  kind = depth == 0 ? roll(rand, 8) == 0 : MIN(kind, ANNOUNCEMENT);
  *form = (Form){.kind = kind, .choice = g_rand_int(rand), .n_args = kind > CONSTANT};
  form->set = 1 + roll(rand, (1 << (kind == QUANTIFIER ? N_VARIABLES : N_AGENTS)) - 1);
  if (kind >= PREFIX_K && kind <= KNOWS_LIST)
    form->set = 1U << roll(rand, N_AGENTS);
  if (kind == JUNCTIONS || kind == ARROWS)
    form->n_args = roll(rand, 5) == 0 ? MOST_ARGS : 2 + roll(rand, 2);
  else if (kind == LIST || kind == KNOWS_LIST)
    form->n_args = 1 + roll(rand, 3);
  else if (kind == ANNOUNCEMENT)
    form->n_args = 2;
  for (guint i = 0; i < form->n_args; i++)
    form->args[i] = make_form(rand, form->n_args == MOST_ARGS ? depth / 3 : depth - 1,
                              is_boolean || kind == QUANTIFIER);
  return form;
}

static void
free_form(Form *form)
{
  for (guint i = 0; i < form->n_args; i++)
    free_form(form->args[i]);
  g_free(form);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Form, free_form)

static gboolean
has(guint set, guint member)
{
  return (set >> member) & 1;
}

static void
write_set(GString *text, guint set, gboolean of_agents)
{
  for (guint i = 0; set >> i != 0; i++) {
    if (has(set, i) && of_agents)
      g_string_append(text, agents[i]);
    else if (has(set, i))
      g_string_append_printf(text, "%u", numbers[i]);
    if (has(set, i) && set >> (i + 1) != 0)
      g_string_append_c(text, ',');
  }
}

static void write_form(GString *text, const Form *form, int level, gboolean is_last);

static void
write_list(GString *text, const Form *form)
{
  for (guint i = 0; i < form->n_args; i++)
    write_form(g_string_append(text, i == 0 ? "(" : ", "), form->args[i], 0, TRUE);
  g_string_append_c(text, ')');
}

static void
write_announcement(GString *text, const Form *form)
{
  g_string_append(text, has(form->choice, 0) ? "<" : "[");
  write_set(text, has(form->choice, 1) ? form->set : 0, TRUE);
  write_form(g_string_append(text, has(form->choice, 2) ? " ?! " : " ! "), form->args[0], 0, TRUE);
  g_string_append(text, has(form->choice, 0) ? "> " : "] ");
}

static void
write_bare(GString *text, const Form *form, gboolean is_last)
{
  static const char *const signs[2][2] = {{" & ", " | "}, {" -> ", " iff "}};
  static const char *const lists[] = {"AND", "OR", "XOR", "ONEOF"};
  static const char *const verbs[] = {" knows", " knows", " comknow", " distknow"};
  const gboolean variant = has(form->choice, 0);
  switch (form->kind) {
  case VARIABLE:
    write_set(text, 1U << form->choice % N_VARIABLES, FALSE);
    break;
  case CONSTANT:
    g_string_append(text, variant ? "Top" : "Bot");
    break;
  case NOT:
    write_form(g_string_append(text, variant ? "~" : "not "), form->args[0], 2, is_last);
    break;
  case JUNCTIONS:
  case ARROWS:
    for (guint i = 0; i < form->n_args; i++) {
      g_string_append(text, i > 0 ? signs[form->kind == ARROWS][has(form->choice, i)] : "");
      write_form(text, form->args[i], (form->kind == JUNCTIONS) + (i > 0),
                 is_last && i + 1 == form->n_args);
    }
    break;
  case LIST:
    write_list(g_string_append(text, lists[form->choice % 4]), form);
    break;
  case QUANTIFIER:
  case PREFIX_K:
    g_string_append(text, form->kind == PREFIX_K ? (variant ? "Kw " : "K ")
                                                 : (variant ? "Exists " : "Forall "));
    write_set(text, form->set, form->kind == PREFIX_K);
    write_form(g_string_append_c(text, ' '), form->args[0], 0, TRUE);
    break;
  case ANNOUNCEMENT:
    write_announcement(text, form);
    write_form(text, form->args[1], 2, is_last);
    break;
  default: {
    const gboolean has_parens = form->kind >= COMKNOW && has(form->choice, 1);
    write_set(g_string_append(text, has_parens ? "(" : ""), form->set, TRUE);
    g_string_append_printf(text, "%s%s %s ", has_parens ? ")" : "", verbs[form->kind - KNOWS],
                           variant || form->kind == KNOWS_LIST ? "whether" : "that");
    if (form->kind == KNOWS_LIST)
      write_list(text, form);
    else
      write_form(text, form->args[0], 2, is_last);
  }
  }
}

/* With no more parentheses than the precedence needs. */
static void
write_form(GString *text, const Form *form, int level, gboolean is_last)
{
  const gboolean reaches = form->kind == QUANTIFIER || form->kind == PREFIX_K;
  const int own = form->kind == ARROWS ? 0 : 1 + (form->kind != JUNCTIONS);
  const gboolean has_parens = own < level || (reaches && !is_last);
  write_bare(g_string_append(text, has_parens ? "(" : ""), form, is_last || has_parens);
  g_string_append(text, has_parens ? ")" : "");
}

static States
reach(const Structure *structure, const Form *form, guint state)
{
  States seen = form->kind == COMKNOW ? 1U << state : structure->states;
  for (guint round = 0; round < (form->kind == COMKNOW ? N_STATES : 1); round++)
    for (guint a = 0; a < N_AGENTS; a++)
      for (guint s = 0; s < N_STATES && has(form->set, a); s++)
        if (form->kind != COMKNOW)
          seen &= structure->confused[a][state];
        else if (has(seen, s))
          seen |= structure->confused[a][s] & structure->states;
  return seen;
}

static States evaluate(const Structure *structure, const Form *form);

static States
evaluate_announcement(const Structure *structure, const Form *form)
{
  const States truth = evaluate(structure, form->args[0]);
  const gboolean is_to_group = has(form->choice, 1);
  Structure after[2] = {*structure, *structure};
  for (int side = 0; side < 2; side++) {
    for (guint a = 0; a < N_AGENTS && is_to_group; a++)
      for (guint s = 0; s < N_STATES && has(form->set, a); s++)
        after[side].confused[a][s] &= has(truth, s) ? truth : ~truth;
    if (!is_to_group)
      after[side].states &= side ? truth : ~truth;
  }
  States otherwise = has(form->choice, 0) ? 0 : ALL_STATES;
  if (has(form->choice, 2))
    otherwise = evaluate(&after[0], form->args[1]);
  return (truth & evaluate(&after[1], form->args[1])) | (~truth & otherwise);
}

static gboolean
holds_at(const Structure *structure, const Form *form, const States *args, guint state)
{
  const gboolean variant = has(form->choice, 0);
  gboolean holds = has(args[0], state);
  guint n_true = 0;
  switch (form->kind) {
  case VARIABLE:
    return has(state, form->choice % N_VARIABLES);
  case CONSTANT:
    return variant;
  case NOT:
    return !holds;
  case JUNCTIONS:
    for (guint i = 1; i < form->n_args; i++)
      holds = has(form->choice, i) ? holds || has(args[i], state) : holds && has(args[i], state);
    return holds;
  case ARROWS:
    for (guint i = 1; i < form->n_args; i++)
      holds = has(form->choice, i) ? holds == has(args[i], state) : !holds || has(args[i], state);
    return holds;
  case LIST:
    for (guint i = 0; i < form->n_args; i++)
      n_true += (guint)has(args[i], state);
    return (gboolean[]){n_true == form->n_args, n_true > 0, n_true % 2 == 1,
                        n_true == 1}[form->choice % 4];
  case QUANTIFIER:
    for (guint other = 0; other < N_STATES; other++)
      if (((other ^ state) & ~form->set) == 0 && has(args[0], other) == variant)
        return variant;
    return !variant;
  default: {
    const States seen = reach(structure, form, state);
    for (guint i = 0; i < form->n_args; i++)
      n_true += (seen & ~args[i]) == 0 ||
                ((variant || form->kind == KNOWS_LIST) && (seen & args[i]) == 0);
    return n_true == form->n_args;
  }
  }
}

static States
evaluate(const Structure *structure, const Form *form)
{
  if (form->kind == ANNOUNCEMENT)
    return evaluate_announcement(structure, form);
  States args[MOST_ARGS] = {0};
  for (guint i = 0; i < form->n_args; i++)
    args[i] = evaluate(structure, form->args[i]);
  States truth = 0;
  for (guint state = 0; state < N_STATES; state++)
    truth |= (States)holds_at(structure, form, args, state) << state;
  return truth;
}

static Structure
write_structure(GRand *rand, GString *text)
{
  Structure structure = {0};
  g_autoptr(Form) law = NULL;
  while (structure.states == 0) {
    g_clear_pointer(&law, free_form);
    law = make_form(rand, 3, TRUE);
    structure.states = evaluate(&structure, law);
  }
  write_set(g_string_append(text, "VARS "), N_STATES - 1, FALSE);
  write_form(g_string_append(text, "\nLAW "), law, 0, TRUE);
  g_string_append(text, "\nOBS");
  for (guint a = 0; a < N_AGENTS; a++) {
    const guint observed = roll(rand, N_STATES);
    g_string_append_printf(text, " %s: ", agents[a]);
    write_set(text, observed, FALSE);
    for (guint s = 0; s < N_STATES; s++)
      for (guint t = 0; t < N_STATES; t++)
        structure.confused[a][s] |= (States)(((s ^ t) & observed) == 0) << t;
  }
  return structure;
}

static void
check_file(guint seed, gboolean is_boolean)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autoptr(GString) text = g_string_new(NULL);
  const Structure structure = write_structure(rand, text);
  States truths[N_JOBS];
  States asked[N_JOBS];
  for (guint j = 0; j < N_JOBS; j++) {
    g_autoptr(Form) form = make_form(rand, is_boolean ? 5 : 4, is_boolean);
    guint state = roll(rand, N_STATES);
    while (!has(structure.states, state))
      state = roll(rand, N_STATES);
    truths[j] = evaluate(&structure, form) & structure.states;
    asked[j] = j == 0 ? 1U << state : structure.states;
    g_string_append(text, j == 0 ? "\nTRUE? {" : (j == 1 ? "\nVALID? " : "\nWHERE? "));
    write_set(text, j == 0 ? state : 0, FALSE);
    write_form(g_string_append(text, j == 0 ? "} " : ""), form, 0, TRUE);
  }
  g_autoptr(KrTrial) trial = kr_trial_new(text->str, NULL);
  g_autoptr(GPtrArray) answers = kr_trial_answers(trial);
  if (answers->len != N_JOBS)
    g_error("seed %u has errors:\n%s", seed, text->str);
  for (guint j = 0; j < N_JOBS; j++) {
    const KrAnswer *answer = answers->pdata[j];
    if ((answer->verdict == KR_VERDICT_TRUE) != ((asked[j] & ~truths[j]) == 0) ||
        (j > 0 && answer->count != __builtin_popcount(truths[j])))
      g_error("seed %u, job %u is wrong:\n%s", seed, j + 1, text->str);
  }
}

static void
test_files(gconstpointer is_boolean)
{
  for (guint seed = 0; seed < (g_test_thorough() ? 30 : 1) * N_FILES; seed++)
    check_file(seed, is_boolean != NULL);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/smcdel/random/boolean", "", test_files);
  g_test_add_data_func("/smcdel/random/epistemic", NULL, test_files);
  return g_test_run();
}
