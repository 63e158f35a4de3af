/* A .kripke file, checked: the model's description, its story, and how to show them. Immutable. */
#pragma once

#include "language/kr-scope.h"
#include "logic/kr-description.h"
#include "logic/kr-watch.h"

#define KR_FORMAT_VERSION 1
#define KR_OUTSIDER (-1)

typedef struct {
  char *name;
  KrValue value;
} KrParam;

/* An array of KrParam that owns the names. */
GArray *kr_params_new(void);
GArray *kr_params_copy(const GArray *params);
void kr_params_set(GArray *params, const char *name, KrValue value);
const KrParam *kr_params_find(const GArray *params, const char *name);

/* A statement of the story, with `for` written out. */
typedef struct {
  KrTokenKind kind; /* its first word; ANNOUNCE also for `says` */
  KrSpan span;
  const char *written;
  char *shown;         /* the same with the values of loop variables put in */
  const char *caption; /* also a note's text and a branch's name */
  GArray *speakers;    /* guint; empty for an outsider */
  KrExpr *expr;        /* the update, the formula, the goal, or a number of rounds */
  KrExpr *guard;       /* after `while` or `keeping` */
  KrExpr *bound;
  const KrSyntax *syntax; /* of expr, without its speaker */
  KrSymbol *locals;
  guint horizon; /* as in KrScope */
  GPtrArray *body;
  const struct KrExercise *exercise; /* whose formulas are the body, which is not run */
} KrInstruction;

KrInstruction *kr_instruction_new(KrTokenKind kind, KrSpan span);
void kr_instruction_free(KrInstruction *instruction);

typedef struct {
  const char *text; /* or NULL, for a value */
  KrExpr *value;
} KrLabelPart;

typedef struct {
  KrWorld world;
  double x;
  double y;
} KrPlace;

/* Something that an agent sees, as the user would write it. */
typedef struct {
  char *text;
  KrExpr *expr;
} KrSight;

typedef struct {
  KrSource *source;
  KrTree *tree;
  GHashTable *globals;
  KrDescription *description;
  GArray *params;
  GPtrArray *story;  /* KrInstruction */
  GPtrArray *sights; /* for each agent, an array of KrSight */
  const char *title;
  GArray *label;           /* KrLabelPart; empty for the default */
  gboolean has_slow_label; /* found by, and read by, the window's thread alone */
  const char *layout;      /* in lower case */
  GArray *places;          /* KrPlace */
  KrExpr *place_by[2];
} KrProgram;

/* Adds errors and warnings to @problems, in order of place. NULL if there was an error.
 * @defines, which may be NULL, overrides parameters. */
KrProgram *kr_program_new(const KrSource *source, const GArray *defines, KrWatch *watch,
                          GPtrArray *problems);
/* The same for a text, with just the first error. */
KrProgram *kr_program_new_from_text(const char *text, const GArray *defines, KrWatch *watch,
                                    GError **error);
KrProgram *kr_program_ref(const KrProgram *program);
void kr_program_unref(KrProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KrProgram, kr_program_unref)

/* The names that can be used where @locals are in force. */
KrScope kr_program_scope(const KrProgram *program, KrSymbol *locals);
/* The statements outside any block. */
const GPtrArray *kr_program_statements(const KrProgram *program);
