/* Saving, drafts, and changes by other programs. */
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "session/document/kr-draft.h"

#define NOBODY 65534
#define OLD "var x in 1..5\r\nannounce x > 1\r\n"
#define NEW "var x in 1..7\nannounce x > 1\n"

#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration(NULL, TRUE)

static char *folder;

static void
remove_tree(const char *path)
{
  g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
  for (const char *name = NULL; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
    g_autofree char *child = g_build_filename(path, name, NULL);
    remove_tree(child);
  }
  g_remove(path);
}

static const char *
path_of(KrDocument *document)
{
  return g_file_peek_path(kr_document_get_file(document));
}

static void
assert_holds(const char *path, const char *wanted)
{
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_cmpstr(text, ==, wanted);
}

static KrDocument *
open_old(void)
{
  g_autoptr(GFile) file = g_file_new_build_filename(folder, "mine.kripke", NULL);
  g_assert_true(g_file_set_contents(g_file_peek_path(file), OLD, -1, NULL));
  KrDocument *document = kr_document_new("mine.kripke", file);
  WAIT_UNTIL(kr_document_is_current(document));
  return document;
}

static void
keep_result(GObject *document, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **)place = g_object_ref(result);
}

/* NULL on success. */
static GError *
save(KrDocument *document, GFile *file, gboolean overwrites)
{
  g_autoptr(GAsyncResult) result = NULL;
  GError *error = NULL;
  kr_document_save(document, file != NULL ? file : kr_document_get_file(document), overwrites,
                   keep_result, &result);
  WAIT_UNTIL(result != NULL && !kr_worker_is_busy(kr_document_get_worker(document)));
  kr_document_save_finish(document, result, &error);
  return error;
}

static void
test_save_through_a_link(void)
{
  g_autoptr(KrDocument) document = open_old();
  g_autofree char *target = g_strdup(path_of(document));
  g_autoptr(GFile) link = g_file_new_build_filename(folder, "link.kripke", NULL);
  g_assert_true(g_file_make_symbolic_link(link, "mine.kripke", NULL, NULL));
  g_assert_cmpint(g_chmod(target, 0660), ==, 0);
  kr_document_edit(document, NEW);
  g_assert_true(kr_document_is_modified(document));
  g_assert_null(save(document, link, FALSE));
  g_assert_false(kr_document_is_modified(document));
  g_assert_cmpstr(kr_document_get_name(document), ==, "link.kripke");
  assert_holds(target, "var x in 1..7\r\nannounce x > 1\r\n");
  kr_document_undo(document);
  g_assert_null(save(document, NULL, FALSE));
  assert_holds(target, OLD);
  GStatBuf status;
  g_assert_cmpint(g_stat(target, &status), ==, 0);
  g_assert_cmpuint(status.st_mode & 0777, ==, 0660);
}

/* A limit on file sizes fails a write half way, as a full disk does, and binds even root. */
static void
test_failed_save(void)
{
  g_autoptr(KrDocument) document = open_old();
  g_autoptr(GFile) nowhere = g_file_new_build_filename(folder, "no", "such", NULL);
  struct rlimit limit;
  kr_document_edit(document, NEW);
  g_assert_cmpint(getrlimit(RLIMIT_FSIZE, &limit), ==, 0);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, limit.rlim_max}), ==, 0);
  g_autoptr(GError) full = save(document, NULL, FALSE);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &limit), ==, 0);
  g_assert_nonnull(full);
  g_autoptr(GError) missing = save(document, nowhere, FALSE);
  g_assert_cmpstr(missing->message, ==, "The folder does not exist.");
  assert_holds(path_of(document), OLD);
  g_assert_true(kr_document_is_modified(document));
  g_assert_cmpstr(kr_document_get_text(document), ==, NEW);
}

static void
test_read_only_folder(void)
{
  g_autoptr(KrDocument) document = open_old();
  const uid_t user = geteuid();
  kr_document_edit(document, NEW);
  WAIT_UNTIL(kr_document_is_current(document));
  if (user == 0 && seteuid(NOBODY) != 0) {
    g_test_skip("no folder is read-only to root");
    return;
  }
  g_chmod(folder, 0500);
  g_autoptr(GError) error = save(document, NULL, FALSE);
  g_assert_cmpint(seteuid(user), ==, 0);
  g_chmod(folder, 0700);
  g_assert_cmpstr(error->message, ==, "The folder is read-only.");
  assert_holds(path_of(document), OLD);
  g_assert_true(kr_document_is_modified(document));
}

