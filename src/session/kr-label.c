#include "session/kr-label.h"

#include <glib/gi18n.h>

#include "logic/kr-update.h"

#define MOST_NAMED 6
#define LONGEST_UNJOINED 60
#define SHORTEST_RUN 3
#define MOST_PLAIN_BITS 32
#define SHORTEST_BIT_RUN 10
#define BATCH 4096
#define MAIN_LOOP_PATIENCE (250 * G_TIME_SPAN_MILLISECOND)
#define DIGITS_MASK ((1 << 10) - 1)

typedef struct {
  const KrModel *model;
  const GArray *worlds;
  GString **texts;
  KrValue *values;
  gboolean sets_are_digits;
} Labelling;

static gboolean
is_integer_set(const KrType *type)
{
  return type->kind == KR_TYPE_SET && type->parts[0] == KR_INTEGER;
}

/* Hands of cards read "012" as in the books, but only if that is unambiguous in every world. */
static gboolean
are_all_sets_digits(const KrSpace *space)
{
  const GPtrArray *types = space->description->signature.variable_types;
  for (guint v = 0; v < types->len; v++) {
    KrValue low = 0;
    KrValue high = 0;
    if (!is_integer_set(types->pdata[v]))
      continue;
    if (space->numbered != NULL) {
      const KrValue hands = kr_description_domain(space->description, v)->set->value;
      low = hands != KR_EMPTY_SET ? kr_set_get(hands, 0) : 0;
      high = hands != KR_EMPTY_SET ? kr_set_get(hands, kr_set_size(hands) - 1) : 0;
    } else {
      kr_table_get_bounds(space->table, v, &low, &high);
    }
    if (low < 0 || high > DIGITS_MASK)
      return FALSE;
  }
  return TRUE;
}

static void
append_short_value(const Labelling *self, GString *text, KrValue value, const KrType *type)
{
  gboolean is_bits = type->kind == KR_TYPE_TUPLE && type->n_parts > 0;
  for (guint i = 0; i < type->n_parts; i++)
    is_bits = is_bits && type->parts[i] == KR_BOOLEAN;
  if (is_bits) {
    for (guint i = 0; i < type->n_parts; i++)
      g_string_append_c(text, kr_tuple_get(value, i) ? '1' : '0');
  } else if (self->sets_are_digits && is_integer_set(type) && value > 0 && value <= DIGITS_MASK) {
    for (guint64 i = 0; i < kr_set_size(value); i++)
      g_string_append_c(text, (char)('0' + kr_set_get(value, i)));
  } else {
    kr_signature_append_value(kr_model_signature(self->model), text, value, type);
  }
}

static gboolean
read_values(const Labelling *self, const KrExpr *expr, KrWatch *watch, GError **error)
{
  return kr_model_get_values(self->model, expr, (const KrWorld *)self->worlds->data,
                             self->worlds->len, self->values, watch, error);
}

static gboolean
write_from_template(const Labelling *self, const GArray *parts, KrWatch *watch, GError **error)
{
  for (guint p = 0; p < parts->len; p++) {
    const KrLabelPart *part = &g_array_index(parts, KrLabelPart, p);
    if (part->value != NULL && !read_values(self, part->value, watch, error))
      return FALSE;
    for (guint i = 0; i < self->worlds->len; i++) {
      if (part->value != NULL)
        append_short_value(self, self->texts[i], self->values[i], part->value->type);
      else
        g_string_append(self->texts[i], part->text);
    }
  }
  return TRUE;
}

/* The names or captions that a world of a drawn model bears. */
static char *
write_names(const KrSpace *space, KrWorld world)
{
  const KrValue names = kr_space_names(space, world);
  GString *text = g_string_new(NULL);
  const KrSignature *signature = &space->description->signature;
  for (guint64 i = 0; i < kr_set_size(names); i++) {
    const KrValue name = kr_set_get(names, i);
    const char *caption = signature->captions->pdata[name];
    g_string_append(text, i > 0 ? "/" : "");
    g_string_append(text, caption != NULL ? caption : signature->worlds->pdata[name]);
  }
  return g_string_free(text, FALSE);
}

