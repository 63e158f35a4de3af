/* The things that a user sets out to do. */
#include "app/announce/kr-announce-bar.h"
#include "app/announce/kr-formula-entry.h"
#include "app/graph/kr-canvas-private.h"
#include "app/kr-window.h"
#include "app/present/kr-presenter.h"
#include "app/source/kr-source-view.h"
#include "app/story/kr-params-box.h"
#include "app/story/kr-story-panel.h"
#include "session/kr-examples.h"
#include "stress.h"

#define LONGEST_HELPER_LIFE (20 * G_TIME_SPAN_MILLISECOND)
/* Each action may double the worlds, so a user who has this many stops. */
#define MOST_MULTIPLIED 3000

static const KrStep *
step_of(const Seat *seat)
{
  return seat->document != NULL ? kr_document_get_step(seat->document) : NULL;
}

static gboolean
is_presenting(const Seat *seat)
{
  return KR_IS_PRESENTER(seat->window);
}

static gboolean
has_editable_document(const Seat *seat)
{
  return seat->document != NULL && !is_presenting(seat);
}

gboolean
open_model(const Seat *seat, const char *name)
{
  g_autoptr(GFile) file = g_file_new_build_filename(seat->folder, name, NULL);
  if (!KR_IS_WINDOW(seat->window))
    return FALSE;
  journal_note("open %s", name);
  if (spy_is_computing())
    journal_count_effect(EFFECT_OPENED_BUSY);
  kr_window_open_file(KR_WINDOW(seat->window), file);
  return TRUE;
}

/* For a move that needs another model. One whose @effect has been seen seldom goes so far. */
static gboolean
fall_back_on(const Seat *seat, const char *name, Effect effect)
{
  if ((journal_has_seen(effect) && !chance(5)) || !open_model(seat, name))
    return FALSE;
  run_until_quiet();
  return TRUE;
}

static GtkWidget *
reach_announce_bar(const Seat *seat)
{
  if (step_of(seat) != NULL && find_widget(seat->window, KR_TYPE_ANNOUNCE_BAR) == NULL)
    activate(seat->window, is_presenting(seat) ? "view.try" : "view.type");
  return find_widget(seat->window, KR_TYPE_ANNOUNCE_BAR);
}

/* Takes over @text. Now and then it is only previewed. */
static void
enter(GtkWidget *bar, char *text)
{
  g_autofree char *owned = text;
  g_autoptr(GtkWidget) entry =
      g_object_ref(find_widget(find_widget(bar, KR_TYPE_FORMULA_ENTRY), GTK_TYPE_TEXT));
  const gboolean commits = chance(85);
  journal_note("%s %s", commits ? "announce" : "preview", text != NULL ? text : "the form");
  gtk_widget_grab_focus(entry);
  if (text != NULL)
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
  if (commits)
    g_signal_emit_by_name(entry, "activate");
}

gboolean
move_announce(const Seat *seat)
{
  GtkWidget *bar = reach_announce_bar(seat);
  if (bar == NULL)
    return FALSE;
  if (chance(80))
    activate(bar, "bar.kind::announce");
  enter(bar, invent_formula(seat->document));
  return TRUE;
}

gboolean
move_step_privately(const Seat *seat)
{
  static const char *const kinds[] = {"bar.kind::reveal", "bar.kind::whisper",
                                      "bar.start::show",  "bar.start::peek",
                                      "bar.start::lie",   "bar.start::message"};
  GtkWidget *bar = reach_announce_bar(seat);
  if (bar == NULL ||
      (step_of(seat)->count > MOST_MULTIPLIED && !kr_model_is_symbolic(step_of(seat)->model)))
    return FALSE;
  const gboolean uses_form = chance(60);
  activate(bar, uses_form ? PICK(kinds) : "bar.kind::announce");
  enter(bar, uses_form ? invent_formula(seat->document) : invent_private_step(seat->document));
  return TRUE;
}

