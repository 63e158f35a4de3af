#include "app/announce/kr-search-panel.h"

#include <glib/gi18n.h>

#include "app/access/kr-tab-order.h"
#include "app/announce/kr-formula-entry.h"
#include "app/widgets/kr-widgets.h"
#include "session/kr-effect.h"
#include "session/kr-query.h"

/* One line of the results. */
typedef struct {
  const KrAnswer *answer;
  enum {
    LINE_QUESTION,
    LINE_SIZE,
    LINE_ANNOUNCEMENT
  } kind;
  guint index; /* of the announcement, or the first of a size */
  guint count; /* how many have that size */
} Line;

struct _KrSearchPanel {
  AdwBin parent_instance;
  GtkScrolledWindow *form_scroller;
  GtkExpander *form;
  GtkDropDown *first_speaker;
  GtkDropDown *second_speaker;
  KrFormulaEntry *goal;
  GtkWidget *plan_options;
  KrFormulaEntry *keeping;
  GtkSpinButton *most_turns;
  GtkLabel *message;
  GtkListView *results;

  KrDocument *document;
  KrWorker *worker;
  GArray *lines;
  KrQuery *query; /* the user's latest */
  KrStory *story; /* whose results at a step are on show */
  const KrStep *step;
};

G_DEFINE_FINAL_TYPE(KrSearchPanel, kr_search_panel, ADW_TYPE_BIN)

static const KrAnnouncement *
announcement_at(const KrAnswer *answer, guint index)
{
  return answer->announcements->pdata[index];
}

static void
add_lines(KrSearchPanel *self, const KrAnswer *answer)
{
  g_array_append_vals(self->lines, &(Line){answer, LINE_QUESTION, 0, 0}, 1);
  for (guint i = 0, heading = 0; i < answer->announcements->len; i++) {
    if (answer->instruction->kind == KR_TOKEN_SEARCH &&
        (i == 0 ||
         announcement_at(answer, i)->n_classes != announcement_at(answer, i - 1)->n_classes)) {
      heading = self->lines->len;
      g_array_append_vals(self->lines, &(Line){answer, LINE_SIZE, i, 0}, 1);
    }
    g_array_index(self->lines, Line, heading).count++;
    g_array_append_vals(self->lines, &(Line){answer, LINE_ANNOUNCEMENT, i, 0}, 1);
  }
}

static void
clear_lines(KrSearchPanel *self)
{
  gtk_list_view_set_model(self->results, NULL);
  g_array_set_size(self->lines, 0);
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->results)), FALSE);
}

static void
clear_results(KrSearchPanel *self)
{
  clear_lines(self);
  g_clear_pointer(&self->story, kr_story_unref);
  g_clear_pointer(&self->query, kr_query_free);
  self->step = NULL;
}

static gboolean
is_search_at(const KrEvent *event, const KrStep *step)
{
  return event->step == step && event->answer != NULL && event->answer->announcements != NULL &&
         event->answer->step == step;
}

/* The list's model only counts the lines; rows are made as they come into sight. */
static void
show_results(KrSearchPanel *self)
{
  clear_lines(self);
  if (self->query != NULL)
    add_lines(self, self->query->answer);
  for (guint i = 0; self->story != NULL && i < self->story->events->len; i++)
    if (is_search_at(kr_story_event(self->story, i), self->step))
      add_lines(self, kr_story_event(self->story, i)->answer);
  g_autofree const char **blanks = g_new0(const char *, self->lines->len + 1);
  for (guint i = 0; i < self->lines->len; i++)
    blanks[i] = "";
  g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(gtk_string_list_new(blanks)));
  gtk_list_view_set_model(self->results, GTK_SELECTION_MODEL(model));
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->results)), self->lines->len > 0);
  if (self->lines->len > 1 && gtk_widget_get_focus_child(GTK_WIDGET(self->form)) != NULL)
    gtk_widget_grab_focus(GTK_WIDGET(self->results));
  gtk_expander_set_expanded(self->form, self->lines->len <= 1);
}

static char *
describe_rank(const Line *line)
{
  const KrAnnouncement *announcement = announcement_at(line->answer, line->index);
  if (line->answer->instruction->kind == KR_TOKEN_PLAN)
    return g_strdup_printf(_("Turn %u: %s"), line->index + 1,
                           (char *)kr_model_signature(line->answer->step->model)
                               ->agents->pdata[announcement->speaker]);
  if (announcement->is_minimal)
    return g_strdup(announcement->is_maximal ? _("minimal and maximal") : _("minimal"));
  return announcement->is_maximal ? g_strdup(_("maximal")) : NULL;
}

