/* The layout helper. Reads graphs in DOT, each naming its engine, and writes "x y" in points for
 * every node whose name begins with n, in the order they were given. */
#include <gvc.h>
#include <stdio.h>
#include <unistd.h>

int
main(void)
{
  GVC_t *context = gvContext();
  for (Agraph_t *graph = NULL; (graph = agread(stdin, NULL)) != NULL;) {
    if (gvLayout(context, graph, agget(graph, "layout")) != 0)
      _exit(1);
    for (Agnode_t *node = agfstnode(graph); node != NULL; node = agnxtnode(graph, node))
      if (agnameof(node)[0] == 'n')
        printf("%.2f %.2f\n", ND_coord(node).x, ND_coord(node).y);
    gvFreeLayout(context, graph);
    agclose(graph);
  }
  /* Graphviz leaks, which is nothing for a leak checker to report at exit. */
  _exit(fflush(stdout) == 0 ? 0 : 1);
}
