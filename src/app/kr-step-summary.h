/* For the views other than the graph: how many worlds are left, and an offer of the graph once it
 * could be read. */
#pragma once

#include <adwaita.h>

#include "session/kr-document.h"

#define KR_TYPE_STEP_SUMMARY (kr_step_summary_get_type())
G_DECLARE_FINAL_TYPE(KrStepSummary, kr_step_summary, KR, STEP_SUMMARY, AdwBin)

void kr_step_summary_set_document(KrStepSummary *summary, KrDocument *document);