gboolean
move_go_to_step(const Seat *seat)
{
  static const char *const ways[] = {"forward", "forward", "forward", "back", "first", "last"};
  g_autoptr(KrStep) old = kr_step_ref(step_of(seat));
  if (old == NULL)
    return FALSE;
  GtkWidget *row =
      pick_widget(find_widget(seat->window, KR_TYPE_STORY_PANEL), GTK_TYPE_LIST_BOX_ROW, NULL);
  g_autofree char *name = g_strconcat(is_presenting(seat) ? "view." : "doc.", PICK(ways), NULL);
  if (row != NULL && chance(30)) {
    note_widget("click", row);
    gtk_widget_activate(row);
  } else {
    activate(seat->window, name);
  }
  if (step_of(seat) != old)
    journal_count_effect(EFFECT_WENT_TO_STEP);
  return TRUE;
}

static gboolean
step_history(const Seat *seat, const char *action, Effect effect)
{
  g_autofree char *old = g_strdup(kr_document_get_text(seat->document));
  activate(seat->window, action);
  if (!g_str_equal(old, kr_document_get_text(seat->document)))
    journal_count_effect(effect);
  return TRUE;
}

gboolean
move_undo(const Seat *seat)
{
  return has_editable_document(seat) && kr_document_can_undo(seat->document) &&
         step_history(seat, "win.undo", EFFECT_UNDONE);
}

gboolean
move_redo(const Seat *seat)
{
  return has_editable_document(seat) && kr_document_can_redo(seat->document) &&
         step_history(seat, "win.redo", EFFECT_REDONE);
}

static gboolean
is_digit(gunichar letter, gpointer unused)
{
  return g_unichar_isdigit(letter);
}

/* Selects what is to be replaced, and returns what takes its place. */
static char *
choose_edit(KrDocument *document, GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end)
{
  static const char *const slips[] = {"(", "\"", "x", " ", "\n", "# ", "~", "¬"};
  const guint kind = roll(10);
  gtk_text_buffer_get_iter_at_offset(buffer, start,
                                     (int)roll(gtk_text_buffer_get_char_count(buffer) + 1));
  *end = *start;
  if (kind < 2)
    return g_strdup(PICK(slips));
  if (kind < 4 && gtk_text_iter_forward_find_char(start, is_digit, NULL, NULL)) {
    const gunichar digit = gtk_text_iter_get_char(start);
    *end = *start;
    gtk_text_iter_forward_char(end);
    return g_strdup_printf("%c", digit == '0' ? '1' : (char)(digit - 1));
  }
  gtk_text_iter_set_line_offset(start, 0);
  *end = *start;
  if (kind < 6) {
    gtk_text_iter_forward_line(end);
    return g_strdup("");
  }
  if (chance(70))
    gtk_text_buffer_get_end_iter(buffer, start);
  *end = *start;
  g_autofree char *statement = invent_statement(document);
  return g_strconcat(gtk_text_iter_starts_line(start) ? "" : "\n", statement, "\n", NULL);
}

gboolean
move_edit_text(const Seat *seat)
{
  if (!has_editable_document(seat))
    return FALSE;
  if (kr_document_is_broken(seat->document) && chance(70))
    return move_undo(seat);
  activate(seat->window, "source.write");
  GtkTextView *view =
      find_widget(find_widget(seat->window, KR_TYPE_SOURCE_VIEW), GTK_TYPE_TEXT_VIEW);
  if (view == NULL)
    return FALSE;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
  GtkTextIter start;
  GtkTextIter end;
  g_autofree char *old = g_strdup(kr_document_get_text(seat->document));
  g_autofree char *text = choose_edit(seat->document, buffer, &start, &end);
  journal_note("in line %d, replace %d letters by '%s'", gtk_text_iter_get_line(&start) + 1,
               gtk_text_iter_get_offset(&end) - gtk_text_iter_get_offset(&start), text);
  gtk_text_buffer_select_range(buffer, &start, &end);
  gtk_text_buffer_begin_user_action(buffer);
  gtk_text_buffer_delete_selection(buffer, TRUE, TRUE);
  gtk_text_buffer_insert_interactive_at_cursor(buffer, text, -1, TRUE);
  gtk_text_buffer_end_user_action(buffer);
  if (!g_str_equal(old, kr_document_get_text(seat->document)))
    journal_count_effect(EFFECT_TYPED);
  return TRUE;
}

