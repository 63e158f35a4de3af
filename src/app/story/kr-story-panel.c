#include "app/story/kr-story-panel.h"

#include <glib/gi18n.h>

#include "app/story/kr-params-box.h"
#include "app/story/kr-step-row.h"
#include "app/story/kr-step-tools.h"
#include "app/widgets/kr-widgets.h"
#include "language/smcdel/kr-smcdel.h"
#include "session/kr-effect.h"

/* A long story has rows only for the steps round the current one. */
#define MOST_STEPS_SHOWN 200
#define MOST_REMARKS 200
#define MOST_WARNINGS 5

struct _KrStoryPanel {
  AdwBin parent_instance;
  KrParamsBox *params;
  KrStepTools *tools;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
  KrDocument *document;
  guint first_shown;
  guint scroll_tick;
};

G_DEFINE_FINAL_TYPE(KrStoryPanel, kr_story_panel, ADW_TYPE_BIN)

static void
add_remark(KrStoryPanel *self, const char *text, const char *css_classes, guint indent)
{
  g_autofree char *shown = kr_shorten(text, 300);
  GtkWidget *label = kr_label_new(shown, css_classes);
  gtk_widget_set_margin_start(label, kr_step_row_measure_indent(indent));
  gtk_list_box_append(self->list,
                      g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, "activatable", FALSE,
                                   "selectable", FALSE, "focusable", FALSE, "css-classes",
                                   (const char *[]){"remark", NULL}, NULL));
}

static void
add_problem(KrStoryPanel *self, const GError *problem, const char *css_classes)
{
  g_autofree char *text =
      kr_describe_typed_error(problem, kr_document_get_story(self->document)->program, "");
  add_remark(self, text, css_classes, 0);
}

static void
add_job(KrStoryPanel *self, const KrAnswer *answer)
{
  g_autofree char *question = kr_shorten(answer->instruction->shown, 60);
  g_autofree char *result = kr_answer_describe(answer);
  add_remark(self, question, "formula branch", 0);
  add_remark(self, result, "caption-heading accent", 0);
}

static void
add_origin(KrStoryPanel *self, const KrStep *step, guint indent)
{
  g_autofree char *origin = kr_describe_origin(step->parent);
  add_remark(self, origin, "caption-heading branch", indent);
}

static void
add_step(KrStoryPanel *self, const KrEvent *event)
{
  gtk_list_box_append(self->list, GTK_WIDGET(kr_step_row_new(event->step, event->depth)));
  if (event->step->was_false)
    add_remark(self, _("False at the actual world"), "caption warning", event->depth + 2);
}

static void
add_failure(KrStoryPanel *self, const KrEvent *event)
{
  g_autofree char *text = g_strdup_printf(kr_document_get_actual(self->document) == KR_NO_WORLD
                                              ? _("✗ Failed: %s")
                                              : _("✗ Not so at the world that you made actual: %s"),
                                          event->instruction->shown);
  add_remark(self, text, "caption error", event->depth + 2);
}

static void
add_story(KrStoryPanel *self, const KrStory *story)
{
  guint n_remarks = 0;
  guint reached = 0;
  guint depth = 0;
  if (self->first_shown > 0)
    add_remark(self, "⋮", "dim-label", 0);
  for (guint i = 0; i < story->events->len; i++) {
    const KrEvent *event = kr_story_event(story, i);
    /* A job is answered at the start, but is listed after its steps. */
    if (event->kind == KR_EVENT_STEP)
      reached = event->step->number;
    const gboolean is_job =
        event->answer != NULL && kr_smcdel_job_kind(event->instruction->written) != KR_JOB_NONE;
    if ((is_job ? reached : event->step->number) - self->first_shown >= MOST_STEPS_SHOWN)
      continue;
    if (event->kind == KR_EVENT_STEP) {
      /* A branch has ended, and this step would seem to follow its last. */
      if (event->depth < depth && event->step->parent != NULL)
        add_origin(self, event->step, event->depth);
      depth = event->depth;
      add_step(self, event);
    } else if (event->kind == KR_EVENT_BRANCH && n_remarks++ < MOST_REMARKS) {
      add_remark(self, event->instruction->caption, "caption-heading branch", event->depth);
      depth = event->depth + 1;
    } else if (is_job && n_remarks++ < MOST_REMARKS) {
      add_job(self, event->answer);
    } else if (event->answer != NULL && kr_answer_is_failure(event->answer) &&
               n_remarks++ < MOST_REMARKS) {
      add_failure(self, event);
    }
  }
  if (story->steps->len > self->first_shown + MOST_STEPS_SHOWN)
    add_remark(self, "⋮", "dim-label", 0);
}

static void
add_problems(KrStoryPanel *self, const KrStory *story)
{
  const GPtrArray *warnings = kr_document_get_warnings(self->document);
  if (story->error != NULL)
    add_problem(self, story->error, "error");
  for (guint i = 0; i < MIN(warnings->len, MOST_WARNINGS); i++)
    add_problem(self, warnings->pdata[i], "caption warning");
}

