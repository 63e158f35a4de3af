#include "session/document/kr-story-edit.h"

#include <glib/gi18n.h>

#include "language/edit/kr-lines.h"
#include "session/kr-utterance.h"

/* A statement, by the block that holds it. */
typedef struct {
  const KrStatement *block;
  guint index;
} Spot;

static const KrStatement *
statement_at(Spot spot)
{
  return spot.block->body->pdata[spot.index];
}

static gboolean
is_loop(const KrStatement *statement)
{
  return statement->kind == KR_TOKEN_FOR || statement->kind == KR_TOKEN_REPEAT;
}

/* Whether the model after it may differ from the one before. */
static gboolean
makes_steps(const KrStatement *statement)
{
  const KrTokenKind kind = statement->kind;
  for (guint i = 0; is_loop(statement) && i < statement->body->len; i++)
    if (makes_steps(statement->body->pdata[i]))
      return TRUE;
  return statement->written != NULL && kind != KR_TOKEN_ASK && kind != KR_TOKEN_EXPECT &&
         kind != KR_TOKEN_SEARCH && kind != KR_TOKEN_PLAN && kind != KR_TOKEN_NOTE;
}

static const KrStatement *
whole_file(const KrProgram *program)
{
  return program->tree->all_statements->pdata[0];
}

/* The spots from the top of the file down to the statement of @step; none for the start. */
static GArray *
find_path(const KrStep *step)
{
  GArray *path = g_array_new(FALSE, FALSE, sizeof(Spot));
  Spot spot = {whole_file(step->program), 0};
  while (step->instruction != NULL && spot.block->body->len > 0) {
    spot.index = spot.block->body->len - 1;
    while (spot.index > 0 && statement_at(spot)->span.start > step->instruction->span.start)
      spot.index--;
    g_array_append_val(path, spot);
    spot.block = statement_at(spot);
  }
  return path;
}

static Spot
find_unit(const KrStep *step)
{
  g_autoptr(GArray) path = find_path(step);
  const Spot *spot = &g_array_index(path, Spot, path->len - 1);
  while (is_loop(spot->block) && spot->block->body->len == 1)
    spot--;
  return *spot;
}

static guint32
end_of_line(const KrSource *source, guint32 at)
{
  return at + (guint32)strcspn(source->text + at, "\n");
}

static guint32
start_of_line(const KrSource *source, guint32 at)
{
  return g_array_index(source->line_starts, guint32, kr_source_line_at(source, at) - 1);
}

/* The first token from @at, passing over colons and, if @goes_on, the ends of lines. */
static KrToken
peek(const KrSource *source, guint32 at, gboolean goes_on)
{
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  for (;; at = end_of_line(source, at) + 1) {
    g_autoptr(GArray) tokens = kr_lex(source, at, end_of_line(source, at), strings);
    const KrToken *token = &g_array_index(tokens, KrToken, 0);
    token += token->kind == KR_TOKEN_COLON;
    if (token->kind > KR_TOKEN_NEWLINE || !goes_on || end_of_line(source, at) == source->length)
      return (KrToken){.span = token->span, .kind = token->kind};
  }
}

/* With its caption or its body. */
static guint32
end_of(const KrSource *source, const KrStatement *statement)
{
  const GPtrArray *body = statement->body;
  const gboolean is_block = is_loop(statement) || statement->kind == KR_TOKEN_BRANCH ||
                            statement->kind == KR_TOKEN_ACTION;
  const KrToken next = peek(source, statement->span.end, is_block);
  if (!is_block)
    return next.kind == KR_TOKEN_STRING ? next.span.end : statement->span.end;
  const guint32 end = body->len > 0 ? end_of(source, body->pdata[body->len - 1]) : next.span.end;
  return next.kind == KR_TOKEN_OPEN_BRACE ? peek(source, end, TRUE).span.end : end;
}

/* Otherwise a closing brace follows. */
static gboolean
ends_line(const KrSource *source, guint32 at)
{
  return peek(source, at, FALSE).kind <= KR_TOKEN_NEWLINE;
}

static gboolean
starts_line(const KrSource *source, guint32 at)
{
  const guint32 start = start_of_line(source, at);
  return start + strspn(source->text + start, " \t") == at;
}

static KrSpan
span_with_notes(const KrSource *source, Spot spot)
{
  const guint32 start = statement_at(spot)->span.start;
  while (spot.index + 1 < spot.block->body->len &&
         statement_at((Spot){spot.block, spot.index + 1})->kind == KR_TOKEN_NOTE)
    spot.index++;
  return (KrSpan){start, end_of(source, statement_at(spot)), source->origin};
}

static char *
splice(const KrSource *source, guint32 start, guint32 end, const char *inserted)
{
  GString *text = g_string_new_len(source->text, start);
  return g_string_free(g_string_append(g_string_append(text, inserted), source->text + end), FALSE);
}

char *
kr_story_edit_caption(const KrStep *step, const char *caption)
{
  const KrSource *source = step->program->source;
  const guint32 end = step->instruction->span.end;
  const KrToken old = peek(source, end, FALSE);
  const gboolean has_old = old.kind == KR_TOKEN_STRING;
  const gboolean keeps_gap = has_old && *caption != '\0';
  g_autoptr(GString) text = g_string_new(keeps_gap || *caption == '\0' ? "" : " ");
  if (*caption != '\0')
    kr_lines_append_quoted(text, caption);
  return splice(source, keeps_gap ? old.span.start : end, has_old ? old.span.end : end, text->str);
}

