#include "logic/kr-search.h"

#include <glib/gi18n.h>

#include "logic/kr-chooser.h"

/* Bounds on what is held in memory: classes in the results, and bytes of models in a plan. */
#define MOST_LISTED_CLASSES 2000000
#define MOST_STATE_BYTES ((guint64)256 * 1024 * 1024)
#define STATE_OVERHEAD 128

typedef struct {
  KrOptions *options;
  guint64 n_classes;
  gboolean is_full;
} Results;

/* The model after some turns of a conversation. */
typedef struct State State;
struct State {
  const State *before;
  KrBitset *worlds;
  guint n_turns;
  guint next_speaker; /* a place in the list of speakers */
};

typedef struct {
  KrArena *arena;
  const GArray *speakers;
  KrGoal *invariant;
  KrGoal *ending; /* the invariant and the goal */
  KrValue most_turns;
  GPtrArray *states; /* owns them; those with the fewest turns come first */
  GHashTable *met;
  const State *current; /* from which announcements are being tried */
  const State *solution;
} Planner;

void
kr_options_free(KrOptions *self)
{
  g_ptr_array_unref(self->classes);
  g_ptr_array_unref(self->choices);
  g_free(self);
}

static gboolean
require_finite(const KrModel *model, GError **error)
{
  return !kr_model_is_infinite(model) ||
         kr_fail(error, KR_ERROR_INPUT, KR_NO_SPAN,
                 _("‘search’ and ‘plan’ need a finite model, since a speaker here has infinitely "
                   "many things to say; close the open ranges"));
}

static gboolean
keep_result(KrChooser *chooser, GError **error)
{
  Results *results = chooser->data;
  results->n_classes += kr_bitset_count(chooser->chosen) + chooser->chosen->n_words / 8;
  results->is_full =
      results->options->choices->len == KR_MOST_FOUND || results->n_classes > MOST_LISTED_CLASSES;
  if (results->is_full)
    return kr_fail(error, KR_ERROR_LIMIT, KR_NO_SPAN,
                   _("the search passes the limit of 100,000 announcements, or 2 million classes "
                     "in all; make the goal harder to meet"));
  g_ptr_array_add(results->options->choices, kr_bitset_copy(chooser->chosen));
  return TRUE;
}

static Results
collect(KrArena *arena, KrGoal *goal, guint speaker, gboolean is_by_size, GError **error)
{
  g_autoptr(KrBitset) all = kr_bitset_new_full(arena->worlds->len);
  g_auto(KrChooser) chooser = kr_chooser_make(arena, goal, speaker, all);
  Results results = {kr_chooser_new_options(&chooser), 0, FALSE};
  chooser.found = keep_result;
  chooser.data = &results;
  if (!kr_bitset_is_empty(arena->actual))
    (is_by_size ? kr_chooser_walk_by_size : kr_chooser_walk)(&chooser, error);
  return results;
}

KrOptions *
kr_search(const KrModel *model, guint speaker, const KrExpr *goal, KrWatch *watch, GError **error)
{
  if (!require_finite(model, error))
    return NULL;
  g_auto(KrArena) arena = kr_arena_make(model, watch);
  g_autoptr(KrGoal) compiled = kr_goal_new(&arena, goal);
  Results results = collect(&arena, compiled, speaker, FALSE, error);
  if (!results.is_full)
    return results.options;
  /* When they cannot all be listed, the small ones are the useful ones. */
  g_autoptr(KrOptions) some = results.options;
  g_autoptr(KrOptions) smallest = collect(&arena, compiled, speaker, TRUE, NULL).options;
  return smallest->choices->len > 0 ? g_steal_pointer(&smallest) : g_steal_pointer(&some);
}

static guint
hash_state(gconstpointer state)
{
  return kr_bitset_hash(((const State *)state)->worlds) + ((const State *)state)->next_speaker;
}

static gboolean
equal_states(gconstpointer first, gconstpointer second)
{
  const State *a = first;
  const State *b = second;
  return a->next_speaker == b->next_speaker && kr_bitset_equal(a->worlds, b->worlds);
}

static void
free_state(gpointer state)
{
  kr_bitset_unref(((State *)state)->worlds);
  g_free(state);
}

static State
state_after(const Planner *self, const State *before, KrBitset *worlds)
{
  return (State){before, worlds, before->n_turns + 1,
                 (before->next_speaker + 1) % self->speakers->len};
}

static State *
keep_state(Planner *self, State state)
{
  state.worlds = kr_bitset_copy(state.worlds);
  State *kept = g_memdup2(&state, sizeof state);
  g_ptr_array_add(self->states, kept);
  return kept;
}

static KrChooser
make_chooser(const Planner *self, const State *state, KrGoal *goal)
{
  return kr_chooser_make(self->arena, goal,
                         g_array_index(self->speakers, guint, state->next_speaker), state->worlds);
}

static gboolean
stop_at_first(KrChooser *chooser, GError **error)
{
  *(KrBitset **)chooser->data = kr_bitset_copy(chooser->least);
  chooser->is_satisfied = TRUE;
  return TRUE;
}

