#include "logic/kr-layer.h"

#include "logic/kr-proof.h"

KrLayer *
kr_layer_new_initial(KrAtlas *atlas)
{
  KrLayer *self = g_atomic_rc_box_new0(KrLayer);
  self->atlas = kr_atlas_ref(atlas);
  self->memo = g_array_new(FALSE, TRUE, sizeof(KrKleene));
  return self;
}

KrLayer *
kr_layer_new(KrLayer *parent, const KrExpr *formula, const KrBitset *listed)
{
  KrLayer *self = kr_layer_new_initial(parent->atlas);
  self->parent = kr_layer_ref(parent);
  self->formula = kr_expr_ref(formula);
  self->listed = listed != NULL ? kr_bitset_ref(listed) : NULL;
  return self;
}

KrLayer *
kr_layer_ref(KrLayer *self)
{
  return g_atomic_rc_box_acquire(self);
}

static _Thread_local KrLayer *orphan;

static void
clear_layer(gpointer data)
{
  KrLayer *self = data;
  g_array_unref(self->memo);
  kr_bitset_unref(self->listed);
  kr_expr_unref(self->formula);
  kr_atlas_unref(self->atlas);
  orphan = self->parent;
}

/* A loop, since there may be too many layers to free by recursion. */
void
kr_layer_unref(KrLayer *self)
{
  for (; self != NULL; self = g_steal_pointer(&orphan))
    g_atomic_rc_box_release_full(self, clear_layer);
}

/* FALSE if the layer has not yet been asked about @world. */
static gboolean
recall(const KrLayer *self, KrWorld world, KrKleene *survives)
{
  if (self->parent == NULL)
    *survives = KR_YES;
  else if (self->listed != NULL && world < self->listed->n_bits)
    *survives = kr_bitset_has(self->listed, world) ? KR_YES : KR_NO;
  else if (world < self->memo->len && g_array_index(self->memo, KrKleene, world) != 0)
    *survives = (KrKleene)(g_array_index(self->memo, KrKleene, world) - 1);
  else
    return FALSE;
  return TRUE;
}

static void
remember(KrLayer *self, KrWorld world, KrKleene survives)
{
  if (world >= self->memo->len)
    g_array_set_size(self->memo, world + 1);
  g_array_index(self->memo, KrKleene, world) = (KrKleene)(survives + 1);
}

/* Takes @result from what the parent contains to what this layer does. */
static gboolean
sift(KrLayer *self, KrInquiry *inquiry, const KrWorld *worlds, gsize n, KrKleene *result,
     GError **error)
{
  g_autofree KrWorld *asked = g_new(KrWorld, n);
  gsize n_asked = 0;
  for (gsize i = 0; i < n; i++) {
    if (recall(self, worlds[i], &(KrKleene){KR_NO}))
      continue;
    if (result[i] == KR_NO)
      remember(self, worlds[i], KR_NO);
    else
      asked[n_asked++] = worlds[i];
  }
  g_autofree KrKleene *holds = g_new0(KrKleene, n_asked + 1);
  if (!kr_layer_evaluate(self->parent, inquiry, self->formula, asked, n_asked, holds, error))
    return FALSE;
  for (gsize i = 0, next = 0; i < n; i++) {
    if (next < n_asked && asked[next] == worlds[i]) {
      remember(self, worlds[i], MIN(result[i], holds[next]));
      next++;
    }
    recall(self, worlds[i], &result[i]);
  }
  return TRUE;
}

static gboolean
recall_all(const KrLayer *self, const KrWorld *worlds, gsize n, KrKleene *result)
{
  for (gsize i = 0; i < n; i++)
    if (!recall(self, worlds[i], &result[i]))
      return FALSE;
  return TRUE;
}

gboolean
kr_layer_contains(KrLayer *self, KrInquiry *inquiry, const KrWorld *worlds, gsize n,
                  KrKleene *result, GError **error)
{
  g_autoptr(GPtrArray) unasked = g_ptr_array_new();
  for (KrLayer *layer = self; !recall_all(layer, worlds, n, result); layer = layer->parent)
    g_ptr_array_add(unasked, layer);
  for (guint i = unasked->len; i > 0; i--)
    if (!sift(unasked->pdata[i - 1], inquiry, worlds, n, result, error))
      return FALSE;
  return TRUE;
}

gboolean
kr_layer_validates(const KrLayer *self, const KrInquiry *inquiry, const KrExpr *formula)
{
  g_autoptr(GPtrArray) announced = g_ptr_array_new();
  for (const KrLayer *layer = self; layer->parent != NULL; layer = layer->parent)
    if (!g_ptr_array_find(announced, layer->formula, NULL))
      g_ptr_array_add(announced, layer->formula);
  return kr_proof_is_valid(inquiry->space->description, announced, formula);
}