/* Results stay on show at other steps, so they name their own. */
static char *
describe_question(const KrAnswer *answer)
{
  g_autofree char *origin = kr_describe_origin(answer->step);
  g_autofree char *question = kr_shorten(answer->instruction->shown, 200);
  GString *text = g_string_new(origin);
  g_string_append_printf(text, "\n%s", question);
  if (answer->instruction->kind != KR_TOKEN_PLAN && answer->announcements->len > 0)
    g_string_append_printf(text, "\n%s", _("Each says: “What I see is one of these.”"));
  if (answer->stopped_by != NULL)
    g_string_append_printf(text, "\n%s", answer->stopped_by->message);
  return g_string_free(text, FALSE);
}

static void
on_bind(KrSearchPanel *self, GtkListItem *item)
{
  const Line *line = &g_array_index(self->lines, Line, gtk_list_item_get_position(item));
  g_autofree char *text = NULL;
  g_autofree char *detail = NULL;
  if (line->kind == LINE_QUESTION) {
    text = kr_answer_describe(line->answer);
    detail = describe_question(line->answer);
  } else if (line->kind == LINE_SIZE) {
    const guint size = announcement_at(line->answer, line->index)->n_classes;
    /* Translators: how many announcements leave so many alternatives open. */
    text = g_strdup_printf(ngettext("%'u with %u alternative", "%'u with %u alternatives", size),
                           line->count, size);
  } else {
    text = kr_shorten(announcement_at(line->answer, line->index)->text, 200);
    detail = describe_rank(line);
  }
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1);
  gtk_box_append(GTK_BOX(box),
                 kr_label_new(text, (const char *[]){"heading accent finding", "heading finding",
                                                     "numeric"}[line->kind]));
  if (detail != NULL)
    gtk_box_append(GTK_BOX(box), kr_label_new(detail, "caption dim-label"));
  gtk_list_item_set_activatable(item, line->kind == LINE_ANNOUNCEMENT);
  gtk_list_item_set_child(item, box);
}

/* A turn of a plan is played with the turns before it. */
static void
on_result_activated(KrSearchPanel *self, guint position)
{
  const Line *line = &g_array_index(self->lines, Line, position);
  if (line->kind != LINE_ANNOUNCEMENT)
    return;
  g_autoptr(GPtrArray) utterances = kr_answer_list_utterances(
      line->answer, line->answer->instruction->kind == KR_TOKEN_PLAN ? 0 : line->index,
      line->index);
  kr_document_announce(self->document, line->answer->step, utterances);
}

static gboolean
is_dropped_try(KrSearchPanel *self, const KrStep *step)
{
  const GPtrArray *tries = kr_document_get_tries(self->document);
  for (guint i = 0; i < tries->len; i++)
    if (((const KrTry *)tries->pdata[i])->step == step)
      return FALSE;
  return step->number == KR_NOT_IN_STORY;
}

static void
finish_query(gpointer owner, gpointer job, const GError *error)
{
  KrSearchPanel *self = owner;
  KrQuery *query = job;
  g_autofree char *message =
      error == NULL ? NULL
                    : (query->faulty != NULL
                           ? kr_describe_typed_error(error, query->step->program, query->faulty)
                           : g_strdup(error->message));
  kr_label_show(self->message, message);
  if (query->faulty != NULL)
    kr_formula_entry_mark(query->faulty == query->goal ? self->goal : self->keeping, error);
  if (query->answer == NULL || is_dropped_try(self, query->step))
    return;
  clear_lines(self);
  g_clear_pointer(&self->query, kr_query_free);
  self->query = g_memdup2(query, sizeof *query);
  *query = (KrQuery){0};
  show_results(self);
}

/* A scroll bar would keep the closed form as tall as itself. */
static void
on_form_toggled(KrSearchPanel *self)
{
  gtk_scrolled_window_set_policy(self->form_scroller, GTK_POLICY_NEVER,
                                 gtk_expander_get_expanded(self->form) ? GTK_POLICY_AUTOMATIC
                                                                       : GTK_POLICY_NEVER);
}

static void
on_search(KrSearchPanel *self)
{
  static const KrJobClass class = {kr_query_work, finish_query, kr_query_free};
  if (gtk_drop_down_get_selected(self->first_speaker) == GTK_INVALID_LIST_POSITION)
    return;
  KrQuery *query = g_new(KrQuery, 1);
  *query = (KrQuery){.step = kr_step_ref(kr_document_get_step(self->document)),
                     .first_speaker = gtk_drop_down_get_selected(self->first_speaker),
                     .second_speaker = (int)gtk_drop_down_get_selected(self->second_speaker) - 1,
                     .goal = g_strdup(kr_formula_entry_get_text(self->goal)),
                     .keeping = g_strdup(kr_formula_entry_get_text(self->keeping)),
                     .most_turns = (guint)gtk_spin_button_get_value_as_int(self->most_turns)};
  kr_worker_start(self->worker, &class, query);
}

