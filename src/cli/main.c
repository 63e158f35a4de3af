/* kripke: reads the command line and hands it to a verb. */
#include <glib/gi18n.h>

#include "cli/kr-command.h"
#include "config.h"
#include "language/kr-installation.h"
#include "language/kr-typography.h"

typedef struct {
  const char *name;
  guint n_arguments;
  const char *usage;
  KrExit (*run)(KrCommand *command);
} Verb;

static const Verb verbs[] = {
    {"run", 1, "kripke run FILE", kr_command_run},
    {"eval", 2, "kripke eval FILE FORMULA", kr_command_eval},
    {"explain", 2, "kripke explain FILE FORMULA", kr_command_explain},
    {"render", 1, "kripke render FILE -o OUT", kr_command_render},
    {"convert", 1, "kripke convert FILE -o OUT.kripke", kr_command_convert},
    {"mark", 2, "kripke mark SHEET ANSWERS...", kr_command_mark},
    {"student-copy", 1, "kripke student-copy SHEET -o OUT", kr_command_student_copy},
    {"examples", 0, "kripke examples", kr_command_examples},
};

/* The options as text, before they are checked. */
typedef struct {
  GStrv defines;
  char *step;
  char *sweep;
  char *engine;
  char *max_worlds;
  char *timeout;
  gboolean shows_version;
  gboolean shows_help;
} Options;

static void
options_clear(Options *self)
{
  g_strfreev(self->defines);
  g_free(self->step);
  g_free(self->sweep);
  g_free(self->engine);
  g_free(self->max_worlds);
  g_free(self->timeout);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static void
command_clear(KrCommand *self)
{
  g_array_unref(self->defines);
  g_free(self->output);
  kr_table_choice_clear(&self->render.table);
  g_free(self->at);
  g_strfreev(self->more_files);
  g_free(self->sweep_name);
  g_clear_pointer(&self->source, kr_source_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrCommand, command_clear)

/* Values are read as file names, which GLib leaves as bytes whatever the locale. */
static GOptionContext *
describe_options(Options *options, KrCommand *command)
{
  const GOptionEntry entries[] = {
      {"define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->defines,
       N_("Set a parameter; may be repeated"), N_("NAME=N")},
      {"json", 0, 0, G_OPTION_ARG_NONE, &command->is_json, N_("Write JSON"), NULL},
      {"sweep", 0, 0, G_OPTION_ARG_FILENAME, &options->sweep,
       N_("run, eval: once for each value of a parameter"), N_("NAME=1..20")},
      {"components", 0, 0, G_OPTION_ARG_NONE, &command->shows_components,
       N_("run: count the connected parts of the model at each step"), NULL},
      {"step", 0, 0, G_OPTION_ARG_FILENAME, &options->step,
       N_("eval, explain, render: after this step, where 0 is the start"), N_("N")},
      {"at", 0, 0, G_OPTION_ARG_FILENAME, &command->at,
       N_("explain: at the worlds with this label, or where this holds"), N_("FORMULA")},
      {"all-steps", 0, 0, G_OPTION_ARG_NONE, &command->all_steps, N_("render: every step"), NULL},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &command->output,
       N_("The file to write; its ending chooses the format"), N_("OUT")},
      {"no-keys", 0, 0, G_OPTION_ARG_NONE, &command->omits_keys,
       N_("student-copy: the copy cannot check formalisations"), NULL},
      {"engine", 0, 0, G_OPTION_ARG_FILENAME, &options->engine, N_("auto, explicit or symbolic"),
       N_("NAME")},
      {"max-worlds", 0, 0, G_OPTION_ARG_FILENAME, &options->max_worlds,
       N_("List at most this many worlds (20 million)"), N_("N")},
      {"timeout", 0, 0, G_OPTION_ARG_FILENAME, &options->timeout,
       N_("Give up after this long; mark: for each file"), N_("SECONDS")},
      {"version", 0, 0, G_OPTION_ARG_NONE, &options->shows_version, N_("Show the version"), NULL},
      {"help", 'h', 0, G_OPTION_ARG_NONE, &options->shows_help, N_("Show this help"), NULL},
      G_OPTION_ENTRY_NULL,
  };
  GOptionContext *context = g_option_context_new(_("VERB [FILE] [FORMULA]"));
  g_option_context_set_help_enabled(context, FALSE);
  /* So that a formula may begin with a minus sign. */
  g_option_context_set_ignore_unknown_options(context, TRUE);
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  kr_render_options_describe(&command->render, context);
  g_option_context_set_summary(
      context, _("Works out what agents know.\n\n"
                 "  kripke run FILE              the story, a line a step, and its answers\n"
                 "  kripke eval FILE FORMULA     ask one more question\n"
                 "  kripke explain FILE FORMULA  say why it is true or false\n"
                 "  kripke render FILE -o OUT    draw the model\n"
                 "  kripke convert FILE -o OUT   write it as a .kripke file\n"
                 "  kripke student-copy SHEET    copy a worksheet without its solutions\n"
                 "  kripke mark SHEET ANSWERS... mark students’ copies, as CSV or JSON\n"
                 "  kripke examples              list the puzzles that are built in\n\n"
                 "FILE is a .kripke, SMCDEL or DOT file, the name of an example, or - for\n"
                 "standard input."));
  g_option_context_set_description(
      context, _("Exit status: 0; 1 if an expectation fails; 2 for bad input or usage;\n"
                 "3 for a limit or an undetermined answer."));
  return context;
}

static gboolean
read_integer(const char *text, gint64 *value)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *plain = kr_plain_text(valid);
  return g_ascii_string_to_signed(g_strstrip(plain), 10, G_MININT64, G_MAXINT64, value, NULL);
}

