/* A random user of the real window. docs/stress.md says what it does and checks. */
#pragma once

#include <adwaita.h>

#include "session/kr-document.h"

/* What actions have really brought about. A run goes on until it has seen each. */
typedef enum {
  EFFECT_NONE,
  EFFECT_ANNOUNCED,
  EFFECT_PRIVATE_STEP,
  EFFECT_WENT_TO_STEP,
  EFFECT_UNDONE,
  EFFECT_REDONE,
  EFFECT_TYPED,
  EFFECT_DRAWN,
  EFFECT_VIEW_SWITCHED,
  EFFECT_PARAMETER,
  EFFECT_PRESENTED,
  EFFECT_OPENED_BUSY,
  EFFECT_CLOSED_BUSY,
  EFFECT_HELPER_KILLED,
  N_EFFECTS,
} Effect;

/* An action's surroundings. */
typedef struct {
  GtkApplication *application;
  const char *folder;   /* with copies of models/, which may be overwritten */
  GPtrArray *files;     /* their names */
  GtkWidget *window;    /* the one in front; this and the rest are weak pointers */
  GtkWidget *scope;     /* that, or the popover that has taken its input */
  KrDocument *document; /* NULL in the gallery and in dialogs */
} Seat;

/* Returns FALSE if there was nothing to act on. */
typedef gboolean (*MoveFunc)(const Seat *seat);

/* journal.c */
void journal_start(guint seed, gboolean keeps_going);
void journal_begin_action(guint number);
void journal_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Prints the seed and the latest notes, and ends the program unless it keeps going. */
void journal_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
void journal_count(const char *heading, const char *name);
void journal_count_effect(Effect effect);
gboolean journal_has_seen(Effect effect);
/* Prints the counts. FALSE if anything failed. */
gboolean journal_finish(void);

/* dice.c */
void dice_seed(guint seed, guint action);
guint roll(guint n_faces);
gboolean chance(guint percent);
/* NULL if there is none. */
gpointer pick(const GPtrArray *items);
#define PICK(array) ((array)[roll(G_N_ELEMENTS(array))])
/* These use the names of @document, which may be NULL. */
char *invent_formula(KrDocument *document);
char *invent_private_step(KrDocument *document);
char *invent_statement(KrDocument *document);
/* Something for any entry. */
char *invent_words(KrDocument *document);

/* spies.c */
void spy_start(const char *folder);
/* Whether any job has yet to report back. */
gboolean spy_has_jobs(void);
guint spy_count_started_jobs(void);
/* Whether a thread is inside a job. */
gboolean spy_is_computing(void);
/* Marks those jobs, and later tells whether an owner has let go of one. */
void spy_mark_computing_jobs(void);
gboolean spy_has_lost_marked_job(void);
/* Has the next layout helper that a worker starts killed, @delay microseconds into its life. */
void spy_doom_helper(guint delay);
/* The objects of the application's own types that have not been finalised. */
GPtrArray *spy_list_objects(GType type);
KrDocument *spy_get_document(GtkWidget *workspace);

/* widgets.c */
typedef gboolean (*WidgetTest)(GtkWidget *widget);
/* Those in sight in @top that are of @type, and pass @test unless that is NULL. */
GPtrArray *list_widgets(GtkWidget *top, GType type, WidgetTest test);
gpointer find_widget(GtkWidget *top, GType type);
/* One that can be used, or NULL. */
gpointer pick_widget(GtkWidget *top, GType type, WidgetTest test);
GPtrArray *list_windows(GType type);
/* The widget's own controllers of @type. */
GPtrArray *list_controllers(GtkWidget *widget, GType type);
void note_widget(const char *verb, GtkWidget *widget);
/* As its shortcut would, from wherever the focus is. @name may have a target, as in "a.b::c". */
gboolean activate(GtkWidget *window, const char *name);

/* waiting.c */
void run_for(guint milliseconds);
void run_pending(void);
/* Until each window has had a frame. */
void paint_windows(void);
/* Until a thread computes, or nothing is left to do. */
void run_until_computing(void);
/* Until no work is left and every window has been painted. */
void run_until_quiet(void);

/* moves.c: what the user means to do */
gboolean move_announce(const Seat *seat);
gboolean move_step_privately(const Seat *seat);
gboolean move_go_to_step(const Seat *seat);
gboolean move_undo(const Seat *seat);
gboolean move_redo(const Seat *seat);
gboolean move_edit_text(const Seat *seat);
gboolean move_draw(const Seat *seat);
gboolean move_switch_view(const Seat *seat);
gboolean move_change_parameter(const Seat *seat);
gboolean move_present(const Seat *seat);
gboolean move_use_shortcut(const Seat *seat);
gboolean move_open(const Seat *seat);
gboolean move_close(const Seat *seat);
gboolean move_kill_helper(const Seat *seat);
gboolean move_change_file(const Seat *seat);
gboolean move_change_desktop(const Seat *seat);
/* A file of the seat's folder, or else an example. */
gboolean open_model(const Seat *seat, const char *name);
/* Discards what is unsaved. */
void close_window(GtkWindow *window);

/* errands.c */
gboolean move_do_exercise(const Seat *seat);
gboolean move_ask_why(const Seat *seat);
gboolean move_convert(const Seat *seat);

/* gestures.c: whatever is in sight, used blindly */
gboolean move_click(const Seat *seat);
gboolean move_type(const Seat *seat);
gboolean move_hover(const Seat *seat);
gboolean move_tab(const Seat *seat);
gboolean move_handle_picture(const Seat *seat);
gboolean move_press_key(const Seat *seat);
gboolean move_dismiss(const Seat *seat);

/* check-document.c, check-views.c and check-pixels.c, at a quiet point */
void check_document(KrDocument *document);
void check_document_forget(void);
void check_views(GtkWidget *window, KrDocument *document);
/* This one lets time pass. */
void check_pixels(GtkWidget *window);
/* The listed worlds that @agent considers possible at @world, ascending. */
GArray *list_possible(const KrModel *model, guint agent, KrWorld world);
