/* Where a presentation stands between two steps. A step can be shown first by its words,
 * for the class to guess; then by its marks; and only then by changing the picture. */
#pragma once

#include "session/kr-document.h"

typedef struct {
  KrDocument *document;
  gboolean asks;
  gboolean pauses;
  KrStep *coming; /* the step that has been announced but not yet made, or NULL */
  gboolean is_marked;
} KrPace;

/* From a try with nothing after it, this goes back to the story. */
void kr_pace_forward(KrPace *pace);
void kr_pace_back(KrPace *pace);
/* Forgets the coming step. */
void kr_pace_clear(KrPace *pace);

/* What the document should be previewing. */
static inline const KrStep *
kr_pace_get_marked(const KrPace *pace)
{
  return pace->is_marked && pace->coming->parent == kr_document_get_step(pace->document)
             ? pace->coming
             : NULL;
}
