#include "app/summary/kr-summary-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/access/kr-tab-order.h"
#include "app/summary/kr-column-chart.h"
#include "app/widgets/kr-widgets.h"
#include "app/worlds/kr-key-button.h"
#include "app/worlds/kr-world-count.h"
#include "session/kr-effect.h"
#include "session/views/kr-group-keys.h"
#include "session/views/kr-grouping.h"

#define KEY_WIDTH 44
#define MOST_ROWS 300
#define ROWS_AT_ONCE 40
#define MOST_KEYS_TRIED 6
#define MOST_GROUPS_BY_DEFAULT 1001

struct _KrSummaryView {
  AdwBin parent_instance;
  KrKeyButton *key_button;
  KrWorldCount *count;
  AdwStatusPage *status;
  GtkWidget *content;
  KrColumnChart *chart;
  GtkLabel *note;
  GtkListBox *list;

  KrDocument *document;
  KrWorker *worker;
  GStrv keys; /* those on offer */
  gboolean has_key;
  KrGrouping *shown;
  GArray *columns; /* for each row of the list, its group */
  guint n_rows;    /* that have been made */
  guint filling;   /* the idle source that makes the others */
};

G_DEFINE_FINAL_TYPE(KrSummaryView, kr_summary_view, ADW_TYPE_BIN)

/* The order of a grouping's other steps. */
enum {
  START,
  PREVIEW
};

typedef struct {
  KrStep *step;
  KrStep *preview; /* or NULL */
  GStrv keys;      /* to choose from */
  KrGrouping *grouping;
} Job;

/* The first key that makes a readable number of groups at the start. */
static const char *
choose_key(const Job *job, KrWatch *watch)
{
  for (guint i = 0; job->keys[1] != NULL && job->keys[i] != NULL && i < MOST_KEYS_TRIED; i++) {
    g_autoptr(KrGrouping) trial = kr_grouping_new(kr_step_start(job->step), job->keys[i]);
    kr_grouping_work(trial, watch, NULL);
    if (trial->rows->len > 1 && trial->rows->len <= MOST_GROUPS_BY_DEFAULT)
      return job->keys[i];
  }
  return job->keys[0];
}

static void
group(Job *job, const char *key, const KrStep *start, KrWatch *watch, GError **error)
{
  g_clear_pointer(&job->grouping, kr_grouping_free);
  job->grouping = kr_grouping_new(job->step, key);
  g_ptr_array_add(job->grouping->others, kr_step_ref(start));
  if (job->preview != NULL)
    g_ptr_array_add(job->grouping->others, kr_step_ref(job->preview));
  kr_grouping_work(job->grouping, watch, error);
}

/* A key may fail at the start, or have too many values there, and still serve now. */
static void
work(gpointer data, KrWatch *watch, GError **error)
{
  Job *job = data;
  const char *key = choose_key(job, watch);
  g_autoptr(GError) failure = NULL;
  group(job, key, kr_step_start(job->step), watch, &failure);
  if (failure != NULL)
    group(job, key, job->step, watch, error);
}

static void
free_job(gpointer data)
{
  Job *job = data;
  kr_step_unref(job->step);
  kr_step_unref(job->preview);
  g_strfreev(job->keys);
  g_clear_pointer(&job->grouping, kr_grouping_free);
  g_free(job);
}

static const KrGroupRow *
group_at(const KrSummaryView *self, guint index)
{
  return &g_array_index(self->shown->rows, KrGroupRow, index);
}

static const KrCount *
count_previewed(const KrGroupRow *group)
{
  return group->counts_elsewhere->len > PREVIEW ? group->counts_elsewhere->pdata[PREVIEW]
                                                : group->count;
}

static double
log10_of(const KrCount *count)
{
  return kr_count_log2(count) * log10(2);
}

static gboolean
marks_actual(const KrSummaryView *self, const KrGroupRow *group)
{
  const KrModel *model = self->shown->step->model;
  return !kr_count_is_zero(group->n_actual) && !kr_count_equal(model->n_actual, model->count);
}

