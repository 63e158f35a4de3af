/* The values in `world` lines. */
#include <glib/gi18n.h>

#include "language/edit/kr-editing.h"
#include "language/edit/kr-lines.h"

static void
append_setting(GString *settings, const KrSignature *signature, guint variable, const char *value)
{
  g_autofree char *setting = kr_lines_format_setting(signature, variable, value);
  g_string_append(settings, settings->len > 0 && setting[0] != '\0' ? ", " : "");
  g_string_append(settings, setting);
}

static char *
format_drawn(const KrEditing *self, guint variable, KrWorld world)
{
  const KrSignature *signature = kr_editing_signature(self);
  return kr_signature_format_value(signature,
                                   kr_table_get(self->program->description->drawn, variable, world),
                                   signature->variable_types->pdata[variable]);
}

/* An item may give a whole family its values. It is then written out. Returns NULL to keep it. */
static char *
rewrite_item(KrEditing *self, const KrSyntax *item, KrWorld world, const GPtrArray *values,
             gboolean *is_given)
{
  const gboolean has_operator = item->kind == KR_SYNTAX_PREFIX || item->kind == KR_SYNTAX_CHAIN;
  g_autoptr(KrExpr) target = kr_check(&self->checker, has_operator ? item->children[0] : item);
  g_autofree gboolean *is_covered = g_new0(gboolean, values->len + 1);
  g_autoptr(GString) settings = g_string_new(NULL);
  gboolean changes = FALSE;
  if (target != NULL)
    kr_expr_mark_variables(target, is_covered);
  for (guint v = 0; v < values->len; v++) {
    if (!is_covered[v])
      continue;
    g_autofree char *old = format_drawn(self, v, world);
    const char *value = values->pdata[v] != NULL ? values->pdata[v] : old;
    changes = changes || !g_str_equal(value, old);
    is_given[v] = TRUE;
    append_setting(settings, kr_editing_signature(self), v, value);
  }
  return changes ? g_strdup(settings->str) : NULL;
}

void
kr_editing_patch_values(KrEditing *self, const KrStatement *statement, const GPtrArray *values)
{
  const KrSyntax *name = statement->names->pdata[0];
  const KrSymbol *symbol = g_hash_table_lookup(self->program->globals, name->text);
  g_autofree gboolean *is_given = g_new0(gboolean, values->len + 1);
  g_autoptr(GPtrArray) texts = kr_text_list_new(statement->items->len);
  for (guint i = 0; i < texts->len; i++)
    texts->pdata[i] = rewrite_item(self, statement->items->pdata[i], (KrWorld)symbol->value->value,
                                   values, is_given);
  g_autoptr(GString) added = g_string_new(NULL);
  for (guint v = 0; v < values->len; v++)
    if (values->pdata[v] != NULL && !is_given[v])
      append_setting(added, kr_editing_signature(self), v, values->pdata[v]);
  const gboolean keeps_some = kr_patch_change_list(self->patch, statement->items, texts);
  if (added->len > 0)
    g_string_prepend(added, keeps_some ? ", " : ": ");
  if (added->len > 0 || (!keeps_some && texts->len > 0))
    kr_patch_replace(self->patch,
                     (KrSpan){keeps_some ? statement->span.end : name->span.end,
                              statement->span.end, KR_ORIGIN_FILE},
                     added->str);
}

gboolean
kr_editing_set_value(KrEditing *self, const GPtrArray *names, const char *variable,
                     const char *value)
{
  guint index = 0;
  g_autoptr(KrBitset) worlds = kr_editing_find_worlds(self, names);
  if (worlds == NULL || !kr_editing_find(self, KR_SYMBOL_VARIABLE, variable, &index) ||
      !kr_editing_check_expression(self, value))
    return FALSE;
  g_autoptr(GPtrArray) values = kr_text_list_new(kr_editing_signature(self)->variables->len);
  values->pdata[index] = g_strdup(value);
  KR_EDITING_FOREACH (statement, self, KR_TOKEN_WORLD) {
    const KrSymbol *symbol = g_hash_table_lookup(
        self->program->globals, ((const KrSyntax *)statement->names->pdata[0])->text);
    if (kr_bitset_has(worlds, (KrWorld)symbol->value->value))
      kr_editing_patch_values(self, statement, values);
  }
  return kr_editing_commit(self);
}

/* Each variable takes the first value of its domain, which may depend on those before it. */
gboolean
kr_editing_complete_values(KrEditing *self, GPtrArray *given)
{
  const KrDescription *description = self->program->description;
  const KrSignature *signature = &description->signature;
  g_autofree KrValue *values = g_new0(KrValue, given->len + 1);
  for (guint v = 0; v < given->len; v++) {
    const KrExpr *domain = kr_description_domain(description, v)->set;
    KrValue set = domain->value;
    if (!kr_expr_is_constant(domain)) {
      g_autoptr(KrTable) table = kr_table_new(given->len);
      kr_table_append(table, values, 1, 1);
      const KrColumns columns = kr_columns_make(signature, table, self->watch);
      if (!kr_columns_evaluate(&columns, domain, &(KrWorld){0}, 1, &set, self->error))
        return FALSE;
    }
    if (set == KR_EMPTY_SET)
      return kr_editing_fail(self, _("there is no value to give ‘%s’; widen its domain"),
                             (char *)signature->variables->pdata[v]);
    values[v] = kr_set_get(set, 0);
    if (given->pdata[v] == NULL)
      given->pdata[v] =
          kr_signature_format_value(signature, values[v], signature->variable_types->pdata[v]);
  }
  return TRUE;
}