static gboolean
read_sweep(const char *text, KrCommand *command)
{
  g_auto(GStrv) sides = g_strsplit(text, "=", 2);
  if (g_strv_length(sides) != 2)
    return FALSE;
  g_auto(GStrv) ends = g_strsplit(sides[1], "..", 2);
  command->sweep_name = g_utf8_normalize(g_strstrip(sides[0]), -1, G_NORMALIZE_NFC);
  return command->sweep_name != NULL && g_strv_length(ends) == 2 &&
         read_integer(ends[0], &command->sweep_first) &&
         read_integer(ends[1], &command->sweep_last) && command->sweep_first <= command->sweep_last;
}

static gboolean
read_define(const char *text, GArray *defines)
{
  g_auto(GStrv) sides = g_strsplit(text, "=", 2);
  gint64 value = 0;
  if (g_strv_length(sides) != 2 || !read_integer(sides[1], &value))
    return FALSE;
  g_autofree char *name = g_utf8_normalize(g_strstrip(sides[0]), -1, G_NORMALIZE_NFC);
  if (name != NULL)
    kr_params_set(defines, name, value);
  return name != NULL;
}

static gboolean
read_engine(const char *text, KrEngineChoice *engine)
{
  static const char *const names[] = {[KR_ENGINE_AUTO] = "auto",
                                      [KR_ENGINE_EXPLICIT] = "explicit",
                                      [KR_ENGINE_SYMBOLIC] = "symbolic"};
  for (*engine = 0; *engine < G_N_ELEMENTS(names); ++*engine)
    if (g_str_equal(text, names[*engine]))
      return TRUE;
  return FALSE;
}

