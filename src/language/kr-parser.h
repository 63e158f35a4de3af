/* Tokens to syntax. After an error, parsing goes on at the next statement. */
#pragma once

#include "language/kr-scope.h"

/* Returns the statements, which @tree owns. @outer, if not NULL, has names declared elsewhere. */
GPtrArray *kr_parse_statements(const KrSource *source, const KrScope *outer, KrTree *tree,
                               GPtrArray *errors);
/* The whole of @source as one expression, or NULL. */
KrSyntax *kr_parse_expression(const KrSource *source, const KrScope *outer, KrTree *tree,
                              GPtrArray *errors);
