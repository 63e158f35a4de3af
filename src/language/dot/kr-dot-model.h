/* The model that a DOT graph is taken to show. Its names are ready for the .kripke language. */
#pragma once

#include "language/dot/kr-dot-graph.h"

typedef struct {
  const KrDotItem *node;
  char *name;
  char *values; /* as after "world u:" */
  gboolean is_actual;
} KrDotWorld;

typedef struct {
  const KrDotItem *edge;
  guint from; /* worlds, by index */
  guint to;
  gboolean is_two_way;
  GPtrArray *agents; /* their names */
} KrDotLink;

typedef struct {
  const KrDotGraph *graph;
  gboolean is_declared; /* the file has kripke_declarations, so nothing is guessed */
  GArray *worlds;
  GArray *links;
  GPtrArray *agents;
  GPtrArray *atoms;
  GString *declarations; /* of variables that are not Boolean, or all that the file declares */
  gboolean is_s5;
  GHashTable *names;    /* of all kinds, so far */
  GPtrArray *renamings; /* as "old → new" */
  GPtrArray *remarks;   /* further assumptions, as sentences */
} KrDotModel;

KrDotModel *kr_dot_model_new(const KrDotGraph *graph, GError **error);
void kr_dot_model_free(KrDotModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrDotModel, kr_dot_model_free)

/* The steps of kr_dot_model_new(). Agents choose their names first, and worlds last. */
gboolean kr_dot_model_read_links(KrDotModel *model, GError **error);
gboolean kr_dot_model_read_worlds(KrDotModel *model, GError **error);
/* A new name as near @wanted as may be; @prefix goes before it if it must. The model owns it. */
const char *kr_dot_model_claim_name(KrDotModel *model, const char *wanted, const char *prefix);
/* An attribute that holds .kripke text, on one line. */
char *kr_dot_get_code(const KrDotItem *item, const char *key);