char *
kr_label_events(const KrSpace *space, KrWorld world, guint most)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint n = 0;
       space->parent != NULL && !space->forgets_events && kr_space_has(space, world) && n <= most;
       world = kr_space_origin(space, world), space = space->parent) {
    if (space->update == NULL || space->update->kind != KR_EXPR_DO ||
        kr_action_n_events(space->update) == 1)
      continue;
    g_string_prepend(text, n > 0 ? " · " : "");
    g_string_prepend(
        text, n++ < most ? kr_action_event_name(space->update, kr_space_event(space, world)) : "…");
  }
  return text->len > 0 ? g_strdup(text->str) : NULL;
}

/* Takes over @label. */
static char *
add_events(char *label, const KrSpace *space, KrWorld world)
{
  g_autofree char *own = label;
  g_autofree char *events = kr_label_events(space, world, KR_MOST_LABELLED_EVENTS);
  return events != NULL ? g_strconcat(own, " · ", events, NULL) : g_steal_pointer(&own);
}

/* Returns @labels, which may be NULL. */
static GStrv
add_all_events(GStrv labels, const KrSpace *space, const GArray *worlds)
{
  for (guint i = 0; labels != NULL && i < worlds->len; i++)
    labels[i] = add_events(labels[i], space, g_array_index(worlds, KrWorld, i));
  return labels;
}

static gboolean
write_default(const Labelling *self, KrWatch *watch, GError **error)
{
  const KrDescription *description = self->model->space->description;
  for (guint v = 0; v < description->domains->len; v++) {
    g_autoptr(KrExpr) variable = kr_description_variable(description, v);
    if (!read_values(self, variable, watch, error))
      return FALSE;
    for (guint i = 0; i < self->worlds->len; i++) {
      GString *text = self->texts[i];
      if (variable->type == KR_BOOLEAN && !self->values[i])
        continue;
      g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "",
                             (char *)description->signature.variables->pdata[v]);
      if (variable->type != KR_BOOLEAN)
        append_short_value(self, g_string_append_c(text, '='), self->values[i], variable->type);
    }
  }
  for (guint i = 0; i < self->worlds->len; i++) {
    GString *text = self->texts[i];
    g_autofree char *names =
        description->drawn != NULL
            ? write_names(self->model->space, g_array_index(self->worlds, KrWorld, i))
            : NULL;
    if (names != NULL)
      g_string_prepend(g_string_prepend(text, text->len > 0 ? ": " : ""), names);
    else if (text->len == 0)
      g_string_append(text, "∅");
  }
  return TRUE;
}

static GStrv
make_labels(const KrModel *model, const GArray *parts, const GArray *worlds, KrWatch *watch,
            GError **error)
{
  g_autofree GString **texts = g_new0(GString *, worlds->len + 1);
  g_autofree KrValue *values = g_new0(KrValue, worlds->len + 1);
  const Labelling labelling = {model, worlds, texts, values, are_all_sets_digits(model->space)};
  for (guint i = 0; i < worlds->len; i++)
    texts[i] = g_string_new(NULL);
  const gboolean is_written = parts != NULL && parts->len > 0
                                  ? write_from_template(&labelling, parts, watch, error)
                                  : write_default(&labelling, watch, error);
  g_auto(GStrv) labels = g_new0(char *, worlds->len + 1);
  for (guint i = 0; i < worlds->len; i++)
    labels[i] = g_string_free(texts[i], FALSE);
  return is_written ? g_steal_pointer(&labels) : NULL;
}

GStrv
kr_label_values(const KrStep *step, const GArray *worlds, KrWatch *watch, GError **error)
{
  return make_labels(step->initial, step->program->label, worlds, watch, error);
}

GStrv
kr_label_worlds(const KrStep *step, const GArray *worlds, KrWatch *watch, GError **error)
{
  return add_all_events(kr_label_values(step, worlds, watch, error), step->model->space, worlds);
}

