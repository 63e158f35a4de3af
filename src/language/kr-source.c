#include "language/kr-source.h"

#include <glib/gi18n.h>
#include <string.h>

#include "language/kr-typography.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define EXCERPT_REACH 60

static gboolean
starts_with(const char *data, gsize size, const char *prefix)
{
  return size >= strlen(prefix) && memcmp(data, prefix, strlen(prefix)) == 0;
}

static gboolean
check_is_text(const char *data, gsize size, GError **error)
{
  static const char *const documents[] = {"PK\3\4", "{\\rtf", "\xd0\xcf\x11\xe0", "\xffWPC"};
  static const char *const pages[] = {"<?xml", "<!DOCTYPE", "<!doctype", "<html", "<HTML"};
  gsize start = starts_with(data, size, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  while (start < size && g_ascii_isspace(data[start]))
    start++;
  if (starts_with(data + start, size - start, "%PDF"))
    return kr_fail(error, KR_ERROR_INPUT, KR_NO_SPAN,
                   _("this is a PDF file; a model is plain text, in a .kripke file"));
  for (gsize i = 0; i < G_N_ELEMENTS(documents); i++)
    if (starts_with(data + start, size - start, documents[i]))
      return kr_fail(
          error, KR_ERROR_INPUT, KR_NO_SPAN,
          _("this is a word processor’s file or an archive; save the model as plain text"));
  for (gsize i = 0; i < G_N_ELEMENTS(pages); i++)
    if (starts_with(data + start, size - start, pages[i]))
      return kr_fail(error, KR_ERROR_INPUT, KR_NO_SPAN,
                     _("this is a web page or an XML document; save the model as plain text"));
  return TRUE;
}

/* NULL for an encoding of single bytes. Without a byte-order mark, zero bytes give UTF-16 away. */
static const char *
guess_wide_encoding(const char *data, gsize size)
{
  if (starts_with(data, size, "\xff\xfe"))
    return size >= 4 && data[2] == 0 && data[3] == 0 ? "UTF-32LE" : "UTF-16LE";
  if (starts_with(data, size, "\xfe\xff"))
    return "UTF-16BE";
  if (size >= 4 && memcmp(data, "\0\0\xfe\xff", 4) == 0)
    return "UTF-32BE";
  gsize zeros[2] = {0, 0};
  for (gsize i = 0; i < size; i++)
    zeros[i % 2] += data[i] == 0;
  if (MAX(zeros[0], zeros[1]) <= size / (size % 2 == 0 ? 64 : 8))
    return NULL;
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

static char *
convert(const char *data, gsize size, GIConv converter)
{
  gsize length = 0;
  g_autofree char *text = g_convert_with_iconv(data, (gssize)size, converter, NULL, &length, NULL);
  return text != NULL && g_utf8_validate_len(text, length, NULL) ? g_steal_pointer(&text) : NULL;
}

/* In Windows-1252, ß before a quote, a dash or a no-break space happens to be valid UTF-8: a letter
 * of N'Ko, which would not follow a Latin one. */
static gboolean
is_utf8(const char *data, gsize size)
{
  for (const char *at = data; (at = memchr(at, 0xdf, size - (gsize)(at - data))) != NULL; at++)
    if (at > data && g_ascii_isalpha(at[-1]))
      return FALSE;
  return g_utf8_validate_len(data, size, NULL);
}

/* Line by line, since an editor may have added to a UTF-8 file in the older encoding. */
static char *
convert_old_lines(const char *data, gsize size, GIConv converter, const char **used)
{
  g_autoptr(GString) text = g_string_sized_new(size);
  for (gsize start = 0, end = 0; start < size; start = end) {
    gboolean is_ascii = TRUE;
    do
      is_ascii = is_ascii && (guchar)data[end] < 0x80;
    while (++end < size && data[end] != '\n' && data[end] != '\r');
    if (is_utf8(data + start, end - start)) {
      g_string_append_len(text, data + start, (gssize)(end - start));
      *used = is_ascii ? *used : "UTF-8";
      continue;
    }
    g_autofree char *line = convert(data + start, end - start, converter);
    if (line == NULL)
      return NULL;
    g_string_append(text, line);
  }
  return g_string_free(g_steal_pointer(&text), FALSE);
}

static char *
decode(const char *data, gsize size, const char **used, GError **error)
{
  const char *wide = guess_wide_encoding(data, size);
  *used = "UTF-8";
  if (wide == NULL && is_utf8(data, size))
    return g_strndup(data, size);
  if (wide == NULL && starts_with(data, size, BYTE_ORDER_MARK))
    return g_utf8_make_valid(data, (gssize)size);
  *used = wide != NULL ? wide : "WINDOWS-1252";
  GIConv converter = g_iconv_open("UTF-8", *used);
  char *text = NULL;
  if (GPOINTER_TO_SIZE(converter) != G_MAXSIZE) {
    text = wide != NULL ? convert(data, size, converter)
                        : convert_old_lines(data, size, converter, used);
    g_iconv_close(converter);
  }
  if (text == NULL)
    g_propagate_error(
        error, kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN,
                            _("this is not a text file; save the model as plain text in UTF-8")));
  return text;
}

/* Takes over @text. */
static KrSource *
source_new(const char *name, char *text, KrOrigin origin)
{
  KrSource *self = g_atomic_rc_box_new0(KrSource);
  self->name = g_utf8_make_valid(name, -1);
  self->text = text;
  self->origin = origin;
  self->line_starts = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_array_append_val(self->line_starts, self->length);
  /* An entry marks its text by our offsets, so nothing is taken out of a typed line. */
  const gboolean is_file = origin == KR_ORIGIN_FILE;
  const char *at = text + (is_file && g_str_has_prefix(text, BYTE_ORDER_MARK) ? 3 : 0);
  for (const char *next = at; *at != '\0'; at = next) {
    const gunichar c = (guchar)*at < 0x80 ? (gunichar)*at : g_utf8_get_char(at);
    next = g_utf8_next_char(at) + (c == '\r' && at[1] == '\n');
    if ((c < ' ' || c >= 0x80) && kr_is_line_end(c)) {
      text[self->length++] = '\n';
      g_array_append_val(self->line_starts, self->length);
    } else if (c == 0xa0 && is_file) { /* a no-break space, even in a label */
      text[self->length++] = ' ';
    } else {
      while (at < next)
        text[self->length++] = *at++;
    }
  }
  text[self->length] = '\0';
  return self;
}

KrSource *
kr_source_new(const char *name, GBytes *bytes, GError **error)
{
  gsize size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  if (size > KR_MAX_FILE_BYTES) {
    g_propagate_error(
        error, kr_error_new(KR_ERROR_LIMIT, KR_NO_SPAN, _("the file passes the limit of 64 MiB")));
    return NULL;
  }
  data = size > 0 ? data : "";
  if (!check_is_text(data, size, error))
    return NULL;
  const char *encoding = NULL;
  g_autofree char *text = decode(data, size, &encoding, error);
  if (text == NULL || !check_is_text(text, strlen(text), error))
    return NULL;
  KrSource *self = source_new(name, g_steal_pointer(&text), KR_ORIGIN_FILE);
  self->bytes = g_bytes_ref(bytes);
  self->encoding = encoding;
  return self;
}

KrSource *
kr_source_new_from_text(const char *name, const char *text)
{
  return source_new(name, g_utf8_make_valid(text, -1), KR_ORIGIN_FILE);
}

/* Takes over @failure. */
static KrSource *
fail_to_read(GError *failure, GError **error)
{
  if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY)) {
    g_error_free(failure);
    failure = kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN,
                           _("this is a folder; choose a .kripke file in it"));
  }
  g_propagate_error(error, failure);
  return NULL;
}

