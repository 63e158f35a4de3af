#include "language/kr-typography.h"

#define CONTROL_Z 0x1a

gboolean
kr_is_invisible(gunichar c)
{
  if (c < 0x80)
    return c == CONTROL_Z;
  return g_unichar_type(c) == G_UNICODE_FORMAT || (c >= 0xfe00 && c <= 0xfe0f);
}

gboolean
kr_is_line_end(gunichar c)
{
  return c == '\n' || c == '\r' || c == '\v' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

gboolean
kr_is_apostrophe(gunichar c)
{
  return kr_plain_character(c) == '\'' || c == '`';
}

gboolean
kr_is_double_quote(gunichar c)
{
  return kr_plain_character(c) == '"' || c == U'«' || c == U'»';
}

gunichar
kr_plain_character(gunichar c)
{
  if (c < 0x80)
    return c;
  if (c >= U'！' && c <= U'～') /* the full-width forms */
    return c - U'！' + '!';
  if (c == U'−' || (c >= 0x2010 && c <= 0x2015))
    return '-';
  if (c >= U'“' && c <= U'‟')
    return '"';
  if (c == U'‘' || c == U'’' || c == U'´' || c == U'′')
    return '\'';
  if (c == U'∼' || c == U'˜')
    return '~';
  if (c == U'∣')
    return '|';
  if (c == U'∗')
    return '*';
  return g_unichar_isspace(c) ? ' ' : c;
}

char *
kr_plain_text(const char *text)
{
  GString *plain = g_string_new(NULL);
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at))
    if (!kr_is_invisible(g_utf8_get_char(at)))
      g_string_append_unichar(plain, kr_plain_character(g_utf8_get_char(at)));
  return g_string_free(plain, FALSE);
}

const char *
kr_plain_arrow(gunichar c)
{
  /* Those from U+F000 on are the Wingdings that Word makes of -->, ==> and <=>. */
  static const gunichar single[] = {U'→', U'⇒',    U'⟶',    U'⟹',   U'➔',
                                    U'➝', 0x1f86a, 0x1f87a, 0xf0e0, 0xf0e8};
  static const gunichar two_way[] = {U'↔', U'⇔', U'⟷', U'⟺', 0xf0f3};
  for (gsize i = 0; i < G_N_ELEMENTS(single) && c >= 0x80; i++)
    if (c == single[i])
      return "->";
  for (gsize i = 0; i < G_N_ELEMENTS(two_way) && c >= 0x80; i++)
    if (c == two_way[i])
      return "<->";
  return NULL;
}

const char *
kr_match_sign(const char *at, const char *sign)
{
  for (const char *wanted = sign; *wanted != '\0'; wanted = g_utf8_next_char(wanted)) {
    while (wanted > sign && kr_is_invisible(g_utf8_get_char(at)))
      at = g_utf8_next_char(at);
    const gunichar c = g_utf8_get_char(at);
    if (c != g_utf8_get_char(wanted) && kr_plain_character(c) != g_utf8_get_char(wanted))
      return NULL;
    at = g_utf8_next_char(at);
  }
  return at;
}

static gboolean
has_straight_closer(const char *at, const char *end)
{
  for (; at < end; at++) {
    if (*at == '"')
      return TRUE;
    at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
  }
  return FALSE;
}

/* Other quotes than those of the opener's family are just text. */
static gboolean
is_of_family(gunichar c, gunichar opener, gboolean is_straight)
{
  if (c == '"' || is_straight)
    return c == '"';
  return opener == U'«' || opener == U'»' ? c == U'«' || c == U'»' : kr_plain_character(c) == '"';
}

/* Whether the quote @c, between @last and @next, begins a quotation inside a string. Most quotes
 * open in one language and close in another, so their place must tell. */
static gboolean
opens_quotation(gunichar opener, gunichar last, gunichar c, gunichar next)
{
  if (c == U'„' || opener == U'«')
    return c == U'„' || c == U'«';
  if (c == '"' || (c == U'”' && opener != c))
    return FALSE;
  return (last == 0 || last == '(' || last == '[' || g_unichar_isspace(last)) && next != 0 &&
         !g_unichar_isspace(next);
}

const char *
kr_match_string(const char *at, const char *end, GString *contents)
{
  const gunichar opener = g_utf8_get_char(at);
  at = g_utf8_next_char(at);
  const gboolean is_straight = opener == '"' && has_straight_closer(at, end);
  /* French sets a space inside each of « and ». */
  if (opener == U'«' && at < end && g_unichar_isspace(g_utf8_get_char(at)))
    at = g_utf8_next_char(at);
  const gsize start = contents->len;
  guint n_inner = 0;
  for (gunichar last = 0; at < end; at = g_utf8_next_char(at)) {
    const gunichar c = g_utf8_get_char(at);
    const gunichar next = g_utf8_next_char(at) < end ? g_utf8_get_char(g_utf8_next_char(at)) : 0;
    const gboolean is_quote = is_of_family(c, opener, is_straight);
    const gboolean opens_inner = is_quote && opens_quotation(opener, last, c, next);
    if (c == '\\' && (next == '\\' || is_of_family(next, opener, is_straight))) {
      g_string_append(contents, next == '\\' ? "\\\\" : "\\\"");
      at++;
    } else if (!is_quote || opens_inner || (n_inner > 0 && c != '"')) {
      n_inner = opens_inner ? n_inner + 1 : n_inner - (guint)is_quote;
      g_string_append_unichar(contents, c);
    } else {
      if (opener == U'«' && contents->len > start && g_unichar_isspace(last))
        g_string_truncate(contents, contents->len - (gsize)g_unichar_to_utf8(last, NULL));
      return g_utf8_next_char(at);
    }
    last = c;
  }
  return NULL;
}