static void
add_tries(KrStoryPanel *self, const GPtrArray *tries, int parent, guint indent)
{
  guint n_children = 0;
  for (guint i = 0; i < tries->len; i++)
    n_children += ((KrTry *)tries->pdata[i])->parent_try == parent;
  indent += parent >= 0 && n_children > 1;
  for (guint i = 0; i < tries->len; i++) {
    const KrTry *try = tries->pdata[i];
    if (try->parent_try != parent)
      continue;
    if (try->step == NULL) {
      g_autofree char *text = g_strdup_printf(
          _("Set aside in this model: %s"),
          try->utterance->caption != NULL ? try->utterance->caption : try->utterance->formula);
      add_remark(self, text, "caption dim-label", indent);
      continue;
    }
    if (parent < 0)
      add_origin(self, try->step, 0);
    gtk_list_box_append(self->list, GTK_WIDGET(kr_step_row_new(try->step, MAX(indent, 1))));
    add_tries(self, tries, (int)i, MAX(indent, 1));
  }
}

static void
fill(KrStoryPanel *self)
{
  const GPtrArray *tries = kr_document_get_tries(self->document);
  if (self->first_shown >= kr_document_get_story(self->document)->steps->len)
    self->first_shown = 0;
  kr_list_box_remove_all(self->list);
  add_story(self, kr_document_get_story(self->document));
  add_problems(self, kr_document_get_story(self->document));
  if (tries->len > 0)
    add_remark(self, _("Your Own Tries"), "heading tries", 0);
  add_tries(self, tries, -1, 0);
}

/* New rows have no place until they have been laid out. */
static gboolean
scroll_to_current(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  KrStoryPanel *self = KR_STORY_PANEL(widget);
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  graphene_rect_t bounds;
  if (row != NULL && gtk_widget_get_height(GTK_WIDGET(row)) == 0)
    return G_SOURCE_CONTINUE;
  if (row != NULL && gtk_widget_compute_bounds(
                         GTK_WIDGET(row), gtk_widget_get_parent(GTK_WIDGET(self->list)), &bounds))
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller),
                              bounds.origin.y - 40, bounds.origin.y + bounds.size.height + 70);
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
on_step_changed(KrStoryPanel *self)
{
  const KrStep *step = kr_document_get_step(self->document);
  const KrStep *next = kr_document_get_next(self->document);
  /* At the end of a branch, the mark is on the step that Forward is heading for. */
  if (next != NULL && next->parent != step)
    next = kr_document_get_story(self->document)->steps->pdata[step->number + 1];
  if (step->number != KR_NOT_IN_STORY && step->number - self->first_shown >= MOST_STEPS_SHOWN) {
    self->first_shown = step->number - MIN(step->number, MOST_STEPS_SHOWN / 2);
    fill(self);
  }
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->list)); row != NULL;
       row = gtk_widget_get_next_sibling(row)) {
    if (!KR_IS_STEP_ROW(row))
      continue;
    kr_step_row_update(KR_STEP_ROW(row), step, next);
    if (kr_step_row_get_step(KR_STEP_ROW(row)) == step)
      gtk_list_box_select_row(self->list, GTK_LIST_BOX_ROW(row));
  }
  if (self->scroll_tick == 0)
    self->scroll_tick =
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_current, NULL, NULL);
}

static void
refill(KrStoryPanel *self)
{
  fill(self);
  on_step_changed(self);
}

static void
on_row_activated(KrStoryPanel *self, GtkListBoxRow *row)
{
  g_autoptr(KrStep) step = kr_step_ref(kr_step_row_get_step(KR_STEP_ROW(row)));
  kr_document_go_to(self->document, step);
}

static void
on_play_toggled(GtkToggleButton *button)
{
  gtk_widget_set_tooltip_text(GTK_WIDGET(button),
                              gtk_toggle_button_get_active(button) ? _("Pause") : _("Play"));
  gtk_button_set_icon_name(GTK_BUTTON(button), gtk_toggle_button_get_active(button)
                                                   ? "media-playback-pause-symbolic"
                                                   : "media-playback-start-symbolic");
}

static void
kr_story_panel_dispose(GObject *object)
{
  g_clear_object(&KR_STORY_PANEL(object)->document);
  G_OBJECT_CLASS(kr_story_panel_parent_class)->dispose(object);
}

static void
kr_story_panel_class_init(KrStoryPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_story_panel_dispose;
  g_type_ensure(KR_TYPE_PARAMS_BOX);
  g_type_ensure(KR_TYPE_STEP_TOOLS);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-story-panel"));
  gtk_widget_class_bind_template_child(widget_class, KrStoryPanel, params);
  gtk_widget_class_bind_template_child(widget_class, KrStoryPanel, tools);
  gtk_widget_class_bind_template_child(widget_class, KrStoryPanel, scroller);
  gtk_widget_class_bind_template_child(widget_class, KrStoryPanel, list);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_play_toggled);
}

static void
kr_story_panel_init(KrStoryPanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

void
kr_story_panel_set_document(KrStoryPanel *self, KrDocument *document)
{
  self->document = g_object_ref(document);
  kr_params_box_set_document(self->params, document);
  kr_step_tools_set_document(self->tools, document);
  /* A new story is always followed by this signal. */
  g_signal_connect_object(document, "tries-changed", G_CALLBACK(refill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "step-changed", G_CALLBACK(on_step_changed), self,
                          G_CONNECT_SWAPPED);
  refill(self);
}
