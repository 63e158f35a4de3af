#include "app/announce/kr-compare-view.h"

#include <glib/gi18n.h>

#include "app/access/kr-tab-order.h"
#include "app/announce/kr-formula-entry.h"
#include "app/announce/kr-outcome-card.h"
#include "app/story/kr-step-words.h"
#include "app/widgets/kr-widgets.h"
#include "language/kr-translation.h"
#include "layout/kr-readability.h"
#include "render/kr-drawing.h"
#include "session/kr-suggest.h"

/* Up to this many worlds, all three pictures use the layout of the model before. */
#define MOST_IN_PLACE 16

struct _KrCompareView {
  AdwBin parent_instance;
  KrFormulaEntry *formula;
  GtkDropDown *speaker;
  KrFormulaEntry *secret;
  GtkLabel *message;
  GtkBox *cards;
  KrDocument *document;
  KrWorker *worker;
};

G_DEFINE_FINAL_TYPE(KrCompareView, kr_compare_view, ADW_TYPE_BIN)

typedef struct {
  KrStep *step;
  guint speaker;
  char *formula;
  char *secret;
  guint n_done;
  KrMannerOutcome outcomes[KR_N_MANNERS];
  KrScene *scenes[KR_N_MANNERS];
} Job;

static void
work(gpointer data, KrWatch *watch, GError **error)
{
  Job *job = data;
  const guint n_wanted =
      job->speaker == GTK_INVALID_LIST_POSITION ? 1 : (*job->secret == '\0' ? 2 : 3);
  for (KrManner manner = KR_BY_OUTSIDER; manner < n_wanted && *job->formula != '\0'; manner++) {
    if (!kr_input_check_formula(manner == KR_SAFELY ? job->secret : job->formula, job->step, watch,
                                error) ||
        !kr_manner_outcome_init(&job->outcomes[manner], manner, job->step, job->speaker,
                                job->formula, job->secret, watch, error))
      return;
    g_autoptr(KrDrawing) drawing = kr_drawing_new(job->outcomes[manner].after);
    drawing->tidies = job->step->count > MOST_IN_PLACE;
    if (kr_layout_is_readable(drawing->step))
      kr_drawing_work(drawing, watch, NULL);
    job->scenes[manner] = g_steal_pointer(&drawing->scene);
    job->n_done++;
  }
}

static void
finish(gpointer owner, gpointer data, const GError *error)
{
  KrCompareView *self = owner;
  const Job *job = data;
  const GPtrArray *agents = kr_model_signature(job->step->model)->agents;
  const gboolean is_in_secret = job->n_done == KR_SAFELY;
  g_autofree char *message =
      error != NULL ? kr_describe_typed_error(error, job->step->program,
                                              is_in_secret ? job->secret : job->formula)
                    : NULL;
  kr_label_show(self->message, message);
  kr_formula_entry_mark(self->formula, is_in_secret ? NULL : error);
  kr_formula_entry_mark(self->secret, is_in_secret ? error : NULL);
  const char *advice = !kr_model_check_listed(job->step->model, NULL)
                           ? _("The summary and the neighbourhood work at any size.")
                       : is_in_secret ? _("Name the secret above, as a formula that must stay "
                                          "true: that someone does not know something.")
                                      : _("Type a formula above.");
  GtkWidget *card = gtk_widget_get_first_child(GTK_WIDGET(self->cards));
  for (KrManner manner = KR_BY_OUTSIDER; manner < KR_N_MANNERS;
       manner++, card = gtk_widget_get_next_sibling(card)) {
    gtk_widget_set_visible(card, manner == KR_BY_OUTSIDER || job->speaker < agents->len);
    kr_outcome_card_show(KR_OUTCOME_CARD(card), manner,
                         job->speaker < agents->len ? agents->pdata[job->speaker] : "",
                         manner < job->n_done ? &job->outcomes[manner] : NULL, job->scenes[manner],
                         advice);
  }
}

static void
free_job(gpointer data)
{
  Job *job = data;
  kr_step_unref(job->step);
  g_free(job->formula);
  g_free(job->secret);
  for (guint i = 0; i < KR_N_MANNERS; i++) {
    kr_manner_outcome_clear(&job->outcomes[i]);
    g_clear_pointer(&job->scenes[i], kr_scene_unref);
  }
  g_free(job);
}

