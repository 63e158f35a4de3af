/* The lines to draw for a graph, and how each runs. They always generate the true relations. */
#pragma once

#include "layout/kr-geometry.h"
#include "layout/kr-graph.h"

#define KR_MOST_NAMED_AGENTS 6
#define KR_AGENT_LABEL_WIDTH 17.0
#define KR_LOOP_REACH 34.0
#define KR_TRAIL_LENGTH 54.0

typedef enum {
  KR_ROUTE_LINE,
  KR_ROUTE_ARROW,
  KR_ROUTE_DOUBLE_ARROW,
  KR_ROUTE_LOOP,
  KR_ROUTE_TRAIL, /* to worlds that are not drawn */
} KrRouteKind;

typedef struct {
  KrRouteKind kind;
  guint from;
  guint to;
  GArray *agents;  /* guint, ascending */
  double bend;     /* as kr_curve_at() takes it; for a loop or trail, its direction */
  double label_at; /* from 0 to 1 */
} KrRoute;

typedef struct {
  const KrGraph *graph;
  const KrPoint *positions;
  KrPoint node_size;
  const KrBitset *hidden_agents; /* or NULL */
  gboolean shows_implied;        /* loops and transitive links; cleared if they are too many */
  const GArray *written; /* KrArrow, or NULL: the links of a drawn model, which are preferred */
} KrRouteRequest;

/* An array of KrRoute. */
GArray *kr_routes_new(KrRouteRequest *request);

/* How far a node's outline is from its centre in a direction. */
double kr_node_reach(KrPoint size, double angle);
double kr_node_corner_radius(KrPoint size);
/* Where a loop's or trail's label is. */
KrPoint kr_route_tip(KrRouteKind kind, KrPoint node, KrPoint size, double angle);
