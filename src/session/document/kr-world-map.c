#include "session/document/kr-world-map.h"

#define MOST_VALUES_COMPARED 2000000

/* The columns of @space for the variables of @first that @second has too. */
static GArray *
list_shared_columns(const KrSpace *space, const KrSpace *first, const KrSpace *second)
{
  GPtrArray *names = first->description->signature.variables;
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint own = 0, other = 0; own < names->len; own++)
    if (g_ptr_array_find_with_equal_func(second->description->signature.variables,
                                         names->pdata[own], g_str_equal, &other))
      g_array_append_vals(columns, space == first ? &own : &other, 1);
  return columns;
}

/* Values are written out, since an edit may renumber the constants. */
static char *
describe(const KrSpace *space, KrWorld world, const GArray *columns)
{
  const KrSignature *signature = &space->description->signature;
  if (columns == NULL)
    return g_strdup(signature->worlds->pdata[world]);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < columns->len; i++) {
    const guint column = g_array_index(columns, guint, i);
    kr_signature_append_value(signature, g_string_append_c(text, ';'),
                              kr_table_get(space->table, column, world),
                              signature->variable_types->pdata[column]);
  }
  return g_string_free(text, FALSE);
}

/* A drawn world that has a new name stands where it did among the others. */
static void
match_renamed(GArray *map)
{
  g_autoptr(KrBitset) taken = kr_bitset_new(map->len);
  for (KrWorld world = 0; world < map->len; world++)
    if (kr_world_map_get(map, world) != KR_NO_WORLD)
      kr_bitset_add(taken, kr_world_map_get(map, world));
  for (KrWorld world = 0; world < map->len; world++)
    if (kr_world_map_get(map, world) == KR_NO_WORLD && !kr_bitset_has(taken, world))
      g_array_index(map, KrWorld, world) = world;
}

static gboolean
is_too_large(const KrSpace *space)
{
  return (guint64)space->n_worlds * (space->description->domains->len + 4) > MOST_VALUES_COMPARED;
}

GArray *
kr_world_map_new(const KrSpace *before, const KrSpace *after)
{
  if (is_too_large(before) || is_too_large(after))
    return NULL;
  const gboolean by_name = before->description->drawn != NULL && after->description->drawn != NULL;
  g_autoptr(GArray) old_columns = by_name ? NULL : list_shared_columns(before, before, after);
  g_autoptr(GArray) new_columns = by_name ? NULL : list_shared_columns(after, before, after);
  g_autoptr(GHashTable) unmatched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (KrWorld world = after->n_worlds; world-- > 0;)
    g_hash_table_insert(unmatched, describe(after, world, new_columns), GUINT_TO_POINTER(world));
  GArray *map = g_array_sized_new(FALSE, FALSE, sizeof(KrWorld), before->n_worlds);
  for (KrWorld world = 0; world < before->n_worlds; world++) {
    g_autofree char *key = describe(before, world, old_columns);
    gpointer found = NULL;
    const KrWorld match = g_hash_table_lookup_extended(unmatched, key, NULL, &found)
                              ? GPOINTER_TO_UINT(found)
                              : KR_NO_WORLD;
    g_hash_table_remove(unmatched, key);
    g_array_append_val(map, match);
  }
  if (by_name && before->n_worlds == after->n_worlds)
    match_renamed(map);
  return map;
}
