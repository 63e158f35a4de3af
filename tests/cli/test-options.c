/* The command's part in searches, sweeps and components, run as a user runs it. */
#include <signal.h>
#include <string.h>

#include "command.h"

#define SIZES "param n = 1\nvar x in 1..n\nannounce x > 1\n"
#define CHOICE "agents a, b\nvar x in 1..3\na sees x\nactual x = 1\n"
#define ENDLESS                                                                                    \
  "agents a\nvar x in 1..60\na sees x\nactual x = 1\nsearch a for worlds mod 70 * worlds = 1\n"

typedef struct {
  const char *name;
  const char *arguments;
  const char *input;
  int status;
  const char *pattern; /* for the output followed by the errors */
} Call;

static const Call calls[] = {
    {"sweep", "run - --sweep n=1..3", SIZES "ask x = 2", 0,
     "[1] ask x = 2\n\n"
     "n  step 0  step 1    [1]\n"
     "1       1       0      –\n"
     "2       2       1   true\n"
     "3       3       2  false\n"},
    {"sweep-eval", "eval - worlds --step 0 --sweep n=4..5", SIZES, 0, "*3    4\n*4    5\n"},
    {"sweep-minus-sign", "eval - n --sweep n=−2..−1", "param n = 1\nvar p", 0, "*-2*-2\n*-1*-1\n"},
    {"sweep-json", "run - --json --sweep n=2..3", SIZES, 0, "{*\"n\":2*}\n{*\"n\":3*}\n"},
    {"sweep-worst-status", "run - --sweep n=2..4", SIZES "expect worlds != 2", 1, "*✓*✗*✓\n"},
    {"sweep-loops", "run - --sweep n=2..3", SIZES "for i in 1..n: ask i * 7", 0, "*14\n*21\n"},
    {"sweep-goes-on", "run - --sweep n=1..3", SIZES "ask 60 / (worlds - 1)", 2,
     "*-60\n*error\n*60\n*with n = 2: division by zero*"},
    {"sweep-unknown-name", "run - --sweep m=1..3", SIZES, 2, "*no parameter ‘m’*"},
    {"sweep-backwards", "run - --sweep n=3..1", SIZES, 2, "*rising range*"},
    {"sweep-too-long", "run - --sweep n=1..1000000", SIZES, 3, "*100,000*"},
    {"components", "run - --components", "agents a\nvar x in 1..3\na sees x > 1", 0,
     "*2 components\n*1 world: x=1\n*2 worlds, from x=2\n*"},
    {"components-json", "run - --components --json", "agents a\nvar x in 1..3\na sees x > 1", 0,
     "*\"components\":{\"count\":\"2\",*"},
    {"search", "run -", CHOICE "search a for ~(b knows x)", 0,
     "*3 announcements\n*2 of 2 classes:\n*1 2   minimal\n*1 3   minimal\n*1 2 3   maximal\n*"},
    {"search-json", "run - --json", CHOICE "search a for worlds = 2", 0,
     "*\"holds\":true,\"count\":\"2\",\"announcements\":[[\"1\",\"2\"],[\"1\",\"3\"]]*"},
    {"plan", "run -", CHOICE "plan b, a for b knows x within 2", 0,
     "*b says true\n*a says x in {1}\n*"},
    {"plan-none", "run - --json", CHOICE "plan b for b knows x within 2", 0,
     "*\"holds\":false,\"count\":\"-1\"*"},
    {"found", "eval - found", CHOICE "search a for true", 0, "4\n"},
    {"incomplete", "run - --timeout 0.5", ENDLESS, 3, "*incomplete: 1 announcement*time limit*"},
};

static void
test_call(gconstpointer data)
{
  const Call *call = data;
  g_auto(Result) result = command_run(call->arguments, call->input);
  g_autofree char *output = g_strconcat(result.output, result.errors, NULL);
  if (!g_pattern_match_simple(call->pattern, output))
    g_error("expected %s\nbut got %s", call->pattern, output);
  g_assert_cmpint(result.status, ==, call->status);
}

/* The first line shows that the command is ready for the signal. */
static void
test_interrupt(void)
{
  static const char text[] = "param n = 1\n" ENDLESS;
  g_autoptr(GString) source = g_string_new(text);
  g_string_replace(source, "1..60", "1..n * 60 + 1", 1);
  g_autoptr(GSubprocess) process = command_start("run - --json --sweep n=0..1", source->str);
  g_assert_true(g_output_stream_close(g_subprocess_get_stdin_pipe(process), NULL, NULL));
  g_autoptr(GDataInputStream) output =
      g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
  g_autofree char *first = g_data_input_stream_read_line(output, NULL, NULL, NULL);
  g_assert_nonnull(first);
  g_subprocess_send_signal(process, SIGINT);
  g_autoptr(GDataInputStream) errors =
      g_data_input_stream_new(g_subprocess_get_stderr_pipe(process));
  g_autofree char *rest = g_data_input_stream_read_upto(output, "\1", 1, NULL, NULL, NULL);
  g_autofree char *complaint = g_data_input_stream_read_upto(errors, "\1", 1, NULL, NULL, NULL);
  g_assert_true(g_subprocess_wait(process, NULL, NULL));
  g_assert_cmpint(g_subprocess_get_exit_status(process), ==, 3);
  g_assert_nonnull(strstr(complaint, "stopped before the end"));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(calls); i++) {
    g_autofree char *path = g_strconcat("/options/", calls[i].name, NULL);
    g_test_add_data_func(path, &calls[i], test_call);
  }
  g_test_add_func("/options/interrupt", test_interrupt);
  return g_test_run();
}