gboolean
kr_label_each(const KrStep *step, const KrBitset *worlds, KrLabelFunc func, gpointer data,
              KrWatch *watch, GError **error)
{
  g_autoptr(GArray) batch = g_array_new(FALSE, FALSE, sizeof(KrWorld));
  for (guint32 cursor = 0;;) {
    g_array_set_size(batch, BATCH);
    g_array_set_size(batch, (guint)kr_bitset_take(worlds, &cursor, (KrWorld *)batch->data, BATCH));
    if (batch->len == 0)
      return TRUE;
    g_auto(GStrv) labels =
        kr_watch_check(watch, error) ? kr_label_worlds(step, batch, watch, error) : NULL;
    if (labels == NULL)
      return FALSE;
    for (guint i = 0; i < batch->len; i++)
      func(g_array_index(batch, KrWorld, i), labels[i], data);
  }
}

/* Labels that several worlds share are given once, as in "heads · up (×2)". */
static char *
join_counted(char *const *labels, const char *separator)
{
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; labels[i] != NULL; i++)
    g_hash_table_insert(
        counts, labels[i],
        GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, labels[i])) + 1));
  GString *text = g_string_new(NULL);
  for (guint i = 0; labels[i] != NULL; i++) {
    const guint n = GPOINTER_TO_UINT(g_hash_table_lookup(counts, labels[i]));
    if (g_hash_table_remove(counts, labels[i]))
      g_string_append(g_string_append(text, i > 0 ? separator : ""), labels[i]);
    if (n > 1)
      g_string_append_printf(text, " (×%u)", n);
  }
  return g_string_free(text, FALSE);
}

/* NULL if they cannot be evaluated, or would hold up the main loop. */
static GStrv
try_own_labels(const KrStep *step, const GArray *worlds)
{
  KrWatch watch = kr_watch_make(NULL);
  if (!g_main_context_is_owner(g_main_context_default()))
    return kr_label_worlds(step, worlds, &watch, NULL);
  if (step->program->has_slow_label)
    return NULL;
  watch.deadline = g_get_monotonic_time() + MAIN_LOOP_PATIENCE;
  GStrv labels = kr_label_worlds(step, worlds, &watch, NULL);
  step->program->has_slow_label = labels == NULL && !kr_watch_check(&watch, NULL);
  return labels;
}

char *
kr_label_join(const KrStep *step, const GArray *worlds)
{
  KrWatch watch = kr_watch_make(NULL);
  g_auto(GStrv) labels = try_own_labels(step, worlds);
  if (labels == NULL)
    labels = add_all_events(make_labels(step->initial, NULL, worlds, &watch, NULL),
                            step->model->space, worlds);
  gboolean has_commas = FALSE;
  for (guint i = 0; labels[i] != NULL; i++)
    has_commas = has_commas || strpbrk(labels[i], ",:") != NULL;
  return join_counted(labels, has_commas ? "; " : ", ");
}

char *
kr_label_one(const KrStep *step, KrWorld world)
{
  g_autoptr(GArray) worlds = g_array_new(FALSE, FALSE, sizeof(KrWorld));
  g_array_append_val(worlds, world);
  return kr_label_join(step, worlds);
}

/* Whether @next is the member of a family that comes after @name. */
static gboolean
is_next_member(const char *name, const char *next)
{
  const char *bracket = strrchr(name, '[');
  if (bracket == NULL || next == NULL || !g_str_has_suffix(name, "]") || strchr(name, '=') != NULL)
    return FALSE;
  char *end = NULL;
  const gint64 index = g_ascii_strtoll(bracket + 1, &end, 10);
  g_autofree char *expected = g_strdup_printf("%.*s[%" G_GINT64_FORMAT "]", (int)(bracket - name),
                                              name, MIN(index, G_MAXINT64 - 1) + 1);
  return *end == ']' && g_str_equal(next, expected);
}

/* Appends the @n digits at @bits, with each long run counted and set apart by spaces. */
static void
append_bits(GString *text, const char *bits, gsize n)
{
  gboolean was_long = FALSE;
  for (gsize at = 0, run = 0; at < n; at += run) {
    run = strspn(bits + at, bits[at] == '0' ? "0" : "1");
    const gboolean is_long = run >= SHORTEST_BIT_RUN;
    g_string_append(text, at > 0 && (is_long || was_long) ? " " : "");
    if (is_long)
      g_string_append_printf(text, "%c×%" G_GSIZE_FORMAT, bits[at], run);
    else
      g_string_append_len(text, bits + at, (gssize)run);
    was_long = is_long;
  }
}