static gboolean
is_drawing(GtkWidget *canvas)
{
  return kr_editor_is_drawing(kr_canvas_get_editor(KR_CANVAS(canvas)));
}

gboolean
move_draw(const Seat *seat)
{
  static const char *const tools[] = {"draw.add",    "draw.add",    "draw.link",
                                      "draw.unlink", "draw.copy",   "draw.cut",
                                      "draw.paste",  "draw.delete", "draw.actual"};
  if (step_of(seat) == NULL || is_presenting(seat))
    return FALSE;
  GtkWidget *canvas = pick_widget(seat->window, KR_TYPE_CANVAS, is_drawing);
  if (canvas != NULL)
    return chance(40) ? activate(canvas, PICK(tools)) : move_handle_picture(seat);
  if (step_of(seat)->program->description->drawn != NULL)
    return activate(seat->window, "view.draw");
  return fall_back_on(seat, "drawn.kripke", EFFECT_DRAWN);
}

gboolean
move_switch_view(const Seat *seat)
{
  static const char *const views[] = {
      "view.graph",   "view.graph",         "view.graph",   "view.table",   "view.table",
      "view.list",    "view.list",          "view.summary", "view.compare", "view.bisimulation",
      "view.summary", "view.neighbourhood", "view.sweep",   "view.actions", "view.neighbourhood"};
  if (is_presenting(seat))
    return activate(seat->window, "view.table");
  AdwViewStack *stack = find_widget(seat->window, ADW_TYPE_VIEW_STACK);
  const GtkWidget *old = stack != NULL ? adw_view_stack_get_visible_child(stack) : NULL;
  if (!activate(seat->window, PICK(views)))
    return FALSE;
  if (stack != NULL && adw_view_stack_get_visible_child(stack) != old)
    journal_count_effect(EFFECT_VIEW_SWITCHED);
  return TRUE;
}

gboolean
move_change_parameter(const Seat *seat)
{
  GtkSpinButton *spinner =
      pick_widget(find_widget(seat->window, KR_TYPE_PARAMS_BOX), GTK_TYPE_SPIN_BUTTON, NULL);
  if (spinner == NULL)
    return fall_back_on(seat, "tangle.kripke", EFFECT_PARAMETER);
  /* The small ones are mostly exponents. */
  const int value = gtk_spin_button_get_value_as_int(spinner);
  const gboolean rises = value < 2 ? chance(80) : value != 6 && chance(50);
  journal_note("spin a parameter %s from %d", rises ? "up" : "down", value);
  gtk_spin_button_spin(spinner, rises ? GTK_SPIN_STEP_FORWARD : GTK_SPIN_STEP_BACKWARD, 1);
  return TRUE;
}

gboolean
move_present(const Seat *seat)
{
  if (is_presenting(seat))
    return activate(seat->window, "view.leave");
  g_autoptr(GPtrArray) before = list_windows(KR_TYPE_PRESENTER);
  const gboolean is_offered = activate(seat->window, "view.present");
  g_autoptr(GPtrArray) after = list_windows(KR_TYPE_PRESENTER);
  if (after->len > before->len)
    journal_count_effect(EFFECT_PRESENTED);
  return is_offered;
}

