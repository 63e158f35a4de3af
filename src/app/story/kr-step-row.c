#include "app/story/kr-step-row.h"

#include <glib/gi18n.h>

#include "app/story/kr-step-words.h"
#include "app/widgets/kr-widgets.h"

#define LONGEST_COUNT_BESIDE 6
#define INDENT 10
#define MOST_INDENTS 4

struct _KrStepRow {
  GtkListBoxRow parent_instance;
  GtkWidget *content;
  GtkLabel *heading;
  GtkLabel *words;
  GtkLabel *count;
  GtkWidget *next_mark;
  KrStep *step;
};

G_DEFINE_FINAL_TYPE(KrStepRow, kr_step_row, GTK_TYPE_LIST_BOX_ROW)

static void
kr_step_row_finalize(GObject *object)
{
  kr_step_unref(KR_STEP_ROW(object)->step);
  G_OBJECT_CLASS(kr_step_row_parent_class)->finalize(object);
}

static void
kr_step_row_class_init(KrStepRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = kr_step_row_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-step-row"));
  gtk_widget_class_bind_template_child(widget_class, KrStepRow, content);
  gtk_widget_class_bind_template_child(widget_class, KrStepRow, heading);
  gtk_widget_class_bind_template_child(widget_class, KrStepRow, words);
  gtk_widget_class_bind_template_child(widget_class, KrStepRow, count);
  gtk_widget_class_bind_template_child(widget_class, KrStepRow, next_mark);
}

static void
kr_step_row_init(KrStepRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

int
kr_step_row_measure_indent(guint indent)
{
  return (int)MIN(indent, MOST_INDENTS) * INDENT;
}

KrStepRow *
kr_step_row_new(const KrStep *step, guint indent)
{
  KrStepRow *self = g_object_new(KR_TYPE_STEP_ROW, NULL);
  self->step = kr_step_ref(step);
  const char *caption = step->instruction != NULL ? step->instruction->caption : NULL;
  g_autofree char *heading = kr_step_heading(step);
  g_autofree char *quoted = caption != NULL ? g_strdup_printf(_("“%s”"), caption) : NULL;
  g_autofree char *words = step->instruction != NULL
                               ? kr_shorten(caption != NULL ? quoted : kr_step_formula(step), 140)
                               : NULL;
  g_autofree char *count = kr_count_format(step->model->count);
  g_autofree char *exact =
      kr_count_is_rounded(step->model->count) ? kr_count_format_exactly(step->model->count) : NULL;
  g_autofree char *spoken = g_strdup_printf(
      /* Translators: such as "Anne says", the words said, and the number of worlds left. */
      ngettext("%s %s: %s world", "%s %s: %s worlds", kr_count_plural(step->model->count)), heading,
      words != NULL ? words : "", count);
  /* Explanations, ghosts and pinned formulas refer to steps by number. */
  g_autofree char *numbered = step->parent != NULL && step->number != KR_NOT_IN_STORY
                                  ? g_strdup_printf(_("%u. %s"), step->number, heading)
                                  : NULL;
  gtk_label_set_text(self->heading, numbered != NULL ? numbered : heading);
  kr_label_show(self->words, words);
  gtk_label_set_text(self->count, count);
  /* A long count goes under the heading, which it would clip. */
  if (step->parent != NULL && g_utf8_strlen(count, -1) > LONGEST_COUNT_BESIDE) {
    g_object_set(gtk_widget_get_parent(GTK_WIDGET(self->count)), "orientation",
                 GTK_ORIENTATION_VERTICAL, "spacing", 0, NULL);
    gtk_label_set_xalign(self->count, 0);
  }
  if (exact != NULL)
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->count), exact);
  gtk_widget_set_margin_start(self->content, kr_step_row_measure_indent(indent));
  kr_widget_set_accessible_label(self, spoken);
  return self;
}

const KrStep *
kr_step_row_get_step(KrStepRow *self)
{
  return self->step;
}

void
kr_step_row_update(KrStepRow *self, const KrStep *current, const KrStep *next)
{
  kr_widget_set_css_class(self, "reached", kr_step_descends_from(current, self->step));

  gtk_widget_set_visible(self->next_mark, self->step == next);
}
