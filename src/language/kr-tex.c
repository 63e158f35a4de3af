#include "language/kr-tex.h"

#include <string.h>

#include "language/kr-lexer.h"

typedef struct {
  const char *character;
  const char *tex;
} Spelling;

/* clang-format off */
static const Spelling text_signs[] = {
  {"&", "\\&"}, {"%", "\\%"}, {"_", "\\_"}, {"#", "\\#"},
  {"{", "\\ensuremath{\\{}"}, {"}", "\\ensuremath{\\}}"}, {"\\", "\\ensuremath{\\backslash}"},
  {"<", "\\ensuremath{<}"}, {">", "\\ensuremath{>}"},
  {"|", "\\ensuremath{|}"}, {"~", "\\ensuremath{\\sim}"}, {"^", "\\textasciicircum{}"},
  {"\"", "\\texttt{\\symbol{34}}"}, {"$", "\\ensuremath{\\$}"}, {"`", "\\`{}"},
  {"“", "``"}, {"”", "''"}, {"‘", "`"}, {"’", "'"}, {"–", "--"}, {"—", "---"},
  {"…", "\\dots{}"}, {"\u00a0", "~"}, {"\u202f", "\\,"}, {"¡", "!`"}, {"¿", "?`"},
  {"ß", "\\ss{}"}, {"æ", "\\ae{}"}, {"Æ", "\\AE{}"}, {"œ", "\\oe{}"}, {"Œ", "\\OE{}"},
  {"ø", "\\o{}"}, {"Ø", "\\O{}"}, {"ł", "\\l{}"}, {"Ł", "\\L{}"}, {"ı", "\\i{}"}, {NULL, NULL}};

static const Spelling math_signs[] = {
  {"¬", "\\neg"}, {"∧", "\\land"}, {"∨", "\\lor"}, {"→", "\\rightarrow"}, {"←", "\\leftarrow"},
  {"↔", "\\leftrightarrow"}, {"≠", "\\neq"}, {"≤", "\\leq"}, {"≥", "\\geq"}, {"∈", "\\in"},
  {"∉", "\\notin"}, {"∪", "\\cup"}, {"∩", "\\cap"}, {"−", "-"}, {"×", "\\times"}, {"⊤", "\\top"},
  {"⊥", "\\bot"}, {"∀", "\\forall"}, {"∃", "\\exists"}, {"□", "\\Box"}, {"◇", "\\Diamond"},
  {"⟨", "\\langle"}, {"⟩", "\\rangle"}, {"∅", "\\emptyset"}, {"·", "\\cdot"}, {"∞", "\\infty"},
  {"♠", "\\spadesuit"}, {"♣", "\\clubsuit"}, {"♡", "\\heartsuit"}, {"♢", "\\diamondsuit"},
  {"✓", "\\checkmark"}, {"✗", "\\times"}, {NULL, NULL}};

static const Spelling greek_letters[] = {
  {"α", "\\alpha"}, {"β", "\\beta"}, {"γ", "\\gamma"}, {"δ", "\\delta"}, {"ε", "\\varepsilon"},
  {"ζ", "\\zeta"}, {"η", "\\eta"}, {"θ", "\\theta"}, {"ι", "\\iota"}, {"κ", "\\kappa"},
  {"λ", "\\lambda"}, {"μ", "\\mu"}, {"ν", "\\nu"}, {"ξ", "\\xi"}, {"π", "\\pi"}, {"ρ", "\\rho"},
  {"σ", "\\sigma"}, {"τ", "\\tau"}, {"υ", "\\upsilon"}, {"φ", "\\varphi"}, {"ϕ", "\\phi"},
  {"χ", "\\chi"}, {"ψ", "\\psi"}, {"ω", "\\omega"}, {"Γ", "\\Gamma"}, {"Δ", "\\Delta"},
  {"Θ", "\\Theta"}, {"Λ", "\\Lambda"}, {"Ξ", "\\Xi"}, {"Π", "\\Pi"}, {"Σ", "\\Sigma"},
  {"Φ", "\\Phi"}, {"Ψ", "\\Psi"}, {"Ω", "\\Omega"}, {NULL, NULL}};

/* By the combining character. */
static const Spelling accents[] = {
  {"\u0300", "`"}, {"\u0301", "'"}, {"\u0302", "^"}, {"\u0303", "~"}, {"\u0304", "="},
  {"\u0306", "u"}, {"\u0307", "."}, {"\u0308", "\""}, {"\u030a", "r"}, {"\u030b", "H"},
  {"\u030c", "v"}, {"\u0327", "c"}, {NULL, NULL}};
/* clang-format on */

static const char *
look_up(const Spelling *table, gunichar character)
{
  for (; table->character != NULL; table++)
    if (g_utf8_get_char(table->character) == character)
      return table->tex;
  return NULL;
}

static gboolean
is_foreign_letter(gunichar character)
{
  return character > 127 && (g_unichar_isalpha(character) || g_unichar_ismark(character));
}

