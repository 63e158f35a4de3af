/* A document's text, to be edited. */
#pragma once

#include <adwaita.h>

#include "session/kr-document.h"

#define KR_TYPE_SOURCE_VIEW (kr_source_view_get_type())
G_DECLARE_FINAL_TYPE(KrSourceView, kr_source_view, KR, SOURCE_VIEW, AdwBin)

KrSourceView *kr_source_view_new(KrDocument *document);
void kr_source_view_find(KrSourceView *view);
/* Puts the caret at the first error, if there is one. */
void kr_source_view_go_to_error(KrSourceView *view);
