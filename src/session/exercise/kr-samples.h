/* Small models over a story's agents and variables, on which two formulas can be compared. They
 * are the same in every run. Their worlds are numbered through, from the first model to the last.
 */
#pragma once

#include "session/kr-step.h"

typedef struct KrSamples KrSamples;

/* If it @keeps_worlds, each has the worlds of the drawn model, and only the links differ.
 * Otherwise each world takes values that the domains and `where` allow. */
KrSamples *kr_samples_new(const KrStep *step, gboolean is_s5, gboolean keeps_worlds, KrWatch *watch,
                          GError **error);
void kr_samples_free(KrSamples *samples);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrSamples, kr_samples_free)

/* Adds models in which the atoms of these formulas vary, however seldom they are true. */
void kr_samples_add_directed(KrSamples *samples, const KrExpr *first, const KrExpr *second,
                             KrWatch *watch);

guint kr_samples_count(const KrSamples *samples);
guint kr_samples_get_largest(const KrSamples *samples);
/* Where @formula is true. */
KrBitset *kr_samples_select(const KrSamples *samples, const KrExpr *formula, KrWatch *watch,
                            GError **error);
/* Feeds in all that decides which models these are. */
void kr_samples_digest(const KrSamples *samples, GChecksum *checksum);

/* The smallest model with one of @worlds, as a drawing whose actual world is that one, which is
 * put in *@chosen. */
char *kr_samples_write_smallest(const KrSamples *samples, const KrBitset *worlds, KrWorld *chosen);
/* A drawing of one world, to start from. */
char *kr_samples_write_first_world(const KrStep *step);

gboolean kr_formula_names_worlds(const KrExpr *formula);
