/* Where Tab goes. */
#pragma once

#include <gtk/gtk.h>

/* The focus() method for a container with a grab_focus() of its own. GTK's would call that as Tab
 * enters, and so skip every control before the one that it chooses. */
gboolean kr_focus_children(GtkWidget *container, GtkDirectionType direction);
/* Tab then leaves @list, whose rows the arrows reach, and does not visit each of thousands. */
void kr_make_one_tab_stop(gpointer list);
