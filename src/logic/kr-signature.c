#include "logic/kr-signature.h"

#define LONGEST_LISTED_RANGE 20

void
kr_signature_init(KrSignature *signature)
{
  signature->agents = g_ptr_array_new_with_free_func(g_free);
  signature->constants = g_ptr_array_new_with_free_func(g_free);
  signature->variables = g_ptr_array_new_with_free_func(g_free);
  signature->worlds = g_ptr_array_new_with_free_func(g_free);
  signature->captions = g_ptr_array_new_with_free_func(g_free);
  signature->variable_types = g_ptr_array_new();
}

void
kr_signature_clear(KrSignature *signature)
{
  g_ptr_array_unref(signature->agents);
  g_ptr_array_unref(signature->constants);
  g_ptr_array_unref(signature->variables);
  g_ptr_array_unref(signature->worlds);
  g_ptr_array_unref(signature->captions);
  g_ptr_array_unref(signature->variable_types);
}

static void
append_set(const KrSignature *signature, GString *text, KrValue set, const KrType *member_type)
{
  const guint64 size = kr_set_size(set);
  if (member_type == KR_INTEGER && kr_set_is_range(set) && size > LONGEST_LISTED_RANGE) {
    g_string_append_printf(text, "%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, kr_set_get(set, 0),
                           kr_set_get(set, size - 1));
    return;
  }
  g_autoptr(GArray) members = kr_set_list(set, member_type);
  g_string_append(text, members != NULL ? "{" : "{…");
  for (guint i = 0; members != NULL && i < members->len; i++) {
    g_string_append(text, i > 0 ? ", " : "");
    kr_signature_append_value(signature, text, g_array_index(members, KrValue, i), member_type);
  }
  g_string_append_c(text, '}');
}

void
kr_signature_append_value(const KrSignature *signature, GString *text, KrValue value,
                          const KrType *type)
{
  switch (type->kind) {
  case KR_TYPE_BOOLEAN:
    g_string_append(text, value ? "true" : "false");
    break;
  case KR_TYPE_ANY:
  case KR_TYPE_INTEGER:
    g_string_append_printf(text, "%" G_GINT64_FORMAT, value);
    break;
  case KR_TYPE_CONSTANT:
    g_string_append(text, signature->constants->pdata[value]);
    break;
  case KR_TYPE_AGENT:
    g_string_append(text, signature->agents->pdata[value]);
    break;
  case KR_TYPE_SET:
    append_set(signature, text, value, type->parts[0]);
    break;
  case KR_TYPE_TUPLE:
    g_string_append_c(text, '(');
    for (guint i = 0; i < type->n_parts; i++) {
      g_string_append(text, i > 0 ? ", " : "");
      kr_signature_append_value(signature, text, kr_tuple_get(value, i), type->parts[i]);
    }
    g_string_append_c(text, ')');
    break;
  }
}

char *
kr_signature_format_value(const KrSignature *signature, KrValue value, const KrType *type)
{
  GString *text = g_string_new(NULL);
  kr_signature_append_value(signature, text, value, type);
  return g_string_free(text, FALSE);
}
