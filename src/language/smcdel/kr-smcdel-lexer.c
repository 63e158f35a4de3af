#include "language/smcdel/kr-smcdel-lexer.h"

#include <string.h>

#include "language/smcdel/kr-smcdel.h"

typedef struct {
  const char *text;
  KrSmcdelTokenKind kind;
} Spelling;

/* clang-format off */
/* The first match wins. Word processors put other dashes in place of hyphens. */
static const Spelling symbols[] = {
  {",", KR_SMCDEL_COMMA}, {"(", KR_SMCDEL_OPEN_PAREN}, {")", KR_SMCDEL_CLOSE_PAREN},
  {"~", KR_SMCDEL_NOT}, {"&", KR_SMCDEL_AND}, {"|", KR_SMCDEL_OR}, {":", KR_SMCDEL_COLON},
  {"[", KR_SMCDEL_OPEN_BRACKET}, {"]", KR_SMCDEL_CLOSE_BRACKET},
  {"{", KR_SMCDEL_OPEN_BRACE}, {"}", KR_SMCDEL_CLOSE_BRACE},
  {"<->", KR_SMCDEL_DOUBLE_ARROW}, {"↔", KR_SMCDEL_DOUBLE_ARROW},
  {"<", KR_SMCDEL_OPEN_ANGLE}, {">", KR_SMCDEL_CLOSE_ANGLE},
  {"!", KR_SMCDEL_BANG}, {"?", KR_SMCDEL_QUERY},
  {"¬", KR_SMCDEL_NOT}, {"∧", KR_SMCDEL_AND}, {"∨", KR_SMCDEL_OR},
  {"->", KR_SMCDEL_IMPLIES}, {"→", KR_SMCDEL_IMPLIES}, {"−>", KR_SMCDEL_IMPLIES},
  {"–>", KR_SMCDEL_IMPLIES}, {"‑>", KR_SMCDEL_IMPLIES},
  {"--", KR_SMCDEL_COMMENT}, {"−−", KR_SMCDEL_COMMENT}, {"‑‑", KR_SMCDEL_COMMENT},
  {"–", KR_SMCDEL_COMMENT}, {"—", KR_SMCDEL_COMMENT},
};

static const Spelling words[] = {
  {"VARS", KR_SMCDEL_VARS}, {"LAW", KR_SMCDEL_LAW}, {"OBS", KR_SMCDEL_OBS},
  {"VALID?", KR_SMCDEL_VALID}, {"WHERE?", KR_SMCDEL_WHERE}, {"TRUE?", KR_SMCDEL_TRUE},
  {"Top", KR_SMCDEL_TOP}, {"Bot", KR_SMCDEL_BOT}, {"not", KR_SMCDEL_NOT}, {"Not", KR_SMCDEL_NOT},
  {"iff", KR_SMCDEL_IFF}, {"AND", KR_SMCDEL_ALL_OF}, {"OR", KR_SMCDEL_ANY_OF},
  {"XOR", KR_SMCDEL_ODD_OF}, {"ONEOF", KR_SMCDEL_ONE_OF}, {"Forall", KR_SMCDEL_FORALL},
  {"ForAll", KR_SMCDEL_FORALL}, {"Exists", KR_SMCDEL_EXISTS}, {"K", KR_SMCDEL_K},
  {"Kw", KR_SMCDEL_KW}, {"knows", KR_SMCDEL_KNOWS}, {"comknow", KR_SMCDEL_COMKNOW},
  {"distknow", KR_SMCDEL_DISTKNOW},
};
/* clang-format on */

static gsize
match(const char *at, const char *text)
{
  return at[0] == text[0] && strncmp(at, text, strlen(text)) == 0 ? strlen(text) : 0;
}

static const char *
skip_space(const char *at)
{
  while (g_ascii_isspace(*at) || ((guchar)*at >= 0x80 && (g_unichar_isspace(g_utf8_get_char(at)) ||
                                                          g_utf8_get_char(at) == 0xfeff)))
    at = g_utf8_next_char(at);
  return at;
}

