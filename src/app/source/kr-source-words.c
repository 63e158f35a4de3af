/* GtkSourceView's provider takes its words from a buffer. It is given one that holds just ours, so
 * that it offers nothing from comments and captions. */
#include "app/source/kr-source-words.h"

#define MOST_NAMES 2000

static void
list_words(GtkTextBuffer *vocabulary, KrDocument *document)
{
  g_autoptr(GString) words =
      g_string_new("sees says knows believes whether forall exists count true false worlds found "
                   "while keeping within then else subsets size exercise predict formalise achieve "
                   "draw solution hint explanation points ");
  g_autofree const char **statements = kr_statement_words();
  for (guint i = 0; statements[i] != NULL; i++)
    g_string_append_printf(words, "%s\n", statements[i]);
  const KrStory *story = kr_document_get_story(document);
  const KrScope scope = story != NULL ? kr_program_scope(story->program, NULL) : (KrScope){0};
  g_autoptr(GPtrArray) symbols = story != NULL ? kr_scope_list(&scope) : g_ptr_array_new();
  for (guint i = 0; i < MIN(symbols->len, MOST_NAMES); i++) {
    const KrSymbol *symbol = symbols->pdata[i];
    g_string_append_printf(words, "%s\n", symbol->name);
    if (symbol->kind == KR_SYMBOL_AGENT || symbol->kind == KR_SYMBOL_AGENT_FAMILY)
      g_string_append_printf(words, "K_%s Kw_%s Kv_%s\n", symbol->name, symbol->name, symbol->name);
  }
  gtk_text_buffer_set_text(vocabulary, words->str, -1);
}

/* Tab takes the first word offered. Enter does only if the list was asked for or moved in, since
 * it also comes unasked at the end of a line. */
static gboolean
on_key_pressed(GtkEventController *keys, guint key, guint code, GdkModifierType state,
               GtkSourceCompletion *completion)
{
  const gboolean was_wanted = g_object_get_data(G_OBJECT(keys), "is-wanted") != NULL;
  if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !was_wanted)
    gtk_source_completion_hide(completion);
  g_object_set_data(G_OBJECT(keys), "is-wanted",
                    GINT_TO_POINTER(key == GDK_KEY_Down || key == GDK_KEY_Up ||
                                    (key == GDK_KEY_space && (state & GDK_CONTROL_MASK))));
  return GDK_EVENT_PROPAGATE;
}

void
kr_source_words_offer(GtkSourceView *view, KrDocument *document)
{
  GtkTextBuffer *vocabulary = gtk_text_buffer_new(NULL);
  g_autoptr(GtkSourceCompletionWords) provider = gtk_source_completion_words_new(NULL);
  gtk_text_buffer_set_enable_undo(vocabulary, FALSE);
  g_object_set_data_full(G_OBJECT(view), "vocabulary", vocabulary, g_object_unref);
  list_words(vocabulary, document);
  g_signal_connect_object(document, "story-changed", G_CALLBACK(list_words), vocabulary,
                          G_CONNECT_SWAPPED);
  gtk_source_completion_words_register(provider, vocabulary);
  GtkSourceCompletion *completion = gtk_source_view_get_completion(view);
  g_object_set(completion, "show-icons", FALSE, "select-on-show", TRUE, NULL);
  /* On the parent, so that it sees a key before the list does. */
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object(keys, "key-pressed", G_CALLBACK(on_key_pressed), completion, 0);
  gtk_widget_add_controller(gtk_widget_get_parent(GTK_WIDGET(view)), keys);
  gtk_source_completion_add_provider(completion, GTK_SOURCE_COMPLETION_PROVIDER(provider));
}
