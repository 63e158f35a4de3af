/* Following links from the keyboard, in any picture. */
#include <glib/gi18n.h>

#include "app/access/kr-world-reader-private.h"
#include "layout/kr-graph.h"

typedef struct {
  KrStep *step;
  GArray *shown;
  guint agent;
  KrWorld origin;
  KrWorld after;
  KrWorld target; /* the result, or KR_NO_WORLD */
} Walk;

static void
walk_free(gpointer data)
{
  Walk *walk = data;
  kr_step_unref(walk->step);
  g_array_unref(walk->shown);
  g_free(walk);
}

/* Worlds are taken in a ring, so that one key goes round a whole class. */
static void
find_target(gpointer data, KrWatch *watch, GError **error)
{
  Walk *walk = data;
  g_autoptr(GArray) possible =
      kr_model_possible(walk->step->model, walk->agent, walk->origin, watch, error);
  guint32 least = G_MAXUINT32;
  for (guint i = 0; possible != NULL && i < possible->len; i++) {
    const KrWorld world = g_array_index(possible, KrWorld, i);
    const guint32 ahead = world - walk->after - 1;
    if (ahead < least && world != walk->origin && kr_find_world(walk->shown, world) != KR_NO_NODE) {
      least = ahead;
      walk->target = world;
    }
  }
}

static void
tell(KrWorldReader *self, const char *sentence)
{
  kr_world_reader_remark(self, sentence);
  gtk_widget_activate_action(GTK_WIDGET(self), "explorer.toast", "s", sentence);
}

static const char *
name_agent(KrWorldReader *self)
{
  return kr_model_signature(self->step->model)->agents->pdata[self->agent];
}

static void
finish_walk(gpointer owner, gpointer data, const GError *error)
{
  KrWorldReader *self = owner;
  const Walk *walk = data;
  if (walk->target == KR_NO_WORLD) {
    g_autofree char *sentence = g_strdup_printf(
        _("No other link of %s leads to a world in the picture."), name_agent(self));
    tell(self, error != NULL ? error->message : sentence);
    return;
  }
  self->origin = walk->origin;
  self->target = walk->target;
  self->picture_class->move_cursor(gtk_widget_get_parent(GTK_WIDGET(self)), walk->target);
}

static void
follow(KrWorldReader *self, KrWorld origin, KrWorld after)
{
  static const KrJobClass class = {find_target, finish_walk, walk_free};
  const Walk walk = {
      kr_step_ref(self->step), g_array_ref(self->worlds), self->agent, origin, after, KR_NO_WORLD};
  kr_worker_start(self->walking, &class, g_memdup2(&walk, sizeof walk));
}

static void
choose_agent(KrWorldReader *self, guint agent)
{
  kr_worker_abandon(self->walking);
  self->agent = agent;
  self->target = KR_NO_WORLD;
}

gboolean
kr_world_reader_press(KrWorldReader *self, KrWorld cursor, guint key, GdkModifierType state)
{
  const guint n_agents =
      self->step != NULL ? kr_model_signature(self->step->model)->agents->len : 0;
  const guint letter = gdk_keyval_to_lower(key);
  const gboolean is_number = key >= GDK_KEY_1 && key <= GDK_KEY_9 && key - GDK_KEY_1 < n_agents;
  if (n_agents == 0 || self->worlds->len == 0 || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) ||
      (!is_number && letter != GDK_KEY_f && letter != GDK_KEY_g))
    return FALSE;
  if (is_number || self->agent >= n_agents)
    choose_agent(self, is_number ? key - GDK_KEY_1 : 0);
  if (letter == GDK_KEY_g) {
    choose_agent(self, (self->agent + 1) % n_agents);
    g_autofree char *sentence = g_strdup_printf(_("F follows the links of %s."), name_agent(self));
    tell(self, sentence);
  } else if (kr_find_world(self->worlds, cursor) == KR_NO_NODE) {
    self->picture_class->move_cursor(gtk_widget_get_parent(GTK_WIDGET(self)),
                                     g_array_index(self->worlds, KrWorld, 0));
  } else {
    const gboolean is_instead = !is_number && (state & GDK_SHIFT_MASK) && cursor == self->target;
    follow(self, is_instead ? self->origin : cursor, cursor);
  }
  return TRUE;
}

void
kr_world_reader_choose_agent(KrWorldReader *self, guint agent)
{
  if (agent != self->agent)
    choose_agent(self, agent);
}