/* A verb is a name unless "that" or "whether" follows. */
static const char *
finish_verb(const char *end, KrSmcdelToken *token)
{
  const char *next = skip_space(end);
  token->is_whether = match(next, "whether") > 0;
  const gsize length = match(next, token->is_whether ? "whether" : "that");
  if (length == 0)
    token->kind = KR_SMCDEL_NAME;
  return length > 0 ? next + length : end;
}

static const char *
scan_word(const char *start, KrSmcdelToken *token)
{
  const char *end = start;
  while (g_ascii_isalnum(*end))
    end++;
  token->kind = KR_SMCDEL_NAME;
  for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
    const gsize length = match(start, words[i].text);
    if (start + length < end)
      continue;
    token->kind = words[i].kind;
    const gboolean is_verb = token->kind >= KR_SMCDEL_KNOWS && token->kind <= KR_SMCDEL_DISTKNOW;
    return is_verb ? finish_verb(end, token) : start + length;
  }
  return end;
}

static const char *
scan_symbol(const char *start, KrSmcdelToken *token)
{
  for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++) {
    const gsize length = match(start, symbols[i].text);
    if (length == 0)
      continue;
    token->kind = symbols[i].kind;
    return start + (token->kind == KR_SMCDEL_COMMENT ? strcspn(start, "\n") : length);
  }
  token->kind = KR_SMCDEL_INVALID;
  return g_utf8_next_char(start);
}

KrSmcdelToken
kr_smcdel_scan(const KrSource *source, guint32 offset)
{
  const char *start = skip_space(source->text + offset);
  const char *end = start;
  KrSmcdelToken token = {.kind = KR_SMCDEL_END};
  if (g_ascii_isdigit(*start)) {
    token.kind = KR_SMCDEL_NUMBER;
    while (g_ascii_isdigit(*end))
      end++;
  } else if (*start != '\0') {
    end = g_ascii_isalpha(*start) ? scan_word(start, &token) : scan_symbol(start, &token);
  }
  token.span =
      (KrSpan){(guint32)(start - source->text), (guint32)(end - source->text), source->origin};
  return token;
}

KrSmcdelToken
kr_smcdel_next(const KrSource *source, guint32 offset)
{
  KrSmcdelToken token = kr_smcdel_scan(source, offset);
  while (token.kind == KR_SMCDEL_COMMENT)
    token = kr_smcdel_scan(source, token.span.end);
  return token;
}

const char *
kr_smcdel_spelling(KrSmcdelTokenKind kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++)
    if (symbols[i].kind == kind)
      return symbols[i].text;
  for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
    if (words[i].kind == kind)
      return words[i].text;
  return NULL;
}

char *
kr_smcdel_excerpt(const KrSource *source, KrSpan span)
{
  GString *text = g_string_new(NULL);
  for (guint32 at = span.start; at < span.end;) {
    const KrSpan token = kr_smcdel_next(source, at).span;
    if (token.start > at)
      g_string_append_c(text, ' ');
    g_string_append_len(text, source->text + token.start, token.end - token.start);
    at = token.end;
  }
  return g_strdelimit(g_string_free(text, FALSE), "\t\n", ' ');
}

gboolean
kr_smcdel_recognise(const KrSource *source)
{
  return kr_smcdel_next(source, 0).kind == KR_SMCDEL_VARS;
}

KrJobKind
kr_smcdel_job_kind(const char *written)
{
  for (KrJobKind kind = KR_JOB_VALID; written != NULL && kind <= KR_JOB_TRUE; kind++)
    if (match(written, kr_smcdel_spelling(KR_SMCDEL_VALID + (kind - KR_JOB_VALID))) > 0)
      return kind;
  return KR_JOB_NONE;
}
