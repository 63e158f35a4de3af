/* Text as parsed, before names and types are checked. A tree owns all its nodes. */
#pragma once

#include "language/kr-lexer.h"

/* From loosest to tightest. */
typedef enum {
  KR_LEVEL_NONE,
  KR_LEVEL_UNION,
  KR_LEVEL_SEQUENCE,
  KR_LEVEL_IFF,
  KR_LEVEL_IMPLIES,
  KR_LEVEL_OR,
  KR_LEVEL_AND,
  KR_LEVEL_COMPARISON,
  KR_LEVEL_RANGE,
  KR_LEVEL_SUM,
  KR_LEVEL_PRODUCT,
  KR_LEVEL_OPERAND,
} KrLevel;

typedef enum {
  KR_SYNTAX_LITERAL, /* op: NUMBER, DECIMAL, STRING, TRUE, FALSE or FOUND; text */
  KR_SYNTAX_NAME,    /* text */
  KR_SYNTAX_CALL,    /* text; children: the arguments */
  KR_SYNTAX_INDEX,   /* children: the base and the index */
  KR_SYNTAX_TUPLE,
  KR_SYNTAX_SET,
  KR_SYNTAX_PREFIX,     /* op: NOT, MINUS or BANG; one child */
  KR_SYNTAX_CHAIN,      /* operators of one level; each child but the first has its joint */
  KR_SYNTAX_OPEN_RANGE, /* one child */
  KR_SYNTAX_IF,
  KR_SYNTAX_QUANTIFIER, /* op; children: bindings, then the body; extra: the guard */
  KR_SYNTAX_BINDING,    /* text; children: its set, index set or value, if it has one */
  KR_SYNTAX_MODAL,      /* op: a modal, BOX, DIAMOND or KNOWS; one child; extra: the agents */
  KR_SYNTAX_AFTER,      /* children: updates, whose joint is their opener, then the body */
  /* op: REVEAL or WHISPER, with the message as its child and any listeners, a SET, as extra; or DO,
   * with the action as its child and any event as extra: a NAME whose children are its indexes. */
  KR_SYNTAX_UPDATE,
  KR_SYNTAX_WORLDS, /* a child or none */
} KrSyntaxKind;

typedef struct KrSyntax KrSyntax;
struct KrSyntax {
  KrSyntaxKind kind;
  KrTokenKind op;
  KrTokenKind joint;
  KrSpan span;
  KrSpan brackets;    /* those around it, if any, which a leaf's span leaves out */
  gboolean is_worded; /* a modal or its negation, written as in "a doesn't know" */
  const char *text;
  KrSyntax *extra;
  guint n_children;
  KrSyntax **children;
};

typedef struct {
  /* A statement's first word. Otherwise SEES, SAYS, COLON for links, or INVALID after an error. */
  KrTokenKind kind;
  KrSpan span;         /* without the caption or the body */
  const char *text;    /* a caption, name or the like */
  const char *written; /* a story statement's text, on one line */
  GPtrArray *names;    /* the bindings that it declares, or the agents that act */
  GPtrArray *items;    /* for an event, its changes: each a TUPLE of a variable and its new value */
  KrSyntax *value;
  KrSyntax *guard;      /* after `if`, `while` or `keeping` */
  KrSyntax *bound;      /* after `within` */
  GPtrArray *constants; /* bindings for the names that its literal sets bring in */
  GPtrArray *body;
  KrTokenKind meant; /* the kind that an INVALID one began as */
  struct KrExercise *exercise;
} KrStatement;

typedef struct {
  GStringChunk *strings;
  GPtrArray *nodes;
  GPtrArray *all_statements;
  GHashTable *doubtful_names; /* that a statement with an error may have meant to declare */
} KrTree;

KrTree *kr_tree_new(void);
void kr_tree_free(KrTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrTree, kr_tree_free)

KrSyntax *kr_tree_add_node(KrTree *tree, KrSyntaxKind kind, KrSpan span);
KrStatement *kr_tree_add_statement(KrTree *tree, KrSpan span);
/* Also stretches the parent's span to the child's end. */
void kr_syntax_add_child(KrSyntax *parent, KrSyntax *child);

KrLevel kr_token_level(KrTokenKind kind);
/* 1 for an opening bracket, -1 for a closing one, and 0 for the rest, `<` and `>` among them. */
int kr_token_nesting(KrTokenKind kind);
/* What closes a bracket, or a `<` that opens an announcement. */
KrTokenKind kr_token_closer(KrTokenKind opener);
/* The text of the tokens from @first up to @end, on one line and without comments. */
char *kr_tokens_join(const KrSource *source, const KrToken *first, const KrToken *end);

static inline KrLevel
kr_syntax_level(const KrSyntax *node)
{
  return node->kind == KR_SYNTAX_CHAIN ? kr_token_level(node->children[1]->joint)
                                       : KR_LEVEL_OPERAND;
}

static inline const KrSyntax *
kr_syntax_last_child(const KrSyntax *node)
{
  return node->children[node->n_children - 1];
}

static inline gboolean
kr_statement_declares(KrTokenKind kind)
{
  return kind == KR_TOKEN_AGENTS || kind == KR_TOKEN_PARAM || kind == KR_TOKEN_VAR ||
         kind == KR_TOKEN_WORLD || kind == KR_TOKEN_LET || kind == KR_TOKEN_ACTION;
}
