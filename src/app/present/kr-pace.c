#include "app/present/kr-pace.h"

static void
hold(KrPace *self, const KrStep *coming, gboolean is_marked)
{
  g_autoptr(KrStep) old = self->coming;
  self->coming = kr_step_ref(coming);
  self->is_marked = is_marked;
  kr_document_set_preview(self->document, kr_pace_get_marked(self));
}

void
kr_pace_forward(KrPace *self)
{
  const KrStep *step = kr_document_get_step(self->document);
  const KrStep *next = kr_document_get_next(self->document);
  const gboolean follows = next != NULL && next->parent == step;
  if (follows && self->asks && self->coming == NULL) {
    hold(self, next, FALSE);
  } else if (follows && self->pauses && !self->is_marked) {
    hold(self, next, TRUE);
  } else if (next != NULL) {
    kr_document_go_forward(self->document);
  } else {
    while (step->number == KR_NOT_IN_STORY)
      step = step->parent;
    kr_document_go_to(self->document, step);
  }
}

void
kr_pace_back(KrPace *self)
{
  const KrStep *parent = kr_document_get_step(self->document)->parent;
  if (self->coming != NULL)
    hold(self, self->is_marked && self->asks ? self->coming : NULL, FALSE);
  else if (parent != NULL)
    kr_document_go_to(self->document, parent);
}

void
kr_pace_clear(KrPace *self)
{
  g_clear_pointer(&self->coming, kr_step_unref);
  self->is_marked = FALSE;
}
