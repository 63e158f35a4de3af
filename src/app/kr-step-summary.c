#include "app/kr-step-summary.h"

#include "app/kr-widgets.h"
#include "layout/kr-advisor.h"

struct _KrStepSummary {
  AdwBin parent_instance;
  GtkWidget *offer;
  GtkLabel *count;
};

G_DEFINE_FINAL_TYPE(KrStepSummary, kr_step_summary, ADW_TYPE_BIN)

static void
on_step_changed(KrStepSummary *self, KrDocument *document)
{
  const KrStep *step = kr_document_get_step(document);
  const KrStep *start = kr_document_get_story(document)->steps->pdata[0];
  kr_label_show_count(self->count, step);
  gtk_widget_set_visible(self->offer, step->count > 0 && kr_advise_view(step) == KR_VIEW_GRAPH &&
                                          kr_advise_view(start) != KR_VIEW_GRAPH);
}

static void
kr_step_summary_class_init(KrStepSummaryClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-step-summary"));
  gtk_widget_class_bind_template_child(widget_class, KrStepSummary, offer);
  gtk_widget_class_bind_template_child(widget_class, KrStepSummary, count);
}

static void
kr_step_summary_init(KrStepSummary *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

void
kr_step_summary_set_document(KrStepSummary *self, KrDocument *document)
{
  g_signal_connect_object(document, "step-changed", G_CALLBACK(on_step_changed), self,
                          G_CONNECT_SWAPPED);
  on_step_changed(self, document);
}
