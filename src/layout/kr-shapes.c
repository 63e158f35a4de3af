/* Trees, paths and rings, and fitting parts together. */
#include "layout/kr-arranger.h"

#define TREE_GAP_Y 22.0
#define MOST_IN_A_CIRCLE 24
#define MOST_SPARE_ROOM 20
#define MOST_SPREAD_EXACTLY 3000
#define WANTED_ASPECT 1.4

typedef struct {
  guint node;
  guint parent; /* its place in the walk */
  guint depth;
  guint first_child;
  guint n_children;
  double offset;   /* from the parent */
  GArray *outline; /* for each depth below, the least and greatest offset there: KrPoint */
} Branch;

static GArray *
walk_tree(const KrArranger *self, guint root)
{
  GArray *walk =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Branch)), &(Branch){.node = root}, 1);
  for (guint i = 0; i < walk->len; i++) {
    const Branch branch = g_array_index(walk, Branch, i);
    const GArray *neighbours = kr_arranger_neighbours(self, branch.node);
    const guint first_child = walk->len;
    for (guint j = 0; j < neighbours->len; j++)
      if (i == 0 || kr_node_at(neighbours, j) != g_array_index(walk, Branch, branch.parent).node)
        g_array_append_vals(
            walk,
            &(Branch){.node = kr_node_at(neighbours, j), .parent = i, .depth = branch.depth + 1},
            1);
    g_array_index(walk, Branch, i).first_child = first_child;
    g_array_index(walk, Branch, i).n_children = walk->len - first_child;
  }
  return walk;
}

/* Stacks the children as closely as their outlines allow, with the parent level with their middle.
 */
static void
stack_children(Branch *walk, Branch *parent)
{
  GArray *outline = g_array_new(FALSE, FALSE, sizeof(KrPoint));
  Branch *children = walk + parent->first_child;
  for (guint c = 0; c < parent->n_children; c++) {
    g_autoptr(GArray) own = g_steal_pointer(&children[c].outline);
    for (guint d = 0; d < MIN(own->len, outline->len); d++)
      children[c].offset = MAX(children[c].offset, g_array_index(outline, KrPoint, d).y + 1 -
                                                       g_array_index(own, KrPoint, d).x);
    for (guint d = 0; d < own->len; d++) {
      const KrPoint level = {g_array_index(own, KrPoint, d).x + children[c].offset,
                             g_array_index(own, KrPoint, d).y + children[c].offset};
      if (d == outline->len)
        g_array_append_val(outline, level);
      g_array_index(outline, KrPoint, d).y = level.y;
    }
  }
  const double middle = parent->n_children > 0 ? children[parent->n_children - 1].offset / 2 : 0;
  for (guint c = 0; c < parent->n_children; c++)
    children[c].offset -= middle;
  for (guint d = 0; d < outline->len; d++) {
    g_array_index(outline, KrPoint, d).x -= middle;
    g_array_index(outline, KrPoint, d).y -= middle;
  }
  parent->outline = g_array_prepend_vals(outline, &(KrPoint){0, 0}, 1);
}

/* From left to right, since labels are wider than they are tall. */
void
kr_arrange_tree(KrArranger *self, guint root)
{
  g_autoptr(GArray) array = walk_tree(self, root);
  Branch *walk = (Branch *)array->data;
  const double pitch = self->size.y + TREE_GAP_Y;
  g_autofree double *steepest = g_new0(double, walk[array->len - 1].depth + 1);
  for (guint i = array->len; i > 0; i--)
    stack_children(walk, &walk[i - 1]);
  g_array_unref(walk[0].outline);
  for (guint i = 0; i < array->len; i++)
    steepest[walk[i].depth] = MAX(steepest[walk[i].depth], fabs(walk[i].offset) * pitch);
  self->positions[root] = (KrPoint){0, 0};
  for (guint i = 1; i < array->len; i++) {
    const KrPoint from = self->positions[walk[walk[i].parent].node];
    self->positions[walk[i].node] =
        (KrPoint){from.x + self->size.x + MAX(KR_GAP_X * 1.2, steepest[walk[i].depth] * 0.4),
                  from.y + walk[i].offset * pitch};
  }
}

/* Rows that turn at their ends, so that a long path stays on the page. */
static void
wind(KrArranger *self, const GArray *nodes)
{
  const KrPoint pitch = {self->size.x + KR_GAP_X * 1.5, self->size.y + KR_GAP_Y * 1.2};
  const guint across =
      nodes->len <= 7 ? nodes->len
                      : MAX(5, (guint)ceil(sqrt(nodes->len * WANTED_ASPECT * pitch.y / pitch.x)));
  for (guint i = 0; i < nodes->len; i++) {
    const guint row = i / across;
    const guint column = row % 2 == 0 ? i % across : across - 1 - i % across;
    self->positions[kr_node_at(nodes, i)] = (KrPoint){column * pitch.x, row * pitch.y};
  }
}

void
kr_arrange_path(KrArranger *self, const GArray *part)
{
  guint end = KR_NO_NODE;
  for (guint i = 0; i < part->len; i++)
    if (kr_arranger_neighbours(self, kr_node_at(part, i))->len < 2)
      end = MIN(end, kr_node_at(part, i));
  g_autoptr(GArray) walk = walk_tree(self, end);
  g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < walk->len; i++)
    g_array_append_val(nodes, g_array_index(walk, Branch, i).node);
  wind(self, nodes);
}

