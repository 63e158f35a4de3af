/* The helper that holds Graphviz. It reads graphs in DOT, each naming its engine, and writes "x y"
 * in points for every node whose name begins with n, in the order they were given.
 *
 * With --read it writes one graph out instead, as records of three fields, each ended by a zero
 * byte: the graph (g), its nodes (n) and its edges (e), each followed by its attributes (a, or h
 * for HTML). The last record is "." if all is well, "!" with Graphviz's complaint, or "+" if there
 * is another graph. */
#include <gvc.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  Agrec_t header;
  unsigned index;
} Numbering;

static char complaint[400];

static int
note_complaint(char *part)
{
  const size_t length = strlen(complaint);
  if (strcmp(part, "Error") != 0 && strcmp(part, "Warning") != 0 && strcmp(part, ": ") != 0)
    (void)snprintf(complaint + length, sizeof complaint - length, "%s", part);
  return 0;
}

static void
write_record(char kind, const char *first, const char *second)
{
  printf("%c%c%s%c%s%c", kind, 0, first, 0, second, 0);
}

/* An empty label is not the same as none, which stands for the node's name. */
static void
write_attributes(Agraph_t *graph, void *item, int kind)
{
  for (Agsym_t *key = NULL; (key = agnxtattr(graph, kind, key)) != NULL;) {
    char *value = agxget(item, key);
    const int is_label = kind == AGNODE && strcmp(key->name, "label") == 0;
    if (is_label ? strcmp(value, "\\N") != 0 : *value != '\0')
      write_record(aghtmlstr(value) ? 'h' : 'a', key->name, value);
  }
}

static int
is_in_legend(Agraph_t *graph, Agnode_t *node)
{
  for (Agraph_t *part = agfstsubg(graph); part != NULL; part = agnxtsubg(part))
    if ((strstr(agnameof(part), "legend") != NULL || strstr(agnameof(part), "Legend") != NULL) &&
        agsubnode(part, node, 0) != NULL)
      return 1;
  return 0;
}

static unsigned *
index_of(Agnode_t *node)
{
  return &((Numbering *)agbindrec(node, "numbering", sizeof(Numbering), 0))->index;
}

static void
write_graph(Agraph_t *graph)
{
  write_record('g', agisdirected(graph) ? "directed" : "", "");
  write_attributes(graph, graph, AGRAPH);
  unsigned n_nodes = 0;
  for (Agnode_t *node = agfstnode(graph); node != NULL; node = agnxtnode(graph, node)) {
    *index_of(node) = n_nodes++;
    write_record('n', agnameof(node), "");
    write_attributes(graph, node, AGNODE);
    if (is_in_legend(graph, node))
      write_record('a', "kripke_legend", "true");
  }
  for (Agnode_t *node = agfstnode(graph); node != NULL; node = agnxtnode(graph, node))
    for (Agedge_t *edge = agfstout(graph, node); edge != NULL; edge = agnxtout(graph, edge)) {
      printf("e%c%u%c%u%c", 0, *index_of(node), 0, *index_of(aghead(edge)), 0);
      write_attributes(graph, edge, AGEDGE);
    }
}

static void
read_graph(void)
{
  agseterrf(note_complaint);
  agattr(NULL, AGNODE, "label", "\\N");
  Agraph_t *graph = agread(stdin, NULL);
  const int has_another = graph != NULL && agread(stdin, NULL) != NULL;
  if (graph == NULL || *complaint != '\0') {
    write_record('!', *complaint != '\0' ? complaint : "there is no graph", "");
    return;
  }
  write_graph(graph);
  write_record(has_another ? '+' : '.', "", "");
}

static void
lay_out_graphs(void)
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
}

int
main(int argc, char **argv)
{
  if (argc == 2 && strcmp(argv[1], "--read") == 0)
    read_graph();
  else
    lay_out_graphs();
  /* Graphviz leaks, which is nothing for a leak checker to report at exit. */
  _exit(fflush(stdout) == 0 ? 0 : 1);
}
