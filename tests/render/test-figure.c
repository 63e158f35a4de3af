/* The picture of a document through its edits. */
#include "render/kr-figure.h"

static const KrLayout *
settle(KrFigure *figure)
{
  while (kr_worker_is_busy(kr_document_get_worker(kr_figure_get_document(figure))) ||
         kr_worker_is_busy(kr_figure_get_worker(figure)))
    g_main_context_iteration(NULL, TRUE);
  return kr_figure_get_scene(figure)->layout;
}

static void
test_worlds_stay_put(void)
{
  g_autoptr(KrDocument) document =
      kr_document_new_from_text("mine", "agents a\nvar x in 1..6\na sees x / 2");
  while (!kr_document_is_current(document))
    g_main_context_iteration(NULL, TRUE);
  g_autoptr(KrFigure) figure = kr_figure_new(document);
  settle(figure);
  kr_figure_drag(figure, 2, (KrPoint){-700, 900});
  g_autoptr(KrLayout) before = kr_layout_ref(settle(figure));
  kr_document_edit(document, "agents a\nvar x in 0..7\na sees x mod 2");
  const KrLayout *after = settle(figure);
  g_assert_cmpuint(after->worlds->len, ==, 8);
  for (guint node = 0; node < 6; node++)
    g_assert_cmpfloat(
        kr_distance(kr_layout_position(before, node), kr_layout_position(after, node + 1)), <,
        1e-9);
  for (guint i = 0; i < 8; i++)
    for (guint j = 0; j < i; j++)
      g_assert_false(kr_box_meets(kr_box_around(kr_layout_position(after, i), after->node_size),
                                  kr_box_around(kr_layout_position(after, j), after->node_size)));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/figure/worlds-stay-put", test_worlds_stay_put);
  return g_test_run();
}
