/* Edits of a text, and the bytes that they are saved as. */
#include "session/document/kr-encoding.h"
#include "session/document/kr-history.h"

static GBytes *
convert(const char *text, const char *encoding)
{
  gsize size = 0;
  char *data = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
  g_assert_nonnull(data);
  return g_bytes_new_take(data, size);
}

static KrHistory *
open_as(const char *text, const char *encoding)
{
  g_autoptr(GBytes) bytes = convert(text, encoding);
  g_autoptr(KrSource) source = kr_source_new("mine", bytes, NULL);
  return kr_history_new(source);
}

static void
assert_saves_as(const KrHistory *history, const char *text, const char *encoding)
{
  g_autoptr(GBytes) saved =
      kr_encode_like(kr_history_get_source(history), kr_history_get_original(history));
  g_autoptr(GBytes) wanted = convert(text, encoding);
  g_assert_true(g_bytes_equal(saved, wanted));
}

#define MIXED "# café\r\nvar\u00a0p\n\r\nvar q\r\rvar r\n\nask p"

static const struct {
  const char *mark;
  const char *name;
} encodings[] = {{"", "UTF-8"},         {"\ufeff", "UTF-8"},    {"", "WINDOWS-1252"},
                 {"", "UTF-16LE"},      {"\ufeff", "UTF-16LE"}, {"\ufeff", "UTF-16BE"},
                 {"\ufeff", "UTF-32LE"}};

static void
test_untouched_lines_stay(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
    g_autofree char *before = g_strconcat(encodings[i].mark, MIXED, NULL);
    g_autofree char *after = g_strconcat(
        encodings[i].mark, "# thé\r\nvar\u00a0p\n\r\nvar q\r\rvar r\n\nask q\nask r", NULL);
    g_autoptr(KrHistory) history = open_as(before, encodings[i].name);
    kr_history_edit(history, "# thé\nvar p\n\nvar q\n\nvar r\n\nask q\nask r");
    assert_saves_as(history, after, encodings[i].name);
  }
}

static void
test_outgrown_encoding(void)
{
  g_autoptr(KrHistory) history = open_as("# café\r\nask p\r\n", "WINDOWS-1252");
  kr_history_edit(history, "# café\nask ¬p ∧ q\n");
  assert_saves_as(history, "# café\r\nask ¬p ∧ q\r\n", "UTF-8");
}

static void
edit_at_random(KrHistory *history)
{
  static const char *const pieces[] = {"", "\n", "\n\n", "é", "è", "var q\n", "x", "∧"};
  const char *old = kr_history_get_source(history)->text;
  const int length = (int)g_utf8_strlen(old, -1);
  const int start = g_test_rand_int_range(0, length + 1);
  const int end = g_test_rand_int_range(start, MIN(start + 4, length) + 1);
  g_autofree char *head = g_utf8_substring(old, 0, start);
  g_autofree char *text = g_strconcat(head, pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))],
                                      g_utf8_offset_to_pointer(old, end), NULL);
  (g_test_rand_bit() ? kr_history_edit : kr_history_type)(history, text);
  g_assert_cmpstr(kr_history_get_source(history)->text, ==, text);
}

static void
test_random_edits(void)
{
  for (gsize round = 0; round < 10 * G_N_ELEMENTS(encodings); round++) {
    const gsize i = round % G_N_ELEMENTS(encodings);
    g_autofree char *before = g_strconcat(encodings[i].mark, MIXED, NULL);
    g_autoptr(KrHistory) history = open_as(before, encodings[i].name);
    for (guint n = 0; n < 20; n++) {
      edit_at_random(history);
      g_autoptr(GBytes) saved =
          kr_encode_like(kr_history_get_source(history), kr_history_get_original(history));
      g_autoptr(KrSource) loaded = kr_source_new("mine", saved, NULL);
      g_assert_cmpstr(loaded->text, ==, kr_history_get_source(history)->text);
    }
    g_autofree char *last = g_strdup(kr_history_get_source(history)->text);
    while (kr_history_undo(history))
      continue;
    assert_saves_as(history, before, encodings[i].name);
    while (kr_history_redo(history))
      continue;
    g_assert_cmpstr(kr_history_get_source(history)->text, ==, last);
  }
}

static void
test_typing_is_undone_by_lines(void)
{
  static const char *const typed[] = {"a", "as", "asx", "as", "ask", "ask\n", "ask\np", "ask\npq"};
  g_autoptr(KrHistory) history = open_as("", "UTF-8");
  for (gsize i = 0; i < G_N_ELEMENTS(typed); i++)
    kr_history_type(history, typed[i]);
  kr_history_undo(history);
  g_assert_cmpstr(kr_history_get_source(history)->text, ==, "ask\n");
  kr_history_undo(history);
  g_assert_cmpstr(kr_history_get_source(history)->text, ==, "");
  g_assert_false(kr_history_can_undo(history));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/history/untouched-lines-stay", test_untouched_lines_stay);
  g_test_add_func("/history/outgrown-encoding", test_outgrown_encoding);
  g_test_add_func("/history/random-edits", test_random_edits);
  g_test_add_func("/history/typing-is-undone-by-lines", test_typing_is_undone_by_lines);
  return g_test_run();
}
