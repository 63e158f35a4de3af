/* The verb `render`. */
#include "cli/kr-render.h"

#include <glib/gi18n.h>

#include "cli/kr-command.h"
#include "config.h"
#include "render/export/kr-export.h"

void
kr_render_options_describe(KrRenderOptions *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
      {"handout", 0, 0, G_OPTION_ARG_NONE, &self->is_handout,
       N_("render: the whole story on A4 paper, as a PDF"), NULL},
      {"pause", 0, 0, G_OPTION_ARG_NONE, &self->pauses,
       N_("render: before each step, a slide that marks the worlds that will go"), NULL},
      {"black-and-white", 0, 0, G_OPTION_ARG_NONE, &self->is_black_and_white,
       N_("render: without colour"), NULL},
      {"bare", 0, 0, G_OPTION_ARG_NONE, &self->is_bare, N_("render: no legend or caption"), NULL},
      {"removed", 0, 0, G_OPTION_ARG_NONE, &self->shows_ghosts,
       N_("render: show the worlds that have gone"), NULL},
      {"all-links", 0, 0, G_OPTION_ARG_NONE, &self->shows_implied,
       N_("render: show loops and transitive links"), NULL},
      {"tidy", 0, 0, G_OPTION_ARG_NONE, &self->tidies,
       N_("render: lay out each step afresh, closing the gaps"), NULL},
      {"table", 0, 0, G_OPTION_ARG_NONE, &self->is_table, N_("render: the table, not the graph"),
       NULL},
      {"rows", 0, 0, G_OPTION_ARG_FILENAME, &self->table.axes[KR_ROWS],
       N_("render: the table’s rows, by an agent or an expression"), N_("KEY")},
      {"columns", 0, 0, G_OPTION_ARG_FILENAME, &self->table.axes[KR_COLUMNS],
       N_("render: its columns"), N_("KEY")},
      {"colours", 0, 0, G_OPTION_ARG_FILENAME, &self->table.axes[KR_COLOURS],
       N_("render: the colours of its cells"), N_("KEY")},
      G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

static gboolean
wants_table(const KrRenderOptions *self)
{
  return self->is_table || self->table.axes[KR_ROWS] != NULL ||
         self->table.axes[KR_COLUMNS] != NULL || self->table.axes[KR_COLOURS] != NULL;
}

gboolean
kr_render_options_are_given(const KrRenderOptions *self)
{
  return wants_table(self) || self->is_handout || self->pauses || self->is_bare ||
         self->is_black_and_white || self->tidies || self->shows_ghosts || self->shows_implied;
}

static const char *
find_misuse(const KrCommand *self, KrFormat format)
{
  const KrRenderOptions *options = &self->render;
  if (format == KR_FORMAT_UNKNOWN)
    return _("name the file to write with -o, ending in .tex, .dot, .svg, .png or .pdf");
  if (options->is_handout && (format != KR_FORMAT_PDF || self->step != KR_LAST_STEP))
    return _("--handout writes every step to a .pdf file");
  if (options->pauses && (!self->all_steps || options->is_handout ||
                          (format != KR_FORMAT_PDF && format != KR_FORMAT_TEX)))
    return _("--pause is for slides: --all-steps with a .tex or .pdf file");
  if (wants_table(options) && format == KR_FORMAT_DOT)
    return _("DOT holds the graph; write the table as .tex, .svg, .png or .pdf");
  for (guint role = 0; role < KR_N_AXES; role++)
    if (options->table.axes[role] != NULL && !g_utf8_validate(options->table.axes[role], -1, NULL))
      return _("--rows, --columns and --colours take text in UTF-8");
  return NULL;
}

static KrExport *
prepare(const KrCommand *self, const KrStory *story, const KrStep *step, KrFormat format)
{
  const KrRenderOptions *options = &self->render;
  const gboolean is_whole = self->all_steps || options->is_handout;
  KrExport *export = kr_export_new(story, is_whole ? NULL : step, format);
  export->is_handout = options->is_handout;
  export->pauses = options->pauses;
  export->is_bare = options->is_bare;
  export->is_black_and_white = options->is_black_and_white;
  export->is_table = wants_table(options);
  export->table = kr_table_choice_copy(&options->table);
  export->table.folds = options->tidies || !(is_whole || options->shows_ghosts);
  export->shows_ghosts = options->shows_ghosts;
  /* Graphviz can lay out a tangle for itself. */
  export->drawing->is_forced = format != KR_FORMAT_DOT;
  export->drawing->tidies = options->tidies;
  export->drawing->shows_implied = options->shows_implied;
  return export;
}

/* All are checked before any is written, as each step may have a numbered file. */
static KrExit
check_places(const KrCommand *self, const KrExport *export)
{
  g_autoptr(GFile) target = g_file_new_for_path(self->output);
  KrExit status = KR_EXIT_SUCCESS;
  for (guint i = 0; i < export->files->len && status == KR_EXIT_SUCCESS; i++) {
    g_autoptr(GFile) place =
        kr_export_locate(&g_array_index(export->files, KrExportFile, i), target);
    status = kr_command_check_output(self, g_file_peek_path(place));
  }
  return status;
}

static KrExit
save(const KrCommand *self, const KrExport *export)
{
  g_autoptr(GFile) target = g_file_new_for_path(self->output);
  const char *slash = strrchr(self->output, G_DIR_SEPARATOR);
  const int folder_length = slash != NULL ? (int)(slash + 1 - self->output) : 0;
  KrExit status = KR_EXIT_SUCCESS;
  for (guint i = 0; i < export->files->len && status == KR_EXIT_SUCCESS; i++) {
    const KrExportFile *file = &g_array_index(export->files, KrExportFile, i);
    g_autoptr(GFile) place = kr_export_locate(file, target);
    g_autofree char *base = g_file_get_basename(place);
    g_autofree char *name = g_strdup_printf("%.*s%s", folder_length, self->output, base);
    status = kr_command_save(place, name, file->bytes);
  }
  return status;
}

KrExit
kr_command_render(KrCommand *self)
{
  const KrFormat format = self->output != NULL ? kr_format_of(self->output) : KR_FORMAT_UNKNOWN;
  const char *misuse = find_misuse(self, format);
  if (misuse != NULL)
    return kr_command_fail_usage("%s", misuse);
  KrExit status = KR_EXIT_SUCCESS;
  g_autoptr(KrStory) story = NULL;
  const gboolean is_whole = self->all_steps || self->render.is_handout;
  const KrStep *step = kr_command_load_step(self, is_whole ? KR_LAST_STEP : 0, &story, &status);
  if (step == NULL)
    return status;
  kr_command_report_all(self, story->warnings, NULL);

  g_autoptr(KrExport) export = prepare(self, story, step, format);
  g_autoptr(GError) error = NULL;
  const gboolean is_made = kr_export_make(export, &self->watch, &error);
  kr_command_report_all(self, export->warnings, NULL);
  status = check_places(self, export);
  if (status != KR_EXIT_SUCCESS)
    return status;
  return is_made ? save(self, export) : kr_command_report(self, error, NULL);
}
