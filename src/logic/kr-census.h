/* Questions about sets of worlds that any engine can answer, however many worlds there are. Lists
 * of worlds are arrays of KrWorld, in the order of their values. */
#pragma once

#include "logic/kr-model.h"

typedef enum {
  KR_AT_ALL,
  KR_AT_ACTUAL,
} KrReach;

/* Where a formula holds, among the worlds asked about. */
typedef struct {
  KrCount *count;
  KrCount *n_actual;
  GArray *worlds;         /* the first few */
  KrWorld counterexample; /* the first actual world where it is false, or KR_NO_WORLD */
  gboolean has_undetermined;
} KrCensus;

gboolean kr_census_take(KrCensus *census, const KrModel *model, const KrExpr *formula,
                        KrReach reach, guint32 most_listed, KrWatch *watch, GError **error);
void kr_census_clear(KrCensus *census);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KrCensus, kr_census_clear)

/* The first @most worlds. */
GArray *kr_model_list_worlds(const KrModel *model, KrReach reach, guint32 most, KrWatch *watch,
                             GError **error);

/* The worlds that @agents, a set, all consider possible at @world: the first @most, and in *@count
 * how many there are. Only those where @formula holds, unless it is NULL. */
GArray *kr_model_look(const KrModel *model, KrValue agents, KrWorld world, const KrExpr *formula,
                      guint32 most, KrCount **count, KrWatch *watch, GError **error);

/* The copies of @world in @product, a model that an action has just made from one on @before. */
GArray *kr_model_list_copies(const KrModel *product, const KrSpace *before, KrWorld world,
                             KrWatch *watch, GError **error);

/* The values of @expr at the actual worlds, as KrValue, each once and in order. */
GArray *kr_model_list_values(const KrModel *model, const KrExpr *expr, KrWatch *watch,
                             GError **error);

/* The value, however large, of an integer that is the same at every world of a symbolic model. */
KrCount *kr_model_get_number(const KrModel *model, const KrExpr *expr, KrWatch *watch,
                             GError **error);

/* The worlds at which an expression has one value. */
typedef struct {
  KrValue value;
  KrCount *count;
  KrCount *n_actual;
  KrWorld sample; /* the first actual one, or else the first */
} KrGroup;

/* KrGroup, in the order of their values. More than @most is an error. */
GArray *kr_model_group(const KrModel *model, const KrExpr *expr, guint most, KrWatch *watch,
                       GError **error);
