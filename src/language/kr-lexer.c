#include "language/kr-lexer.h"

#include <glib/gi18n.h>
#include <string.h>

#include "language/kr-advice.h"
#include "language/kr-typography.h"

typedef struct {
  const char *text;
  KrTokenKind kind;
} Spelling;

/* clang-format off */
/* The first spelling of a kind is the usual one. kr-typography.h adds arrows and stand-ins. */
static const Spelling symbols[] = {
  {"(", KR_TOKEN_OPEN_PAREN}, {")", KR_TOKEN_CLOSE_PAREN}, {"[", KR_TOKEN_OPEN_BRACKET},
  {"]", KR_TOKEN_CLOSE_BRACKET}, {"{", KR_TOKEN_OPEN_BRACE}, {"}", KR_TOKEN_CLOSE_BRACE},
  {"⟨", KR_TOKEN_OPEN_ANGLE}, {"\u2329", KR_TOKEN_OPEN_ANGLE}, {"\u3008", KR_TOKEN_OPEN_ANGLE},
  {"⟩", KR_TOKEN_CLOSE_ANGLE}, {"\u232a", KR_TOKEN_CLOSE_ANGLE}, {"\u3009", KR_TOKEN_CLOSE_ANGLE},
  {"\\langle", KR_TOKEN_OPEN_ANGLE}, {"\\rangle", KR_TOKEN_CLOSE_ANGLE},
  {"\\{", KR_TOKEN_OPEN_BRACE}, {"\\}", KR_TOKEN_CLOSE_BRACE},
  {",", KR_TOKEN_COMMA}, {":", KR_TOKEN_COLON}, {";", KR_TOKEN_SEMICOLON}, {"!", KR_TOKEN_BANG},
  {".", KR_TOKEN_DOT}, {":=", KR_TOKEN_BECOMES}, {"≔", KR_TOKEN_BECOMES},
  {"∪", KR_TOKEN_UNION}, {"\\cup", KR_TOKEN_UNION},
  {"<->", KR_TOKEN_IFF}, {"<=>", KR_TOKEN_IFF}, {"<-->", KR_TOKEN_IFF}, {"<==>", KR_TOKEN_IFF},
  {"\\leftrightarrow", KR_TOKEN_IFF}, {"\\Leftrightarrow", KR_TOKEN_IFF}, {"\\iff", KR_TOKEN_IFF},
  {"->", KR_TOKEN_IMPLIES}, {"=>", KR_TOKEN_IMPLIES}, {"-->", KR_TOKEN_IMPLIES},
  {"==>", KR_TOKEN_IMPLIES}, {"\\to", KR_TOKEN_IMPLIES}, {"\\rightarrow", KR_TOKEN_IMPLIES},
  {"\\Rightarrow", KR_TOKEN_IMPLIES}, {"\\implies", KR_TOKEN_IMPLIES},
  {"⊕", KR_TOKEN_XOR}, {"\\oplus", KR_TOKEN_XOR},
  {"|", KR_TOKEN_OR}, {"||", KR_TOKEN_OR}, {"∨", KR_TOKEN_OR}, {"\\/", KR_TOKEN_OR},
  {"\\lor", KR_TOKEN_OR}, {"\\vee", KR_TOKEN_OR},
  {"&", KR_TOKEN_AND}, {"&&", KR_TOKEN_AND}, {"∧", KR_TOKEN_AND}, {"/\\", KR_TOKEN_AND},
  {"\\land", KR_TOKEN_AND}, {"\\wedge", KR_TOKEN_AND},
  {"~", KR_TOKEN_NOT}, {"¬", KR_TOKEN_NOT}, {"\\neg", KR_TOKEN_NOT}, {"\\lnot", KR_TOKEN_NOT},
  {"=", KR_TOKEN_EQUAL}, {"==", KR_TOKEN_EQUAL},
  {"!=", KR_TOKEN_UNEQUAL}, {"≠", KR_TOKEN_UNEQUAL}, {"\\neq", KR_TOKEN_UNEQUAL},
  {"=/=", KR_TOKEN_UNEQUAL},
  {"<", KR_TOKEN_LESS}, {">", KR_TOKEN_GREATER},
  {"<=", KR_TOKEN_AT_MOST}, {"≤", KR_TOKEN_AT_MOST}, {"\\leq", KR_TOKEN_AT_MOST},
  {">=", KR_TOKEN_AT_LEAST}, {"≥", KR_TOKEN_AT_LEAST}, {"\\geq", KR_TOKEN_AT_LEAST},
  {"∈", KR_TOKEN_IN}, {"\\in", KR_TOKEN_IN},
  {"∉", KR_TOKEN_NOT_IN}, {"\\notin", KR_TOKEN_NOT_IN}, {"..", KR_TOKEN_DOTS}, {"…", KR_TOKEN_DOTS},
  {"\\ne", KR_TOKEN_UNEQUAL}, {"=\u0338", KR_TOKEN_UNEQUAL}, {"∈\u0338", KR_TOKEN_NOT_IN},
  {"⩽", KR_TOKEN_AT_MOST}, {"\\le", KR_TOKEN_AT_MOST},
  {"⩾", KR_TOKEN_AT_LEAST}, {"\\ge", KR_TOKEN_AT_LEAST}, {"...", KR_TOKEN_DOTS},
  {"+", KR_TOKEN_PLUS}, {"-", KR_TOKEN_MINUS}, {"*", KR_TOKEN_TIMES}, {"×", KR_TOKEN_TIMES},
  {"/", KR_TOKEN_SLASH},
  {"⊤", KR_TOKEN_TRUE}, {"\\top", KR_TOKEN_TRUE}, {"⊥", KR_TOKEN_FALSE}, {"\\bot", KR_TOKEN_FALSE},
  {"∀", KR_TOKEN_FORALL}, {"∃", KR_TOKEN_EXISTS},
  {"\\forall", KR_TOKEN_FORALL}, {"\\exists", KR_TOKEN_EXISTS},
  {"[]", KR_TOKEN_BOX}, {"□", KR_TOKEN_BOX}, {"◻", KR_TOKEN_BOX}, {"\\Box", KR_TOKEN_BOX},
  {"<>", KR_TOKEN_DIAMOND}, {"◇", KR_TOKEN_DIAMOND}, {"◊", KR_TOKEN_DIAMOND},
  {"\\Diamond", KR_TOKEN_DIAMOND},
};

