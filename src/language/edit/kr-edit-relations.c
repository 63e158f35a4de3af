/* What linking, unlinking and closing make of the relations. */
#include "language/edit/kr-editing.h"

KrRelation *
kr_description_new_relation(const KrDescription *description, const GArray *links)
{
  return (description->is_s5 ? kr_relation_new_closure
                             : kr_relation_new_arrows)(description->signature.worlds->len, links);
}

/* For each agent that they name, the links as an array of KrLink. */
static GPtrArray *
resolve(KrEditing *self, const GArray *links)
{
  g_autoptr(GPtrArray) resolved = kr_editing_new_wanted(self);
  for (guint i = 0; i < links->len; i++) {
    const KrNamedLink *named = &g_array_index(links, KrNamedLink, i);
    guint agent = 0;
    KrLink link = {0};
    if (!kr_editing_find(self, KR_SYMBOL_AGENT, named->agent, &agent) ||
        !kr_editing_find(self, KR_SYMBOL_WORLD, named->from, &link.from) ||
        !kr_editing_find(self, KR_SYMBOL_WORLD, named->to, &link.to))
      return NULL;
    if (resolved->pdata[agent] == NULL)
      resolved->pdata[agent] = kr_links_new();
    g_array_append_val(resolved->pdata[agent], link);
  }
  return g_steal_pointer(&resolved);
}

gboolean
kr_editing_link(KrEditing *self, const GArray *links)
{
  g_autoptr(GPtrArray) wanted = resolve(self, links);
  for (guint agent = 0; wanted != NULL && agent < wanted->len; agent++) {
    const GArray *old = self->program->description->links->pdata[agent];
    if (wanted->pdata[agent] != NULL)
      g_array_prepend_vals(wanted->pdata[agent], old->data, old->len);
  }
  return wanted != NULL && kr_editing_set_links(self, wanted);
}

/* Links that make the classes after each move's first world has gone to the second's new class. */
static GArray *
split_classes(const KrDescription *description, guint agent, const GArray *moves)
{
  const guint n = description->signature.worlds->len;
  g_autoptr(KrRelation) old =
      kr_description_new_relation(description, description->links->pdata[agent]);
  g_autofree KrWorld *last_members = g_new0(KrWorld, old->n_classes + n + 1); /* plus one */
  for (guint i = 0; i < moves->len; i++)
    old->class_of[g_array_index(moves, KrLink, i).from] =
        old->n_classes + g_array_index(moves, KrLink, i).to;
  GArray *links = kr_links_new();
  for (KrWorld w = 0; w < n; w++) {
    KrWorld *last = &last_members[old->class_of[w]];
    if (*last > 0)
      kr_links_add(links, *last - 1, w);
    *last = w + 1;
  }
  return links;
}

static GArray *
remove_arrows(const KrDescription *description, guint agent, const GArray *doomed)
{
  g_autoptr(KrRelation) relation = kr_description_new_relation(description, doomed);
  const GArray *old = description->links->pdata[agent];
  GArray *links = kr_links_new();
  for (guint i = 0; i < old->len; i++) {
    const KrLink link = g_array_index(old, KrLink, i);
    if (!kr_relation_relates(relation, link.from, link.to))
      g_array_append_val(links, link);
  }
  return links;
}

gboolean
kr_editing_unlink(KrEditing *self, const GArray *links)
{
  const KrDescription *description = self->program->description;
  g_autoptr(GPtrArray) wanted = resolve(self, links);
  for (guint agent = 0; wanted != NULL && agent < wanted->len; agent++) {
    g_autoptr(GArray) named = wanted->pdata[agent];
    if (named != NULL)
      wanted->pdata[agent] =
          (description->is_s5 ? split_classes : remove_arrows)(description, agent, named);
  }
  return wanted != NULL && kr_editing_set_links(self, wanted);
}

