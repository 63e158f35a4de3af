/* Lets the main loop run. */
#include <time.h>

#include "app/graph/kr-canvas-private.h"
#include "app/table/kr-table-canvas-private.h"
#include "app/widgets/kr-busy-bar.h"
#include "stress.h"

/* After this much processor time, the user presses Stop. */
#define PATIENCE (2 * CLOCKS_PER_SEC)
#define LONGEST_WAIT (5 * G_TIME_SPAN_MINUTE)
#define POLL_MS 10
#define MOST_TURNS 50

static void
ring(gpointer has_rung)
{
  *(gboolean *)has_rung = TRUE;
}

void
run_for(guint milliseconds)
{
  gboolean has_rung = FALSE;
  g_timeout_add_once(milliseconds, ring, &has_rung);
  while (!has_rung)
    g_main_context_iteration(NULL, TRUE);
}

void
run_pending(void)
{
  for (guint n = 1 + roll(MOST_TURNS); n > 0 && g_main_context_iteration(NULL, FALSE);)
    n--;
}

void
run_until_computing(void)
{
  while (spy_has_jobs() && !spy_is_computing())
    if (!g_main_context_iteration(NULL, FALSE))
      g_usleep(G_TIME_SPAN_MILLISECOND / 10);
}

static gboolean
is_moving(GtkWidget *widget)
{
  return KR_IS_CANVAS(widget)
             ? kr_transition_is_running(KR_CANVAS(widget)->transition)
             : KR_IS_TABLE_CANVAS(widget) && KR_TABLE_CANVAS(widget)->departed.grid != NULL;
}

/* What is still going on, or NULL. */
static const char *
find_unrest(void)
{
  if (spy_has_jobs())
    return "a job does not end";
  g_autoptr(GPtrArray) documents = spy_list_objects(KR_TYPE_DOCUMENT);
  for (guint i = 0; i < documents->len; i++) {
    const KrSource *judged = NULL;
    kr_document_get_problems(documents->pdata[i], &judged);
    if (judged != kr_document_get_source(documents->pdata[i]))
      return "a text is never run";
  }
  g_autoptr(GPtrArray) windows = list_windows(GTK_TYPE_WINDOW);
  for (guint i = 0; i < windows->len; i++) {
    g_autoptr(GPtrArray) moving = list_widgets(windows->pdata[i], GTK_TYPE_WIDGET, is_moving);
    if (moving->len > 0)
      return "an animation does not end";
  }
  return NULL;
}

static void
press_stop(void)
{
  g_autoptr(GPtrArray) windows = list_windows(GTK_TYPE_WINDOW);
  for (guint i = 0; i < windows->len; i++) {
    GtkWidget *stop =
        find_widget(find_widget(windows->pdata[i], KR_TYPE_BUSY_BAR), GTK_TYPE_BUTTON);
    if (stop != NULL) {
      journal_note("(press Stop)");
      journal_count("waiting", "stopped a long computation");
      g_signal_emit_by_name(stop, "clicked");
    }
  }
}

static void
run_one_frame(GdkFrameClock *clock)
{
  const gint64 frame = gdk_frame_clock_get_frame_counter(clock);
  const gint64 deadline = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  /* The clock of a window that closes meanwhile never ticks. */
  while (gdk_frame_clock_get_frame_counter(clock) == frame && g_get_monotonic_time() < deadline)
    run_for(1);
}

void
paint_windows(void)
{
  g_autoptr(GPtrArray) windows = list_windows(GTK_TYPE_WINDOW);
  g_autoptr(GPtrArray) clocks = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = 0; i < windows->len; i++)
    g_ptr_array_add(clocks, g_object_ref(gtk_widget_get_frame_clock(windows->pdata[i])));
  for (guint i = 0; i < clocks->len; i++)
    run_one_frame(clocks->pdata[i]);
}

void
run_until_quiet(void)
{
  const gint64 deadline = g_get_monotonic_time() + LONGEST_WAIT;
  for (clock_t since = clock();; run_for(POLL_MS)) {
    const guint n_jobs = spy_count_started_jobs();
    if (find_unrest() == NULL) {
      paint_windows();
      if (spy_count_started_jobs() == n_jobs && find_unrest() == NULL &&
          !g_main_context_pending(NULL))
        return;
    }
    if (g_get_monotonic_time() > deadline)
      g_error("the window never comes to rest: %s",
              find_unrest() != NULL ? find_unrest() : "there is always more to do");
    if (clock() - since > PATIENCE) {
      press_stop();
      since = clock();
    }
  }
}
