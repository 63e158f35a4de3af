/* Writes the formulas of an SMCDEL file in the .kripke language. */
#pragma once

#include "language/smcdel/kr-smcdel-parser.h"

typedef struct KrSmcdelPrinter KrSmcdelPrinter;

KrSmcdelPrinter *kr_smcdel_printer_new(const KrSmcdelFile *file);
void kr_smcdel_printer_free(KrSmcdelPrinter *printer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrSmcdelPrinter, kr_smcdel_printer_free)

/* Announces that @form will be printed. A large formula that is needed twice gets a name. */
void kr_smcdel_printer_count_use(KrSmcdelPrinter *printer, const KrForm *form);
/* Appends @form to @text, and to @definitions the `let` lines that must come before it. */
void kr_smcdel_print(KrSmcdelPrinter *printer, const KrForm *form, GString *text,
                     GString *definitions);
/* The same for an announcement, as a statement of the story. */
void kr_smcdel_print_step(KrSmcdelPrinter *printer, const KrForm *announcement, GString *text,
                          GString *definitions);
void kr_smcdel_print_variable(const KrSmcdelPrinter *printer, gint64 number, GString *text);
const char *kr_smcdel_agent_name(const KrSmcdelPrinter *printer, guint index);
/* Appends @sign, after which a statement may go on, and a space or a line break. */
void kr_smcdel_print_separator(const char *sign, GString *text);
