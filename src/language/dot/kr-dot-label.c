#include "language/dot/kr-dot-label.h"

#include <string.h>

#include "language/kr-lexer.h"
#include "language/kr-typography.h"

typedef struct {
  const char *from;
  const char *to;
} Replacement;

/* clang-format off */
/* The first match wins, so TeX's \neg comes before Graphviz's \n. */
static const Replacement spellings[] = {
  {"\\neg", "~"}, {"\\lnot", "~"}, {"\\overline{", "~"}, {"\\bar{", "~"}, {"\\land", ","},
  {"\\wedge", ","}, {"\\emptyset", ""}, {"\\varnothing", ""}, {"\\top", "true"},
  {"\\bot", "false"}, {"\\{", "{"}, {"\\}", "}"}, {"\\,", " "}, {"\\ ", " "},
  {"\\n", "\n"}, {"\\l", "\n"}, {"\\r", "\n"}, {"_{", "_"}, {"$", ""},
  {"&not;", "~"}, {"&and;", ","}, {"&amp;", ","}, {"&empty;", ""}, {"&nbsp;", " "},
  {"&quot;", ""}, {"&apos;", "'"}, {"&lt;", "<"}, {"&gt;", ">"},
  {"¬", "~"}, {"!", "~"}, {"∧", ","}, {"∅", ""}, {"⊤", "true"}, {"⊥", "false"},
  {"\"", ""}, {"″", "''"}, {"‴", "'''"},
};
/* clang-format on */

static gboolean
is_tag(const char *at, const char *name)
{
  return g_ascii_strncasecmp(at, name, strlen(name)) == 0 && !g_ascii_isalpha(at[strlen(name)]);
}

/* Cells and breaks end lines. A line over a word, or through it, denies it. */
static void
append_without_tags(GString *text, const char *html)
{
  for (const char *at = html; *at != '\0'; at++) {
    if (*at != '<') {
      g_string_append_c(text, g_ascii_isspace(*at) ? ' ' : *at);
      continue;
    }
    if (is_tag(at + 1, "br") || is_tag(at + 1, "/td"))
      g_string_append_c(text, '\n');
    else if (is_tag(at + 1, "o") || is_tag(at + 1, "s"))
      g_string_append_c(text, '~');
    const char *end = strchr(at, '>');
    at = end != NULL ? end : at;
  }
}

static void
append_without_fields(GString *text, const char *record)
{
  for (const char *at = record; *at != '\0'; at++) {
    if (*at == '<' && strchr(at, '>') != NULL)
      at = strchr(at, '>');
    else if (*at == '\\' && at[1] != '\0')
      g_string_append_len(text, at++, 2);
    else if (*at != '{' && *at != '}')
      g_string_append_c(text, *at == '|' ? '\n' : *at);
  }
}

/* Appends what @at begins with, in its plain spelling, and returns what follows. */
static const char *
append_plain(GString *text, const char *at)
{
  for (gsize i = 0; i < G_N_ELEMENTS(spellings) && !g_ascii_isalnum(*at); i++) {
    const gsize length = strlen(spellings[i].from);
    const gboolean is_command =
        *at == '\\' && length > 2 && g_ascii_isalpha(spellings[i].from[length - 1]);
    if (strncmp(at, spellings[i].from, length) != 0 || (is_command && g_ascii_isalpha(at[length])))
      continue;
    g_string_append(text, spellings[i].to);
    return at + length;
  }
  if (g_str_has_prefix(at, "&#")) {
    char *end = NULL;
    const gboolean is_hex = at[2] == 'x' || at[2] == 'X';
    const guint64 code = g_ascii_strtoull(at + 2 + is_hex, &end, is_hex ? 16 : 10);
    if (*end == ';' && code > 0 && code <= G_MAXUINT32 && g_unichar_validate((gunichar)code)) {
      char decoded[8] = {0};
      g_unichar_to_utf8((gunichar)code, decoded);
      append_plain(text, decoded);
      return end + 1;
    }
  }
  const gunichar c = kr_plain_character(g_utf8_get_char(at));
  if (c != '"' && !kr_is_invisible(c))
    g_string_append_unichar(text, c);
  return g_utf8_next_char(at);
}

