#include "logic/kr-description.h"

static void
clear_domain(gpointer domain)
{
  kr_expr_unref(((KrDomain *)domain)->set);
}

KrDescription *
kr_description_new(void)
{
  KrDescription *self = g_atomic_rc_box_new0(KrDescription);
  kr_signature_init(&self->signature);
  self->domains = g_array_new(FALSE, FALSE, sizeof(KrDomain));
  g_array_set_clear_func(self->domains, clear_domain);
  self->where = kr_expr_list_new();
  self->actual = kr_expr_list_new();
  self->story = kr_expr_list_new();
  self->sees = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  self->links = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  self->is_s5 = TRUE;
  return self;
}

KrDescription *
kr_description_ref(const KrDescription *self)
{
  return g_atomic_rc_box_acquire((KrDescription *)self);
}

static void
clear_description(gpointer data)
{
  KrDescription *self = data;
  kr_signature_clear(&self->signature);
  g_array_unref(self->domains);
  g_ptr_array_unref(self->where);
  g_ptr_array_unref(self->actual);
  g_ptr_array_unref(self->story);
  g_ptr_array_unref(self->sees);
  g_ptr_array_unref(self->links);
  kr_table_free(self->drawn);
}

void
kr_description_unref(KrDescription *self)
{
  g_atomic_rc_box_release_full(self, clear_description);
}

guint
kr_description_add_agent(KrDescription *self, char *name)
{
  g_ptr_array_add(self->signature.agents, name);
  g_ptr_array_add(self->sees, kr_expr_list_new());
  g_ptr_array_add(self->links, g_array_new(FALSE, FALSE, sizeof(KrLink)));
  return self->sees->len - 1;
}

guint
kr_description_add_variable(KrDescription *self, char *name, KrDomain domain)
{
  g_ptr_array_add(self->signature.variables, name);
  g_ptr_array_add(self->signature.variable_types, (gpointer)domain.set->type->parts[0]);
  g_array_append_val(self->domains, domain);
  return self->domains->len - 1;
}

KrExpr *
kr_description_variable(const KrDescription *self, guint variable)
{
  return kr_expr_leaf(KR_EXPR_VARIABLE, self->signature.variable_types->pdata[variable], KR_NO_SPAN,
                      variable);
}