/* A Greek letter by itself is a symbol; in a word it is text, which TeX's symbols cannot spell. */
static const char *
look_up_lone_greek(const char *text, const char *at)
{
  if (is_foreign_letter(g_utf8_get_char(g_utf8_next_char(at))) ||
      (at > text && is_foreign_letter(g_utf8_get_char(g_utf8_prev_char(at)))))
    return NULL;
  return look_up(greek_letters, g_utf8_get_char(at));
}

static gboolean
append_accented(GString *tex, gunichar character)
{
  gunichar base = 0;
  gunichar mark = 0;
  if (!g_unichar_decompose(character, &base, &mark) || base > 127 || !g_ascii_isalpha(base) ||
      look_up(accents, mark) == NULL)
    return FALSE;
  g_string_append_printf(tex, "\\%s{%s%c}", look_up(accents, mark),
                         base == 'i' || base == 'j' ? "\\" : "", (char)base);
  return TRUE;
}

static gboolean
would_make_ligature(const GString *tex, char next)
{
  const char last = tex->len > 0 ? tex->str[tex->len - 1] : '\0';
  return (next == last && strchr("-'`,", next) != NULL) ||
         (next == '`' && (last == '!' || last == '?'));
}

void
kr_tex_append_text(GString *tex, const char *text)
{
  g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
  for (const char *at = composed; at != NULL && *at != '\0'; at = g_utf8_next_char(at)) {
    const gunichar character = g_utf8_get_char(at);
    const char *sign = look_up(text_signs, character);
    const char *symbol = look_up(math_signs, character);
    symbol = symbol != NULL ? symbol : look_up_lone_greek(composed, at);
    if (would_make_ligature(tex, *(sign != NULL ? sign : at)))
      g_string_append(tex, "\\kern0pt");
    if (sign != NULL)
      g_string_append(tex, sign);
    else if (symbol != NULL)
      g_string_append_printf(tex, "\\ensuremath{%s}", symbol);
    else if (g_unichar_iscntrl(character) || g_unichar_isspace(character))
      g_string_append_c(tex, ' ');
    else if (g_unichar_ismark(g_utf8_get_char(g_utf8_next_char(at))) ||
             !append_accented(tex, character))
      g_string_append_unichar(tex, character);
  }
}

static void
append_command(GString *tex, const char *command)
{
  g_string_append(tex, command);
  g_string_append(tex, g_ascii_isalpha(command[strlen(command) - 1]) ? " " : "");
}

static void
append_word(GString *tex, const char *word, gboolean is_keyword, gboolean follows_space)
{
  const gboolean is_letter = *g_utf8_next_char(word) == '\0';
  const char *greek = is_letter ? look_up(greek_letters, g_utf8_get_char(word)) : NULL;
  if (greek != NULL) {
    append_command(tex, greek);
  } else if (word[strspn(word, "0123456789")] == '\0' || word[1] == '\0') {
    g_string_append(tex, word);
  } else {
    if (is_keyword && follows_space && g_str_has_suffix(tex->str, " "))
      g_string_truncate(tex, tex->len - 1);
    /* Or it would run into the subscript before it. */
    if (!is_keyword && g_str_has_suffix(tex->str, "} "))
      g_string_append(tex, "\\,");
    g_string_append(tex, is_keyword             ? "\\textnormal{"
                         : g_str_is_ascii(word) ? "\\mathit{"
                                                : "\\textit{");
    g_string_append(tex, is_keyword && follows_space ? " " : "");
    kr_tex_append_text(tex, word);
    g_string_append(tex, is_keyword ? " }" : "}");
  }
}

void
kr_tex_append_math(GString *tex, const char *text)
{
  gboolean is_in_index = FALSE; /* of a value such as child[1] */
  for (const char *at = text, *end = NULL; *at != '\0'; at = end) {
    for (end = at; *end != '\0' && kr_is_name_character(g_utf8_get_char(end));)
      end = g_utf8_next_char(end);
    const gboolean is_word = end > at;
    end = is_word ? end : g_utf8_next_char(at);
    g_autofree char *piece = g_strndup(at, (gsize)(end - at));
    const char *symbol = look_up(math_signs, g_utf8_get_char(at));
    if (is_word) {
      append_word(tex, piece, *end == ' ', at > text && at[-1] == ' ');
    } else if (symbol != NULL) {
      append_command(tex, symbol);
    } else if ((*at == '[' && at > text) || (*at == ']' && is_in_index)) {
      is_in_index = *at == '[';
      g_string_append(tex, is_in_index ? "_{" : "}");
    } else if (*at == ' ') {
      g_string_append(
          tex, g_str_has_suffix(tex->str, " ") || g_str_has_suffix(tex->str, " }") ? "" : " ");
    } else if (strchr("()[],;:.!=<>+-/", *at) != NULL) {
      g_string_append_c(tex, *at);
    } else if (*at == '{' || *at == '}') {
      g_string_append_printf(tex, "\\%c", *at);
    } else {
      kr_tex_append_text(g_string_append(tex, "\\textnormal{"), piece);
      g_string_append_c(tex, '}');
    }
  }
}
