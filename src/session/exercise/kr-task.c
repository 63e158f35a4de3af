#include "session/exercise/kr-task.h"

#include <glib/gi18n.h>

#include "language/exercise/kr-sketch.h"
#include "language/kr-printer.h"
#include "logic/kr-update.h"
#include "session/exercise/kr-samples.h"

#define MOST_MADE 200
#define MOST_ABBREVIATIONS 6

static GPtrArray *
new_list(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)kr_task_unref);
}

static KrTask *
add_task(GPtrArray *tasks, const KrStep *step, const KrInstruction *instruction, KrValue found)
{
  const KrExercise *exercise = instruction->exercise;
  KrTask *self = g_atomic_rc_box_new(KrTask);
  *self = (KrTask){.kind = exercise != NULL ? exercise->kind : KR_EXERCISE_PREDICT,
                   .name = exercise != NULL ? g_strdup(exercise->name)
                                            : g_strdup_printf("%u", tasks->len + 1),
                   .step = kr_step_ref(step),
                   .found = found,
                   .instruction = instruction,
                   .exercise = exercise,
                   .lead_in = g_array_new(FALSE, FALSE, sizeof(KrEvent))};
  g_ptr_array_add(tasks, self);
  return self;
}

/* The task's step keeps alive the steps that lead to it, and only those are taken. */
static void
add_lead_in(KrTask *self, const KrStory *story, guint first, guint end)
{
  for (guint i = first; i < end; i++) {
    const KrEvent *event = kr_story_event(story, i);
    if ((event->kind == KR_EVENT_NOTE || event->kind == KR_EVENT_STEP) &&
        event->instruction != NULL && kr_step_descends_from(self->step, event->step))
      g_array_append_vals(self->lead_in, event, 1);
  }
}

GPtrArray *
kr_tasks_list_written(const KrStory *story)
{
  GPtrArray *tasks = new_list();
  KrValue found = 0;
  for (guint i = 0, told = 0; i < story->events->len; i++) {
    const KrEvent *event = kr_story_event(story, i);
    if (event->answer != NULL && event->answer->announcements != NULL)
      found = event->answer->count;
    if (event->kind == KR_EVENT_EXERCISE) {
      add_lead_in(add_task(tasks, event->step, event->instruction, found), story, told, i);
      told = i;
    }
  }
  return tasks;
}

static gboolean
is_worth_asking(const KrAnswer *answer)
{
  return answer != NULL && answer->announcements == NULL && answer->verdict != KR_VERDICT_NONE &&
         answer->has_count && answer->step->count > 1 &&
         (answer->instruction->expr->uses & KR_USES_WORLD);
}

GPtrArray *
kr_tasks_make_from_story(const KrStory *story)
{
  GPtrArray *tasks = new_list();
  for (guint i = 0; i < story->events->len && tasks->len < MOST_MADE; i++) {
    const KrEvent *event = kr_story_event(story, i);
    const KrStep *step = event->step;
    if (kr_model_is_symbolic(step->model))
      continue;
    if (event->kind == KR_EVENT_STEP && step->parent != NULL && step->parent->count > 0 &&
        !kr_model_is_symbolic(step->parent->model) &&
        kr_update_is_announcement(step->instruction->expr))
      add_task(tasks, step->parent, step->instruction, step->found_before);
    else if (is_worth_asking(event->answer))
      add_task(tasks, step, event->instruction, event->answer->found);
  }
  return tasks;
}

KrTask *
kr_task_ref(const KrTask *self)
{
  return g_atomic_rc_box_acquire((KrTask *)self);
}

static void
clear_task(gpointer data)
{
  KrTask *self = data;
  g_free(self->name);
  kr_step_unref(self->step);
  g_array_unref(self->lead_in);
}

void
kr_task_unref(KrTask *self)
{
  g_atomic_rc_box_release_full(self, clear_task);
}

guint
kr_task_count_formulas(const KrTask *self)
{
  return self->exercise != NULL ? self->exercise->n_formulas : 1;
}

const KrInstruction *
kr_task_get_formula(const KrTask *self, guint index)
{
  return self->exercise != NULL ? self->instruction->body->pdata[index] : self->instruction;
}

KrPhrase *
kr_task_get_phrase(const KrTask *self, guint index)
{
  return kr_phrase_new(self->step->program, NULL, kr_task_get_formula(self, index), self->found);
}

KrExpr *
kr_task_get_expr(const KrTask *self, guint index)
{
  return kr_expr_substitute(kr_task_get_formula(self, index)->expr, KR_SLOT_FOUND, self->found);
}

gboolean
kr_task_check_is_listed(const KrTask *self, GError **error)
{
  return !kr_model_is_symbolic(self->step->model) ||
         kr_fail(error, KR_ERROR_LIMIT, KR_NO_SPAN,
                 _("an exercise needs a model whose worlds are listed; make this one smaller"));
}

gboolean
kr_task_asks_for_removal(const KrTask *self)
{
  return self->kind == KR_EXERCISE_PREDICT &&
         kr_task_get_formula(self, 0)->kind == KR_TOKEN_ANNOUNCE;
}

