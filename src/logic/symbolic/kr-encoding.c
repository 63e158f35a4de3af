#include "logic/symbolic/kr-encoding.h"

#include "logic/kr-interval.h"

#define MOST_MEMBERS 10000

static guint
width_of(guint64 greatest)
{
  return greatest > 0 ? 64 - (guint)__builtin_clzll(greatest) : 0;
}

static KrInterval
bound_domain(const KrDescription *description, const KrExpr *domain, const KrInterval *box)
{
  g_autoptr(KrExpr) set = kr_expr_unroll(domain);
  KrInterval range = kr_interval_of_members(set, box);
  const KrTypeKind kind = domain->type->parts[0]->kind;
  if (kind != KR_TYPE_INTEGER) {
    const guint n = kind == KR_TYPE_CONSTANT ? description->signature.constants->len
                    : kind == KR_TYPE_AGENT  ? description->signature.agents->len
                                             : 2;
    range = (KrInterval){MAX(range.low, 0), MIN(range.high, (KrValue)n - 1)};
  }
  return range.low <= range.high ? range : (KrInterval){0, 0};
}

static gboolean
lay_out(KrField *field, const KrDescription *description, guint variable, KrInterval *box)
{
  const KrExpr *domain = kr_description_domain(description, variable)->set;
  const KrType *type = domain->type->parts[0];
  box[variable] = KR_ANYTHING;
  if (!kr_type_is_scalar(type)) {
    if (!kr_expr_is_constant(domain) || kr_set_size(domain->value) > MOST_MEMBERS)
      return FALSE;
    field->members = kr_set_list(domain->value, type);
    field->width = width_of(MAX(field->members->len, 1) - 1);
    return TRUE;
  }
  const KrInterval range = box[variable] = bound_domain(description, domain, box);
  field->base = range.low;
  field->width = width_of(kr_interval_width(range));
  /* One more bit is cheaper than an addition at every use. */
  if (range.low > 0 && width_of((guint64)range.high) <= field->width + 1) {
    field->base = 0;
    field->width = width_of((guint64)range.high);
  }
  return TRUE;
}

KrEncoding *
kr_encoding_new(const KrDescription *description)
{
  if (description->drawn != NULL || description->is_infinite)
    return NULL;
  const guint n_variables = description->domains->len;
  g_autoptr(KrEncoding) self = g_atomic_rc_box_new0(KrEncoding);
  g_autofree KrInterval *box = g_new0(KrInterval, n_variables + 1);
  self->description = kr_description_ref(description);
  self->fields = g_new0(KrField, n_variables + 1);
  for (guint v = 0; v < n_variables; v++) {
    if (!lay_out(&self->fields[v], description, v, box))
      return NULL;
    self->fields[v].first_bit = self->n_bits;
    self->n_bits += self->fields[v].width;
  }
  if (self->n_bits > KR_MOST_BITS)
    return NULL;
  self->slots = g_new0(guint, self->n_bits + 1);
  self->significance = g_new0(guint8, self->n_bits + 1);
  return g_steal_pointer(&self);
}

KrEncoding *
kr_encoding_ref(const KrEncoding *self)
{
  return g_atomic_rc_box_acquire((KrEncoding *)self);
}

static void
clear_encoding(gpointer data)
{
  KrEncoding *self = data;
  for (guint v = 0; v < self->description->domains->len; v++)
    g_clear_pointer(&self->fields[v].members, g_array_unref);
  g_free(self->fields);
  g_free(self->slots);
  g_free(self->significance);
  kr_description_unref(self->description);
}

void
kr_encoding_unref(KrEncoding *self)
{
  g_atomic_rc_box_release_full(self, clear_encoding);
}
