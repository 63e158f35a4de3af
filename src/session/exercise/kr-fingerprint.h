/* What a student's copy keeps of a formula: its truth at the first few hundred worlds that answers
 * are tried on, and a digest of its truth at all of them. The formula itself is not in it. */
#pragma once

#include "session/exercise/kr-samples.h"

typedef struct {
  guint8 version;
  guint8 keeps_worlds;
  guint8 setting[4]; /* a digest of the models, to tell when they are not the ones it was made on */
  guint8 whole[6];
  guint8 in_model[12];
  guint8 in_samples[48];
} KrFingerprint;

/* @in_model and @in_samples are where the formula is true. */
KrFingerprint kr_fingerprint_make(const KrStep *step, const KrBitset *in_model,
                                  const KrSamples *samples, const KrBitset *in_samples,
                                  gboolean keeps_worlds);
char *kr_fingerprint_write(const KrFingerprint *fingerprint);
gboolean kr_fingerprint_read(const char *text, KrFingerprint *fingerprint);

/* Makes the truth of another formula agree with the fingerprint, as far as that goes. */
void kr_fingerprint_correct(const KrFingerprint *fingerprint, const KrStep *step,
                            KrBitset *in_model, KrBitset *in_samples);
