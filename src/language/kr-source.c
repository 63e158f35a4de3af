#include "language/kr-source.h"

#include <glib/gi18n.h>
#include <string.h>

#define EXCERPT_REACH 60

static gboolean
starts_with(const char *data, gsize size, const char *prefix)
{
  return size >= strlen(prefix) && memcmp(data, prefix, strlen(prefix)) == 0;
}

static gboolean
check_is_text(const char *data, gsize size, GError **error)
{
  if (starts_with(data, size, "%PDF"))
    return kr_fail(error, KR_ERROR_INPUT, KR_NO_SPAN,
                   _("this is a PDF file; a model is plain text, in a .kripke file"));
  if (starts_with(data, size, "PK\3\4") || starts_with(data, size, "{\\rtf") ||
      starts_with(data, size, "\xd0\xcf\x11\xe0"))
    return kr_fail(
        error, KR_ERROR_INPUT, KR_NO_SPAN,
        _("this is a word processor’s file or an archive; save the model as plain text"));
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
  gsize zeros[2] = {0, 0};
  for (gsize i = 0; i < size; i++)
    zeros[i % 2] += data[i] == 0;
  if (MAX(zeros[0], zeros[1]) <= size / 8)
    return NULL;
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

static char *
decode(const char *data, gsize size, const char **used, GError **error)
{
  const char *encoding = guess_wide_encoding(data, size);
  *used = "UTF-8";
  if (encoding == NULL && g_utf8_validate_len(data, size, NULL))
    return g_strndup(data, size);
  if (encoding == NULL && starts_with(data, size, "\xef\xbb\xbf"))
    return g_utf8_make_valid(data, (gssize)size);
  *used = encoding != NULL ? encoding : "WINDOWS-1252";
  gsize length = 0;
  g_autofree char *text = g_convert(data, (gssize)size, "UTF-8", *used, NULL, &length, NULL);
  if (text != NULL && g_utf8_validate_len(text, length, NULL))
    return g_steal_pointer(&text);
  g_propagate_error(
      error, kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN,
                          _("this is not a text file; save the model as plain text in UTF-8")));
  return NULL;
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
  for (const char *at = g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text; *at != '\0';
       at++) {
    if (at[0] == '\r' && at[1] == '\n')
      continue;
    if (at[0] == '\xc2' && at[1] == '\xa0') { /* a no-break space, even in a label */
      text[self->length++] = ' ';
      at++;
      continue;
    }
    const gboolean ends_line = *at == '\r' || *at == '\n';
    text[self->length++] = (char)(ends_line ? '\n' : *at);
    if (ends_line)
      g_array_append_val(self->line_starts, self->length);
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
  if (!check_is_text(data, size, error))
    return NULL;
  const char *encoding = NULL;
  char *text = decode(size > 0 ? data : "", size, &encoding, error);
  if (text == NULL)
    return NULL;
  KrSource *self = source_new(name, text, KR_ORIGIN_FILE);
  self->bytes = g_bytes_ref(bytes);
  self->encoding = encoding;
  return self;
}

KrSource *
kr_source_new_from_text(const char *name, const char *text)
{
  return source_new(name, g_utf8_make_valid(text, -1), KR_ORIGIN_FILE);
}

KrSource *
kr_source_read(const char *name, GInputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr(GByteArray) data = g_byte_array_new();
  guint8 buffer[16384];
  gssize n = 0;
  while (data->len <= KR_MAX_FILE_BYTES &&
         (n = g_input_stream_read(stream, buffer, sizeof buffer, cancellable, error)) > 0)
    g_byte_array_append(data, buffer, (guint)n);
  if (n < 0)
    return NULL;
  g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(g_steal_pointer(&data));
  return kr_source_new(name, bytes, error);
}

KrSource *
kr_source_load(const char *name, GFile *file, GCancellable *cancellable, GError **error)
{
  if (g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, cancellable) == G_FILE_TYPE_DIRECTORY) {
    g_propagate_error(error, kr_error_new(KR_ERROR_INPUT, KR_NO_SPAN,
                                          _("this is a folder; choose a .kripke file in it")));
    return NULL;
  }
  g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
  return stream != NULL ? kr_source_read(name, G_INPUT_STREAM(stream), cancellable, error) : NULL;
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
