/* The bar that finds and replaces in the source. */
#pragma once

#include <adwaita.h>

#define KR_TYPE_SOURCE_SEARCH (kr_source_search_get_type())
G_DECLARE_FINAL_TYPE(KrSourceSearch, kr_source_search, KR, SOURCE_SEARCH, AdwBin)

void kr_source_search_set_view(KrSourceSearch *search, GtkTextView *view);
/* It starts from what is selected. */
void kr_source_search_open(KrSourceSearch *search);
