/* What the verbs of `kripke` share: the options, the file, and reporting. */
#pragma once

#include <stdio.h>

#include "cli/kr-render.h"
#include "session/kr-story.h"

/* A contract: scripts depend on these. */
typedef enum {
  KR_EXIT_SUCCESS = 0,
  KR_EXIT_EXPECT_FAILED = 1,
  KR_EXIT_BAD_INPUT = 2,
  KR_EXIT_LIMIT = 3,
} KrExit;

#define KR_LAST_STEP (-1)

typedef struct {
  const char *file;
  const char *formula;
  GStrv more_files; /* to be marked */
  gboolean omits_keys;
  GArray *defines;
  gboolean is_json;
  gint64 step;
  gboolean all_steps;
  char *output;
  KrRenderOptions render;
  char *at;
  KrWatch watch;
  KrSource *source;
  gboolean shows_components;
  char *sweep_name; /* or NULL */
  KrValue sweep_first;
  KrValue sweep_last;
} KrCommand;

KrExit kr_command_run(KrCommand *command);
KrExit kr_command_eval(KrCommand *command);
KrExit kr_command_explain(KrCommand *command);
KrExit kr_command_render(KrCommand *command);
KrExit kr_command_convert(KrCommand *command);
KrExit kr_command_mark(KrCommand *command);
KrExit kr_command_student_copy(KrCommand *command);
KrExit kr_command_examples(KrCommand *command);
/* @verb is kr_command_run() or kr_command_eval(). */
KrExit kr_command_sweep(KrCommand *command, KrExit (*verb)(KrCommand *command));

/* These print to standard error and return the status that the problems call for. */
KrExit kr_command_report(const KrCommand *command, const GError *problem, const KrSource *typed);
KrExit kr_command_report_all(const KrCommand *command, const GPtrArray *problems,
                             const KrSource *typed);
KrExit kr_command_fail_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Refuses, with the reason reported, to write to a @path that is one of the files being read. */
KrExit kr_command_check_output(const KrCommand *command, const char *path);

/* Writes a file and prints its @name, or reports why it could not. */
KrExit kr_command_save(GFile *file, const char *name, GBytes *bytes);

/* Reads the file into command->source, unless that is done, and reports any failure. */
KrExit kr_command_read(KrCommand *command);
/* Reads, checks and runs the file. NULL, with the reason reported, if it has errors. The story's
 * own warnings and error are left to the caller. */
KrStory *kr_command_load(KrCommand *command, const KrStoryOptions *options, KrExit *status);
/* The same without the file's questions, and then finds the step that --step names, or else the
 * @usual one. NULL, with the reason reported, if that was not reached. The caller owns *@story. */
const KrStep *kr_command_load_step(KrCommand *command, gint64 usual, KrStory **story,
                                   KrExit *status);

/* Shows progress on a terminal, and lets Ctrl+C cancel. */
void kr_terminal_attach(KrWatch *watch);
void kr_terminal_clear_progress(void);
/* In columns, of which an ideograph takes two. */
int kr_terminal_measure(const char *text);
/* Output is UTF-8 whatever the locale, and a file's text cannot steer the terminal. */
void kr_terminal_print(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);
