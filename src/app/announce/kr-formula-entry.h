/* An entry for a formula, which completes names, can mark an error, and shows where its parts hold.
 */
#pragma once

#include <adwaita.h>

#include "session/kr-document.h"

#define KR_TYPE_FORMULA_ENTRY (kr_formula_entry_get_type())
G_DECLARE_FINAL_TYPE(KrFormulaEntry, kr_formula_entry, KR, FORMULA_ENTRY, AdwBin)

/* Has the property "placeholder-text", which also names it, and emits "changed" and "activate". */
void kr_formula_entry_set_document(KrFormulaEntry *entry, KrDocument *document);
const char *kr_formula_entry_get_text(KrFormulaEntry *entry);
void kr_formula_entry_set_text(KrFormulaEntry *entry, const char *text);
void kr_formula_entry_select_all(KrFormulaEntry *entry);
/* Puts @text at the caret, which ends @caret_back characters before its end. */
void kr_formula_entry_insert(KrFormulaEntry *entry, const char *text, int caret_back);
/* Underlines the place of @error, if it is in the typed text. NULL clears the mark. */
void kr_formula_entry_mark(KrFormulaEntry *entry, const GError *error);
