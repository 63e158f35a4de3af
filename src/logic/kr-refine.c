/* Paige and Tarjan's partition refinement, on the graph in which a world points at its class for
 * each agent, and a class at the worlds of its list. Worlds and classes are partitioned side by
 * side, each splitting the other, and only the smaller half of a split block is looked at again. */
#include <glib/gi18n.h>
#include <string.h>

#include "logic/kr-frame.h"

#define SPLITTERS_BETWEEN_CHECKS 1024

typedef struct {
  guint32 first;
  guint32 unmarked; /* the marked members stand before this place */
  guint32 end;
  guint32 family;
} Block;

typedef struct {
  guint32 block;
  guint32 place;
} Item;

/* The members of a block stand together in `members`. */
typedef struct {
  guint32 *members;
  Item *items;
  Block *blocks;
  guint32 n_blocks;
  guint32 *touched; /* the blocks with marks */
  guint32 n_touched;
} Partition;

/* Neighbouring blocks of worlds, of which each block of classes meets all or none alike. */
typedef struct {
  guint32 first;
  guint32 end;
  gboolean is_waiting;
} Family;

/* A class that lists a world, and the count of its targets in that world's family. */
typedef struct {
  guint32 class;
  guint32 counter;
} Arrow;

typedef struct {
  Partition worlds;
  Partition classes; /* those of all agents, numbered on from each other */
  guint32 *member_starts;
  KrWorld *class_members;
  guint32 *arrow_starts; /* by target */
  Arrow *arrows;

  guint32 *counts; /* an unused one holds the next unused one */
  guint32 n_counters;
  guint32 unused_counter;
  guint32 *counter_plus_one; /* for each class, its counter for the splitter at hand */
  Arrow *met;                /* the classes that have one, with their old counters */

  Family *families;
  guint32 n_families;
  guint32 *waiting; /* families that may have several blocks */
  guint32 n_waiting;
} Refiner;

static Partition
partition_make(const KrRelation *initial)
{
  const gsize n = (gsize)initial->n_worlds + 1;
  g_autoptr(KrRelation) listed = kr_lists_of_members(initial);
  Partition self = {g_steal_pointer(&listed->targets),
                    g_new0(Item, n),
                    g_new0(Block, n),
                    0,
                    g_new(guint32, n),
                    0};
  for (guint32 c = 0; c < listed->n_classes; c++) {
    const guint32 first = listed->starts[c];
    const guint32 end = listed->starts[c + 1];
    for (guint32 place = first; place < end; place++)
      self.items[self.members[place]] = (Item){self.n_blocks, place};
    if (first < end)
      self.blocks[self.n_blocks++] = (Block){first, first, end, 0};
  }
  return self;
}

static void
partition_clear(Partition *self)
{
  g_free(self->members);
  g_free(self->items);
  g_free(self->blocks);
  g_free(self->touched);
}

/* Each member may be marked once between splits. */
static inline void
mark(Partition *self, guint32 member)
{
  Item *item = &self->items[member];
  Block *block = &self->blocks[item->block];
  if (block->end - block->first == 1)
    return;
  if (block->unmarked == block->first)
    self->touched[self->n_touched++] = item->block;
  const guint32 other = self->members[block->unmarked];
  self->members[item->place] = other;
  self->items[other].place = item->place;
  item->place = block->unmarked++;
  self->members[item->place] = member;
}

/* The smaller side of each block that is partly marked becomes a new block. */
static void
split(Partition *self)
{
  while (self->n_touched > 0) {
    Block *block = &self->blocks[self->touched[--self->n_touched]];
    const guint32 border = block->unmarked;
    if (border < block->end) {
      Block part = *block;
      if (border - block->first <= block->end - border)
        part.end = block->first = border;
      else
        part.first = block->end = border;
      part.unmarked = part.first;
      for (guint32 place = part.first; place < part.end; place++)
        self->items[self->members[place]].block = self->n_blocks;
      self->blocks[self->n_blocks++] = part;
    }
    block->unmarked = block->first;
  }
}

static void
wait_for(Refiner *self, guint32 family)
{
  if (!self->families[family].is_waiting)
    self->waiting[self->n_waiting++] = family;
  self->families[family].is_waiting = TRUE;
}

