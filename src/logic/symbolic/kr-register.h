/* The worlds of a symbolic model that have been given numbers so far. It only grows, and any thread
 * can read it without waiting for a turn at the diagrams. */
#pragma once

#include "logic/kr-columns.h"

typedef struct KrRegister KrRegister;

typedef struct {
  GBytes *key;    /* the bits that tell it from every other world */
  KrWorld origin; /* if an action made it: the world before, and the event */
  guint event;
} KrRegistered;

KrRegister *kr_register_new(guint n_variables);
KrRegister *kr_register_ref(KrRegister *self);
void kr_register_unref(KrRegister *self);

/* KR_NO_WORLD if it has no number yet. */
KrWorld kr_register_find(KrRegister *self, GBytes *key);
KrWorld kr_register_add(KrRegister *self, KrRegistered world, const KrValue *values);
guint32 kr_register_size(KrRegister *self);
/* The register owns the key. */
KrRegistered kr_register_get(KrRegister *self, KrWorld world);
KrValue kr_register_get_value(KrRegister *self, guint variable, KrWorld world);
/* Evaluates what needs no model. */
gboolean kr_register_read(KrRegister *self, const KrSignature *signature, const KrExpr *expr,
                          const KrWorld *worlds, gsize n_worlds, KrValue *values, KrWatch *watch,
                          GError **error);
