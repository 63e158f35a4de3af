#include "language/exercise/kr-worksheet.h"

#include "language/edit/kr-lines.h"
#include "language/exercise/kr-clause.h"
#include "language/exercise/kr-exercise.h"
#include "language/kr-prose.h"

static void
clear_entry(gpointer data)
{
  KrEntry *entry = data;
  g_free(entry->name);
  g_free(entry->task);
  g_free(entry->formal_task);
  g_free(entry->answer);
  g_array_unref(entry->clauses);
}

static char *
join_without_spaces(const KrToken *token, const KrToken *end, gboolean has_strings)
{
  GString *text = g_string_new(NULL);
  for (; token < end; token++) {
    const char *word = token->text != NULL ? token->text : kr_token_spelling(token->kind);
    if (word != NULL && (has_strings || token->kind != KR_TOKEN_STRING))
      g_string_append(text, word);
  }
  return g_string_free(text, FALSE);
}

/* Returns the token after the exercise. */
static const KrToken *
add_entry(KrWorksheet *self, const KrToken *first)
{
  const KrToken *token = first + 1;
  while (token->kind != KR_TOKEN_OPEN_BRACE && token->kind > KR_TOKEN_NEWLINE)
    token++;
  token += token[0].kind == KR_TOKEN_NEWLINE && token[1].kind == KR_TOKEN_OPEN_BRACE;
  if (token->kind != KR_TOKEN_OPEN_BRACE || token == first + 1)
    return token;
  KrEntry entry = {.name = g_strdup(first[1].text),
                   .head = kr_span_join(first->span, token->span),
                   .clauses = g_array_new(FALSE, FALSE, sizeof(KrClause))};
  for (token++; !kr_token_ends_clauses(token);) {
    if (token->kind == KR_TOKEN_NEWLINE) {
      token++;
      continue;
    }
    const KrClause clause = kr_clause_scan(token);
    g_array_append_vals(entry.clauses, &(KrClause){.kind = clause.kind, .span = clause.span}, 1);
    if (clause.kind <= KR_CLAUSE_DRAW && entry.task == NULL) {
      entry.task = join_without_spaces(token + 1, clause.after, TRUE);
      entry.formal_task = join_without_spaces(token + 1, clause.after, FALSE);
    }
    if (clause.kind == KR_CLAUSE_ANSWER && entry.n_answers++ == 0)
      entry.answer = kr_clause_read(&clause, self->source);
    token = clause.after;
  }
  if (entry.answer != NULL && *entry.answer == '\0')
    g_clear_pointer(&entry.answer, g_free);
  entry.closer = token->span;
  if (token->kind != KR_TOKEN_CLOSE_BRACE)
    entry.closer.end = entry.closer.start;
  g_array_append_val(self->entries, entry);
  return token;
}

KrWorksheet *
kr_worksheet_new(const KrSource *source)
{
  KrWorksheet *self = g_new(KrWorksheet, 1);
  *self = (KrWorksheet){.source = kr_source_ref(source),
                        .entries = g_array_new(FALSE, FALSE, sizeof(KrEntry)),
                        .student_spans = g_array_new(FALSE, FALSE, sizeof(KrSpan))};
  g_array_set_clear_func(self->entries, clear_entry);
  g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
  g_autoptr(GArray) tokens = kr_lex(source, 0, source->length, strings);
  const KrToken *start = (const KrToken *)tokens->data;
  for (const KrToken *token = start; token->kind != KR_TOKEN_END;) {
    const gboolean is_first = token == start || token[-1].kind == KR_TOKEN_NEWLINE ||
                              token[-1].kind == KR_TOKEN_OPEN_BRACE ||
                              token[-1].kind == KR_TOKEN_COLON;
    if (is_first && kr_token_begins_exercise(token)) {
      token = add_entry(self, token);
      continue;
    }
    if (is_first && kr_token_begins_student(token)) {
      const KrSpan span = kr_span_join(token[0].span, token[1].span);
      g_array_append_val(self->student_spans, span);
      g_free(self->student);
      self->student = g_strdup(token[1].text);
    }
    if (is_first && token->kind == KR_TOKEN_TITLE && token[1].kind == KR_TOKEN_STRING &&
        token[2].kind == KR_TOKEN_NEWLINE && self->entries->len == 0) {
      self->student_place = token[2].span.end;
      g_free(self->title);
      self->title = g_strdup(token[1].text);
      self->is_translated = g_str_has_prefix(source->text + token[1].span.end, KR_TRANSLATED_MARK);
    }
    token++;
  }
  return self;
}

