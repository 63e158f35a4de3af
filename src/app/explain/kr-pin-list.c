#include "app/explain/kr-pin-list.h"

#include <glib/gi18n.h>

#include "app/widgets/kr-widgets.h"
#include "app/widgets/kr-wrap-box.h"
#include "session/explanation/kr-marking.h"

/* A longer story is shown in stretches of this many steps: the one with the current step. */
#define STRETCH 120

struct _KrPinList {
  GtkBox parent_instance;
  KrDocument *document;
  KrWorker *worker;
  GPtrArray *formulas;
  GPtrArray *chips; /* the buttons shown, each with its "step" */
  guint first_step;
};

G_DEFINE_FINAL_TYPE(KrPinList, kr_pin_list, GTK_TYPE_BOX)

static guint chosen;

typedef struct {
  GPtrArray *formulas;
  GPtrArray *steps;
  GArray *standings; /* KrStanding, by formula and then by step */
} Survey;

static void refresh(KrPinList *self);

static void
on_chip_clicked(KrPinList *self, GObject *chip)
{
  if (!kr_worker_is_busy(self->worker))
    kr_document_go_to(self->document, g_object_get_data(chip, "step"));
}

static void
on_formula_clicked(KrPinList *self, GObject *button)
{
  g_signal_emit(self, chosen, 0, g_object_get_data(button, "formula"));
}

static void
on_unpin(KrPinList *self, GObject *button)
{
  guint index = 0;
  if (g_ptr_array_find_with_equal_func(self->formulas, g_object_get_data(button, "formula"),
                                       g_str_equal, &index))
    g_ptr_array_remove_index(self->formulas, index);
  refresh(self);
}

static void
mark_current(KrPinList *self)
{
  for (guint i = 0; i < self->chips->len; i++)
    kr_widget_set_css_class(self->chips->pdata[i], "current",
                            g_object_get_data(self->chips->pdata[i], "step") ==
                                kr_document_get_step(self->document));
}

static GtkWidget *
make_chip(KrPinList *self, const KrStep *step, const KrStanding *standing)
{
  static const char *const css_classes[] = {"success", "error", "mixed", "dim-label"};
  const gboolean is_try = step->number == KR_NOT_IN_STORY;
  g_autofree char *text = is_try ? g_strdup_printf(_("try: %s"), standing->brief)
                                 : g_strdup_printf("%u: %s", step->number, standing->brief);
  g_autofree char *said = is_try ? kr_shorten(step->instruction->shown, 60) : NULL;
  g_autofree char *spoken =
      is_try ? g_strdup_printf(_("After “%s”: %s"), said, standing->sentence)
             : g_strdup_printf(_("Step %u: %s"), step->number, standing->sentence);
  GtkWidget *chip = g_object_new(GTK_TYPE_BUTTON, "child", gtk_label_new(text), NULL);
  kr_widget_set_tooltip(chip, spoken);
  gtk_widget_add_css_class(chip, "standing");
  gtk_widget_add_css_class(chip, css_classes[standing->kind]);
  kr_widget_set_accessible_label(chip, spoken);
  g_object_set_data_full(G_OBJECT(chip), "step", kr_step_ref(step), (GDestroyNotify)kr_step_unref);
  g_signal_connect_swapped(chip, "clicked", G_CALLBACK(on_chip_clicked), self);
  g_ptr_array_add(self->chips, chip);
  return chip;
}

static GtkWidget *
make_button(KrPinList *self, GtkWidget *child, const char *name, const char *formula,
            GCallback on_click)
{
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE,
                                   "tooltip-text", name, "valign", GTK_ALIGN_START, NULL);
  kr_widget_set_accessible_label(button, name);
  g_object_set_data_full(G_OBJECT(button), "formula", g_strdup(formula), g_free);
  g_signal_connect_swapped(button, "clicked", on_click, self);
  return button;
}

static void
add_card(KrPinList *self, const Survey *survey, guint index)
{
  const char *formula = survey->formulas->pdata[index];
  g_autofree char *shown = kr_shorten(formula, 160);
  g_autofree char *explain = g_strdup_printf(_("Explain “%s”"), shown);
  GtkBox *card = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                              "css-classes", (const char *[]){"card", "pin", NULL}, NULL);
  GtkBox *top = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  KrWrapBox *chips = g_object_new(KR_TYPE_WRAP_BOX, NULL);
  gtk_box_append(top, make_button(self, kr_label_new(shown, "formula"), explain, formula,
                                  G_CALLBACK(on_formula_clicked)));
  gtk_box_append(top, make_button(self, gtk_image_new_from_icon_name("window-close-symbolic"),
                                  _("Unpin"), formula, G_CALLBACK(on_unpin)));
  for (guint i = 0; i < survey->steps->len; i++)
    kr_wrap_box_append(chips, make_chip(self, survey->steps->pdata[i],
                                        &g_array_index(survey->standings, KrStanding,
                                                       index * survey->steps->len + i)));
  gtk_box_append(card, GTK_WIDGET(top));
  gtk_box_append(card, GTK_WIDGET(chips));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(card));
}

