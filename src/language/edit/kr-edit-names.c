/* Declaring, renaming and removing agents and variables. */
#include <glib/gi18n.h>
#include <string.h>

#include "language/edit/kr-editing.h"
#include "language/edit/kr-lines.h"

#define LONGEST_EXTENDED_LINE 90

gboolean
kr_editing_check_new_name(KrEditing *self, const char *name)
{
  g_autoptr(KrSource) source = kr_source_new_typed(name);
  g_autoptr(GStringChunk) strings = g_string_chunk_new(64);
  g_autoptr(GArray) tokens = kr_lex(source, 0, source->length, strings);
  const KrToken *word = &g_array_index(tokens, KrToken, 0);
  if (!word->is_word || word->span.start > 0 || word->span.end < source->length)
    return kr_editing_fail(
        self,
        _("a name is one word of letters, digits and ‘_’, which does not begin with a digit"));
  return !kr_editing_uses_name(self, word->text) ||
         kr_editing_fail(self, _("‘%s’ is already in use; choose another name"), name);
}

/* Adds @binding to the last line of @kind, if that is short, has no domain and is above the worlds.
 */
static void
declare(KrEditing *self, KrTokenKind kind, const char *binding, const char *domain)
{
  const KrSection section = kind == KR_TOKEN_AGENTS ? KR_SECTION_AGENTS : KR_SECTION_VARIABLES;
  const guint32 last = kr_program_last_in_section(self->program, section);
  KR_EDITING_FOREACH (statement, self, kind) {
    if (statement->span.start == last && statement->value == NULL && domain == NULL &&
        statement->span.end - last < LONGEST_EXTENDED_LINE) {
      g_autofree char *more = g_strconcat(", ", binding, NULL);
      kr_patch_insert(self->patch, statement->span.end, more);
      return;
    }
  }
  g_autofree char *line =
      g_strdup_printf("%s %s%s%s\n", kr_token_spelling(kind), binding, domain != NULL ? " in " : "",
                      domain != NULL ? domain : "");
  kr_patch_add_lines(self->patch, section, line);
}

gboolean
kr_editing_declare_agent(KrEditing *self, const char *binding)
{
  declare(self, KR_TOKEN_AGENTS, binding, NULL);
  return kr_editing_commit(self);
}

gboolean
kr_editing_add_agent(KrEditing *self, const char *name)
{
  return kr_editing_check_new_name(self, name) && kr_editing_declare_agent(self, name);
}

/* What a world's line needs for the new variables. A model without worlds tells which they are. */
static char *
find_new_settings(KrEditing *self, const char *binding, const char *domain)
{
  g_autoptr(GString) text = g_string_new(NULL);
  const GPtrArray *statements = kr_program_statements(self->program);
  const guint32 last = kr_program_last_in_section(self->program, KR_SECTION_VARIABLES);
  for (guint i = 0; i < statements->len; i++) {
    const KrStatement *statement = statements->pdata[i];
    g_autofree char *line =
        statement->span.start <= last
            ? kr_program_dup_text(self->program, kr_program_extent(self->program, statement))
            : NULL;
    if (line != NULL)
      g_string_append_c(g_string_append(text, line), '\n');
  }
  g_string_append_printf(text, "var %s in %s\n", binding, domain);
  g_autoptr(KrProgram) program =
      kr_program_new_from_text(text->str, NULL, self->watch, self->error);
  if (program == NULL)
    return NULL;
  KrEditing bare = {.program = program, .watch = self->watch, .error = self->error};
  const KrSignature *signature = kr_editing_signature(&bare);
  g_autoptr(GPtrArray) values = kr_text_list_new(signature->variables->len);
  if (!kr_editing_complete_values(&bare, values))
    return NULL;
  GString *settings = g_string_new(NULL);
  for (guint v = 0; v < values->len; v++) {
    g_autofree char *setting = kr_lines_format_setting(signature, v, values->pdata[v]);
    if (setting[0] != '\0' &&
        !g_ptr_array_find_with_equal_func(kr_editing_signature(self)->variables,
                                          signature->variables->pdata[v], g_str_equal, NULL))
      g_string_append_printf(settings, ", %s", setting);
  }
  return g_string_free(settings, FALSE);
}

gboolean
kr_editing_declare_variable(KrEditing *self, const char *binding, const char *domain)
{
  g_autofree char *settings =
      domain != NULL ? find_new_settings(self, binding, domain) : g_strdup("");
  if (settings == NULL)
    return FALSE;
  KR_EDITING_FOREACH (world, self, KR_TOKEN_WORLD) {
    if (settings[0] != '\0') {
      settings[0] = world->items->len > 0 ? ',' : ':';
      kr_patch_insert(self->patch, world->span.end, settings);
    }
  }
  declare(self, KR_TOKEN_VAR, binding, domain);
  return kr_editing_commit(self);
}

gboolean
kr_editing_add_variable(KrEditing *self, const char *name, const char *values)
{
  if (!kr_editing_check_new_name(self, name))
    return FALSE;
  if (values[0] == '\0')
    return kr_editing_declare_variable(self, name, NULL);
  /* "red, green" needs braces; "1..5", "{1, 2}" and "subsets(S, 2)" are sets as they stand. */
  const KrSymbol *symbol = g_hash_table_lookup(self->program->globals, values);
  const gboolean is_set =
      strstr(values, "..") != NULL || values[0] == '{' || g_str_has_prefix(values, "subsets(") ||
      (symbol != NULL && symbol->value != NULL && symbol->value->type->kind == KR_TYPE_SET);
  g_autofree char *domain = g_strdup_printf(is_set ? "%s" : "{%s}", values);
  return kr_editing_check_expression(self, domain) &&
         kr_editing_declare_variable(self, name, domain);
}

