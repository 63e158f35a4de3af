#include "app/help/kr-manual.h"

#include <string.h>

#include "language/kr-installation.h"

static void
page_free(gpointer data)
{
  KrManualPage *page = data;
  g_free(page->name);
  g_free(page->title);
  g_free(page->text);
  g_free(page);
}

static char *
read_text(const char *path)
{
  g_autofree char *bytes = NULL;
  return g_file_get_contents(path, &bytes, NULL, NULL) ? g_utf8_make_valid(bytes, -1) : NULL;
}

/* The first line is the page's heading. */
static char *
find_title(const char *text)
{
  const char *start = text + strspn(text, "# ");
  GString *title = g_string_new_len(start, (gssize)strcspn(start, "\n"));
  g_string_replace(title, "`", "", 0);
  return g_string_free(title, FALSE);
}

static gsize
find_rank(const char *readme, const char *name)
{
  g_autofree char *cell = g_strdup_printf("(docs/%s) |", name);
  const char *row = readme != NULL ? strstr(readme, cell) : NULL;
  return row != NULL ? (gsize)(row - readme) : G_MAXSIZE;
}

static int
compare_pages(gconstpointer a, gconstpointer b)
{
  const KrManualPage *first = *(KrManualPage *const *)a;
  const KrManualPage *second = *(KrManualPage *const *)b;
  if (first->rank != second->rank)
    return first->rank < second->rank ? -1 : 1;
  return strcmp(first->name, second->name);
}

GPtrArray *
kr_manual_load(void)
{
  g_autofree char *readme_path = kr_installation_find_data("README.md");
  g_autofree char *readme = read_text(readme_path);
  g_autofree char *folder = kr_installation_find_data("docs");
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  GPtrArray *pages = g_ptr_array_new_with_free_func(page_free);
  for (const char *name = NULL; files != NULL && (name = g_dir_read_name(files)) != NULL;) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = g_str_has_suffix(name, ".md") ? read_text(path) : NULL;
    if (text == NULL)
      continue;
    const KrManualPage page = {g_strdup(name), find_title(text), text, find_rank(readme, name)};
    g_ptr_array_add(pages, g_memdup2(&page, sizeof page));
  }
  g_ptr_array_sort(pages, compare_pages);
  return pages;
}

gboolean
kr_manual_text_has(const char *text, const char *words)
{
  g_autofree char *folded_text = g_utf8_casefold(text, -1);
  g_autofree char *folded_words = g_utf8_casefold(words, -1);
  return strstr(g_strdelimit(folded_text, "\n", ' '), folded_words) != NULL;
}
