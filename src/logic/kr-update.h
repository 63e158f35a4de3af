/* What changes a model, as an expression. An update is one of:
 *
 *   a formula            its public announcement
 *   KR_EXPR_REVEAL       args: a group (or KR_EXPR_EVERYONE), and the value that its members learn
 *   KR_EXPR_DO           the product with an action; `whisper` is one too
 *   KR_EXPR_MINIMIZE     merges bisimilar worlds
 *   KR_EXPR_REACHABLE    keeps the worlds that links lead to from the actual ones
 *
 * A step of a story is any of these, and the leading arguments of KR_EXPR_AFTER any of the first
 * three. All that an update mentions is evaluated in the model before it. */
#pragma once

#include "logic/kr-relation.h"

/* As an action's choice: any event whose precondition holds. */
#define KR_EVERY_EVENT (-1)

/* Constructors take over their expressions, and empty their lists. */
KrExpr *kr_update_new_reveal(KrSpan span, KrExpr *group, KrExpr *value);
/* @domain is the variable's set, to be evaluated at the new world. */
KrExpr *kr_change_new(KrSpan span, guint variable, KrExpr *value, KrExpr *domain);
KrExpr *kr_event_new(KrSpan span, const char *name, KrExpr *precondition, GPtrArray *changes);
/* @relations has a KrRelation over the events for each agent, then one for any declared later. */
KrExpr *kr_action_new(KrSpan span, KrExpr *choice, GPtrArray *events, const GPtrArray *relations);
/* The events are `told`, which is chosen, and `skip`. @listeners is a set of agents. */
KrExpr *kr_action_new_whisper(KrSpan span, KrExpr *formula, KrValue listeners, guint n_agents);

/* The events that @agent considers possible when @event happens, as a set of their numbers. */
KrValue kr_action_possible(const KrExpr *action, guint agent, guint event);
/* The same for all events: a partition if it is an equivalence. */
KrRelation *kr_action_relation(const KrExpr *action, guint agent);
gboolean kr_action_has_changes(const KrExpr *action);

static inline gboolean
kr_update_is_announcement(const KrExpr *update)
{
  return update->kind < KR_EXPR_REVEAL;
}

/* The number of the event that happens, or KR_EVERY_EVENT. It is a constant, unless the event's
 * index depends on the world. */
static inline const KrExpr *
kr_action_choice(const KrExpr *action)
{
  return action->args[0];
}

static inline guint
kr_action_n_events(const KrExpr *action)
{
  return action->n_args - 1;
}

/* A KR_EXPR_EVENT. Its args are the precondition, then a KR_EXPR_CHANGE for each variable set. */
static inline const KrExpr *
kr_action_event(const KrExpr *action, guint event)
{
  return action->args[1 + event];
}

static inline const KrExpr *
kr_action_precondition(const KrExpr *action, guint event)
{
  return kr_action_event(action, event)->args[0];
}

static inline const char *
kr_action_event_name(const KrExpr *action, guint event)
{
  return g_quark_to_string((GQuark)kr_action_event(action, event)->value);
}
