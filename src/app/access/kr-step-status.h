/* An unseen status bar that says what the current step did. */
#pragma once

#include <gtk/gtk.h>

#include "session/kr-document.h"

GtkWidget *kr_step_status_new(KrDocument *document);
