#include "language/kr-lint.h"

#include <glib/gi18n.h>

#include "language/kr-translation.h"

#define MOST_WARNINGS 20

static GHashTable *
list_used_names(const KrProgram *program)
{
  GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < program->tree->nodes->len; i++) {
    const KrSyntax *node = program->tree->nodes->pdata[i];
    if (node->kind != KR_SYNTAX_BINDING && node->text != NULL && node->op != KR_TOKEN_STRING)
      g_hash_table_add(names, (gpointer)node->text);
  }
  return names;
}

/* The first of a symbol's agents who has no `sees` and no comment that says so; or NULL. */
static const char *
find_blind_agent(const KrProgram *program, const KrSymbol *symbol)
{
  const guint n = symbol->members != NULL ? symbol->members->len : 1;
  for (guint i = 0; i < n; i++) {
    const KrExpr *agent = symbol->members != NULL ? symbol->members->pdata[i] : symbol->value;
    const char *name = program->description->signature.agents->pdata[agent->value];
    g_autofree char *admission = g_strconcat(name, " sees nothing", NULL);
    if (((GArray *)program->sights->pdata[agent->value])->len == 0 &&
        strstr(program->source->text, admission) == NULL)
      return name;
  }
  return NULL;
}

/* In such a story it is usual to begin with agents who know nothing. */
static gboolean
has_private_steps(const KrProgram *program)
{
  const GPtrArray *statements = program->tree->all_statements;
  for (guint i = 0; i < statements->len; i++) {
    const KrTokenKind kind = ((const KrStatement *)statements->pdata[i])->kind;
    if (kind == KR_TOKEN_REVEAL || kind == KR_TOKEN_WHISPER || kind == KR_TOKEN_ACTION)
      return TRUE;
  }
  return FALSE;
}

void
kr_lint(const KrProgram *program, GPtrArray *warnings)
{
  /* The advice is in terms of .kripke statements. */
  if (kr_source_get_format(program->source) != KR_SOURCE_KRIPKE)
    return;
  const KrDescription *description = program->description;
  const gboolean needs_sights =
      description->drawn == NULL && description->domains->len > 0 && !has_private_steps(program);
  const KrScope scope = kr_program_scope(program, NULL);
  g_autoptr(GPtrArray) symbols = kr_scope_list(&scope);
  g_autoptr(GHashTable) used = list_used_names(program);
  for (guint i = 0; i < symbols->len && warnings->len < MOST_WARNINGS; i++) {
    const KrSymbol *symbol = symbols->pdata[i];
    const gboolean is_agent =
        symbol->kind == KR_SYMBOL_AGENT || symbol->kind == KR_SYMBOL_AGENT_FAMILY;
    const char *blind = is_agent && needs_sights ? find_blind_agent(program, symbol) : NULL;
    if (blind != NULL)
      g_ptr_array_add(warnings,
                      kr_error_new(KR_ERROR_WARNING, symbol->span,
                                   _("‘%s’ sees nothing, and so tells no worlds apart; if that is "
                                     "meant, say so in a comment: ‘# %s sees nothing’"),
                                   blind, blind));
    if (symbol->kind == KR_SYMBOL_VARIABLE && !g_hash_table_contains(used, symbol->name))
      g_ptr_array_add(warnings, kr_error_new(KR_ERROR_WARNING, symbol->span,
                                             _("the variable ‘%s’ is never used"), symbol->name));
  }
}
