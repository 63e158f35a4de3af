/* A sketch is a drawn model of its own over a program's agents and variables: a student's answer,
 * or a model in which two formulas differ. Its text is a preamble and then the drawing. */
#pragma once

#include "language/kr-program.h"

/* The declarations in force at the exercise @place, and the logic. Unless it @keeps_worlds, the
 * program's own worlds are left out, with all that mentions them. */
char *kr_sketch_write_preamble(const KrProgram *program, const KrInstruction *place, gboolean is_s5,
                               gboolean keeps_worlds);

/* The statements of a sketch's text that are the drawing. Text that does not parse is kept. */
char *kr_sketch_extract_drawing(const KrSource *source);

/* Whether @sketch only draws from @offset on, so that the preamble's names mean what they did. */
gboolean kr_sketch_check_drawing(const KrProgram *sketch, guint32 offset, GError **error);