static int
find_speaker(const KrInstruction *instruction)
{
  return instruction->speakers->len > 0 ? (int)g_array_index(instruction->speakers, guint, 0)
                                        : KR_OUTSIDER;
}

int
kr_task_get_speaker(const KrTask *self)
{
  return find_speaker(self->kind == KR_EXERCISE_PREDICT ? kr_task_get_formula(self, 0)
                                                        : self->instruction);
}

gboolean
kr_task_is_s5(const KrTask *self)
{
  if (self->exercise != NULL && self->exercise->logic != KR_LOGIC_OF_MODEL)
    return self->exercise->logic == KR_LOGIC_S5;
  return kr_space_is_s5(self->step->model->space);
}

char *
kr_task_write_instruction(const KrTask *self)
{
  const int speaker = kr_task_get_speaker(self);
  const char *name =
      speaker != KR_OUTSIDER ? kr_model_signature(self->step->model)->agents->pdata[speaker] : NULL;
  switch (self->kind) {
  case KR_EXERCISE_PREDICT:
    if (!kr_task_asks_for_removal(self))
      return g_strdup(_("Pick the worlds where this is true:"));
    return name != NULL ? g_strdup_printf(_("Pick the worlds that go when %s says:"), name)
                        : g_strdup(_("Pick the worlds that go when this is announced:"));
  case KR_EXERCISE_FORMALISE:
    return g_strdup(_("Write a formula that says:"));
  case KR_EXERCISE_ACHIEVE:
    return name != NULL
               ? g_strdup_printf(_("Find something that %s can say, after which this holds:"), name)
               : g_strdup(_("Find a true announcement after which this holds:"));
  default:
    return g_strdup(
        kr_task_is_s5(self)
            ? ngettext(
                  "Draw a model with this true at its actual world:",
                  "Draw a model with these true at its actual world:", kr_task_count_formulas(self))
            : ngettext("Draw a model, using arrows, with this true at its actual world:",
                       "Draw a model, using arrows, with these true at its actual world:",
                       kr_task_count_formulas(self)));
  }
}

GStrv
kr_task_list_subjects(const KrTask *self)
{
  g_autoptr(GStrvBuilder) subjects = g_strv_builder_new();
  if (self->kind == KR_EXERCISE_FORMALISE)
    g_strv_builder_add(subjects, self->exercise->sentence);
  for (guint i = 0; i < kr_task_count_formulas(self); i++) {
    const KrInstruction *formula = kr_task_get_formula(self, i);
    g_autofree char *text =
        self->exercise != NULL
            ? g_strdup(formula->written)
            : kr_print_for_reading(formula->syntax, self->step->program, formula->locals);
    g_strv_builder_add(subjects, text);
  }
  return g_strv_builder_end(subjects);
}

static void
collect_abbreviations(const KrScope *scope, const KrSyntax *node, GPtrArray *symbols)
{
  const KrSymbol *symbol = node->kind == KR_SYNTAX_NAME || node->kind == KR_SYNTAX_CALL
                               ? kr_scope_lookup(scope, node->text)
                               : NULL;
  if (symbol != NULL && (symbol->kind == KR_SYMBOL_LET || symbol->kind == KR_SYMBOL_FUNCTION) &&
      symbol->syntax != NULL && !g_ptr_array_find(symbols, symbol, NULL))
    g_ptr_array_add(symbols, (gpointer)symbol);
  for (guint i = 0; i < node->n_children && symbols->len < MOST_ABBREVIATIONS; i++)
    collect_abbreviations(scope, node->children[i], symbols);
}

GStrv
kr_task_list_abbreviations(const KrTask *self)
{
  const KrProgram *program = self->step->program;
  const KrScope scope = kr_program_scope(program, self->instruction->locals);
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
  for (guint i = 0; i < kr_task_count_formulas(self); i++)
    collect_abbreviations(&scope, kr_task_get_formula(self, i)->syntax, symbols);
  for (guint i = 0; i < symbols->len; i++) {
    const KrSymbol *symbol = symbols->pdata[i];
    const guint32 start = symbol->span.start;
    g_autofree char *head =
        g_strndup(program->source->text + start, strcspn(program->source->text + start, "=\n"));
    g_autofree char *meaning = kr_print_for_reading(symbol->syntax, program, NULL);
    g_autofree char *line = g_strconcat(g_strchomp(head), " = ", meaning, NULL);
    g_strv_builder_add(lines, line);
    collect_abbreviations(&scope, symbol->syntax, symbols);
  }
  return g_strv_builder_end(lines);
}

char *
kr_task_write_sketch(const KrTask *self, const char *drawing, guint32 *offset)
{
  const KrProgram *program = self->step->program;
  g_autofree char *preamble =
      kr_sketch_write_preamble(program, self->instruction, kr_task_is_s5(self), FALSE);
  g_autofree char *first = drawing == NULL ? kr_samples_write_first_world(self->step) : NULL;
  if (offset != NULL)
    *offset = (guint32)strlen(preamble);
  return g_strconcat(preamble, drawing != NULL ? drawing : first, "\n", NULL);
}
