#include "session/kr-effect.h"

#include <glib/gi18n.h>

char *
kr_describe_change(const KrStep *step)
{
  const KrCount *n_before = step->parent->model->count;
  const KrCount *n_after = step->model->count;
  g_autofree char *before = kr_count_format(n_before);
  g_autofree char *after = kr_count_format(n_after);
  gboolean is_missing = FALSE;
  g_autofree char *kept = kr_count_format_part(n_after, n_before, &is_missing);
  switch (step->instruction->kind) {
  case KR_TOKEN_REVEAL:
    return g_strdup(step->is_idle ? _("Cut no link.") : _("Cut links, and kept every world."));
  case KR_TOKEN_WHISPER:
  case KR_TOKEN_DO:
    return g_strdup_printf(
        ngettext("Made %s world from %s.", "Made %s worlds from %s.", kr_count_plural(n_after)),
        after, before);
  case KR_TOKEN_MINIMIZE:
    return g_strdup_printf(ngettext("Merged %s world into %s.", "Merged %s worlds into %s.",
                                    kr_count_plural(n_before)),
                           before, after);
  default:
    return g_strdup_printf(is_missing ? _("Kept all but %s of %s worlds.")
                                      : ngettext("Kept %s of %s world.", "Kept %s of %s worlds.",
                                                 kr_count_plural(n_before)),
                           kept, before);
  }
}

static const char *
choose_remark(const KrStep *step)
{
  const gboolean is_action = step->instruction->kind == KR_TOKEN_DO;
  if (step->count == 0 && step->instruction->kind != KR_TOKEN_KEEP)
    return is_action ? _("cannot happen anywhere") : _("false everywhere");
  if (step->was_false)
    return is_action ? _("cannot happen at the actual world") : _("false at the actual world");
  return step->is_idle ? _("changes nothing") : NULL;
}

char *
kr_describe_change_briefly(const KrStep *step)
{
  const KrTokenKind kind = step->instruction->kind;
  g_autofree char *before = kr_count_format(step->parent->model->count);
  g_autofree char *after = kr_count_format(step->model->count);
  gboolean is_missing = FALSE;
  g_autofree char *kept =
      kr_count_format_part(step->model->count, step->parent->model->count, &is_missing);
  g_autofree char *effect = NULL;
  if (kind == KR_TOKEN_REVEAL && !step->is_idle)
    effect = g_strdup(_("cuts links"));
  else if (kind == KR_TOKEN_WHISPER || kind == KR_TOKEN_DO)
    effect = g_strdup_printf(_("makes %s from %s"), after, before);
  else if (kind == KR_TOKEN_MINIMIZE && !step->is_idle)
    effect = g_strdup_printf(_("merges %s into %s"), before, after);
  else
    effect = g_strdup_printf(is_missing ? _("keeps all but %s of %s") : _("keeps %s of %s"), kept,
                             before);
  return g_strjoin("\n", effect, choose_remark(step), NULL);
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
kr_describe_origin(const KrStep *step)
{
  if (step->number == KR_NOT_IN_STORY)
    return g_strdup(_("After your try"));
  return step->number == 0 ? g_strdup(_("From the start"))
                           : g_strdup_printf(_("After step %u"), step->number);
}