static void
work_survey(gpointer data, KrWatch *watch, GError **error)
{
  Survey *job = data;
  for (guint f = 0; f < job->formulas->len; f++)
    for (guint s = 0; s < job->steps->len; s++) {
      const KrStanding standing =
          kr_standing_make(job->steps->pdata[s], job->formulas->pdata[f], watch);
      g_array_append_val(job->standings, standing);
    }
}

static void
finish_survey(gpointer owner, gpointer data, const GError *error)
{
  KrPinList *self = owner;
  const Survey *job = data;
  g_ptr_array_set_size(self->chips, 0);
  kr_box_remove_all(GTK_BOX(self));
  gtk_widget_set_visible(GTK_WIDGET(self), job->formulas->len > 0);
  gtk_box_append(GTK_BOX(self), kr_label_new(_("Pinned, step by step"), "heading"));
  for (guint i = 0; error == NULL && i < job->formulas->len; i++)
    add_card(self, job, i);
  mark_current(self);
}

static void
free_survey(gpointer data)
{
  Survey *job = data;
  g_ptr_array_unref(job->formulas);
  g_ptr_array_unref(job->steps);
  g_array_unref(job->standings);
  g_free(job);
}

static guint
find_first_step(KrPinList *self)
{
  const KrStep *step = kr_document_get_step(self->document);
  while (step->number == KR_NOT_IN_STORY)
    step = step->parent;
  return step->number / STRETCH * STRETCH;
}

static void
refresh(KrPinList *self)
{
  static const KrJobClass class = {work_survey, finish_survey, free_survey};
  const GPtrArray *steps = kr_document_get_story(self->document)->steps;
  const GPtrArray *tries = kr_document_get_tries(self->document);
  Survey *job = g_new(Survey, 1);
  *job = (Survey){g_ptr_array_new_with_free_func(g_free),
                  g_ptr_array_new_with_free_func((GDestroyNotify)kr_step_unref),
                  g_array_new(FALSE, FALSE, sizeof(KrStanding))};
  g_array_set_clear_func(job->standings, kr_standing_clear);
  for (guint i = 0; i < self->formulas->len; i++)
    g_ptr_array_add(job->formulas, g_strdup(self->formulas->pdata[i]));
  self->first_step = find_first_step(self);
  for (guint i = self->first_step; i < MIN(steps->len, self->first_step + STRETCH); i++)
    g_ptr_array_add(job->steps, kr_step_ref(steps->pdata[i]));
  for (guint i = 0; i < tries->len; i++)
    if (((KrTry *)tries->pdata[i])->step != NULL)
      g_ptr_array_add(job->steps, kr_step_ref(((KrTry *)tries->pdata[i])->step));
  kr_worker_start(self->worker, &class, job);
}

static void
on_tries_changed(KrPinList *self)
{
  if (self->formulas->len > 0)
    refresh(self);
}

static void
on_step_changed(KrPinList *self)
{
  mark_current(self);
  if (self->formulas->len > 0 && find_first_step(self) != self->first_step)
    refresh(self);
}

static void
kr_pin_list_dispose(GObject *object)
{
  KrPinList *self = KR_PIN_LIST(object);
  kr_worker_clear(&self->worker);
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data(self->document, self);
  g_clear_object(&self->document);
  g_clear_pointer(&self->formulas, g_ptr_array_unref);
  g_clear_pointer(&self->chips, g_ptr_array_unref);
  G_OBJECT_CLASS(kr_pin_list_parent_class)->dispose(object);
}

static void
kr_pin_list_class_init(KrPinListClass *class)
{
  G_OBJECT_CLASS(class)->dispose = kr_pin_list_dispose;
  chosen = g_signal_new("chosen", KR_TYPE_PIN_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
kr_pin_list_init(KrPinList *self)
{
  self->worker = kr_worker_new(self);
  self->formulas = g_ptr_array_new_with_free_func(g_free);
  self->chips = g_ptr_array_new();
}

void
kr_pin_list_set_document(KrPinList *self, KrDocument *document, KrBusyBar *busy_bar)
{
  self->document = g_object_ref(document);
  kr_busy_bar_watch(busy_bar, self->worker);
  /* A new story changes the tries too. */
  g_signal_connect_swapped(document, "tries-changed", G_CALLBACK(on_tries_changed), self);
  g_signal_connect_swapped(document, "step-changed", G_CALLBACK(on_step_changed), self);
}

void
kr_pin_list_add(KrPinList *self, const char *formula)
{
  if (*formula == '\0' ||
      g_ptr_array_find_with_equal_func(self->formulas, formula, g_str_equal, NULL))
    return;
  g_ptr_array_add(self->formulas, g_strdup(formula));
  refresh(self);
}
