/* The linker sends some of the application's calls here (see meson.build), so that the driver can
 * see its jobs and objects, kill its helper, and answer its file choosers. */
#include <gtksourceview/gtksource.h>
#include <signal.h>
#include <stdatomic.h>

#include "app/draw/kr-editor.h"
#include "app/kr-workspace.h"
#include "app/widgets/kr-dialogs.h"
#include "stress.h"

#define SPY_ON(function) __typeof__(function) __wrap_##function, __real_##function
SPY_ON(g_object_new);
SPY_ON(g_subprocess_launcher_spawn);
SPY_ON(gtk_source_view_get_completion);
SPY_ON(kr_dialogs_choose_file);
SPY_ON(kr_dialogs_choose_save_file);
SPY_ON(kr_worker_start);
SPY_ON(kr_workspace_new);

/* NULL in a build without sanitizers. */
void __sanitizer_symbolize_pc(void *pc, const char *format, char *text, size_t size)
    __attribute__((weak));

/* What threads share here is relaxed: an ordering would hide races from ThreadSanitizer. */
#define PEEK(atomic) atomic_load_explicit(atomic, memory_order_relaxed)
#define SWAP(atomic, value) atomic_exchange_explicit(atomic, value, memory_order_relaxed)

#define LONGEST_HOLD (30 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  KrWorker *worker;
  const KrJobClass *class;
  gpointer job;
  guint hold; /* how long its result is kept back, so that jobs overtake each other */
  atomic_bool is_computing;
  gboolean is_marked;
  gboolean has_killed_helper;
} Job;

static const char *folder;
static GPtrArray *jobs;
static guint n_started;
static atomic_uint doom; /* 0 for none */
static _Thread_local Job *own_job;

/* A worker's last reference may go on any thread. */
G_LOCK_DEFINE_STATIC(objects);
static GHashTable *objects; /* addresses inverted, or LeakSanitizer would take them for owners */

void
spy_start(const char *its_folder)
{
  folder = its_folder;
  jobs = g_ptr_array_new();
  objects = g_hash_table_new(NULL, NULL);
}

gboolean
spy_has_jobs(void)
{
  return jobs->len > 0;
}

static void
work(gpointer data, KrWatch *watch, GError **error)
{
  Job *self = own_job = data;
  SWAP(&self->is_computing, TRUE);
  self->class->work(self->job, watch, error);
  SWAP(&self->is_computing, FALSE);
  g_usleep(self->hold);
}

static void
count_job(const Job *self)
{
  char name[200] = "all";
  if (__sanitizer_symbolize_pc != NULL)
    __sanitizer_symbolize_pc((char *)self->class->work + 1, "%s %f", name, sizeof name);
  journal_count("job", strrchr(name, '/') != NULL ? strrchr(name, '/') + 1 : name);
}

static void
finish(gpointer owner, gpointer data, const GError *error)
{
  const Job *self = data;
  count_job(self);
  self->class->finish(owner, self->job, error);
}

static void
free_job(gpointer data)
{
  Job *self = data;
  if (self->has_killed_helper) {
    journal_note("(a layout helper was killed)");
    journal_count_effect(EFFECT_HELPER_KILLED);
  }
  g_ptr_array_remove_fast(jobs, self);
  self->class->free(self->job);
  g_free(self);
}

void
__wrap_kr_worker_start(KrWorker *worker, const KrJobClass *its_class, gpointer its_job)
{
  static const KrJobClass class = {work, finish, free_job};
  Job *job = g_new0(Job, 1);
  job->worker = worker;
  job->class = its_class;
  job->job = its_job;
  job->hold = chance(20) ? roll(LONGEST_HOLD) : 0;
  g_ptr_array_add(jobs, job);
  n_started++;
  __real_kr_worker_start(worker, &class, job);
}

guint
spy_count_started_jobs(void)
{
  return n_started;
}

gboolean
spy_is_computing(void)
{
  for (guint i = 0; i < jobs->len; i++)
    if (PEEK(&((Job *)jobs->pdata[i])->is_computing))
      return TRUE;
  return FALSE;
}

void
spy_mark_computing_jobs(void)
{
  for (guint i = 0; i < jobs->len; i++) {
    Job *job = jobs->pdata[i];
    job->is_marked = kr_worker_is_busy(job->worker) && PEEK(&job->is_computing);
  }
}

gboolean
spy_has_lost_marked_job(void)
{
  for (guint i = 0; i < jobs->len; i++) {
    const Job *job = jobs->pdata[i];
    if (job->is_marked && !kr_worker_is_busy(job->worker))
      return TRUE;
  }
  return FALSE;
}

void
spy_doom_helper(guint delay)
{
  SWAP(&doom, delay + 1);
}

GSubprocess *
__wrap_g_subprocess_launcher_spawn(GSubprocessLauncher *launcher, GError **error,
                                   const char *program, ...)
{
  g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(0, NULL, TRUE);
  va_list arguments;
  va_start(arguments, program);
  for (const char *word = program; word != NULL; word = va_arg(arguments, const char *))
    g_ptr_array_add(words, (char *)word);
  va_end(arguments);
  GSubprocess *child =
      g_subprocess_launcher_spawnv(launcher, (const char *const *)words->pdata, error);
  const guint delay = child != NULL && own_job != NULL ? SWAP(&doom, 0) : 0;
  if (delay > 0) {
    g_usleep(delay);
    g_subprocess_force_exit(child);
    g_subprocess_wait(child, NULL, NULL);
    own_job->has_killed_helper |=
        g_subprocess_get_if_signaled(child) && g_subprocess_get_term_sig(child) == SIGKILL;
  }
  return child;
}

