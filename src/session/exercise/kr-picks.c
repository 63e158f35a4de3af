#include "session/exercise/kr-picks.h"

#include <glib/gi18n.h>

#include "logic/kr-update.h"
#include "session/kr-label.h"

#define LINE_LENGTH 80
#define MOST_WORLDS 200000

static void
append_origin(GString *text, const KrSpace *space, KrWorld world)
{
  const KrSignature *signature = &space->description->signature;
  const guint n = signature->variables->len;
  if (space->description->drawn != NULL) {
    g_string_append(text, signature->worlds->pdata[world]);
    return;
  }
  g_string_append(text, n != 1 ? "(" : "");
  for (guint v = 0; v < n; v++)
    kr_signature_append_value(signature, g_string_append(text, v > 0 ? ", " : ""),
                              kr_space_value(space, v, world), signature->variable_types->pdata[v]);
  g_string_append(text, n != 1 ? ")" : "");
}

static void
append_address(GString *text, const KrStep *step, KrWorld world)
{
  const KrSpace *space = step->model->space->base;
  g_autoptr(GPtrArray) events = g_ptr_array_new();
  for (; space->parent != NULL; space = space->parent) {
    if (space->update != NULL && space->update->kind == KR_EXPR_DO)
      g_ptr_array_add(events,
                      (gpointer)kr_action_event_name(space->update, kr_space_event(space, world)));
    world = kr_space_origin(space, world);
  }
  append_origin(text, space, world);
  for (guint i = events->len; i > 0; i--)
    g_string_append_printf(text, ".%s", (char *)events->pdata[i - 1]);
}

char *
kr_picks_write(const KrStep *step, const GArray *worlds)
{
  GString *text = g_string_new("{");
  gsize line_start = 0;
  for (guint i = 0; i < worlds->len; i++) {
    const gboolean is_full = text->len - line_start > LINE_LENGTH;
    if (i > 0)
      g_string_append(text, is_full ? ",\n" : ", ");
    line_start = is_full ? text->len : line_start;
    append_address(text, step, g_array_index(worlds, KrWorld, i));
  }
  return g_string_free(g_string_append_c(text, '}'), FALSE);
}

/* The same for all ways of spacing and quoting it. */
static char *
squeeze(const char *text)
{
  g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
  GString *squeezed = g_string_new(NULL);
  for (const char *at = normal; *at != '\0'; at++)
    if (!g_ascii_isspace(*at) && *at != '"')
      g_string_append_c(squeezed, *at);
  g_string_replace(squeezed, "−", "-", 0);
  return g_string_free(squeezed, FALSE);
}

/* The items between the commas, without the braces round them all. */
static GPtrArray *
split(const KrSource *source)
{
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  g_autoptr(GArray) lexed = kr_lex(source, 0, source->length, strings);
  const KrToken *token = (const KrToken *)lexed->data;
  const KrToken *end = token + lexed->len - 1;
  if (token->kind == KR_TOKEN_OPEN_BRACE && end[-1].kind == KR_TOKEN_CLOSE_BRACE) {
    token++;
    end--;
  }
  GPtrArray *items = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GString) item = g_string_new(NULL);
  for (int depth = 0; token <= end; token++) {
    if (token == end || (depth == 0 && token->kind == KR_TOKEN_COMMA)) {
      if (item->len > 0)
        g_ptr_array_add(items, g_strdup(item->str));
      g_string_truncate(item, 0);
    } else if (token->kind == KR_TOKEN_STRING) {
      g_string_append_printf(item, "\"%s\"", token->text);
    } else if (token->kind != KR_TOKEN_NEWLINE) {
      if (token->kind >= KR_TOKEN_OPEN_PAREN && token->kind <= KR_TOKEN_CLOSE_ANGLE)
        depth += (token->kind - KR_TOKEN_OPEN_PAREN) % 2 == 0 ? 1 : -1;
      g_string_append_printf(item, "%s%.*s", item->len > 0 && token->follows_space ? " " : "",
                             (int)(token->span.end - token->span.start),
                             source->text + token->span.start);
    }
  }
  return items;
}

/* From a squeezed text to its world plus one, or to 0 if several worlds have it. */
static void
enter(GHashTable *index, const char *text, KrWorld world)
{
  char *key = squeeze(text);
  g_hash_table_insert(index, key,
                      GUINT_TO_POINTER(g_hash_table_contains(index, key) ? 0 : world + 1));
}

KrBitset *
kr_picks_read(const KrStep *step, const char *text, KrWatch *watch, GError **error)
{
  if (step->count > MOST_WORLDS || kr_model_is_symbolic(step->model)) {
    g_propagate_error(error, kr_error_new(KR_ERROR_LIMIT, KR_NO_SPAN,
                                          _("this model has too many worlds to pick from")));
    return NULL;
  }
  g_autoptr(GArray) worlds = kr_bitset_list(step->model->worlds, MOST_WORLDS);
  g_autoptr(GHashTable) addresses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) labelled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_auto(GStrv) labels = kr_label_worlds(step, worlds, watch, NULL);
  g_autoptr(GString) address = g_string_new(NULL);
  for (guint i = 0; i < worlds->len; i++) {
    const KrWorld world = g_array_index(worlds, KrWorld, i);
    append_address(g_string_truncate(address, 0), step, world);
    enter(addresses, address->str, world);
    if (labels != NULL)
      enter(labelled, labels[i], world);
  }

  g_autoptr(KrSource) source = kr_source_new_typed(text);
  g_autoptr(GPtrArray) items = split(source);
  g_autoptr(KrBitset) picked = kr_bitset_new(step->model->worlds->n_bits);
  for (guint i = 0; i < items->len; i++) {
    const char *item = items->pdata[i];
    g_autofree char *key = squeeze(item);
    gpointer found = item[0] != '"' ? g_hash_table_lookup(addresses, key) : NULL;
    found = found != NULL ? found : g_hash_table_lookup(labelled, key);
    if (found == NULL) {
      g_propagate_error(error, kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN,
                                            _("‘%s’ does not name one world of this step"), item));
      return NULL;
    }
    kr_bitset_add(picked, GPOINTER_TO_UINT(found) - 1);
  }
  return kr_watch_check(watch, error) ? g_steal_pointer(&picked) : NULL;
}
