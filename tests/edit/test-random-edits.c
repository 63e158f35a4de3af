/* Random edits, made both to a file's text and to a plain model beside it. What is saved must load
 * as that model, keep its comments, and be the original again when every edit is undone. */
#include <string.h>

#include "language/edit/kr-edit.h"
#include "session/document/kr-encoding.h"
#include "session/document/kr-history.h"
#include "support/kr-trial.h"

#define MOST 12 /* of worlds, agents and variables */
#define N_EDITS 25

typedef struct {
  char name[16];
  gboolean is_marked;
  gboolean is_placed;
  double x;
  double y;
  gint64 values[MOST];
} World;

typedef struct {
  gboolean is_s5;
  guint n_worlds;
  guint n_agents;
  guint n_variables;
  World worlds[MOST];
  char agents[MOST][16];
  char variables[MOST][16];
  gboolean is_boolean[MOST];
  gboolean links[MOST][MOST][MOST];
} Plain;

static const char *const files[] = {
    "agents a, b\n",
    "\xef\xbb\xbf# c1\r\ntitle “Odd”\r\nagents  a,b , c # c2\r\nvar p,q\r\nvar x in "
    "0..3\r\n\r\n\r\nworld u: p,   x=1 # c3\r\nworld v: ~p, # c4\r\n\tq, x = 2\r\n"
    "world w:x=0\r\n{a, c}, b: u--v -- w, # c5\r\n   u -- u\r\nactual u | w\r\nplace v:  -1.5,2 # "
    "c6\r\nannounce true # c7",
    "logic K # c1\nagents a\nagents b\nvar p\nworld u\nworld v: p\r\na, b: u -> v -- u -> u # "
    "c2\nworld w\rb: w -> w, w -- u\n\n# c3 caf\xe9\nask true\n",
    "agents a, b # c1\nvar p, q\nworld u: (p, q) = (true, false)\nworld v\nworld w\nfor i in {a, "
    "b}: i: u -- v\n# c2\nfor i in {b} {\n  i: v -- w # c3\n}\n",
};

static void
read_plain(Plain *self, GBytes *bytes)
{
  g_autoptr(KrTrial) trial = kr_trial_new_from_bytes(bytes, NULL);
  g_assert_nonnull(trial->story);
  const KrProgram *program = trial->story->program;
  const KrModel *model = ((const KrStep *)trial->story->steps->pdata[0])->model;
  const KrSignature *signature = kr_model_signature(model);
  memset(self, 0, sizeof *self);
  self->is_s5 = program->description->is_s5;
  self->n_worlds = signature->worlds->len;
  self->n_agents = signature->agents->len;
  self->n_variables = signature->variables->len;
  for (guint a = 0; a < self->n_agents; a++)
    g_strlcpy(self->agents[a], signature->agents->pdata[a], sizeof self->agents[a]);
  for (guint v = 0; v < self->n_variables; v++) {
    g_strlcpy(self->variables[v], signature->variables->pdata[v], sizeof self->variables[v]);
    self->is_boolean[v] = signature->variable_types->pdata[v] == KR_BOOLEAN;
  }
  for (KrWorld w = 0; w < self->n_worlds; w++) {
    g_strlcpy(self->worlds[w].name, signature->worlds->pdata[w], sizeof self->worlds[w].name);
    self->worlds[w].is_marked =
        program->description->actual->len > 0 && kr_bitset_has(model->actual, w);
    for (guint v = 0; v < self->n_variables; v++)
      self->worlds[w].values[v] = kr_table_get(program->description->drawn, v, w);
    for (guint i = 0; i < self->n_agents * self->n_worlds; i++)
      self->links[i / self->n_worlds][w][i % self->n_worlds] = kr_relation_relates(
          kr_space_relation(model->space, i / self->n_worlds), w, i % self->n_worlds);
  }
  for (guint i = 0; i < program->places->len; i++) {
    const KrPlace *place = &g_array_index(program->places, KrPlace, i);
    self->worlds[place->world].is_placed = TRUE;
    self->worlds[place->world].x = place->x;
    self->worlds[place->world].y = place->y;
  }
}