/* No number has so many digits, so only the bits of a family are touched. */
static char *
count_bit_runs(const char *label)
{
  GString *text = g_string_new(NULL);
  while (*label != '\0') {
    const gsize n = MAX(strspn(label, "01"), 1);
    if (n > MOST_PLAIN_BITS)
      append_bits(text, label, n);
    else
      g_string_append_len(text, label, (gssize)n);
    label += n;
  }
  return g_string_free(text, FALSE);
}

char *
kr_label_briefly(const KrStep *step, KrWorld world)
{
  g_autofree char *label = kr_label_one(step, world);
  if (step->program->label->len > 0)
    return count_bit_runs(label);
  if (strlen(label) <= LONGEST_UNJOINED)
    return g_steal_pointer(&label);
  const char *events = strstr(label, " · ");
  g_autofree char *values =
      events != NULL ? g_strndup(label, (gsize)(events - label)) : g_strdup(label);
  g_auto(GStrv) names = g_strsplit(values, ", ", -1);
  GString *text = g_string_new(NULL);
  for (guint first = 0, last = 0; names[first] != NULL; first = ++last) {
    while (is_next_member(names[last], names[last + 1]))
      last++;
    last = last - first + 1 >= SHORTEST_RUN ? last : first;
    g_string_append(g_string_append(text, first > 0 ? ", " : ""), names[first]);
    if (last > first)
      g_string_append_printf(g_string_truncate(text, text->len - 1), "..%s",
                             strrchr(names[last], '[') + 1);
  }
  return g_string_free(g_string_append(text, events != NULL ? events : ""), FALSE);
}

char *
kr_label_for_sentence(const KrStep *step, KrWorld world)
{
  const KrSpace *space = step->model->space;
  g_autofree char *label = space->description->drawn != NULL && step->program->label->len == 0
                               ? add_events(write_names(space, world), space, world)
                               : kr_label_briefly(step, world);
  const gboolean is_loose =
      (strchr(label, ',') != NULL && label[0] != '(') || strstr(label, " · ") != NULL;
  return g_strdup_printf(is_loose ? "(%s)" : "%s", label);
}

char *
kr_label_some(const KrStep *step, const GArray *worlds)
{
  g_autoptr(KrCount) count = kr_count_new(worlds->len);
  return kr_label_some_of(step, worlds, count);
}

char *
kr_label_some_in(const KrStep *step, const KrBitset *worlds)
{
  g_autoptr(GArray) first = kr_bitset_list(worlds, MOST_NAMED + 1);
  g_autoptr(KrCount) count = kr_count_new(kr_bitset_count(worlds));
  return kr_label_some_of(step, first, count);
}

char *
kr_label_some_of(const KrStep *step, const GArray *worlds, const KrCount *count)
{
  const guint n_named = worlds->len <= MOST_NAMED ? worlds->len : MOST_NAMED - 2;
  g_autoptr(KrCount) named = kr_count_new(n_named);
  g_autoptr(KrCount) rest = kr_count_new_difference(count, named);
  g_autoptr(GString) labels = g_string_new(NULL);
  for (guint i = 0; i < n_named; i++) {
    g_autofree char *label = kr_label_for_sentence(step, g_array_index(worlds, KrWorld, i));
    g_string_append_printf(labels, "%s%s", i > 0 ? ", " : "", label);
  }
  if (kr_count_is_zero(rest))
    return g_strdup(labels->str);
  g_autofree char *n_more = kr_count_format(rest);
  /* Translators: %s is a list of worlds. */
  return g_strdup_printf(ngettext("%s and %s more", "%s and %s more", kr_count_plural(rest)),
                         labels->str, n_more);
}

char *
kr_label_value(const KrStep *step, KrValue value, const KrType *type)
{
  const Labelling labelling = {.model = step->model,
                               .sets_are_digits = are_all_sets_digits(step->model->space)};
  GString *text = g_string_new(NULL);
  append_short_value(&labelling, text, value, type);
  return g_string_free(text, FALSE);
}
