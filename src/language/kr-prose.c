#include "language/kr-prose.h"

#include "language/edit/kr-lines.h"
#include "language/kr-lexer.h"

typedef struct {
  KrProseFunc translate;
  gconstpointer data;
  GString *text;
} Translator;

/* As one line of valid text; or NULL. */
static char *
look_up(const Translator *self, const char *english)
{
  const char *found = *english != '\0' ? self->translate(english, self->data) : english;
  if (found == english)
    return NULL;
  g_autofree char *valid = g_utf8_make_valid(found, -1);
  GString *line = g_string_new(NULL);
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
    const gunichar c = g_utf8_get_char(at);
    g_string_append_unichar(line, g_unichar_iscntrl(c) || g_unichar_isspace(c) ? ' ' : c);
  }
  return g_string_free(line, FALSE);
}

/* Between two tokens there is only white space and comments. */
static void
append_gap(const Translator *self, const char *at, const char *end)
{
  for (const char *sign = NULL; (sign = g_strstr_len(at, end - at, "# ")) != NULL;) {
    const char *words = sign + strlen("# ");
    g_autofree char *english = g_strndup(words, strcspn(words, "\n"));
    g_autofree char *translated = look_up(self, english);
    g_string_append_len(self->text, at, words - at);
    g_string_append(self->text, translated != NULL ? translated : english);
    at = MIN(words + strlen(english), end);
  }
  g_string_append_len(self->text, at, end - at);
}

KrSource *
kr_prose_translate(const KrSource *source, KrProseFunc translate, gconstpointer data)
{
  g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
  g_autoptr(GArray) tokens = kr_lex(source, 0, source->length, strings);
  g_autoptr(GString) text = g_string_sized_new(source->length);
  const Translator self = {translate, data, text};
  KrTokenKind previous = KR_TOKEN_NEWLINE;
  guint32 copied = 0;
  for (guint i = 0; i < tokens->len; i++) {
    const KrToken *token = &g_array_index(tokens, KrToken, i);
    append_gap(&self, source->text + copied, source->text + token->span.start);
    g_autofree char *translated = token->kind == KR_TOKEN_STRING && previous != KR_TOKEN_LABEL
                                      ? look_up(&self, token->text)
                                      : NULL;
    if (translated != NULL)
      kr_lines_append_quoted(text, translated);
    else
      g_string_append_len(text, source->text + token->span.start,
                          token->span.end - token->span.start);
    if (translated != NULL && previous == KR_TOKEN_TITLE && token[1].kind == KR_TOKEN_NEWLINE)
      g_string_append(text, KR_TRANSLATED_MARK);
    previous = token->kind;
    copied = token->span.end;
  }
  if (g_str_equal(text->str, source->text))
    return kr_source_ref(source);
  g_autoptr(GBytes) bytes = g_bytes_new(text->str, text->len);
  return kr_source_new(source->name, bytes, NULL);
}