void
kr_arrange_simply(KrArranger *self, const GArray *part)
{
  if (part->len > MOST_IN_A_CIRCLE) {
    wind(self, part);
    return;
  }
  for (guint i = 0; i < part->len; i++)
    self->positions[kr_node_at(part, i)] =
        kr_point_toward((KrPoint){0, 0}, 2 * G_PI * i / part->len - G_PI_2, 1);
  kr_arrange_spread(self, part, 130);
}

/* Returns the scale, which is @usual if that gives room enough and not far too much. */
static double
spread(KrArranger *self, const GArray *part, double least_distance, double usual)
{
  const KrPoint room = kr_room_for(self->size);
  g_autofree guint *n_below = g_new0(guint, part->len + 1);
  double scale = 0;
  for (guint i = 0; i < part->len; i++)
    for (guint j = i > MOST_SPREAD_EXACTLY ? i - MOST_SPREAD_EXACTLY : 0; j < i; j++) {
      const KrPoint a = self->positions[kr_node_at(part, i)];
      const KrPoint b = self->positions[kr_node_at(part, j)];
      const double share = MAX(fabs(a.x - b.x) / room.x, fabs(a.y - b.y) / room.y);
      if (share < 1e-9)
        n_below[i]++;
      else
        scale = MAX(scale, MAX(1 / share, least_distance / kr_distance(a, b)));
    }
  /* Nodes in one spot fan out, which takes room too. */
  guint most_below = 0;
  for (guint i = 0; i < part->len; i++)
    most_below = MAX(most_below, n_below[i]);
  scale *= most_below + 1;
  if (scale <= usual && (scale == 0 || scale * MOST_SPARE_ROOM >= usual))
    scale = usual;
  for (guint i = 0; i < part->len; i++) {
    KrPoint *position = &self->positions[kr_node_at(part, i)];
    *position = (KrPoint){position->x * scale + n_below[i] * room.x / 3,
                          position->y * scale + n_below[i] * room.y};
  }
  return scale;
}

void
kr_arrange_spread(KrArranger *self, const GArray *part, double least_distance)
{
  spread(self, part, least_distance, 0);
}

void
kr_arrange_spread_places(KrArranger *self, const GArray *part)
{
  self->unit = spread(self, part, 0, KR_PLACE_UNIT);
}

static int
compare_sizes(gconstpointer a, gconstpointer b)
{
  return (int)(*(GArray *const *)b)->len - (int)(*(GArray *const *)a)->len;
}

static KrBox
box_of(const KrArranger *self, const GArray *part)
{
  const KrPoint room = {self->size.x +
                            KR_GAP_X * (kr_model_is_infinite(self->step->model) ? 2.2 : 1),
                        self->size.y + KR_GAP_Y * 0.7};
  KrBox box = KR_NO_BOX;
  for (guint i = 0; i < part->len; i++)
    box = kr_box_union(box, kr_box_around(self->positions[kr_node_at(part, i)], room));
  return box;
}

/* Fills shelves of one width, stacking small parts in columns. Returns the size of the whole. */
static KrPoint
shelve(const KrBox *boxes, guint n_boxes, double width, KrPoint *shifts)
{
  KrPoint whole = {0, 0};
  KrPoint next = {0, 0};
  KrBox shelf = {0, 0, 0, 0};
  for (guint p = 0; p < n_boxes; p++) {
    const KrPoint size = {boxes[p].right - boxes[p].left, boxes[p].bottom - boxes[p].top};
    if (next.y + size.y > shelf.bottom + 1 || next.x + size.x > width)
      next = (KrPoint){shelf.right, shelf.top};
    if (next.x + size.x > width) {
      shelf = (KrBox){0, shelf.bottom, 0, shelf.bottom};
      next = (KrPoint){0, shelf.top};
    }
    shifts[p] = (KrPoint){next.x - boxes[p].left, next.y - boxes[p].top};
    shelf.right = MAX(shelf.right, next.x + size.x);
    next.y += size.y;
    shelf.bottom = MAX(shelf.bottom, next.y);
    whole = (KrPoint){MAX(whole.x, shelf.right), shelf.bottom};
  }
  return whole;
}

void
kr_arrange_pack(KrArranger *self, GPtrArray *parts)
{
  g_ptr_array_sort(parts, compare_sizes);
  g_autofree KrBox *boxes = g_new0(KrBox, parts->len + 1);
  g_autofree KrPoint *shifts = g_new0(KrPoint, parts->len + 1);
  double area = 0;
  for (guint p = 0; p < parts->len; p++) {
    boxes[p] = box_of(self, parts->pdata[p]);
    area += (boxes[p].right - boxes[p].left) * (boxes[p].bottom - boxes[p].top);
  }
  double best_width = 0;
  double least_page = HUGE_VAL;
  for (int i = 0; i < 16; i++) {
    const double width = sqrt(area) * (1 + 0.1 * i);
    const KrPoint whole = shelve(boxes, parts->len, width, shifts);
    if (MAX(whole.x / WANTED_ASPECT, whole.y) < least_page) {
      least_page = MAX(whole.x / WANTED_ASPECT, whole.y);
      best_width = width;
    }
  }
  shelve(boxes, parts->len, best_width, shifts);
  for (guint p = 0; p < parts->len; p++) {
    const GArray *part = parts->pdata[p];
    for (guint i = 0; i < part->len; i++) {
      self->positions[kr_node_at(part, i)].x += shifts[p].x;
      self->positions[kr_node_at(part, i)].y += shifts[p].y;
    }
  }
}
