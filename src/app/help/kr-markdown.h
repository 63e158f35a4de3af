/* Sets a page of Markdown as widgets. */
#pragma once

#include <gtk/gtk.h>

/* Adds the page's labels to @labels in reading order. A heading's widget name is its anchor. */
GtkWidget *kr_markdown_set(const char *markdown, GPtrArray *labels);
