#include "bench/cli/command.h"

#define COMMAND(name) extern const Command command_##name;
#include "commands.inc"
#undef COMMAND

#define COMMAND(name) &command_##name,
const Command *const commands[] = {
#include "commands.inc"
    nullptr};