/* A world has one class for each agent, so this direction needs no counts. */
static void
split_worlds(Refiner *self, const Block *splitter)
{
  for (guint32 place = splitter->first; place < splitter->end; place++) {
    const guint32 class = self->classes.members[place];
    for (guint32 i = self->member_starts[class]; i < self->member_starts[class + 1]; i++)
      mark(&self->worlds, self->class_members[i]);
  }
  const guint32 n_before = self->worlds.n_blocks;
  split(&self->worlds);
  for (guint32 b = n_before; b < self->worlds.n_blocks; b++)
    wait_for(self, self->worlds.blocks[b].family);
}

static guint32
take_counter(Refiner *self)
{
  guint32 counter = self->unused_counter;
  if (counter == KR_NO_WORLD)
    counter = self->n_counters++;
  else
    self->unused_counter = self->counts[counter];
  self->counts[counter] = 0;
  return counter;
}

/* Parts the classes that list a world of @splitter from those that do not, and then by whether
 * they list one in the rest of the family that it has just left. */
static void
split_classes(Refiner *self, const Block *splitter)
{
  guint32 n_met = 0;
  for (guint32 place = splitter->first; place < splitter->end; place++) {
    const KrWorld world = self->worlds.members[place];
    for (guint32 i = self->arrow_starts[world]; i < self->arrow_starts[world + 1]; i++) {
      Arrow *arrow = &self->arrows[i];
      guint32 *counter_plus_one = &self->counter_plus_one[arrow->class];
      if (*counter_plus_one == 0) {
        *counter_plus_one = take_counter(self) + 1;
        self->met[n_met++] = *arrow;
        mark(&self->classes, arrow->class);
      }
      self->counts[arrow->counter]--;
      arrow->counter = *counter_plus_one - 1;
      self->counts[arrow->counter]++;
    }
  }
  split(&self->classes);
  for (guint32 i = 0; i < n_met; i++) {
    const Arrow old = self->met[i];
    self->counter_plus_one[old.class] = 0;
    if (self->counts[old.counter] > 0)
      continue;
    mark(&self->classes, old.class);
    self->counts[old.counter] = self->unused_counter;
    self->unused_counter = old.counter;
  }
  split(&self->classes);
}

/* Makes a family of the first or last block of a waiting one, whichever is smaller. */
static void
divide_family(Refiner *self)
{
  const Partition *worlds = &self->worlds;
  Family *family = &self->families[self->waiting[self->n_waiting - 1]];
  Block *first = &worlds->blocks[worlds->items[worlds->members[family->first]].block];
  Block *last = &worlds->blocks[worlds->items[worlds->members[family->end - 1]].block];
  if (first == last) {
    family->is_waiting = FALSE;
    self->n_waiting--;
    return;
  }
  Block *splitter = first->end - first->first <= last->end - last->first ? first : last;
  if (splitter == first)
    family->first = first->end;
  else
    family->end = last->first;
  splitter->family = self->n_families;
  self->families[self->n_families++] = (Family){splitter->first, splitter->end, FALSE};
  split_classes(self, splitter);
}

static void
list_arrows(Refiner *self, const KrFrame *frame)
{
  const guint32 n = frame->n_worlds;
  guint32 *starts = self->arrow_starts = g_new0(guint32, (gsize)n + 2);
  for (guint agent = 0; agent < frame->relations->len; agent++) {
    const KrRelation *relation = frame->relations->pdata[agent];
    for (guint32 i = 0; i < relation->starts[relation->n_classes]; i++)
      starts[relation->targets[i] + 2]++;
  }
  for (gsize w = 2; w < (gsize)n + 2; w++)
    starts[w] += starts[w - 1];
  self->arrows = g_new0(Arrow, (gsize)starts[n + 1] + 1);
  for (guint agent = 0; agent < frame->relations->len; agent++) {
    const KrRelation *relation = frame->relations->pdata[agent];
    for (guint32 c = 0; c < relation->n_classes; c++) {
      const guint32 class = self->n_counters++;
      self->counts[class] = relation->starts[c + 1] - relation->starts[c];
      for (guint32 i = relation->starts[c]; i < relation->starts[c + 1]; i++)
        self->arrows[starts[relation->targets[i] + 1]++] = (Arrow){class, class};
    }
  }
}

