/* Compares what each view in sight shows with the model of its document's current step. */
#include "app/graph/kr-canvas-private.h"
#include "app/source/kr-source-view.h"
#include "app/story/kr-params-box.h"
#include "app/summary/kr-summary-view.h"
#include "app/table/kr-table-canvas-private.h"
#include "app/table/kr-table-view.h"
#include "app/worlds/kr-list-view.h"
#include "app/worlds/kr-neighbourhood-view.h"
#include "app/worlds/kr-world-list.h"
#include "session/kr-label.h"
#include "stress.h"

#define MOST_LINKS_CHECKED 400
#define MOST_SUMMARY_ROWS 300

/* Each returns what is wrong, or NULL. */
typedef const char *(*CheckFunc)(GtkWidget *view, KrDocument *document);

static guint
find_root(const guint *parents, guint node)
{
  while (parents[node] != node)
    node = parents[node];
  return node;
}

/* The relation that a reader would take from the lines, as a square of booleans. */
static gboolean *
read_links(const KrScene *scene, guint agent)
{
  const guint n = scene->worlds->len;
  gboolean *linked = g_new0(gboolean, n * n + 1);
  g_autofree guint *parents = g_new(guint, n + 1);
  for (guint node = 0; node < n; node++)
    parents[node] = node;
  for (guint r = 0; r < scene->routes->len; r++) {
    const KrRoute *route = &g_array_index(scene->routes, KrRoute, r);
    if (route->kind == KR_ROUTE_TRAIL || kr_find_world(route->agents, agent) == KR_NO_NODE)
      continue;
    linked[route->from * n + route->to] = TRUE;
    linked[route->to * n + route->from] |= route->kind != KR_ROUTE_ARROW;
    parents[find_root(parents, route->from)] = find_root(parents, route->to);
  }
  for (guint i = 0; i < n * n && scene->omits_implied; i++)
    linked[i] = find_root(parents, i / n) == find_root(parents, i % n);
  return linked;
}

static gboolean
has_true_links(const KrScene *scene, const KrModel *model, guint agent, gboolean is_shown)
{
  const guint n = scene->worlds->len;
  g_autofree gboolean *linked = read_links(scene, agent);
  for (guint from = 0; from < n && kr_scene_world(scene, from) < model->space->n_worlds; from++) {
    g_autoptr(GArray) possible = list_possible(model, agent, kr_scene_world(scene, from));
    guint n_drawn = 0;
    for (guint to = 0; to < n && kr_scene_world(scene, to) < model->space->n_worlds; to++) {
      const gboolean is_possible = kr_find_world(possible, kr_scene_world(scene, to)) != KR_NO_NODE;
      n_drawn += is_possible;
      if (linked[from * n + to] != (is_shown && is_possible) && (is_shown || from != to))
        return FALSE;
    }
    if (n_drawn != possible->len)
      return FALSE;
  }
  return TRUE;
}

/* A long label may have been cut or abridged, and events follow it on a line of their own. */
static gboolean
is_label_of(const char *shown, const KrStep *step, KrWorld world)
{
  g_autofree char *label = kr_label_one(step, world);
  g_autofree char *brief = kr_label_briefly(step, world);
  return g_str_equal(shown, brief) ||
         strncmp(shown, label, strstr(shown, "…") != NULL ? 0 : strcspn(shown, "\n")) == 0;
}

static const char *
check_scene(KrFigure *figure, const KrScene *scene, const KrStep *step)
{
  const KrModel *model = step->model;
  guint n_listed = 0;
  for (; n_listed < scene->worlds->len; n_listed++) {
    const KrWorld world = kr_scene_world(scene, n_listed);
    if (world >= model->space->n_worlds && kr_model_is_infinite(model))
      break;
    if (!kr_model_has(model, world))
      return "has a world that the step has not";
    if (!is_label_of(scene->labels[n_listed], step, world))
      return "has a wrong label";
  }
  if (!kr_figure_get_drawing(figure)->is_focused && n_listed != step->count)
    return "lacks a world";
  const guint n_agents = kr_model_signature(model)->agents->len;
  for (guint agent = 0; agent < n_agents && n_listed <= MOST_LINKS_CHECKED; agent++)
    if (!has_true_links(scene, model, agent, kr_figure_get_agent_shown(figure, agent)))
      return "has wrong links";
  journal_count("check", "graph");
  return scene->step == step ? NULL : "is of another step";
}