static void
count_new_tries(KrDocument *document)
{
  const GPtrArray *tries = kr_document_get_tries(document);
  for (guint i = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(document), "n-tries")); i < tries->len;
       i++) {
    const KrStep *step = ((KrTry *)tries->pdata[i])->step;
    if (step != NULL) /* one that is redone may have been set aside */
      journal_count_effect(step->instruction->kind == KR_TOKEN_ANNOUNCE ? EFFECT_ANNOUNCED
                                                                        : EFFECT_PRIVATE_STEP);
  }
  g_object_set_data(G_OBJECT(document), "n-tries", GUINT_TO_POINTER(tries->len));
}

static void
count_new_parameters(KrDocument *document)
{
  const KrProgram *old = g_object_get_data(G_OBJECT(document), "program");
  const KrProgram *new = kr_document_get_story(document)->program;
  for (guint i = 0; old != NULL && old->source == new->source &&i < new->params->len; i++)
    if (g_array_index(old->params, KrParam, i).value !=
        g_array_index(new->params, KrParam, i).value)
      journal_count_effect(EFFECT_PARAMETER);
  g_object_set_data_full(G_OBJECT(document), "program", kr_program_ref(new),
                         (GDestroyNotify)kr_program_unref);
}

static void
count_drawn_edit(void)
{
  journal_count_effect(EFFECT_DRAWN);
}

static gpointer
invert(gconstpointer address)
{
  return GSIZE_TO_POINTER(~GPOINTER_TO_SIZE(address));
}

static void
on_finalized(gpointer key)
{
  G_LOCK(objects);
  g_hash_table_remove(objects, key);
  G_UNLOCK(objects);
}

gpointer
__wrap_g_object_new(GType type, const char *first_property, ...)
{
  va_list arguments;
  va_start(arguments, first_property);
  GObject *object = g_object_new_valist(type, first_property, arguments);
  va_end(arguments);
  if (!g_str_has_prefix(g_type_name(type), "Kr"))
    return object;
  G_LOCK(objects);
  g_hash_table_insert(objects, invert(object), GSIZE_TO_POINTER(type));
  G_UNLOCK(objects);
  g_object_set_data_full(object, "spied", invert(object), on_finalized);
  if (KR_IS_DOCUMENT(object)) {
    g_signal_connect(object, "tries-changed", G_CALLBACK(count_new_tries), NULL);
    g_signal_connect(object, "story-changed", G_CALLBACK(count_new_parameters), NULL);
  } else if (KR_IS_EDITOR(object)) {
    g_signal_connect(object, "edited", G_CALLBACK(count_drawn_edit), NULL);
  }
  return object;
}

GPtrArray *
spy_list_objects(GType type)
{
  GPtrArray *found = g_ptr_array_new();
  GHashTableIter iter;
  gpointer key = NULL;
  gpointer its_type = NULL;
  G_LOCK(objects);
  for (g_hash_table_iter_init(&iter, objects); g_hash_table_iter_next(&iter, &key, &its_type);)
    if (g_type_is_a(GPOINTER_TO_SIZE(its_type), type))
      g_ptr_array_add(found, invert(key));
  G_UNLOCK(objects);
  return found;
}

/* GtkSourceView 5.6 leaks the parts of a completion that it finalises, so none is finalised. */
GtkSourceCompletion *
__wrap_gtk_source_view_get_completion(GtkSourceView *view)
{
  static GSList *kept;
  kept = g_slist_prepend(kept, g_object_ref(__real_gtk_source_view_get_completion(view)));
  return kept->data;
}

KrWorkspace *
__wrap_kr_workspace_new(KrDocument *document, KrBusyBar *busy_bar)
{
  KrWorkspace *workspace = __real_kr_workspace_new(document, busy_bar);
  g_object_set_data(G_OBJECT(workspace), "document", document);
  return workspace;
}

KrDocument *
spy_get_document(GtkWidget *workspace)
{
  return g_object_get_data(G_OBJECT(workspace), "document");
}

typedef struct {
  GtkWidget *owner;
  void (*chosen)(gpointer owner, GFile *file);
  GFile *file; /* NULL if the user cancels */
} Choice;

static void
answer_chooser(gpointer data)
{
  g_autofree Choice *choice = data;
  if (gtk_widget_get_root(choice->owner) != NULL)
    choice->chosen(choice->owner, choice->file);
  g_object_unref(choice->owner);
  g_clear_object(&choice->file);
}

void
__wrap_kr_dialogs_choose_save_file(GtkWidget *owner, const char *title, GFile *unused,
                                   const char *name, void (*chosen)(gpointer owner, GFile *file))
{
  const char *subfolder = chance(90) ? "saved" : "missing";
  const Choice choice = {g_object_ref(owner), chosen,
                         chance(85) ? g_file_new_build_filename(folder, subfolder, name, NULL)
                                    : NULL};
  journal_note("(choose %s/%s)", subfolder, choice.file != NULL ? name : "nothing");
  g_idle_add_once(answer_chooser, g_memdup2(&choice, sizeof choice));
}

/* It is cancelled, since move_open() opens files. */
void
__wrap_kr_dialogs_choose_file(GtkWindow *parent, KrFileChosenFunc chosen)
{
}
