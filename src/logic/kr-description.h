/* A model as a file describes it, before any world is listed. Immutable once built. */
#pragma once

#include "logic/kr-expr.h"
#include "logic/kr-signature.h"
#include "logic/kr-table.h"

typedef struct {
  KrExpr *set; /* may use earlier variables; an open range ends at the greatest integer */
  gboolean is_open;
  KrSpan span; /* of the variable's name */
} KrDomain;

typedef struct {
  KrWorld from;
  KrWorld to;
} KrLink;

typedef struct {
  KrSignature signature;
  GArray *domains;   /* KrDomain, one for each variable */
  GPtrArray *where;  /* formulas */
  GPtrArray *actual; /* formulas */
  GPtrArray *sees;   /* for each agent, a list of expressions that are not written as tuples */
  GPtrArray *links;  /* for each agent, an array of KrLink */
  KrTable *drawn;    /* NULL when the model is generated */
  gboolean is_s5;
  gboolean is_infinite;
  KrValue window;
  /* For choosing an engine and an order of variables. */
  GPtrArray *story;       /* the expressions that will be evaluated, and the updates */
  gboolean needs_listing; /* something in it is for the explicit engine alone */
} KrDescription;

KrDescription *kr_description_new(void);
KrDescription *kr_description_ref(const KrDescription *description);
void kr_description_unref(KrDescription *description);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrDescription, kr_description_unref)

/* These take over the name and the domain's set, and return the new number. */
guint kr_description_add_agent(KrDescription *description, char *name);
guint kr_description_add_variable(KrDescription *description, char *name, KrDomain domain);

KrExpr *kr_description_variable(const KrDescription *description, guint variable);

static inline const KrDomain *
kr_description_domain(const KrDescription *description, guint variable)
{
  return &g_array_index(description->domains, KrDomain, variable);
}
