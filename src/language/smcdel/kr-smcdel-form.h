/* The formulas of an SMCDEL file. A pool owns them and holds each once, so equal formulas are the
 * same pointer. */
#pragma once

#include "logic/kr-error.h"
#include "logic/kr-watch.h"

#define KR_DEEPEST_FORM (4 * KR_MAX_NESTING)

typedef enum {
  KR_FORM_CONSTANT, /* value */
  KR_FORM_VARIABLE, /* value: its number */
  KR_FORM_NOT,
  KR_FORM_AND,
  KR_FORM_OR,
  KR_FORM_XOR,
  KR_FORM_IFF,   /* grouped from the left */
  KR_FORM_CHAIN, /* grouped from the left: a formula, then links */
  KR_FORM_LINK,  /* value: OR or XOR, which joins its one argument to the chain so far */
  KR_FORM_IMPLIES,
  KR_FORM_ONE_OF,
  KR_FORM_FORALL, /* value: the variable */
  KR_FORM_EXISTS,
  /* The rest are not Boolean. */
  KR_FORM_AGENT, /* value: its place in OBS */
  KR_FORM_KNOWS, /* these three: value is TRUE for "whether"; args: a formula, then agents */
  KR_FORM_COMMON,
  KR_FORM_DISTRIBUTED,
  KR_FORM_ANNOUNCEMENT, /* value: KrAnnouncementFlags; args: a formula, then the agents told */
  KR_FORM_AFTER,        /* announcements, then a formula */
} KrFormKind;

typedef enum {
  KR_ANNOUNCEMENT_DIAMOND = 1 << 0,
  KR_ANNOUNCEMENT_WHETHER = 1 << 1,
} KrAnnouncementFlags;

typedef struct KrForm KrForm;
struct KrForm {
  KrFormKind kind;
  gint64 value;
  guint hash;
  guint32 size; /* as a tree, counted no further than the limit on expansion */
  guint32 depth;
  guint32 n_binders; /* the most quantified variables that any part lies under */
  gboolean is_boolean;
  guint n_args;
  const KrForm *args[];
};

typedef GHashTable KrFormPool;

KrFormPool *kr_form_pool_new(void);
const KrForm *kr_form_new(KrFormPool *pool, KrFormKind kind, gint64 value,
                          const KrForm *const *args, guint n_args);
/* The same, except that a connective with one argument is that argument. */
const KrForm *kr_form_join(KrFormPool *pool, KrFormKind kind, const GPtrArray *args);
const KrForm *kr_form_constant(KrFormPool *pool, gboolean truth);
/* Cancels a double negation. */
const KrForm *kr_form_negate(KrFormPool *pool, const KrForm *form);

/* The rest take Boolean formulas. */

/* FORALL or EXISTS over @variables, which are gint64. Trying every value doubles the work with
 * each variable, so past the first few they are eliminated wherever that keeps the formula small.
 */
const KrForm *kr_form_quantify(KrFormPool *pool, KrFormKind kind, const GArray *variables,
                               const KrForm *body, KrWatch *watch, GError **error);
/* The truth value where just @truths, a set of gint64, are true; meaningless once @watch fails. */
gboolean kr_form_holds(const KrForm *form, GHashTable *truths, const KrWatch *watch);
