/* The turn, and the life of BuDDy's nodes. */
#include <bdd.h>
#include <glib/gi18n.h>

#include "logic/symbolic/kr-bdd-private.h"

#define FIRST_NODES 20000
#define MOST_NODES 16000000
#define MOST_LIVE_NODES 14000000
#define BYTES_PER_NODE 20
/* An allowance of nodes bounds the work too, which may be long though the diagrams stay small. */
#define STEPS_PER_NODE_ALLOWED 3
/* Its own caches serve only to make single nodes. */
#define BUDDY_CACHE_ENTRIES 7
/* A collection empties the cache, so a small table grows unless it was nearly all garbage. */
#define SMALL_TABLE 500000
#define PERCENT_FREE_WHEN_SMALL 80
#define PERCENT_FREE_WHEN_LARGE 35
#define WAIT_PER_POLL (20 * G_TIME_SPAN_MILLISECOND)

/* Between threads. */
static GMutex door;
static GCond turn_ended;
static gboolean is_taken;
static GArray *dropped;

/* For the thread that has the turn. */
static struct {
  KrWatch *watch;
  GError *failure;
  GArray *results;
  GPtrArray *blocks;
  guint64 n_held;
  guint64 epoch;

  gint64 most_live_nodes;
  guint64 n_steps;

} turn;

void
kr_bdd_fail(GError *error)
{
  if (turn.failure == NULL)
    turn.failure = error;
  else
    g_error_free(error);
}

void
kr_bdd_give_up(KrSpan span, const char *message)
{
  turn.watch->has_outgrown_diagrams |= turn.failure == NULL;
  kr_bdd_fail(kr_error_new(KR_ERROR_LIMIT, span, "%s", message));
}

gboolean
kr_bdd_goes_on(void)
{
  return turn.failure == NULL && kr_watch_check(turn.watch, &turn.failure);
}

gboolean
kr_bdd_has_failed(void)
{
  return turn.failure != NULL;
}

gboolean
kr_bdd_recover(GQuark domain)
{
  if (turn.failure == NULL || turn.failure->domain != domain)
    return FALSE;
  g_clear_error(&turn.failure);
  return TRUE;
}

guint64
kr_bdd_epoch(void)
{
  return turn.epoch;
}

KrWatch *
kr_bdd_watch(void)
{
  return turn.watch;
}

/* BuDDy does not survive a failure to grow. */
static gboolean
has_room_to_grow(int n_nodes)
{
  g_autofree gpointer room = g_try_malloc_n(2 * (gsize)n_nodes, BYTES_PER_NODE);
  return room != NULL;
}

static void
give_up_on_nodes(void)
{
  kr_bdd_give_up(KR_NO_SPAN, _("the decision diagrams pass the limit of 14 million nodes, or of "
                               "memory; narrow the variables, or multiply fewer of them"));
}

gboolean
kr_bdd_spend(guint n_steps)
{
  turn.n_steps += n_steps;
  if (turn.watch->max_nodes > 0 && turn.n_steps > STEPS_PER_NODE_ALLOWED * turn.watch->max_nodes)
    give_up_on_nodes();
  return kr_bdd_goes_on();
}

static void
on_collection(int is_before, bddGbcStat *table)
{
  if (is_before)
    return;
  const gboolean can_grow = table->nodes < SMALL_TABLE || has_room_to_grow(table->nodes);
  bdd_setminfreenodes(table->nodes < SMALL_TABLE ? PERCENT_FREE_WHEN_SMALL
                                                 : PERCENT_FREE_WHEN_LARGE);
  bdd_setmaxnodenum(MAX(can_grow ? MOST_NODES : 0, table->nodes + 1));
  if (table->nodes - table->freenodes > turn.most_live_nodes ||
      (!can_grow && table->freenodes < table->nodes / 8))
    give_up_on_nodes();
  turn.epoch++;
  kr_bdd_cache_clear();
}

static void
on_error(int code)
{
  if (code != BDD_NODENUM)
    g_error("BuDDy: %s", bdd_errstring(code));
  give_up_on_nodes();
  kr_bdd_cache_clear();
}

static void
start(void)
{
  bdd_init(FIRST_NODES, BUDDY_CACHE_ENTRIES);
  bdd_error_hook(on_error);
  bdd_gbc_hook(on_collection);
  bdd_setmaxnodenum(MOST_NODES);
  bdd_setmaxincrease(MOST_NODES);
  kr_bdd_cache_start();
  turn.results = g_array_new(FALSE, FALSE, sizeof(KrBdd));
  turn.blocks = g_ptr_array_new_with_free_func(g_free);
  kr_bdd_reserve(1);
}

/* With the door locked, and no other thread's turn under way. */
static void
release_dropped(void)
{
  for (guint i = 0; dropped != NULL && i < dropped->len; i++, turn.n_held--)
    bdd_delref(g_array_index(dropped, KrBdd, i));
  g_clear_pointer(&dropped, g_array_unref);
  if (turn.n_held > 0)
    return;
  bdd_done();
  kr_bdd_cache_free();
  turn.epoch++;
  g_clear_pointer(&turn.results, g_array_unref);
  g_clear_pointer(&turn.blocks, g_ptr_array_unref);
}

