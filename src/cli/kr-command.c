#include "cli/kr-command.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "language/kr-translation.h"
#include "session/document/kr-safe-write.h"
#include "session/kr-examples.h"

KrExit
kr_command_report(const KrCommand *self, const GError *problem, const KrSource *typed)
{
  g_autofree char *name = g_utf8_make_valid(self->file, -1);
  g_autofree char *text = kr_source_describe_error(problem, name, self->source, typed);
  kr_terminal_print(stderr, "%s\n", text);
  if (problem->domain != KR_ERROR || problem->code == KR_ERROR_INPUT)
    return KR_EXIT_BAD_INPUT;
  return problem->code == KR_ERROR_WARNING ? KR_EXIT_SUCCESS : KR_EXIT_LIMIT;
}

KrExit
kr_command_report_all(const KrCommand *self, const GPtrArray *problems, const KrSource *typed)
{
  KrExit status = KR_EXIT_SUCCESS;
  for (guint i = 0; i < problems->len; i++) {
    const KrExit own = kr_command_report(self, problems->pdata[i], typed);
    status = MAX(status, own);
  }
  return status;
}

KrExit
kr_command_fail_usage(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  kr_terminal_print(stderr, "kripke: error: %s\n%s\n", message, _("Try ‘kripke --help’."));
  return KR_EXIT_BAD_INPUT;
}

static gboolean
is_read_from(const GStatBuf *output, const char *path)
{
  GStatBuf input;
  return (g_str_equal(path, "-") ? fstat(STDIN_FILENO, &input) : g_stat(path, &input)) == 0 &&
         input.st_dev == output->st_dev && input.st_ino == output->st_ino;
}

KrExit
kr_command_check_output(const KrCommand *self, const char *path)
{
  GStatBuf output;
  if (g_stat(path, &output) != 0 || !S_ISREG(output.st_mode))
    return KR_EXIT_SUCCESS;
  gboolean is_input = is_read_from(&output, self->file);
  for (guint i = 0; self->more_files[i] != NULL; i++)
    is_input = is_input || is_read_from(&output, self->more_files[i]);
  return is_input ? kr_command_fail_usage(_("-o names a file that is being read; choose another"))
                  : KR_EXIT_SUCCESS;
}

KrExit
kr_command_save(GFile *file, const char *name, GBytes *bytes)
{
  g_autoptr(GError) error = NULL;
  if (!kr_write_safely(file, bytes, &error))
    return kr_command_report(&(KrCommand){.file = name}, error, NULL);
  kr_terminal_print(stdout, "%s\n", name);
  return KR_EXIT_SUCCESS;
}

static KrSource *
read_source(const KrCommand *self, GError **error)
{
  if (g_str_equal(self->file, "-")) {
    g_autoptr(GInputStream) input = g_unix_input_stream_new(STDIN_FILENO, FALSE);
    return kr_source_read(self->file, input, self->watch.cancellable, error);
  }
  g_autoptr(GFile) file = g_file_new_for_path(self->file);
  return kr_examples_load_argument(self->file, file, self->watch.cancellable, error);
}

KrExit
kr_command_read(KrCommand *self)
{
  g_autoptr(GError) error = NULL;
  if (self->source == NULL)
    self->source = read_source(self, &error);
  return self->source != NULL ? KR_EXIT_SUCCESS : kr_command_report(self, error, NULL);
}

/* The branches of an SMCDEL file only illustrate its jobs, and would double their cost. */
static void
drop_illustrations(KrProgram *program)
{
  if (kr_source_get_format(program->source) != KR_SOURCE_SMCDEL)
    return;
  for (guint i = program->story->len; i > 0; i--)
    if (((const KrInstruction *)program->story->pdata[i - 1])->kind == KR_TOKEN_BRANCH)
      g_ptr_array_remove_index(program->story, i - 1);
}

KrStory *
kr_command_load(KrCommand *self, const KrStoryOptions *options, KrExit *status)
{
  /* The last story is left for the exit to free, which saves a tenth of the time on a long file. */
  static KrStory *last;
  g_clear_pointer(&last, kr_story_unref);
  *status = kr_command_read(self);
  if (self->source == NULL)
    return NULL;
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  g_autoptr(KrProgram) program =
      kr_program_new(self->source, self->defines, &self->watch, problems);
  *status = kr_command_report_all(self, problems, NULL);
  if (program != NULL && self->step == KR_LAST_STEP && !self->all_steps && !self->render.is_handout)
    drop_illustrations(program);
  last = program != NULL ? kr_story_run(program, options, &self->watch) : NULL;
  return last != NULL ? kr_story_ref(last) : NULL;
}

const KrStep *
kr_command_load_step(KrCommand *self, gint64 usual, KrStory **loaded, KrExit *status)
{
  const KrStoryOptions options = {.actual = KR_NO_WORLD, .skips_answers = TRUE};
  const KrStory *story = *loaded = kr_command_load(self, &options, status);
  if (story == NULL)
    return NULL;
  const gint64 step = self->step != KR_LAST_STEP ? self->step : usual;
  if (step != KR_LAST_STEP && step < story->steps->len)
    return story->steps->pdata[step];
  if (story->error != NULL)
    *status = kr_command_report(self, story->error, NULL);
  else if (step != KR_LAST_STEP)
    *status = kr_command_fail_usage(_("there is no such step; this story has steps 0 to %u"),
                                    story->steps->len - 1);
  else
    return story->last;
  return NULL;
}