/* A sketch and an action have documents of their own. */
static const char *
check_graph(GtkWidget *view, KrDocument *unused)
{
  KrCanvas *canvas = KR_CANVAS(view);
  const KrStep *step = kr_document_get_step(canvas->document);
  const KrDrawing *drawing = kr_figure_get_drawing(canvas->figure);
  const KrScene *scene = kr_canvas_scene(canvas);
  if (scene != NULL)
    return check_scene(canvas->figure, scene, step);
  if (drawing == NULL || drawing->step != step)
    return "was never drawn";
  return drawing->scene == NULL || kr_editor_is_blank(canvas->editor) ? NULL : "is blank";
}

static gboolean
has_true_groups(const KrGrid *grid, const KrAxis *axis, const KrModel *model)
{
  const int agent = axis->key->agent;
  if (agent == KR_NO_AGENT || !kr_relation_is_partition(kr_space_relation(model->space, agent)))
    return TRUE;
  const guint32 *class_of = kr_space_relation(model->space, agent)->class_of;
  const guint n = MIN(grid->worlds->len, MOST_LINKS_CHECKED);
  for (guint a = 0; a < n; a++)
    for (guint b = 0; b < a && kr_grid_is_alive(grid, a); b++)
      if (kr_grid_is_alive(grid, b) &&
          (axis->group_of[a] == axis->group_of[b]) !=
              (class_of[kr_grid_world(grid, a)] == class_of[kr_grid_world(grid, b)]))
        return FALSE;
  return TRUE;
}

static const char *
check_table(GtkWidget *view, KrDocument *unused)
{
  const KrGrid *grid = KR_TABLE_CANVAS(view)->current.grid;
  const KrStep *step = kr_document_get_step(KR_TABLE_CANVAS(view)->document);
  GtkWidget *page = gtk_widget_get_ancestor(view, KR_TYPE_TABLE_VIEW);
  if (grid == NULL)
    return page == NULL || find_widget(page, ADW_TYPE_STATUS_PAGE) != NULL ? NULL : "is blank";
  guint n_alive = 0;
  for (guint node = 0; node < grid->worlds->len; node++) {
    if (kr_grid_is_alive(grid, node) != kr_model_has(step->model, kr_grid_world(grid, node)))
      return "has a world that the step has not, or dims one that it has";
    n_alive += kr_grid_is_alive(grid, node);
  }
  if (n_alive != step->count)
    return "lacks a world";
  for (KrAxisRole role = 0; role < KR_N_AXES; role++)
    if (!has_true_groups(grid, &grid->axes[role], step->model))
      return "has wrong classes";
  journal_count("check", "table");
  return grid->step == step ? NULL : "is of another step";
}

static gboolean
is_error(GtkWidget *widget)
{
  return gtk_widget_has_css_class(widget, "error");
}

static gboolean
says_too_many(GtkWidget *widget)
{
  return strstr(gtk_label_get_text(GTK_LABEL(widget)), "too many worlds to list") != NULL;
}

static const char *
check_list(GtkWidget *view, KrDocument *document)
{
  const KrStep *step = kr_document_get_step(document);
  gpointer list = gtk_column_view_get_model(find_widget(view, GTK_TYPE_COLUMN_VIEW));
  g_autoptr(GPtrArray) reasons = list_widgets(
      view, GTK_TYPE_LABEL, kr_model_is_symbolic(step->model) ? says_too_many : is_error);
  if (list == NULL)
    return reasons->len > 0 ? NULL : "is blank";
  const guint n = g_list_model_get_n_items(list);
  for (guint i = 0; i < n; i++)
    if (!kr_model_has(step->model, kr_world_list_get_world(list, i)))
      return "has a world that the step has not";
  const gboolean is_filtered = *gtk_editable_get_text(find_widget(view, GTK_TYPE_TEXT)) != '\0';
  journal_count("check", "list");
  return is_filtered || n == step->count ? NULL : "lacks a world";
}

static gboolean
is_world(GtkWidget *widget)
{
  return gtk_widget_has_css_class(widget, "world");
}

static gboolean
is_card(GtkWidget *widget)
{
  return gtk_widget_has_css_class(widget, "outlook");
}

static guint
number_of(gpointer widget)
{
  return GPOINTER_TO_UINT(g_object_get_data(widget, "number"));
}

static gboolean
is_centre(GtkWidget *widget)
{
  return is_world(widget) && ADW_IS_BIN(gtk_widget_get_parent(widget));
}

static const char *
check_card(GtkWidget *card, const KrModel *model, KrWorld centre)
{
  g_autoptr(GPtrArray) buttons = list_widgets(card, GTK_TYPE_BUTTON, NULL);
  g_autoptr(GArray) possible = list_possible(model, number_of(card), centre);
  guint n_listed = 0;
  for (guint i = 0; i < buttons->len; i++) {
    if (!is_world(buttons->pdata[i])) /* it offers the rest */
      return NULL;
    if (number_of(buttons->pdata[i]) >= model->space->n_worlds)
      continue;
    if (kr_find_world(possible, number_of(buttons->pdata[i])) == KR_NO_NODE)
      return "has a world that is not possible";
    n_listed++;
  }
  return n_listed == possible->len ? NULL : "lacks a possible world";
}

