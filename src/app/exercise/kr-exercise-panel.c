#include "app/exercise/kr-exercise-panel.h"

#include <glib/gi18n.h>

#include "app/access/kr-tab-order.h"
#include "app/exercise/kr-answer-box.h"
#include "app/exercise/kr-feedback-box.h"
#include "app/exercise/kr-task-card.h"
#include "app/widgets/kr-widgets.h"

struct _KrExercisePanel {
  AdwBin parent_instance;
  GtkDropDown *chooser;
  GtkLabel *score;
  GtkScrolledWindow *scroller;
  GtkWidget *changed_model;
  GtkBox *card;
  KrAnswerBox *answer_box;
  GtkExpander *hint_expander;
  GtkLabel *hint;
  KrFeedbackBox *feedback_box;
  GtkWidget *solution_button;
  GtkWidget *check_button;
  GtkWidget *onward_button;
  GtkEditable *name_entry;

  KrDesk desk;
  GSimpleActionGroup *actions; /* the explorer's */
  KrProgress *progress;        /* NULL while the panel is closed */
  gboolean is_updating;
  guint scroll_tick;
};

G_DEFINE_FINAL_TYPE(KrExercisePanel, kr_exercise_panel, ADW_TYPE_BIN)

static const KrTask *
get_task(KrExercisePanel *self)
{
  return kr_progress_get_task(self->progress, kr_progress_get_place(self->progress));
}

static void
update_controls(KrExercisePanel *self)
{
  const gboolean is_open = self->progress != NULL;
  const guint n = is_open ? kr_progress_count(self->progress) : 0;
  const guint place = is_open ? kr_progress_get_place(self->progress) : 0;
  kr_actions_enable(self->actions, "previous-task", place > 0);
  kr_actions_enable(self->actions, "next-task", place + 1 < n);
  kr_actions_enable(self->actions, "check", is_open);
  if (!is_open)
    return;
  const KrTask *task = get_task(self);
  const KrOutcome outcome = kr_progress_get_outcome(self->progress, place);
  const gboolean has_solution =
      task->kind == KR_EXERCISE_PREDICT || task->exercise->solution != NULL;
  gtk_widget_set_visible(self->solution_button, has_solution && outcome != KR_OUTCOME_UNANSWERED);
  gtk_widget_set_visible(self->onward_button, outcome == KR_OUTCOME_RIGHT && place + 1 < n);
  kr_widget_set_css_class(self->check_button, "suggested-action", outcome != KR_OUTCOME_RIGHT);
}

static void
update_marks(KrExercisePanel *self)
{
  static const char *const signs[] = {[KR_OUTCOME_UNANSWERED] = "",
                                      [KR_OUTCOME_RIGHT] = " ✓",
                                      [KR_OUTCOME_WRONG] = " ✗",
                                      [KR_OUTCOME_UNREADABLE] = " ✗",
                                      [KR_OUTCOME_UNCHECKED] = " ?"};
  if (self->progress == NULL)
    return;
  const guint n = kr_progress_count(self->progress);
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  guint n_right = 0;
  for (guint i = 0; i < n; i++) {
    const KrTask *task = kr_progress_get_task(self->progress, i);
    const KrOutcome outcome = kr_progress_get_outcome(self->progress, i);
    g_autofree char *name = kr_shorten(task->name, 12);
    g_autofree char *title =
        g_strdup_printf(task->exercise != NULL ? _("Exercise %s") : _("Guess %s"), name);
    gtk_string_list_take(names, g_strconcat(title, signs[outcome], NULL));
    n_right += outcome == KR_OUTCOME_RIGHT;
  }
  g_autofree char *score =
      g_strdup_printf(ngettext("%u of %u right", "%u of %u right", n), n_right, n);
  gtk_label_set_text(self->score, score);
  self->is_updating = TRUE;
  gtk_drop_down_set_model(self->chooser, G_LIST_MODEL(names));
  gtk_drop_down_set_selected(self->chooser, kr_progress_get_place(self->progress));
  self->is_updating = FALSE;
  update_controls(self);
}

