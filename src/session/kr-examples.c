#include "session/kr-examples.h"

#include <glib/gi18n.h>

#include "data/kr-example-resources.h"
#include "language/kr-prose.h"
#include "language/kr-scope.h"

static GBytes *
read_resource(const char *name, const char *suffix)
{
  g_autofree char *path = g_strconcat("/org/kripke/Explorer/examples/", name, suffix, NULL);
  return g_resource_lookup_data(kr_example_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE,
                                NULL);
}

static GKeyFile *
read_index(void)
{
  g_autoptr(GBytes) bytes = read_resource("gallery", ".ini");
  GKeyFile *index = g_key_file_new();
  g_key_file_load_from_bytes(index, bytes, G_KEY_FILE_NONE, NULL);
  return index;
}

/* As build-aux/catalogues.py writes it. */
static char *
write_context(const char *name)
{
  return g_strconcat("example ", name, NULL);
}

static char *
read_translated(GKeyFile *index, const char *name, const char *key, const char *context)
{
  g_autofree char *english = g_key_file_get_string(index, name, key, NULL);
  return g_strdup(g_dpgettext2(NULL, context, english));
}

static const char *
look_up(const char *english, gconstpointer context)
{
  return g_dpgettext2(NULL, context, english);
}

static void
free_example(gpointer data)
{
  KrExample *example = data;
  g_free(example->name);
  g_free(example->section);
  g_free(example->title);
  g_free(example->summary);
  g_free(example);
}

GPtrArray *
kr_examples_list(void)
{
  g_autoptr(GKeyFile) index = read_index();
  g_auto(GStrv) names = g_key_file_get_groups(index, NULL);
  GPtrArray *examples = g_ptr_array_new_with_free_func(free_example);
  for (guint i = 0; names[i] != NULL; i++) {
    g_autofree char *context = write_context(names[i]);
    KrExample *example = g_new(KrExample, 1);
    *example =
        (KrExample){g_strdup(names[i]), read_translated(index, names[i], "Section", "gallery"),
                    read_translated(index, names[i], "Name", context),
                    read_translated(index, names[i], "Comment", context)};
    g_ptr_array_add(examples, example);
  }
  return examples;
}

KrSource *
kr_examples_load(const char *name)
{
  g_autoptr(GBytes) bytes = read_resource(name, ".kripke");
  if (bytes == NULL)
    return NULL;
  g_autoptr(KrSource) english = kr_source_new(name, bytes, NULL);
  g_autofree char *context = write_context(name);
  return kr_prose_translate(english, look_up, context);
}

KrSource *
kr_examples_load_argument(const char *argument, GFile *file, GCancellable *cancellable,
                          GError **error)
{
  const GFileType type = g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, cancellable);
  KrSource *example = type == G_FILE_TYPE_UNKNOWN || type == G_FILE_TYPE_DIRECTORY
                          ? kr_examples_load(argument)
                          : NULL;
  if (example != NULL)
    return example;
  g_autoptr(GError) failure = NULL;
  KrSource *source = kr_source_load(argument, file, cancellable, &failure);
  if (source != NULL)
    return source;
  if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)) {
    g_autoptr(GKeyFile) index = read_index();
    g_auto(GStrv) names = g_key_file_get_groups(index, NULL);
    g_autofree char *word = g_utf8_make_valid(argument, -1);
    const char *meant = kr_nearest_word(word, (const char *const *)names);
    g_clear_error(&failure);
    failure =
        meant != NULL
            ? kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN,
                           _("no such file or example; did you mean ‘%s’?"), meant)
            : kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN,
                           _("no such file or example; ‘kripke examples’ lists the examples"));
  }
  g_propagate_error(error, g_steal_pointer(&failure));
  return NULL;
}
