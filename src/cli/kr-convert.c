/* The verb `convert`. */
#include <glib/gi18n.h>

#include "cli/kr-command.h"
#include "language/kr-translation.h"
#include "render/export/kr-export.h"

/* The span of the value itself may lack its brackets, as in `(3)`. */
static KrSpan
find_default(const KrSource *source, const KrStatement *param)
{
  const KrSyntax *name = param->names->pdata[0];
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  g_autoptr(GArray) tokens = kr_lex(source, name->span.end, param->span.end, strings);
  const KrToken *after_equals = &g_array_index(tokens, KrToken, 1);
  while (after_equals->kind == KR_TOKEN_NEWLINE)
    after_equals++;
  return kr_span_join(after_equals->span, param->span);
}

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
    const KrSpan span = find_default(program->source, statement);
    g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, defined->value);
    g_string_insert(g_string_erase(text, span.start, span.end - span.start), span.start, digits);
  }
}

KrExit
kr_command_convert(KrCommand *self)
{
  const gboolean is_to_file = self->output != NULL && !g_str_equal(self->output, "-");
  if (is_to_file && kr_command_check_output(self, self->output) != KR_EXIT_SUCCESS)
    return KR_EXIT_BAD_INPUT;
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
  g_autoptr(GFile) file = g_file_new_for_path(self->output);
  g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
  return kr_command_save(file, self->output, bytes);
}
