/* Stepping through a document, and the user's own tries. */
#include "session/kr-effect.h"
#include "session/kr-label.h"
#include "support/kr-trial.h"

static KrDocument *
open_example(const char *name)
{
  KrDocument *document = kr_document_new(name, NULL);
  kr_test_settle(document);
  g_assert_nonnull(kr_document_get_story(document));
  return document;
}

static guint
count(KrDocument *document)
{
  return kr_test_settle(document)->count;
}

static guint
announce(KrDocument *document, int speaker, const char *formula)
{
  kr_document_announce_one(document, &(KrUtterance){speaker, (char *)formula, NULL});
  return count(document);
}

static void
note_failure(KrDocument *document, const char *heading, const char *details, GString *log)
{
  g_string_append(log, details != NULL ? details : "stopped");
}

static void
test_forward_visits_every_branch(void)
{
  g_autoptr(KrDocument) document = open_example("hexa");
  g_autoptr(GString) visited = g_string_new("0");
  while (kr_document_get_next(document) != NULL) {
    kr_document_go_forward(document);
    g_string_append_printf(visited, " %u", kr_document_get_step(document)->number);
  }
  g_assert_cmpstr(visited->str, ==, "0 1 2 3 0 4 0 5");
  kr_document_rewind(document);
  g_assert_cmpuint(kr_document_get_next(document)->number, ==, 1);
}

static void
test_tries_branch_off(void)
{
  g_autoptr(KrDocument) document = open_example("cheryl");
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "day != 19"), ==, 9);
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "month = May"), ==, 2);
  kr_document_rewind(document);
  g_assert_cmpuint(announce(document, 0, "day != 19"), ==, 7);
  kr_document_rewind(document);
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "day != 19"), ==, 9);
  g_assert_cmpuint(kr_document_get_tries(document)->len, ==, 3);
  g_assert_cmpuint(kr_document_get_next(document)->count, ==, 2);
  kr_document_rewind(document);
  g_assert_cmpuint(kr_document_get_next(document)->count, ==, 5);
}

static void
test_tries_survive_parameters(void)
{
  g_autoptr(KrDocument) document = open_example("muddy-children");
  kr_document_go_forward(document);
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "muddy[3]"), ==, 4);
  kr_document_set_param(document, "n", 4);
  g_assert_cmpuint(count(document), ==, 8);
  kr_document_set_param(document, "n", 2);
  g_assert_cmpuint(count(document), ==, 3);
  g_assert_null(((KrTry *)kr_document_get_tries(document)->pdata[0])->step);
  kr_document_set_param(document, "n", 3);
  kr_test_settle(document);
  g_assert_cmpuint(((KrTry *)kr_document_get_tries(document)->pdata[0])->step->count, ==, 4);
}

static void
test_failures_change_nothing(void)
{
  g_autoptr(KrDocument) document = open_example("muddy-children");
  g_autoptr(GString) log = g_string_new(NULL);
  g_signal_connect(document, "failed", G_CALLBACK(note_failure), log);
  kr_document_set_param(document, "n", 2000);
  g_assert_cmpuint(count(document), ==, 8);
  g_assert_nonnull(strstr(log->str, "limit"));
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "true & mudy[1]"), ==, 8);
  g_assert_nonnull(strstr(log->str, "Column 8"));
  g_assert_cmpuint(kr_document_get_tries(document)->len, ==, 0);
  kr_document_set_param(document, "k", 1);
  g_assert_cmpuint(count(document), ==, 8);
}

static void
test_only_the_last_change_counts(void)
{
  g_autoptr(KrDocument) document = open_example("muddy-children");
  kr_document_set_param(document, "n", 20);
  kr_document_set_param(document, "k", 2);
  kr_document_set_param(document, "n", 4);
  g_assert_cmpuint(count(document), ==, 16);
  g_assert_cmpuint(kr_document_get_story(document)->steps->len, ==, 3);
}

#define DIGITS "agents a\nvar x in 1..9\n"

static void
test_undoing_tries(void)
{
  g_autoptr(KrDocument) document = open_example("cheryl");
  g_autofree char *edited = g_strconcat(kr_document_get_text(document), "ask day\n", NULL);
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "day != 19"), ==, 9);
  kr_document_edit(document, edited);
  g_assert_cmpuint(count(document), ==, 9);
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "day != 18"), ==, 8);
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "day != 17"), ==, 6);
  kr_document_undo(document);
  g_assert_cmpuint(count(document), ==, 8);
  kr_document_undo(document);
  g_assert_cmpuint(count(document), ==, 9);
  kr_document_redo(document);
  kr_document_redo(document);
  g_assert_cmpuint(count(document), ==, 6);
  g_assert_false(kr_document_can_redo(document));
  kr_document_undo(document);
  kr_document_undo(document);
  g_assert_cmpstr(kr_document_get_text(document), ==, edited);
  kr_document_undo(document);
  g_assert_cmpstr(kr_document_get_text(document), !=, edited);
  g_assert_cmpuint(count(document), ==, 9);
  kr_document_undo(document);
  g_assert_cmpuint(count(document), ==, 10);
  g_assert_false(kr_document_can_undo(document));
  for (int i = 0; i < 4; i++)
    kr_document_redo(document);
  g_assert_cmpuint(count(document), ==, 6);
  g_assert_cmpstr(kr_document_get_text(document), ==, edited);
  g_assert_false(kr_document_can_redo(document));
}

