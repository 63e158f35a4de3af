#include "logic/kr-error.h"

typedef struct {
  KrSpan span;
} KrErrorPrivate;

static void
kr_error_private_init(KrErrorPrivate *priv)
{
  priv->span = KR_NO_SPAN;
}

static void
kr_error_private_copy(const KrErrorPrivate *source, KrErrorPrivate *copy)
{
  *copy = *source;
}

static void
kr_error_private_clear(KrErrorPrivate *priv)
{
}

G_DEFINE_EXTENDED_ERROR(KrError, kr_error)

GError *
kr_error_new_valist(KrErrorCode code, KrSpan span, const char *format, va_list arguments)
{
  GError *error = g_error_new_valist(KR_ERROR, (int)code, format, arguments);
  kr_error_locate(error, span);
  return error;
}

GError *
kr_error_new(KrErrorCode code, KrSpan span, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  GError *error = kr_error_new_valist(code, span, format, arguments);
  va_end(arguments);
  return error;
}

KrSpan
kr_error_get_span(const GError *error)
{
  return error->domain == KR_ERROR ? kr_error_get_private(error)->span : KR_NO_SPAN;
}

void
kr_error_locate(GError *error, KrSpan span)
{
  if (error->domain == KR_ERROR && kr_error_get_span(error).origin == KR_ORIGIN_NONE)
    kr_error_get_private(error)->span = span;
}

GPtrArray *
kr_error_list_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
}
