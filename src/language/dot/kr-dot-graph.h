/* A DOT file as libcgraph parsed it, with defaults applied and subgraphs written out. */
#pragma once

#include "language/kr-source.h"
#include "logic/kr-watch.h"

typedef struct {
  const char *key;
  const char *value;
  gboolean is_html;
} KrDotAttribute;

typedef struct KrDotItem KrDotItem;
struct KrDotItem {
  const char *name; /* of a node */
  KrSpan span;      /* of a node: where its name is first found */
  guint tail;       /* of an edge: nodes, by index */
  guint head;
  GArray *attributes;
};

typedef struct {
  KrSource *source;
  GString *records; /* holds the strings */
  gboolean is_directed;
  KrDotItem *whole;
  GPtrArray *nodes;
  GPtrArray *edges;
} KrDotGraph;

KrDotGraph *kr_dot_graph_new(const KrSource *source, const KrWatch *watch, GError **error);
void kr_dot_graph_free(KrDotGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrDotGraph, kr_dot_graph_free)

/* NULL if it is not set. */
const KrDotAttribute *kr_dot_find(const KrDotItem *item, const char *key);
/* "" if it is not set. */
const char *kr_dot_get(const KrDotItem *item, const char *key);
/* libcgraph keeps no places, so this is the first line that names both ends. */
KrSpan kr_dot_locate_edge(const KrDotGraph *graph, const KrDotItem *edge);
