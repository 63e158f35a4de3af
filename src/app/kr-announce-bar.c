#include "app/kr-announce-bar.h"

#include <glib/gi18n.h>

#include "app/kr-formula-entry.h"
#include "app/kr-suggestion-bar.h"
#include "app/kr-widgets.h"

#define LONGEST_ECHO 4000

struct _KrAnnounceBar {
  AdwBin parent_instance;
  KrSuggestionBar *suggestions;
  GtkDropDown *speaker;
  KrFormulaEntry *entry;
  GtkMenuButton *palette_button;
  GtkGrid *palette;
  GtkWidget *announce_button;
  GtkLabel *echo;
  GtkLabel *keeps;

  KrDocument *document;
  KrWorker *worker;
  KrUtterance *pointed; /* a suggestion that is previewed in place of the typed text */
};

G_DEFINE_FINAL_TYPE(KrAnnounceBar, kr_announce_bar, ADW_TYPE_BIN)

typedef struct {
  KrStep *from;
  KrUtterance *utterance;
  gboolean commits;
  KrStep *after;
} Preview;

static const struct {
  const char *sign;
  const char *inserted;
  int caret_back;
  const char *meaning;
} symbols[] = {
    {"¬", "¬", 0, N_("Not")},
    {"∧", " ∧ ", 0, N_("And")},
    {"∨", " ∨ ", 0, N_("Or")},
    {"→", " → ", 0, N_("Implies")},
    {"↔", " ↔ ", 0, N_("If and only if")},
    {"≠", " ≠ ", 0, N_("Is not equal to")},
    {"∈", " ∈ {}", 1, N_("Is one of")},
    {"K", "K_", 0, N_("An agent knows that")},
    {"M", "M_", 0, N_("An agent considers it possible that")},
    {"Kw", "Kw_", 0, N_("An agent knows whether")},
    {"Kv", "Kv_", 0, N_("An agent knows the value of")},
    {"E", "E ", 0, N_("Everyone knows that")},
    {"D", "D ", 0, N_("It is distributed knowledge that")},
    {"C", "C ", 0, N_("It is common knowledge that")},
    {"[φ]", "[] ", 2, N_("If this is announced, then")},
    {"⟨φ⟩", "⟨⟩ ", 2, N_("This can be announced, and then")},
    {"( )", "()", 1, N_("Parentheses")},
    {"≤", " ≤ ", 0, N_("Is at most")},
    {"≥", " ≥ ", 0, N_("Is at least")},
    {"∀", "forall ", 0, N_("For all, as in: forall i in 1..3: p[i]")},
    {"∃", "exists ", 0, N_("For some, as in: exists i in 1..3: p[i]")},
};

static void
show_echo(KrAnnounceBar *self, const char *markup, const char *css_class)
{
  gtk_label_set_markup(self->echo, markup);
  gtk_widget_set_css_classes(GTK_WIDGET(self->echo), (const char *[]){"echo", css_class, NULL});
  gtk_label_set_text(self->keeps, "");
}

static void
show_outcome(KrAnnounceBar *self, const KrStep *after)
{
  const guint before = after->parent->count;
  const char *format = _("keeps %'u of %'u");
  if (after->count == 0)
    format = _("keeps %'u of %'u\nfalse everywhere");
  else if (after->was_false)
    format = _("keeps %'u of %'u\nfalse at the actual world");
  else if (after->count == before)
    format = _("keeps %'u of %'u\nchanges nothing");
  g_autofree char *keeps = g_strdup_printf(format, after->count, before);
  g_autoptr(GString) markup =
      g_string_new(strlen(after->typed->markup) <= LONGEST_ECHO ? after->typed->markup : "…");
  /* Pango 1.50 warns when a label that may be cut has <sub>. */
  g_string_replace(markup, "<sub>", "<span size='smaller' rise='-3000'>", 0);
  g_string_replace(markup, "</sub>", "</span>", 0);
  show_echo(self, markup->str, NULL);
  gtk_label_set_text(self->keeps, keeps);
  gtk_widget_set_css_classes(
      GTK_WIDGET(self->keeps),
      (const char *[]){"heading", "numeric",
                       kr_describe_effect(after) != NULL ? "warning" : "success", NULL});
}

static void
work_preview(gpointer data, KrWatch *watch, GError **error)
{
  Preview *job = data;
  job->after = kr_utterance_make(job->utterance, job->from, watch, error);
}

static void
finish_preview(gpointer owner, gpointer data, const GError *error)
{
  KrAnnounceBar *self = owner;
  const Preview *job = data;
  if (job->after != NULL && job->commits) {
    kr_formula_entry_set_text(self->entry, "");
    kr_document_announce_one(self->document, job->utterance);
    return;
  }
  kr_document_set_preview(self->document, job->after);
  kr_formula_entry_mark(self->entry, self->pointed == NULL ? error : NULL);
  if (job->after != NULL) {
    show_outcome(self, job->after);
    return;
  }
  g_autofree char *message =
      kr_describe_typed_error(error, job->from->program, job->utterance->formula);
  g_autofree char *markup = g_markup_escape_text(message, -1);
  /* A mistake at the very end is probably just not finished yet. */
  const KrSpan span = kr_error_get_span(error);
  const gboolean is_unfinished = !job->commits && span.origin == KR_ORIGIN_TYPED &&
                                 span.end == strlen(job->utterance->formula);
  show_echo(self, markup, is_unfinished ? "dim-label" : "error");
}

