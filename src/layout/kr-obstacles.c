#include "layout/kr-obstacles.h"

#define CELL 64.0

typedef struct {
  KrBox box;
  guint owner;
} Obstacle;

/* Cells far apart may share a key, which costs only a few more comparisons. */
struct KrObstacles {
  GHashTable *cells;
};

static int
cell_of(double coordinate)
{
  return (int)floor(CLAMP(coordinate / CELL, -1e9, 1e9));
}

static gpointer
key_of(int column, int row)
{
  return GUINT_TO_POINTER((guint)column * 40503U + (guint)row);
}

KrObstacles *
kr_obstacles_new(void)
{
  KrObstacles *self = g_new(KrObstacles, 1);
  self->cells = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  return self;
}

void
kr_obstacles_free(KrObstacles *self)
{
  g_hash_table_unref(self->cells);
  g_free(self);
}

void
kr_obstacles_add(KrObstacles *self, KrBox box, guint owner)
{
  for (int column = cell_of(box.left); column <= cell_of(box.right); column++)
    for (int row = cell_of(box.top); row <= cell_of(box.bottom); row++) {
      GArray *cell = g_hash_table_lookup(self->cells, key_of(column, row));
      if (cell == NULL) {
        cell = g_array_new(FALSE, FALSE, sizeof(Obstacle));
        g_hash_table_insert(self->cells, key_of(column, row), cell);
      }
      g_array_append_vals(cell, &(Obstacle){box, owner}, 1);
    }
}

gboolean
kr_obstacles_meet(const KrObstacles *self, KrBox box, guint owner, guint other_owner)
{
  for (int column = cell_of(box.left); column <= cell_of(box.right); column++)
    for (int row = cell_of(box.top); row <= cell_of(box.bottom); row++) {
      const GArray *cell = g_hash_table_lookup(self->cells, key_of(column, row));
      for (guint i = 0; cell != NULL && i < cell->len; i++) {
        const Obstacle *obstacle = &g_array_index(cell, Obstacle, i);
        if (obstacle->owner != owner && obstacle->owner != other_owner &&
            kr_box_meets(obstacle->box, box))
          return TRUE;
      }
    }
  return FALSE;
}