gboolean
kr_editing_isolate(KrEditing *self, const KrBitset *worlds)
{
  const KrDescription *description = self->program->description;
  g_autoptr(GPtrArray) wanted = kr_editing_new_wanted(self);
  for (guint agent = 0; agent < wanted->len; agent++) {
    const GArray *old = description->links->pdata[agent];
    g_autoptr(GArray) doomed = kr_links_new();
    for (guint i = 0; i < old->len; i++) {
      const KrLink link = g_array_index(old, KrLink, i);
      if (description->is_s5 ? kr_bitset_has(worlds, link.from)
                             : kr_bitset_has(worlds, link.from) || kr_bitset_has(worlds, link.to))
        kr_links_add(doomed, link.from, description->is_s5 ? link.from : link.to);
    }
    wanted->pdata[agent] =
        (description->is_s5 ? split_classes : remove_arrows)(description, agent, doomed);
  }
  return kr_editing_set_links(self, wanted);
}

gboolean
kr_editing_close(KrEditing *self, const char *agent_name, guint properties)
{
  const KrDescription *description = self->program->description;
  guint agent = 0;
  if (!kr_editing_find(self, KR_SYMBOL_AGENT, agent_name, &agent))
    return FALSE;
  g_autoptr(KrRelation) relation =
      kr_description_new_relation(description, description->links->pdata[agent]);
  g_autoptr(GPtrArray) wanted = kr_editing_new_wanted(self);
  wanted->pdata[agent] = kr_relation_close(relation, properties, self->watch, self->error);
  return wanted->pdata[agent] != NULL && kr_editing_set_links(self, wanted);
}

static void
straighten_arrows(KrEditing *self, const GPtrArray *statements)
{
  for (guint s = 0; s < statements->len; s++) {
    const KrStatement *statement = statements->pdata[s];
    if (statement->kind == KR_TOKEN_FOR)
      straighten_arrows(self, statement->body);
    for (guint p = 0; statement->kind == KR_TOKEN_COLON && p < statement->items->len; p++) {
      const KrSyntax *path = statement->items->pdata[p];
      for (guint i = 1; i < path->n_children; i++)
        if (path->children[i]->joint == KR_TOKEN_IMPLIES)
          kr_patch_replace(self->patch,
                           (KrSpan){path->children[i - 1]->span.end, path->children[i]->span.start,
                                    KR_ORIGIN_FILE},
                           " -- ");
    }
  }
}

static gboolean
change_to_s5(KrEditing *self)
{
  straighten_arrows(self, kr_program_statements(self->program));
  KR_EDITING_FOREACH (statement, self, KR_TOKEN_LOGIC)
    kr_patch_remove_statement(self->patch, statement);
  if (!kr_editing_commit(self))
    return FALSE;
  /* Its loops are now implied. */
  g_autoptr(GPtrArray) wanted = kr_editing_new_wanted(self);
  g_autoptr(GArray) no_moves = kr_links_new();
  for (guint agent = 0; agent < wanted->len; agent++)
    wanted->pdata[agent] = split_classes(self->program->description, agent, no_moves);
  return kr_editing_set_links(self, wanted);
}

/* The model stays the same, with what S5 implied written out. One without links is taken to be
 * just begun, and gets none. */
static gboolean
change_to_k(KrEditing *self)
{
  const KrDescription *description = self->program->description;
  g_autoptr(GPtrArray) wanted = kr_editing_new_wanted(self);
  g_autoptr(KrBitset) all = kr_bitset_new_full(description->signature.worlds->len);
  gboolean has_links = FALSE;
  for (guint agent = 0; agent < wanted->len; agent++)
    has_links = has_links || ((const GArray *)description->links->pdata[agent])->len > 0;
  for (guint agent = 0; has_links && agent < wanted->len; agent++) {
    g_autoptr(KrRelation) relation =
        kr_description_new_relation(description, description->links->pdata[agent]);
    wanted->pdata[agent] = kr_relation_list_pairs(relation, all, self->error);
    if (wanted->pdata[agent] == NULL)
      return FALSE;
  }
  const char *line = "logic K\n";
  KR_EDITING_FOREACH (statement, self, KR_TOKEN_LOGIC) {
    kr_patch_replace(self->patch, statement->value->span, "K");
    line = "";
  }
  kr_patch_add_lines(self->patch, KR_SECTION_LOGIC, line);
  return kr_editing_commit(self) && kr_editing_set_links(self, wanted);
}

gboolean
kr_editing_set_logic(KrEditing *self, gboolean is_s5)
{
  return self->program->description->is_s5 == is_s5 || (is_s5 ? change_to_s5 : change_to_k)(self);
}