void
kr_worksheet_free(KrWorksheet *self)
{
  kr_source_unref(self->source);
  g_array_unref(self->entries);
  g_free(self->student);
  g_free(self->title);
  g_array_unref(self->student_spans);
  g_free(self);
}

const KrEntry *
kr_worksheet_find(const KrWorksheet *self, const char *name)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (g_str_equal(g_array_index(self->entries, KrEntry, i).name, name))
      return &g_array_index(self->entries, KrEntry, i);
  return NULL;
}

gboolean
kr_worksheet_is_translation_of(const KrWorksheet *self, const KrWorksheet *other)
{
  return (self->is_translated || other->is_translated) && g_strcmp0(self->title, other->title) != 0;
}

static guint32
skip_blanks_back(const char *text, guint32 at)
{
  while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t'))
    at--;
  return at;
}

static gboolean
is_line_start(const char *text, guint32 at)
{
  return at == 0 || text[at - 1] == '\n';
}

static char *
copy_indent(const KrSource *source, guint32 at)
{
  while (!is_line_start(source->text, at))
    at--;
  return g_strndup(source->text + at, strspn(source->text + at, " \t"));
}

/* With its line, if it has that to itself. */
static void
erase(GString *text, KrSpan span)
{
  const guint32 start = skip_blanks_back(text->str, span.start);
  const gboolean is_alone = is_line_start(text->str, start) && text->str[span.end] == '\n';
  g_string_erase(text, start, span.end - start + (is_alone ? 1 : 0));
}

static void
replace(GString *text, KrSpan span, const char *replacement)
{
  g_string_erase(text, span.start, span.end - span.start);
  g_string_insert(text, span.start, replacement);
}

static char *
write_bare_answer(const char *answer, gboolean is_block, const char *indent)
{
  g_auto(GStrv) lines = g_strsplit(answer, "\n", -1);
  g_autofree char *separator = g_strconcat("\n", indent, "    ", NULL);
  g_autofree char *joined = g_strjoinv(separator, lines);
  return is_block ? g_strconcat("answer {", separator, joined, "\n", indent, "  }", NULL)
                  : g_strconcat("answer ", joined, NULL);
}

/* Whether the clause would be read back whole, whatever line comes after it. */
static gboolean
reads_back(const char *clause)
{
  g_autofree char *text = g_strconcat(clause, "\nx\n", NULL);
  g_autoptr(KrSource) source = kr_source_new_typed(text);
  g_autoptr(GStringChunk) strings = g_string_chunk_new(64);
  g_autoptr(GArray) tokens = kr_lex(source, 0, source->length, strings);
  const KrClause read = kr_clause_scan((const KrToken *)tokens->data);
  return read.span.end == strlen(clause) && read.quoted == NULL;
}

static char *
write_answer_clause(const char *answer, gboolean is_block, const char *indent)
{
  g_autofree char *bare = write_bare_answer(answer, is_block, indent);
  if (reads_back(bare))
    return g_steal_pointer(&bare);
  GString *clause = g_string_new("answer ");
  kr_lines_append_quoted(clause, answer);
  return g_string_free(clause, FALSE);
}

static void
add_last_clause(GString *text, const KrEntry *entry, const char *clause, const char *indent)
{
  const guint32 start = skip_blanks_back(text->str, entry->closer.start);
  g_autofree char *lines = g_strconcat(is_line_start(text->str, start) ? "" : "\n", indent, "  ",
                                       clause, "\n", indent, NULL);
  replace(text, (KrSpan){start, entry->closer.start, KR_ORIGIN_FILE}, lines);
}

