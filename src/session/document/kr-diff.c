/* Lines are matched by Heckel's method: those that occur once on each side first, then their
 * neighbours. It takes linear time. */
#include "session/document/kr-diff.h"

#include <string.h>

static gboolean
is_inside_character(char byte)
{
  return ((guchar)byte & 0xc0) == 0x80;
}

KrSplice
kr_diff_splice(const char *before, const char *after)
{
  gsize start = 0;
  gsize old_end = strlen(before);
  gsize new_end = strlen(after);
  while (before[start] != '\0' && before[start] == after[start])
    start++;
  while (start > 0 && is_inside_character(before[start]))
    start--;
  for (; MIN(old_end, new_end) > start && before[old_end - 1] == after[new_end - 1]; old_end--)
    new_end--;
  for (; is_inside_character(before[old_end]); old_end++)
    new_end++;
  return (KrSplice){start, old_end - start, new_end - start};
}

typedef struct {
  guint n;
  guint *wordings; /* equal lines have equal numbers */
  guint *partners;
} Side;

static Side
side_make(const KrSource *source, GHashTable *wordings)
{
  const guint n = source->line_starts->len;
  const Side side = {n, g_new(guint, n), g_new(guint, n)};
  for (guint i = 0; i < n; i++) {
    const char *start = source->text + g_array_index(source->line_starts, guint32, i);
    char *line = g_strndup(start, strcspn(start, "\n"));
    gpointer number = GUINT_TO_POINTER(g_hash_table_size(wordings));
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(wordings, line, NULL, &known))
      number = known;
    g_hash_table_insert(wordings, line, number);
    side.wordings[i] = GPOINTER_TO_UINT(number);
    side.partners[i] = KR_NO_LINE;
  }
  return side;
}

static gboolean
pair(const Side *from, guint i, const Side *to, guint j)
{
  if (i >= from->n || j >= to->n || from->partners[i] != KR_NO_LINE ||
      to->partners[j] != KR_NO_LINE || from->wordings[i] != to->wordings[j])
    return FALSE;
  from->partners[i] = j;
  to->partners[j] = i;
  return TRUE;
}

/* Pairs the free lines of each wording in order; with @only_unique, just those without a twin. */
static void
pair_by_wording(const Side *from, const Side *to, guint n_wordings, gboolean only_unique)
{
  g_autofree guint *counts = g_new0(guint, n_wordings);
  g_autofree guint *first = g_new(guint, n_wordings);
  g_autofree guint *next = g_new(guint, to->n);
  memset(first, 0xff, n_wordings * sizeof *first);
  for (guint i = 0; i < from->n; i++)
    counts[from->wordings[i]] += from->partners[i] == KR_NO_LINE;
  for (guint j = to->n; j-- > 0;)
    if (to->partners[j] == KR_NO_LINE) {
      counts[to->wordings[j]]++;
      next[j] = first[to->wordings[j]];
      first[to->wordings[j]] = j;
    }
  for (guint i = 0; i < from->n; i++) {
    const guint wording = from->wordings[i];
    if ((!only_unique || counts[wording] == 2) && pair(from, i, to, first[wording]))
      first[wording] = next[first[wording]];
  }
}

GArray *
kr_diff_match_lines(const KrSource *from_source, const KrSource *to_source)
{
  g_autoptr(GHashTable) wordings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const Side from = side_make(from_source, wordings);
  const Side to = side_make(to_source, wordings);
  for (guint i = 0; pair(&from, i, &to, i);)
    i++;
  for (guint i = 1; pair(&from, from.n - i, &to, to.n - i);)
    i++;
  pair_by_wording(&from, &to, g_hash_table_size(wordings), TRUE);
  for (guint i = 0; i < from.n; i++)
    if (from.partners[i] != KR_NO_LINE)
      pair(&from, i + 1, &to, from.partners[i] + 1);
  for (guint i = from.n; i-- > 0;)
    if (from.partners[i] != KR_NO_LINE)
      pair(&from, i - 1, &to, from.partners[i] - 1);
  pair_by_wording(&from, &to, g_hash_table_size(wordings), FALSE);
  GArray *lines =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint)), from.partners, from.n);
  g_free(from.wordings);
  g_free(from.partners);
  g_free(to.wordings);
  g_free(to.partners);
  return lines;
}

GArray *
kr_diff_follow_lines(const KrSource *from, const KrSource *to)
{
  GArray *lines = kr_diff_match_lines(from, to);
  guint *partners = (guint *)lines->data;
  g_autofree gboolean *is_taken = g_new0(gboolean, to->line_starts->len);
  for (guint i = 0; i < lines->len; i++)
    if (partners[i] != KR_NO_LINE)
      is_taken[partners[i]] = TRUE;
  for (guint i = 0, next = 0; i < lines->len; i++) {
    if (partners[i] == KR_NO_LINE && next < to->line_starts->len && !is_taken[next]) {
      partners[i] = next;
      is_taken[next] = TRUE;
    }
    if (partners[i] != KR_NO_LINE)
      next = partners[i] + 1;
  }
  return lines;
}