/* The step that it follows comes back with the edit, on a line that a later edit then moves. */
static void
test_redone_try_keeps_its_place(gconstpointer waits)
{
  g_autoptr(KrDocument) document = kr_document_new_from_text("test", DIGITS);
  g_assert_cmpuint(count(document), ==, 9);
  kr_document_edit(document, DIGITS "announce x > 2\n");
  count(document);
  kr_document_go_to(document, kr_document_get_story(document)->last);
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "x < 9"), ==, 6);
  kr_document_edit(document, "# Digits\n" DIGITS "announce x > 2\n");
  for (int i = 0; i < 6; i++) {
    (i < 3 ? kr_document_undo : kr_document_redo)(document);
    if (waits != NULL || i == 2)
      g_assert_cmpuint(count(document), ==, ((const guint[]){6, 7, 9, 9, 6, 6})[i]);
  }
  g_assert_cmpuint(count(document), ==, 6);
  g_assert_cmpuint(kr_document_get_tries(document)->len, ==, 1);
}

static void
count_emission(guint *n)
{
  (*n)++;
}

static void
test_overtaken_parameter_settles(void)
{
  g_autoptr(KrDocument) document = open_example("muddy-children");
  guint n_settled = 0;
  g_signal_connect_swapped(document, "params-settled", G_CALLBACK(count_emission), &n_settled);
  kr_document_set_param(document, "n", 4);
  g_assert_cmpuint(count(document), ==, 16);
  g_assert_cmpuint(n_settled, ==, 1);
  kr_document_set_param(document, "n", 5);
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "true"), ==, 16);
  g_assert_cmpuint(n_settled, ==, 2);
  kr_document_set_param(document, "n", 5);
  kr_document_edit(document, "agents (");
  g_assert_cmpuint(count(document), ==, 16);
  g_assert_cmpuint(n_settled, ==, 3);
}

static void
test_slow_label_gives_way(void)
{
  g_autoptr(KrDocument) document = kr_document_new_from_text(
      "slow", "var x in 1..2\n"
              "label \"{count i in 1..30000: forall j in 1..30000: i + j > x}\"\n");
  const KrStep *step = kr_test_settle(document);
  g_assert_true(g_main_context_acquire(NULL));
  g_autofree char *label = kr_label_one(step, 0);
  g_main_context_release(NULL);
  g_assert_cmpstr(label, ==, "x=1");
}

static void
test_actual_world(void)
{
  g_autoptr(KrDocument) document = open_example("cheryl");
  kr_document_go_forward(document);
  g_assert_null(kr_describe_effect(kr_document_get_step(document)));
  kr_document_set_actual(document, 0);
  g_assert_cmpuint(count(document), ==, 5);
  g_assert_nonnull(
      strstr(kr_describe_effect(kr_document_get_step(document)), "false at the actual"));
  announce(document, KR_OUTSIDER, "day < 18");
  g_assert_nonnull(strstr(kr_describe_effect(kr_document_get_step(document)), "changes nothing"));
  announce(document, KR_OUTSIDER, "day = 18");
  g_assert_nonnull(strstr(kr_describe_effect(kr_document_get_step(document)), "no world"));
}

static void
write_file(GFile *file, const char *text)
{
  g_assert_true(g_file_replace_contents(file, text, strlen(text), NULL, FALSE, G_FILE_CREATE_NONE,
                                        NULL, NULL, NULL));
}

static void
test_reload(void)
{
  g_autoptr(GFileIOStream) stream = NULL;
  g_autoptr(GFile) file = g_file_new_tmp(NULL, &stream, NULL);
  g_autoptr(GString) log = g_string_new(NULL);
  write_file(file, "var x in 1..5");
  g_autoptr(KrDocument) document = kr_document_new("mine", file);
  g_signal_connect(document, "failed", G_CALLBACK(note_failure), log);
  kr_test_settle(document);
  g_assert_cmpuint(announce(document, KR_OUTSIDER, "x > 2"), ==, 3);
  write_file(file, "var x in 1..5\nwhere y");
  kr_document_reload(document);
  g_assert_cmpuint(count(document), ==, 3);
  g_assert_true(kr_document_is_broken(document));
  g_assert_cmpstr(log->str, ==, "");
  write_file(file, "var x in 1..9");
  kr_document_reload(document);
  g_assert_cmpuint(count(document), ==, 7);
  g_file_delete(file, NULL, NULL);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/document/forward-visits-every-branch", test_forward_visits_every_branch);
  g_test_add_func("/document/tries-branch-off", test_tries_branch_off);
  g_test_add_func("/document/tries-survive-parameters", test_tries_survive_parameters);
  g_test_add_func("/document/undoing-tries", test_undoing_tries);
  g_test_add_data_func("/document/redone-try-keeps-its-place/slowly", "",
                       test_redone_try_keeps_its_place);
  g_test_add_data_func("/document/redone-try-keeps-its-place/at-once", NULL,
                       test_redone_try_keeps_its_place);
  g_test_add_func("/document/overtaken-parameter-settles", test_overtaken_parameter_settles);
  g_test_add_func("/document/slow-label-gives-way", test_slow_label_gives_way);
  g_test_add_func("/document/failures-change-nothing", test_failures_change_nothing);
  g_test_add_func("/document/only-the-last-change-counts", test_only_the_last_change_counts);
  g_test_add_func("/document/actual-world", test_actual_world);
  g_test_add_func("/document/reload", test_reload);
  return g_test_run();
}
