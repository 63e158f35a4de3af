#include "app/announce/kr-announce-bar.h"

#include <glib/gi18n.h>

#include "app/access/kr-tab-order.h"
#include "app/announce/kr-formula-entry.h"
#include "app/announce/kr-proposal.h"
#include "app/announce/kr-request-form.h"
#include "app/announce/kr-size-notice.h"
#include "app/announce/kr-suggestion-bar.h"
#include "app/announce/kr-symbol-palette.h"
#include "app/widgets/kr-folding-layout.h"
#include "app/widgets/kr-lazy-bin.h"
#include "app/widgets/kr-lazy-menu.h"
#include "app/widgets/kr-notice.h"
#include "app/widgets/kr-widgets.h"
#include "session/kr-effect.h"

struct _KrAnnounceBar {
  AdwBin parent_instance;
  GtkBox *column;
  KrSizeNotice *size_notice;
  KrNotice *impossibility;
  KrSuggestionBar *suggestions;
  KrLazyBin *form;
  GtkMenuButton *steps_button;
  GtkMenuButton *audience_button;
  GtkDropDown *speaker;
  KrFormulaEntry *entry;
  GtkMenuButton *palette_button;
  GMenuModel *steps_menu;
  GMenuModel *audience_menu;
  GtkWidget *announce_button;
  GtkLabel *echo;
  GtkLabel *keeps;

  KrDocument *document;
  KrWorker *worker;
  GSimpleActionGroup *actions;
  KrRequestKind kind;
  gboolean is_setting;
  char *picked;         /* the subject that a form chose by itself, or NULL */
  KrUtterance *held;    /* the step that a notice asks about */
  KrUtterance *pointed; /* a suggestion that is previewed in place of the typed text */
};

G_DEFINE_FINAL_TYPE(KrAnnounceBar, kr_announce_bar, ADW_TYPE_BIN)

static const struct {
  const char *name;
  const char *verb;
  const char *audience; /* NULL for a ready-made form */
  const char *heading;  /* the listeners follow it */
  const char *placeholder;
  const char *outsider; /* with the next, NULL if nobody speaks */
  const char *speaker;
} kinds[] = {
    [KR_REQUEST_ANNOUNCE] =
        {"announce", N_("_Announce"),
         /* Translators: "to all", "to some" and "in secret" label a button that says who hears. */
         N_("to all"), NULL, N_("Formula to announce"), N_("Outsider says"), N_("%s says")},
    /* Translators: Reveal, Whisper, Show, Peek, Lie, Send and Do are verbs, on a button. */
    [KR_REQUEST_REVEAL] = {"reveal", N_("Reveal"), N_("to some"), N_("Who hears as others watch:"),
                           N_("Formula or value to reveal")},
    [KR_REQUEST_WHISPER] = {"whisper", N_("Whisper"), N_("in secret"), N_("Who is told in secret:"),
                            N_("Formula to whisper")},
    [KR_REQUEST_SHOW] = {"show", N_("Show"), NULL, N_("Who is shown the card:"),
                         N_("Hand or card to show"), N_("Outsider shows"), N_("%s shows")},
    [KR_REQUEST_PEEK] = {"peek", N_("Peek"), NULL, N_("Who peeks:"),
                         N_("Formula or value to peek at")},
    [KR_REQUEST_LIE] = {"lie", N_("Lie"), NULL, N_("Who is lied to:"), N_("Formula to claim"),
                        N_("Outsider claims"), N_("%s claims")},
    [KR_REQUEST_MESSAGE] = {"message", N_("Send"), NULL, N_("Who is sent the message:"),
                            N_("Formula to send"), N_("Outsider sends"), N_("%s sends")},
    [KR_REQUEST_DO] = {"do", N_("Do"), NULL, N_("Do a declared action"), N_("Action to do")},
};

static void
show_echo(KrAnnounceBar *self, const char *markup, const char *css_class)
{
  gtk_label_set_markup(self->echo, markup);
  gtk_widget_set_css_classes(GTK_WIDGET(self->echo), (const char *[]){"echo", css_class, NULL});
  gtk_label_set_text(self->keeps, "");
}

