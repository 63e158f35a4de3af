#include "render/kr-figure.h"

#include "render/kr-footprints.h"
#include "session/document/kr-world-map.h"

struct _KrFigure {
  GObject parent_instance;
  KrDocument *document;
  KrWorker *worker;
  guint model_serial;
  GArray *arrangements;
  GArray *footprints; /* from an edit until its picture is drawn */
  KrBitset *hidden_agents;
  KrBitset *focus;
  KrStep *focus_step; /* whose worlds the focus has */
  gboolean shows_implied;
  gboolean is_fresh; /* nothing of this model has been drawn */
  KrDrawing *drawing;
  GError *error;
};

G_DEFINE_FINAL_TYPE(KrFigure, kr_figure, G_TYPE_OBJECT)

static guint changed;

static void
kr_figure_dispose(GObject *object)
{
  KrFigure *self = KR_FIGURE(object);
  kr_worker_clear(&self->worker);
  g_clear_object(&self->document);
  g_clear_pointer(&self->arrangements, g_array_unref);
  g_clear_pointer(&self->footprints, g_array_unref);
  g_clear_pointer(&self->hidden_agents, kr_bitset_unref);
  g_clear_pointer(&self->focus, kr_bitset_unref);
  g_clear_pointer(&self->focus_step, kr_step_unref);
  g_clear_pointer(&self->drawing, kr_drawing_free);
  g_clear_error(&self->error);
  G_OBJECT_CLASS(kr_figure_parent_class)->dispose(object);
}

static void
kr_figure_class_init(KrFigureClass *class)
{
  G_OBJECT_CLASS(class)->dispose = kr_figure_dispose;
  changed = g_signal_new("changed", KR_TYPE_FIGURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                         G_TYPE_NONE, 0);
}

static void
kr_figure_init(KrFigure *self)
{
  self->worker = kr_worker_new(self);
  self->arrangements = kr_arrangements_new();
  self->hidden_agents = kr_bitset_new(KR_MAX_AGENTS);
}

static void
set_focus_step(KrFigure *self, const KrStep *step)
{
  g_autoptr(KrStep) old = self->focus_step;
  self->focus_step = kr_step_ref(step);
}

static void
finish_drawing(gpointer owner, gpointer job, const GError *error)
{
  KrFigure *self = owner;
  KrDrawing *done = job;
  g_clear_pointer(&self->drawing, kr_drawing_free);
  g_clear_error(&self->error);
  self->error = error != NULL ? g_error_copy(error) : NULL;
  self->is_fresh = FALSE;
  g_clear_pointer(&self->footprints, g_array_unref);

  /* The worker frees the job, so an empty one is left in its place. */
  self->drawing = kr_drawing_new(done->step);
  const KrDrawing empty = *self->drawing;
  *self->drawing = *done;
  *done = empty;
  g_array_unref(self->arrangements);
  self->arrangements = g_array_ref(self->drawing->arrangements);
  kr_bitset_unref(self->focus);
  self->focus = self->drawing->focus != NULL ? kr_bitset_ref(self->drawing->focus) : NULL;
  set_focus_step(self, self->drawing->step);
  g_signal_emit(self, changed, 0);
}

/* The worlds that are left at the end of the story, or of its first branch if it has only those. */
static const KrBitset *
find_interesting(const KrStory *story, const KrStep *current)
{
  const KrStep *step = story->last;
  for (guint i = 1; i < story->steps->len && story->last->number == 0; i++) {
    const KrStep *next = story->steps->pdata[i];
    if (next->parent == step && !kr_bitset_is_empty(next->model->actual))
      step = next;
  }
  while (step != NULL && !kr_space_has_same_worlds(step->model->space, current->model->space))
    step = step->parent;
  return (step != NULL ? step : current)->model->actual;
}

/* Otherwise the text itself has something new to say of where worlds stand. */
static gboolean
may_keep_positions(const KrProgram *old, const KrProgram *new)
{
  return new->places->len == 0 && new->place_by[0] == NULL && old->places->len == 0 &&
         old->place_by[0] == NULL &&g_str_equal(old->layout, new->layout);
}

/* After an edit, the worlds that are still there keep their positions and the focus. */
static void
follow_model(KrFigure *self)
{
  const guint serial = kr_document_get_model_serial(self->document);
  const KrStep *step = kr_document_get_step(self->document);
  const GArray *map =
      serial == self->model_serial + 1 ? kr_document_get_world_map(self->document) : NULL;
  const KrScene *scene = kr_figure_get_scene(self);
  g_autoptr(GArray) footprints = g_steal_pointer(&self->footprints);
  g_autoptr(KrBitset) focus = g_steal_pointer(&self->focus);
  if (footprints == NULL && scene != NULL && scene->layout->space == NULL && !self->is_fresh)
    footprints = kr_footprints_new(scene->layout);
  if (footprints != NULL && map != NULL)
    self->footprints = kr_footprints_renumber(
        footprints, may_keep_positions(scene->step->program, step->program) ? map : NULL);
  if (focus != NULL && map != NULL && self->focus_step->model->space->parent == NULL) {
    set_focus_step(self, kr_step_start(step));
    self->focus = kr_bitset_new(self->focus_step->model->space->n_worlds);
    KR_BITSET_FOREACH (world, focus)
      if (kr_world_map_get(map, world) != KR_NO_WORLD)
        kr_bitset_add(self->focus, kr_world_map_get(map, world));
  }
  self->model_serial = serial;
  self->is_fresh = self->footprints == NULL && self->focus == NULL;
  g_array_set_size(self->arrangements, 0);
}