char *
kr_story_edit_delete(const KrStep *step)
{
  const KrSource *source = step->program->source;
  const Spot spot = find_unit(step);
  const KrSpan span = span_with_notes(source, spot);
  /* After `branch "name":` something must follow. */
  if (spot.block->kind == KR_TOKEN_BRANCH &&
      peek(source, spot.block->span.end, TRUE).kind != KR_TOKEN_OPEN_BRACE)
    return splice(source, spot.block->span.end, span.end, " {}");
  if (!starts_line(source, span.start) || !ends_line(source, span.end))
    return splice(source, span.start, span.end, "");
  return splice(source, start_of_line(source, span.start),
                MIN(end_of_line(source, span.end) + 1, source->length), "");
}

/* Its index is out of range if there is none. */
static Spot
find_neighbour(Spot spot, int direction)
{
  do
    spot.index += (guint)direction;
  while (spot.index < spot.block->body->len && !makes_steps(statement_at(spot)));
  return spot;
}

gboolean
kr_story_edit_can_move(const KrStep *step, int direction)
{
  const Spot other = find_neighbour(find_unit(step), direction);
  return other.index < other.block->body->len;
}

char *
kr_story_edit_move(const KrStep *step, int direction)
{
  if (!kr_story_edit_can_move(step, direction))
    return NULL;
  const KrSource *source = step->program->source;
  const Spot spot = find_unit(step);
  const Spot other = find_neighbour(spot, direction);
  KrSpan first = span_with_notes(source, direction > 0 ? spot : other);
  KrSpan second = span_with_notes(source, direction > 0 ? other : spot);
  if (ends_line(source, second.end)) { /* then each takes its comment along */
    first.end = end_of_line(source, first.end);
    second.end = end_of_line(source, second.end);
  }
  g_autoptr(GString) text =
      g_string_new_len(source->text + second.start, second.end - second.start);
  g_string_append_len(text, source->text + first.end, second.start - first.end);
  g_string_append_len(text, source->text + first.start, first.end - first.start);
  return splice(source, first.start, second.end, text->str);
}

/* The statement that leaves the model as @step has it. FALSE in the middle of a loop. */
static gboolean
find_anchor(const KrStory *story, const KrStep *step, Spot *anchor)
{
  g_autoptr(GArray) path = find_path(step);
  const Spot *spots = (const Spot *)path->data;
  *anchor = (Spot){whole_file(story->program), G_MAXUINT};
  guint level = 0;
  while (level + 1 < path->len && !is_loop(statement_at(spots[level])))
    level++;
  if (path->len > 0)
    *anchor = spots[level];
  for (guint i = level + 1; i < path->len; i++)
    if (!is_loop(spots[i].block))
      return FALSE;
  if (level + 1 >= path->len)
    return TRUE;
  if (step->number + 1 == story->steps->len)
    return TRUE;
  g_autoptr(GArray) next = find_path(story->steps->pdata[step->number + 1]);
  return next->len <= level ||
         statement_at(g_array_index(next, Spot, level)) != statement_at(*anchor);
}

/* The steps from an anchor to @try, each on a new line. Rounds of a loop are written out. */
static char *
write_steps(const KrStep *from, const KrStep *try, const char *indent)
{
  GString *text = g_string_new(NULL);
  for (const KrStep *step = try; step != from; step = step->parent) {
    g_autofree char *statement = kr_step_write_statement(step);
    g_autofree char *line_start = g_strconcat("\n", indent, NULL);
    g_autoptr(GString) lines = g_string_append(g_string_new("\n"), statement);
    g_string_replace(lines, "\n", line_start, 0);
    g_string_prepend(text, lines->str);
  }
  return g_string_free(text, FALSE);
}

static guint
count_line_ends(const char *text)
{
  guint n = 0;
  for (; *text != '\0'; text++)
    n += *text == '\n';
  return n;
}

char *
kr_story_edit_keep(const KrStory *story, const KrStep *try, guint *line)
{
  const KrSource *source = story->program->source;
  const KrStep *from = try;
  Spot anchor;
  while (from->number == KR_NOT_IN_STORY || !find_anchor(story, from, &anchor))
    from = from->parent;
  const Spot next = find_neighbour(anchor, 1);
  const gboolean is_branch = next.index < next.block->body->len;
  const KrStatement *before = statement_at((Spot){next.block, MAX(next.index, 1) - 1});
  const char *margin = source->text + start_of_line(source, before->span.start);
  g_autofree char *indent = g_strdup_printf("%.*s%s", (int)strspn(margin, " \t"), margin,
                                            starts_line(source, before->span.start) ? "" : "  ");
  g_autofree char *inner = g_strconcat(indent, is_branch ? "  " : "", NULL);
  g_autofree char *steps = write_steps(from, try, inner);
  g_autoptr(GString) text = g_string_new(NULL);
  if (is_branch) {
    g_string_append_printf(text, "\n%sbranch ", indent);
    kr_lines_append_quoted(text, _("Another way"));
    g_string_append(text, " {");
  }
  g_string_append(text, steps);
  guint32 at = next.index > 0 ? end_of(source, before) : 0;
  at = at > 0 && ends_line(source, at) ? end_of_line(source, at) : at;
  *line = kr_source_line_at(source, at) + count_line_ends(text->str);
  if (is_branch)
    g_string_append_printf(text, "\n%s}%s", indent, at == 0 ? "\n" : "");
  if (next.block->kind != KR_TOKEN_BRANCH ||
      peek(source, next.block->span.end, TRUE).kind == KR_TOKEN_OPEN_BRACE)
    return splice(source, at, at, text->str);
  /* A branch of one statement needs braces to hold more. */
  const guint32 start = before->span.start;
  g_autofree char *braced =
      g_strdup_printf("{ %.*s%s }", (int)(at - start), source->text + start, text->str);
  return splice(source, start, at, braced);
}