static void
show_hint(KrAnnounceBar *self)
{
  show_echo(self,
            self->kind == KR_REQUEST_ANNOUNCE
                ? _("Click a suggestion, right-click a world, or type.")
                : _("Click a suggestion, or type."),
            "dim-label");
}

static void
show_outcome(KrAnnounceBar *self, const KrProposal *proposal)
{
  g_autofree char *echo = kr_proposal_write_echo(proposal);
  g_autofree char *change = kr_describe_change_briefly(proposal->after);
  show_echo(self, echo, NULL);
  gtk_label_set_text(self->keeps, change);
  gtk_widget_set_css_classes(
      GTK_WIDGET(self->keeps),
      (const char *[]){"heading", "numeric",
                       kr_describe_effect(proposal->after) != NULL ? "warning" : "success", NULL});
}

static void
show_error(KrAnnounceBar *self, const KrProposal *proposal, const GError *error)
{
  g_autofree char *message =
      proposal->oversize != NULL
          ? g_strdup(_("The result would be too large, so nothing has changed."))
          : kr_proposal_describe_error(proposal, error);
  g_autofree char *markup = g_markup_escape_text(message, -1);
  /* A mistake at the very end is probably just not finished yet. */
  const KrSpan span = kr_error_get_span(error);
  const gboolean is_unfinished = !proposal->commits && span.origin == KR_ORIGIN_TYPED &&
                                 span.end == strlen(proposal->request.subject) &&
                                 kr_proposal_blames_subject(proposal);
  show_echo(self, markup, is_unfinished ? "dim-label" : "error");
}

static void
set_text_quietly(KrAnnounceBar *self, const char *text)
{
  self->is_setting = TRUE;
  kr_formula_entry_set_text(self->entry, text);
  self->is_setting = FALSE;
}

static void
choose_kind(KrAnnounceBar *self, KrRequestKind kind)
{
  g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "kind",
                                     g_variant_new_string(kinds[kind].name));
}

/* Makes the held step, after the statements of @remedy, and goes back to public announcements. */
static void
commit(KrAnnounceBar *self, const char *const *remedy)
{
  g_autoptr(GPtrArray) utterances = kr_utterance_list_new();
  if (self->held == NULL)
    return;
  for (; remedy != NULL && *remedy != NULL; remedy++)
    g_ptr_array_add(utterances, kr_utterance_new(KR_OUTSIDER, *remedy, NULL));
  g_ptr_array_add(utterances, g_steal_pointer(&self->held));
  kr_formula_entry_set_text(self->entry, "");
  if (self->kind != KR_REQUEST_ANNOUNCE)
    choose_kind(self, KR_REQUEST_ANNOUNCE);
  kr_document_announce(self->document, kr_document_get_step(self->document), utterances);
}

static void
finish_preview(gpointer owner, gpointer data, const GError *error)
{
  KrAnnounceBar *self = owner;
  const KrProposal *proposal = data;
  self->held = proposal->utterance != NULL ? kr_utterance_copy(proposal->utterance) : NULL;
  const gboolean is_asked_for = proposal->after != NULL && proposal->commits;
  if (is_asked_for && !kr_proposal_is_impossible(proposal)) {
    commit(self, NULL);
    return;
  }
  if (proposal->subjects != NULL)
    kr_request_form_offer(kr_lazy_bin_ensure_child(self->form), &proposal->request,
                          proposal->subjects, proposal->variants);
  if (proposal->picks_subject) {
    kr_replace_text(&self->picked, proposal->request.subject);
    set_text_quietly(self, self->picked);
    kr_formula_entry_select_all(self->entry); /* so that typing replaces it */
    gtk_widget_set_sensitive(self->announce_button, *self->picked != '\0');
  }
  kr_document_set_preview(self->document, proposal->after);
  kr_notice_show(self->impossibility, is_asked_for ? kr_describe_effect(proposal->after) : NULL);
  kr_size_notice_show(self->size_notice, proposal->oversize);
  kr_formula_entry_mark(
      self->entry, self->pointed == NULL && kr_proposal_blames_subject(proposal) ? error : NULL);
  if (proposal->after != NULL)
    show_outcome(self, proposal);
  else if (error != NULL)
    show_error(self, proposal, error);
  else
    show_hint(self);
}