static void
test_outside_changes(void)
{
  g_autoptr(KrDocument) document = open_old();
  kr_document_go_forward(document);
  g_assert_true(g_file_set_contents(path_of(document), "\n" NEW, -1, NULL));
  WAIT_UNTIL(kr_document_get_step(document)->count == 6);
  g_assert_false(kr_document_is_modified(document));

  kr_document_edit(document, "var mine");
  g_assert_true(g_file_set_contents(path_of(document), "var theirs", -1, NULL));
  g_autoptr(GError) error = save(document, NULL, FALSE);
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  WAIT_UNTIL(kr_document_has_conflict(document));
  assert_holds(path_of(document), "var theirs");
  g_assert_null(save(document, NULL, TRUE));
  assert_holds(path_of(document), "var mine");
  g_assert_false(kr_document_has_conflict(document));

  g_assert_cmpint(g_unlink(path_of(document)), ==, 0);
  WAIT_UNTIL(kr_document_is_modified(document));
}

static void
note_written(KrDraft *draft, const char *failure, gboolean *is_written)
{
  g_assert_null(failure);
  *is_written = TRUE;
}

static guint
count_abandoned(void)
{
  g_autoptr(GPtrArray) drafts = kr_draft_list_abandoned();
  return drafts->len;
}

static void
test_drafts(void)
{
  static const char text[] = "  var x in 1..7 # \\n\t[é]\nannounce x > 1\n ";
  g_autoptr(KrDocument) document = open_old();
  KrDraft *draft = kr_draft_new(document);
  gboolean is_written = FALSE;
  g_signal_connect(draft, "failed", G_CALLBACK(note_written), &is_written);
  kr_document_edit(document, text);
  WAIT_UNTIL(is_written);
  g_assert_cmpuint(count_abandoned(), ==, 0);
  g_object_unref(draft);
  while (count_abandoned() == 0) /* its thread may hold it for a moment more */
    g_thread_yield();

  g_autofree char *later =
      g_build_filename(g_get_user_state_dir(), "kripke-explorer", "drafts", "later.draft", NULL);
  g_assert_true(g_file_set_contents(later, "[Draft]\nFormat=2\nName=a\nText=b\n", -1, NULL));
  g_autoptr(GPtrArray) drafts = kr_draft_list_abandoned();
  g_assert_cmpuint(drafts->len, ==, 1);
  g_assert_true(g_file_set_contents(path_of(document), "var theirs", -1, NULL));
  g_autoptr(KrDocument) restored = kr_draft_restore(drafts->pdata[0]);
  g_assert_cmpstr(kr_document_get_text(restored), ==, text);
  WAIT_UNTIL(kr_document_has_conflict(restored));
  kr_document_undo(restored);
  g_assert_null(save(restored, NULL, TRUE));
  assert_holds(path_of(document), OLD);
  kr_draft_discard(drafts->pdata[0]);
  g_assert_cmpuint(count_abandoned(), ==, 0);
  g_assert_true(g_file_test(later, G_FILE_TEST_EXISTS));
}

int
main(int argc, char **argv)
{
  /* G_TEST_OPTION_ISOLATE_DIRS would do this, but it leaks. */
  folder = g_dir_make_tmp(NULL, NULL);
  g_setenv("XDG_STATE_HOME", folder, TRUE);
  g_test_init(&argc, &argv, NULL);
  (void)signal(SIGXFSZ, SIG_IGN);
  g_test_add_func("/files/save-through-a-link", test_save_through_a_link);
  g_test_add_func("/files/failed-save", test_failed_save);
  g_test_add_func("/files/read-only-folder", test_read_only_folder);
  g_test_add_func("/files/outside-changes", test_outside_changes);
  g_test_add_func("/files/drafts", test_drafts);
  const int status = g_test_run();
  remove_tree(folder);
  g_free(folder);
  return status;
}
