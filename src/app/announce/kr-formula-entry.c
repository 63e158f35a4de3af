#include "app/announce/kr-formula-entry.h"

#include "app/announce/kr-formula-probe.h"
#include "app/export/kr-formula-copy.h"
#include "app/widgets/kr-widgets.h"
#include "session/kr-suggest.h"

struct _KrFormulaEntry {
  AdwBin parent_instance;
  GtkEntry *entry;
  GtkPopover *popover;
  GtkListBox *completions;
  KrDocument *document;
  KrFormulaProbe *probe;
  KrSpan mistake;
  guint idle;
  gboolean is_setting; /* the change is not the user's typing */
};

G_DEFINE_FINAL_TYPE(KrFormulaEntry, kr_formula_entry, ADW_TYPE_BIN)

enum {
  PROP_PLACEHOLDER_TEXT = 1
};
static guint changed;
static guint activate;

/* The part of a name before the caret, without an operator such as K_. */
static char *
word_at_caret(KrFormulaEntry *self)
{
  const char *text = kr_formula_entry_get_text(self);
  const char *end =
      g_utf8_offset_to_pointer(text, gtk_editable_get_position(GTK_EDITABLE(self->entry)));
  const char *start = end;
  if (kr_is_name_character(g_utf8_get_char(end)))
    return g_strdup("");
  while (start > text && kr_is_name_character(g_utf8_get_char(g_utf8_prev_char(start))))
    start = g_utf8_prev_char(start);
  gsize length = 0;
  if (kr_modal_prefix(start, 2, &length) != KR_TOKEN_NAME && start[length] == '_')
    return g_strndup(start + length + 1, (gsize)(end - start) - length - 1);
  return start < end ? g_strndup(start, (gsize)(end - start)) : NULL;
}

static gboolean
offer_completions(gpointer data)
{
  KrFormulaEntry *self = data;
  self->idle = 0;
  g_autofree char *word = word_at_caret(self);
  const char *text = kr_formula_entry_get_text(self);
  const gboolean is_wanted = word != NULL && (*word != '\0' || g_str_has_suffix(text, "_"));
  g_auto(GStrv) words =
      is_wanted ? kr_suggest_completions(kr_document_get_step(self->document), word) : NULL;
  if (words == NULL || words[0] == NULL || g_strv_contains((const char *const *)words, word) ||
      !gtk_widget_get_mapped(GTK_WIDGET(self))) {
    gtk_popover_popdown(self->popover);
    return G_SOURCE_REMOVE;
  }
  kr_list_box_remove_all(self->completions);
  for (guint i = 0; words[i] != NULL; i++)
    gtk_list_box_append(self->completions,
                        g_object_new(GTK_TYPE_LABEL, "label", words[i], "xalign", 0.0F, NULL));
  graphene_rect_t caret;
  gtk_text_compute_cursor_extents(GTK_TEXT(gtk_editable_get_delegate(GTK_EDITABLE(self->entry))),
                                  (gsize)gtk_editable_get_position(GTK_EDITABLE(self->entry)),
                                  &caret, NULL);
  gtk_popover_set_pointing_to(
      self->popover,
      &(GdkRectangle){CLAMP((int)caret.origin.x, 0, gtk_widget_get_width(GTK_WIDGET(self))), 0, 1,
                      1});
  gtk_popover_popup(self->popover);
  return G_SOURCE_REMOVE;
}

static void
close_completions(KrFormulaEntry *self)
{
  g_clear_handle_id(&self->idle, g_source_remove);
  if (self->popover != NULL)
    gtk_popover_popdown(self->popover);
}

/* Once what was typed has been used, Ctrl+Z is left to the window. */
static void
offer_own_undo(KrFormulaEntry *self, gboolean is_offered)
{
  GtkEditable *text = gtk_editable_get_delegate(GTK_EDITABLE(self->entry));
  gtk_widget_action_set_enabled(GTK_WIDGET(text), "text.undo", is_offered);
  gtk_widget_action_set_enabled(GTK_WIDGET(text), "text.redo", is_offered);
}

static void
on_changed(KrFormulaEntry *self)
{
  offer_own_undo(self, TRUE);
  kr_formula_entry_mark(self, NULL);
  /* The caret has not moved yet. */
  if (self->is_setting)
    close_completions(self);
  else if (self->idle == 0)
    self->idle = g_idle_add(offer_completions, self);
  g_signal_emit(self, changed, 0);
}

static void
on_activate(KrFormulaEntry *self)
{
  close_completions(self);
  g_signal_emit(self, activate, 0);
}

static void
on_completion_chosen(KrFormulaEntry *self, GtkListBoxRow *row)
{
  g_autofree char *typed = word_at_caret(self);
  g_autofree char *word = g_strdup(gtk_label_get_text(GTK_LABEL(gtk_list_box_row_get_child(row))));
  const int caret = gtk_editable_get_position(GTK_EDITABLE(self->entry));
  gtk_editable_select_region(GTK_EDITABLE(self->entry),
                             caret - (typed != NULL ? (int)g_utf8_strlen(typed, -1) : 0), caret);
  kr_formula_entry_insert(self, word, 0);
}

