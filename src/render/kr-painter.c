#include "render/kr-painter.h"

#include "render/kr-annotation.h"
#include "render/kr-morph.h"
#include "render/kr-preview.h"
#include "render/kr-stroke.h"

#define LINE_WIDTH 2.0
#define SMALLEST_TEXT_ZOOM 0.3
#define SMALLEST_OUTLINE_ZOOM 0.12
#define FEW_WORLDS 200

typedef struct {
  cairo_t *cr;
  const KrFrame *frame;
  const KrStyle *style;
  KrText *text;
  double zoom;
  KrBox clip;
  gboolean shows_text;
  const KrMorph *morph; /* or NULL */
} Painter;

static const KrScene *
other_scene(const Painter *self, const KrScene *scene)
{
  return scene == self->frame->scene ? self->frame->previous : self->frame->scene;
}

static const KrMorphSide *
side_of(const Painter *self, const KrScene *scene)
{
  return scene == self->frame->scene ? &self->morph->later : &self->morph->earlier;
}

/* How much of a scene is there, given that the other has the rest. */
static double
share_of(const Painter *self, const KrScene *scene)
{
  if (self->frame->previous == NULL)
    return 1;
  if (self->morph != NULL)
    return side_of(self, scene)->link_alpha;
  return scene == self->frame->scene ? self->frame->progress : 1 - self->frame->progress;
}

static guint
twin_of(const Painter *self, const KrScene *scene, guint node)
{
  const KrScene *other = other_scene(self, scene);
  return other != NULL && self->morph == NULL
             ? kr_find_world(other->worlds, kr_scene_world(scene, node))
             : KR_NO_NODE;
}

static KrPoint
position_of(const Painter *self, const KrScene *scene, guint node)
{
  if (self->morph != NULL)
    return side_of(self, scene)->positions[node];
  const guint twin = twin_of(self, scene, node);
  return twin == KR_NO_NODE ? scene->positions[node]
                            : kr_point_mix(other_scene(self, scene)->positions[twin],
                                           scene->positions[node], share_of(self, scene));
}

static double
presence_of(const Painter *self, const KrScene *scene, guint node)
{
  if (self->morph != NULL)
    return side_of(self, scene)->alphas[node];
  if (twin_of(self, scene, node) == KR_NO_NODE)
    return share_of(self, scene);
  return scene == self->frame->scene;
}

static double
going(const Painter *self, const KrScene *scene, guint node)
{
  return self->frame->staying != NULL &&
                 !kr_worlds_have(self->frame->staying, kr_scene_world(scene, node))
             ? self->frame->marking
             : 0;
}

/* Once worlds are too small to read, heavy lines would only blot them. */
static double
thinnest_line(const Painter *self)
{
  return MAX(MIN(self->style->thinnest_line / self->zoom, 2 * LINE_WIDTH), 0.8 / self->zoom);
}