static const Spelling keywords[] = {
  {"union", KR_TOKEN_UNION}, {"iff", KR_TOKEN_IFF}, {"or", KR_TOKEN_OR}, {"xor", KR_TOKEN_XOR},
  {"and", KR_TOKEN_AND}, {"in", KR_TOKEN_IN}, {"mod", KR_TOKEN_MOD}, {"not", KR_TOKEN_NOT},
  {"true", KR_TOKEN_TRUE}, {"false", KR_TOKEN_FALSE}, {"worlds", KR_TOKEN_WORLDS},
  {"found", KR_TOKEN_FOUND}, {"if", KR_TOKEN_IF}, {"then", KR_TOKEN_THEN}, {"else", KR_TOKEN_ELSE},
  {"forall", KR_TOKEN_FORALL}, {"exists", KR_TOKEN_EXISTS}, {"count", KR_TOKEN_COUNT},
  {"sum", KR_TOKEN_SUM}, {"knows", KR_TOKEN_KNOWS}, {"believes", KR_TOKEN_BELIEVES},
  {"does", KR_TOKEN_DOES}, {"doesn't", KR_TOKEN_DOESNT}, {"know", KR_TOKEN_KNOW},
  {"believe", KR_TOKEN_BELIEVE}, {"that", KR_TOKEN_THAT}, {"whether", KR_TOKEN_WHETHER},
  {"sees", KR_TOKEN_SEES}, {"says", KR_TOKEN_SAYS}, {"while", KR_TOKEN_WHILE},
  {"keeping", KR_TOKEN_KEEPING}, {"within", KR_TOKEN_WITHIN}, {"agents", KR_TOKEN_AGENTS},
  {"param", KR_TOKEN_PARAM}, {"var", KR_TOKEN_VAR}, {"window", KR_TOKEN_WINDOW},
  {"where", KR_TOKEN_WHERE}, {"world", KR_TOKEN_WORLD}, {"logic", KR_TOKEN_LOGIC},
  {"actual", KR_TOKEN_ACTUAL}, {"title", KR_TOKEN_TITLE}, {"label", KR_TOKEN_LABEL},
  {"layout", KR_TOKEN_LAYOUT}, {"place", KR_TOKEN_PLACE}, {"format", KR_TOKEN_FORMAT},
  {"let", KR_TOKEN_LET}, {"for", KR_TOKEN_FOR}, {"note", KR_TOKEN_NOTE},
  {"announce", KR_TOKEN_ANNOUNCE}, {"repeat", KR_TOKEN_REPEAT}, {"branch", KR_TOKEN_BRANCH},
  {"ask", KR_TOKEN_ASK}, {"expect", KR_TOKEN_EXPECT}, {"search", KR_TOKEN_SEARCH},
  {"plan", KR_TOKEN_PLAN},
  {"not in", KR_TOKEN_NOT_IN}, /* two words, which the parser joins */
  {"action", KR_TOKEN_ACTION}, {"do", KR_TOKEN_DO}, {"reveal", KR_TOKEN_REVEAL},
  {"whisper", KR_TOKEN_WHISPER}, {"minimize", KR_TOKEN_MINIMIZE},
  {"keep reachable", KR_TOKEN_KEEP},
};