static int
get_speaker(KrAnnounceBar *self)
{
  const guint selected = gtk_drop_down_get_selected(self->speaker);
  return kinds[self->kind].speaker != NULL && selected != GTK_INVALID_LIST_POSITION
             ? (int)selected - 1
             : KR_OUTSIDER;
}

static void
preview(KrAnnounceBar *self, gboolean commits)
{
  static const KrJobClass class = {kr_proposal_work, finish_preview, kr_proposal_free};
  if (self->document == NULL || self->is_setting)
    return;
  const char *text = kr_formula_entry_get_text(self->entry);
  gtk_widget_set_sensitive(self->announce_button, !kr_text_is_blank(text));
  g_clear_pointer(&self->held, kr_utterance_free);
  if (g_strcmp0(self->picked, text) != 0 || commits)
    g_clear_pointer(&self->picked, g_free);
  if (kr_text_is_blank(text) && self->pointed == NULL && self->kind == KR_REQUEST_ANNOUNCE) {
    kr_worker_abandon(self->worker);
    kr_document_set_preview(self->document, NULL);
    kr_notice_show(self->impossibility, NULL);
    kr_size_notice_show(self->size_notice, NULL);
    show_hint(self);
    return;
  }
  KrProposal *proposal = g_new(KrProposal, 1);
  *proposal = (KrProposal){
      .from = kr_step_ref(kr_document_get_step(self->document)),
      .request = {.kind = self->kind,
                  .speaker = self->pointed != NULL ? self->pointed->speaker : get_speaker(self),
                  .subject = g_strdup(self->pointed != NULL ? self->pointed->formula : text)},
      .picks_subject = self->picked != NULL,
      .commits = commits};
  if (self->kind != KR_REQUEST_ANNOUNCE)
    kr_request_form_read(kr_lazy_bin_ensure_child(self->form), &proposal->request);
  kr_worker_start(self->worker, &class, proposal);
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
  if (self->kind != KR_REQUEST_ANNOUNCE)
    return;
  if (utterance == NULL
          ? self->pointed == NULL
          : self->pointed != NULL && g_str_equal(self->pointed->formula, utterance->formula))
    return;
  g_clear_pointer(&self->pointed, kr_utterance_free);
  self->pointed = utterance != NULL ? kr_utterance_copy(utterance) : NULL;
  preview(self, FALSE);
}

static void
prepare_form(KrAnnounceBar *self)
{
  if (self->kind != KR_REQUEST_ANNOUNCE)
    kr_request_form_prepare(kr_lazy_bin_ensure_child(self->form), self->kind,
                            _(kinds[self->kind].heading),
                            kr_document_get_step(self->document)->model, get_speaker(self));
}

static void
on_speaker_changed(KrAnnounceBar *self)
{
  if (self->document == NULL || self->is_setting)
    return;
  prepare_form(self);
  on_changed(self);
}

static void
list_agents(KrAnnounceBar *self)
{
  self->is_setting = TRUE;
  if (kinds[self->kind].speaker != NULL)
    kr_drop_down_list_agents(self->speaker, kr_document_get_step(self->document)->model,
                             _(kinds[self->kind].outsider), _(kinds[self->kind].speaker));
  self->is_setting = FALSE;
  prepare_form(self);
}

static void
on_step_changed(KrAnnounceBar *self)
{
  g_auto(GStrv) calls = kr_request_list_subjects(&(KrRequest){.kind = KR_REQUEST_DO},
                                                 kr_document_get_step(self->document), NULL);
  kr_actions_enable(self->actions, "do", calls[0] != NULL);
  on_changed(self);
}

