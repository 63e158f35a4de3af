/* Compares `kripke` with the model checker SMCDEL on the same files, and on their .kripke forms.
 * Each program runs as a process of its own, and its least processor time counts. Fails on a wrong
 * answer, and where `kripke` is not twice as fast as the peer or needs more memory. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "puzzles.h"

#define LEAST_SPEEDUP 2

typedef struct {
  char *kripke;
  char *peer;
  char *folder; /* for the puzzles */
  char *scratch;
  char *only;
  int runs;
  int limit; /* seconds of processor time */
} Options;

typedef struct {
  double seconds;
  double megabytes;
  gboolean is_stopped; /* at the limit */
  gboolean is_right;
} Cost;

typedef char *(*ReadAnswer)(const char *output, gboolean is_count);

/* The peer prints True or False, or a line for each state, between codes for colours. */
static char *
read_peer_answer(const char *output, gboolean is_count)
{
  g_autoptr(GRegex) line =
      g_regex_new(is_count ? "^(\\e\\[[\\d;]*m)*\\[[\\d,]*\\]$" : "^(\\e\\[[\\d;]*m)*True$",
                  G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  guint n = 0;
  for (g_regex_match(line, output, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL))
    n++;
  return is_count ? g_strdup_printf("%u", n) : g_strdup(n == 1 ? "true" : "false");
}

static char *
read_own_answer(const char *output, gboolean is_count)
{
  const char *key = is_count ? "\"count\":\"" : "\"holds\":";
  const char *answers = strstr(output, "\"answers\":");
  const char *at = answers != NULL ? strstr(answers, key) : NULL;
  return at != NULL ? g_strndup(at + strlen(key), strcspn(at + strlen(key), "\",")) : NULL;
}

static void
limit_time(gpointer seconds)
{
  const rlim_t limit = GPOINTER_TO_UINT(seconds);
  setrlimit(RLIMIT_CPU, &(struct rlimit){limit, limit});
}

static double
to_seconds(struct timeval time)
{
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* The peer leaves a temporary file behind at each run. */
static void
remove_folder(const char *path)
{
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name = NULL; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
    g_autofree char *file = g_build_filename(path, name, NULL);
    g_unlink(file);
  }
  g_rmdir(path);
}

static Cost
run_once(const Options *options, const Puzzle *puzzle, const char *const *words, ReadAnswer read)
{
  g_autofree char *path = g_build_filename(options->scratch, "output", NULL);
  const int output = g_open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  GPid child = 0;
  g_autoptr(GError) error = NULL;
  if (!g_spawn_async_with_fds(NULL, (char **)words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, limit_time,
                              GUINT_TO_POINTER(options->limit), &child, -1, output, -1, &error)) {
    g_printerr("%s\n", error->message);
    exit(EXIT_FAILURE);
  }
  close(output);
  int status = 0;
  struct rusage usage = {0};
  g_autofree char *text = NULL;
  const gboolean has_output = wait4(child, &status, 0, &usage) == child && status == 0 &&
                              g_file_get_contents(path, &text, NULL, NULL);
  g_autofree char *answer = has_output ? read(text, g_ascii_isdigit(puzzle->answer[0])) : NULL;
  const double seconds = to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime);
  return (Cost){seconds, (double)usage.ru_maxrss * 1024 / 1e6,
                WIFSIGNALED(status) && seconds > 0.5 * options->limit,
                g_strcmp0(answer, puzzle->answer) == 0};
}

static Cost
measure(const Options *options, const Puzzle *puzzle, const char *const *words, ReadAnswer read)
{
  Cost least = run_once(options, puzzle, words, read);
  for (int run = 1; run < options->runs && least.is_right; run++) {
    const Cost cost = run_once(options, puzzle, words, read);
    least = (Cost){MIN(least.seconds, cost.seconds), MIN(least.megabytes, cost.megabytes),
                   cost.is_stopped, cost.is_right};
  }
  return least;
}