gboolean
move_use_shortcut(const Seat *seat)
{
  static const char *const on_stage[] = {"view.escape", "view.blank",  "view.pause",  "view.ask",
                                         "view.why",    "view.try",    "view.ghosts", "view.tidy",
                                         "view.fit",    "view.zoom-in"};
  static const char *const unwanted[] = {"app.help", "app.quit", "window.close", NULL};
  if (is_presenting(seat))
    return activate(seat->window, PICK(on_stage));
  g_auto(GStrv) names = gtk_application_list_action_descriptions(seat->application);
  const char *name = names[roll(g_strv_length(names))];
  return !g_strv_contains(unwanted, name) && activate(seat->window, name);
}

gboolean
move_open(const Seat *seat)
{
  g_autoptr(GPtrArray) examples = kr_examples_list();
  const char *name = chance(35) ? pick(seat->files) : ((KrExample *)pick(examples))->name;
  if (chance(40) && open_model(seat, pick(seat->files)))
    run_until_computing();
  return open_model(seat, name);
}

void
close_window(GtkWindow *window)
{
  g_autoptr(GPtrArray) before = list_windows(ADW_TYPE_MESSAGE_DIALOG);
  gtk_window_close(window);
  g_autoptr(GPtrArray) after = list_windows(ADW_TYPE_MESSAGE_DIALOG);
  if (after->len > before->len)
    adw_message_dialog_response(after->pdata[after->len - 1], "discard");
  g_autoptr(GPtrArray) left = list_windows(ADW_TYPE_MESSAGE_DIALOG);
  if (after->len > before->len && g_ptr_array_find(left, after->pdata[after->len - 1], NULL))
    gtk_window_destroy(after->pdata[after->len - 1]);
}

gboolean
move_close(const Seat *seat)
{
  static const MoveFunc starts[] = {move_announce, move_go_to_step, move_switch_view, move_open};
  if (!KR_IS_WINDOW(seat->window))
    return FALSE;
  if (chance(50))
    open_model(seat, "what-is-my-number");
  else
    PICK(starts)(seat);
  run_for(roll(20));
  run_until_computing();
  if (seat->window == NULL)
    return TRUE;
  journal_note("close the window");
  spy_mark_computing_jobs();
  if (chance(80))
    close_window(GTK_WINDOW(seat->window));
  else
    gtk_window_close(GTK_WINDOW(seat->window));
  if (spy_has_lost_marked_job())
    journal_count_effect(EFFECT_CLOSED_BUSY);
  return TRUE;
}

gboolean
move_kill_helper(const Seat *seat)
{
  if (step_of(seat) == NULL)
    return FALSE;
  journal_note("doom the next layout helper");
  spy_doom_helper(chance(50) ? roll(LONGEST_HELPER_LIFE) : 0);
  return fall_back_on(seat, "tangle.kripke", EFFECT_HELPER_KILLED) ||
         activate(seat->window, "view.tidy");
}

/* As another program would. */
gboolean
move_change_file(const Seat *seat)
{
  GFile *file = seat->document != NULL ? kr_document_get_file(seat->document) : NULL;
  if (file == NULL || step_of(seat) == NULL)
    return FALSE;
  g_autofree char *statement = invent_statement(seat->document);
  g_autofree char *text = g_strconcat(step_of(seat)->program->source->text, statement, "\n", NULL);
  journal_note("add to the file on disk: %s", statement);
  return g_file_set_contents_full(g_file_peek_path(file), text, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                  0600, NULL);
}

gboolean
move_change_desktop(const Seat *seat)
{
  static const char *const styles[] = {"app.style::light", "app.style::dark"};
  const gboolean animates = chance(15);
  if (!KR_IS_WINDOW(seat->window))
    return FALSE;
  if (chance(5))
    return activate(seat->window, PICK(styles));
  const int width = 800 + (int)roll(480);
  const int height = 500 + (int)roll(200);
  journal_note("resize to %dx%d, %s animations", width, height, animates ? "with" : "without");
  gtk_window_set_default_size(GTK_WINDOW(seat->window), width, height);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", animates, NULL);
  return TRUE;
}