/* Looks for one announcement that ends the conversation from @state. */
static gboolean
try_to_end(Planner *self, const State *state, GError **error)
{
  g_autoptr(KrBitset) ending = NULL;
  g_auto(KrChooser) chooser = make_chooser(self, state, self->ending);
  chooser.found = stop_at_first;
  chooser.data = &ending;
  if (!kr_chooser_walk_by_size(&chooser, error))
    return FALSE;
  if (ending != NULL)
    self->solution = keep_state(self, state_after(self, state, ending));
  return TRUE;
}

static gboolean
reach_state(KrChooser *chooser, GError **error)
{
  Planner *self = chooser->data;
  State reached = state_after(self, self->current, chooser->least);
  if (g_hash_table_contains(self->met, &reached))
    return TRUE;
  const guint64 state_bytes = STATE_OVERHEAD + reached.worlds->n_words * sizeof(guint64);
  const gboolean has_room = self->states->len * state_bytes < MOST_STATE_BYTES;
  const gboolean is_needed_again = reached.n_turns + 2 <= self->most_turns;
  if (!has_room && is_needed_again)
    return kr_fail(error, KR_ERROR_LIMIT, KR_NO_SPAN,
                   _("the plan passes the limit of 256 MiB of models to go on from; allow fewer "
                     "turns, or add a condition with ‘keeping’"));
  State *state = keep_state(self, reached);
  if (!try_to_end(self, state, error))
    return FALSE;
  chooser->is_satisfied = self->solution != NULL;
  if (has_room)
    g_hash_table_add(self->met, state);
  else if (self->solution == NULL)
    g_ptr_array_remove_index(self->states, self->states->len - 1);
  return TRUE;
}

/* Deepens a turn at a time. Each model is tried for an ending as soon as it is reached, and is
 * remembered, so that no depth is searched twice and a large bound costs nothing. */
static gboolean
deepen(Planner *self, KrBitset *all, GError **error)
{
  State *start = keep_state(self, (State){.worlds = all});
  g_hash_table_add(self->met, start);
  if (!try_to_end(self, start, error))
    return FALSE;
  for (guint i = 0; i < self->states->len && self->solution == NULL; i++) {
    self->current = self->states->pdata[i];
    if (self->current->n_turns + 2 > self->most_turns)
      break;
    g_auto(KrChooser) chooser = make_chooser(self, self->current, self->invariant);
    chooser.found = reach_state;
    chooser.data = self;
    if (!kr_chooser_walk_by_size(&chooser, error))
      return FALSE;
  }
  return TRUE;
}

static void
add_turns(const Planner *self, GPtrArray *turns)
{
  for (const State *state = self->solution; state->before != NULL; state = state->before) {
    g_auto(KrChooser) chooser = make_chooser(self, state->before, NULL);
    for (guint c = 0; c < chooser.classes->len; c++) {
      const GArray *members = chooser.classes->pdata[c];
      if (kr_bitset_has(state->worlds, g_array_index(members, KrWorld, 0)))
        kr_bitset_add(chooser.chosen, c);
    }
    KrOptions *turn = kr_chooser_new_options(&chooser);
    g_ptr_array_add(turn->choices, kr_bitset_ref(chooser.chosen));
    g_ptr_array_insert(turns, 0, turn);
  }
}

GPtrArray *
kr_plan(const KrModel *model, const GArray *speakers, const KrExpr *goal, const KrExpr *invariant,
        KrValue most_turns, KrWatch *watch, GError **error)
{
  if (!require_finite(model, error) || kr_bitset_is_empty(model->actual) || most_turns < 0)
    return NULL;
  g_autoptr(KrBitset) holds = kr_model_select(model, goal, model->actual, watch, error);
  g_autoptr(GPtrArray) turns = g_ptr_array_new_with_free_func((GDestroyNotify)kr_options_free);
  if (holds != NULL && kr_bitset_equal(holds, model->actual))
    return g_steal_pointer(&turns);
  if (holds == NULL || most_turns == 0)
    return NULL;

  g_autoptr(KrExpr) kept = invariant != NULL ? kr_expr_ref(invariant) : kr_expr_boolean(TRUE);
  g_autoptr(KrExpr) both = kr_expr_pair(KR_EXPR_AND, kr_expr_ref(kept), kr_expr_ref(goal));
  g_auto(KrArena) arena = kr_arena_make(model, watch);
  g_autoptr(KrGoal) keeping = kr_goal_new(&arena, kept);
  g_autoptr(KrGoal) ending = kr_goal_new(&arena, both);
  g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(free_state);
  g_autoptr(GHashTable) met = g_hash_table_new(hash_state, equal_states);
  g_autoptr(KrBitset) all = kr_bitset_new_full(arena.worlds->len);
  Planner planner = {&arena, speakers, keeping, ending, most_turns, states, met, NULL, NULL};
  if (!kr_goal_is_possible(ending, arena.actual, all) || !deepen(&planner, all, error) ||
      planner.solution == NULL)
    return NULL;
  add_turns(&planner, turns);
  return g_steal_pointer(&turns);
}