static char *
describe_group(const KrGroupRow *group, char *(*format)(const KrCount *))
{
  g_autofree char *value = kr_shorten(group->text, 80);
  g_autofree char *count = format(group->count);
  /* Translators: a value, and how many worlds have it. */
  return g_strdup_printf(ngettext("%s: %s world", "%s: %s worlds", kr_count_plural(group->count)),
                         value, count);
}

/* NULL if the preview would change nothing. */
static char *
describe_change(const KrGroupRow *group)
{
  const KrCount *later = count_previewed(group);
  const int order = kr_count_compare(later, group->count);
  if (order == 0)
    return NULL;
  if (kr_count_is_zero(later))
    return g_strdup(_("✗ none would be left"));
  g_autoptr(KrCount) change = order < 0 ? kr_count_new_difference(group->count, later)
                                        : kr_count_new_difference(later, group->count);
  g_autofree char *count = kr_count_format(change);
  const gulong n = kr_count_plural(change);
  return g_strdup_printf(order < 0 ? ngettext("✗ %s fewer", "✗ %s fewer", n)
                                   : ngettext("%s more", "%s more", n),
                         count);
}

static void
add_cell(GtkWidget *box, const char *text, float xalign, const char *css_class)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", xalign, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
  gtk_widget_add_css_class(label, css_class);
  gtk_box_append(GTK_BOX(box), label);
}

static GtkWidget *
make_row(const KrSummaryView *self, const KrGroupRow *group)
{
  g_autofree char *value = kr_shorten(group->text, 80);
  g_autofree char *digits = kr_count_format(group->count);
  g_autofree char *count =
      g_strdup_printf(ngettext("%s world", "%s worlds", kr_count_plural(group->count)), digits);
  g_autofree char *change = describe_change(group);
  g_autofree char *exactly = describe_group(group, kr_count_format_exactly);
  const char *remark = marks_actual(self, group) ? _("◎ actual") : "";
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 18, "margin-start",
                                12, "margin-end", 12, NULL);
  add_cell(box, value, 0, "heading");
  add_cell(box, count, 1, "numeric");
  add_cell(box, change != NULL ? change : remark, 0,
           kr_count_compare(count_previewed(group), group->count) < 0 ? "goes" : "dim-label");
  GtkWidget *row =
      g_object_new(GTK_TYPE_LIST_BOX_ROW, "child",
                   g_object_new(ADW_TYPE_CLAMP, "child", box, "maximum-size", 540, NULL), NULL);
  kr_widget_set_tooltip(row, exactly);
  kr_widget_set_accessible_label(row, exactly);
  return row;
}

/* Hundreds of new rows would hold up a frame. */
static gboolean
add_some_rows(gpointer data)
{
  KrSummaryView *self = data;
  const guint end = MIN(self->n_rows + ROWS_AT_ONCE, self->columns->len);
  for (; self->n_rows < end; self->n_rows++)
    gtk_list_box_append(
        self->list,
        make_row(self, group_at(self, g_array_index(self->columns, guint, self->n_rows))));
  if (end == self->columns->len)
    g_clear_handle_id(&self->filling, g_source_remove);
  return end < self->columns->len;
}

/* FALSE if there are more groups than rows. */
static gboolean
fill_list(KrSummaryView *self)
{
  const gboolean had_focus = gtk_widget_get_focus_child(GTK_WIDGET(self->list)) != NULL;
  kr_list_box_remove_all(self->list);
  g_array_set_size(self->columns, 0);
  guint n_groups = 0;
  for (guint i = 0; i < self->shown->rows->len && n_groups <= MOST_ROWS; i++) {
    const KrGroupRow *group = group_at(self, i);
    if ((kr_count_is_zero(group->count) && kr_count_is_zero(count_previewed(group))) ||
        ++n_groups > MOST_ROWS)
      continue;
    g_array_append_val(self->columns, i);
  }
  self->n_rows = 0;
  if (add_some_rows(self) && self->filling == 0)
    self->filling = g_idle_add_full(G_PRIORITY_LOW, add_some_rows, self, NULL);
  if (had_focus)
    gtk_widget_grab_focus(GTK_WIDGET(self));
  return n_groups <= MOST_ROWS;
}