/* Tab takes the first or the chosen word. Enter takes only one chosen with the arrows. */
static gboolean
on_key_pressed(KrFormulaEntry *self, guint key)
{
  if (!gtk_widget_get_visible(GTK_WIDGET(self->popover))) {
    const gboolean clears = key == GDK_KEY_Escape && *kr_formula_entry_get_text(self) != '\0';
    if (clears)
      gtk_editable_delete_text(GTK_EDITABLE(self->entry), 0, -1);
    return clears;
  }
  GtkListBoxRow *chosen = gtk_list_box_get_selected_row(self->completions);
  const int index = chosen != NULL ? gtk_list_box_row_get_index(chosen) : -1;
  if (key == GDK_KEY_Tab ||
      ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && chosen != NULL)) {
    on_completion_chosen(self, gtk_list_box_get_row_at_index(self->completions, MAX(index, 0)));
  } else if (key == GDK_KEY_Down || key == GDK_KEY_Up) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(
        self->completions, MAX(index + (key == GDK_KEY_Down ? 1 : -1), 0));
    gtk_list_box_select_row(self->completions, row != NULL ? row : chosen);
  } else if (key == GDK_KEY_Escape) {
    close_completions(self);
  } else {
    return GDK_EVENT_PROPAGATE;
  }
  return GDK_EVENT_STOP;
}

static gboolean
kr_formula_entry_grab_focus(GtkWidget *widget)
{
  return gtk_entry_grab_focus_without_selecting(KR_FORMULA_ENTRY(widget)->entry);
}

static void
kr_formula_entry_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  gtk_entry_set_placeholder_text(KR_FORMULA_ENTRY(object)->entry, g_value_get_string(value));
  kr_widget_set_accessible_label(KR_FORMULA_ENTRY(object)->entry, g_value_get_string(value));
}

static void
kr_formula_entry_dispose(GObject *object)
{
  KrFormulaEntry *self = KR_FORMULA_ENTRY(object);
  g_clear_handle_id(&self->idle, g_source_remove);
  g_clear_object(&self->probe);
  g_clear_object(&self->document);
  if (self->popover != NULL)
    gtk_widget_unparent(GTK_WIDGET(g_steal_pointer(&self->popover)));
  G_OBJECT_CLASS(kr_formula_entry_parent_class)->dispose(object);
}

static void
kr_formula_entry_class_init(KrFormulaEntryClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  object_class->dispose = kr_formula_entry_dispose;
  object_class->set_property = kr_formula_entry_set_property;
  widget_class->grab_focus = kr_formula_entry_grab_focus;
  g_object_class_install_property(object_class, PROP_PLACEHOLDER_TEXT,
                                  g_param_spec_string("placeholder-text", NULL, NULL, NULL,
                                                      G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  changed = g_signal_new("changed", KR_TYPE_FORMULA_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                         G_TYPE_NONE, 0);
  activate = g_signal_new("activate", KR_TYPE_FORMULA_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                          G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-formula-entry"));
  gtk_widget_class_bind_template_child(widget_class, KrFormulaEntry, entry);
  gtk_widget_class_bind_template_child(widget_class, KrFormulaEntry, popover);
  gtk_widget_class_bind_template_child(widget_class, KrFormulaEntry, completions);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
  gtk_widget_class_bind_template_callback(widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback(widget_class, on_completion_chosen);
  gtk_widget_class_bind_template_callback(widget_class, close_completions);
}

static void
kr_formula_entry_init(KrFormulaEntry *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_parent(GTK_WIDGET(self->popover), GTK_WIDGET(self));
  offer_own_undo(self, FALSE);
}

static void
add_mark(PangoAttrList *attributes, KrSpan span, PangoAttribute *mark)
{
  mark->start_index = span.start;
  mark->end_index = span.origin == KR_ORIGIN_TYPED ? span.end : span.start;
  pango_attr_list_insert(attributes, mark);
}

static void
show_marks(KrFormulaEntry *self)
{
  const KrSpan probed = self->probe != NULL ? kr_formula_probe_get_span(self->probe) : KR_NO_SPAN;
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  add_mark(attributes, self->mistake, pango_attr_underline_new(PANGO_UNDERLINE_ERROR));
  add_mark(attributes, self->mistake, pango_attr_underline_color_new(0xe000, 0x1b00, 0x2400));
  add_mark(attributes, probed, pango_attr_background_new(0xf500, 0xc200, 0x1100));
  add_mark(attributes, probed, pango_attr_background_alpha_new(0x6000));
  gtk_entry_set_attributes(self->entry, attributes);
}

void
kr_formula_entry_set_document(KrFormulaEntry *self, KrDocument *document)
{
  g_set_object(&self->document, document);
  kr_formula_copy_attach(self->entry, document);
  g_clear_object(&self->probe);
  self->probe = kr_formula_probe_new(GTK_TEXT(gtk_editable_get_delegate(GTK_EDITABLE(self->entry))),
                                     document);
  g_signal_connect_swapped(self->probe, "changed", G_CALLBACK(show_marks), self);
}

const char *
kr_formula_entry_get_text(KrFormulaEntry *self)
{
  return gtk_editable_get_text(GTK_EDITABLE(self->entry));
}

void
kr_formula_entry_set_text(KrFormulaEntry *self, const char *text)
{
  self->is_setting = TRUE;
  gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
  offer_own_undo(self, *text != '\0');
  gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
  self->is_setting = FALSE;
}

void
kr_formula_entry_select_all(KrFormulaEntry *self)
{
  gtk_editable_select_region(GTK_EDITABLE(self->entry), 0, -1);
}

void
kr_formula_entry_insert(KrFormulaEntry *self, const char *text, int caret_back)
{
  GtkEditable *editable = GTK_EDITABLE(self->entry);
  self->is_setting = TRUE;
  gtk_editable_delete_selection(editable);
  int caret = gtk_editable_get_position(editable);
  gtk_editable_insert_text(editable, text, -1, &caret);
  gtk_widget_grab_focus(GTK_WIDGET(self));
  gtk_editable_set_position(editable, caret - caret_back);
  self->is_setting = FALSE;
}

void
kr_formula_entry_mark(KrFormulaEntry *self, const GError *error)
{
  self->mistake = error != NULL ? kr_error_get_span(error) : KR_NO_SPAN;
  show_marks(self);
}
