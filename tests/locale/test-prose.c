/* No translation, however bad, changes what an example says to the program. */
#include "language/kr-lexer.h"
#include "language/kr-prose.h"
#include "session/kr-examples.h"

static const char *
always(const char *english, gconstpointer translation)
{
  return translation;
}

static const char *
never(const char *english, gconstpointer unused)
{
  return english;
}

static void
assert_same_statements(const KrSource *original, const KrSource *translated)
{
  g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
  g_autoptr(GArray) before = kr_lex(original, 0, original->length, strings);
  g_autoptr(GArray) after = kr_lex(translated, 0, translated->length, strings);
  g_assert_cmpuint(before->len, ==, after->len);
  g_assert_cmpuint(original->line_starts->len, ==, translated->line_starts->len);
  for (guint i = 0; i < before->len; i++) {
    const KrToken *old = &g_array_index(before, KrToken, i);
    const KrToken *new = &g_array_index(after, KrToken, i);
    g_assert_cmpint(old->kind, ==, new->kind);
    if (old->kind != KR_TOKEN_STRING || old[-1].kind == KR_TOKEN_LABEL)
      g_assert_cmpstr(old->text, ==, new->text);
    else
      g_assert_cmpstr(old->text, !=, new->text);
  }
}

static void
test_bad_translations(void)
{
  static const char *const translations[] = {
      "x\"\nannounce false \"", "ends in \\",  "\\\"",  "“a” „b“ ”",
      "a\rb\u2028c\302\205d",   "\xff\xfe{x}", "# %s%n"};
  g_autoptr(GPtrArray) examples = kr_examples_list();
  for (guint i = 0; i < examples->len; i++) {
    g_autoptr(KrSource) original = kr_examples_load(((KrExample *)examples->pdata[i])->name);
    for (gsize t = 0; t < G_N_ELEMENTS(translations); t++) {
      g_autoptr(KrSource) translated = kr_prose_translate(original, always, translations[t]);
      assert_same_statements(original, translated);
    }
  }
}

static void
test_what_is_translated(void)
{
  const char *text = "title \"A\"\n# one\nvar p  # two # three\nlabel \"{p} # a\"\n"
                     "announce (p  # four\n  | p) \"B\"";
  g_autoptr(KrSource) original = kr_source_new_from_text("test", text);
  g_autoptr(KrSource) translated = kr_prose_translate(original, always, "Z");
  g_assert_cmpstr(translated->text, ==,
                  "title \"Z\"    # translated\n# Z\nvar p  # Z\nlabel \"{p} # a\"\n"
                  "announce (p  # Z\n  | p) \"Z\"");
  g_autoptr(KrSource) same = kr_prose_translate(original, never, NULL);
  g_assert_cmpstr(same->text, ==, text);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/prose/bad-translations", test_bad_translations);
  g_test_add_func("/prose/what-is-translated", test_what_is_translated);
  return g_test_run();
}