static void
show_controls_for(KrAnnounceBar *self, KrRequestKind kind)
{
  const gboolean is_form = kinds[kind].audience == NULL;
  gtk_widget_set_visible(GTK_WIDGET(self->suggestions), kind == KR_REQUEST_ANNOUNCE);
  gtk_widget_set_visible(GTK_WIDGET(self->steps_button), kind == KR_REQUEST_ANNOUNCE);
  gtk_widget_set_visible(GTK_WIDGET(self->form), kind != KR_REQUEST_ANNOUNCE);
  gtk_widget_set_visible(GTK_WIDGET(self->speaker), kinds[kind].speaker != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->audience_button), !is_form);
  if (!is_form)
    gtk_menu_button_set_label(self->audience_button, _(kinds[kind].audience));
  gtk_button_set_label(GTK_BUTTON(self->announce_button), _(kinds[kind].verb));
  g_object_set(self->entry, "placeholder-text", _(kinds[kind].placeholder), NULL);
}

/* A ready-made form starts filled in, and leaves nothing of its own behind. */
static void
set_kind(GSimpleAction *action, GVariant *name, gpointer data)
{
  KrAnnounceBar *self = data;
  const gboolean was_form = kinds[self->kind].audience == NULL;
  for (KrRequestKind kind = KR_REQUEST_ANNOUNCE; kind < KR_N_REQUEST_KINDS; kind++)
    if (g_str_equal(kinds[kind].name, g_variant_get_string(name, NULL)))
      self->kind = kind;
  const KrRequestKind kind = self->kind;
  const gboolean is_form = kinds[kind].audience == NULL;
  const guint n_agents =
      kr_model_signature(kr_document_get_step(self->document)->model)->agents->len;
  g_simple_action_set_state(action, name);
  show_controls_for(self, kind);
  if (was_form || kind == KR_REQUEST_DO)
    set_text_quietly(self, "");
  self->is_setting = TRUE;
  if (was_form || (is_form && get_speaker(self) == KR_OUTSIDER))
    gtk_drop_down_set_selected(self->speaker, is_form && n_agents > 1);
  kr_replace_text(&self->picked, is_form ? "" : NULL);
  list_agents(self);
  on_changed(self);
}

static void
start_form(GSimpleAction *action, GVariant *name, gpointer data)
{
  KrAnnounceBar *self = data;
  g_action_group_change_action_state(
      G_ACTION_GROUP(self->actions), "kind",
      name != NULL ? name : g_variant_new_string(kinds[KR_REQUEST_DO].name));
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void
on_form_closed(KrAnnounceBar *self)
{
  choose_kind(self, KR_REQUEST_ANNOUNCE);
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

static gboolean
on_escape(GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  if (KR_ANNOUNCE_BAR(widget)->kind == KR_REQUEST_ANNOUNCE)
    return GDK_EVENT_PROPAGATE;
  on_form_closed(KR_ANNOUNCE_BAR(widget));
  return GDK_EVENT_STOP;
}

static void
on_picked(KrAnnounceBar *self, const char *subject)
{
  set_text_quietly(self, "");
  g_clear_pointer(&self->picked, g_free);
  kr_formula_entry_insert(self->entry, subject, g_str_has_suffix(subject, "()"));
}

static void
set_up_form(gpointer self, gpointer form)
{
  g_signal_connect_swapped(form, "changed", G_CALLBACK(on_changed), self);
  g_signal_connect_swapped(form, "picked", G_CALLBACK(on_picked), self);
  g_signal_connect_swapped(form, "closed", G_CALLBACK(on_form_closed), self);
}

static void
on_remedy_chosen(KrAnnounceBar *self, guint remedy)
{
  commit(self, kr_remedy_statements(remedy));
}

static void
on_insist(KrAnnounceBar *self)
{
  commit(self, NULL);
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
  g_clear_object(&self->actions);
  g_clear_pointer(&self->picked, g_free);
  g_clear_pointer(&self->held, kr_utterance_free);
  g_clear_pointer(&self->pointed, kr_utterance_free);
  G_OBJECT_CLASS(kr_announce_bar_parent_class)->dispose(object);
}

static void
kr_announce_bar_class_init(KrAnnounceBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = kr_announce_bar_dispose;
  widget_class->grab_focus = kr_announce_bar_grab_focus;
  widget_class->focus = kr_focus_children;
  g_type_ensure(KR_TYPE_FOLDING_LAYOUT);
  g_type_ensure(KR_TYPE_FORMULA_ENTRY);
  g_type_ensure(KR_TYPE_LAZY_BIN);
  g_type_ensure(KR_TYPE_SIZE_NOTICE);
  g_type_ensure(KR_TYPE_SUGGESTION_BAR);
  gtk_widget_class_set_template_from_resource(widget_class, KR_TEMPLATE("kr-announce-bar"));
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, suggestions);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, column);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, size_notice);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, form);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, steps_button);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, audience_button);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, speaker);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, entry);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, palette_button);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, steps_menu);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, audience_menu);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, announce_button);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, echo);
  gtk_widget_class_bind_template_child(widget_class, KrAnnounceBar, keeps);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_announce);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
  gtk_widget_class_bind_template_callback(widget_class, on_speaker_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_remedy_chosen);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