static KrExit
apply_options(const Options *options, KrCommand *command)
{
  for (guint i = 0; options->defines != NULL && options->defines[i] != NULL; i++)
    if (!read_define(options->defines[i], command->defines))
      return kr_command_fail_usage(_("-D takes a name and an integer, as in -D n=5, not ‘%s’"),
                                   options->defines[i]);
  if (options->sweep != NULL && !read_sweep(options->sweep, command))
    return kr_command_fail_usage(
        _("--sweep takes a name and a rising range, as in --sweep n=1..20, not ‘%s’"),
        options->sweep);
  if (options->sweep != NULL && command->shows_components && !command->is_json)
    return kr_command_fail_usage(_("the table of a sweep has no components; add --json"));
  if (options->step != NULL &&
      !g_ascii_string_to_signed(options->step, 10, 0, G_MAXINT64, &command->step, NULL))
    return kr_command_fail_usage(_("--step takes a number from 0 up, not ‘%s’"), options->step);
  if (options->step != NULL && command->all_steps)
    return kr_command_fail_usage(_("give either --step or --all-steps"));
  if (options->max_worlds != NULL &&
      !g_ascii_string_to_unsigned(options->max_worlds, 10, 1, G_MAXUINT64,
                                  &command->watch.max_worlds, NULL))
    return kr_command_fail_usage(_("--max-worlds takes a number from 1 up, not ‘%s’"),
                                 options->max_worlds);
  if (options->engine != NULL && !read_engine(options->engine, &command->watch.engine))
    return kr_command_fail_usage(_("the engines are ‘auto’, ‘explicit’ and ‘symbolic’, not ‘%s’"),
                                 options->engine);
  if (options->timeout != NULL) {
    char *end = NULL;
    const double seconds = g_ascii_strtod(options->timeout, &end);
    if (*end != '\0' || !(seconds > 0))
      return kr_command_fail_usage(_("--timeout takes a number of seconds above 0, not ‘%s’"),
                                   options->timeout);
    command->watch.deadline =
        g_get_monotonic_time() + (gint64)(MIN(seconds, G_MAXINT32) * G_USEC_PER_SEC);
  }
  return KR_EXIT_SUCCESS;
}

/* What the option parser left: the verb and its arguments. */
typedef struct {
  const char *first[3];
  guint n;
} Words;

/* The files to be marked go to the command, and count as one word. */
static KrExit
sort_words(GStrv rest, Words *words, KrCommand *command)
{
  g_autoptr(GStrvBuilder) more_files = g_strv_builder_new();
  gboolean options_ended = FALSE;
  for (; *rest != NULL; rest++) {
    const char *word = *rest;
    const gboolean is_formula =
        words->n == 2 &&
        g_strv_contains((const char *[]){"eval", "explain", NULL}, words->first[0]) &&
        word[0] == '-' && word[1] != '-';
    if (!options_ended && g_str_equal(word, "--"))
      options_ended = TRUE;
    else if (!options_ended && !is_formula && word[0] == '-' && word[1] != '\0')
      return kr_command_fail_usage(_("unknown option ‘%s’"), word);
    else if (words->n >= 2 && g_str_equal(words->first[0], "mark"))
      g_strv_builder_add(more_files, word);
    else if (words->n++ < G_N_ELEMENTS(words->first))
      words->first[words->n - 1] = word;
  }
  command->more_files = g_strv_builder_end(more_files);
  words->n += command->more_files[0] != NULL;
  return KR_EXIT_SUCCESS;
}

/* NULL, with the reason reported, if there is none of that name. */
static const Verb *
find_verb(const char *name)
{
  const char *names[G_N_ELEMENTS(verbs) + 1] = {NULL};
  for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++) {
    if (g_str_equal(name, verbs[i].name))
      return &verbs[i];
    names[i] = verbs[i].name;
  }
  g_autofree char *word = g_utf8_make_valid(name, -1);
  const char *meant = kr_nearest_word(word, names);
  if (meant != NULL)
    kr_command_fail_usage(_("unknown verb ‘%s’; did you mean ‘%s’?"), word, meant);
  else
    kr_command_fail_usage(_("unknown verb ‘%s’; to run a file, write ‘kripke run FILE’"), word);
  return NULL;
}

