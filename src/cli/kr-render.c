/* The verb `render`. */
#include <glib/gi18n.h>

#include "cli/kr-command.h"
#include "render/kr-export.h"
#include "render/kr-text.h"

typedef struct {
  KrCommand *command;
  KrFormat format;
  GHashTable *layouts; /* by the step that each was made for */
} Rendering;

static GError *
refuse_size(const KrStep *step, KrErrorCode code)
{
  return kr_error_new(code, KR_NO_SPAN,
                      _("step %u has %u worlds, past the limit of 20,000 that can be drawn; choose "
                        "a later step with --step"),
                      step->number, step->count);
}

static KrScene *
make_scene(const Rendering *self, const KrStep *step, GError **error)
{
  KrWatch *watch = &self->command->watch;
  const KrStep *anchor = kr_layout_choose_anchor(step);
  KrLayout *layout = g_hash_table_lookup(self->layouts, anchor);
  if (layout == NULL) {
    g_autoptr(GArray) worlds = kr_bitset_list(anchor->model->worlds, G_MAXUINT32);
    layout = kr_layout_new(anchor, worlds, kr_text_measure_worlds, watch, error);
    if (layout == NULL)
      return NULL;
    g_hash_table_insert(self->layouts, (gpointer)anchor, layout);
    g_autoptr(GError) notice =
        layout->notice != NULL ? kr_error_new(KR_ERROR_WARNING, KR_NO_SPAN, "%s", layout->notice)
                               : NULL;
    if (notice != NULL)
      kr_command_report(self->command, notice, NULL);
  }
  return kr_scene_new(step, layout, &(KrSceneOptions){0}, watch, error);
}

static gboolean
write_file(const Rendering *self, const KrScene *const *scenes, guint n_scenes, const char *path,
           GError **error)
{
  g_autoptr(GBytes) bytes = kr_export(scenes, n_scenes, self->format, error);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  if (bytes == NULL ||
      !g_file_replace_contents(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                               FALSE, G_FILE_CREATE_NONE, NULL, NULL, error))
    return FALSE;
  kr_terminal_print(stdout, "%s\n", path);
  return TRUE;
}

static gboolean
render_steps(const Rendering *self, const KrStep *const *steps, guint n_steps, GError **error)
{
  const char *output = self->command->output;
  g_autoptr(GPtrArray) scenes = g_ptr_array_new_with_free_func((GDestroyNotify)kr_scene_unref);
  for (guint i = 0; i < n_steps; i++) {
    if (steps[i]->count > KR_MOST_DRAWN && scenes->len == 0 && i + 1 == n_steps) {
      g_propagate_error(error, refuse_size(steps[i], KR_ERROR_LIMIT));
      return FALSE;
    }
    if (steps[i]->count > KR_MOST_DRAWN) {
      g_autoptr(GError) warning = refuse_size(steps[i], KR_ERROR_WARNING);
      kr_command_report(self->command, warning, NULL);
      continue;
    }
    KrScene *scene = make_scene(self, steps[i], error);
    if (scene == NULL)
      return FALSE;
    g_ptr_array_add(scenes, scene);
  }
  const KrScene *const *pages = (const KrScene *const *)scenes->pdata;
  if (self->format == KR_FORMAT_PDF || !self->command->all_steps)
    return write_file(self, pages, scenes->len, output, error);
  const char *ending = strrchr(output, '.');
  for (guint i = 0; i < scenes->len; i++) {
    g_autofree char *path = g_strdup_printf("%.*s-%u%s", (int)(ending - output), output,
                                            pages[i]->step->number, ending);
    if (!write_file(self, pages + i, 1, path, error))
      return FALSE;
  }
  return TRUE;
}

KrExit
kr_command_render(KrCommand *self)
{
  const KrFormat format = self->output != NULL ? kr_format_of(self->output) : KR_FORMAT_UNKNOWN;
  if (format == KR_FORMAT_UNKNOWN)
    return kr_command_fail_usage(
        _("name the picture to write with -o, ending in .svg, .png or .pdf"));
  KrExit status = KR_EXIT_SUCCESS;
  g_autoptr(KrStory) story = kr_command_load(self, &(KrStoryOptions){KR_NO_WORLD, TRUE}, &status);
  if (self->step == KR_LAST_STEP && !self->all_steps)
    self->step = 0;
  const KrStep *step =
      story != NULL ? kr_command_choose_step(self, story, story->last, &status) : NULL;
  if (step == NULL)
    return status;
  kr_command_report_all(self, story->warnings, NULL);

  g_autoptr(GHashTable) layouts =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)kr_layout_unref);
  g_autoptr(GError) error = NULL;
  const Rendering rendering = {self, format, layouts};
  if (!render_steps(&rendering,
                    self->all_steps ? (const KrStep *const *)story->steps->pdata : &step,
                    self->all_steps ? story->steps->len : 1, &error))
    return kr_command_report(self, error, NULL);
  return KR_EXIT_SUCCESS;
}
