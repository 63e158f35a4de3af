/* The names behind a model's numbers, and values written with them. */
#pragma once

#include "logic/kr-value.h"

typedef struct {
  GPtrArray *agents; /* names, as are the next three */
  GPtrArray *constants;
  GPtrArray *variables;
  GPtrArray *worlds;   /* empty unless the model is drawn */
  GPtrArray *captions; /* for each drawn world, what pictures call it; or NULL for its name */
  GPtrArray *variable_types;
} KrSignature;

void kr_signature_init(KrSignature *signature);
void kr_signature_clear(KrSignature *signature);

/* As the language writes it. */
void kr_signature_append_value(const KrSignature *signature, GString *text, KrValue value,
                               const KrType *type);
char *kr_signature_format_value(const KrSignature *signature, KrValue value, const KrType *type);
