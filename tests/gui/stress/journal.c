/* What has been done: the latest actions for a failure's report, and counts for the end. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "stress.h"

#define N_KEPT 40
#define LONGEST_NOTE 200

/* These are NULL in a build without sanitizers. */
void __sanitizer_set_death_callback(void (*callback)(void)) __attribute__((weak));
void __sanitizer_print_stack_trace(void) __attribute__((weak));

static const char *const effect_names[N_EFFECTS] = {
    [EFFECT_ANNOUNCED] = "public announcements made",
    [EFFECT_PRIVATE_STEP] = "other steps made",
    [EFFECT_WENT_TO_STEP] = "moves to another step",
    [EFFECT_UNDONE] = "edits undone",
    [EFFECT_REDONE] = "edits redone",
    [EFFECT_TYPED] = "edits typed",
    [EFFECT_DRAWN] = "edits drawn",
    [EFFECT_VIEW_SWITCHED] = "views switched",
    [EFFECT_PARAMETER] = "parameters changed",
    [EFFECT_PRESENTED] = "presentations begun",
    [EFFECT_OPENED_BUSY] = "opened during a computation",
    [EFFECT_CLOSED_BUSY] = "closed during a computation",
    [EFFECT_HELPER_KILLED] = "layout helpers killed",
};

static struct {
  guint seed;
  guint action;
  gboolean keeps_going;
  int n_failures;
  char notes[N_KEPT][LONGEST_NOTE];
  guint n_notes;
  GTree *counts;
  gboolean has_seen[N_EFFECTS];
} journal;

/* NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c): the program is ending anyway. */
static void
print_notes(void)
{
  g_printerr("Seed %u, action %u, after:\n", journal.seed, journal.action);
  for (guint i = journal.n_notes - MIN(journal.n_notes, N_KEPT); i < journal.n_notes; i++)
    g_printerr("  %s\n", journal.notes[i % N_KEPT]);
}

static void
print_stack(void)
{
  if (__sanitizer_print_stack_trace != NULL)
    __sanitizer_print_stack_trace();
}

static void
on_abort(int number)
{
  print_stack();
  print_notes();
  _exit(EXIT_FAILURE);
}

/* NOLINTEND(bugprone-signal-handler,cert-sig30-c) */

static void
print_ancestors(GtkWidget *widget)
{
  for (; widget != NULL; widget = gtk_widget_get_parent(widget)) {
    g_auto(GStrv) classes = gtk_widget_get_css_classes(widget);
    g_autofree char *style = g_strjoinv(" ", classes);
    g_printerr("    in %s, %dx%d%s %s\n", G_OBJECT_TYPE_NAME(widget), gtk_widget_get_width(widget),
               gtk_widget_get_height(widget), gtk_widget_get_mapped(widget) ? "" : ", unmapped",
               style);
  }
}

static void
print_open_popovers(GtkWidget *widget)
{
  if (GTK_IS_POPOVER(widget) && gtk_widget_get_visible(widget))
    print_ancestors(widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
       child = gtk_widget_get_next_sibling(child))
    print_open_popovers(child);
}

/* GTK names a widget only by its address, and GDK does not name a popover that it cannot place. */
static void
print_suspects(const char *message)
{
  const char *address =
      strstr(message, "Trying to snapshot") != NULL || strstr(message, ") reported ") != NULL
          ? strstr(message, "0x")
          : NULL;
  if (address != NULL)
    print_ancestors(GSIZE_TO_POINTER(g_ascii_strtoull(address, NULL, 16)));
  if (strstr(message, "GDK_IS_MONITOR") != NULL) {
    g_autoptr(GPtrArray) windows = list_windows(GTK_TYPE_WINDOW);
    for (guint i = 0; i < windows->len; i++)
      print_open_popovers(windows->pdata[i]);
  }
}

static GLogWriterOutput
on_log(GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer unused)
{
  if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING)) {
    g_autofree char *text = g_log_writer_format_fields(level, fields, n_fields, FALSE);
    print_stack();
    print_suspects(text);
    journal_fail("%s", g_strstrip(text));
  }
  return G_LOG_WRITER_HANDLED;
}

static int
compare_names(gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp(a, b);
}

void
journal_start(guint seed, gboolean keeps_going)
{
  journal.seed = seed;
  journal.keeps_going = keeps_going;
  journal.counts = g_tree_new_full(compare_names, NULL, g_free, NULL);
  g_log_set_writer_func(on_log, NULL, NULL);
  (void)signal(SIGABRT, on_abort);
  (void)signal(SIGTRAP, on_abort);
  if (__sanitizer_set_death_callback != NULL)
    __sanitizer_set_death_callback(print_notes);
}

void
journal_begin_action(guint number)
{
  journal.action = number;
}

void
journal_note(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_snprintf(journal.notes[journal.n_notes++ % N_KEPT], LONGEST_NOTE, "%u: %.*s", journal.action,
             (int)(g_utf8_offset_to_pointer(text, MIN(g_utf8_strlen(text, -1), 90)) - text),
             g_strdelimit(text, "\n", ' '));
}

void
journal_fail(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_printerr("FAILED: %s\n", text);
  print_notes();
  g_atomic_int_inc(&journal.n_failures);
  if (!journal.keeps_going)
    _exit(EXIT_FAILURE);
}

void
journal_count(const char *heading, const char *name)
{
  char *key = g_strdup_printf("%s: %s", heading, name);
  const guint count = GPOINTER_TO_UINT(g_tree_lookup(journal.counts, key));
  g_tree_replace(journal.counts, key, GUINT_TO_POINTER(count + 1));
}

void
journal_count_effect(Effect effect)
{
  journal.has_seen[effect] = TRUE;
  journal_count("effect", effect_names[effect]);
}

gboolean
journal_has_seen(Effect effect)
{
  return effect == EFFECT_NONE || journal.has_seen[effect];
}

static gboolean
print_count(gpointer name, gpointer count, gpointer unused)
{
  g_print("# %6u  %s\n", GPOINTER_TO_UINT(count), (const char *)name);
  return FALSE;
}

gboolean
journal_finish(void)
{
  g_tree_foreach(journal.counts, print_count, NULL);
  for (Effect effect = EFFECT_NONE; effect < N_EFFECTS; effect++)
    if (!journal_has_seen(effect))
      journal_fail("there were no %s", effect_names[effect]);
  return journal.n_failures == 0;
}
