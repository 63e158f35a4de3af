/* Making the small models. Even odds alone would seldom give what tells modal depths apart: a long
 * chain that changes only at its end. So shapes and values each come in a few styles. */
#include "session/exercise/kr-samples-private.h"

#define USUAL_COUNT 5000
#define LEAST_COUNT 50
#define MOST_WORK 200000 /* worlds times agents */
#define USUAL_SIZE 5
/* These come first, as a key covers only the start and small counterexamples read best. */
#define N_SMALL 200

static guint
below(KrSamples *self, guint n)
{
  return (guint)g_rand_int_range(self->dice, 0, (gint32)n);
}

static gboolean
chance(KrSamples *self, guint percent)
{
  return below(self, 100) < percent;
}

static guint
count_agents(const KrSamples *self)
{
  return self->program->description->signature.agents->len;
}

static void
add_link(KrSamples *self, guint agent, KrWorld from, KrWorld to)
{
  g_array_append_vals(self->links, &(KrSampleLink){agent, {from, to}}, 1);
}

static void
roll_any_links(KrSamples *self, guint n)
{
  for (guint agent = 0; agent < count_agents(self); agent++) {
    const guint density = 20 + 25 * below(self, 3);
    for (KrWorld w = 0; w < n; w++) {
      if (self->is_s5 && w > 0 && chance(self, density))
        add_link(self, agent, below(self, w), w);
      for (KrWorld to = 0; !self->is_s5 && to < MIN(n, 4); to++)
        if (chance(self, density))
          add_link(self, agent, w, n <= 4 ? to : below(self, n));
    }
  }
}

/* Under S5, two steps by one agent are one step, so the agents take turns. */
static void
roll_chain(KrSamples *self, guint n)
{
  const guint n_agents = count_agents(self);
  const gboolean has_loops = !self->is_s5 && chance(self, 50);
  const gboolean branches = chance(self, 25);
  for (guint agent = 0; has_loops && agent < n_agents; agent++)
    for (KrWorld w = 0; w < n; w++)
      add_link(self, agent, w, w);
  guint agent = below(self, n_agents);
  for (KrWorld w = 1; w < n; w++) {
    const KrWorld from = branches ? below(self, w) : w - 1;
    agent = self->is_s5 && n_agents > 1 ? (agent + 1 + below(self, n_agents - 1)) % n_agents
                                        : below(self, n_agents);
    add_link(self, agent, from, w);
    if (n_agents > 1 && chance(self, 10))
      add_link(self, (agent + 1 + below(self, n_agents - 1)) % n_agents, from, w);
  }
}

static KrWorld
roll_row(KrSamples *self, const GPtrArray *classes)
{
  if (classes == NULL)
    return below(self, self->pool->n_worlds);
  const GArray *members = classes->pdata[below(self, classes->len)];
  return g_array_index(members, KrWorld, below(self, members->len));
}

static void
roll_rows(KrSamples *self, guint n, const GPtrArray *classes)
{
  enum {
    EACH_ITS_OWN,
    MOSTLY_ALIKE,
    ALIKE_BUT_THE_LAST,
    N_STYLES
  };
  const guint style = below(self, N_STYLES);
  const KrWorld usual = roll_row(self, classes);
  for (KrWorld w = 0; w < n; w++) {
    const gboolean differs =
        style == EACH_ITS_OWN || (style == MOSTLY_ALIKE ? chance(self, 35) : w == n - 1);
    const KrWorld row = self->keeps_worlds ? w : (differs ? roll_row(self, classes) : usual);
    g_array_append_val(self->rows, row);
  }
}

void
kr_samples_roll(KrSamples *self, const GPtrArray *classes)
{
  static const guint8 small_sizes[] = {1, 2, 2, 2, 3, 3, 3, 3, 4};
  static const guint8 sizes[] = {2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8, 10};
  const guint64 work = (guint64)(self->keeps_worlds ? self->pool->n_worlds : USUAL_SIZE) *
                       MAX(count_agents(self), 1);
  const guint count = (guint)CLAMP(MOST_WORK / MAX(work, 1), LEAST_COUNT, USUAL_COUNT);
  for (guint i = 0; i < count && self->pool->n_worlds > 0; i++) {
    KrSample model = {.first_world = self->rows->len, .first_link = self->links->len};
    if (self->keeps_worlds)
      model.n_worlds = self->pool->n_worlds;
    else
      model.n_worlds = i < N_SMALL ? small_sizes[below(self, sizeof small_sizes)]
                                   : sizes[below(self, sizeof sizes)];
    roll_rows(self, model.n_worlds, classes);
    if (count_agents(self) > 0)
      (chance(self, 50) ? roll_chain : roll_any_links)(self, model.n_worlds);
    model.n_links = self->links->len - model.first_link;
    g_array_append_val(self->models, model);
  }
}
