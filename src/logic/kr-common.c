#include "logic/kr-common.h"

/* The links among @worlds as lists in one array: heads[w] and next[] hold positions plus one. */
typedef struct {
  KrWorld to;
  guint32 next;
} Link;

static GArray *
list_links(const KrRelation *const *relations, guint n_relations, const KrBitset *worlds,
           gboolean backwards, guint32 *heads)
{
  GArray *links = g_array_new(FALSE, FALSE, sizeof(Link));
  for (guint r = 0; r < n_relations; r++)
    KR_BITSET_FOREACH (w, worlds) {
      guint32 n = 0;
      const KrWorld *targets = kr_relation_targets(relations[r], w, &n);
      for (guint32 i = 0; i < n; i++) {
        if (!kr_bitset_has(worlds, targets[i]))
          continue;
        const KrWorld from = backwards ? targets[i] : w;
        g_array_append_vals(links, &(Link){backwards ? w : targets[i], heads[from]}, 1);
        heads[from] = links->len;
      }
    }
  return links;
}

KrBitset *
kr_common_reach(const KrRelation *const *relations, guint n_relations, const KrBitset *start,
                const KrBitset *worlds, gboolean backwards)
{
  g_autofree guint32 *heads = g_new0(guint32, (gsize)worlds->n_bits + 1);
  g_autoptr(GArray) links = list_links(relations, n_relations, worlds, backwards, heads);
  g_autoptr(GArray) queue = kr_bitset_list(start, G_MAXUINT32);
  KrBitset *reached = kr_bitset_new(worlds->n_bits);
  for (guint i = 0; i < queue->len; i++)
    for (guint32 at = heads[g_array_index(queue, KrWorld, i)]; at != 0;) {
      const Link link = g_array_index(links, Link, at - 1);
      if (!kr_bitset_has(reached, link.to))
        g_array_append_val(queue, link.to);
      kr_bitset_add(reached, link.to);
      at = link.next;
    }
  return reached;
}
