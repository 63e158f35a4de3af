/* The verb `convert`. */
#include <glib/gi18n.h>

#include "cli/kr-command.h"
#include "language/kr-translation.h"
#include "render/export/kr-export.h"
#include "session/document/kr-safe-write.h"

/* Makes the values given with -D the defaults. Only a .kripke file has parameters. */
static void
put_in_defines(const KrProgram *program, const GArray *defines, GString *text)
{
  const GPtrArray *statements = program->tree->all_statements;
  for (guint i = statements->len; i > 0; i--) {
    const KrStatement *statement = statements->pdata[i - 1];
    const KrParam *defined =
        statement->kind == KR_TOKEN_PARAM
            ? kr_params_find(defines, ((const KrSyntax *)statement->names->pdata[0])->text)
            : NULL;
    if (defined == NULL)
      continue;
    const KrSpan span = statement->value->span;
    g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, defined->value);
    g_string_insert(g_string_erase(text, span.start, span.end - span.start), span.start, digits);
  }
}

KrExit
kr_command_convert(KrCommand *self)
{
  const gboolean is_to_file = self->output != NULL && !g_str_equal(self->output, "-");
  g_autoptr(GFile) original =
      g_file_new_for_path(g_str_equal(self->file, "-") ? "/dev/stdin" : self->file);
  g_autoptr(GFile) file = is_to_file ? g_file_new_for_path(self->output) : NULL;
  if (is_to_file && kr_is_same_file(original, file))
    return kr_command_fail_usage(_("that would overwrite the original; give -o another name"));
  if (is_to_file && (kr_format_of(self->output) != KR_FORMAT_UNKNOWN ||
                     g_str_has_suffix(self->output, ".smcdel.txt")))
    return kr_command_fail_usage(
        _("‘convert’ writes only .kripke files; for DOT or a picture, use ‘render’"));
  const KrExit status = kr_command_read(self);
  if (self->source == NULL)
    return status;
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  g_autoptr(KrProgram) program =
      kr_program_new(self->source, self->defines, &self->watch, problems);
  if (program == NULL)
    return kr_command_report_all(self, problems, NULL);
  kr_command_report_all(self, problems, NULL);

  g_ptr_array_set_size(problems, 0);
  g_autofree char *plain = kr_translation_to_kripke(self->source, &self->watch, problems);
  if (plain == NULL)
    return kr_command_report_all(self, problems, NULL);
  g_autoptr(GString) text = g_string_new(plain);
  put_in_defines(program, self->defines, text);
  if (!is_to_file) {
    kr_terminal_print(stdout, "%s", text->str);
    return KR_EXIT_SUCCESS;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
  if (!kr_write_safely(file, bytes, &error)) {
    self->file = self->output;
    return kr_command_report(self, error, NULL);
  }
  kr_terminal_print(stdout, "%s\n", self->output);
  return KR_EXIT_SUCCESS;
}