static void
fill_chart(KrSummaryView *self)
{
  g_autoptr(GArray) columns = kr_chart_columns_new();
  for (guint i = 0; i < self->shown->rows->len; i++) {
    const KrGroupRow *group = group_at(self, i);
    const KrChartColumn column = {kr_shorten(group->text, 40),
                                  describe_group(group, kr_count_format),
                                  log10_of(group->counts_elsewhere->pdata[START]),
                                  log10_of(group->count),
                                  log10_of(count_previewed(group)),
                                  marks_actual(self, group)};
    g_array_append_val(columns, column);
  }
  kr_column_chart_show(self->chart, columns);
}

static void
show_note(KrSummaryView *self, gboolean lists_all)
{
  const char *effect = kr_describe_effect(self->shown->step);
  g_autoptr(GString) note = g_string_new(effect);
  if (effect == NULL)
    g_string_assign(note,
                    kr_column_chart_is_logarithmic(self->chart)
                        ? _("Worlds in each group, on a logarithmic scale. Grey is the start.")
                        : _("Worlds in each group. Grey is the start."));
  if (!lists_all)
    g_string_append_printf(note, " %s", _("Only the first 300 groups are listed."));
  if (kr_model_is_infinite(self->shown->step->model))
    g_string_append_printf(note, " %s", _("Only the worlds in the window are counted."));
  kr_widget_set_css_class(self->note, "dim-label", effect == NULL);
  kr_widget_set_css_class(self->note, "warning", effect != NULL);
  gtk_label_set_text(self->note, note->str);
}

static void
finish(gpointer owner, gpointer data, const GError *error)
{
  KrSummaryView *self = owner;
  Job *job = data;
  self->has_key = self->has_key || error == NULL;
  if (job->grouping != NULL) /* unless it was stopped before it began */
    kr_key_button_set_text(self->key_button, job->grouping->text);
  gtk_widget_set_visible(GTK_WIDGET(self->status), error != NULL);
  gtk_widget_set_visible(self->content, error == NULL);
  if (error != NULL) {
    g_autofree char *markup =
        /* Translators: %s is an error. */
        g_markup_printf_escaped(_("%s\n\nChoose again with the button above."), error->message);
    adw_status_page_set_title(self->status, _("No Groups Could Be Made"));
    adw_status_page_set_description(self->status, markup);
    return;
  }
  g_clear_pointer(&self->shown, kr_grouping_free);
  self->shown = g_steal_pointer(&job->grouping);
  const gboolean is_whole = fill_list(self);
  fill_chart(self);
  show_note(self, is_whole);
}

/* A summary that is out of sight waits until it is shown. */
static void
refresh(KrSummaryView *self)
{
  static const KrJobClass class = {work, finish, free_job};
  if (!gtk_widget_get_mapped(GTK_WIDGET(self))) {
    kr_worker_abandon(self->worker);
    gtk_widget_set_visible(self->content, FALSE);
    return;
  }
  const char *const chosen[] = {kr_key_button_get_text(self->key_button), NULL};
  Job *job = g_new(Job, 1);
  *job = (Job){kr_step_ref(kr_document_get_step(self->document)),
               kr_step_ref(kr_document_get_preview(self->document)),
               g_strdupv(self->has_key ? (char **)chosen : self->keys), NULL};
  kr_worker_start(self->worker, &class, job);
}

static void
on_key_changed(KrSummaryView *self)
{
  self->has_key = *kr_key_button_get_text(self->key_button) != '\0';
  refresh(self);
}

/* A key that was on offer names the old model's sizes, so a new one is found. */
static void
on_story_changed(KrSummaryView *self)
{
  const char *key = kr_key_button_get_text(self->key_button);
  g_auto(GStrv) old = self->keys;
  self->keys = kr_group_keys_list(kr_document_get_story(self->document)->program);
  if (old != NULL && g_strv_contains((const char *const *)old, key) &&
      !g_strv_contains((const char *const *)self->keys, key))
    self->has_key = FALSE;
  kr_key_button_offer_texts(self->key_button, (const char *const *)self->keys);
}

static guint
column_of(const KrSummaryView *self, GtkListBoxRow *row)
{
  return g_array_index(self->columns, guint, gtk_list_box_row_get_index(row));
}

