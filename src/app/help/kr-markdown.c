#include "app/help/kr-markdown.h"

#include <md4c.h>
#include <string.h>

/* A cell does not wrap before this many characters, nor ask for more room than that many. */
#define LEAST_CELL 16
#define MOST_CELL 60

typedef struct {
  GPtrArray *labels;
  GtkWidget *box;   /* where the next block goes */
  GString *markup;  /* of the block being read */
  GArray *counters; /* for each open list, its next number, or 0 for bullets */
  GtkGrid *table;   /* while one is being read */
  int row;
  int column;
} Setter;

static GtkWidget *
take_label(Setter *self, const char *css_class)
{
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "yalign", 0.0F, "wrap", TRUE, "wrap-mode",
                   PANGO_WRAP_WORD_CHAR, "attributes", attributes, NULL);
  gtk_label_set_markup(GTK_LABEL(label), g_strchomp(self->markup->str));
  if (css_class != NULL)
    gtk_widget_add_css_class(label, css_class);
  g_string_truncate(self->markup, 0);
  g_ptr_array_add(self->labels, label);
  return label;
}

/* The items of a tight list have text that is in no paragraph. */
static void
end_paragraph(Setter *self)
{
  if (self->markup->len > 0)
    gtk_box_append(GTK_BOX(self->box), take_label(self, NULL));
}

static char *
make_anchor(const char *heading)
{
  GString *anchor = g_string_new(NULL);
  for (const char *at = heading; *at != '\0'; at = g_utf8_next_char(at)) {
    const gunichar letter = g_utf8_get_char(at);
    if (g_unichar_isalnum(letter) || letter == '_')
      g_string_append_unichar(anchor, g_unichar_tolower(letter));
    else if (letter == ' ' || letter == '-')
      g_string_append_c(anchor, '-');
  }
  return g_string_free(anchor, FALSE);
}

static void
end_heading(Setter *self, guint level)
{
  static const char *const classes[] = {"title-1", "title-3", "heading"};
  GtkWidget *label = take_label(self, classes[MIN(level, G_N_ELEMENTS(classes)) - 1]);
  g_autofree char *anchor = make_anchor(gtk_label_get_text(GTK_LABEL(label)));
  gtk_widget_set_name(label, anchor);
  gtk_widget_set_margin_top(label, level > 1 ? 10 : 0);
  gtk_box_append(GTK_BOX(self->box), label);
}

static void
end_code(Setter *self)
{
  GtkWidget *label = take_label(self, "code");
  gtk_label_set_selectable(GTK_LABEL(label), TRUE);
  gtk_box_append(GTK_BOX(self->box), label);
}

static void
end_cell(Setter *self, gboolean is_heading)
{
  GtkWidget *label = take_label(self, is_heading ? "column-title" : "cell");
  const int length = (int)g_utf8_strlen(gtk_label_get_text(GTK_LABEL(label)), -1);
  gtk_label_set_width_chars(GTK_LABEL(label), MIN(length, LEAST_CELL));
  gtk_label_set_max_width_chars(GTK_LABEL(label), MOST_CELL);
  gtk_widget_set_hexpand(label, TRUE);
  gtk_grid_attach(self->table, label, self->column++, self->row, 1, 1);
}

static void
begin_item(Setter *self)
{
  guint *counter = &g_array_index(self->counters, guint, self->counters->len - 1);
  g_autofree char *mark = *counter > 0 ? g_strdup_printf("%u.", (*counter)++) : g_strdup("•");
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_box_append(GTK_BOX(self->box), row);
  gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "label", mark, "yalign", 0.0F, NULL));
  self->box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                           "hexpand", TRUE, NULL);
  gtk_box_append(GTK_BOX(row), self->box);
}