gboolean
kr_bdd_begin_turn(KrWatch *watch, GError **error)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&door);
  while (is_taken) {
    if (!kr_watch_check(watch, error))
      return FALSE;
    g_cond_wait_until(&turn_ended, &door, g_get_monotonic_time() + WAIT_PER_POLL);
  }
  is_taken = TRUE;
  turn.watch = watch;
  turn.n_steps = 0;
  if (!bdd_isrunning())
    start();
  turn.most_live_nodes = watch->max_nodes > 0
                             ? MIN(bdd_getnodenum() + (gint64)watch->max_nodes, MOST_LIVE_NODES)
                             : MOST_LIVE_NODES;
  return TRUE;
}

gboolean
kr_bdd_end_turn(GError **error)
{
  kr_bdd_close((KrBddScope){0, 0}, KR_BDD_FALSE);
  const gboolean is_sound = turn.failure == NULL;
  if (!is_sound) {
    g_propagate_error(error, g_steal_pointer(&turn.failure));
    bdd_clear_error();
  }
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&door);
  release_dropped();
  is_taken = FALSE;
  g_cond_signal(&turn_ended);
  return is_sound;
}

KrBdd
kr_bdd_hold(KrBdd bdd)
{
  turn.n_held++;
  return bdd_addref(bdd);
}

void
kr_bdd_drop(KrBdd bdd)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&door);
  if (is_taken && dropped == NULL)
    dropped = g_array_new(FALSE, FALSE, sizeof(KrBdd));
  if (is_taken) {
    g_array_append_val(dropped, bdd);
    return;
  }
  bdd_delref(bdd);
  turn.n_held--;
  release_dropped();
}

KrBdd
kr_bdd_keep(KrBdd bdd)
{
  if (bdd > KR_BDD_TRUE)
    g_array_append_vals(turn.results, &(KrBdd){bdd_addref(bdd)}, 1);
  return bdd;
}

KrBddScope
kr_bdd_open(void)
{
  return (KrBddScope){turn.results->len, turn.blocks->len};
}

void
kr_bdd_prune(KrBddScope scope, const KrBdd *kept, guint n)
{
  for (guint i = scope.n_results; i < turn.results->len; i++)
    bdd_delref(g_array_index(turn.results, KrBdd, i));
  g_array_set_size(turn.results, scope.n_results);
  for (guint i = 0; i < n; i++)
    kr_bdd_keep(kept[i]);
}

KrBdd
kr_bdd_close(KrBddScope scope, KrBdd kept)
{
  kr_bdd_prune(scope, &kept, 1);
  if (turn.blocks->len > scope.n_blocks)
    g_ptr_array_set_size(turn.blocks, (int)scope.n_blocks);
  return kept;
}

gpointer
kr_bdd_alloc(gsize n, gsize size)
{
  gpointer block = g_malloc0_n(MAX(n, 1), size);
  g_ptr_array_add(turn.blocks, block);
  return block;
}

void
kr_bdd_reserve(guint n_slots)
{
  if ((int)n_slots * 2 <= bdd_varnum())
    return;
  /* A collection at its very first node would read BuDDy's new stack before it is written. */
  if (bdd_getnodenum() == bdd_getallocnum())
    bdd_gbc();
  bdd_setvarnum((int)n_slots * 2);
}

KrBdd
kr_bdd_variable(guint slot)
{
  return bdd_ithvar((int)slot * 2);
}

KrBdd
kr_bdd_twin(guint slot)
{
  return bdd_ithvar((int)slot * 2 + 1);
}

guint
kr_bdd_top(KrBdd bdd)
{
  return bdd <= KR_BDD_TRUE ? KR_BDD_NO_SLOT : (guint)bdd_var(bdd) / 2;
}

KrBdd
kr_bdd_branch(KrBdd bdd, gboolean value)
{
  return value ? bdd_high(bdd) : bdd_low(bdd);
}

gboolean
kr_bdd_evaluate(KrBdd bdd, const guint8 *assignment)
{
  while (bdd > KR_BDD_TRUE)
    bdd = kr_bdd_branch(bdd, assignment[kr_bdd_top(bdd)]);
  return bdd;
}

static void
mark_support(KrBdd bdd, guint8 *is_used, GHashTable *met)
{
  for (; bdd > KR_BDD_TRUE && g_hash_table_add(met, GINT_TO_POINTER(bdd)); bdd = bdd_high(bdd)) {
    is_used[kr_bdd_top(bdd)] = TRUE;
    mark_support(bdd_low(bdd), is_used, met);
  }
}

/* bdd_support() crashes once BuDDy has been started a second time. */
void
kr_bdd_mark_support(KrBdd bdd, guint8 *is_used)
{
  g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
  mark_support(bdd, is_used, met);
}
