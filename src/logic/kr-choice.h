/* Which engine a model goes to. */
#pragma once

#include "logic/kr-model.h"

/* The initial model, with the description's own actual worlds. */
KrModel *kr_choice_start(const KrDescription *description, KrWatch *watch, GError **error);
/* Takes over a new symbolic model, or NULL, and lists it if it has few worlds and is for views. */
KrModel *kr_choice_review(KrModel *model, KrWatch *watch, GError **error);
/* The allowance for diagrams past which it is better to list the worlds; 0 if that is no option. */
guint64 kr_choice_allow_nodes(const KrModel *model, const KrWatch *watch);
