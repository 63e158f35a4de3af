/* The parts of the statements that describe a model: families, domains, links, labels and places.
 */
#include <glib/gi18n.h>

#include "language/kr-cursor.h"
#include "language/kr-typography.h"

static KrSyntax *
give_child(KrSyntax *binding, KrSyntax *child)
{
  if (child == NULL)
    return NULL;
  const KrSpan name = binding->span;
  kr_syntax_add_child(binding, child);
  binding->span = name;
  return binding;
}

KrSyntax *
kr_cursor_parse_name_or_family(KrCursor *self)
{
  KrSyntax *binding = kr_cursor_take_binding(self);
  if (binding == NULL || kr_cursor_peek(self)->kind != KR_TOKEN_OPEN_BRACKET)
    return binding;
  return give_child(binding, kr_cursor_parse_bracketed(self));
}

gboolean
kr_cursor_parse_var(KrCursor *self, KrStatement *statement)
{
  if (!kr_cursor_parse_several(self, statement->names, kr_cursor_parse_name_or_family))
    return FALSE;
  if (!kr_cursor_accept(self, KR_TOKEN_IN))
    return TRUE;
  self->constants = statement->constants;
  self->allows_open_range = TRUE;
  return kr_cursor_parse_value(self, &statement->value);
}

static KrSyntax *
parse_link_end(KrCursor *self)
{
  if (self->is_in_action)
    return kr_cursor_parse_event(self);
  KrSyntax *end = kr_cursor_take_binding(self);
  if (end != NULL)
    end->kind = KR_SYNTAX_NAME;
  return end;
}

/* "u -- v -> w" is a chain whose joints are MINUS and IMPLIES. */
KrSyntax *
kr_cursor_parse_path(KrCursor *self)
{
  KrSyntax *path = kr_tree_add_node(self->tree, KR_SYNTAX_CHAIN, kr_cursor_peek(self)->span);
  KrTokenKind joint = KR_TOKEN_MINUS;
  while (joint == KR_TOKEN_MINUS || joint == KR_TOKEN_IMPLIES || joint == KR_TOKEN_IFF) {
    if (path->n_children > 0) {
      /* Word processors turn two hyphens into one long dash. */
      const KrToken *sign = kr_cursor_take(self);
      if (joint == KR_TOKEN_MINUS && !kr_cursor_accept(self, KR_TOKEN_MINUS) &&
          sign->span.end == sign->span.start + 1)
        return kr_cursor_fail(self, sign->span, _("write a link with two hyphens, as in ‘u -- v’"));
    }
    KrSyntax *end = parse_link_end(self);
    if (end == NULL)
      return NULL;
    end->joint = joint == KR_TOKEN_IMPLIES ? joint : KR_TOKEN_MINUS;
    kr_syntax_add_child(path, end);
    joint = kr_cursor_peek(self)->kind;
  }
  return path->n_children > 1
             ? path
             : kr_cursor_fail_here(self, self->is_in_action
                                             ? _("expected ‘--’ or ‘->’ and another event")
                                             : _("expected ‘--’ or ‘->’ and another world"));
}

static guint32
find_closing_brace(const char *text, guint32 start, guint32 end)
{
  int depth = 1;
  for (; start < end; start++) {
    depth += (text[start] == '{') - (text[start] == '}');
    if (depth == 0)
      break;
  }
  return start;
}

/* The expressions are read in place, so that their errors point into the string. */
gboolean
kr_cursor_parse_label(KrCursor *self, KrStatement *statement)
{
  if (!kr_cursor_take_string(self, &statement->text))
    return FALSE;
  const char *text = self->source->text;
  const KrSpan string = self->last->span;
  guint32 start = (guint32)(g_utf8_next_char(text + string.start) - text);
  guint32 end = (guint32)(g_utf8_prev_char(text + string.end) - text);
  const gboolean is_french = g_utf8_get_char(text + string.start) == U'«';
  if (is_french && g_unichar_isspace(g_utf8_get_char(text + start)))
    start = (guint32)(g_utf8_next_char(text + start) - text);
  if (is_french && end > start && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(text + end))))
    end = (guint32)(g_utf8_prev_char(text + end) - text);
  g_autoptr(GString) words = g_string_new(NULL);
  for (guint32 at = start; at <= end; at++) {
    if (at < end && text[at] == '\\' && text[string.start] != '"' &&
        kr_is_double_quote(g_utf8_get_char(text + at + 1))) {
      g_string_append_c(words, '"');
      at = (guint32)(g_utf8_next_char(text + at + 1) - text) - 1;
      continue;
    }
    if (at < end && text[at] != '{') {
      at += text[at] == '\\' && strchr("\\\"{}", text[at + 1]) != NULL;
      g_string_append_c(words, text[at]);
      continue;
    }
    KrSyntax *literal = kr_tree_add_node(self->tree, KR_SYNTAX_LITERAL, string);
    literal->op = KR_TOKEN_STRING;
    literal->text = g_string_chunk_insert(self->tree->strings, words->str);
    g_ptr_array_add(statement->items, literal);
    g_string_truncate(words, 0);
    if (at == end)
      break;
    const guint32 closer = find_closing_brace(text, at + 1, end);
    if (closer == end)
      return kr_cursor_fail(self, (KrSpan){at, at + 1, string.origin},
                            _("this ‘%s’ is never closed; add ‘%s’"), "{", "}") != NULL;
    g_autoptr(GArray) tokens = kr_lex(self->source, at + 1, closer, self->tree->strings);
    KrCursor inner = *self;
    inner.next = (const KrToken *)tokens->data;
    inner.last = NULL;
    KrSyntax *value = kr_cursor_parse_to_end(&inner);
    if (value == NULL)
      return FALSE;
    g_ptr_array_add(statement->items, value);
    at = closer;
  }
  return TRUE;
}

gboolean
kr_cursor_parse_place(KrCursor *self, KrStatement *statement)
{
  if (kr_cursor_after(self, kr_cursor_peek(self))->kind == KR_TOKEN_COLON) {
    statement->value = parse_link_end(self);
    if (statement->value == NULL || !kr_cursor_expect(self, KR_TOKEN_COLON))
      return FALSE;
  }
  if (!kr_cursor_parse_several(self, statement->items, kr_cursor_parse_item))
    return FALSE;
  return statement->items->len == 2 ||
         kr_cursor_fail(self, kr_span_join(statement->span, self->last->span),
                        _("a place has two coordinates, as in ‘place u: 2, 1’"));
}