KrSource *
kr_source_read(const char *name, GInputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr(GByteArray) data = g_byte_array_new();
  GError *failure = NULL;
  guint8 buffer[16384];
  gssize n = 0;
  while (data->len <= KR_MAX_FILE_BYTES &&
         (n = g_input_stream_read(stream, buffer, sizeof buffer, cancellable, &failure)) > 0)
    g_byte_array_append(data, buffer, (guint)n);
  if (n < 0)
    return fail_to_read(failure, error);
  g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(g_steal_pointer(&data));
  return kr_source_new(name, bytes, error);
}

KrSource *
kr_source_load(const char *name, GFile *file, GCancellable *cancellable, GError **error)
{
  GError *failure = NULL;
  g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, &failure);
  return stream != NULL ? kr_source_read(name, G_INPUT_STREAM(stream), cancellable, error)
                        : fail_to_read(failure, error);
}

KrSource *
kr_source_new_typed(const char *text)
{
  return source_new("formula", g_utf8_make_valid(text, -1), KR_ORIGIN_TYPED);
}

KrSource *
kr_source_ref(const KrSource *self)
{
  return g_atomic_rc_box_acquire((KrSource *)self);
}

static void
clear_source(gpointer data)
{
  KrSource *self = data;
  g_free(self->name);
  g_free(self->text);
  g_array_unref(self->line_starts);
  g_bytes_unref(self->bytes);
}