static void
add_rounded_box(cairo_t *cr, KrBox box, double radius)
{
  cairo_new_sub_path(cr);
  cairo_arc(cr, box.right - radius, box.top + radius, radius, -G_PI_2, 0);
  cairo_arc(cr, box.right - radius, box.bottom - radius, radius, 0, G_PI_2);
  cairo_arc(cr, box.left + radius, box.bottom - radius, radius, G_PI_2, G_PI);
  cairo_arc(cr, box.left + radius, box.top + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path(cr);
}

void
kr_add_world_outline(cairo_t *cr, KrPoint centre, KrPoint size, double margin)
{
  add_rounded_box(cr, kr_box_grow(kr_box_around(centre, size), margin),
                  kr_node_corner_radius(size) + margin);
}

static void
paint_arrowhead(cairo_t *cr, KrPoint tip, double angle)
{
  const KrPoint corners[] = {kr_point_toward(tip, angle + 0.4, -13),
                             kr_point_toward(tip, angle, -9.5),
                             kr_point_toward(tip, angle - 0.4, -13)};
  cairo_move_to(cr, tip.x, tip.y);
  for (gsize i = 0; i < G_N_ELEMENTS(corners); i++)
    cairo_line_to(cr, corners[i].x, corners[i].y);
  cairo_fill(cr);
}

static void
paint_head_at(cairo_t *cr, const KrStroke *stroke, gboolean at_start)
{
  const double gap =
      kr_scene_is_actual(stroke->scene, at_start ? stroke->route->from : stroke->route->to) ? 5 : 1;
  const KrPoint tip = kr_stroke_at(stroke, kr_stroke_find_exit(stroke, at_start, gap));
  paint_arrowhead(
      cr, tip,
      kr_angle_from(kr_stroke_at(stroke, kr_stroke_find_exit(stroke, at_start, gap + 12)), tip));
}

static void
paint_curve(const Painter *self, const KrStroke *stroke)
{
  const KrRouteKind kind = stroke->route->kind;
  const gboolean is_trimmed = self->zoom >= SMALLEST_OUTLINE_ZOOM;
  const double start =
      is_trimmed ? kr_stroke_find_exit(stroke, TRUE, kind == KR_ROUTE_DOUBLE_ARROW ? 10 : 0) : 0;
  const double end =
      is_trimmed ? kr_stroke_find_exit(stroke, FALSE, kind != KR_ROUTE_LINE ? 10 : 0) : 1;
  const KrPoint a = kr_stroke_at(stroke, start);
  const KrPoint b = kr_stroke_at(stroke, end);
  cairo_move_to(self->cr, a.x, a.y);
  if (stroke->bend == 0) {
    cairo_line_to(self->cr, b.x, b.y);
  } else {
    const KrPoint control =
        kr_point_mix(kr_point_mix(a, b, 0.5), kr_stroke_at(stroke, (start + end) / 2), 2);
    const KrPoint first = kr_point_mix(a, control, 2.0 / 3);
    const KrPoint second = kr_point_mix(b, control, 2.0 / 3);
    cairo_curve_to(self->cr, first.x, first.y, second.x, second.y, b.x, b.y);
  }
  cairo_stroke(self->cr);
  if (kind != KR_ROUTE_LINE)
    paint_head_at(self->cr, stroke, FALSE);
  if (kind == KR_ROUTE_DOUBLE_ARROW)
    paint_head_at(self->cr, stroke, TRUE);
}

static KrPoint
on_outline(const KrStroke *stroke, double angle)
{
  return kr_point_toward(stroke->from, angle,
                         kr_node_reach(stroke->size, angle) +
                             (kr_scene_is_actual(stroke->scene, stroke->route->from) ? 4 : 0));
}

static void
paint_loop(const Painter *self, const KrStroke *stroke)
{
  const double spread = kr_stroke_loop_spread(stroke);
  const KrPoint start = on_outline(stroke, stroke->bend - spread);
  const KrPoint end = on_outline(stroke, stroke->bend + spread);
  const KrPoint first = kr_point_toward(start, stroke->bend - KR_LOOP_SPLAY, KR_LOOP_PULL);
  const KrPoint second = kr_point_toward(end, stroke->bend + KR_LOOP_SPLAY, KR_LOOP_PULL);
  cairo_move_to(self->cr, start.x, start.y);
  cairo_curve_to(self->cr, first.x, first.y, second.x, second.y, end.x, end.y);
  cairo_stroke(self->cr);
  if (!stroke->scene->is_s5)
    paint_arrowhead(self->cr, end, stroke->bend + 0.38 + G_PI);
}

/* It ends in three dots, so that the window's edge is not taken for knowledge. */
static void
paint_trail(const Painter *self, const KrStroke *stroke)
{
  const KrPoint start = on_outline(stroke, stroke->bend);
  const KrPoint end =
      kr_point_toward(start, stroke->bend, KR_TRAIL_LENGTH * (!self->shows_text ? 1 : 0.4));
  cairo_move_to(self->cr, start.x, start.y);
  cairo_line_to(self->cr, end.x, end.y);
  cairo_stroke(self->cr);
  for (int i = 0; i < 3 && self->shows_text; i++) {
    const KrPoint dot = kr_point_toward(start, stroke->bend, KR_TRAIL_LENGTH - 7 * i);
    cairo_arc(self->cr, dot.x, dot.y, 1.3 + 0.3 * i, 0, 2 * G_PI);
    cairo_fill(self->cr);
  }
}

static void
paint_line(const Painter *self, const KrStroke *stroke)
{
  if (kr_frame_has_regions(self->frame) && stroke->route->kind == KR_ROUTE_LINE)
    return;
  const GArray *agents = stroke->route->agents;
  const guint agent = g_array_index(agents, guint, 0);
  kr_set_colour(self->cr,
                agents->len == 1 ? kr_style_agent_colour(self->style, agent)
                                 : self->style->faint_ink,
                stroke->alpha);
  kr_style_set_dash(self->cr, agents->len == 1 && self->shows_text ? agent : 0);
  cairo_set_line_width(self->cr, MAX(LINE_WIDTH, thinnest_line(self)));
  if (stroke->route->kind == KR_ROUTE_LOOP)
    paint_loop(self, stroke);
  else if (stroke->route->kind == KR_ROUTE_TRAIL)
    paint_trail(self, stroke);
  else
    paint_curve(self, stroke);
}

static void
paint_label(const Painter *self, const KrStroke *stroke)
{
  const guint *agents = (const guint *)stroke->route->agents->data;
  const KrPoint centre = kr_stroke_label_centre(stroke);
  const double alpha = stroke->alpha;
  g_auto(GStrv) words = kr_stroke_label_words(stroke);
  KrPoint size = {0, 0};
  for (guint i = 0; words[i] != NULL; i++) {
    const KrPoint own = kr_text_size(kr_text_get(self->text, KR_TEXT_AGENT, words[i]));
    size = (KrPoint){size.x + own.x, own.y};
  }
  add_rounded_box(self->cr, kr_box_around(centre, (KrPoint){MAX(size.x + 7, 16), size.y - 1}), 7);
  kr_set_colour(self->cr, self->style->paper, MIN(alpha * 4, 1));
  cairo_fill(self->cr);
  double x = centre.x - size.x / 2;
  for (guint i = 0; words[i] != NULL; i++) {
    PangoLayout *layout = kr_text_get(self->text, KR_TEXT_AGENT, words[i]);
    kr_set_colour(self->cr, kr_style_agent_colour(self->style, agents[i]), alpha);
    kr_text_show_centred(self->cr, layout, (KrPoint){x + kr_text_size(layout).x / 2, centre.y});
    if (kr_preview_cuts(self->frame->preview, stroke->scene, stroke->route, agents[i]))
      kr_paint_cut(self->cr, (KrPoint){x + MIN(kr_text_size(layout).x / 2, 6), centre.y},
                   self->style);
    x += kr_text_size(layout).x;
  }
}

static guint
hash_stroke(gconstpointer data)
{
  const KrStroke *stroke = data;
  return kr_scene_world(stroke->scene, stroke->route->from) * 40503U +
         kr_scene_world(stroke->scene, stroke->route->to);
}

static gboolean
are_twins(gconstpointer first, gconstpointer second)
{
  const KrStroke *a = first;
  const KrStroke *b = second;
  const GArray *agents = a->route->agents;
  return a->route->kind == b->route->kind &&
         kr_scene_world(a->scene, a->route->from) == kr_scene_world(b->scene, b->route->from) &&
         kr_scene_world(a->scene, a->route->to) == kr_scene_world(b->scene, b->route->to) &&
         agents->len == b->route->agents->len &&
         memcmp(agents->data, b->route->agents->data, agents->len * sizeof(guint)) == 0;
}

static void
gather_strokes(const Painter *self, const KrScene *scene, GArray *strokes)
{
  for (guint r = 0; r < scene->routes->len; r++) {
    const KrRoute *route = &g_array_index(scene->routes, KrRoute, r);
    gboolean is_cut = TRUE;
    for (guint i = 0; i < route->agents->len && is_cut; i++)
      is_cut = kr_preview_cuts(self->frame->preview, scene, route,
                               g_array_index(route->agents, guint, i));
    const double doom =
        is_cut ? 1 : MAX(going(self, scene, route->from), going(self, scene, route->to));
    const KrStroke stroke = {scene,
                             route,
                             position_of(self, scene, route->from),
                             position_of(self, scene, route->to),
                             scene->layout->node_size,
                             route->bend,
                             route->label_at,
                             share_of(self, scene) * (1 - 0.65 * doom)};
    const KrBox box = kr_box_union(kr_box_around(stroke.from, stroke.size),
                                   kr_box_around(stroke.to, stroke.size));
    if (kr_box_meets(kr_box_grow(box, fabs(route->bend) + 2 * KR_TRAIL_LENGTH), self->clip))
      g_array_append_val(strokes, stroke);
  }
}

/* A link that both scenes have is drawn once, on its way from one to the other. */
static GArray *
list_strokes(const Painter *self)
{
  GArray *strokes = g_array_new(FALSE, FALSE, sizeof(KrStroke));
  gather_strokes(self, self->frame->scene, strokes);
  if (self->frame->previous == NULL)
    return strokes;
  const guint n_new = strokes->len;
  gather_strokes(self, self->frame->previous, strokes);
  if (self->morph != NULL)
    return strokes;
  g_autoptr(GHashTable) known = g_hash_table_new(hash_stroke, are_twins);
  for (guint i = 0; i < n_new; i++)
    g_hash_table_add(known, &g_array_index(strokes, KrStroke, i));
  for (guint i = n_new; i < strokes->len; i++) {
    KrStroke *old = &g_array_index(strokes, KrStroke, i);
    KrStroke *twin = g_hash_table_lookup(known, old);
    if (twin == NULL)
      continue;
    const double turn = twin->route->kind >= KR_ROUTE_LOOP
                            ? remainder(twin->bend - old->bend, 2 * G_PI)
                            : twin->bend - old->bend;
    twin->bend = old->bend + turn * self->frame->progress;
    twin->label_at = kr_mix(old->label_at, twin->label_at, self->frame->progress);
    twin->alpha += old->alpha;
    old->alpha = 0;
  }
  return strokes;
}

static void
paint_badge(const Painter *self, KrPoint centre, gboolean stays, double alpha)
{
  cairo_t *cr = self->cr;
  cairo_arc(cr, centre.x, centre.y, 9.5, 0, 2 * G_PI);
  kr_set_colour(cr, stays ? self->style->stays : self->style->goes, alpha);
  cairo_fill(cr);
  if (stays) {
    cairo_move_to(cr, centre.x - 4.5, centre.y + 0.3);
    cairo_rel_line_to(cr, 3.2, 3.2);
    cairo_rel_line_to(cr, 5.8, -7);
  }
  for (int side = -1; side <= 1 && !stays; side += 2) {
    cairo_move_to(cr, centre.x - 3.7, centre.y - 3.7 * side);
    cairo_line_to(cr, centre.x + 3.7, centre.y + 3.7 * side);
  }
  kr_set_colour(cr, self->style->paper, alpha);
  cairo_set_line_width(cr, 1.9);
  cairo_stroke(cr);
}

/* Every label grows as much as the longest can, for which the size of a world was chosen. */
static void
paint_world_label(const Painter *self, const char *label, KrPoint centre, KrPoint size)
{
  const double room = MIN((size.x - 12) / (size.x - 26), (size.y - 6) / (size.y - 16));
  const double scale = CLAMP(room, 1, 1 + self->style->label_growth);
  cairo_save(self->cr);
  cairo_translate(self->cr, centre.x, centre.y);
  cairo_scale(self->cr, scale, scale);
  kr_text_show_centred(self->cr, kr_text_get(self->text, KR_TEXT_WORLD, label), (KrPoint){0, 0});
  cairo_restore(self->cr);
}

static void
paint_world(const Painter *self, const KrScene *scene, guint node, double alpha)
{
  cairo_t *cr = self->cr;
  const KrStyle *style = self->style;
  const KrPoint centre = position_of(self, scene, node);
  const KrPoint size = scene->layout->node_size;
  const KrBox box = kr_box_around(centre, size);
  if (alpha <= 0 || !kr_box_meets(kr_box_grow(box, 12), self->clip))
    return;
  const gboolean goes = going(self, scene, node) > 0;
  const gboolean is_marked =
      self->frame->staying != NULL && (goes || !kr_preview_has_own_marks(self->frame->preview));
  const double marking = is_marked ? self->frame->marking : 0;
  const KrColour mark = goes ? style->goes : style->stays;
  const KrColour edge = kr_colour_mix(style->ink, mark, marking);
  if (self->zoom < SMALLEST_OUTLINE_ZOOM) {
    const double grown = MAX(1, 1.5 / (self->zoom * size.y));
    cairo_rectangle(cr, centre.x - size.x * grown / 2, centre.y - size.y * grown / 2,
                    size.x * grown, size.y * grown);
    kr_set_colour(cr, edge, alpha * (goes ? 0.45 : 0.8));
    cairo_fill(cr);
    return;
  }

  kr_add_world_outline(cr, centre, size, 0);
  kr_set_colour(cr, kr_colour_mix(style->world, mark, 0.1 * marking), alpha);
  cairo_fill_preserve(cr);
  if (kr_scene_is_actual(scene, node))
    kr_add_world_outline(cr, centre, size, 4);
  cairo_set_dash(cr, (double[]){5, 3.5}, goes ? 2 : 0, 0);
  cairo_set_line_width(cr, MAX(1.5, 0.85 * thinnest_line(self)));
  kr_set_colour(cr, edge,
                alpha *
                    (kr_scene_world(scene, node) < scene->step->model->space->n_worlds ? 1 : 0.4));
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  if (!self->shows_text)
    return;
  kr_set_colour(cr, goes ? kr_colour_mix(style->ink, style->faint_ink, marking) : style->ink,
                alpha);
  paint_world_label(self, scene->labels[node], centre, size);
  if (marking > 0)
    paint_badge(self, (KrPoint){box.right - 5, box.top + 1}, !goes, alpha * marking);
}

static void
paint_failed_copies(const Painter *self)
{
  cairo_t *cr = self->cr;
  const KrMorph *morph = self->morph;
  const KrPoint size = self->frame->scene->layout->node_size;
  const double marking = morph->failed_marking;
  for (guint i = 0; i < morph->failed->len && morph->failed_alpha > 0; i++) {
    const KrFailedCopy *copy = &g_array_index(morph->failed, KrFailedCopy, i);
    kr_add_world_outline(cr, copy->position, size, 0);
    kr_set_colour(cr, kr_colour_mix(self->style->world, self->style->goes, 0.1 * marking),
                  morph->failed_alpha);
    cairo_fill_preserve(cr);
    cairo_set_dash(cr, (double[]){5, 3.5}, marking > 0 ? 2 : 0, 0);
    cairo_set_line_width(cr, 1.5);
    kr_set_colour(cr, kr_colour_mix(self->style->ink, self->style->goes, marking),
                  morph->failed_alpha);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
    if (!self->shows_text)
      continue;
    kr_set_colour(cr, kr_colour_mix(self->style->ink, self->style->faint_ink, marking),
                  morph->failed_alpha);
    kr_text_show_centred(cr, kr_text_get(self->text, KR_TEXT_WORLD, copy->label), copy->position);
    paint_badge(self,
                (KrPoint){copy->position.x + size.x / 2 - 5, copy->position.y - size.y / 2 + 1},
                FALSE, morph->failed_alpha * marking);
  }
}

void
kr_paint(cairo_t *cr, const KrFrame *frame, const KrStyle *style, KrText *text)
{
  g_autoptr(KrMorph) morph =
      frame->previous != NULL ? kr_morph_new(frame->previous, frame->scene, frame->progress) : NULL;
  Painter painter = {cr, frame, style, text, 1, KR_NO_BOX, FALSE, morph};
  cairo_matrix_t matrix;
  cairo_get_matrix(cr, &matrix);
  painter.zoom = matrix.xx;
  painter.shows_text =
      painter.zoom >=
      (frame->scene->worlds->len <= FEW_WORLDS ? SMALLEST_OUTLINE_ZOOM : SMALLEST_TEXT_ZOOM);
  cairo_clip_extents(cr, &painter.clip.left, &painter.clip.top, &painter.clip.right,
                     &painter.clip.bottom);
  cairo_save(cr);

  kr_paint_underlay(cr, frame, painter.shows_text, style, text);
  g_autoptr(GArray) strokes = list_strokes(&painter);
  for (guint i = 0; i < strokes->len; i++)
    if (g_array_index(strokes, KrStroke, i).alpha > 0)
      paint_line(&painter, &g_array_index(strokes, KrStroke, i));
  for (guint i = 0; i < strokes->len && painter.shows_text; i++)
    if (g_array_index(strokes, KrStroke, i).alpha > 0)
      paint_label(&painter, &g_array_index(strokes, KrStroke, i));

  for (guint node = 0; frame->previous != NULL && node < frame->previous->worlds->len; node++)
    paint_world(&painter, frame->previous, node, presence_of(&painter, frame->previous, node));
  if (morph != NULL)
    paint_failed_copies(&painter);
  for (guint node = 0; node < frame->scene->worlds->len; node++)
    paint_world(&painter, frame->scene, node, presence_of(&painter, frame->scene, node));
  if (painter.shows_text)
    kr_paint_preview_signs(cr, frame->preview, frame->scene, style, text);
  kr_paint_overlay(cr, frame, painter.shows_text, style, text);
  cairo_restore(cr);
}

void
kr_paint_halo(cairo_t *cr, const KrScene *scene, guint node, gboolean is_dashed,
              const KrStyle *style)
{
  kr_add_world_outline(cr, scene->positions[node], scene->layout->node_size,
                       (kr_scene_is_actual(scene, node) ? 8 : 4.5) + (is_dashed ? 4.5 : 0));
  kr_set_colour(cr, style->selection, is_dashed ? 1 : 0.75);
  cairo_set_line_width(cr, is_dashed ? 1.5 : 3.5);
  cairo_set_dash(cr, (double[]){3, 3}, is_dashed ? 2 : 0, 0);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
}

void
kr_paint_legend_sample(cairo_t *cr, guint agent, const char *label, KrPoint centre,
                       const KrStyle *style, KrText *text)
{
  const double gap =
      label != NULL ? kr_text_size(kr_text_get(text, KR_TEXT_AGENT, label)).x / 2 + 3 : 0;
  kr_set_colour(cr, kr_style_agent_colour(style, agent), 1);
  kr_style_set_dash(cr, agent);
  cairo_set_line_width(cr, LINE_WIDTH);
  cairo_move_to(cr, centre.x - KR_LEGEND_SAMPLE_WIDTH / 2, centre.y);
  if (label != NULL) {
    cairo_line_to(cr, centre.x - gap, centre.y);
    cairo_move_to(cr, centre.x + gap, centre.y);
  }
  cairo_line_to(cr, centre.x + KR_LEGEND_SAMPLE_WIDTH / 2, centre.y);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  if (label != NULL)
    kr_text_show_centred(cr, kr_text_get(text, KR_TEXT_AGENT, label), centre);
}
