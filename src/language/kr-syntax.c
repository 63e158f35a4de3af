#include "language/kr-syntax.h"

static void
free_node(gpointer data)
{
  KrSyntax *node = data;
  g_free(node->children);
  g_free(node);
}

static void
free_statement(gpointer data)
{
  KrStatement *statement = data;
  g_ptr_array_unref(statement->names);
  g_ptr_array_unref(statement->items);
  g_ptr_array_unref(statement->constants);
  g_ptr_array_unref(statement->body);
  g_free(statement->exercise);
  g_free(statement);
}

KrTree *
kr_tree_new(void)
{
  KrTree *self = g_new(KrTree, 1);
  *self = (KrTree){g_string_chunk_new(1024), g_ptr_array_new_with_free_func(free_node),
                   g_ptr_array_new_with_free_func(free_statement),
                   g_hash_table_new(g_str_hash, g_str_equal)};
  return self;
}

void
kr_tree_free(KrTree *self)
{
  g_string_chunk_free(self->strings);
  g_ptr_array_unref(self->nodes);
  g_ptr_array_unref(self->all_statements);
  g_hash_table_unref(self->doubtful_names);
  g_free(self);
}

KrSyntax *
kr_tree_add_node(KrTree *self, KrSyntaxKind kind, KrSpan span)
{
  KrSyntax *node = g_new(KrSyntax, 1);
  *node = (KrSyntax){.kind = kind, .span = span};
  g_ptr_array_add(self->nodes, node);
  return node;
}

KrStatement *
kr_tree_add_statement(KrTree *self, KrSpan span)
{
  KrStatement *statement = g_new(KrStatement, 1);
  *statement = (KrStatement){.span = span,
                             .names = g_ptr_array_new(),
                             .items = g_ptr_array_new(),
                             .constants = g_ptr_array_new(),
                             .body = g_ptr_array_new()};
  g_ptr_array_add(self->all_statements, statement);
  return statement;
}

void
kr_syntax_add_child(KrSyntax *parent, KrSyntax *child)
{
  const guint n = parent->n_children++;
  if ((n & (n - 1)) == 0)
    parent->children = g_renew(KrSyntax *, parent->children, MAX(n * 2, 1));
  parent->children[n] = child;
  parent->span.end = MAX(parent->span.end, MAX(child->span.end, child->brackets.end));
  if (child->brackets.end > 0)
    parent->span.start = MIN(parent->span.start, child->brackets.start);
}

KrLevel
kr_token_level(KrTokenKind kind)
{
  switch (kind) {
  case KR_TOKEN_UNION:
    return KR_LEVEL_UNION;
  case KR_TOKEN_SEMICOLON:
    return KR_LEVEL_SEQUENCE;
  case KR_TOKEN_IFF:
    return KR_LEVEL_IFF;
  case KR_TOKEN_IMPLIES:
    return KR_LEVEL_IMPLIES;
  case KR_TOKEN_OR:
  case KR_TOKEN_XOR:
    return KR_LEVEL_OR;
  case KR_TOKEN_AND:
    return KR_LEVEL_AND;
  case KR_TOKEN_DOTS:
    return KR_LEVEL_RANGE;
  case KR_TOKEN_PLUS:
  case KR_TOKEN_MINUS:
    return KR_LEVEL_SUM;
  case KR_TOKEN_TIMES:
  case KR_TOKEN_SLASH:
  case KR_TOKEN_MOD:
    return KR_LEVEL_PRODUCT;
  default:
    return kind >= KR_TOKEN_EQUAL && kind <= KR_TOKEN_NOT_IN ? KR_LEVEL_COMPARISON : KR_LEVEL_NONE;
  }
}

int
kr_token_nesting(KrTokenKind kind)
{
  if (kind < KR_TOKEN_OPEN_PAREN || kind > KR_TOKEN_CLOSE_ANGLE)
    return 0;
  return (kind - KR_TOKEN_OPEN_PAREN) % 2 == 0 ? 1 : -1;
}

KrTokenKind
kr_token_closer(KrTokenKind opener)
{
  return opener == KR_TOKEN_LESS ? KR_TOKEN_GREATER : opener + 1;
}

char *
kr_tokens_join(const KrSource *source, const KrToken *first, const KrToken *end)
{
  GString *text = g_string_new(NULL);
  for (const KrToken *token = first; token < end; token++) {
    if (token->kind <= KR_TOKEN_NEWLINE)
      continue;
    g_string_append(text, text->len > 0 && token->follows_space ? " " : "");
    g_string_append_len(text, source->text + token->span.start,
                        token->span.end - token->span.start);
  }
  return g_string_free(text, FALSE);
}
