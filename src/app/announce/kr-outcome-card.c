#include "app/announce/kr-outcome-card.h"

#include <glib/gi18n.h>

#include "app/announce/kr-announce-action.h"
#include "app/picture/kr-miniature.h"
#include "app/widgets/kr-widgets.h"
#include "session/kr-effect.h"

struct _KrOutcomeCard {
  AdwBin parent_instance;
  GtkLabel *heading;
  GtkLabel *meaning;
  KrMiniature *picture;
  GtkLabel *keeps;
  GtkLabel *survivors;
  GtkLabel *remark;
  GtkLabel *unsuccessful;
  GtkLabel *equivalent;
  GtkWidget *announce_button;
};

G_DEFINE_FINAL_TYPE(KrOutcomeCard, kr_outcome_card, ADW_TYPE_BIN)

static void
kr_outcome_card_class_init(KrOutcomeCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(KR_TYPE_MINIATURE);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-outcome-card"));
  gtk_widget_class_bind_template_child(widget_class, KrOutcomeCard, heading);
  gtk_widget_class_bind_template_child(widget_class, KrOutcomeCard, meaning);
  gtk_widget_class_bind_template_child(widget_class, KrOutcomeCard, picture);
  gtk_widget_class_bind_template_child(widget_class, KrOutcomeCard, keeps);
  gtk_widget_class_bind_template_child(widget_class, KrOutcomeCard, survivors);
  gtk_widget_class_bind_template_child(widget_class, KrOutcomeCard, remark);
  gtk_widget_class_bind_template_child(widget_class, KrOutcomeCard, unsuccessful);
  gtk_widget_class_bind_template_child(widget_class, KrOutcomeCard, equivalent);
  gtk_widget_class_bind_template_child(widget_class, KrOutcomeCard, announce_button);
}

static void
kr_outcome_card_init(KrOutcomeCard *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void
show_outcome(KrOutcomeCard *self, const KrMannerOutcome *outcome)
{
  const KrAnnouncement *equivalent = outcome->equivalent;
  const guint n = outcome->n_falsified;
  g_autofree char *keeps =
      g_strdup_printf(_("keeps %'u of %'u"), outcome->after->count, outcome->after->parent->count);
  g_autofree char *unsuccessful =
      n > 0 ? g_strdup_printf(ngettext("✗ Unsuccessful: saying it makes it false at %'u world: %s",
                                       "✗ Unsuccessful: saying it makes it false at %'u worlds: %s",
                                       n),
                              n, outcome->falsified)
            : NULL;
  g_autofree char *choices = equivalent != NULL ? kr_shorten(equivalent->text, 160) : NULL;
  g_autofree char *restated = NULL;
  if (equivalent != NULL && equivalent->n_classes == 1)
    restated = g_strdup_printf(_("The same as: “What I see is %s”"), choices);
  else if (equivalent != NULL)
    restated = g_strdup_printf(ngettext("The same as: “What I see is one of these %u: %s”",
                                        "The same as: “What I see is one of these %u: %s”",
                                        equivalent->n_classes),
                               equivalent->n_classes, choices);
  kr_label_show(self->keeps, keeps);
  kr_label_show(self->survivors, outcome->after->count > 0 ? outcome->survivors : NULL);
  kr_label_show(self->unsuccessful, unsuccessful);
  kr_label_show(self->equivalent, restated);
  kr_button_set_utterance(self->announce_button, outcome->utterance);
}

void
kr_outcome_card_show(KrOutcomeCard *self, KrManner manner, const char *speaker,
                     const KrMannerOutcome *outcome, const KrScene *scene, const char *excuse)
{
  const char *const headings[] = {_("An outsider announces it"), _("%s says it"),
                                  _("%s says it safely")};
  const char *const meanings[] = {_("It is true. No agent is the speaker."), _("%s knows it."),
                                  _("%s knows it, and the secret is then common knowledge.")};
  g_autofree char *heading = g_strdup_printf(headings[manner], speaker);
  g_autofree char *meaning = g_strdup_printf(meanings[manner], speaker);
  gtk_label_set_text(self->heading, heading);
  gtk_label_set_text(self->meaning, meaning);
  kr_miniature_show(self->picture, scene,
                    outcome != NULL && outcome->n_falsified > 0 ? outcome->still_true : NULL);
  kr_label_show(self->remark, outcome != NULL ? kr_describe_effect(outcome->after) : excuse);
  gtk_widget_set_visible(self->announce_button, outcome != NULL);
  if (outcome != NULL) {
    show_outcome(self, outcome);
    return;
  }
  kr_label_show(self->keeps, NULL);
  kr_label_show(self->survivors, NULL);
  kr_label_show(self->unsuccessful, NULL);
  kr_label_show(self->equivalent, NULL);
}
