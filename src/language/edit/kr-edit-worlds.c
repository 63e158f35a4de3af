/* Adding, placing, deleting and marking worlds. */
#include <glib/gi18n.h>

#include "language/edit/kr-editing.h"
#include "language/edit/kr-lines.h"
#include "logic/kr-model.h"

static gboolean
is_world_in(KrEditing *self, const KrSyntax *name, const KrBitset *worlds)
{
  const KrSymbol *symbol = g_hash_table_lookup(self->program->globals, name->text);
  return symbol != NULL && symbol->value != NULL && symbol->value->kind == KR_EXPR_NOMINAL &&
         kr_bitset_has(worlds, (KrWorld)symbol->value->value);
}

gboolean
kr_editing_place(KrEditing *self, const GArray *places)
{
  g_autoptr(GHashTable) statements = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GString) lines = g_string_new(NULL);
  KR_EDITING_FOREACH (statement, self, KR_TOKEN_PLACE) {
    if (statement->value != NULL)
      g_hash_table_insert(statements, (gpointer)statement->value->text, (gpointer)statement);
    else if (places->len > 0) /* It would overrule them. */
      kr_patch_remove_statement(self->patch, statement);
  }
  for (guint i = 0; i < places->len; i++) {
    const KrNamedPlace *place = &g_array_index(places, KrNamedPlace, i);
    const KrStatement *statement = g_hash_table_lookup(statements, place->world);
    g_autofree char *point = kr_lines_format_point(place->x, place->y);
    if (statement != NULL) {
      KrSpan span = statement->span;
      span.start = ((const KrSyntax *)statement->items->pdata[0])->span.start;
      kr_patch_replace(self->patch, span, point);
    } else if (g_hash_table_contains(self->program->globals, place->world)) {
      kr_lines_add_place(lines, place->world, place->x, place->y);
    }
  }
  kr_patch_add_lines(self->patch, KR_SECTION_PLACES, lines->str);
  return kr_editing_commit(self);
}

gboolean
kr_editing_unplace(KrEditing *self)
{
  KR_EDITING_FOREACH (statement, self, KR_TOKEN_PLACE)
    kr_patch_remove_statement(self->patch, statement);
  return kr_editing_commit(self);
}

char *
kr_editing_name_world(const KrEditing *self, const char *wanted)
{
  char *name = g_strdup(wanted);
  guint number = kr_editing_signature(self)->worlds->len + self->made->len;
  while (name == NULL || g_hash_table_contains(self->program->globals, name) ||
         g_ptr_array_find_with_equal_func(self->made, name, g_str_equal, NULL)) {
    g_free(name);
    name = g_strdup_printf(self->is_of_action ? "e%u" : "w%u", ++number);
  }
  return name;
}

gboolean
kr_editing_add_world(KrEditing *self, double x, double y)
{
  g_autoptr(GPtrArray) values = kr_text_list_new(kr_editing_signature(self)->variables->len);
  if (!kr_editing_complete_values(self, values))
    return FALSE;
  char *name = kr_editing_name_world(self, NULL);
  g_ptr_array_add(self->made, name);
  g_autoptr(GString) lines = g_string_new(NULL);
  kr_lines_add_world(lines, kr_editing_signature(self), name, values, NULL);
  kr_patch_add_lines(self->patch, KR_SECTION_WORLDS, lines->str);
  kr_lines_add_place(g_string_truncate(lines, 0), name, x, y);
  kr_patch_add_lines(self->patch, KR_SECTION_PLACES, lines->str);
  return kr_editing_commit(self);
}

/* The worlds that are marked, which is none when all are actual by default. */
static KrBitset *
find_marked(KrEditing *self)
{
  if (self->program->description->actual->len == 0)
    return kr_bitset_new(kr_editing_signature(self)->worlds->len);
  g_autoptr(KrModel) model =
      kr_model_new(self->program->description, KR_NO_WORLD, self->watch, self->error);
  return model != NULL ? kr_bitset_copy(model->actual) : NULL;
}

static gboolean
write_marked(KrEditing *self, const KrBitset *marked)
{
  g_autoptr(GString) line = g_string_new(NULL);
  if (!kr_bitset_is_empty(marked))
    kr_lines_add_actual(line, kr_editing_signature(self)->worlds, marked);
  const guint32 last_world = kr_program_last_in_section(self->program, KR_SECTION_WORLDS);
  KR_EDITING_FOREACH (statement, self, KR_TOKEN_ACTUAL) {
    if (line->len > 0 && statement->span.start > last_world) {
      kr_patch_replace(self->patch, statement->span, g_strchomp(line->str));
      g_string_truncate(line, 0);
    } else {
      kr_patch_remove_statement(self->patch, statement);
    }
  }
  kr_patch_add_lines(self->patch, KR_SECTION_ACTUAL, line->str);
  if (!kr_editing_commit(self))
    return FALSE;
  g_autoptr(KrBitset) result = find_marked(self);
  return result != NULL &&
         (kr_bitset_equal(result, marked) ||
          kr_editing_fail(self,
                          _("a ‘for’ line chooses the actual worlds; change it in the source")));
}

gboolean
kr_editing_set_actual(KrEditing *self, const GPtrArray *names, gboolean is_actual)
{
  g_autoptr(KrBitset) worlds = kr_editing_find_worlds(self, names);
  g_autoptr(KrBitset) marked = worlds != NULL ? find_marked(self) : NULL;
  if (marked == NULL)
    return FALSE;
  if (is_actual ? kr_bitset_is_subset(worlds, marked) : !kr_bitset_intersects(worlds, marked))
    return TRUE;
  (is_actual ? kr_bitset_unite : kr_bitset_subtract)(marked, worlds);
  return write_marked(self, marked);
}

static gboolean
mentions(const KrExpr *expr, const KrBitset *worlds)
{
  for (guint i = 0; i < expr->n_args; i++)
    if (mentions(expr->args[i], worlds))
      return TRUE;
  return expr->kind == KR_EXPR_NOMINAL && kr_bitset_has(worlds, (KrWorld)expr->value);
}

static gboolean
unmark(KrEditing *self, const KrBitset *worlds)
{
  const GPtrArray *formulas = self->program->description->actual;
  for (guint i = 0; i < formulas->len; i++)
    if (mentions(formulas->pdata[i], worlds)) {
      g_autoptr(KrBitset) marked = find_marked(self);
      if (marked != NULL)
        kr_bitset_subtract(marked, worlds);
      return marked != NULL && write_marked(self, marked);
    }
  return TRUE;
}

gboolean
kr_editing_delete_worlds(KrEditing *self, const GPtrArray *names)
{
  g_autoptr(KrBitset) worlds = kr_editing_find_worlds(self, names);
  if (worlds == NULL || !unmark(self, worlds) || !kr_editing_isolate(self, worlds))
    return FALSE;
  KR_EDITING_FOREACH (statement, self, KR_TOKEN_WORLD) {
    if (is_world_in(self, statement->names->pdata[0], worlds))
      kr_patch_remove_statement(self->patch, statement);
  }
  KR_EDITING_FOREACH (statement, self, KR_TOKEN_PLACE) {
    if (statement->value != NULL && is_world_in(self, statement->value, worlds))
      kr_patch_remove_statement(self->patch, statement);
  }
  return kr_editing_commit(self);
}
