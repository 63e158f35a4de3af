#include "session/kr-utterance.h"

#include <glib/gi18n.h>

#include "language/edit/kr-lines.h"
#include "logic/kr-product.h"

KrUtterance *
kr_utterance_new(int speaker, const char *formula, const char *caption)
{
  KrUtterance *self = g_new(KrUtterance, 1);
  *self = (KrUtterance){speaker, g_strdup(formula),
                        caption != NULL && *caption != '\0' ? g_strdup(caption) : NULL};
  return self;
}

KrUtterance *
kr_utterance_copy(const KrUtterance *self)
{
  return kr_utterance_new(self->speaker, self->formula, self->caption);
}

void
kr_utterance_free(KrUtterance *self)
{
  g_free(self->formula);
  g_free(self->caption);
  g_free(self);
}

GPtrArray *
kr_utterance_list_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)kr_utterance_free);
}

static KrTyped *
read_utterance(const KrUtterance *self, const KrStep *step, KrWatch *watch, GError **error)
{
  g_autoptr(KrSource) source = kr_source_new_typed(self->formula);
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  const KrTypedContext context = kr_step_context(step);
  const gboolean has_speaker = self->speaker < (int)kr_model_signature(step->model)->agents->len;
  if (!has_speaker)
    g_ptr_array_add(problems, kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN,
                                           _("this model does not have that speaker")));
  g_autoptr(KrTyped) typed = has_speaker
                                 ? kr_typed_new_formula(source, KR_TOKEN_ANNOUNCE, self->speaker,
                                                        &context, watch, problems)
                                 : NULL;
  if (typed == NULL) {
    g_propagate_error(error, g_ptr_array_steal_index(problems, 0));
    return NULL;
  }
  if (self->caption != NULL)
    typed->instruction->caption = g_string_chunk_insert(typed->tree->strings, self->caption);
  return g_steal_pointer(&typed);
}

KrStep *
kr_utterance_make(const KrUtterance *self, const KrStep *step, KrWatch *watch, GError **error)
{
  g_autoptr(KrTyped) typed = read_utterance(self, step, watch, error);
  return typed != NULL ? kr_step_new_typed(step, typed, watch, error) : NULL;
}

guint64
kr_utterance_measure(const KrUtterance *self, const KrStep *step, KrWatch *watch, GError **error)
{
  g_autoptr(KrTyped) typed = read_utterance(self, step, watch, error);
  if (typed == NULL)
    return G_MAXUINT64;
  g_autoptr(KrExpr) update =
      kr_expr_substitute(typed->instruction->expr, KR_SLOT_FOUND, step->found);
  guint64 n_worlds = 0;
  if (update->kind == KR_EXPR_DO && !kr_model_is_symbolic(step->model))
    return kr_product_measure(step->model, update, &n_worlds, watch, error) ? n_worlds
                                                                            : G_MAXUINT64;
  g_autoptr(KrModel) after = kr_model_update(step->model, update, watch, error);
  return after != NULL ? kr_count_clamp(after->count) : G_MAXUINT64;
}

char *
kr_step_write_statement(const KrStep *step)
{
  g_autoptr(KrSource) source = kr_source_new_typed(step->instruction->shown);
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  g_autoptr(GArray) tokens = kr_lex(source, 0, source->length, strings);
  GString *text = g_string_new(NULL);
  if (step->typed != NULL && step->typed->action != NULL) {
    const guint32 start = step->typed->action->span.start;
    g_autofree char *action =
        g_strndup(step->typed->source->text + start, step->instruction->span.start - start);
    g_string_append_printf(text, "%s\n", g_strchomp(action));
  }
  /* Token by token, since a comment in what was typed would swallow the caption. */
  guint32 end = 0;
  for (const KrToken *token = (KrToken *)tokens->data; token->kind != KR_TOKEN_END; token++) {
    if (token->kind == KR_TOKEN_NEWLINE)
      continue;
    g_string_append(text, token->span.start > end ? " " : "");
    end = token->span.end;
    g_string_append_len(text, source->text + token->span.start, end - token->span.start);
  }
  if (step->instruction->caption != NULL)
    kr_lines_append_quoted(g_string_append_c(text, ' '), step->instruction->caption);
  return g_string_free(text, FALSE);
}

gboolean
kr_formula_check(const char *text, const KrStep *step, KrWatch *watch, GError **error)
{
  g_autoptr(KrSource) source = kr_source_new_typed(text);
  g_autoptr(GPtrArray) problems = kr_error_list_new();
  const KrTypedContext context = kr_step_context(step);
  g_autoptr(KrTyped) typed =
      kr_typed_new_formula(source, KR_TOKEN_EXPECT, KR_OUTSIDER, &context, watch, problems);
  if (typed == NULL)
    g_propagate_error(error, g_ptr_array_steal_index(problems, 0));
  return typed != NULL;
}

static const char *
describe_action(const KrStep *step)
{
  if (step->instruction->kind == KR_TOKEN_WHISPER)
    return step->was_false
               ? _("What is whispered is false at the actual world, so no actual world is left.")
               : NULL;
  if (step->count == 0)
    return _("This action leaves no world: none of its events can happen anywhere.");
  return step->was_false
             ? _("This action cannot happen at the actual world, so no actual world is left.")
             : NULL;
}

static const char *
describe_announcement(const KrStep *step)
{
  const gboolean is_infinite = kr_model_is_infinite(step->model);
  if (step->count == 0)
    return is_infinite ? _("This announcement leaves no world in the window.")
                       : _("This announcement leaves no world: it is false everywhere.");
  if (step->was_false)
    return _("This announcement is false at the actual world, so it removes that world too.");
  if (step->is_idle)
    return is_infinite ? _("This announcement changes nothing in the window.")
                       : _("This announcement changes nothing: it is already true in every world.");
  return NULL;
}

const char *
kr_describe_effect(const KrStep *step)
{
  if (step->parent == NULL || step->parent->count == 0)
    return NULL;
  switch (step->instruction->kind) {
  case KR_TOKEN_ANNOUNCE:
    return describe_announcement(step);
  case KR_TOKEN_REVEAL:
    if (kr_model_is_infinite(step->model))
      return step->is_idle ? _("This reveal changes nothing in the window.") : NULL;
    return step->is_idle ? _("This reveal changes nothing: those who are told knew it already.")
                         : NULL;
  case KR_TOKEN_MINIMIZE:
    return step->is_idle ? _("No two worlds are alike, so nothing is merged.") : NULL;
  case KR_TOKEN_KEEP:
    if (step->count == 0)
      return _("No actual world is left, so no world can be reached.");
    return step->is_idle ? _("Every world can be reached from an actual one, so all stay.") : NULL;
  default:
    return describe_action(step);
  }
}

char *
kr_describe_typed_error(const GError *error, const KrProgram *program, const char *typed)
{
  const KrSpan span = kr_error_get_span(error);
  if (span.origin == KR_ORIGIN_FILE)
    return g_strdup_printf(_("Line %u of the file: %s"),
                           kr_source_line_at(program->source, span.start), error->message);
  if (span.origin == KR_ORIGIN_TYPED && span.start <= strlen(typed))
    return g_strdup_printf(_("Column %ld: %s"), g_utf8_strlen(typed, span.start) + 1,
                           error->message);
  return g_strdup(error->message);
}
