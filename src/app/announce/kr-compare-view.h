/* What survives a formula, side by side: from an outsider, from an agent, and said safely. */
#pragma once

#include "app/widgets/kr-busy-bar.h"
#include "session/kr-document.h"

#define KR_TYPE_COMPARE_VIEW (kr_compare_view_get_type())
G_DECLARE_FINAL_TYPE(KrCompareView, kr_compare_view, KR, COMPARE_VIEW, AdwBin)

void kr_compare_view_set_document(KrCompareView *view, KrDocument *document, KrBusyBar *busy_bar);