static const Spelling modals[] = {
  {"Kw", KR_TOKEN_KW}, {"Kv", KR_TOKEN_KV}, {"K", KR_TOKEN_K}, {"B", KR_TOKEN_B},
  {"M", KR_TOKEN_M}, {"E", KR_TOKEN_E}, {"D", KR_TOKEN_D}, {"C", KR_TOKEN_C},
};
/* clang-format on */

typedef struct {
  const char *at;
  const char *end;
  const char *line_end; /* of the last string */
  GStringChunk *strings;
  GString *scratch;
} Lexer;

static const char *
find_spelling(const Spelling *table, gsize n, KrTokenKind kind)
{
  for (gsize i = 0; i < n; i++)
    if (table[i].kind == kind)
      return table[i].text;
  return NULL;
}

const char *
kr_token_spelling(KrTokenKind kind)
{
  static const Spelling unreserved[] = {
      {"event", KR_TOKEN_EVENT}, {"student", KR_TOKEN_STUDENT}, {"exercise", KR_TOKEN_EXERCISE}};
  if (find_spelling(unreserved, G_N_ELEMENTS(unreserved), kind) != NULL)
    return find_spelling(unreserved, G_N_ELEMENTS(unreserved), kind);
  const char *symbol = find_spelling(symbols, G_N_ELEMENTS(symbols), kind);
  const char *word = kr_token_is_modal(kind)
                         ? find_spelling(modals, G_N_ELEMENTS(modals), kind)
                         : find_spelling(keywords, G_N_ELEMENTS(keywords), kind);
  return word != NULL && (symbol == NULL || !g_str_is_ascii(symbol)) ? word : symbol;
}

const char **
kr_statement_words(void)
{
  const char **words = g_new0(const char *, KR_N_TOKEN_KINDS - KR_TOKEN_AGENTS + 1);
  for (KrTokenKind kind = KR_TOKEN_AGENTS; kind < KR_N_TOKEN_KINDS; kind++)
    words[kind - KR_TOKEN_AGENTS] = kr_token_spelling(kind);
  return words;
}

KrTokenKind
kr_modal_prefix(const char *word, gsize longest, gsize *length)
{
  for (gsize i = 0; i < G_N_ELEMENTS(modals); i++) {
    *length = strlen(modals[i].text);
    if (*length <= longest && strncmp(word, modals[i].text, *length) == 0)
      return modals[i].kind;
  }
  return KR_TOKEN_NAME;
}

gboolean
kr_is_name_character(gunichar c)
{
  return c == '_' || g_unichar_isalnum(c) || g_unichar_ismark(c);
}

static gunichar
current(const Lexer *self)
{
  return self->at < self->end ? g_utf8_get_char(self->at) : 0;
}

static void
step(Lexer *self)
{
  self->at = g_utf8_next_char(self->at);
}

