/* The gallery of puzzles, and the files opened lately. */
#pragma once

#include <adwaita.h>

#define KR_TYPE_START_PAGE (kr_start_page_get_type())
G_DECLARE_FINAL_TYPE(KrStartPage, kr_start_page, KR, START_PAGE, AdwBin)

void kr_start_page_remember(GFile *file);