static void
free_preview(gpointer data)
{
  Preview *job = data;
  kr_step_unref(job->from);
  kr_utterance_free(job->utterance);
  kr_step_unref(job->after);
  g_free(job);
}

static void
preview(KrAnnounceBar *self, gboolean commits)
{
  static const KrJobClass class = {work_preview, finish_preview, free_preview};
  if (self->document == NULL)
    return;
  const char *text = kr_formula_entry_get_text(self->entry);
  const gboolean is_blank = text[strspn(text, " \t")] == '\0';
  gtk_widget_set_sensitive(self->announce_button, !is_blank);
  if (is_blank && self->pointed == NULL) {
    kr_worker_abandon(self->worker);
    kr_document_set_preview(self->document, NULL);
    show_echo(self, _("Click a suggestion, right-click a world, or type."), "dim-label");
    return;
  }
  const guint selected = gtk_drop_down_get_selected(self->speaker);
  Preview *job = g_new(Preview, 1);
  *job = (Preview){kr_step_ref(kr_document_get_step(self->document)),
                   self->pointed != NULL
                       ? kr_utterance_copy(self->pointed)
                       : kr_utterance_new(selected != GTK_INVALID_LIST_POSITION ? (int)selected - 1
                                                                                : KR_OUTSIDER,
                                          text, NULL),
                   commits, NULL};
  kr_worker_start(self->worker, &class, job);
}

static void
on_changed(KrAnnounceBar *self)
{
  g_clear_pointer(&self->pointed, kr_utterance_free);
  preview(self, FALSE);
}

static void
on_announce(KrAnnounceBar *self)
{
  g_clear_pointer(&self->pointed, kr_utterance_free);
  preview(self, TRUE);
}

static void
on_pointed(KrAnnounceBar *self, const KrUtterance *utterance)
{
  if (utterance == NULL
          ? self->pointed == NULL
          : self->pointed != NULL && g_str_equal(self->pointed->formula, utterance->formula))
    return;
  g_clear_pointer(&self->pointed, kr_utterance_free);
  self->pointed = utterance != NULL ? kr_utterance_copy(utterance) : NULL;
  preview(self, FALSE);
}

static void
on_story_changed(KrAnnounceBar *self)
{
  kr_drop_down_list_agents(self->speaker, kr_document_get_step(self->document)->model,
                           _("Outsider says"), _("%s says"));
}

static void
on_symbol_clicked(KrAnnounceBar *self, GObject *button)
{
  const guint index = GPOINTER_TO_UINT(g_object_get_data(button, "symbol"));
  gtk_menu_button_popdown(self->palette_button);
  kr_formula_entry_insert(self->entry, symbols[index].inserted, symbols[index].caret_back);
}

static gboolean
kr_announce_bar_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(KR_ANNOUNCE_BAR(widget)->entry));
}

static void
kr_announce_bar_dispose(GObject *object)
{
  KrAnnounceBar *self = KR_ANNOUNCE_BAR(object);
  kr_worker_clear(&self->worker);
  g_clear_object(&self->document);
  g_clear_pointer(&self->pointed, kr_utterance_free);
  G_OBJECT_CLASS(kr_announce_bar_parent_class)->dispose(object);
}

static void
kr_announce_bar_class_init(KrAnnounceBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_announce_bar_dispose;
  widget_class->grab_focus = kr_announce_bar_grab_focus;
  g_type_ensure(KR_TYPE_FORMULA_ENTRY);
  g_type_ensure(KR_TYPE_SUGGESTION_BAR);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-announce-bar"));
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, suggestions);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, speaker);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, entry);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, palette_button);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, palette);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, announce_button);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, echo);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, keeps);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_announce);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
}

static void
kr_announce_bar_init(KrAnnounceBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->worker = kr_worker_new(self);
  for (guint i = 0; i < G_N_ELEMENTS(symbols); i++) {
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", gtk_label_new(symbols[i].sign), "has-frame", FALSE,
                     "tooltip-text", _(symbols[i].meaning), NULL);
    kr_widget_set_accessible_label(button, _(symbols[i].meaning));
    g_object_set_data(G_OBJECT(button), "symbol", GUINT_TO_POINTER(i));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_symbol_clicked), self);
    gtk_grid_attach(self->palette, button, (int)i % 7, (int)i / 7, 1, 1);
  }
}

void
kr_announce_bar_set_document(KrAnnounceBar *self, KrDocument *document, KrBusyBar *busy_bar)
{
  self->document = g_object_ref(document);
  kr_busy_bar_watch(busy_bar, self->worker);
  kr_suggestion_bar_set_document(self->suggestions, document);
  kr_formula_entry_set_document(self->entry, document);
  g_signal_connect_object(document, "story-changed", G_CALLBACK(on_story_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "step-changed", G_CALLBACK(on_changed), self,
                          G_CONNECT_SWAPPED);
  on_story_changed(self);
  on_changed(self);
}
