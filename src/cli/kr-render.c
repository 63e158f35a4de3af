#include "cli/kr-command.h"
KrExit
kr_command_render(KrCommand *self)
{
  return kr_command_fail_usage("render is not built yet");
}