/* "ab" in C_ab, when one of its letters is @name. */
static char *
rename_run_together(const KrEditing *self, const KrSyntax *group, const char *name,
                    const char *new_name)
{
  if (group == NULL || group->kind != KR_SYNTAX_NAME ||
      g_hash_table_contains(self->program->globals, group->text) ||
      strstr(group->text, name) == NULL)
    return NULL;
  g_autoptr(GString) set = g_string_new(NULL);
  for (const char *at = group->text; *at != '\0'; at = g_utf8_next_char(at)) {
    char letter[8] = {0};
    const KrSymbol *symbol =
        g_hash_table_lookup(self->program->globals, g_utf8_strncpy(letter, at, 1));
    if (symbol == NULL || symbol->kind != KR_SYMBOL_AGENT)
      return NULL;
    g_string_append_printf(set, "%s%s", set->len > 0 ? ", " : "{",
                           g_str_equal(letter, name) ? new_name : letter);
  }
  return g_strconcat(set->str, "}", NULL);
}

/* Bound names of the same spelling are renamed too, which is harmless as the new name is unused. */
gboolean
kr_editing_rename(KrEditing *self, const char *name, const char *new_name)
{
  if (g_str_equal(name, new_name))
    return TRUE;
  if (!kr_editing_check_new_name(self, new_name))
    return FALSE;
  const KrTree *tree = self->program->tree;
  g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL); /* where the names begin */
  for (guint i = 0; i < tree->all_statements->len; i++) {
    const KrStatement *statement = tree->all_statements->pdata[i];
    if (statement->kind == KR_TOKEN_LOGIC || statement->kind == KR_TOKEN_LAYOUT)
      g_hash_table_add(done, GUINT_TO_POINTER(statement->value->span.start));
  }
  for (guint i = 0; i < tree->nodes->len; i++) {
    const KrSyntax *node = tree->nodes->pdata[i];
    g_autofree char *text = node->kind == KR_SYNTAX_MODAL
                                ? rename_run_together(self, node->extra, name, new_name)
                                : NULL;
    if (text != NULL)
      node = node->extra;
    else if ((node->kind == KR_SYNTAX_NAME || node->kind == KR_SYNTAX_BINDING) &&
             g_strcmp0(node->text, name) == 0)
      text = g_strdup(new_name);
    if (text == NULL || !g_hash_table_add(done, GUINT_TO_POINTER(node->span.start)))
      continue;
    /* "Ka p" */
    if (node->span.start > 0 && g_ascii_isalpha(self->program->source->text[node->span.start - 1]))
      kr_patch_insert(self->patch, node->span.start, "_");
    kr_patch_replace(self->patch, node->span, text);
  }
  return kr_editing_commit(self);
}

static gboolean
unlink_agents(KrEditing *self, const KrSymbol *symbol)
{
  const gboolean is_family = symbol->kind == KR_SYMBOL_AGENT_FAMILY;
  g_autoptr(GPtrArray) wanted = kr_editing_new_wanted(self);
  for (guint i = 0; i < (is_family ? symbol->members->len : 1); i++)
    wanted->pdata[(is_family ? (const KrExpr *)symbol->members->pdata[i] : symbol->value)->value] =
        kr_links_new();
  return kr_editing_set_links(self, wanted);
}

static void
unset_variables(KrEditing *self, const KrSymbol *symbol)
{
  g_autoptr(GPtrArray) values = kr_text_list_new(kr_editing_signature(self)->variables->len);
  g_autofree gboolean *is_removed = g_new0(gboolean, values->len + 1);
  kr_expr_mark_variables(symbol->value, is_removed);
  for (guint v = 0; v < values->len; v++)
    values->pdata[v] = is_removed[v] ? g_strdup("") : NULL;
  KR_EDITING_FOREACH (world, self, KR_TOKEN_WORLD)
    kr_editing_patch_values(self, world, values);
}

gboolean
kr_editing_remove(KrEditing *self, const char *name)
{
  const KrSymbol *symbol = g_hash_table_lookup(self->program->globals, name);
  if (symbol == NULL || symbol->kind > KR_SYMBOL_VARIABLE)
    return kr_editing_fail(self, _("the model no longer has ‘%s’"), name);
  const KrTokenKind kind = symbol->kind == KR_SYMBOL_VARIABLE ? KR_TOKEN_VAR : KR_TOKEN_AGENTS;
  if (kind == KR_TOKEN_VAR)
    unset_variables(self, symbol);
  else if (!unlink_agents(self, symbol))
    return FALSE;
  KR_EDITING_FOREACH (statement, self, kind) {
    g_autoptr(GPtrArray) texts = kr_text_list_new(statement->names->len);
    for (guint i = 0; i < texts->len; i++)
      texts->pdata[i] = g_str_equal(((const KrSyntax *)statement->names->pdata[i])->text, name)
                            ? g_strdup("")
                            : NULL;
    if (!kr_patch_change_list(self->patch, statement->names, texts))
      kr_patch_remove_statement(self->patch, statement);
  }
  return kr_editing_commit(self);
}
