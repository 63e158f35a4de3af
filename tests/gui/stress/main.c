/* Chooses the actions, and when to wait and check. It reports in TAP. */
#include <glib/gstdio.h>
#include <locale.h>

#include "app/graph/kr-canvas-private.h"
#include "app/kr-application.h"
#include "app/kr-window.h"
#include "app/kr-workspace.h"
#include "app/present/kr-presenter.h"
#include "app/present/kr-stage.h"
#include "app/table/kr-table-canvas-private.h"
#include "stress.h"

#define MOST_WINDOWS 2
#define MOST_OVERTIME 600
/* GTK lets go of some things only from a timeout. */
#define LONGEST_AFTERLIFE (20 * G_TIME_SPAN_SECOND)

typedef struct {
  const char *name;
  MoveFunc make;
  guint weight;
  Effect effect;
} Move;

static const Move usual_moves[] = {
    {"announce", move_announce, 90, EFFECT_ANNOUNCED},
    {"make a private step", move_step_privately, 45, EFFECT_PRIVATE_STEP},
    {"go to a step", move_go_to_step, 120, EFFECT_WENT_TO_STEP},
    {"undo", move_undo, 90, EFFECT_UNDONE},
    {"redo", move_redo, 90, EFFECT_REDONE},
    {"edit the text", move_edit_text, 50, EFFECT_TYPED},
    {"draw", move_draw, 150, EFFECT_DRAWN},
    {"switch view", move_switch_view, 80, EFFECT_VIEW_SWITCHED},
    {"change a parameter", move_change_parameter, 90, EFFECT_PARAMETER},
    {"present or stop presenting", move_present, 8, EFFECT_PRESENTED},
    {"open", move_open, 8, EFFECT_OPENED_BUSY},
    {"close", move_close, 5, EFFECT_CLOSED_BUSY},
    {"kill the layout helper", move_kill_helper, 20, EFFECT_HELPER_KILLED},
    {"change the file on disk", move_change_file, 8, EFFECT_NONE},
    {"resize or restyle", move_change_desktop, 12, EFFECT_NONE},
    {"do an exercise", move_do_exercise, 15, EFFECT_NONE},
    {"ask why", move_ask_why, 15, EFFECT_NONE},
    {"convert", move_convert, 30, EFFECT_NONE},
    {"use a shortcut", move_use_shortcut, 90, EFFECT_NONE},
    {"click a control", move_click, 150, EFFECT_NONE},
    {"type in an entry", move_type, 50, EFFECT_NONE},
    {"point", move_hover, 20, EFFECT_NONE},
    {"move the focus", move_tab, 15, EFFECT_NONE},
    {"click or drag in a picture", move_handle_picture, 80, EFFECT_NONE},
    {"press a key in a picture", move_press_key, 50, EFFECT_NONE},
    {NULL},
};

/* In a menu or a dialog. */
static const Move confined_moves[] = {
    {"click a control", move_click, 6, EFFECT_NONE},
    {"type in an entry", move_type, 3, EFFECT_NONE},
    {"dismiss a menu or dialog", move_dismiss, 2, EFFECT_NONE},
    {NULL},
};

static const Move opening_moves[] = {
    {"open", move_open, 2, EFFECT_NONE},
    {"click a control", move_click, 1, EFFECT_NONE},
    {NULL},
};
static const Move closing_moves[] = {{"close", move_close, 1, EFFECT_NONE}, {NULL}};
static const Move leaving_moves[] = {{"present or stop presenting", move_present, 1, EFFECT_NONE},
                                     {NULL}};

static KrDocument *
find_document(GtkWidget *window)
{
  GtkWidget *workspace = find_widget(window, KR_TYPE_WORKSPACE);
  GtkWidget *stage = find_widget(window, KR_TYPE_STAGE);
  KrCanvas *canvas = find_widget(stage, KR_TYPE_CANVAS);
  KrTableCanvas *table = find_widget(stage, KR_TYPE_TABLE_CANVAS);
  if (workspace != NULL)
    return spy_get_document(workspace);
  return canvas != NULL ? canvas->document : table != NULL ? table->document : NULL;
}

static gboolean
takes_input(GtkWidget *popover)
{
  return gtk_popover_get_autohide(GTK_POPOVER(popover));
}

