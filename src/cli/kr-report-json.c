#include <json-glib/json-glib.h>

#include "cli/kr-report.h"
#include "language/smcdel/kr-smcdel.h"
#include "session/kr-examples.h"
#include "session/kr-label.h"

void
kr_report_object(JsonObject *object)
{
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, FALSE);
  /* json-glib lets two control characters through. */
  g_autoptr(GString) safe = g_string_new(text);
  g_string_replace(safe, "\x1f", "\\u001f", 0);
  g_string_replace(safe, "\x7f", "\\u007f", 0);
  kr_terminal_print(stdout, "%s\n", safe->str);
}

static JsonArray *
add_array(JsonObject *object, const char *key)
{
  JsonArray *array = json_array_new();
  json_object_set_array_member(object, key, array);
  return array;
}

static JsonObject *
add_object(JsonArray *array)
{
  JsonObject *object = json_object_new();
  json_array_add_object_element(array, object);
  return object;
}

static void
add_strings(JsonObject *object, const char *key, GStrv strings)
{
  JsonArray *array = add_array(object, key);
  for (guint i = 0; strings[i] != NULL; i++)
    json_array_add_string_element(array, strings[i]);
}

/* Counts are strings, since they may outgrow doubles. */
static void
set_count(JsonObject *object, gint64 count)
{
  g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, count);
  json_object_set_string_member(object, "count", digits);
}

static void
set_place(JsonObject *object, const KrProgram *program, const KrInstruction *instruction)
{
  const gboolean is_in_file = instruction != NULL && instruction->span.origin == KR_ORIGIN_FILE;
  json_object_set_int_member(
      object, "line", is_in_file ? kr_source_line_at(program->source, instruction->span.start) : 0);
  json_object_set_string_member(object, "text", "");
  if (instruction == NULL)
    return;
  /* A step's text is its statement; an answer's is what follows the keyword. */
  const char *text = instruction->written;
  if (!kr_token_makes_step(instruction->kind) && kr_smcdel_job_kind(text) == KR_JOB_NONE)
    text += strlen(kr_token_spelling(instruction->kind));
  json_object_set_string_member(object, "text", text + strspn(text, " "));
  if (instruction->caption != NULL)
    json_object_set_string_member(object, "caption", instruction->caption);
}

static void
set_exact_count(JsonObject *object, const KrCount *count)
{
  g_autofree char *digits = kr_count_to_digits(count);
  json_object_set_string_member(object, "count", digits);
}

static const char *
name_engine(const KrModel *model)
{
  if (kr_model_is_symbolic(model))
    return "symbolic";
  return kr_model_is_infinite(model) ? "unbounded" : "explicit";
}

static void
write_step(JsonObject *object, const KrStep *step)
{
  set_place(object, step->program, step->instruction);
  set_exact_count(object, step->model->count);
  json_object_set_string_member(object, "engine", name_engine(step->model));
  if (step->parent != NULL)
    json_object_set_int_member(object, "from", step->parent->number);
}

static void
write_components(JsonObject *object, const KrStep *step)
{
  g_autoptr(GPtrArray) parts = kr_space_list_components(step->model->space, step->model->worlds);
  JsonObject *components = json_object_new();
  json_object_set_object_member(object, "components", components);
  set_count(components, parts->len);
  if (parts->len > KR_MOST_NAMED_COMPONENTS)
    return;
  JsonArray *array = add_array(components, "list");
  for (guint i = 0; i < parts->len; i++) {
    const GArray *worlds = parts->pdata[i];
    g_autofree char *first = kr_label_one(step, g_array_index(worlds, KrWorld, 0));
    JsonObject *part = add_object(array);
    set_count(part, worlds->len);
    json_object_set_string_member(part, "first", first);
  }
}