/* What to say of an option that belongs to another verb, or NULL. */
static const char *
find_stray_option(const KrCommand *command, const Verb *verb)
{
  const gboolean takes_whole_file = verb->run == kr_command_convert ||
                                    verb->run == kr_command_mark ||
                                    verb->run == kr_command_student_copy;
  if (verb->run != kr_command_render && !takes_whole_file && command->output != NULL)
    return _("-o belongs to ‘render’, ‘convert’, ‘mark’ and ‘student-copy’");
  if (verb->run != kr_command_student_copy && command->omits_keys)
    return _("--no-keys belongs to ‘student-copy’");
  if (verb->run != kr_command_render && command->all_steps)
    return _("--all-steps belongs to ‘render’");
  if ((verb->run == kr_command_run || takes_whole_file) && command->step != KR_LAST_STEP)
    return _("--step belongs to ‘eval’, ‘explain’ and ‘render’");
  if (verb->run != kr_command_render && kr_render_options_are_given(&command->render))
    return _("the options for pictures belong to ‘render’");
  if (verb->run != kr_command_explain && command->at != NULL)
    return _("--at belongs to ‘explain’");
  if (verb->run != kr_command_run && command->shows_components)
    return _("--components belongs to ‘run’");
  if (verb->run != kr_command_run && verb->run != kr_command_eval && command->sweep_name != NULL)
    return _("--sweep belongs to ‘run’ and ‘eval’");
  return NULL;
}

static KrExit
run_verb(KrCommand *command, GStrv rest)
{
  Words words = {0};
  if (sort_words(rest, &words, command) != KR_EXIT_SUCCESS)
    return KR_EXIT_BAD_INPUT;
  if (words.first[0] == NULL)
    return kr_command_fail_usage(_("say what to do, as in ‘kripke run cheryl’"));
  const Verb *verb = find_verb(words.first[0]);
  if (verb == NULL)
    return KR_EXIT_BAD_INPUT;
  if (words.n != verb->n_arguments + 1)
    return kr_command_fail_usage(_("write it as ‘%s’, with quotes around anything that has spaces"),
                                 verb->usage);
  const char *stray = find_stray_option(command, verb);
  if (stray != NULL)
    return kr_command_fail_usage("%s", stray);

  command->watch.wants_views = verb->run != kr_command_run && verb->run != kr_command_eval;
  /* Components are found only in a list of the worlds. */
  if (command->shows_components)
    command->watch.engine = KR_ENGINE_EXPLICIT;
  if (command->is_json || verb->run == kr_command_mark)
    kr_installation_leave_locale();
  command->file = words.first[1];
  command->formula = words.first[2];
  return command->sweep_name != NULL ? kr_command_sweep(command, verb->run) : verb->run(command);
}

/* GLib does not read "-Dn=5" as compilers do, so it becomes two words. */
static GStrv
split_joined_defines(char **argv)
{
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  for (gboolean options_ended = FALSE; *argv != NULL; argv++) {
    options_ended = options_ended || g_str_equal(*argv, "--");
    const gboolean is_joined =
        !options_ended && g_str_has_prefix(*argv, "-D") && strchr(*argv, '=') != NULL;
    if (is_joined)
      g_strv_builder_add(words, "-D");
    g_strv_builder_add(words, *argv + (is_joined ? 2 : 0));
  }
  return g_strv_builder_end(words);
}

int
main(int argc, char **argv)
{
  kr_installation_set_up_locale();
  g_set_prgname("kripke");

  g_auto(Options) options = {0};
  g_auto(KrCommand) command = {
      .defines = kr_params_new(), .step = KR_LAST_STEP, .watch = kr_watch_make(NULL)};
  g_autoptr(GOptionContext) context = describe_options(&options, &command);
  g_auto(GStrv) words = split_joined_defines(argv);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse_strv(context, &words, &error))
    return (int)kr_command_fail_usage("%s", error->message);
  if (options.shows_help || options.shows_version) {
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    kr_terminal_print(stdout, "%s", options.shows_help ? help : "kripke " PACKAGE_VERSION "\n");
    return KR_EXIT_SUCCESS;
  }
  kr_terminal_attach(&command.watch);
  KrExit status = apply_options(&options, &command);
  if (status == KR_EXIT_SUCCESS)
    status = run_verb(&command, words + 1);
  kr_terminal_clear_progress();
  if (fflush(stdout) != 0 || ferror(stdout)) {
    kr_terminal_print(stderr, "kripke: error: %s\n", _("the output could not be written"));
    return KR_EXIT_BAD_INPUT;
  }
  return (int)status;
}
