/* Things that take several actions in the right order, which chance alone would seldom do. */
#include "app/announce/kr-formula-entry.h"
#include "app/exercise/kr-answer-box.h"
#include "app/exercise/kr-exercise-panel.h"
#include "app/explain/kr-reason-row.h"
#include "app/explain/kr-why-panel.h"
#include "app/kr-window.h"
#include "language/kr-translation.h"
#include "stress.h"

static gboolean
has_model(const Seat *seat)
{
  return seat->document != NULL && KR_IS_WINDOW(seat->window) &&
         kr_document_get_step(seat->document) != NULL;
}

/* FALSE if the window has gone meanwhile. */
static gboolean
wait_in(const Seat *seat)
{
  run_until_quiet();
  return has_model(seat);
}

static void
type_formula(const Seat *seat, GtkWidget *panel)
{
  GtkWidget *text = find_widget(find_widget(panel, KR_TYPE_FORMULA_ENTRY), GTK_TYPE_TEXT);
  g_autofree char *formula = text != NULL ? invent_formula(seat->document) : NULL;
  if (text == NULL)
    return;
  journal_note("type %s in %s", formula, G_OBJECT_TYPE_NAME(panel));
  gtk_editable_set_text(GTK_EDITABLE(text), formula);
}

gboolean
move_do_exercise(const Seat *seat)
{
  if (!has_model(seat))
    return FALSE;
  if (find_widget(seat->window, KR_TYPE_EXERCISE_PANEL) == NULL) {
    if (chance(50))
      activate(seat->window, "view.predict");
    else
      activate(seat->window, "win.open-example::lesson-4-announcements");
    return TRUE;
  }
  move_handle_picture(seat);
  if (!has_model(seat))
    return TRUE;
  type_formula(seat, find_widget(seat->window, KR_TYPE_ANSWER_BOX));
  activate(seat->window, "view.check");
  if (chance(50) && wait_in(seat))
    activate(seat->window, chance(70) ? "view.next-task" : "view.student-copy");
  return TRUE;
}

static gboolean
is_pin(GtkWidget *button)
{
  return g_strcmp0(gtk_button_get_icon_name(GTK_BUTTON(button)), "view-pin-symbolic") == 0;
}

gboolean
move_ask_why(const Seat *seat)
{
  if (!has_model(seat))
    return FALSE;
  move_handle_picture(seat);
  if (!has_model(seat) || !activate(seat->window, "view.page::why"))
    return TRUE;
  type_formula(seat, find_widget(seat->window, KR_TYPE_WHY_PANEL));
  if (!wait_in(seat))
    return TRUE;
  GtkWidget *panel = find_widget(seat->window, KR_TYPE_WHY_PANEL);
  GtkWidget *next = chance(30) ? pick_widget(panel, GTK_TYPE_BUTTON, is_pin)
                               : pick_widget(panel, KR_TYPE_REASON_ROW, NULL);
  if (next != NULL) {
    note_widget("click", next);
    g_signal_emit_by_name(next, GTK_IS_BUTTON(next) ? "clicked" : "activate");
  }
  return TRUE;
}

gboolean
move_convert(const Seat *seat)
{
  if (!has_model(seat))
    return FALSE;
  if (kr_source_get_format(kr_document_get_source(seat->document)) != KR_SOURCE_KRIPKE)
    return activate(seat->window, "file.convert");
  return chance(10) && open_model(seat, chance(50) ? "square.dot" : "secrets.smcdel.txt");
}