/* Each array has an entry for each announcement. */
static void
write_announcements(JsonObject *object, const KrAnswer *answer)
{
  const gboolean is_search = answer->instruction->kind == KR_TOKEN_SEARCH;
  const GPtrArray *agents = kr_model_signature(answer->step->model)->agents;
  JsonArray *announcements = add_array(object, "announcements");
  JsonArray *speakers = add_array(object, "speakers");
  JsonArray *formulas = add_array(object, "formulas");
  JsonArray *minimal = is_search ? add_array(object, "minimal") : NULL;
  JsonArray *maximal = is_search ? add_array(object, "maximal") : NULL;
  json_object_set_boolean_member(object, "incomplete", answer->is_incomplete);
  for (guint i = 0; i < answer->announcements->len; i++) {
    const KrAnnouncement *announcement = answer->announcements->pdata[i];
    JsonArray *classes = json_array_new();
    for (guint c = 0; c < announcement->n_classes; c++)
      json_array_add_string_element(classes, announcement->classes[c]);
    json_array_add_array_element(announcements, classes);
    json_array_add_string_element(speakers, agents->pdata[announcement->speaker]);
    json_array_add_string_element(formulas, announcement->formula);
    if (is_search) {
      json_array_add_boolean_element(minimal, announcement->is_minimal);
      json_array_add_boolean_element(maximal, announcement->is_maximal);
    }
  }
}

static gboolean
write_answer(JsonObject *object, const KrAnswer *answer, KrWatch *watch, GError **error)
{
  set_place(object, answer->step->program, answer->instruction);
  json_object_set_string_member(object, "kind", kr_token_spelling(answer->instruction->kind));
  json_object_set_int_member(object, "step", answer->step->number);
  if (answer->verdict <= KR_VERDICT_TRUE)
    json_object_set_boolean_member(object, "holds", answer->verdict == KR_VERDICT_TRUE);
  else
    json_object_set_null_member(object, "holds");
  if (answer->has_count && answer->exact_count != NULL)
    set_exact_count(object, answer->exact_count);
  else if (answer->has_count)
    set_count(object, answer->count);
  else
    json_object_set_null_member(object, "count");
  if (answer->announcements != NULL) {
    write_announcements(object, answer);
    return TRUE;
  }
  g_auto(GStrv) texts = answer->values != NULL
                            ? kr_answer_format_values(answer)
                            : kr_label_worlds(answer->step, answer->worlds, watch, error);
  if (texts != NULL)
    add_strings(object, answer->values != NULL ? "values" : "worlds", texts);
  return texts != NULL;
}

gboolean
kr_report_json(const KrStory *story, const GPtrArray *answers, gboolean shows_components,
               KrWatch *watch, GError **error)
{
  g_autoptr(JsonObject) root = json_object_new();
  json_object_set_int_member(root, "format", KR_FORMAT_VERSION);
  JsonObject *params = json_object_new();
  json_object_set_object_member(root, "params", params);
  for (guint i = 0; i < story->program->params->len; i++) {
    const KrParam *param = &g_array_index(story->program->params, KrParam, i);
    json_object_set_int_member(params, param->name, param->value);
  }
  JsonArray *array = add_array(root, "steps");
  for (guint i = 0; i < story->steps->len; i++) {
    JsonObject *step = add_object(array);
    write_step(step, story->steps->pdata[i]);
    if (shows_components)
      write_components(step, story->steps->pdata[i]);
  }
  array = add_array(root, "answers");
  for (guint i = 0; i < answers->len; i++)
    if (!write_answer(add_object(array), answers->pdata[i], watch, error))
      return FALSE;
  if (story->error != NULL)
    json_object_set_string_member(root, "error", story->error->message);
  kr_report_object(root);
  return TRUE;
}

void
kr_report_examples_json(const GPtrArray *examples)
{
  g_autoptr(JsonObject) root = json_object_new();
  json_object_set_int_member(root, "format", KR_FORMAT_VERSION);
  JsonArray *array = add_array(root, "examples");
  for (guint i = 0; i < examples->len; i++) {
    const KrExample *example = examples->pdata[i];
    JsonObject *object = add_object(array);
    json_object_set_string_member(object, "name", example->name);
    json_object_set_string_member(object, "title", example->title);
    json_object_set_string_member(object, "summary", example->summary);
  }
  kr_report_object(root);
}