/* A modal dialog; else mostly the newest window, as when a second screen has the presentation. */
static GtkWidget *
choose_window(const GPtrArray *windows)
{
  for (guint i = windows->len; i > 0; i--)
    if (gtk_window_get_modal(windows->pdata[i - 1]))
      return windows->pdata[i - 1];
  for (guint i = windows->len; i > 0; i--) {
    g_autoptr(GPtrArray) popovers =
        list_widgets(windows->pdata[i - 1], GTK_TYPE_POPOVER, takes_input);
    if (popovers->len > 0)
      return windows->pdata[i - 1];
  }
  return chance(90) ? windows->pdata[windows->len - 1] : pick(windows);
}

static void
stand_up(Seat *seat)
{
  g_clear_weak_pointer(&seat->window);
  g_clear_weak_pointer(&seat->scope);
  g_clear_weak_pointer(&seat->document);
}

/* Returns the moves that are open to the user there. */
static const Move *
sit_down(Seat *seat)
{
  g_autoptr(GPtrArray) main_windows = list_windows(KR_TYPE_WINDOW);
  if (main_windows->len == 0)
    g_application_activate(G_APPLICATION(seat->application));
  g_autoptr(GPtrArray) windows = list_windows(GTK_TYPE_WINDOW);
  GtkWidget *window = choose_window(windows);
  g_autoptr(GPtrArray) popovers = list_widgets(window, GTK_TYPE_POPOVER, takes_input);
  const gboolean is_crowded =
      main_windows->len > MOST_WINDOWS && KR_IS_WINDOW(window) && popovers->len == 0;
  window = is_crowded ? main_windows->pdata[0] : window;
  stand_up(seat);
  g_set_weak_pointer(&seat->window, window);
  g_set_weak_pointer(&seat->scope, popovers->len > 0 ? popovers->pdata[popovers->len - 1] : window);
  g_set_weak_pointer(&seat->document, find_document(window));
  if (popovers->len > 0 || !(KR_IS_WINDOW(window) || KR_IS_PRESENTER(window)))
    return confined_moves;
  if (is_crowded)
    return closing_moves;
  if (KR_IS_PRESENTER(window) && chance(6))
    return leaving_moves;
  return seat->document != NULL ? usual_moves : opening_moves;
}

/* When time is up, the moves whose effects have not been seen come first. */
static const Move *
choose_move(const Move *moves, gboolean is_overtime)
{
  const Move *chosen = NULL;
  guint total = 0;
  for (const Move *move = moves; move->name != NULL; move++) {
    const guint weight = is_overtime && !journal_has_seen(move->effect) ? 1000 : move->weight;
    total += weight;
    chosen = roll(total) < weight ? move : chosen;
  }
  return chosen;
}

static void
check(void)
{
  journal_note("(wait, and check)");
  run_until_quiet();
  journal_count("waiting", "until all was quiet");
  g_autoptr(GPtrArray) documents = spy_list_objects(KR_TYPE_DOCUMENT);
  for (guint i = 0; i < documents->len; i++)
    check_document(documents->pdata[i]);
  g_autoptr(GPtrArray) windows = list_windows(GTK_TYPE_WINDOW);
  for (guint i = 0; i < windows->len; i++)
    check_views(windows->pdata[i], find_document(windows->pdata[i]));
  if (windows->len > 0 && chance(50))
    check_pixels(windows->pdata[windows->len - 1]);
}

static void
act(Seat *seat, gboolean is_overtime)
{
  const Move *move = NULL;
  do
    move = choose_move(sit_down(seat), is_overtime);
  while (!move->make(seat));
  journal_count("action", move->name);
  if (spy_has_jobs())
    journal_count("waiting", "work was under way when an action ended");
  const guint pace = roll(100);
  if (pace < 10 || (seat->document == NULL && pace < 60))
    check();
  else if (pace < 25)
    run_for(roll(30));
  else if (pace < 55)
    run_pending();
}

static gboolean
has_seen_everything(void)
{
  for (Effect effect = EFFECT_NONE; effect < N_EFFECTS; effect++)
    if (!journal_has_seen(effect))
      return FALSE;
  return TRUE;
}

static void
close_everything(void)
{
  for (;;) {
    run_until_quiet();
    g_autoptr(GPtrArray) windows = list_windows(GTK_TYPE_WINDOW);
    if (windows->len == 0)
      return;
    close_window(windows->pdata[windows->len - 1]);
  }
}

/* GtkSourceView 5.6 never frees a provider of completions that it has asked. */
static gboolean
may_stay(GObject *object)
{
  return KR_IS_APPLICATION(object) || g_str_equal(G_OBJECT_TYPE_NAME(object), "KrWords");
}

