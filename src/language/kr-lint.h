/* What is legal but probably wrong, as far as the text alone shows it. */
#pragma once

#include "language/kr-program.h"

/* Adds a warning for each unused variable, and for each agent of a generated model who sees
 * nothing. */
void kr_lint(const KrProgram *program, GPtrArray *warnings);
