#include "session/kr-announcement.h"

#include "session/bisimulation/kr-bisimulation.h"
#include "session/kr-label.h"
#include "session/updates/kr-lineage.h"

/* For the formulas that describe classes of copies, in worlds times formulas. */
#define MOST_EFFORT 2000000

/* The two ways to write one class. */
typedef struct {
  guint class;
  KrValue seen;
  char *brief;
  char *source;
} Name;

static void
clear_name(gpointer name)
{
  g_free(((Name *)name)->brief);
  g_free(((Name *)name)->source);
}

/* Whether each world has a name of its own. */
static gboolean
has_names(const KrStep *step)
{
  return step->program->description->drawn != NULL && step->model->space->parent == NULL;
}

static char *
join_world_names(const KrStep *step, const GArray *worlds, const char *separator)
{
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < worlds->len; i++)
    g_string_append_printf(
        text, "%s%s", i > 0 ? separator : "",
        (char *)kr_model_signature(step->model)->worlds->pdata[g_array_index(worlds, KrWorld, i)]);
  return g_string_free(text, FALSE);
}

/* All that an agent sees, as one value, with its source in @text. */
static KrExpr *
join_sights(const GArray *sights, GString *text)
{
  g_autoptr(GPtrArray) parts = kr_expr_list_new();
  g_autofree const KrType **types = g_new0(const KrType *, sights->len + 1);
  for (guint i = 0; i < sights->len; i++) {
    const KrSight *sight = &g_array_index(sights, KrSight, i);
    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", sight->text);
    g_ptr_array_add(parts, kr_expr_ref(sight->expr));
    types[i] = sight->expr->type;
  }
  if (sights->len > 1 || strpbrk(text->str, " ~") != NULL)
    g_string_append_c(g_string_prepend_c(text, '('), ')');
  if (sights->len == 1)
    return kr_expr_ref(parts->pdata[0]);
  return kr_expr_new_from_list(KR_EXPR_APPLY, kr_type_tuple(types, sights->len), KR_NO_SPAN,
                               KR_OP_TUPLE, parts, NULL);
}

static int
compare_names(gconstpointer a, gconstpointer b, gpointer type)
{
  return kr_value_compare(((const Name *)a)->seen, ((const Name *)b)->seen, type);
}

/* In the order of what is seen. @subject stays empty unless the names are values of it. */
static GArray *
name_classes(const KrStep *step, const KrOptions *options, GString *subject, KrWatch *watch,
             GError **error)
{
  g_autoptr(GArray) sights = kr_step_list_sights(step, options->speaker);
  g_autoptr(KrExpr) seen = sights != NULL && sights->len > 0 ? join_sights(sights, subject) : NULL;
  g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(Name));
  g_array_set_clear_func(names, clear_name);
  for (guint c = 0; c < options->classes->len; c++) {
    const GArray *members = options->classes->pdata[c];
    Name name = {.class = c};
    if (has_names(step)) {
      name.brief = join_world_names(step, members, ",");
      name.source = join_world_names(step, members, " | ");
    } else if (sights == NULL) {
      g_autofree char *labels = kr_label_some(step, members);
      name.brief = g_strdup_printf("{%s}", labels);
      name.source = g_strdup(name.brief);
    } else if (seen == NULL) {
      name.brief = g_strdup("true");
      name.source = g_strdup("true");
    } else if (kr_model_get_values(step->model, seen, (const KrWorld *)members->data, 1, &name.seen,
                                   watch, error)) {
      name.brief = kr_label_value(step, name.seen, seen->type);
      name.source =
          kr_signature_format_value(kr_model_signature(step->model), name.seen, seen->type);
    } else {
      return NULL;
    }
    g_array_append_val(names, name);
  }
  if (seen != NULL)
    g_array_sort_with_data(names, compare_names, (gpointer)seen->type);
  return g_steal_pointer(&names);
}

static KrAnnouncement *
describe_choice(guint speaker, const GArray *names, const char *subject, const KrBitset *choice)
{
  KrAnnouncement *self = g_new0(KrAnnouncement, 1);
  GString *text = g_string_new(NULL);
  self->speaker = speaker;
  self->classes = g_new0(char *, kr_bitset_count(choice) + 1);
  for (guint i = 0; i < names->len; i++) {
    const Name *name = &g_array_index(names, Name, i);
    if (!kr_bitset_has(choice, name->class))
      continue;
    g_string_append(g_string_append(text, self->n_classes > 0 ? " " : ""), name->brief);
    self->classes[self->n_classes++] = g_strdup(name->source);
  }
  self->text = g_string_free(text, FALSE);
  g_autofree char *listed = g_strjoinv(*subject != '\0' ? ", " : " | ", self->classes);
  if (self->n_classes == 0)
    self->formula = g_strdup("false");
  else if (*subject == '\0')
    self->formula = g_steal_pointer(&listed);
  else
    self->formula = g_strdup_printf("%s in {%s}", subject, listed);
  return self;
}

/* Where nothing that the speaker sees tells the classes apart, the formula must be searched for,
 * among the worlds that are left by then. It is empty if there is none, or no time for one. */
