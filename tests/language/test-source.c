/* A file reads the same however it was saved, and errors point at the right character. */
#include <string.h>

#include "support/kr-trial.h"

static const char puzzle[] = "title \"Zoë’s number\"\n"
                             "agents Zoë, b\n"
                             "var x in -1..1 # three worlds\n"
                             "b sees x\n"
                             "b says x > -1 &\n"
                             "  Zoë doesn't know x \"Not below zero.\"\n"
                             "expect worlds = 2\n";

typedef struct {
  const char *name;
  const char *prefix;
  const char *find;
  const char *replacement;
  const char *encoding;
} Saving;

#define BOM "\xef\xbb\xbf"

static const Saving savings[] = {
    {"plain", "", "\n", "\n", "UTF-8"},
    {"bom", BOM, "\n", "\n", "UTF-8"},
    {"crlf", "", "\n", "\r\n", "UTF-8"},
    {"cr", "", "\n", "\r", "UTF-8"},
    {"utf-16-le", BOM, "\n", "\r\n", "UTF-16LE"},
    {"utf-16-be", BOM, "\n", "\n", "UTF-16BE"},
    {"utf-16-le-unmarked", "", "\n", "\n", "UTF-16LE"},
    {"utf-16-be-unmarked", "", "\n", "\n", "UTF-16BE"},
    {"windows-1252", "", "'", "’", "WINDOWS-1252"},
    {"tabs", "", " x", "\tx", "UTF-8"},
    {"no-break-spaces", "", " ", "\u00a0", "UTF-8"},
    {"zero-width-spaces", "", " x", " \u200bx", "UTF-8"},
    {"trailing-spaces", "", "\n", " \t\n", "UTF-8"},
    {"no-final-newline", "", "= 2\n", "= 2", "UTF-8"},
    {"curly-quotes", "", "\"Not below zero.\"", "“Not below zero.”", "UTF-8"},
    {"german-quotes", "", "\"Not below zero.\"", "„Not below zero.“", "UTF-8"},
    {"french-quotes", "", "\"Not below zero.\"", "«\u202fNot below zero.\u202f»", "UTF-8"},
    {"minus-sign", "", "-", "−", "UTF-8"},
    {"decomposed-name", "", "  Zoë", "  Zoe\u0308", "UTF-8"},
};

static void
test_saving(gconstpointer data)
{
  const Saving *saving = data;
  g_autoptr(GString) text = g_string_prepend(g_string_new(puzzle), saving->prefix);
  g_assert_cmpuint(g_string_replace(text, saving->find, saving->replacement, 0), >, 0);
  gsize size = 0;
  char *saved = g_convert(text->str, -1, saving->encoding, "UTF-8", NULL, &size, NULL);
  g_autoptr(GBytes) bytes = g_bytes_new_take(saved, size);
  g_autoptr(KrTrial) trial = kr_trial_new_from_bytes(bytes, NULL);
  kr_trial_assert_passes(trial);
  g_assert_nonnull(trial->story);
  g_assert_cmpstr(trial->story->program->title, ==, "Zoë’s number");
  const KrInstruction *said = trial->story->last->instruction;
  g_assert_cmpstr(said->caption, ==, "Not below zero.");
  g_assert_cmpuint(kr_source_line_at(trial->source, said->span.start), ==, 5);
}

static void
test_lines_in_two_encodings(void)
{
  g_autoptr(KrTrial) trial = kr_trial_new("var zoë\n# caf\xe9\nexpect \xaczo\xeb | zo\xeb\n"
                                          "expect zoë ∨ ¬zoë",
                                          NULL);
  kr_trial_assert_passes(trial);
}

static void
assert_title(const char *text, const char *encoding, const char *title)
{
  gsize size = 0;
  char *saved = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
  g_autoptr(GBytes) bytes = g_bytes_new_take(saved, size);
  g_autoptr(KrTrial) trial = kr_trial_new_from_bytes(bytes, NULL);
  g_assert_nonnull(trial->story);
  g_assert_cmpstr(trial->story->program->title, ==, title);
  g_assert_cmpstr(trial->source->encoding, ==, encoding);
}

static void
test_titles_that_mislead(void)
{
  assert_title("var p\ntitle \"Ich weiß…\"", "WINDOWS-1252", "Ich weiß…");
  assert_title("var p\ntitle “From w′ to w″”", "UTF-8", "From w′ to w″");
  g_autoptr(GString) words = g_string_new(NULL);
  while (words->len < 300)
    g_string_append(words, "泥孩子");
  g_autofree char *text = g_strdup_printf("var p\ntitle \"%s\"", words->str);
  assert_title(text, "UTF-16LE", words->str);
}

