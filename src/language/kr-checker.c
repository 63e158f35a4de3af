/* How the checker reports. */
#include "language/kr-checker.h"

#include <glib/gi18n.h>
#include <string.h>

#include "language/kr-advice.h"

#define MOST_ERRORS 100
#define MOST_EFFORT_BEYOND_TEXT 10000000

void
kr_checker_init(KrChecker *self, const KrProgram *program, KrWatch *watch, GPtrArray *problems)
{
  *self = (KrChecker){.program = program,
                      .scope = kr_program_scope(program, NULL),
                      .watch = watch,
                      .needed_slot = KR_NO_SLOT,
                      .problems = problems,
                      .reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  for (guint i = 0; i < problems->len; i++)
    self->n_errors += !g_error_matches(problems->pdata[i], KR_ERROR, KR_ERROR_WARNING);
}

void
kr_checker_clear(KrChecker *self)
{
  g_clear_pointer(&self->reported, g_hash_table_unref);
}

gpointer
kr_checker_report(KrChecker *self, GError *problem)
{
  /* A loop or an abbreviation may meet the same mistake many times. */
  const KrSpan span = kr_error_get_span(problem);
  char *key = g_strdup_printf("%u %u %u %s", span.origin, span.start, span.end,
                              span.origin == KR_ORIGIN_NONE ? problem->message : "");
  if (!g_hash_table_add(self->reported, key) || self->is_stopped) {
    g_error_free(problem);
    return NULL;
  }
  g_ptr_array_add(self->problems, problem);
  if (problem->code == KR_ERROR_WARNING)
    return NULL;
  self->is_stopped = ++self->n_errors >= MOST_ERRORS || problem->code != KR_ERROR_INPUT;
  return NULL;
}

gpointer
kr_checker_fail(KrChecker *self, KrSpan span, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const KrSyntax *use = self->use;
  if (use == NULL || use->kind == KR_SYNTAX_BINDING ||
      (span.origin == use->span.origin && span.start >= use->span.start))
    return kr_checker_report(self, kr_error_new(KR_ERROR_INPUT, span, "%s", message));
  if (use->span.origin == KR_ORIGIN_TYPED)
    return kr_checker_report(
        self, kr_error_new(KR_ERROR_INPUT, use->span,
                           /* Translators: the name of an abbreviation, then an error inside it. */
                           _("in ‘%s’: %s"), use->text, message));
  return kr_checker_report(
      self, kr_error_new(KR_ERROR_INPUT, span, _("in the use of ‘%s’ on line %u: %s"), use->text,
                         kr_source_line_at(self->program->source, use->span.start), message));
}

gpointer
kr_checker_fail_type(KrChecker *self, KrSpan span, const char *wanted, const KrType *found)
{
  g_autofree char *name = kr_type_to_string(found);
  g_autoptr(GString) message = g_string_new(wanted);
  g_string_replace(message, "%s", name, 1);
  return kr_checker_fail(self, span, "%s", message->str);
}

/* "pq" as "p & q", if each letter is a boolean. */
static char *
spell_as_conjunction(const KrChecker *self, const char *word)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (const char *at = word; *at != '\0'; at = g_utf8_next_char(at)) {
    char letter[8] = {0};
    const KrSymbol *symbol = kr_scope_lookup(&self->scope, g_utf8_strncpy(letter, at, 1));
    if (symbol == NULL || symbol->value == NULL || symbol->value->type != KR_BOOLEAN)
      return NULL;
    g_string_append_printf(text, "%s%s", at > word ? " & " : "", letter);
  }
  return g_string_free(g_steal_pointer(&text), FALSE);
}

/* "2x" as "2 * x", if x is declared. */
static char *
spell_as_product(const KrChecker *self, const char *word)
{
  const char *name = word + strspn(word, "0123456789");
  return kr_scope_lookup(&self->scope, name) != NULL
             ? g_strdup_printf("%.*s * %s", (int)(name - word), word, name)
             : NULL;
}

gpointer
kr_checker_fail_reach(KrChecker *self, KrSpan span)
{
  return kr_checker_fail(self, span,
                         _("‘count’ and ‘sum’ reach as far right as they can; to compare one, put "
                           "it in parentheses, as in ‘(count i in 1..3: muddy[i]) = 2’"));
}

gpointer
kr_checker_fail_unknown(KrChecker *self, const KrSyntax *name)
{
  if (g_hash_table_contains(self->program->tree->doubtful_names, name->text))
    return NULL;
  if (g_hash_table_contains(self->program->globals, name->text))
    return kr_checker_fail(self, name->span,
                           _("‘%s’ is used before it is declared; move its declaration up (an "
                             "abbreviation cannot use itself)"),
                           name->text);
  g_autoptr(GPtrArray) names = kr_scope_list(&self->scope);
  for (guint i = 0; i < names->len; i++)
    names->pdata[i] = (gpointer)((KrSymbol *)names->pdata[i])->name;
  g_ptr_array_add(names, NULL);
  g_autofree char *spelt_out = g_ascii_isdigit(name->text[0])
                                   ? spell_as_product(self, name->text)
                                   : spell_as_conjunction(self, name->text);
  const char *meant = spelt_out != NULL
                          ? spelt_out
                          : kr_nearest_word(name->text, (const char *const *)names->pdata);
  if (meant != NULL)
    return kr_checker_fail(self, name->span, _("unknown name ‘%s’; did you mean ‘%s’?"), name->text,
                           meant);
  const char *advice = kr_advise_on_name(name->text);
  if (advice != NULL)
    /* Translators: the second %s is a sentence of advice. */
    return kr_checker_fail(self, name->span, _("unknown name ‘%s’; %s"), name->text, advice);
  if (name->span.origin == KR_ORIGIN_FILE || names->len == 1)
    return kr_checker_fail(self, name->span,
                           _("unknown name ‘%s’; declare it first, with ‘var’, ‘agents’ or ‘let’"),
                           name->text);
  const gboolean is_cut = names->len > 13;
  if (is_cut)
    names->pdata[12] = NULL;
  g_autofree char *listed = g_strjoinv(", ", (char **)names->pdata);
  return kr_checker_fail(self, name->span, _("unknown name ‘%s’; this model has: %s%s"), name->text,
                         listed, is_cut ? ", …" : "");
}

gpointer
kr_checker_fail_nesting(KrChecker *self, KrSpan span)
{
  return kr_checker_report(self,
                           kr_error_new(KR_ERROR_LIMIT, self->use != NULL ? self->use->span : span,
                                        _("this passes the limit of nesting 500 deep")));
}

gboolean
kr_checker_spend(KrChecker *self, KrSpan span, guint64 effort)
{
  GError *error = NULL;
  const guint64 before = self->effort;
  self->effort += effort;
  if (self->effort > (guint64)self->program->source->length + MOST_EFFORT_BEYOND_TEXT)
    error =
        kr_error_new(KR_ERROR_LIMIT, self->use != NULL ? self->use->span : span,
                     _("loops and abbreviations here expand past the limit of 10 million terms"));
  else if (before / 4096 != self->effort / 4096)
    kr_watch_check(self->watch, &error);
  if (error != NULL)
    kr_checker_report(self, error);
  return !self->is_stopped;
}
