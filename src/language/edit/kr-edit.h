/* What the drawing tools do to a drawn model, as changes to its text. An edit goes by names, so it
 * can wait its turn while the text changes. */
#pragma once

#include "language/kr-program.h"
#include "logic/kr-properties.h"

typedef enum {
  KR_EDIT_MOVE,          /* nothing but its places */
  KR_EDIT_UNPLACE,       /* leaves every position to the automatic layout */
  KR_EDIT_ADD_WORLD,     /* at x, y */
  KR_EDIT_DELETE_WORLDS, /* worlds */
  KR_EDIT_SET_VALUE,     /* of the variable called name, to text, in worlds */
  KR_EDIT_SET_ACTUAL,    /* worlds, by is_set */
  KR_EDIT_LINK,          /* links */
  /* Under K, removes links. Under S5, each link's first world leaves its class, for a new one that
   * is known by the second. */
  KR_EDIT_UNLINK,
  KR_EDIT_CLOSE,            /* the relation of the agent called name, under properties */
  KR_EDIT_SET_LOGIC,        /* S5 if is_set, else K */
  KR_EDIT_ADD_AGENT,        /* name */
  KR_EDIT_ADD_VARIABLE,     /* name, with the values listed in text; a boolean if there are none */
  KR_EDIT_RENAME,           /* the world, agent or variable called name, to text */
  KR_EDIT_REMOVE,           /* the agent or variable called name */
  KR_EDIT_PASTE,            /* the drawn model in text, with its top left corner at x, y */
  KR_EDIT_ADD_ACTION,       /* name */
  KR_EDIT_SET_PRECONDITION, /* of the event called name, to text */
  KR_EDIT_SET_CHANGES,      /* likewise */
} KrEditKind;

typedef struct {
  char *world;
  double x;
  double y;
} KrNamedPlace;

typedef struct {
  char *agent;
  char *from;
  char *to;
} KrNamedLink;

typedef struct {
  KrEditKind kind;
  char *action;   /* if set, the edit is of this action, and its worlds are events */
  GArray *places; /* KrNamedPlace, which any kind of edit writes first */
  GPtrArray *worlds;
  GArray *links; /* KrNamedLink */
  char *name;
  char *text;
  double x;
  double y;
  gboolean is_set;
  guint properties; /* a bit for each KrProperty */
} KrEdit;

/* @name and @text may be NULL. */
KrEdit *kr_edit_new(KrEditKind kind, const char *name, const char *text);
void kr_edit_free(KrEdit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrEdit, kr_edit_free)

void kr_edit_add_world(KrEdit *edit, const char *world);
void kr_edit_add_place(KrEdit *edit, const char *world, double x, double y);
void kr_edit_add_link(KrEdit *edit, const char *agent, const char *from, const char *to);

/* For an edit that was asked for before a world got its new name. */
void kr_edit_rename_world(KrEdit *edit, const char *old_name, const char *new_name);

/* The new text, which has no errors; or NULL. Adds the names of any new worlds to @made. */
char *kr_edit_apply(const KrEdit *edit, const char *text, const GArray *defines, GPtrArray *made,
                    KrWatch *watch, GError **error);

/* Whether the model is drawn, or nothing describes it yet but its agents and variables. */
gboolean kr_program_can_be_drawn_on(const KrProgram *program);