/* At first classes differ by their agent, and by whether their lists are empty. */
static void
list_classes(Refiner *self, const KrFrame *frame, guint32 n_classes)
{
  const guint32 n = frame->n_worlds;
  g_autoptr(KrRelation) kinds = kr_relation_new(n_classes);
  kinds->n_classes = 2 * frame->relations->len + 1;
  self->member_starts = g_new0(guint32, (gsize)n_classes + 1);
  self->class_members = g_new(KrWorld, (gsize)n * frame->relations->len + 1);
  for (guint32 agent = 0, class = 0; agent < frame->relations->len; agent++) {
    const KrRelation *relation = frame->relations->pdata[agent];
    g_autoptr(KrRelation) members = kr_lists_of_members(relation);
    memcpy(self->class_members + (gsize)agent * n, members->targets, n * sizeof(KrWorld));
    for (guint32 c = 0; c < relation->n_classes; c++, class ++) {
      kinds->class_of[class] = 2 * agent + (relation->starts[c] == relation->starts[c + 1]);
      self->member_starts[class + 1] = agent * n + members->starts[c + 1];
    }
  }
  self->classes = partition_make(kinds);
}

static void
refiner_clear(Refiner *self)
{
  partition_clear(&self->worlds);
  partition_clear(&self->classes);
  g_free(self->member_starts);
  g_free(self->class_members);
  g_free(self->arrow_starts);
  g_free(self->arrows);
  g_free(self->counts);
  g_free(self->counter_plus_one);
  g_free(self->met);
  g_free(self->families);
  g_free(self->waiting);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Refiner, refiner_clear)

static gboolean
prepare(Refiner *self, const KrFrame *frame, GError **error)
{
  guint64 n_classes = 0;
  guint64 n_arrows = 0;
  for (guint agent = 0; agent < frame->relations->len; agent++) {
    const KrRelation *relation = frame->relations->pdata[agent];
    n_classes += relation->n_classes;
    n_arrows += relation->starts[relation->n_classes];
  }
  if (n_arrows + 2 * n_classes + (guint64)frame->n_worlds * frame->relations->len > G_MAXINT32)
    return kr_fail(error, KR_ERROR_LIMIT, KR_NO_SPAN,
                   _("this passes the limit of 2,000 million links for comparing worlds"));
  self->counts = g_new(guint32, n_arrows + 2 * n_classes + 1);
  self->unused_counter = KR_NO_WORLD;
  self->counter_plus_one = g_new0(guint32, n_classes + 1);
  self->met = g_new(Arrow, n_classes + 1);
  self->families = g_new(Family, frame->n_worlds);
  self->waiting = g_new(guint32, frame->n_worlds);
  self->families[self->n_families++] = (Family){0, frame->n_worlds, FALSE};
  wait_for(self, 0);
  list_arrows(self, frame);
  list_classes(self, frame, (guint32)n_classes);
  return TRUE;
}

KrRelation *
kr_frame_refine(const KrFrame *frame, KrWatch *watch, GError **error)
{
  const guint32 n = frame->n_worlds;
  g_auto(Refiner) self = {.worlds = partition_make(frame->by_values)};
  if (self.worlds.n_blocks < n && !prepare(&self, frame, error))
    return NULL;
  for (guint32 n_used = 0, n_splitters = 0;
       self.worlds.n_blocks < n && (n_used < self.classes.n_blocks || self.n_waiting > 0);) {
    if (n_splitters++ % SPLITTERS_BETWEEN_CHECKS == 0 && !kr_watch_check(watch, error))
      return NULL;
    if (n_used < self.classes.n_blocks)
      split_worlds(&self, &self.classes.blocks[n_used++]);
    else
      divide_family(&self);
  }

  KrRelation *result = kr_relation_new(n);
  g_autofree guint32 *number_plus_one = g_new0(guint32, (gsize)self.worlds.n_blocks + 1);
  result->n_classes = 0;
  for (KrWorld w = 0; w < n; w++) {
    guint32 *number = &number_plus_one[self.worlds.items[w].block];
    if (*number == 0)
      *number = ++result->n_classes;
    result->class_of[w] = *number - 1;
  }
  return result;
}