static void
show_text(KrExercisePanel *self)
{
  KrDocument *document = self->desk.document;
  const KrTask *task = get_task(self);
  const char *hint = task->exercise != NULL ? task->exercise->hint : NULL;
  g_autofree char *student = kr_progress_dup_student(self->progress);
  g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(self->name_entry)));
  kr_task_card_fill(self->card, task);
  kr_label_show(self->hint, hint);
  gtk_widget_set_visible(GTK_WIDGET(self->hint_expander), hint != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->name_entry), task->exercise != NULL);
  gtk_widget_set_visible(self->changed_model,
                         task->exercise != NULL &&
                             (kr_document_get_defines(document)->len > 0 ||
                              kr_document_get_actual(document) != KR_NO_WORLD));
  self->is_updating = TRUE;
  if (!g_str_equal(student, typed))
    gtk_editable_set_text(self->name_entry, student);
  self->is_updating = FALSE;
}

static void
show_task(KrExercisePanel *self)
{
  const KrTask *task = get_task(self);
  kr_feedback_box_clear(self->feedback_box);
  kr_answer_box_set_task(self->answer_box, NULL, NULL);
  kr_document_go_to(self->desk.document, task->step);
  kr_document_set_preview(self->desk.document, NULL);
  kr_answer_box_set_task(
      self->answer_box, task,
      kr_progress_get_answer(self->progress, kr_progress_get_place(self->progress)));
  gtk_expander_set_expanded(self->hint_expander, FALSE);
  show_text(self);
  update_controls(self);
}

static void
go_to(KrExercisePanel *self, guint place)
{
  kr_progress_set_place(self->progress, place);
  show_task(self);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void
close_panel(KrExercisePanel *self)
{
  if (self->progress == NULL)
    return;
  g_signal_handlers_disconnect_by_data(self->progress, self);
  self->progress = NULL;
  kr_feedback_box_clear(self->feedback_box);
  kr_answer_box_set_task(self->answer_box, NULL, NULL);
  update_controls(self);
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static void
on_chosen(KrExercisePanel *self)
{
  const guint place = gtk_drop_down_get_selected(self->chooser);
  if (!self->is_updating && self->progress != NULL && place < kr_progress_count(self->progress))
    go_to(self, place);
}

static void
on_answer_changed(KrExercisePanel *self)
{
  kr_feedback_box_clear(self->feedback_box);
  kr_progress_set_answer(self->progress, kr_answer_box_get_answer(self->answer_box));
}

static void
on_name_changed(KrExercisePanel *self)
{
  if (!self->is_updating && self->progress != NULL)
    kr_progress_set_student(self->progress, gtk_editable_get_text(self->name_entry));
}

static void
check(KrExercisePanel *self)
{
  kr_answer_box_commit(self->answer_box);
  kr_feedback_box_check(self->feedback_box, get_task(self),
                        kr_answer_box_get_answer(self->answer_box),
                        kr_answer_box_get_sketch(self->answer_box));
}

static void
on_solution_clicked(KrExercisePanel *self)
{
  kr_feedback_box_show_solution(self->feedback_box, get_task(self));
}

/* The verdict has no place until it has been laid out. */
static gboolean
scroll_to_feedback(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  KrExercisePanel *self = KR_EXERCISE_PANEL(widget);
  GtkWidget *feedback = GTK_WIDGET(self->feedback_box);
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(self->scroller);
  graphene_rect_t bounds;
  if (gtk_widget_get_mapped(feedback) && gtk_widget_get_height(feedback) == 0)
    return G_SOURCE_CONTINUE;
  if (gtk_widget_get_mapped(feedback) &&
      gtk_widget_compute_bounds(feedback, gtk_widget_get_parent(feedback), &bounds))
    gtk_adjustment_clamp_page(scroll, bounds.origin.y - 70,
                              bounds.origin.y + bounds.size.height + 20);
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
on_feedback_mapped(KrExercisePanel *self)
{
  if (self->scroll_tick == 0)
    self->scroll_tick =
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_feedback, NULL, NULL);
}

static void
on_judged(KrExercisePanel *self, const KrJudgement *judgement)
{
  kr_answer_box_mark(self->answer_box, judgement->error);
  kr_progress_set_outcome(self->progress, judgement->outcome);
}

static void
on_renewed(KrExercisePanel *self, gboolean is_same_task)
{
  if (kr_progress_count(self->progress) == 0) {
    close_panel(self);
    return;
  }
  if (!is_same_task || kr_document_get_step(self->desk.document) != get_task(self)->step) {
    show_task(self);
    return;
  }
  kr_answer_box_renew_task(self->answer_box, get_task(self));
  kr_feedback_box_renew_task(self->feedback_box, get_task(self));
  show_text(self);
}

/* Stepping through the story is leaving the exercises. */
static void
on_step_changed(KrExercisePanel *self)
{
  if (self->progress != NULL && kr_document_get_step(self->desk.document) != get_task(self)->step)
    close_panel(self);
}

static void
act(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  KrExercisePanel *self = data;
  const char *name = g_action_get_name(G_ACTION(action));
  if (g_str_equal(name, "check"))
    check(self);
  else
    gtk_drop_down_set_selected(self->chooser, kr_progress_get_place(self->progress) +
                                                  (g_str_equal(name, "next-task") ? 1 : -1U));
}

static gboolean
kr_exercise_panel_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(KR_EXERCISE_PANEL(widget)->answer_box));
}

