/* An action is drawn, and drawn on, as a stand-in: the text of a drawn model with a world for each
 * event. The event's own text is that world's caption. */
#pragma once

#include "language/kr-program.h"

/* The actions that stand outside any block, as their statements. */
GPtrArray *kr_program_list_actions(const KrProgram *program);
/* NULL if there is none of that name. */
const KrStatement *kr_program_find_action(const KrProgram *program, const char *name);

/* NULL for an action with arguments, indexes, loops or abbreviations of its own. */
char *kr_action_write_stand_in(const KrProgram *program, const KrStatement *action);
/* The braces and statements of the action that an edited stand-in describes. */
char *kr_action_read_stand_in(const KrProgram *stand_in);
/* The declarations that a stand-in begins with, for links written as in @body. */
void kr_action_add_agents(GString *text, const KrProgram *program, const char *body);

/* As written; either is empty if the event has none. */
void kr_event_dup_parts(const KrProgram *program, const KrStatement *event, char **precondition,
                        char **changes);
const KrStatement *kr_action_find_event(const KrStatement *action, const char *name);

static inline const char *
kr_statement_name(const KrStatement *statement)
{
  return ((const KrSyntax *)statement->names->pdata[0])->text;
}
