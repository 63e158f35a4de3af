/* Statements that went wrong: saying why, and going on so that one mistake is one error. */
#include <glib/gi18n.h>

#include "language/kr-cursor.h"

static const char *
guess_keyword(const char *word)
{
  g_autofree const char **words = kr_statement_words();
  const char *meant = kr_nearest_word(word, words);
  /* "variables" and "parameter" are too far from their keywords to count as slips. */
  for (guint i = 0; meant == NULL && words[i] != NULL; i++)
    if (g_ascii_strncasecmp(word, words[i], strlen(words[i])) == 0)
      meant = words[i];
  return meant;
}

gboolean
kr_cursor_fail_to_start(KrCursor *self, const KrToken *first)
{
  const KrSymbolKind declared = kr_cursor_kind_of_token(self, first);
  const char *meant =
      first->is_word && declared == KR_SYMBOL_NONE ? guess_keyword(first->text) : NULL;
  const KrToken *verb = self->next > first ? self->next : kr_cursor_after(self, first);
  const char *meant_verb = declared != KR_SYMBOL_NONE && verb->is_word
                               ? kr_nearest_word(verb->text, (const char *[]){"sees", "says", NULL})
                               : NULL;
  if (meant != NULL)
    kr_cursor_fail(self, first->span, _("no statement begins with ‘%s’; did you mean ‘%s’?"),
                   first->text, meant);
  else if (meant_verb != NULL)
    kr_cursor_fail(self, verb->span, _("unexpected ‘%s’: did you mean ‘%s’?"), verb->text,
                   meant_verb);
  else if (first->kind == KR_TOKEN_INVALID)
    kr_cursor_fail(self, first->span, "%s", first->text);
  else if (first->kind == KR_TOKEN_SLASH)
    kr_cursor_fail(self, first->span, _("a comment begins with ‘#’"));
  else if (first->kind == KR_TOKEN_CLOSE_BRACE)
    kr_cursor_fail(self, first->span, _("no block is open here; remove this ‘}’"));
  else if (first->kind == KR_TOKEN_STRING)
    kr_cursor_fail(self, first->span,
                   _("a caption goes on the line of its step; for other text, write ‘note’ first"));
  else if (kr_token_level(first->kind) != KR_LEVEL_NONE && declared == KR_SYMBOL_NONE)
    kr_cursor_fail(self, first->span,
                   _("a line cannot begin with an operator; to continue the line above, end it "
                     "with ‘&’, ‘|’ or ‘->’, or put the whole formula in parentheses"));
  else
    kr_cursor_fail(self, first->span,
                   _("this is not a statement; begin it with a word such as ‘agents’, ‘var’, "
                     "‘announce’ or ‘ask’, "
                     "or with an agent and ‘sees’ or ‘says’"));
  return FALSE;
}

static gboolean
begins_statement(const KrCursor *self, const KrToken *token)
{
  return token->kind >= KR_TOKEN_AGENTS || kr_cursor_is_agent_and_verb(self, token);
}

/* Blocks are passed over whole. */
static void
skip_statement(KrCursor *self, const KrToken *first)
{
  guint depth = self->n_brackets;
  guint blocks = 0;
  for (; self->next->kind != KR_TOKEN_END; self->next++) {
    const KrToken *token = self->next;
    if (token->kind == KR_TOKEN_OPEN_BRACE && depth == 0 && token[1].kind == KR_TOKEN_NEWLINE)
      blocks++;
    else if (token->kind == KR_TOKEN_CLOSE_BRACE && depth == 0 && blocks > 0)
      blocks--;
    else if (kr_token_nesting(token->kind) != 0 &&
             (token->kind != KR_TOKEN_CLOSE_BRACE || depth > 0))
      depth = kr_token_nesting(token->kind) > 0 ? depth + 1 : MAX(depth, 1) - 1;
    else if ((token->kind == KR_TOKEN_CLOSE_BRACE && self->n_blocks > 0 && token > first) ||
             (token->kind == KR_TOKEN_NEWLINE && blocks == 0 &&
              (begins_statement(self, token + 1) ||
               (depth == 0 && !kr_token_continues_line(token - 1)))))
      return;
  }
}

void
kr_cursor_recover(KrCursor *self, const KrToken *first)
{
  const gboolean is_at_next_statement =
      self->next > first && self->next[-1].kind == KR_TOKEN_NEWLINE &&
      (self->next->kind >= KR_TOKEN_AGENTS ||
       (self->opener != NULL && (kr_token_follows_agent(kr_cursor_after(self, self->next)) ||
                                 self->next->kind == KR_TOKEN_CLOSE_BRACE)));
  if (!is_at_next_statement)
    skip_statement(self, first);

  const gboolean is_misspelt = first->kind < KR_TOKEN_AGENTS && first->is_word &&
                               kr_cursor_kind_of_token(self, first) == KR_SYMBOL_NONE;
  if (!is_misspelt && !kr_statement_declares(first->kind))
    return;
  for (const KrToken *token = first; token < self->next; token++)
    if (token->is_word)
      g_hash_table_add(self->tree->doubtful_names, (gpointer)token->text);
}

void
kr_cursor_check_indent(KrCursor *self, const KrStatement *compound)
{
  const KrStatement *body = compound->body->pdata[0];
  const KrToken *next = self->next;
  while (next->kind == KR_TOKEN_NEWLINE)
    next++;
  if (next->kind == KR_TOKEN_END || next->kind == KR_TOKEN_CLOSE_BRACE ||
      next->kind == KR_TOKEN_NOTE)
    return;
  const guint column = kr_source_column_at(self->source, body->span.start);
  if (column > kr_source_column_at(self->source, compound->span.start) &&
      column == kr_source_column_at(self->source, next->span.start))
    g_ptr_array_add(self->errors,
                    kr_error_new(KR_ERROR_WARNING, next->span,
                                 _("this line is indented, but a colon takes only one statement; "
                                   "put several in ‘{ }’")));
}