static void
kr_exercise_panel_dispose(GObject *object)
{
  KR_EXERCISE_PANEL(object)->progress = NULL;
  G_OBJECT_CLASS(kr_exercise_panel_parent_class)->dispose(object);
}

static void
kr_exercise_panel_class_init(KrExercisePanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_exercise_panel_dispose;
  widget_class->grab_focus = kr_exercise_panel_grab_focus;
  widget_class->focus = kr_focus_children;
  g_type_ensure(KR_TYPE_ANSWER_BOX);
  g_type_ensure(KR_TYPE_FEEDBACK_BOX);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-exercise-panel"));
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, chooser);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, score);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, scroller);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, changed_model);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, card);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, answer_box);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, hint_expander);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, hint);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, feedback_box);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, solution_button);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, check_button);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, onward_button);
  gtk_widget_class_bind_template_child(widget_class, KrExercisePanel, name_entry);
  gtk_widget_class_bind_template_callback(widget_class, check);
  gtk_widget_class_bind_template_callback(widget_class, close_panel);
  gtk_widget_class_bind_template_callback(widget_class, on_answer_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_feedback_mapped);
  gtk_widget_class_bind_template_callback(widget_class, on_judged);
  gtk_widget_class_bind_template_callback(widget_class, on_name_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_solution_clicked);
}

static void
kr_exercise_panel_init(KrExercisePanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

KrExercisePanel *
kr_exercise_panel_new(const KrDesk *desk, GSimpleActionGroup *actions)
{
  static const GActionEntry entries[] = {{.name = "check", .activate = act},
                                         {.name = "next-task", .activate = act},
                                         {.name = "previous-task", .activate = act}};
  KrExercisePanel *self = g_object_new(KR_TYPE_EXERCISE_PANEL, NULL);
  self->desk = *desk;
  self->actions = actions;
  g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
  kr_answer_box_set_desk(self->answer_box, desk);
  kr_feedback_box_set_desk(self->feedback_box, desk);
  g_signal_connect_object(desk->document, "step-changed", G_CALLBACK(on_step_changed), self,
                          G_CONNECT_SWAPPED);
  update_controls(self);
  return self;
}

void
kr_exercise_panel_toggle(KrExercisePanel *self, KrProgress *progress)
{
  if (progress == self->progress || kr_progress_count(progress) == 0) {
    close_panel(self);
    return;
  }
  if (self->progress != NULL)
    g_signal_handlers_disconnect_by_data(self->progress, self);
  self->progress = progress;
  g_signal_connect_object(progress, "renewed", G_CALLBACK(on_renewed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(progress, "marks-changed", G_CALLBACK(update_marks), self,
                          G_CONNECT_SWAPPED);
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  update_marks(self);
  go_to(self, kr_progress_get_place(progress));
}