char *
kr_dot_label_text(const KrDotItem *item, const char *key)
{
  const KrDotAttribute *label = kr_dot_find(item, key);
  const gboolean is_node_label = item->name != NULL && g_str_equal(key, "label");
  const char *value = label != NULL ? label->value : (is_node_label ? "\\N" : "");
  g_autoptr(GString) raw = g_string_new(NULL);
  if (label != NULL && label->is_html)
    append_without_tags(raw, value);
  else if (is_node_label && g_str_has_suffix(kr_dot_get(item, "shape"), "record"))
    append_without_fields(raw, value);
  else
    g_string_append(raw, value);
  if (item->name != NULL)
    g_string_replace(raw, "\\N", item->name, 0);
  g_string_replace(raw, "\\\\", "\\", 0);

  g_autoptr(GString) text = g_string_new(NULL);
  for (const char *at = raw->str; *at != '\0';)
    at = append_plain(text, at);
  /* This also turns subscript digits into plain ones. */
  return g_strstrip(g_utf8_normalize(text->str, -1, G_NORMALIZE_NFKC));
}

gsize
kr_dot_measure_word(const char *text)
{
  const char *at = text;
  while (kr_is_name_character(g_utf8_get_char(at)) ||
         (at > text && (*at == '\'' || ((*at == '-' || *at == '.') && g_ascii_isalnum(at[1])))))
    at = g_utf8_next_char(at);
  return (gsize)(at - text);
}

static const char *
skip_spaces(const char *at)
{
  return at + strspn(at, " \t");
}

/* A word, with its arguments if it is such as "muddy(a)" or "holds[1,2]". */
static char *
take_word(const char **at)
{
  const char *start = *at;
  const char *end = start + (start[0] == '-' && g_ascii_isdigit(start[1]));
  end += kr_dot_measure_word(end);
  if (end > start && (*end == '(' || *end == '[')) {
    const char *closer = end + strcspn(end, ")]\n");
    end = *closer == ')' || *closer == ']' ? closer + 1 : end;
  }
  *at = skip_spaces(end);
  return end > start ? g_strndup(start, (gsize)(end - start)) : NULL;
}

static void
clear_fact(gpointer data)
{
  KrDotFact *fact = data;
  g_free(fact->word);
  g_free(fact->value);
}

static gboolean
read_fact(const char **at, KrDotFact *fact)
{
  while (**at == '~' || (**at == '-' && !g_ascii_isdigit((*at)[1])) ||
         g_str_has_prefix(*at, "not ")) {
    fact->is_denied = !fact->is_denied;
    *at = skip_spaces(*at + (**at == 'n' ? strlen("not") : 1));
  }
  fact->word = take_word(at);
  if (fact->word == NULL || (**at != '=' && **at != ':'))
    return fact->word != NULL;
  *at = skip_spaces(*at + 1);
  fact->value = take_word(at);
  if (fact->value == NULL || fact->is_denied)
    return FALSE;
  fact->is_denied = g_ascii_strcasecmp(fact->value, "false") == 0;
  if (fact->is_denied || g_ascii_strcasecmp(fact->value, "true") == 0)
    g_clear_pointer(&fact->value, g_free);
  return TRUE;
}

GArray *
kr_dot_read_facts(const char *text)
{
  g_autoptr(GArray) facts = g_array_new(FALSE, TRUE, sizeof(KrDotFact));
  g_array_set_clear_func(facts, clear_fact);
  static const char separators[] = " \t\n,;&{}()[]'";
  for (const char *at = text + strspn(text, separators); *at != '\0';
       at += strspn(at, separators)) {
    /* A lone dash stands for nothing. */
    if (at[0] == '-' && (at[1] == '\0' || at[1] == '\n')) {
      at++;
      continue;
    }
    g_array_set_size(facts, facts->len + 1);
    if (!read_fact(&at, &g_array_index(facts, KrDotFact, facts->len - 1)))
      return NULL;
  }
  return g_steal_pointer(&facts);
}