char *
kr_worksheet_write_answer(const KrWorksheet *self, const char *name, const char *answer,
                          gboolean is_block)
{
  const KrEntry *entry = kr_worksheet_find(self, name);
  if (entry == NULL)
    return NULL;
  GString *text = g_string_new(self->source->text);
  g_autofree char *indent = copy_indent(self->source, entry->head.start);
  g_autofree char *trimmed = g_strstrip(g_strdup(answer));
  g_autofree char *written =
      *trimmed != '\0' ? write_answer_clause(trimmed, is_block, indent) : NULL;
  for (guint i = entry->clauses->len; i > 0; i--) {
    const KrClause *clause = &g_array_index(entry->clauses, KrClause, i - 1);
    if (clause->kind == KR_CLAUSE_ANSWER && written != NULL)
      replace(text, clause->span, written);
    else if (clause->kind == KR_CLAUSE_ANSWER)
      erase(text, clause->span);
    if (clause->kind == KR_CLAUSE_ANSWER)
      g_clear_pointer(&written, g_free);
  }
  if (written != NULL)
    add_last_clause(text, entry, written, indent);
  return g_string_free(text, FALSE);
}

char *
kr_worksheet_write_student(const KrWorksheet *self, const char *student)
{
  GString *text = g_string_new(self->source->text);
  g_autofree char *trimmed = g_strstrip(g_strdup(student));
  g_autoptr(GString) statement = g_string_new("student ");
  kr_lines_append_quoted(statement, trimmed);
  for (guint i = self->student_spans->len; i > 0; i--) {
    const KrSpan span = g_array_index(self->student_spans, KrSpan, i - 1);
    if (i == 1 && *trimmed != '\0')
      replace(text, span, statement->str);
    else
      erase(text, span);
  }
  if (self->student_spans->len == 0 && *trimmed != '\0')
    g_string_insert(text, self->student_place, g_string_append_c(statement, '\n')->str);
  return g_string_free(text, FALSE);
}

static char *
remove_student(const char *text)
{
  g_autoptr(KrSource) source = kr_source_new_typed(text);
  g_autoptr(KrWorksheet) worksheet = kr_worksheet_new(source);
  return kr_worksheet_write_student(worksheet, "");
}

char *
kr_worksheet_write_unanswered(const KrWorksheet *self)
{
  g_autoptr(GString) text = g_string_new(self->source->text);
  for (guint e = self->entries->len; e > 0; e--) {
    const GArray *clauses = g_array_index(self->entries, KrEntry, e - 1).clauses;
    for (guint i = clauses->len; i > 0; i--)
      if (g_array_index(clauses, KrClause, i - 1).kind == KR_CLAUSE_ANSWER)
        erase(text, g_array_index(clauses, KrClause, i - 1).span);
  }
  return remove_student(text->str);
}

static void
append_blank_clauses(GString *text, const KrSource *source, const KrEntry *entry, const char *key)
{
  g_autofree char *indent = copy_indent(source, entry->head.start);
  for (guint i = 0; i < entry->clauses->len; i++) {
    const KrClause *clause = &g_array_index(entry->clauses, KrClause, i);
    if (clause->kind <= KR_CLAUSE_HINT)
      g_string_append_printf(text, "\n%s  %.*s", indent,
                             (int)(clause->span.end - clause->span.start),
                             source->text + clause->span.start);
  }
  if (key != NULL)
    g_string_append_printf(text, "\n%s  key \"%s\"", indent, key);
  g_string_append_printf(text, "\n%s", indent);
}

char *
kr_worksheet_write_blank(const KrWorksheet *self, GHashTable *keys)
{
  g_autoptr(GString) text = g_string_new(NULL);
  guint32 copied = 0;
  for (guint i = 0; i < self->entries->len; i++) {
    const KrEntry *entry = &g_array_index(self->entries, KrEntry, i);
    g_string_append_len(text, self->source->text + copied, entry->head.end - copied);
    append_blank_clauses(text, self->source, entry, g_hash_table_lookup(keys, entry->name));
    copied = entry->closer.start;
  }
  g_string_append(text, self->source->text + copied);
  return remove_student(text->str);
}