static void
on_row_selected(KrSummaryView *self, GtkListBoxRow *row)
{
  if (self->document != NULL)
    kr_column_chart_select(self->chart, row != NULL ? (int)column_of(self, row) : -1);
}

static void
select_sample(KrSummaryView *self, guint column)
{
  const KrWorld sample = group_at(self, column)->sample;
  if (sample != KR_NO_WORLD && self->shown->step == kr_document_get_step(self->document))
    kr_document_select_one(self->document, sample);
}

static void
on_row_activated(KrSummaryView *self, GtkListBoxRow *row)
{
  select_sample(self, column_of(self, row));
}

static void
on_column_clicked(KrSummaryView *self, int column)
{
  for (guint i = 0; i < self->columns->len; i++) {
    if (g_array_index(self->columns, guint, i) != (guint)column)
      continue;
    while (self->n_rows <= i)
      add_some_rows(self);
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, (int)i);
    gtk_list_box_select_row(self->list, row);
    gtk_widget_grab_focus(GTK_WIDGET(row));
  }
  select_sample(self, (guint)column);
}

static gboolean
kr_summary_view_grab_focus(GtkWidget *widget)
{
  KrSummaryView *self = KR_SUMMARY_VIEW(widget);
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, 0);
  return (row != NULL && gtk_widget_get_visible(self->content) &&
          gtk_widget_grab_focus(GTK_WIDGET(row))) ||
         gtk_widget_child_focus(GTK_WIDGET(self->key_button), GTK_DIR_TAB_FORWARD);
}

static void
kr_summary_view_dispose(GObject *object)
{
  KrSummaryView *self = KR_SUMMARY_VIEW(object);
  kr_worker_clear(&self->worker);
  g_clear_handle_id(&self->filling, g_source_remove);
  g_clear_object(&self->document);
  g_clear_pointer(&self->keys, g_strfreev);
  g_clear_pointer(&self->shown, kr_grouping_free);
  g_clear_pointer(&self->columns, g_array_unref);
  G_OBJECT_CLASS(kr_summary_view_parent_class)->dispose(object);
}

static void
kr_summary_view_class_init(KrSummaryViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_summary_view_dispose;
  widget_class->grab_focus = kr_summary_view_grab_focus;
  widget_class->focus = kr_focus_children;
  g_type_ensure(KR_TYPE_COLUMN_CHART);
  g_type_ensure(KR_TYPE_KEY_BUTTON);
  g_type_ensure(KR_TYPE_WORLD_COUNT);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-summary-view"));
  gtk_widget_class_bind_template_child(widget_class, KrSummaryView, key_button);
  gtk_widget_class_bind_template_child(widget_class, KrSummaryView, count);
  gtk_widget_class_bind_template_child(widget_class, KrSummaryView, status);
  gtk_widget_class_bind_template_child(widget_class, KrSummaryView, content);
  gtk_widget_class_bind_template_child(widget_class, KrSummaryView, chart);
  gtk_widget_class_bind_template_child(widget_class, KrSummaryView, note);
  gtk_widget_class_bind_template_child(widget_class, KrSummaryView, list);
  gtk_widget_class_bind_template_callback(widget_class, refresh);
  gtk_widget_class_bind_template_callback(widget_class, on_key_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_column_clicked);
  gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void
kr_summary_view_init(KrSummaryView *self)
{
  self->worker = kr_worker_new(self);
  self->columns = g_array_new(FALSE, FALSE, sizeof(guint));
  gtk_widget_init_template(GTK_WIDGET(self));
  kr_make_one_tab_stop(self->list);
  kr_key_button_set_width(self->key_button, KEY_WIDTH);
}

void
kr_summary_view_set_document(KrSummaryView *self, KrDocument *document, KrBusyBar *busy_bar)
{
  self->document = g_object_ref(document);
  kr_busy_bar_watch(busy_bar, self->worker);
  kr_world_count_set_document(self->count, document);
  g_signal_connect_object(document, "story-changed", G_CALLBACK(on_story_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "step-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "preview-changed", G_CALLBACK(refresh), self,
                          G_CONNECT_SWAPPED);
  on_story_changed(self);
}