void
kr_source_unref(KrSource *self)
{
  g_atomic_rc_box_release_full(self, clear_source);
}

guint
kr_source_line_at(const KrSource *self, guint32 offset)
{
  guint low = 1;
  guint high = self->line_starts->len;
  while (low < high) {
    const guint middle = low + (high - low) / 2;
    if (g_array_index(self->line_starts, guint32, middle) <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static const char *
line_start_at(const KrSource *self, guint32 offset)
{
  return self->text +
         g_array_index(self->line_starts, guint32, kr_source_line_at(self, offset) - 1);
}

guint
kr_source_column_at(const KrSource *self, guint32 offset)
{
  return (guint)g_utf8_pointer_to_offset(line_start_at(self, offset), self->text + offset) + 1;
}

static void
append_excerpt(GString *text, const KrSource *source, KrSpan span)
{
  const char *line = line_start_at(source, span.start);
  const char *start = source->text + span.start;
  const char *at = start;
  for (guint i = 0; i < EXCERPT_REACH && at > line; i++)
    at = g_utf8_prev_char(at);
  g_autoptr(GString) marks = g_string_new(at > line ? "\n   " : "\n  ");
  g_string_append(text, at > line ? "\n  …" : "\n  ");

  for (guint i = 0; *at != '\0' && *at != '\n' && i < 3 * EXCERPT_REACH;
       i++, at = g_utf8_next_char(at)) {
    const gunichar c = g_utf8_get_char(at);
    g_string_append_unichar(text, g_unichar_iscntrl(c) ? ' ' : c);
    const guint width = g_unichar_iswide(c) ? 2 : !g_unichar_iszerowidth(c);
    for (guint w = 0; w < MAX(width, at == start) && (at <= start || at < source->text + span.end);
         w++)
      g_string_append_c(marks, at < start ? ' ' : (at == start && w == 0 ? '^' : '~'));
  }
  g_string_append(text, *at != '\0' && *at != '\n' ? "…" : "");
  g_string_append_printf(text, "%s%s", marks->str, at == start ? "^" : "");
}

char *
kr_source_describe_error(const GError *error, const char *name, const KrSource *file,
                         const KrSource *typed)
{
  const KrSpan span = kr_error_get_span(error);
  const KrSource *source = span.origin == KR_ORIGIN_TYPED ? typed : file;
  const char *severity = g_error_matches(error, KR_ERROR, KR_ERROR_WARNING) ? "warning" : "error";
  if (span.origin == KR_ORIGIN_NONE || source == NULL)
    return g_strdup_printf("%s: %s: %s", name, severity, error->message);
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%s:%u:%u: %s: %s", source->name, kr_source_line_at(source, span.start),
                  kr_source_column_at(source, span.start), severity, error->message);
  append_excerpt(text, source, span);
  return g_string_free(text, FALSE);
}