static const char *
check_neighbourhood(GtkWidget *view, KrDocument *document)
{
  const KrStep *step = kr_document_get_step(document);
  g_autoptr(GPtrArray) centres = list_widgets(view, GTK_TYPE_BUTTON, is_centre);
  g_autoptr(GPtrArray) cards = list_widgets(view, GTK_TYPE_BOX, is_card);
  if (centres->len == 0)
    return NULL;
  const KrWorld centre = number_of(centres->pdata[0]);
  const gboolean is_listed = centre < step->model->space->n_worlds;
  if ((is_listed || !kr_model_is_infinite(step->model)) && !kr_model_has(step->model, centre))
    return "is around a world that the step has not";
  if (!is_label_of(gtk_label_get_text(find_widget(centres->pdata[0], GTK_TYPE_LABEL)), step,
                   centre))
    return "has a wrong label";
  const char *fault = NULL;
  for (guint i = 0; i < cards->len && fault == NULL && is_listed; i++)
    fault = check_card(cards->pdata[i], step->model, centre);
  journal_count("check", "neighbourhood");
  return fault;
}

static gboolean
is_numeric(GtkWidget *widget)
{
  return gtk_widget_has_css_class(widget, "numeric");
}

static gboolean
is_outside_popovers(GtkWidget *widget)
{
  return gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER) == NULL;
}

static const char *
check_summary(GtkWidget *view, KrDocument *document)
{
  const KrStep *step = kr_document_get_step(document);
  g_autoptr(GPtrArray) lists = list_widgets(view, GTK_TYPE_LIST_BOX, is_outside_popovers);
  GtkWidget *list = lists->len > 0 ? lists->pdata[0] : NULL;
  g_autoptr(GPtrArray) counts = list_widgets(list, GTK_TYPE_LABEL, is_numeric);
  if (list == NULL)
    return find_widget(view, ADW_TYPE_STATUS_PAGE) != NULL ? NULL : "is blank";
  if (counts->len == MOST_SUMMARY_ROWS || step->count == G_MAXUINT32)
    return NULL;
  guint64 sum = 0;
  for (guint i = 0; i < counts->len; i++)
    sum += g_ascii_strtoull(gtk_label_get_text(counts->pdata[i]), NULL, 10);
  journal_count("check", "summary");
  return sum == step->count ? NULL : "has groups that do not add up to the step's worlds";
}

static const char *
check_source(GtkWidget *view, KrDocument *document)
{
  g_autofree char *text = NULL;
  g_object_get(gtk_text_view_get_buffer(find_widget(view, GTK_TYPE_TEXT_VIEW)), "text", &text,
               NULL);
  journal_count("check", "source");
  return g_str_equal(text, kr_document_get_text(document)) ? NULL : "has another text";
}

static const char *
check_parameters(GtkWidget *view, KrDocument *document)
{
  const GArray *params = kr_document_get_step(document)->program->params;
  g_autoptr(GPtrArray) spinners = list_widgets(view, GTK_TYPE_SPIN_BUTTON, NULL);
  for (guint i = 0; i < spinners->len && spinners->len == params->len; i++)
    if ((KrValue)gtk_spin_button_get_value(spinners->pdata[i]) !=
        g_array_index(params, KrParam, i).value)
      return "has a value that the model was not made with";
  journal_count("check", "parameters");
  return spinners->len == params->len ? NULL : "has other parameters";
}

void
check_views(GtkWidget *window, KrDocument *document)
{
  const struct {
    GType type;
    CheckFunc check;
  } checks[] = {
      {KR_TYPE_CANVAS, check_graph},         {KR_TYPE_TABLE_CANVAS, check_table},
      {KR_TYPE_LIST_VIEW, check_list},       {KR_TYPE_NEIGHBOURHOOD_VIEW, check_neighbourhood},
      {KR_TYPE_SUMMARY_VIEW, check_summary}, {KR_TYPE_SOURCE_VIEW, check_source},
      {KR_TYPE_PARAMS_BOX, check_parameters}};
  for (gsize i = 0; i < G_N_ELEMENTS(checks); i++) {
    g_autoptr(GPtrArray) views = list_widgets(window, checks[i].type, NULL);
    for (guint j = 0; j < views->len; j++) {
      const char *fault = checks[i].check(views->pdata[j], document);
      if (fault != NULL)
        journal_fail("stale picture: the %s %s", g_type_name(checks[i].type), fault);
    }
  }
}
