#include "app/story/kr-params-box.h"

#include <glib/gi18n.h>

#include "app/widgets/kr-widgets.h"

/* A spinner holds a double, which has every integer up to this. */
#define LARGEST 9e15
#define MOST_SPINNERS 32

struct _KrParamsBox {
  GtkBox parent_instance;
  KrDocument *document;
  GPtrArray *spinners;
  KrSource *source; /* that the spinners were made for */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE(KrParamsBox, kr_params_box, GTK_TYPE_BOX)

static void
on_value_changed(KrParamsBox *self, GtkSpinButton *spinner)
{
  guint index = 0;
  if (self->is_updating || self->spinners == NULL ||
      !g_ptr_array_find(self->spinners, spinner, &index))
    return;
  const GArray *params = kr_document_get_story(self->document)->program->params;
  kr_document_set_param(self->document, g_array_index(params, KrParam, index).name,
                        (KrValue)gtk_spin_button_get_value(spinner));
}

static void
add_spinner(KrParamsBox *self, const char *name)
{
  GtkWidget *spinner = gtk_spin_button_new_with_range(-LARGEST, LARGEST, 1);
  g_object_set(spinner, "width-chars", 4, "max-width-chars", 4, NULL);
  /* Page Up and Page Down step the story, and must do nothing else at its ends. */
  gtk_spin_button_set_increments(GTK_SPIN_BUTTON(spinner), 1, 0);
  kr_widget_set_accessible_label(spinner, name);
  g_signal_connect_swapped(spinner, "value-changed", G_CALLBACK(on_value_changed), self);
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(row), kr_label_new(name, ""));
  gtk_box_append(GTK_BOX(row), spinner);
  gtk_box_append(GTK_BOX(self), row);
  g_ptr_array_add(self->spinners, spinner);
}

static void
make_spinners(KrParamsBox *self, const GArray *params)
{
  g_ptr_array_set_size(self->spinners, 0);
  kr_box_remove_all(GTK_BOX(self));
  for (guint i = 0; i < MIN(params->len, MOST_SPINNERS); i++)
    add_spinner(self, g_array_index(params, KrParam, i).name);
  if (params->len > MOST_SPINNERS)
    gtk_box_append(
        GTK_BOX(self),
        kr_label_new(_("The other parameters can be changed in the source."), "dim-label caption"));
}

/* Also puts a spinner back when its value was refused. */
static void
update(KrParamsBox *self)
{
  const KrProgram *program = kr_document_get_story(self->document)->program;
  self->is_updating = TRUE;
  if (self->source != program->source) {
    g_clear_pointer(&self->source, kr_source_unref);
    self->source = kr_source_ref(program->source);
    make_spinners(self, program->params);
  }
  for (guint i = 0; i < self->spinners->len; i++)
    gtk_spin_button_set_value(self->spinners->pdata[i],
                              (double)g_array_index(program->params, KrParam, i).value);
  self->is_updating = FALSE;
  gtk_widget_set_visible(GTK_WIDGET(self), program->params->len > 0);
}

static void
kr_params_box_dispose(GObject *object)
{
  KrParamsBox *self = KR_PARAMS_BOX(object);
  g_clear_object(&self->document);
  g_clear_pointer(&self->spinners, g_ptr_array_unref);
  g_clear_pointer(&self->source, kr_source_unref);
  G_OBJECT_CLASS(kr_params_box_parent_class)->dispose(object);
}

static void
kr_params_box_class_init(KrParamsBoxClass *class)
{
  G_OBJECT_CLASS(class)->dispose = kr_params_box_dispose;
}

static void
kr_params_box_init(KrParamsBox *self)
{
  self->spinners = g_ptr_array_new();
}

void
kr_params_box_set_document(KrParamsBox *self, KrDocument *document)
{
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "params-settled", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
}