static KrDrawing *
prepare(KrFigure *self)
{
  if (self->model_serial != kr_document_get_model_serial(self->document))
    follow_model(self);
  KrDrawing *job = kr_drawing_new(kr_document_get_step(self->document));
  for (guint i = 0; i < self->arrangements->len; i++)
    kr_arrangements_add(job->arrangements,
                        g_array_index(self->arrangements, KrArrangement, i).worlds,
                        g_array_index(self->arrangements, KrArrangement, i).layout);
  job->hidden_agents = kr_bitset_copy(self->hidden_agents);
  job->shows_implied = self->shows_implied;
  job->footprints = self->footprints != NULL ? g_array_ref(self->footprints) : NULL;

  job->focus = self->focus != NULL ? kr_bitset_ref(self->focus) : NULL;
  job->focus_step = kr_step_ref(self->focus_step);
  job->interesting =
      self->is_fresh
          ? kr_bitset_ref(find_interesting(kr_document_get_story(self->document), job->step))
          : NULL;
  return job;
}

static void
draw(KrFigure *self, KrDrawing *job)
{
  static const KrJobClass class = {kr_drawing_work, finish_drawing, kr_drawing_free};
  kr_worker_start(self->worker, &class, job);
}

static void
redraw(KrFigure *self)
{
  draw(self, prepare(self));
}

KrFigure *
kr_figure_new(KrDocument *document)
{
  KrFigure *self = g_object_new(KR_TYPE_FIGURE, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "step-changed", G_CALLBACK(redraw), self, G_CONNECT_SWAPPED);
  redraw(self);
  return self;
}

KrDocument *
kr_figure_get_document(KrFigure *self)
{
  return self->document;
}

KrWorker *
kr_figure_get_worker(KrFigure *self)
{
  return self->worker;
}

const KrDrawing *
kr_figure_get_drawing(KrFigure *self)
{
  return self->drawing;
}

const KrScene *
kr_figure_get_scene(KrFigure *self)
{
  return self->drawing != NULL ? self->drawing->scene : NULL;
}

const GError *
kr_figure_get_error(KrFigure *self)
{
  return self->error;
}

void
kr_figure_tidy(KrFigure *self)
{
  KrDrawing *job = prepare(self);
  job->tidies = TRUE;
  draw(self, job);
}

void
kr_figure_draw_anyway(KrFigure *self)
{
  KrDrawing *job = prepare(self);
  job->is_forced = TRUE;
  draw(self, job);
}

void
kr_figure_extend(KrFigure *self, KrWorld world)
{
  /* While a drawing is under way, the scene may be of another step or layout. */
  if (kr_figure_get_scene(self) == NULL || kr_worker_is_busy(self->worker))
    return;
  KrDrawing *job = prepare(self);
  job->extensions = kr_scene_list_trails(self->drawing->scene, world);
  draw(self, job);
}

void
kr_figure_set_shows_implied(KrFigure *self, gboolean shows_implied)
{
  self->shows_implied = shows_implied;
  redraw(self);
}

void
kr_figure_set_agent_shown(KrFigure *self, guint agent, gboolean is_shown)
{
  if (is_shown)
    kr_bitset_remove(self->hidden_agents, agent);
  else
    kr_bitset_add(self->hidden_agents, agent);
  redraw(self);
}

gboolean
kr_figure_get_agent_shown(KrFigure *self, guint agent)
{
  return !kr_bitset_has(self->hidden_agents, agent);
}

void
kr_figure_focus(KrFigure *self, KrWorld world)
{
  const guint32 n_worlds = kr_document_get_step(self->document)->model->space->n_worlds;
  g_clear_pointer(&self->focus, kr_bitset_unref);
  if (world < n_worlds && !self->is_fresh) {
    self->focus = kr_bitset_new(n_worlds);
    kr_bitset_add(self->focus, world);
    set_focus_step(self, kr_document_get_step(self->document));
  }
  redraw(self);
}

void
kr_figure_drag(KrFigure *self, KrWorld world, KrPoint position)
{
  if (kr_figure_get_scene(self) == NULL ||
      self->drawing->step != kr_document_get_step(self->document))
    return;
  kr_worker_abandon(self->worker);
  g_autoptr(KrScene) old = self->drawing->scene;
  self->drawing->scene = kr_scene_new_moved(old, world, position);
  for (guint i = 0; i < self->arrangements->len; i++) {
    KrArrangement *arrangement = &g_array_index(self->arrangements, KrArrangement, i);
    if (arrangement->layout == old->layout) {
      kr_layout_unref(arrangement->layout);
      arrangement->layout = kr_layout_ref(self->drawing->scene->layout);
    }
  }
  g_signal_emit(self, changed, 0);
}

void
kr_figure_drop(KrFigure *self)
{
  redraw(self);
}
