/* Read first by clang-tidy. GTK's headers define five inline functions for each type that g_autoptr
 * can take, and going through those is a third of each file's time. Declaring them is enough. */
#pragma once

#if __has_include(<glib.h>)
#include <glib.h>
#endif

#if GLIB_MINOR_VERSION == 74
#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup) \
  typedef Type *Type##_autoptr;                                   \
  typedef GList *Type##_listautoptr; \
  void glib_autoptr_cleanup_##Type(Type **), glib_listautoptr_cleanup_##Type(GList **);
#endif
