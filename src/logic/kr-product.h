/* Updates that change links or make new worlds, over listed worlds. What they mention is
 * evaluated by the model's own engine. */
#pragma once

#include "logic/kr-model.h"
#include "logic/kr-update.h"

/* The same worlds, with the links that @reveal cuts gone. */
KrSpace *kr_space_reveal(const KrModel *model, const KrExpr *reveal, KrWatch *watch,
                         GError **error);

/* How many worlds the product with @action has. */
gboolean kr_product_measure(const KrModel *model, const KrExpr *action, guint64 *n_worlds,
                            KrWatch *watch, GError **error);
/* The product. Its worlds are in the order of their originals, then of their events. */
KrSpace *kr_product_new(const KrModel *model, const KrExpr *action, KrWatch *watch, GError **error);
/* The copies of @worlds that the action's choice of event leads to. */
KrBitset *kr_product_choose(const KrSpace *product, const KrModel *model, const KrBitset *worlds,
                            KrWatch *watch, GError **error);

/* Reports that @change gives @value, outside its variable's domain, at @origin of @before. */
gboolean kr_change_fail(const KrExpr *change, const KrColumns *before, KrWorld origin,
                        KrValue value, GError **error);
/* Fails if @change has left its variable outside its domain at one of @rows of @after. They are
 * copies of @origins in @before. */
gboolean kr_change_check(const KrExpr *change, const KrColumns *before, const KrWorld *origins,
                         const KrColumns *after, const KrWorld *rows, gsize n, GError **error);
