#include "session/exercise/kr-fingerprint.h"

#include "session/exercise/kr-picks.h"

#define VERSION 1

static void
finish_digest(GChecksum *checksum, guint8 *bytes, gsize n_bytes)
{
  guint8 digest[32];
  gsize length = sizeof digest;
  g_checksum_get_digest(checksum, digest, &length);
  memcpy(bytes, digest, n_bytes);
}

/* Each agent's links among @worlds, as the places in that list that they lead to. */
static void
append_links(GString *text, const KrStep *step, const GArray *worlds)
{
  const GPtrArray *relations = step->model->space->relations;
  for (guint agent = 0; agent < relations->len; agent++) {
    g_autoptr(KrRelation) among = kr_relation_new_renumbered(relations->pdata[agent], worlds);
    g_autoptr(KrBitset) all = kr_bitset_new_full(worlds->len);
    for (guint i = 0; i < worlds->len; i++) {
      g_autoptr(KrBitset) from = kr_bitset_new(worlds->len);
      kr_bitset_add(from, i);
      g_autoptr(KrBitset) possible = kr_relation_image(among, from, all);
      KR_BITSET_FOREACH (place, possible)
        g_string_append_printf(text, " %u", place);
      g_string_append_c(text, ';');
    }
  }
}

static void
digest_setting(KrFingerprint *self, const KrStep *step, const KrSamples *samples)
{
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_autoptr(GArray) worlds = kr_bitset_list(step->model->worlds, 8 * sizeof self->in_model);
  g_autofree char *addresses = kr_picks_write(step, worlds);
  g_autoptr(GString) text = g_string_new(addresses);
  g_string_append_printf(text, "%u", step->count);
  append_links(text, step, worlds);
  const KrSpace *space = step->model->space;
  const GPtrArray *types = space->description->signature.variable_types;
  for (guint i = 0; i < worlds->len; i++)
    for (guint v = 0; v < types->len; v++)
      kr_signature_append_value(&space->description->signature, g_string_append_c(text, ' '),
                                kr_table_get(space->table, v, g_array_index(worlds, KrWorld, i)),
                                types->pdata[v]);
  g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
  kr_samples_digest(samples, checksum);
  finish_digest(checksum, self->setting, sizeof self->setting);
}

static void
record(const KrBitset *worlds, const KrBitset *truth, guint8 *bits, gsize n_bytes,
       GChecksum *checksum)
{
  gsize place = 0;
  KR_BITSET_FOREACH (world, worlds) {
    const guchar holds = (guchar)kr_bitset_has(truth, world);
    g_checksum_update(checksum, &holds, 1);
    if (place < 8 * n_bytes)
      bits[place / 8] |= (guint8)(holds << (place % 8));
    place++;
  }
}

KrFingerprint
kr_fingerprint_make(const KrStep *step, const KrBitset *in_model, const KrSamples *samples,
                    const KrBitset *in_samples, gboolean keeps_worlds)
{
  KrFingerprint self = {.version = VERSION, .keeps_worlds = keeps_worlds != FALSE};
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_autoptr(KrBitset) all = kr_bitset_new_full(in_samples->n_bits);
  digest_setting(&self, step, samples);
  record(step->model->worlds, in_model, self.in_model, sizeof self.in_model, checksum);
  record(all, in_samples, self.in_samples, sizeof self.in_samples, checksum);
  finish_digest(checksum, self.whole, sizeof self.whole);
  return self;
}

char *
kr_fingerprint_write(const KrFingerprint *self)
{
  return g_base64_encode((const guchar *)self, sizeof *self);
}

gboolean
kr_fingerprint_read(const char *text, KrFingerprint *self)
{
  gsize length = 0;
  g_autofree guchar *bytes = g_base64_decode(text, &length);
  if (length != sizeof *self || bytes[0] != VERSION)
    return FALSE;
  memcpy(self, bytes, sizeof *self);
  return TRUE;
}

static void
impose(const KrBitset *worlds, const guint8 *bits, gsize n_bytes, KrBitset *truth)
{
  g_autoptr(GArray) covered = kr_bitset_list(worlds, (guint32)(8 * n_bytes));
  for (guint place = 0; place < covered->len; place++)
    (bits[place / 8] >> (place % 8) & 1 ? kr_bitset_add : kr_bitset_remove)(
        truth, g_array_index(covered, KrWorld, place));
}

void
kr_fingerprint_correct(const KrFingerprint *self, const KrStep *step, KrBitset *in_model,
                       KrBitset *in_samples)
{
  g_autoptr(KrBitset) all = kr_bitset_new_full(in_samples->n_bits);
  impose(step->model->worlds, self->in_model, sizeof self->in_model, in_model);
  impose(all, self->in_samples, sizeof self->in_samples, in_samples);
}
