/* A part of a formula as it was written, with the names in force there, so that it can be shown
 * and evaluated by itself. Immutable. */
#pragma once

#include "language/kr-printer.h"
#include "language/kr-typed.h"

typedef struct KrPhrase KrPhrase;
struct KrPhrase {
  KrProgram *program;
  KrTyped *typed;  /* or NULL */
  KrPhrase *whole; /* kept for the nodes that it owns */
  KrTree *made;    /* nodes that are not in the text; or NULL */
  const KrSyntax *node;
  KrSymbol *locals;
  guint horizon;
  KrValue found;
};

/* The formula of @instruction; what an agent says is that the agent knows it. @typed, which may be
 * NULL, owns the instruction. */
KrPhrase *kr_phrase_new(const KrProgram *program, const KrTyped *typed,
                        const KrInstruction *instruction, KrValue found);
/* @node stands in the same scope. A parameter gives way to its argument. */
KrPhrase *kr_phrase_new_part(const KrPhrase *whole, const KrSyntax *node);
/* Both allow NULL. */
KrPhrase *kr_phrase_ref(const KrPhrase *phrase);
void kr_phrase_unref(KrPhrase *phrase);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrPhrase, kr_phrase_unref)

/* With bound variables and arguments filled in. */
char *kr_phrase_print(const KrPhrase *phrase);
/* The same in textbook notation. It checks the phrase, to tell K from Kv. */
char *kr_phrase_print_in(const KrPhrase *phrase, KrNotation notation, KrWatch *watch);
KrExpr *kr_phrase_check(const KrPhrase *phrase, KrWatch *watch, GError **error);
/* For the first part of […]φ, or a step. */
KrExpr *kr_phrase_check_update(const KrPhrase *phrase, KrWatch *watch, GError **error);
/* The set of agents of a modal operator. */
KrExpr *kr_phrase_check_group(const KrPhrase *modal, KrWatch *watch, GError **error);

/* For `whisper` or `do`: the precondition of the event called @event, with the action's arguments
 * in place. NULL without an error if it has none written. */
KrPhrase *kr_phrase_new_precondition(const KrPhrase *update, const char *event, KrWatch *watch,
                                     GError **error);

gboolean kr_phrase_is_abbreviation(const KrPhrase *phrase);
KrPhrase *kr_phrase_unfold(const KrPhrase *abbreviation, KrWatch *watch, GError **error);
/* With the first variable fixed: the quantifier over the others, or the body if there are none.
 * In that case *@guard is the condition, if there is one. */
KrPhrase *kr_phrase_bind(const KrPhrase *quantifier, KrValue value, const KrType *type,
                         KrPhrase **guard);
/* For [α]φ or ⟨α⟩φ. If α begins with a choice, returns a phrase for each option. Otherwise returns
 * the first update and the rest. */
GPtrArray *kr_phrase_split_after(const KrPhrase *after, gboolean *is_choice);

/* The smallest formula around a byte of the text that has a truth value of its own in the model:
 * not one with a bound variable, or after an announcement. NULL outside the phrase. */
KrPhrase *kr_phrase_find_formula(const KrPhrase *phrase, guint32 offset, KrWatch *watch);
