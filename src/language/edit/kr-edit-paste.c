/* Adds the worlds of another drawn model, with the agents and variables that they need. */
#include <glib/gi18n.h>
#include <math.h>

#include "language/edit/kr-editing.h"
#include "language/edit/kr-lines.h"

/* A domain that depends on other variables is replaced by the values that occur. */
static char *
format_domain(const KrDescription *description, const KrSymbol *symbol)
{
  g_autofree gboolean *is_member = g_new0(gboolean, description->domains->len + 1);
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(KrValue));
  const KrExpr *set = NULL;
  kr_expr_mark_variables(symbol->value, is_member);
  for (guint v = 0; v < description->domains->len; v++) {
    set = is_member[v] ? kr_description_domain(description, v)->set : set;
    for (KrWorld w = 0; is_member[v] && w < kr_table_n_rows(description->drawn); w++)
      g_array_append_vals(values, &(KrValue){kr_table_get(description->drawn, v, w)}, 1);
  }
  if (set == NULL || set->type->parts[0] == KR_BOOLEAN)
    return NULL;
  const gboolean is_plain =
      kr_expr_is_constant(set) && kr_set_get(set->value, kr_set_size(set->value) - 1) < G_MAXINT64;
  return kr_signature_format_value(
      &description->signature,
      is_plain ? set->value : kr_set_new((KrValue *)values->data, values->len), set->type);
}

static gboolean
declare_missing(KrEditing *self, const KrProgram *other)
{
  const KrScope scope = kr_program_scope(other, NULL);
  g_autoptr(GPtrArray) symbols = kr_scope_list(&scope);
  for (guint i = 0; i < symbols->len; i++) {
    const KrSymbol *symbol = symbols->pdata[i];
    const KrSymbol *own = g_hash_table_lookup(self->program->globals, symbol->name);
    if (symbol->kind > KR_SYMBOL_VARIABLE || (own != NULL && own->kind == symbol->kind))
      continue;
    if (own != NULL)
      return kr_editing_fail(self, _("‘%s’ means something else in this model; rename it first"),
                             symbol->name);
    g_autofree char *keys = symbol->keys != NULL
                                ? kr_signature_format_value(&other->description->signature,
                                                            symbol->keys->value, symbol->keys->type)
                                : NULL;
    g_autofree char *binding =
        keys != NULL ? g_strdup_printf("%s[%s]", symbol->name, keys) : g_strdup(symbol->name);
    g_autofree char *domain =
        symbol->kind == KR_SYMBOL_VARIABLE ? format_domain(other->description, symbol) : NULL;
    if (!(symbol->kind == KR_SYMBOL_VARIABLE ? kr_editing_declare_variable(self, binding, domain)
                                             : kr_editing_declare_agent(self, binding)))
      return FALSE;
  }
  return TRUE;
}

static gboolean
add_worlds(KrEditing *self, const KrDescription *other)
{
  const KrSignature *theirs = &other->signature;
  g_autoptr(GString) lines = g_string_new(NULL);
  g_autofree guint *own_variables = g_new0(guint, theirs->variables->len + 1);
  for (guint v = 0; v < theirs->variables->len; v++)
    if (!kr_editing_find(self, KR_SYMBOL_VARIABLE, theirs->variables->pdata[v], &own_variables[v]))
      return FALSE;
  for (KrWorld w = 0; w < theirs->worlds->len; w++) {
    g_autoptr(GPtrArray) values = kr_text_list_new(kr_editing_signature(self)->variables->len);
    for (guint v = 0; v < theirs->variables->len; v++)
      values->pdata[own_variables[v]] = kr_signature_format_value(
          theirs, kr_table_get(other->drawn, v, w), theirs->variable_types->pdata[v]);
    if (!kr_editing_complete_values(self, values))
      return FALSE;
    char *name = kr_editing_name_world(self, theirs->worlds->pdata[w]);
    g_ptr_array_add(self->made, name);
    kr_lines_add_world(lines, kr_editing_signature(self), name, values, theirs->captions->pdata[w]);
  }
  kr_patch_add_lines(self->patch, KR_SECTION_WORLDS, lines->str);
  return kr_editing_commit(self);
}

static gboolean
add_places(KrEditing *self, const GArray *places, double x, double y)
{
  double left = HUGE_VAL;
  double top = HUGE_VAL;
  for (guint i = 0; i < places->len; i++) {
    left = MIN(left, g_array_index(places, KrPlace, i).x);
    top = MIN(top, g_array_index(places, KrPlace, i).y);
  }
  g_autoptr(GString) lines = g_string_new(NULL);
  for (guint i = 0; i < places->len; i++) {
    const KrPlace *place = &g_array_index(places, KrPlace, i);
    kr_lines_add_place(lines, self->made->pdata[place->world], x + place->x - left,
                       y + place->y - top);
  }
  kr_patch_add_lines(self->patch, KR_SECTION_PLACES, lines->str);
  return kr_editing_commit(self);
}

static gboolean
add_links(KrEditing *self, const KrDescription *other)
{
  g_autoptr(KrEdit) edit = kr_edit_new(KR_EDIT_LINK, NULL, NULL);
  g_autoptr(KrBitset) all = kr_bitset_new_full(other->signature.worlds->len);
  const gboolean spells_out = other->is_s5 && !self->program->description->is_s5;
  for (guint agent = 0; agent < other->links->len; agent++) {
    g_autoptr(KrRelation) relation = kr_description_new_relation(other, other->links->pdata[agent]);
    g_autoptr(GArray) links = spells_out ? kr_relation_list_pairs(relation, all, self->error)
                                         : g_array_ref(other->links->pdata[agent]);
    if (links == NULL)
      return FALSE;
    for (guint i = 0; i < links->len; i++)
      kr_edit_add_link(edit, other->signature.agents->pdata[agent],
                       self->made->pdata[g_array_index(links, KrLink, i).from],
                       self->made->pdata[g_array_index(links, KrLink, i).to]);
  }
  return kr_editing_link(self, edit->links);
}

gboolean
kr_editing_paste(KrEditing *self, const char *text, double x, double y)
{
  g_autoptr(KrProgram) other = kr_program_new_from_text(text, NULL, self->watch, NULL);
  if (other == NULL || other->description->drawn == NULL)
    return kr_editing_fail(
        self, _("the clipboard holds no drawn worlds; select some and copy them first"));
  /* Into a model that is just begun, arrows come as arrows. */
  const gboolean is_blank = self->program->description->drawn == NULL;
  return (!is_blank || kr_editing_set_logic(self, other->description->is_s5)) &&
         declare_missing(self, other) && add_worlds(self, other->description) &&
         add_places(self, other->places, x, y) && add_links(self, other->description);
}