static gboolean
skip_blanks(Lexer *self)
{
  gboolean has_space = FALSE;
  gboolean in_comment = FALSE;
  for (gunichar c = 0; (c = current(self)) != 0 && c != '\n'; step(self)) {
    in_comment = in_comment || c == '#';
    if (in_comment || g_unichar_isspace(c))
      has_space = TRUE;
    else if (!kr_is_invisible(c))
      break;
  }
  return has_space;
}

static void
set_invalid(Lexer *self, KrToken *token, const char *message)
{
  token->kind = KR_TOKEN_INVALID;
  token->text = g_string_chunk_insert_const(self->strings, message);
}

static void
lex_string(Lexer *self, KrToken *token)
{
  if (self->line_end <= self->at)
    self->line_end = MIN(self->at + strcspn(self->at, "\n"), self->end);
  const char *end = kr_match_string(self->at, self->line_end, g_string_truncate(self->scratch, 0));
  self->at = end != NULL ? end : self->line_end;
  if (end == NULL) {
    set_invalid(self, token, _("this string is never closed; end it with \" on the same line"));
    return;
  }
  char *text = self->scratch->str;
  for (const char *at = text; *at != '\0'; at++) {
    at += at[0] == '\\' && (at[1] == '\\' || at[1] == '"');
    *text++ = *at;
  }
  token->kind = KR_TOKEN_STRING;
  token->text =
      g_string_chunk_insert_len(self->strings, self->scratch->str, text - self->scratch->str);
}

static void
take_name_characters(Lexer *self)
{
  for (gunichar c = 0; kr_is_invisible(c = current(self)) || kr_is_name_character(c); step(self))
    if (!kr_is_invisible(c))
      g_string_append_unichar(self->scratch, c);
}

/* Takes a point and the digits after it, if there are any. */
static gboolean
take_fraction(Lexer *self)
{
  if (current(self) != '.')
    return FALSE;
  const gsize whole = self->scratch->len;
  Lexer ahead = *self;
  step(&ahead);
  for (gunichar c = 0; kr_is_invisible(c = current(&ahead)) || (c >= '0' && c <= '9'); step(&ahead))
    if (!kr_is_invisible(c))
      g_string_append_c(self->scratch, (char)c);
  if (self->scratch->len == whole)
    return FALSE;
  g_string_insert_c(self->scratch, (gssize)whole, '.');
  self->at = ahead.at;
  return TRUE;
}

/* Takes an operator with its "_", as in "Kw_". */
static gboolean
lex_subscripted(Lexer *self, KrToken *token)
{
  for (gsize i = 0; i < G_N_ELEMENTS(modals); i++) {
    const char *name = modals[i].text;
    if (*self->at != name[0])
      continue;
    char sign[] = {name[0], name[1], '\0', '\0'};
    sign[strlen(name)] = '_';
    const char *end = kr_match_sign(self->at, sign);
    if (end != NULL) {
      token->kind = (guint8)modals[i].kind;
      token->is_subscripted = TRUE;
      self->at = end;
      return TRUE;
    }
  }
  return FALSE;
}

static KrTokenKind
classify_word(const char *word)
{
  gsize length = 0;
  const KrTokenKind modal = kr_modal_prefix(word, 2, &length);
  if (modal != KR_TOKEN_NAME && word[length] == '\0')
    return modal;
  const char initial = g_ascii_tolower(word[0]);
  for (gsize i = 0; i < G_N_ELEMENTS(keywords) && !g_ascii_isdigit(word[1]); i++)
    if (keywords[i].text[0] == initial && g_ascii_strcasecmp(keywords[i].text, word) == 0)
      return keywords[i].kind;
  return KR_TOKEN_NAME;
}

