#include "session/views/kr-group-keys.h"

#define MOST_VARIABLES 24
#define MOST_UNBANDED 2000
#define MOST_BANDS 100

static const char *
choose_index_name(const char *family)
{
  return g_str_equal(family, "i") ? "j" : "i";
}

static char *
write_keys(const KrSignature *signature, const KrExpr *keys)
{
  const KrValue first = kr_set_get(keys->value, 0);
  const KrValue last = kr_set_get(keys->value, kr_set_size(keys->value) - 1);
  if (keys->type->parts[0] == KR_INTEGER && kr_set_is_range(keys->value))
    return g_strdup_printf("%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, first, last);
  return kr_signature_format_value(signature, keys->value, keys->type);
}

static void
add_families(GPtrArray *texts, const KrProgram *program, const GPtrArray *symbols,
             const KrType *type)
{
  for (guint i = 0; i < symbols->len; i++) {
    const KrSymbol *symbol = symbols->pdata[i];
    if (symbol->kind != KR_SYMBOL_VARIABLE || symbol->members == NULL || symbol->members->len < 2 ||
        ((const KrExpr *)symbol->members->pdata[0])->type != type)
      continue;
    g_autofree char *keys = write_keys(&program->description->signature, symbol->keys);
    const char *index = choose_index_name(symbol->name);
    g_ptr_array_add(texts,
                    g_strdup_printf("%s %s in %s: %s[%s]", type == KR_BOOLEAN ? "count" : "sum",
                                    index, keys, symbol->name, index));
  }
}

static void
add_loose_booleans(GPtrArray *texts, const KrSignature *signature)
{
  g_autoptr(GString) names = g_string_new(NULL);
  const char *index = "i";
  guint n = 0;
  for (guint v = 0; v < signature->variables->len; v++) {
    const char *name = signature->variables->pdata[v];
    if (signature->variable_types->pdata[v] != KR_BOOLEAN || g_str_has_suffix(name, "]"))
      continue;
    g_string_append_printf(names, "%s%s", n++ > 0 ? ", " : "", name);
    index = g_str_equal(name, "i") ? "each_one" : index;
  }
  if (n >= 2)
    g_ptr_array_add(texts,
                    g_strdup_printf("count %s in 1..%u: (%s)[%s]", index, n, names->str, index));
}

/* A variable with too many values to be a key is put in bands first, as by "x / 1000". */
static void
add_variable(GPtrArray *texts, const KrDescription *description, guint variable)
{
  const char *name = description->signature.variables->pdata[variable];
  const KrDomain *domain = kr_description_domain(description, variable);
  const KrExpr *set = domain->set;
  if (description->signature.variable_types->pdata[variable] == KR_INTEGER && !domain->is_open &&
      kr_expr_is_constant(set) && kr_set_size(set->value) > MOST_UNBANDED) {
    const guint64 span = (guint64)kr_set_get(set->value, kr_set_size(set->value) - 1) -
                         (guint64)kr_set_get(set->value, 0);
    guint64 width = 10;
    while (span / width > MOST_BANDS)
      width *= 10;
    g_ptr_array_add(texts, g_strdup_printf("%s / %" G_GUINT64_FORMAT, name, width));
  }
  g_ptr_array_add(texts, g_strdup(name));
}

GStrv
kr_group_keys_list(const KrProgram *program)
{
  const KrSignature *signature = &program->description->signature;
  const KrScope scope = kr_program_scope(program, NULL);
  g_autoptr(GPtrArray) symbols = kr_scope_list(&scope);
  GPtrArray *texts = g_ptr_array_new();
  add_families(texts, program, symbols, KR_BOOLEAN);
  add_loose_booleans(texts, signature);
  add_families(texts, program, symbols, KR_INTEGER);
  for (guint v = 0; v < MIN(signature->variables->len, MOST_VARIABLES); v++)
    add_variable(texts, program->description, v);
  if (texts->len == 0)
    g_ptr_array_add(texts, g_strdup("true"));
  g_ptr_array_add(texts, NULL);
  return (GStrv)g_ptr_array_free(texts, FALSE);
}