kr_announce_bar_init(KrAnnounceBar *self)
{
  static const GActionEntry entries[] = {
      {.name = "kind",
       .parameter_type = "s",
       .activate = start_form,
       .state = "'announce'",
       .change_state = set_kind},
      {.name = "start", .activate = start_form, .parameter_type = "s"},
      {.name = "do", .activate = start_form}};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                  self);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "bar", G_ACTION_GROUP(self->actions));
  kr_menu_button_promise_menu(self->audience_button, self->audience_menu);
  kr_menu_button_promise_menu(self->steps_button, self->steps_menu);
  kr_lazy_bin_promise(self->form, KR_TYPE_REQUEST_FORM, set_up_form, self);
  self->impossibility = kr_notice_new();
  g_signal_connect_swapped(kr_notice_add_button(self->impossibility, _("Do It Anyway"), NULL),
                           "clicked", G_CALLBACK(on_insist), self);
  gtk_box_prepend(self->column, GTK_WIDGET(self->impossibility));
  self->worker = kr_worker_new(self);
  kr_symbol_palette_attach(self->palette_button, self->entry);
}

void
kr_announce_bar_set_document(KrAnnounceBar *self, KrDocument *document, KrBusyBar *busy_bar)
{
  self->document = g_object_ref(document);
  kr_busy_bar_watch(busy_bar, self->worker);
  kr_suggestion_bar_set_document(self->suggestions, document);
  kr_formula_entry_set_document(self->entry, document);
  kr_size_notice_set_document(self->size_notice, document, busy_bar);
  g_signal_connect_object(document, "story-changed", G_CALLBACK(list_agents), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "step-changed", G_CALLBACK(on_step_changed), self,
                          G_CONNECT_SWAPPED);
  choose_kind(self, KR_REQUEST_ANNOUNCE);
  on_step_changed(self);
}

static void
pop_up_unless_left(GtkWidget *button)
{
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(button));
  if (focus != NULL && gtk_widget_get_ancestor(focus, KR_TYPE_ANNOUNCE_BAR) != NULL)
    gtk_menu_button_popup(GTK_MENU_BUTTON(button));
}

/* The bar may have been out of sight until now, with no place for a menu to point at. */
void
kr_announce_bar_open_menu(KrAnnounceBar *self, gboolean is_of_audience)
{
  GtkMenuButton *button = is_of_audience ? self->audience_button : self->steps_button;
  if (!gtk_widget_get_visible(GTK_WIDGET(button)))
    choose_kind(self, KR_REQUEST_ANNOUNCE);
  gtk_widget_grab_focus(GTK_WIDGET(self));
  kr_when_placed(button, pop_up_unless_left);
}
