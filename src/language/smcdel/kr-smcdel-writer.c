/* Writes an SMCDEL file as .kripke statements, with its comments. */
#include <glib/gi18n.h>

#include "language/smcdel/kr-smcdel-lexer.h"
#include "language/smcdel/kr-smcdel-printer.h"

typedef struct {
  KrTranslation *translation;
  GString *text;
  const KrSmcdelFile *file;
  KrSmcdelPrinter *printer;
  guint32 copied_to; /* the comments before here have been copied */
} Writer;

/* Begins what stands for @span, with the comments up to the end of its last line. */
static void
begin(Writer *self, KrSpan span)
{
  const KrSource *source = self->translation->original;
  const KrSmcdelToken after = kr_smcdel_scan(source, span.end);
  const gboolean has_remark =
      after.kind == KR_SMCDEL_COMMENT &&
      kr_source_line_at(source, after.span.start) == kr_source_line_at(source, span.end);
  while (self->copied_to < (has_remark ? after.span.end : span.end)) {
    const KrSmcdelToken token = kr_smcdel_scan(source, self->copied_to);
    self->copied_to = token.span.end;
    if (token.kind != KR_SMCDEL_COMMENT)
      continue;
    const char *start = source->text + token.span.start;
    for (const gunichar dash = g_utf8_get_char(start); g_utf8_get_char(start) == dash;)
      start = g_utf8_next_char(start);
    g_string_append_c(self->text, '#');
    g_string_append_len(self->text, start, source->text + token.span.end - start);
    g_string_append_c(self->text, '\n');
  }
  kr_translation_mark(self->translation, span, NULL);
}

static void
write_variables(Writer *self)
{
  const GArray *variables = self->file->variables;
  begin(self, self->file->variables_span);
  g_string_append(self->text, "var ");
  for (guint i = 0; i < variables->len; i++) {
    const KrSmcdelVariable *variable = &g_array_index(variables, KrSmcdelVariable, i);
    if (i > 0)
      kr_smcdel_print_separator(",", self->text);
    kr_translation_mark(self->translation, variable->span, NULL);
    kr_smcdel_print_variable(self->printer, variable->number, self->text);
  }

  const gint64 first = g_array_index(variables, KrSmcdelVariable, 0).number;
  g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, first);
  g_autoptr(GString) name = g_string_new(NULL);
  kr_smcdel_print_variable(self->printer, first, name);
  g_autofree char *note =
      g_strdup_printf(_("Read from an SMCDEL file: its variable %s is called %s here, and so on."),
                      number, name->str);
  g_string_append(self->text, "\nnote ");
  kr_translation_quote(self->translation, note);
  g_string_append_c(self->text, '\n');
}

static void
write_law(Writer *self)
{
  begin(self, self->file->law_span);
  if (self->file->law == kr_form_constant(self->file->pool, TRUE))
    return;
  g_autoptr(GString) line = g_string_new("where ");
  kr_smcdel_print(self->printer, self->file->law, line, self->text);
  g_string_append_printf(self->text, "%s\n", line->str);
}

static void
write_agents(Writer *self)
{
  const GArray *agents = self->file->agents;
  g_string_append(self->text, "agents ");
  for (guint a = 0; a < agents->len; a++) {
    if (a > 0)
      kr_smcdel_print_separator(",", self->text);
    kr_translation_mark(self->translation, g_array_index(agents, KrSmcdelAgent, a).span, NULL);
    g_string_append(self->text, kr_smcdel_agent_name(self->printer, a));
  }
  g_string_append_c(self->text, '\n');
  for (guint a = 0; a < agents->len; a++) {
    const KrSmcdelAgent *agent = &g_array_index(agents, KrSmcdelAgent, a);
    begin(self, agent->span);
    if (agent->observed->len == 0)
      continue;
    g_string_append_printf(self->text, "%s sees ", kr_smcdel_agent_name(self->printer, a));
    for (guint i = 0; i < agent->observed->len; i++) {
      if (i > 0)
        kr_smcdel_print_separator(",", self->text);
      kr_smcdel_print_variable(self->printer, g_array_index(agent->observed, gint64, i),
                               self->text);
    }
    g_string_append_c(self->text, '\n');
  }
}

static void
write_statement(Writer *self, KrSpan span, const char *statement)
{
  g_autofree char *written = kr_smcdel_excerpt(self->translation->original, span);
  kr_translation_mark(self->translation, span, written);
  g_string_append_printf(self->text, "%s\n", statement);
}

static void
write_job(Writer *self, const KrSmcdelJob *job, guint number)
{
  g_string_append_c(self->text, '\n');
  begin(self, job->span);
  /* Both are printed first, so that what they define stands outside the branch. */
  g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < job->leading->len; i++) {
    GString *step = g_string_new(NULL);
    kr_smcdel_print_step(self->printer, job->form->args[i], step, self->text);
    g_ptr_array_add(steps, g_string_free(step, FALSE));
  }
  g_autoptr(GString) ask = g_string_new("ask ");
  kr_smcdel_print(self->printer,
                  job->state != NULL ? kr_form_new(self->file->pool, KR_FORM_IMPLIES, 0,
                                                   (const KrForm *[]){job->state, job->form}, 2)
                                     : job->form,
                  ask, self->text);

  if (steps->len > 0) {
    g_autofree char *name = g_strdup_printf(_("The announcements of job %u"), number);
    g_string_append(self->text, "branch ");
    kr_translation_quote(self->translation, name);
    g_string_append(self->text, " {\n");
    for (guint i = 0; i < steps->len; i++) {
      g_string_append(self->text, "  ");
      write_statement(self, g_array_index(job->leading, KrSpan, i), steps->pdata[i]);
    }
    g_string_append(self->text, "}\n");
  }
  write_statement(self, job->span, ask->str);
}

gboolean
kr_smcdel_translate(KrTranslation *translation, KrWatch *watch, GPtrArray *problems)
{
  g_autoptr(KrSmcdelFile) file = kr_smcdel_parse(translation->original, watch, problems);
  if (file == NULL)
    return FALSE;
  g_autoptr(KrSmcdelPrinter) printer = kr_smcdel_printer_new(file);
  kr_smcdel_printer_count_use(printer, file->law);
  for (guint j = 0; j < file->jobs->len; j++) {
    const KrSmcdelJob *job = &g_array_index(file->jobs, KrSmcdelJob, j);
    kr_smcdel_printer_count_use(printer, job->form);
    if (job->state != NULL)
      kr_smcdel_printer_count_use(printer, job->state);
    for (guint i = 0; i < job->leading->len; i++)
      kr_smcdel_printer_count_use(printer, job->form->args[i]);
  }

  Writer writer = {translation, translation->text, file, printer, 0};
  write_variables(&writer);
  write_law(&writer);
  write_agents(&writer);
  for (guint j = 0; j < file->jobs->len; j++)
    write_job(&writer, &g_array_index(file->jobs, KrSmcdelJob, j), j + 1);
  const guint32 end = translation->original->length;
  begin(&writer, (KrSpan){end, end, translation->original->origin});
  return TRUE;
}
