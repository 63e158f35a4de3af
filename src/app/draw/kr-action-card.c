#include "app/draw/kr-action-card.h"

#include <glib/gi18n.h>

#include "app/picture/kr-miniature.h"
#include "app/widgets/kr-widgets.h"
#include "language/edit/kr-action-text.h"
#include "logic/kr-update.h"
#include "render/kr-action-scene.h"

#define USUAL_WIDTH 240
#define LEAST_HEIGHT 70
#define MOST_SHARE_OF_PANEL 0.4

struct _KrActionCard {
  AdwBin parent_instance;
  GtkLabel *title;
  GtkWidget *edit_button;
  KrMiniature *picture;
  GtkLabel *note;

  KrDocument *document;
  KrWorker *worker;
};

G_DEFINE_FINAL_TYPE(KrActionCard, kr_action_card, ADW_TYPE_BIN)

typedef struct {
  KrStep *step;
  KrScene *scene; /* NULL if there are too many events */
} Job;

static void
work(gpointer data, KrWatch *watch, GError **error)
{
  Job *job = data;
  if (kr_action_n_events(kr_step_find_action(job->step)) <= KR_MOST_PICTURED_EVENTS)
    job->scene = kr_action_scene_new(job->step, watch, error);
}

static void
show_picture(KrActionCard *self, const KrScene *scene)
{
  g_autoptr(GString) events = g_string_new(NULL);
  for (guint node = 0; node < scene->worlds->len; node++)
    g_string_append_printf(events, "%s%s", node > 0 ? "; " : "", scene->labels[node]);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 events->str, -1);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->picture), events->str);
  const KrBox box = scene->bounds;
  /* A panel may outlast its place in the window by a frame. */
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
  const double room = window != NULL ? MOST_SHARE_OF_PANEL * gtk_widget_get_height(window) : 0;
  const double height = (box.bottom - box.top) * MIN(USUAL_WIDTH / (box.right - box.left), 1);
  gtk_widget_set_size_request(GTK_WIDGET(self->picture), -1,
                              (int)MAX(MIN(height + 16, room), LEAST_HEIGHT));
  kr_miniature_show(self->picture, scene, NULL);
}

static void
finish(gpointer owner, gpointer data, const GError *error)
{
  KrActionCard *self = owner;
  const Job *job = data;
  const char *name = kr_step_name_action(job->step);
  const guint n = kr_action_n_events(kr_step_find_action(job->step));
  g_autofree char *title =
      name != NULL ? g_strdup_printf(_("The Action “%s”"), name) : g_strdup(_("The Whisper"));
  g_autofree char *size = g_strdup_printf(ngettext("It has %'u event, too many to draw here.",
                                                   "It has %'u events, too many to draw here.", n),
                                          n);
  gtk_label_set_text(self->title, title);
  kr_label_show(self->note, error != NULL ? error->message : (job->scene == NULL ? size : NULL));
  gtk_widget_set_visible(GTK_WIDGET(self->picture), job->scene != NULL);
  if (job->scene != NULL)
    show_picture(self, job->scene);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->edit_button), "s",
                                   name != NULL ? name : "");
  gtk_widget_set_visible(self->edit_button,
                         name != NULL && kr_program_find_action(job->step->program, name) != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

static void
free_job(gpointer data)
{
  Job *job = data;
  kr_step_unref(job->step);
  g_clear_pointer(&job->scene, kr_scene_unref);
  g_free(job);
}

static void
update(KrActionCard *self)
{
  static const KrJobClass class = {work, finish, free_job};
  const KrStep *step = kr_document_get_preview(self->document);
  if (step == NULL || kr_step_find_action(step) == NULL)
    step = kr_document_get_step(self->document);
  if (kr_step_find_action(step) == NULL) {
    kr_worker_abandon(self->worker);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    return;
  }
  Job *job = g_new(Job, 1);
  *job = (Job){kr_step_ref(step), NULL};
  kr_worker_start(self->worker, &class, job);
}

static void
kr_action_card_dispose(GObject *object)
{
  KrActionCard *self = KR_ACTION_CARD(object);
  kr_worker_clear(&self->worker);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(kr_action_card_parent_class)->dispose(object);
}

static void
kr_action_card_class_init(KrActionCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_action_card_dispose;
  g_type_ensure(KR_TYPE_MINIATURE);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-action-card"));
  gtk_widget_class_bind_template_child(widget_class, KrActionCard, title);
  gtk_widget_class_bind_template_child(widget_class, KrActionCard, edit_button);
  gtk_widget_class_bind_template_child(widget_class, KrActionCard, picture);
  gtk_widget_class_bind_template_child(widget_class, KrActionCard, note);
}

static void
kr_action_card_init(KrActionCard *self)
{
  self->worker = kr_worker_new(self);
  gtk_widget_init_template(GTK_WIDGET(self));
}

void
kr_action_card_set_document(KrActionCard *self, KrDocument *document)
{
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "step-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "preview-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
}
