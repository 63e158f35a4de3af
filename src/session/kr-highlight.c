#include "session/kr-highlight.h"

KrHighlight *
kr_highlight_new(void)
{
  KrHighlight *self = g_atomic_rc_box_new0(KrHighlight);
  self->worlds = g_array_new(FALSE, FALSE, sizeof(KrWorld));
  self->links = g_array_new(FALSE, FALSE, sizeof(KrLitLink));
  return self;
}

KrHighlight *
kr_highlight_ref(const KrHighlight *self)
{
  return self != NULL ? g_atomic_rc_box_acquire((KrHighlight *)self) : NULL;
}

static void
clear_highlight(gpointer data)
{
  KrHighlight *self = data;
  g_array_unref(self->worlds);
  g_array_unref(self->links);
  g_free(self->caption);
  kr_bitset_unref(self->truth);
}

void
kr_highlight_unref(KrHighlight *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full(self, clear_highlight);
}

int
kr_compare_worlds(gconstpointer first, gconstpointer second)
{
  const KrWorld a = *(const KrWorld *)first;
  const KrWorld b = *(const KrWorld *)second;
  return (a > b) - (a < b);
}
