#include "language/kr-helper.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <string.h>

#include "language/kr-installation.h"

/* The input is a file, since writing to the pipe of a helper that has died would raise SIGPIPE. */
static GSubprocess *
start_helper(const char *option, const char *input, GError **error)
{
  g_autoptr(GFileIOStream) stream = NULL;
  g_autoptr(GFile) file = g_file_new_tmp("kripke-layout-XXXXXX", &stream, error);
  if (file == NULL)
    return NULL;
  g_autofree char *helper = kr_installation_find_helper();
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_set_stdin_file_path(launcher, g_file_peek_path(file));
  const gboolean is_written = g_output_stream_write_all(
      g_io_stream_get_output_stream(G_IO_STREAM(stream)), input, strlen(input), NULL, NULL, error);
  GSubprocess *process =
      is_written ? g_subprocess_launcher_spawn(launcher, error, helper, option, NULL) : NULL;
  g_file_delete(file, NULL, NULL);
  return process;
}

GString *
kr_helper_run(const char *option, const char *input, guint seconds, const KrWatch *watch,
              GError **error)
{
  g_autoptr(GSubprocess) process = start_helper(option, input, error);
  if (process == NULL)
    return NULL;
  GInputStream *pipe = g_subprocess_get_stdout_pipe(process);
  GPollFD output = {g_unix_input_stream_get_fd(G_UNIX_INPUT_STREAM(pipe)), G_IO_IN, 0};
  const gint64 deadline = g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND;
  g_autoptr(GString) text = g_string_new(NULL);
  char buffer[4096];
  while (kr_watch_check(watch, error)) {
    if (seconds > 0 && g_get_monotonic_time() > deadline) {
      g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                          _("the layout helper timed out"));
      break;
    }
    if (g_poll(&output, 1, 20) <= 0)
      continue;
    const gssize n = g_input_stream_read(pipe, buffer, sizeof buffer, NULL, error);
    if (n < 0)
      break;
    if (n == 0)
      return g_steal_pointer(&text);
    g_string_append_len(text, buffer, n);
  }
  g_subprocess_force_exit(process);
  return NULL;
}