static void
assert_refused(const char *data, gsize size, const char *words)
{
  g_autoptr(GBytes) bytes = g_bytes_new(data, size);
  g_autoptr(KrTrial) trial = kr_trial_new_from_bytes(bytes, NULL);
  g_assert_cmpuint(trial->problems->len, ==, 1);
  const GError *error = trial->problems->pdata[0];
  g_assert_error(error, KR_ERROR, KR_ERROR_INPUT);
  g_assert_nonnull(strstr(error->message, words));
}

static void
test_not_a_model(void)
{
  assert_refused("", 0, "empty");
  assert_refused("# nothing\n\n", 11, "empty");
  assert_refused("%PDF-1.4", 8, "PDF");
  assert_refused(BOM "\r\n", 5, "empty");
  assert_refused("\xff\xfe", 2, "empty");
  assert_refused("\r\n%PDF-1.4", 10, "PDF");
  assert_refused("PK\3\4", 4, "word processor");
  assert_refused("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", 10, "word processor");
  assert_refused("{\\rtf1\\ansi agents a}", 21, "word processor");
  assert_refused(BOM "<?xml version", 16, "XML document");
  assert_refused("\xff\xfe<\0h\0t\0m\0l\0", 12, "web page");
  assert_refused("\x89PNG\r\n\x1a\n\0\x81\x8d", 11, "not a text file");
}

static void
test_empty_in_other_formats(void)
{
  static const char *const files[][3] = {{"a.smcdel.txt", "-- nothing\n", "‘VARS 1, 2’"},
                                         {"a.dot", "// nothing\n", "‘graph { u -- v }’"}};
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(KrSource) source = kr_source_new_from_text(files[i][0], files[i][1]);
    g_autoptr(KrTrial) trial = kr_trial_new_from_source(source, NULL);
    g_assert_cmpuint(trial->problems->len, ==, 1);
    const GError *error = trial->problems->pdata[0];
    g_assert_true(g_str_has_prefix(error->message, "the file is empty"));
    g_assert_true(g_str_has_suffix(error->message, files[i][2]));
  }
}

static void
test_folder(void)
{
  g_autoptr(GFile) folder = g_file_new_for_path(g_test_get_dir(G_TEST_DIST));
  g_autoptr(GError) error = NULL;
  g_assert_null(kr_source_load("here", folder, NULL, &error));
  g_assert_error(error, KR_ERROR, KR_ERROR_INPUT);
  g_assert_nonnull(strstr(error->message, "is a folder"));
}

static void
test_error_place(void)
{
  g_autoptr(KrTrial) trial = kr_trial_new("var größe\r\nask\t¬größe ∧ grösse\r\n", NULL);
  g_assert_cmpuint(trial->problems->len, ==, 1);
  g_autofree char *text =
      kr_source_describe_error(trial->problems->pdata[0], "test", trial->source, NULL);
  g_assert_cmpstr(text, ==,
                  "test:2:14: error: unknown name ‘grösse’; did you mean ‘größe’?\n"
                  "  ask ¬größe ∧ grösse\n"
                  "               ^~~~~~");
}

static void
test_long_line_is_cut(void)
{
  g_autofree char *blanks = g_strnfill(5000, ' ');
  g_autofree char *source = g_strdup_printf("ask%sp%s# end", blanks, blanks);
  g_autoptr(KrTrial) trial = kr_trial_new(source, NULL);
  g_autofree char *text =
      kr_source_describe_error(trial->problems->pdata[0], "test", trial->source, NULL);
  g_assert_true(g_str_has_prefix(text, "test:1:5004: error: "));
  g_assert_cmpuint(strlen(text), <, 500);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(savings); i++) {
    g_autofree char *path = g_strconcat("/source/saved/", savings[i].name, NULL);
    g_test_add_data_func(path, &savings[i], test_saving);
  }
  g_test_add_func("/source/titles-that-mislead", test_titles_that_mislead);
  g_test_add_func("/source/not-a-model", test_not_a_model);
  g_test_add_func("/source/lines-in-two-encodings", test_lines_in_two_encodings);
  g_test_add_func("/source/empty-in-other-formats", test_empty_in_other_formats);
  g_test_add_func("/source/folder", test_folder);
  g_test_add_func("/source/error-place", test_error_place);
  g_test_add_func("/source/long-line-is-cut", test_long_line_is_cut);
  return g_test_run();
}
