/* Compares where a document stands with a fresh run of its text and tries, which shares nothing
 * with the document's own way of carrying them from one text to the next. */
#include "session/kr-label.h"
#include "stress.h"

#define MOST_COMPARED 60

static char *known_inputs;
static KrStory *known_story;

void
check_document_forget(void)
{
  g_clear_pointer(&known_inputs, g_free);
  g_clear_pointer(&known_story, kr_story_unref);
}

/* NULL if it gives no model. */
static const KrStory *
run_afresh(KrDocument *document, const KrSource *text, KrWorld actual)
{
  const GArray *defines = kr_document_get_defines(document);
  g_autoptr(GString) inputs = g_string_new(NULL);
  g_string_printf(inputs, "%s %u %s", text->name, actual, text->text);
  for (guint i = 0; i < defines->len; i++)
    g_string_append_printf(inputs, " %s=%" G_GINT64_FORMAT, g_array_index(defines, KrParam, i).name,
                           g_array_index(defines, KrParam, i).value);
  /* The number of a symbolic model's world means something only in that model. */
  const KrModel *numbering =
      actual != KR_NO_WORLD ? kr_step_start(kr_document_get_step(document))->model : NULL;
  if (g_strcmp0(known_inputs, inputs->str) != 0 ||
      (numbering != NULL && kr_model_is_symbolic(numbering))) {
    check_document_forget();
    known_inputs = g_strdup(inputs->str);
    KrWatch watch = kr_watch_make(NULL);
    g_autoptr(KrSource) source = kr_source_new_from_text(text->name, text->text);
    g_autoptr(GPtrArray) problems = kr_error_list_new();
    g_autoptr(KrProgram) program = kr_program_new(source, defines, &watch, problems);
    if (program != NULL)
      known_story = kr_story_rerun(program, numbering, &(KrStoryOptions){.actual = actual}, &watch);
  }
  return known_story != NULL && known_story->steps->len > 0 ? known_story : NULL;
}

static KrStep *
make_again(KrDocument *document, const KrStory *fresh, const KrStep *step)
{
  const GPtrArray *own = kr_document_get_story(document)->steps;
  const GPtrArray *tries = kr_document_get_tries(document);
  if (step->number != KR_NOT_IN_STORY)
    return step->number < own->len && own->pdata[step->number] == step
               ? kr_step_ref(fresh->steps->pdata[step->number])
               : NULL;
  for (guint i = 0; i < tries->len; i++) {
    const KrTry *try = tries->pdata[i];
    g_autoptr(KrStep) parent = try->step == step ? make_again(document, fresh, step->parent) : NULL;
    KrWatch watch = kr_watch_make(NULL);
    if (parent != NULL)
      return kr_utterance_make(try->utterance, parent, &watch, NULL);
  }
  return NULL;
}

static int
compare_worlds(gconstpointer a, gconstpointer b)
{
  return (*(const KrWorld *)a > *(const KrWorld *)b) - (*(const KrWorld *)a < *(const KrWorld *)b);
}

GArray *
list_possible(const KrModel *model, guint agent, KrWorld world)
{
  KrWatch watch = kr_watch_make(NULL);
  g_autoptr(GError) error = NULL;
  GArray *worlds = kr_model_possible(model, agent, world, &watch, &error);
  if (worlds == NULL)
    g_error("%s", error->message);
  g_array_sort(worlds, compare_worlds);
  while (worlds->len > 0 &&
         g_array_index(worlds, KrWorld, worlds->len - 1) >= model->space->n_worlds)
    g_array_set_size(worlds, worlds->len - 1);
  return worlds;
}

static gboolean
agree_at(const KrStep *a, const KrStep *b, KrWorld world)
{
  g_autofree char *label = kr_label_one(a, world);
  g_autofree char *other_label = kr_label_one(b, world);
  for (guint agent = 0; agent < kr_model_signature(a->model)->agents->len; agent++) {
    g_autoptr(GArray) own = list_possible(a->model, agent, world);
    g_autoptr(GArray) other = list_possible(b->model, agent, world);
    if (own->len != other->len ||
        (own->len > 0 && memcmp(own->data, other->data, own->len * sizeof(KrWorld)) != 0))
      return FALSE;
  }
  return g_str_equal(label, other_label);
}

/* In what they differ, or NULL. */
static const char *
compare_steps(const KrStep *a, const KrStep *b)
{
  if (!kr_count_equal(a->model->count, b->model->count))
    return "number of worlds";
  if (!kr_count_equal(a->model->n_actual, b->model->n_actual))
    return "number of actual worlds";
  if (kr_model_is_symbolic(a->model) || kr_model_is_symbolic(b->model))
    return NULL;
  if (a->model->space->n_worlds != b->model->space->n_worlds ||
      !kr_bitset_equal(a->model->worlds, b->model->worlds) ||
      !kr_bitset_equal(a->model->actual, b->model->actual))
    return "worlds";
  const guint stride = 1 + a->count / (kr_model_is_infinite(a->model) ? 3 : MOST_COMPARED);
  guint n_met = 0;
  KR_BITSET_FOREACH (world, a->model->worlds)
    if (n_met++ % stride == 0 && !agree_at(a, b, world))
      return "labels or links";
  return NULL;
}

/* Stopping a run, or killing the helper that reads DOT, is the user's own doing. */
static gboolean
was_cut_short(KrDocument *document)
{
  const KrSource *source = NULL;
  const KrStory *story = kr_document_get_story(document);
  const GPtrArray *problems = kr_document_get_problems(document, &source);
  for (guint i = 0; i < problems->len; i++)
    if (g_error_matches(problems->pdata[i], KR_ERROR, KR_ERROR_CANCELLED) ||
        strstr(((GError *)problems->pdata[i])->message, "Graphviz failed") != NULL)
      return TRUE;
  return story != NULL && g_error_matches(story->error, KR_ERROR, KR_ERROR_CANCELLED);
}

void
check_document(KrDocument *document)
{
  const KrStory *story = kr_document_get_story(document);
  const KrStep *step = kr_document_get_step(document);
  const gboolean is_broken = kr_document_is_broken(document);
  if (kr_document_get_source(document) == NULL || was_cut_short(document))
    return;
  if (is_broken && kr_document_get_defines(document)->len == 0 &&
      run_afresh(document, kr_document_get_source(document), KR_NO_WORLD) != NULL)
    journal_fail("a text that runs is said to be broken");
  if (story == NULL)
    return;
  /* While the text is broken, the last that worked is shown. */
  const KrStory *fresh =
      run_afresh(document, is_broken ? story->program->source : kr_document_get_source(document),
                 kr_document_get_actual(document));
  if (fresh == NULL || fresh->steps->len != story->steps->len) {
    journal_fail("the story is not that of a fresh run");
    return;
  }
  g_autoptr(KrStep) again = make_again(document, fresh, step);
  const char *difference = again != NULL ? compare_steps(step, again) : "place in the story";
  if (difference != NULL)
    journal_fail("the current step differs from that of a fresh run in its %s", difference);
  if (step->parent != NULL &&
      kr_step_renumbers(step) ==
          kr_space_has_same_worlds(step->model->space, step->parent->model->space))
    journal_fail("the step is mistaken about whether its worlds are new");
  const KrStep *preview = kr_document_get_preview(document);
  if (preview != NULL && preview->parent != step)
    journal_fail("the preview is of another step");
  journal_count("check", "step against a fresh run");
}