static int
enter_block(MD_BLOCKTYPE type, void *detail, void *data)
{
  Setter *self = data;
  end_paragraph(self);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
    const guint first = type == MD_BLOCK_OL ? ((const MD_BLOCK_OL_DETAIL *)detail)->start : 0;
    g_array_append_val(self->counters, first);
  } else if (type == MD_BLOCK_LI) {
    begin_item(self);
  } else if (type == MD_BLOCK_TABLE) {
    self->table = GTK_GRID(gtk_grid_new());
    self->row = -1;
    gtk_box_append(GTK_BOX(self->box), GTK_WIDGET(self->table));
  } else if (type == MD_BLOCK_TR) {
    self->row++;
    self->column = 0;
  }
  return 0;
}

static int
leave_block(MD_BLOCKTYPE type, void *detail, void *data)
{
  Setter *self = data;
  if (type == MD_BLOCK_H)
    end_heading(self, ((const MD_BLOCK_H_DETAIL *)detail)->level);
  else if (type == MD_BLOCK_CODE)
    end_code(self);
  else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    end_cell(self, type == MD_BLOCK_TH);
  else
    end_paragraph(self);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_set_size(self->counters, self->counters->len - 1);
  else if (type == MD_BLOCK_TABLE)
    self->table = NULL;
  else if (type == MD_BLOCK_LI)
    self->box = gtk_widget_get_parent(gtk_widget_get_parent(self->box));
  return 0;
}

static void
append_escaped(Setter *self, const char *text, gsize size)
{
  g_autofree char *escaped = g_markup_escape_text(text, (gssize)size);
  g_string_append(self->markup, escaped);
}

/* NULL for what is shown as plain text, such as a link that leads out of the manual. */
static const char *
find_tag(MD_SPANTYPE type, const void *detail)
{
  if (type == MD_SPAN_A) {
    const MD_ATTRIBUTE *target = &((const MD_SPAN_A_DETAIL *)detail)->href;
    return target->size > 0 && memchr(target->text, '/', target->size) == NULL ? "a" : NULL;
  }
  if (type == MD_SPAN_CODE)
    return "span";
  if (type == MD_SPAN_STRONG)
    return "b";
  return type == MD_SPAN_EM ? "i" : NULL;
}

static int
enter_span(MD_SPANTYPE type, void *detail, void *data)
{
  Setter *self = data;
  const char *tag = find_tag(type, detail);
  if (tag == NULL)
    return 0;
  g_string_append_printf(self->markup, "<%s", tag);
  if (type == MD_SPAN_CODE) {
    g_string_append(self->markup, " face='monospace' size='90%' bgcolor='gray' bgalpha='14%'");
  } else if (type == MD_SPAN_A) {
    const MD_ATTRIBUTE *target = &((const MD_SPAN_A_DETAIL *)detail)->href;
    g_string_append(self->markup, " href='");
    append_escaped(self, target->text, target->size);
    g_string_append_c(self->markup, '\'');
  }
  g_string_append_c(self->markup, '>');
  return 0;
}

static int
leave_span(MD_SPANTYPE type, void *detail, void *data)
{
  const char *tag = find_tag(type, detail);
  if (tag != NULL)
    g_string_append_printf(((Setter *)data)->markup, "</%s>", tag);
  return 0;
}

static int
add_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  Setter *self = data;

  if (type == MD_TEXT_SOFTBR)
    g_string_append_c(self->markup, ' ');
  else
    append_escaped(self, text, size);
  /* In a table a bar is escaped even in code, where md4c leaves the backslash. */
  if (self->table != NULL)
    g_string_replace(self->markup, "\\|", "|", 0);
  return 0;
}

GtkWidget *
kr_markdown_set(const char *markdown, GPtrArray *labels)
{
  static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
                                   .enter_block = enter_block,
                                   .leave_block = leave_block,
                                   .enter_span = enter_span,
                                   .leave_span = leave_span,
                                   .text = add_text};
  g_autoptr(GString) markup = g_string_new(NULL);
  g_autoptr(GArray) counters = g_array_new(FALSE, FALSE, sizeof(guint));
  GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 10);
  Setter setter = {.labels = labels, .box = page, .markup = markup, .counters = counters};
  gtk_widget_add_css_class(page, "manual");
  md_parse(markdown, (MD_SIZE)strlen(markdown), &parser, &setter);
  return page;
}