static void
check_finalized(void)
{
  const gint64 deadline = g_get_monotonic_time() + LONGEST_AFTERLIFE;
  g_autoptr(GPtrArray) left = NULL;
  do {
    run_for(300);
    g_clear_pointer(&left, g_ptr_array_unref);
    left = spy_list_objects(G_TYPE_OBJECT);
    for (guint i = left->len; i > 0; i--)
      if (may_stay(left->pdata[i - 1]))
        g_ptr_array_remove_index(left, i - 1);
  } while (left->len > 0 && g_get_monotonic_time() < deadline);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < left->len; i++)
    g_string_append_printf(names, " %s", G_OBJECT_TYPE_NAME(left->pdata[i]));
  if (left->len > 0)
    journal_fail("these were never finalised:%s", names->str);
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *
copy_models(const char *from, const char *to)
{
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GError) error = NULL;
  g_autoptr(GDir) listing = g_dir_open(from, 0, &error);
  for (const char *name = NULL; error == NULL && (name = g_dir_read_name(listing)) != NULL;) {
    g_autoptr(GFile) original = g_file_new_build_filename(from, name, NULL);
    g_autoptr(GFile) copy = g_file_new_build_filename(to, name, NULL);
    g_file_copy(original, copy, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, &error);
    g_ptr_array_add(names, g_strdup(name));
  }
  g_assert_no_error(error);
  g_ptr_array_sort(names, compare_names);
  return names;
}

/* In the folder that tests/gui/with-display makes and removes. */
static char *
make_home(void)
{
  static const char *const variables[] = {"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                                          "XDG_DATA_HOME", "XDG_STATE_HOME"};
  char *home = g_build_filename(g_getenv("XDG_RUNTIME_DIR"), "stress-XXXXXX", NULL);
  if (g_mkdtemp(home) == NULL)
    g_error("could not make %s", home);
  for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
    g_setenv(variables[i], home, TRUE);
  g_autofree char *saved = g_build_filename(home, "saved", NULL);
  g_mkdir(saved, 0700);
  return home;
}

static void
prepare_environment(void)
{
  static const char *const settings[][2] = {
      {"GDK_BACKEND", "x11"},    {"GDK_DEBUG", "gl-disable"}, {"GSETTINGS_BACKEND", "memory"},
      {"GSK_RENDERER", "cairo"}, {"GIO_USE_VFS", "local"},    {"LC_ALL", "C.UTF-8"}};
  for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
    g_setenv(settings[i][0], settings[i][1], TRUE);
  g_setenv("KRIPKE_LAYOUT_HELPER", LAYOUT_HELPER, FALSE);
  (void)setlocale(LC_ALL, "");
  g_set_application_name("Kripke Explorer");
}

int
main(int argc, char **argv)
{
  int seed = 1;
  int n_actions = 200;
  gboolean keeps_going = FALSE;
  const GOptionEntry entries[] = {
      {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Chooses the actions", "N"},
      {"actions", 0, 0, G_OPTION_ARG_INT, &n_actions, "How many to make, at least", "N"},
      {"keep-going", 0, 0, G_OPTION_ARG_NONE, &keeps_going, "Go on after a failed check", NULL},
      {NULL}};
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse(context, &argc, &argv, NULL) || g_getenv("XDG_RUNTIME_DIR") == NULL) {
    g_printerr("usage: tests/gui/with-display stress [--seed N] [--actions N] [--keep-going]\n");
    return 2;
  }
  prepare_environment();
  g_autofree char *home = make_home();
  g_autoptr(GPtrArray) files = copy_models(MODELS, home);
  g_print("1..1\n");
  journal_start(seed, keeps_going);
  dice_seed(seed, 0);
  spy_start(home);
  g_autoptr(KrApplication) application = kr_application_new();
  g_autoptr(GError) error = NULL;
  g_application_register(G_APPLICATION(application), NULL, &error);
  g_assert_no_error(error);
  /* GTK 4.8 leaks a date whenever it looks for recent files that are too old. */
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
               FALSE, "gtk-recent-files-max-age", -1, NULL);

  Seat seat = {.application = GTK_APPLICATION(application), .folder = home, .files = files};
  int n_made = 0;
  while (n_made < n_actions + (has_seen_everything() ? 0 : MOST_OVERTIME)) {
    journal_begin_action(++n_made);
    dice_seed(seed, n_made);
    act(&seat, n_made > n_actions);
    if (n_made % 500 == 0)
      g_print("# %d actions\n", n_made);
  }
  stand_up(&seat);
  check();
  close_everything();
  check_document_forget();
  check_finalized();
  const gboolean is_sound = journal_finish();
  g_print("%s 1 %d random actions with seed %d\n", is_sound ? "ok" : "not ok", n_made, seed);
  return !is_sound;
}