static void
find_formula(KrAnnouncement *self, const KrStep *step, const GPtrArray *classes,
             const KrBitset *choice, guint n_before, KrWatch *watch)
{
  g_autoptr(GArray) sights = kr_step_list_sights(step, self->speaker);
  if (sights != NULL || has_names(step))
    return;
  *self->formula = '\0';
  if ((guint64)n_before * (step->count + 1000) > MOST_EFFORT)
    return;
  g_autoptr(KrBitset) left = kr_bitset_new(step->model->space->n_worlds);
  g_autoptr(KrBitset) chosen = kr_bitset_new(left->n_bits);
  for (guint c = 0; c < classes->len; c++) {
    const GArray *members = classes->pdata[c];
    for (guint i = 0; i < members->len; i++) {
      kr_bitset_add(left, g_array_index(members, KrWorld, i));
      kr_bitset_add_if(chosen, g_array_index(members, KrWorld, i),
                       (guint64)kr_bitset_has(choice, c));
    }
  }
  KrModel submodel = *step->model;
  KrStep then = *step;
  submodel.worlds = left;
  then.model = &submodel;
  char *formula = kr_characterize_worlds(&then, chosen, watch, NULL);
  if (formula != NULL) {
    g_free(self->formula);
    self->formula = formula;
  }
}

GPtrArray *
kr_announcement_list_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)kr_announcement_free);
}

gboolean
kr_announcement_list_add(GPtrArray *list, const KrStep *step, const KrOptions *options,
                         KrWatch *watch, GError **error)
{
  if (options->choices->len == 0)
    return TRUE;
  g_autoptr(GString) subject = g_string_new(NULL);
  g_autoptr(GArray) names = name_classes(step, options, subject, watch, error);
  for (guint i = 0; names != NULL && i < options->choices->len; i++) {
    KrAnnouncement *announcement =
        describe_choice(options->speaker, names, subject->str, options->choices->pdata[i]);
    if (subject->len == 0)
      find_formula(announcement, step, options->classes, options->choices->pdata[i], i, watch);
    g_ptr_array_add(list, announcement);
  }
  return names != NULL;
}

KrAnnouncement *
kr_announcement_new(const KrStep *step, guint agent, const KrBitset *worlds, KrWatch *watch,
                    GError **error)
{
  g_autoptr(GPtrArray) classes =
      kr_relation_list_views(kr_space_relation(step->model->space, agent), step->model->worlds);
  g_autoptr(KrBitset) choice = kr_bitset_new(classes->len);
  for (guint c = 0; c < classes->len; c++)
    if (kr_bitset_has(worlds, g_array_index((GArray *)classes->pdata[c], KrWorld, 0)))
      kr_bitset_add(choice, c);
  g_autoptr(GString) subject = g_string_new(NULL);
  g_autoptr(GArray) names =
      name_classes(step, &(KrOptions){agent, classes, NULL}, subject, watch, error);
  KrAnnouncement *self = names != NULL ? describe_choice(agent, names, subject->str, choice) : NULL;
  if (self != NULL)
    find_formula(self, step, classes, choice, 0, watch);
  return self;
}

void
kr_announcement_free(KrAnnouncement *self)
{
  if (self == NULL)
    return;
  g_free(self->text);
  g_free(self->formula);
  g_strfreev(self->classes);
  g_free(self);
}

typedef struct {
  KrAnnouncement *announcement;
  const KrBitset *choice;
} Result;

static int
compare_results(gconstpointer first, gconstpointer second)
{
  const KrAnnouncement *a = ((const Result *)first)->announcement;
  const KrAnnouncement *b = ((const Result *)second)->announcement;
  return a->n_classes != b->n_classes ? (int)a->n_classes - (int)b->n_classes
                                      : strcmp(a->text, b->text);
}

/* A set that is not minimal has a smaller minimal one inside it, so only those need be tried. */
static void
mark_extremes(const GArray *sorted, gboolean wants_minimal)
{
  g_autoptr(GPtrArray) extremes = g_ptr_array_new();
  guint n_of_other_sizes = 0;
  guint last_size = 0;
  for (guint i = 0; i < sorted->len; i++) {
    const Result *result = &g_array_index(sorted, Result, wants_minimal ? i : sorted->len - 1 - i);
    if (result->announcement->n_classes != last_size)
      n_of_other_sizes = extremes->len;
    last_size = result->announcement->n_classes;
    gboolean is_extreme = TRUE;
    for (guint e = 0; e < n_of_other_sizes && is_extreme; e++)
      is_extreme = wants_minimal ? !kr_bitset_is_subset(extremes->pdata[e], result->choice)
                                 : !kr_bitset_is_subset(result->choice, extremes->pdata[e]);
    if (is_extreme)
      g_ptr_array_add(extremes, (gpointer)result->choice);
    if (wants_minimal)
      result->announcement->is_minimal = is_extreme;
    else
      result->announcement->is_maximal = is_extreme;
  }
}

void
kr_announcement_list_rank(GPtrArray *list, const KrOptions *options)
{
  g_autoptr(GArray) results = g_array_sized_new(FALSE, FALSE, sizeof(Result), list->len);
  for (guint i = 0; i < list->len; i++)
    g_array_append_vals(results, &(Result){list->pdata[i], options->choices->pdata[i]}, 1);
  g_array_sort(results, compare_results);
  mark_extremes(results, TRUE);
  mark_extremes(results, FALSE);
  for (guint i = 0; i < list->len; i++)
    list->pdata[i] = g_array_index(results, Result, i).announcement;
}
