#pragma once

#include <adwaita.h>

#define KR_TYPE_APPLICATION (kr_application_get_type())
G_DECLARE_FINAL_TYPE(KrApplication, kr_application, KR, APPLICATION, AdwApplication)

KrApplication *kr_application_new(void);