static void
compare(KrCompareView *self)
{
  static const KrJobClass class = {work, finish, free_job};
  if (self->document == NULL || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  Job *job = g_new(Job, 1);
  *job = (Job){.step = kr_step_ref(kr_document_get_step(self->document)),
               .speaker = gtk_drop_down_get_selected(self->speaker),
               .formula = g_strchomp(g_strdup(kr_formula_entry_get_text(self->formula))),
               .secret = g_strchomp(g_strdup(kr_formula_entry_get_text(self->secret)))};
  kr_worker_start(self->worker, &class, job);
}

static void
on_story_changed(KrCompareView *self)
{
  kr_worker_abandon(self->worker);
  kr_drop_down_list_agents(self->speaker, kr_document_get_step(self->document)->model, NULL, "%s");
}

/* An empty form starts with the story's next announcement, so that there is something to see. */
static void
kr_compare_view_map(GtkWidget *widget)
{
  KrCompareView *self = KR_COMPARE_VIEW(widget);
  const KrStep *step = kr_document_get_step(self->document);
  const KrStep *next = kr_document_get_next(self->document);
  if (*kr_formula_entry_get_text(self->formula) == '\0' && next != NULL && next->parent == step &&
      next->instruction->kind == KR_TOKEN_ANNOUNCE) {
    kr_formula_entry_set_text(self->formula,
                              kr_source_get_format(next->program->source) == KR_SOURCE_KRIPKE
                                  ? kr_step_formula(next)
                                  : "");
    if (kr_step_speaker(next) != NULL)
      gtk_drop_down_set_selected(self->speaker,
                                 g_array_index(next->instruction->speakers, guint, 0));
  }
  if (*kr_formula_entry_get_text(self->secret) == '\0' &&
      !g_str_equal(kr_suggest_secret(step), kr_formula_entry_get_text(self->formula)))
    kr_formula_entry_set_text(self->secret, kr_suggest_secret(step));
  GTK_WIDGET_CLASS(kr_compare_view_parent_class)->map(widget);
  compare(self);
}

static gboolean
kr_compare_view_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(KR_COMPARE_VIEW(widget)->formula));
}

static void
kr_compare_view_dispose(GObject *object)
{
  kr_worker_clear(&KR_COMPARE_VIEW(object)->worker);
  g_clear_object(&KR_COMPARE_VIEW(object)->document);
  G_OBJECT_CLASS(kr_compare_view_parent_class)->dispose(object);
}

static void
kr_compare_view_class_init(KrCompareViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_compare_view_dispose;
  widget_class->map = kr_compare_view_map;
  widget_class->grab_focus = kr_compare_view_grab_focus;
  widget_class->focus = kr_focus_children;
  g_type_ensure(KR_TYPE_FORMULA_ENTRY);
  g_type_ensure(KR_TYPE_OUTCOME_CARD);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-compare-view"));
  gtk_widget_class_bind_template_child(widget_class, KrCompareView, formula);
  gtk_widget_class_bind_template_child(widget_class, KrCompareView, speaker);
  gtk_widget_class_bind_template_child(widget_class, KrCompareView, secret);
  gtk_widget_class_bind_template_child(widget_class, KrCompareView, message);
  gtk_widget_class_bind_template_child(widget_class, KrCompareView, cards);
  gtk_widget_class_bind_template_callback(widget_class, compare);
}

static void
kr_compare_view_init(KrCompareView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->worker = kr_worker_new(self);
}

void
kr_compare_view_set_document(KrCompareView *self, KrDocument *document, KrBusyBar *busy_bar)
{
  self->document = g_object_ref(document);
  kr_busy_bar_watch(busy_bar, self->worker);
  kr_formula_entry_set_document(self->formula, document);
  kr_formula_entry_set_document(self->secret, document);
  g_signal_connect_object(document, "story-changed", G_CALLBACK(on_story_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "step-changed", G_CALLBACK(compare), self, G_CONNECT_SWAPPED);
  on_story_changed(self);
}