/* @peer may be NULL. Returns whether all is well. */
static gboolean
report(const char *program, const Cost *cost, const Cost *peer)
{
  g_print("  %-22s %8.3f s %7.1f MB", program, cost->seconds, cost->megabytes);
  const gboolean is_compared =
      peer != NULL && cost->is_right && (peer->is_right || peer->is_stopped);
  const gboolean is_missed = is_compared && (LEAST_SPEEDUP * cost->seconds > peer->seconds ||
                                             cost->megabytes > peer->megabytes);
  if (is_compared)
    g_print("  %s%.1f times as fast, %.3f of the memory%s", peer->is_stopped ? "over " : "",
            peer->seconds / cost->seconds, cost->megabytes / peer->megabytes,
            is_missed ? "  MISSED" : "");
  if (!cost->is_right)
    g_print(cost->is_stopped ? "  stopped at the time limit" : "  WRONG OR NO ANSWER");
  g_print("\n");
  return cost->is_right && !is_missed;
}

static char *
write_file(const Options *options, const char *name, const char *ending,
           void (*write)(GString *, guint), guint size)
{
  char *path = g_strconcat(options->folder, G_DIR_SEPARATOR_S, name, ending, NULL);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  write(text, size);
  if (!g_file_set_contents(path, text->str, (gssize)text->len, &error))
    g_error("%s", error->message);
  return path;
}

static gboolean
compare(const Options *options, const Puzzle *puzzle)
{
  g_autofree char *name = g_strdup_printf("%s-%u", puzzle->name, puzzle->size);
  if (options->only != NULL && strstr(name, options->only) == NULL)
    return TRUE;
  g_autofree char *smcdel =
      write_file(options, name, ".smcdel.txt", puzzle->write_smcdel, puzzle->size);
  g_autofree char *kripke =
      write_file(options, name, ".kripke", puzzle->write_kripke, puzzle->size);
  g_print("%s\n", name);
  gboolean is_well = TRUE;
  Cost peer = {0};
  if (options->peer != NULL) {
    peer =
        measure(options, puzzle, (const char *[]){options->peer, smcdel, NULL}, read_peer_answer);
    is_well = report("SMCDEL", &peer, NULL) || peer.is_stopped;
  }
  const char *const files[] = {smcdel, kripke};
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    const char *const words[] = {options->kripke, "run", files[i], "--json", NULL};
    const Cost cost = measure(options, puzzle, words, read_own_answer);
    is_well &= report(i == 0 ? "kripke, .smcdel.txt" : "kripke, .kripke", &cost,
                      options->peer != NULL ? &peer : NULL);
  }
  return is_well;
}

int
main(int argc, char **argv)
{
  static Options options = {.runs = 3, .limit = 60};
  const GOptionEntry entries[] = {
      {"peer", 0, 0, G_OPTION_ARG_FILENAME, &options.peer, "The smcdel program", "PATH"},
      {"only", 0, 0, G_OPTION_ARG_STRING, &options.only, "Cases whose name holds this", "TEXT"},
      {"runs", 0, 0, G_OPTION_ARG_INT, &options.runs, "Runs of each program (3)", "N"},
      {"limit", 0, 0, G_OPTION_ARG_INT, &options.limit, "Stop a run after this (60)", "SECONDS"},
      {"keep", 0, 0, G_OPTION_ARG_FILENAME, &options.folder, "Leave the files here", "FOLDER"},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = g_option_context_new("KRIPKE");
  g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse(context, &argc, &argv, NULL) || argc != 2 || options.limit < 1) {
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    g_printerr("%s", help);
    return EXIT_FAILURE;
  }
  options.kripke = argv[1];
  options.scratch = g_dir_make_tmp("kripke-peer-XXXXXX", NULL);
  if (options.folder == NULL)
    options.folder = options.scratch;
  if (options.scratch == NULL || g_mkdir_with_parents(options.folder, 0700) != 0)
    g_error("there is no folder for the files");
  g_setenv("TMPDIR", options.scratch, TRUE);
  gboolean is_well = TRUE;
  for (const Puzzle *puzzle = puzzles; puzzle->name != NULL; puzzle++)
    is_well &= compare(&options, puzzle);
  remove_folder(options.scratch);
  return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