static int
compare_texts(gconstpointer a, gconstpointer b)
{
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Its facts by name, sorted, since a new declaration may stand before old ones. */
static char *
describe(const Plain *self)
{
  g_autoptr(GPtrArray) facts = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(facts, g_strdup(self->is_s5 ? "S5" : "K"));
  for (guint a = 0; a < self->n_agents; a++)
    g_ptr_array_add(facts, g_strconcat("agent ", self->agents[a], NULL));
  for (guint v = 0; v < self->n_variables; v++)
    g_ptr_array_add(facts, g_strconcat("var ", self->variables[v], NULL));
  for (guint w = 0; w < self->n_worlds; w++) {
    const World *world = &self->worlds[w];
    g_ptr_array_add(facts, g_strdup_printf("%s marked %d placed %d %g %g", world->name,
                                           world->is_marked, world->is_placed, world->x, world->y));
    for (guint v = 0; v < self->n_variables; v++)
      g_ptr_array_add(facts, g_strdup_printf("%s %s=%d", world->name, self->variables[v],
                                             (int)world->values[v]));
    for (guint i = 0; i < self->n_agents * self->n_worlds; i++)
      if (self->links[i / self->n_worlds][w][i % self->n_worlds])
        g_ptr_array_add(facts, g_strdup_printf("%s: %s>%s", self->agents[i / self->n_worlds],
                                               world->name, self->worlds[i % self->n_worlds].name));
  }
  g_ptr_array_sort(facts, compare_texts);
  g_ptr_array_add(facts, NULL);
  return g_strjoinv("; ", (char **)facts->pdata);
}

static void
close_if_s5(Plain *self)
{
  const guint n = self->n_worlds;
  for (guint a = 0; a < self->n_agents && self->is_s5; a++) {
    for (guint u = 0; u < n; u++)
      for (guint v = 0; v < n; v++)
        self->links[a][u][v] |= u == v || self->links[a][v][u];
    for (guint via = 0; via < n; via++)
      for (guint u = 0; u < n; u++)
        for (guint v = 0; v < n; v++)
          self->links[a][u][v] |= self->links[a][u][via] && self->links[a][via][v];
  }
}

static guint
roll(GRand *rand, guint n)
{
  return (guint)g_rand_int_range(rand, 0, (int)n);
}

static void
place(World *world, GRand *rand)
{
  world->is_placed = TRUE;
  world->x = roll(rand, 40) / 4.0 - 5;
  world->y = roll(rand, 40) / 4.0 - 5;
}

/* The last world takes its number. */
static void
delete_world(Plain *self, guint w)
{
  const guint last = --self->n_worlds;
  self->worlds[w] = self->worlds[last];
  for (guint a = 0; a < self->n_agents; a++) {
    memmove(self->links[a][w], self->links[a][last], sizeof self->links[a][w]);
    memset(self->links[a][last], 0, sizeof self->links[a][last]);
    for (guint u = 0; u < MOST; u++) {
      self->links[a][u][w] = self->links[a][u][last];
      self->links[a][u][last] = FALSE;
    }
  }
}

static KrEdit *
declare(Plain *self, GRand *rand, const char *name)
{
  if (roll(rand, 3) == 0) {
    g_strlcpy(self->agents[self->n_agents++], name, sizeof self->agents[0]);
    return kr_edit_new(KR_EDIT_ADD_AGENT, name, NULL);
  }
  const guint v = self->n_variables++;
  g_strlcpy(self->variables[v], name, sizeof self->variables[v]);
  self->is_boolean[v] = g_rand_boolean(rand);
  return kr_edit_new(KR_EDIT_ADD_VARIABLE, name, self->is_boolean[v] ? "" : "0, 1, 2, 3");
}

static KrEdit *
relink(Plain *self, GRand *rand, guint u, gboolean adds)
{
  const guint a = roll(rand, self->n_agents);
  const guint v = !adds && self->is_s5 ? u : roll(rand, self->n_worlds);
  KrEdit *edit = kr_edit_new(adds ? KR_EDIT_LINK : KR_EDIT_UNLINK, NULL, NULL);
  kr_edit_add_link(edit, self->agents[a], self->worlds[u].name, self->worlds[v].name);
  self->links[a][u][v] = adds;
  for (guint other = 0; other < self->n_worlds && !adds && self->is_s5; other++)
    self->links[a][u][other] = self->links[a][other][u] = FALSE;
  return edit;
}

static KrEdit *
change_logic(Plain *self)
{
  gboolean has_links = FALSE;
  const guint n = self->n_worlds;
  for (guint i = 0; i < self->n_agents * n * n; i++)
    has_links |= i / n % n != i % n && self->links[i / n / n][i / n % n][i % n];
  /* Whether a model with only loops written keeps them is not the point here. */
  if (self->is_s5 && !has_links)
    return kr_edit_new(KR_EDIT_MOVE, NULL, NULL);
  KrEdit *edit = kr_edit_new(KR_EDIT_SET_LOGIC, NULL, NULL);
  edit->is_set = self->is_s5 = !self->is_s5;
  return edit;
}

static KrEdit *
rename_one(Plain *self, GRand *rand, World *world, const char *name)
{
  char *old = roll(rand, 2) == 0 ? world->name : self->agents[roll(rand, self->n_agents)];
  if (self->n_variables > 0 && roll(rand, 3) == 0)
    old = self->variables[roll(rand, self->n_variables)];
  KrEdit *edit = kr_edit_new(KR_EDIT_RENAME, old, name);
  g_strlcpy(old, name, sizeof world->name);
  return edit;
}

static KrEdit *
change_world(Plain *self, GRand *rand, guint w, guint how)
{
  World *world = &self->worlds[w];
  KrEdit *edit = kr_edit_new(KR_EDIT_SET_ACTUAL, NULL, NULL);
  kr_edit_add_world(edit, world->name);
  if (how == 0) {
    edit->kind = KR_EDIT_DELETE_WORLDS;
    delete_world(self, w);
  } else if (how == 1) {
    edit->kind = KR_EDIT_MOVE;
    place(world, rand);
    kr_edit_add_place(edit, world->name, world->x, world->y);
  } else if (how == 2 || self->n_variables == 0) {
    edit->is_set = world->is_marked = g_rand_boolean(rand);
  } else {
    const guint v = roll(rand, self->n_variables);
    const guint value = roll(rand, self->is_boolean[v] ? 2 : 4);
    world->values[v] = value;
    kr_edit_free(edit);
    edit = kr_edit_new(KR_EDIT_SET_VALUE, self->variables[v],
                       self->is_boolean[v] ? (value ? "true" : "false")
                                           : (char[]){(char)('0' + value), '\0'});
    kr_edit_add_world(edit, world->name);
  }
  return edit;
}

static KrEdit *
make_edit(Plain *self, GRand *rand, guint serial)
{
  g_autofree char *name = g_strdup_printf("né%u", serial);
  const guint choice = roll(rand, 16);
  if (self->n_worlds == 0 || (choice < 2 && self->n_worlds < MOST)) {
    World *world = memset(&self->worlds[self->n_worlds++], 0, sizeof(World));
    KrEdit *edit = kr_edit_new(KR_EDIT_ADD_WORLD, NULL, NULL);
    place(world, rand);
    edit->x = world->x;
    edit->y = world->y;
    return edit;
  }
  const guint w = roll(rand, self->n_worlds);
  if (choice == 2 && MAX(self->n_agents, self->n_variables) < MOST)
    return declare(self, rand, name);
  if (choice == 3)
    return rename_one(self, rand, &self->worlds[w], name);
  if (choice == 4)
    return change_logic(self);
  return choice < 11 ? relink(self, rand, w, choice < 9) : change_world(self, rand, w, choice - 11);
}

static void
check_comments(const char *before, const char *after)
{
  for (const char *at = strchr(before, '#'); at != NULL; at = strchr(at + 1, '#')) {
    g_autofree char *comment = g_strndup(at, strcspn(at, "\n"));
    g_assert_nonnull(strstr(after, comment));
  }
}

static void
run(const char *file, guint seed)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autoptr(GBytes) original = g_bytes_new_static(file, strlen(file));
  g_autoptr(KrSource) source = kr_source_new("file", original, NULL);
  g_autoptr(KrHistory) history = kr_history_new(source);
  g_autofree Plain *plain = g_new0(Plain, 1);
  g_autofree Plain *loaded = g_new0(Plain, 1);
  read_plain(plain, original);
  for (guint i = 0; i < N_EDITS; i++) {
    KrWatch watch = kr_watch_make(NULL);
    g_autoptr(KrEdit) edit = make_edit(plain, rand, i);
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autofree char *before = g_strdup(kr_history_get_source(history)->text);
    g_autofree char *text = kr_edit_apply(edit, before, NULL, made, &watch, &error);
    if (text == NULL)
      g_error("seed %u, edit of kind %d: %s, in:\n%s", seed, edit->kind, error->message, before);
    if (made->len > 0)
      g_strlcpy(plain->worlds[plain->n_worlds - 1].name, made->pdata[0],
                sizeof plain->worlds[0].name);
    close_if_s5(plain);
    kr_history_edit(history, text);
    g_autoptr(GBytes) saved =
        kr_encode_like(kr_history_get_source(history), kr_history_get_original(history));
    read_plain(loaded, saved);
    g_autofree char *wanted = describe(plain);
    g_autofree char *found = describe(loaded);
    if (!g_str_equal(found, wanted))
      g_error("seed %u, edit of kind %d, from:\n%s\nto:\n%s\nwanted %s\nfound  %s", seed,
              edit->kind, before, text, wanted, found);
    check_comments(source->text, text);
  }
  while (kr_history_undo(history))
    continue;
  g_autoptr(GBytes) restored =
      kr_encode_like(kr_history_get_source(history), kr_history_get_original(history));
  g_assert_true(g_bytes_equal(restored, original));
}

static void
test_file(gconstpointer file)
{
  const char *scale = g_getenv("KR_TEST_SCALE");
  const guint n_seeds = 12 * (scale != NULL ? (guint)g_ascii_strtoull(scale, NULL, 10) : 1);
  for (guint seed = 0; seed < n_seeds; seed++)
    run(file, seed);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/random-edits/from-nothing", files[0], test_file);
  g_test_add_data_func("/random-edits/as-windows-saves", files[1], test_file);
  g_test_add_data_func("/random-edits/arrows-and-mixed-line-ends", files[2], test_file);
  g_test_add_data_func("/random-edits/loops", files[3], test_file);
  return g_test_run();
}
