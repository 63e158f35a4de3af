#include "render/export/kr-tikz.h"

#include <string.h>

#include "language/kr-tex.h"

#define EM 16.0
#define LONGEST_NAME 24

typedef struct {
  const char *verb;
  char *options;
  char *rest;
  GArray *slides; /* guint, ascending */
  GArray *going;  /* those of them on which it is marked */
} Command;

static void
free_command(gpointer data)
{
  Command *command = data;
  g_free(command->options);
  g_free(command->rest);
  g_array_unref(command->slides);
  g_array_unref(command->going);
  g_free(command);
}

KrTikz *
kr_tikz_new(const KrStoryboard *board)
{
  KrTikz *self = g_new0(KrTikz, 1);
  const KrPlate *first = board->plates->pdata[0];
  self->board = board;
  self->agent_styles = kr_tikz_name_all(kr_model_signature(first->step->model)->agents, "");
  for (GStrv style = self->agent_styles; *style != NULL; style++) {
    g_autofree char *name = *style;
    *style = g_strconcat("agent-", name, NULL);
  }
  for (guint part = 0; part < KR_N_TIKZ_PARTS; part++)
    self->commands[part] = g_ptr_array_new_with_free_func(free_command);
  self->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
kr_tikz_free(KrTikz *self)
{
  g_strfreev(self->agent_styles);
  for (guint part = 0; part < KR_N_TIKZ_PARTS; part++)
    g_ptr_array_unref(self->commands[part]);
  g_hash_table_unref(self->known);
  g_free(self);
}

void
kr_tikz_add(KrTikz *self, KrTikzPart part, const char *verb, const char *options, gboolean goes,
            const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *rest = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *key = g_strjoin("\n", verb, options, rest, NULL);
  Command *command = g_hash_table_lookup(self->known, key);
  if (command == NULL) {
    command = g_new(Command, 1);
    *command = (Command){verb, g_strdup(options), g_steal_pointer(&rest),
                         g_array_new(FALSE, FALSE, sizeof(guint)),
                         g_array_new(FALSE, FALSE, sizeof(guint))};
    g_ptr_array_add(self->commands[part], command);
    g_hash_table_insert(self->known, g_steal_pointer(&key), command);
  } else if (g_array_index(command->slides, guint, command->slides->len - 1) == self->slide) {
    return;
  }
  g_array_append_val(command->slides, self->slide);
  if (goes)
    g_array_append_val(command->going, self->slide);
}

/* As in <1-3,5>. */
static void
append_slides(GString *tex, const GArray *slides)
{
  const guint *all = (const guint *)slides->data;
  for (guint first = 0, last = 0; first < slides->len; first = ++last) {
    while (last + 1 < slides->len && all[last + 1] == all[last] + 1)
      last++;
    g_string_append_printf(tex, "%s%u", first == 0 ? "<" : ",", all[first]);
    if (last > first)
      g_string_append_printf(tex, "-%u", all[last]);
  }
  g_string_append_c(tex, '>');
}

static void
append_command(const KrTikz *self, GString *tex, const Command *command)
{
  g_string_append_printf(tex, "\\%s", command->verb);
  if (command->slides->len < self->slide)
    append_slides(tex, command->slides);
  g_string_append_printf(tex, "[%s", command->options);
  if (command->going->len == command->slides->len) {
    g_string_append(tex, ", goes");
  } else if (command->going->len > 0) {
    append_slides(g_string_append(tex, ", on={"), command->going);
    g_string_append(tex, "{goes}}");
  }
  g_string_append_printf(tex, "] %s;\n", command->rest);
}

void
kr_tikz_append_picture(const KrTikz *self, GString *tex, const char *indent)
{
  static const char *const comments[] = {"The frame, which keeps worlds in place from step to step",
                                         "Rows and columns",
                                         "Worlds",
                                         "Links",
                                         "Legend",
                                         "Caption"};
  g_string_append_printf(tex, "%s\\begin{tikzpicture}[kripke]\n", indent);
  for (guint part = 0; part < KR_N_TIKZ_PARTS; part++) {
    if (self->commands[part]->len > 0)
      g_string_append_printf(tex, "%s  %% %s\n", indent, comments[part]);
    for (guint i = 0; i < self->commands[part]->len; i++) {
      g_string_append_printf(tex, "%s  ", indent);
      append_command(self, tex, self->commands[part]->pdata[i]);
    }
  }
  g_string_append_printf(tex, "%s\\end{tikzpicture}%%\n", indent);
}

KrTikzWord
kr_tikz_number(double number)
{
  KrTikzWord word;
  /* Adding zero turns -0 into 0. */
  g_ascii_formatd(word.text, sizeof word.text, "%.8g", round(number * 100) / 100 + 0.0);
  return word;
}

KrTikzWord
kr_tikz_ems(double length)
{
  return kr_tikz_number(length / EM);
}

KrTikzWord
kr_tikz_point(const KrTikz *self, KrPoint point)
{
  KrTikzWord word;
  g_snprintf(word.text, sizeof word.text, "(%s, %s)", kr_tikz_ems(point.x - self->origin.x).text,
             kr_tikz_ems(self->origin.y - point.y).text);
  return word;
}

KrTikzWord
kr_tikz_colour(KrColour colour)
{
  KrTikzWord word;
  g_snprintf(word.text, sizeof word.text, "%02X%02X%02X", (guint)round(colour.red * 255),
             (guint)round(colour.green * 255), (guint)round(colour.blue * 255));
  return word;
}

char *
kr_tikz_escape(const char *text)
{
  GString *tex = g_string_new(NULL);
  kr_tex_append_text(tex, text);
  return g_string_free(tex, FALSE);
}

GStrv
kr_tikz_name_all(const GPtrArray *labels, const char *fallback)
{
  GStrv names = g_new0(char *, labels->len + 1);
  g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < labels->len; i++) {
    g_autofree char *ascii = g_str_to_ascii(labels->pdata[i], "C");
    g_autoptr(GString) name = g_string_new(NULL);
    /* What follows a drawn world's colon is its values, and the name alone is enough. */
    for (const char *at = ascii; *at != '\0' && *at != ':' && name->len < LONGEST_NAME; at++)
      if (g_ascii_isalnum(*at))
        g_string_append_c(name, *at);
    if (!g_ascii_isalpha(name->str[0]))
      g_string_prepend(name, fallback);
    if (name->len == strlen(fallback) && !g_ascii_isalpha(ascii[0]))
      g_string_append_printf(name, "%u", i + 1);
    if (g_hash_table_contains(used, name->str))
      g_string_append_printf(name, "-%u", i + 1);
    names[i] = g_strdup(name->str);
    g_hash_table_add(used, names[i]);
  }
  return names;
}
