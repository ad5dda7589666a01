#include "bench/cli/command.h"

#include <string.h>

enum { OPTION_COLUMNS = 30 };

void help_print_overview(FILE *stream)
{
    fputs("passbench tells you what a render pass costs and whether it still looks right.\n\n"
          "Usage: passbench COMMAND [OPTIONS]\n\nCommands:\n",
          stream);
    for (const Command *const *command = commands; *command; command++)
        fprintf(stream, "  %-14s %s\n", (*command)->name, (*command)->summary);
    fputs("\nStart with: passbench run harbour --scale 0.25\n"
          "passbench COMMAND --help gives options and examples; passbench --version names the build.\n"
          "Exit codes: 0 fine, 1 a check failed, 2 bad input or usage, 3 the device or runtime failed.\n",
          stream);
}

void help_print_command(FILE *stream, const Command *command)
{
    fprintf(stream, "Usage: passbench %s%s%s%s\n\n%s.\n", command->name, *command->operands ? " " : "",
            command->operands, command->options[0] ? " [OPTIONS]" : "", command->summary);
    if (command->options[0])
        fputs("\nOptions:\n", stream);
    for (size_t table = 0; table < OPTION_TABLE_LIMIT && command->options[table]; table++) {
        for (const Option *option = command->options[table]; option->name; option++) {
            int used = fprintf(stream, "  --%s %s", option->name, option->value ? option->value : "");
            fprintf(stream, "%*s  %s\n", used < OPTION_COLUMNS ? OPTION_COLUMNS - used : 0, "", option->help);
        }
    }
    fputs("\nExamples:\n", stream);
    for (const char *line = command->examples; *line; line = strchr(line, '\n') + 1)
        fprintf(stream, "  %.*s\n", (int)strcspn(line, "\n"), line);
}
