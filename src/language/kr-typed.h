/* A formula or statement typed beside a file, checked against it. Immutable. */
#pragma once

#include "language/kr-program.h"

typedef struct {
  KrSource *source;
  KrTree *tree;
  KrInstruction *instruction;
  const KrStatement *action; /* declared in the text, before the instruction; or NULL */
  char *markup;              /* a formula as it was understood, in Pango markup */
} KrTyped;

/* Where in a story it is typed. */
typedef struct {
  const KrProgram *program;
  KrSymbol *locals;
  gboolean has_found;
} KrTypedContext;

/* @kind is ANNOUNCE or ASK. An announcement is made by @speaker, unless that is KR_OUTSIDER or
 * the text is a whole step, such as "a says p", "reveal x to a", or an action's declaration
 * with a `do` on the next line. Adds errors to @problems. */
KrTyped *kr_typed_new_formula(const KrSource *source, KrTokenKind kind, int speaker,
                              const KrTypedContext *context, KrWatch *watch, GPtrArray *problems);
/* For one `search` or `plan`. */
KrTyped *kr_typed_new_statement(const KrSource *source, const KrTypedContext *context,
                                KrWatch *watch, GPtrArray *problems);
KrTyped *kr_typed_ref(const KrTyped *typed);
void kr_typed_unref(KrTyped *typed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrTyped, kr_typed_unref)
