/* Runs one job at a time off the main thread. A new job replaces the last, whose result is
 * dropped, so nothing stale is ever shown. */
#pragma once

#include "logic/kr-watch.h"

#define KR_TYPE_WORKER (kr_worker_get_type())
G_DECLARE_FINAL_TYPE(KrWorker, kr_worker, KR, WORKER, GObject)

/* A job is a struct that holds both its input and its result. */
typedef struct {
  void (*work)(gpointer job, KrWatch *watch, GError **error); /* on another thread */
  void (*finish)(gpointer owner, gpointer job, const GError *error);
  GDestroyNotify free;
} KrJobClass;

/* Emits "busy-changed". Its jobs end with @owner, which it does not keep alive. */
KrWorker *kr_worker_new(gpointer owner);

/* Takes over @job. */
void kr_worker_start(KrWorker *worker, const KrJobClass *class, gpointer job);
/* Asks the job to end early. It still finishes, with what it has. */
void kr_worker_stop(KrWorker *worker);
void kr_worker_abandon(KrWorker *worker);
/* For the owner's dispose(). */
void kr_worker_clear(KrWorker **worker);

gboolean kr_worker_is_busy(KrWorker *worker);
/* The job's latest report, or NULL. */
char *kr_worker_dup_progress(KrWorker *worker, double *fraction);
