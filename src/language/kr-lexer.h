/* Cuts text into tokens. All the spellings of an operator become one kind. */
#pragma once

#include "language/kr-source.h"

typedef enum {
  KR_TOKEN_END,
  KR_TOKEN_NEWLINE,
  KR_TOKEN_INVALID, /* text: what is wrong */
  KR_TOKEN_NAME,
  KR_TOKEN_NUMBER,
  KR_TOKEN_DECIMAL,
  KR_TOKEN_STRING,

  KR_TOKEN_OPEN_PAREN,
  KR_TOKEN_CLOSE_PAREN,
  KR_TOKEN_OPEN_BRACKET,
  KR_TOKEN_CLOSE_BRACKET,
  KR_TOKEN_OPEN_BRACE,
  KR_TOKEN_CLOSE_BRACE,
  KR_TOKEN_OPEN_ANGLE,
  KR_TOKEN_CLOSE_ANGLE,
  KR_TOKEN_COMMA,
  KR_TOKEN_COLON,
  KR_TOKEN_BANG,
  KR_TOKEN_DOT,
  KR_TOKEN_BECOMES,

  /* Between two operands. */
  KR_TOKEN_UNION,
  KR_TOKEN_SEMICOLON,
  KR_TOKEN_IFF,
  KR_TOKEN_IMPLIES,
  KR_TOKEN_OR,
  KR_TOKEN_XOR,
  KR_TOKEN_AND,
  KR_TOKEN_EQUAL,
  KR_TOKEN_UNEQUAL,
  KR_TOKEN_LESS,
  KR_TOKEN_AT_MOST,
  KR_TOKEN_GREATER,
  KR_TOKEN_AT_LEAST,
  KR_TOKEN_IN,
  KR_TOKEN_NOT_IN,
  KR_TOKEN_DOTS,
  KR_TOKEN_PLUS,
  KR_TOKEN_MINUS,
  KR_TOKEN_TIMES,
  KR_TOKEN_SLASH,
  KR_TOKEN_MOD,

  /* At the start of an operand. */
  KR_TOKEN_NOT,
  KR_TOKEN_TRUE,
  KR_TOKEN_FALSE,
  KR_TOKEN_WORLDS,
  KR_TOKEN_FOUND,
  KR_TOKEN_IF,
  KR_TOKEN_FORALL,
  KR_TOKEN_EXISTS,
  KR_TOKEN_COUNT,
  KR_TOKEN_SUM,
  KR_TOKEN_BOX,
  KR_TOKEN_DIAMOND,
  KR_TOKEN_K,
  KR_TOKEN_B,
  KR_TOKEN_M,
  KR_TOKEN_KW,
  KR_TOKEN_KV,
  KR_TOKEN_E,
  KR_TOKEN_D,
  KR_TOKEN_C,

  KR_TOKEN_THEN,
  KR_TOKEN_ELSE,
  KR_TOKEN_KNOWS,
  KR_TOKEN_BELIEVES,
  KR_TOKEN_DOES,
  KR_TOKEN_DOESNT,
  KR_TOKEN_KNOW,
  KR_TOKEN_BELIEVE,
  KR_TOKEN_THAT,
  KR_TOKEN_WHETHER,
  KR_TOKEN_SEES,
  KR_TOKEN_SAYS,
  KR_TOKEN_WHILE,
  KR_TOKEN_KEEPING,
  KR_TOKEN_WITHIN,

  /* At the start of a statement. */
  KR_TOKEN_AGENTS,
  KR_TOKEN_PARAM,
  KR_TOKEN_VAR,
  KR_TOKEN_WINDOW,
  KR_TOKEN_WHERE,
  KR_TOKEN_WORLD,
  KR_TOKEN_LOGIC,
  KR_TOKEN_ACTUAL,
  KR_TOKEN_TITLE,
  KR_TOKEN_LABEL,
  KR_TOKEN_LAYOUT,
  KR_TOKEN_PLACE,
  KR_TOKEN_FORMAT,
  KR_TOKEN_EVENT,
  KR_TOKEN_ACTION,
  KR_TOKEN_LET,
  KR_TOKEN_FOR,
  KR_TOKEN_NOTE,
  KR_TOKEN_STUDENT,
  KR_TOKEN_EXERCISE,
  KR_TOKEN_ANNOUNCE,
  KR_TOKEN_REVEAL,
  KR_TOKEN_WHISPER,
  KR_TOKEN_DO,
  KR_TOKEN_MINIMIZE,
  KR_TOKEN_KEEP,
  KR_TOKEN_REPEAT,
  KR_TOKEN_BRANCH,
  KR_TOKEN_ASK,
  KR_TOKEN_EXPECT,
  KR_TOKEN_SEARCH,
  KR_TOKEN_PLAN,
  KR_N_TOKEN_KINDS,
} KrTokenKind;

typedef struct {
  const char *text; /* a word in NFC, a number's digits, or a string's contents */
  KrSpan span;
  guint8 kind;
  guint8 is_word : 1; /* and so may be a declared name, whatever its kind */
  guint8 follows_space : 1;
  guint8 is_subscripted : 1; /* K_ */
} KrToken;

/* The tokens between two offsets, then KR_TOKEN_END. Their texts live in @strings. */
GArray *kr_lex(const KrSource *source, guint32 start, guint32 end, GStringChunk *strings);

/* The modal operator that @word begins with, and the length of its name; or KR_TOKEN_NAME. */
KrTokenKind kr_modal_prefix(const char *word, gsize longest, gsize *length);

/* The usual spelling, in ASCII where there is one. */
const char *kr_token_spelling(KrTokenKind kind);
/* The words that begin a statement, ending in NULL. Free only the array. */
const char **kr_statement_words(void);

gboolean kr_is_name_character(gunichar c);

static inline gboolean
kr_token_is_modal(KrTokenKind kind)
{
  return kind >= KR_TOKEN_K && kind <= KR_TOKEN_C;
}

/* Whether a statement of this kind makes a step. */
static inline gboolean
kr_token_makes_step(KrTokenKind kind)
{
  return kind == KR_TOKEN_SAYS || (kind >= KR_TOKEN_ANNOUNCE && kind <= KR_TOKEN_KEEP);
}

/* For a word that is known by where it stands, and is no keyword. */
static inline gboolean
kr_token_spells(const KrToken *token, const char *word)
{
  return token->kind == KR_TOKEN_NAME && g_ascii_strcasecmp(token->text, word) == 0;
}