static void
on_second_speaker_changed(KrSearchPanel *self)
{
  const guint selected = gtk_drop_down_get_selected(self->second_speaker);
  gtk_widget_set_visible(self->plan_options, selected > 0 && selected != GTK_INVALID_LIST_POSITION);
}

/* Results stay on show while the user plays them, until the story offers others. */
static void
on_step_changed(KrSearchPanel *self)
{
  const KrStory *story = kr_document_get_story(self->document);
  const KrStep *step = kr_document_get_step(self->document);
  for (guint i = 0; i < story->events->len && step != self->step; i++)
    if (is_search_at(kr_story_event(story, i), step)) {
      if (self->story == NULL)
        self->story = kr_story_ref(story);
      self->step = step;
      show_results(self);
    }
}

/* Nothing can be announced at a try that has been deleted. */
static void
on_tries_changed(KrSearchPanel *self)
{
  if (self->query == NULL || !is_dropped_try(self, self->query->step))
    return;
  clear_lines(self);
  g_clear_pointer(&self->query, kr_query_free);
  show_results(self);
}

static void
on_story_changed(KrSearchPanel *self)
{
  const KrModel *model = kr_document_get_step(self->document)->model;
  kr_worker_abandon(self->worker);
  clear_results(self);
  show_results(self);
  kr_drop_down_list_agents(self->first_speaker, model, NULL, _("%s speaks"));
  kr_drop_down_list_agents(self->second_speaker, model, _("Nobody answers"), _("%s answers"));
}

static gboolean
kr_search_panel_grab_focus(GtkWidget *widget)
{
  KrSearchPanel *self = KR_SEARCH_PANEL(widget);
  if (self->lines->len == 0)
    gtk_expander_set_expanded(self->form, TRUE);
  return gtk_widget_grab_focus(gtk_expander_get_expanded(self->form) ? GTK_WIDGET(self->goal)
                                                                     : GTK_WIDGET(self->results));
}

static void
kr_search_panel_dispose(GObject *object)
{
  KrSearchPanel *self = KR_SEARCH_PANEL(object);
  kr_worker_clear(&self->worker);
  if (self->lines != NULL)
    clear_results(self);
  g_clear_pointer(&self->lines, g_array_unref);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(kr_search_panel_parent_class)->dispose(object);
}

static void
kr_search_panel_class_init(KrSearchPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_search_panel_dispose;
  widget_class->grab_focus = kr_search_panel_grab_focus;
  widget_class->focus = kr_focus_children;
  g_type_ensure(KR_TYPE_FORMULA_ENTRY);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-search-panel"));
  gtk_widget_class_bind_template_child(widget_class, KrSearchPanel, form_scroller);
  gtk_widget_class_bind_template_child(widget_class, KrSearchPanel, form);
  gtk_widget_class_bind_template_child(widget_class, KrSearchPanel, first_speaker);
  gtk_widget_class_bind_template_child(widget_class, KrSearchPanel, second_speaker);
  gtk_widget_class_bind_template_child(widget_class, KrSearchPanel, goal);
  gtk_widget_class_bind_template_child(widget_class, KrSearchPanel, plan_options);
  gtk_widget_class_bind_template_child(widget_class, KrSearchPanel, keeping);
  gtk_widget_class_bind_template_child(widget_class, KrSearchPanel, most_turns);
  gtk_widget_class_bind_template_child(widget_class, KrSearchPanel, message);
  gtk_widget_class_bind_template_child(widget_class, KrSearchPanel, results);
  gtk_widget_class_bind_template_callback(widget_class, on_bind);
  gtk_widget_class_bind_template_callback(widget_class, on_result_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_form_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_search);
  gtk_widget_class_bind_template_callback(widget_class, on_second_speaker_changed);
}

static void
kr_search_panel_init(KrSearchPanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  kr_make_one_tab_stop(self->results);
  self->worker = kr_worker_new(self);
  self->lines = g_array_new(FALSE, FALSE, sizeof(Line));
}

void
kr_search_panel_set_document(KrSearchPanel *self, KrDocument *document, KrBusyBar *busy_bar)
{
  self->document = g_object_ref(document);
  kr_busy_bar_watch(busy_bar, self->worker);
  kr_formula_entry_set_document(self->goal, document);
  kr_formula_entry_set_document(self->keeping, document);
  g_signal_connect_object(document, "story-changed", G_CALLBACK(on_story_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "tries-changed", G_CALLBACK(on_tries_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "step-changed", G_CALLBACK(on_step_changed), self,
                          G_CONNECT_SWAPPED);
  on_story_changed(self);
  on_step_changed(self);
}
