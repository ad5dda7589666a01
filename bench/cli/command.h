/* Commands and their options, as tables. Parsing and --help follow from them.
 * The build lists bench/cli/commands/NAME.c, which defines `const Command command_NAME`. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"

#include <stdio.h>

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* what --help calls its value; nullptr for a flag; in [brackets] if it may be left out */
    const char *help;
    bool repeats;
} Option;

typedef struct {
    const Option *option;
    const char *value; /* "" if it has none */
} GivenOption;

typedef struct {
    Arena *arena; /* lives as long as the command */
    const char **operands;
    size_t operand_count;
    GivenOption *options;
    size_t option_count;
} Arguments;

enum { OPTION_TABLE_LIMIT = 4 };

typedef struct {
    const char *name;     /* one word, or two as in "golden check" */
    const char *operands; /* as --help shows them */
    size_t least_operands, most_operands;
    const char *summary;
    const Option *options[OPTION_TABLE_LIMIT]; /* each table ends with an empty entry */
    const char *examples;                      /* whole command lines, each ending in a newline */
    bool (*run)(const Arguments *arguments, Error *error);
} Command;

/* Ends with nullptr. */
extern const Command *const commands[];

bool arguments_parse(const Command *command, char *const *words, size_t word_count, Arguments *arguments, Error *error);

/* nullptr if the option was not given. */
const char *argument_text(const Arguments *arguments, const char *name);

/* The same, for an option that must be given. */
const char *argument_required(const Arguments *arguments, const char *name, Error *error);

/* Every value of an option that repeats. */
const char **argument_list(const Arguments *arguments, const char *name, size_t *count);

/* Leaves *value alone if the option was not given. */
bool argument_number(const Arguments *arguments, const char *name, double least, double most, double *value,
                     Error *error);

void help_print_overview(FILE *stream);
void help_print_command(FILE *stream, const Command *command);
