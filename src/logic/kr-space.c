#include "logic/kr-space.h"

#include "logic/kr-solver.h"

static gboolean
list_worlds(KrSpace *self, KrWatch *watch, GError **error)
{
  const KrDescription *description = self->description;
  if (description->drawn != NULL) {
    self->table = kr_table_copy(description->drawn);
    return kr_watch_allows(watch, kr_table_n_rows(self->table), error);
  }
  g_autoptr(KrSolver) solver = kr_solver_new(description);
  self->table = kr_table_new(description->domains->len);
  return kr_solver_run(solver, NULL, self->table, watch, error);
}

static KrRelation *
relate(const KrSpace *self, guint agent, KrWatch *watch, GError **error)
{
  const KrDescription *description = self->description;
  if (description->drawn == NULL) {
    const KrColumns columns = kr_space_columns(self, watch);
    return kr_relation_new_by_values(&columns, description->sees->pdata[agent], error);
  }
  const GArray *links = description->links->pdata[agent];
  return description->is_s5 ? kr_relation_new_closure(self->n_worlds, links)
                            : kr_relation_new_arrows(self->n_worlds, links);
}

KrSpace *
kr_space_new(const KrDescription *description, KrWatch *watch, GError **error)
{
  g_autoptr(KrSpace) self = g_atomic_rc_box_new0(KrSpace);
  self->description = kr_description_ref(description);
  self->relations = g_ptr_array_new_with_free_func((GDestroyNotify)kr_relation_free);
  if (!list_worlds(self, watch, error))
    return NULL;
  self->n_worlds = kr_table_n_rows(self->table);
  for (guint agent = 0; agent < description->signature.agents->len; agent++) {
    KrRelation *relation = relate(self, agent, watch, error);
    if (relation == NULL)
      return NULL;
    g_ptr_array_add(self->relations, relation);
  }
  return g_steal_pointer(&self);
}

KrSpace *
kr_space_ref(const KrSpace *self)
{
  return g_atomic_rc_box_acquire((KrSpace *)self);
}

static void
clear_space(gpointer data)
{
  KrSpace *self = data;
  kr_description_unref(self->description);
  kr_table_free(self->table);
  g_ptr_array_unref(self->relations);
}

void
kr_space_unref(KrSpace *self)
{
  g_atomic_rc_box_release_full(self, clear_space);
}

KrColumns
kr_space_columns(const KrSpace *self, KrWatch *watch)
{
  return kr_columns_make(&self->description->signature, self->table, watch);
}

KrRelation *
kr_space_components(const KrSpace *self, const KrBitset *worlds)
{
  return kr_relation_new_components((const KrRelation *const *)self->relations->pdata,
                                    self->relations->len, worlds);
}

GPtrArray *
kr_space_list_components(const KrSpace *self, const KrBitset *worlds)
{
  g_autoptr(KrRelation) components = kr_space_components(self, worlds);
  return kr_relation_list_classes(components, worlds);
}