static void
lex_word(Lexer *self, KrToken *token)
{
  if (lex_subscripted(self, token))
    return;
  g_string_truncate(self->scratch, 0);
  take_name_characters(self);
  const gunichar next = current(self);
  if (strspn(self->scratch->str, "0123456789") == self->scratch->len) {
    token->kind = take_fraction(self) ? KR_TOKEN_DECIMAL : KR_TOKEN_NUMBER;
    token->text = g_string_chunk_insert_const(self->strings, self->scratch->str);
    return;
  }
  if (g_ascii_strcasecmp(self->scratch->str, "doesnʼt") == 0) /* that apostrophe is a letter */
    g_string_assign(self->scratch, "doesn't");
  if (kr_is_apostrophe(next) && g_ascii_strcasecmp(self->scratch->str, "doesn") == 0) {
    step(self);
    g_string_append_c(self->scratch, '\'');
    take_name_characters(self);
  }
  g_autofree char *normal = g_str_is_ascii(self->scratch->str)
                                ? NULL
                                : g_utf8_normalize(self->scratch->str, -1, G_NORMALIZE_NFC);
  token->text =
      g_string_chunk_insert_const(self->strings, normal != NULL ? normal : self->scratch->str);
  token->kind = (guint8)classify_word(token->text);
  token->is_word = TRUE;
}

/* The length of the text that spells @symbol here, or 0. */
static gsize
match_symbol(const Lexer *self, const char *symbol)
{
  if (*self->at != *symbol && (guchar)*self->at < 0x80)
    return 0;
  const char *end = kr_match_sign(self->at, symbol);
  if (end == NULL || end > self->end)
    return 0;
  const gboolean cuts_a_command =
      symbol[0] == '\\' && g_ascii_isalpha(end[-1]) && g_ascii_isalpha(end[0]);
  return cuts_a_command ? 0 : (gsize)(end - self->at);
}

static void
lex_symbol(Lexer *self, KrToken *token)
{
  /* Generated files are mostly these, and no longer symbol begins with one. */
  static const Spelling commonest[] = {
      {"~", KR_TOKEN_NOT}, {"& ", KR_TOKEN_AND}, {",", KR_TOKEN_COMMA}};
  for (gsize i = 0; i < G_N_ELEMENTS(commonest); i++)
    if (*self->at == *commonest[i].text && match_symbol(self, commonest[i].text) > 0) {
      token->kind = (guint8)commonest[i].kind;
      self->at++;
      return;
    }
  const char *arrow = kr_plain_arrow(current(self));
  if (arrow != NULL) {
    token->kind = arrow[0] == '<' ? KR_TOKEN_IFF : KR_TOKEN_IMPLIES;
    step(self);
    return;
  }
  gsize longest = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++) {
    const gsize length = match_symbol(self, symbols[i].text);
    if (length > longest) {
      longest = length;
      token->kind = (guint8)symbols[i].kind;
    }
  }
  self->at += longest;
  if (longest > 0)
    return;
  const char *start = self->at;
  const gunichar c = current(self);
  do
    step(self);
  while (c == '\\' && self->at < self->end && g_ascii_isalpha(*self->at));
  g_autofree char *shown = g_unichar_isprint(c) ? g_strndup(start, (gsize)(self->at - start))
                                                : g_strdup_printf("U+%04X", c);
  g_autofree char *message = g_strdup_printf(
      _("‘%s’ is not part of the language; remove it, or put text in double quotes or after #"),
      shown);
  const char *advice = kr_advise_on_character(c);
  set_invalid(self, token, advice != NULL ? advice : message);
}

GArray *
kr_lex(const KrSource *source, guint32 start, guint32 end, GStringChunk *strings)
{
  g_autoptr(GString) scratch = g_string_new(NULL);
  Lexer lexer = {source->text + start, source->text + end, source->text, strings, scratch};
  GArray *tokens = g_array_new(FALSE, FALSE, sizeof(KrToken));
  for (KrToken token = {.kind = KR_TOKEN_NEWLINE}; token.kind != KR_TOKEN_END;) {
    const gboolean follows_space = skip_blanks(&lexer) || token.kind == KR_TOKEN_NEWLINE;
    const gunichar c = current(&lexer);
    token = (KrToken){.span = {(guint32)(lexer.at - source->text), 0, source->origin},
                      .follows_space = follows_space != FALSE};
    if (c == '\n') {
      token.kind = KR_TOKEN_NEWLINE;
      step(&lexer);
    } else if (kr_is_double_quote(c)) {
      lex_string(&lexer, &token);
    } else if (kr_is_name_character(c)) {
      lex_word(&lexer, &token);
    } else if (c != 0) {
      lex_symbol(&lexer, &token);
    }
    token.span.end = (guint32)(lexer.at - source->text);
    g_array_append_val(tokens, token);
  }
  return tokens;
}
