/* Errors that know their place in the text, and the limits that raise them. */
#pragma once

#include <glib.h>

#define KR_MAX_FILE_BYTES ((gsize)64 * 1024 * 1024)
#define KR_MAX_NESTING 500
#define KR_MAX_AGENTS 1000
#define KR_MAX_VARIABLES 10000
#define KR_MAX_STEPS 100000
#define KR_MAX_SET_SIZE 20000000
#define KR_MAX_EXPANSION 40000000
#define KR_DEFAULT_MAX_WORLDS 20000000

typedef enum {
  KR_ORIGIN_NONE,
  KR_ORIGIN_FILE,
  KR_ORIGIN_TYPED, /* a formula given beside the file */
} KrOrigin;

/* Byte offsets into decoded text. */
typedef struct {
  guint32 start;
  guint32 end;
  KrOrigin origin;
} KrSpan;

#define KR_NO_SPAN ((KrSpan){0, 0, KR_ORIGIN_NONE})

typedef enum {
  KR_ERROR_INPUT,
  KR_ERROR_LIMIT,
  KR_ERROR_UNDETERMINED,
  KR_ERROR_CANCELLED,
  KR_ERROR_WARNING,
} KrErrorCode;

#define KR_ERROR (kr_error_quark())
GQuark kr_error_quark(void);

GError *kr_error_new(KrErrorCode code, KrSpan span, const char *format, ...) G_GNUC_PRINTF(3, 4);
GError *kr_error_new_valist(KrErrorCode code, KrSpan span, const char *format, va_list arguments)
    G_GNUC_PRINTF(3, 0);

/* Sets an error and is FALSE, so that a caller can return it. */
#define kr_fail(error, ...) (g_propagate_error((error), kr_error_new(__VA_ARGS__)), FALSE)

KrSpan kr_error_get_span(const GError *error);

/* Gives @span to an error that has no place yet. */
void kr_error_locate(GError *error, KrSpan span);

/* An array that owns its errors. */
GPtrArray *kr_error_list_new(void);

static inline KrSpan
kr_span_join(KrSpan first, KrSpan last)
{
  return (KrSpan){first.start, last.end, first.origin};
}
