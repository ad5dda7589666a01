#include "bench/cli/command.h"

#include "bench/base/suggest.h"

#include <stdlib.h>
#include <string.h>

static const Option *find_option(const Command *command, Arena *arena, const char *name, Error *error)
{
    const char **names = nullptr;
    size_t name_count = 0;
    for (size_t table = 0; table < OPTION_TABLE_LIMIT && command->options[table]; table++) {
        for (const Option *option = command->options[table]; option->name; option++) {
            const char *spelled = arena_format(arena, "--%s", option->name);
            if (strcmp(spelled, name) == 0)
                return option;
            ARENA_APPEND(arena, names, name_count, spelled);
        }
    }
    error_set(error, ERROR_INPUT, "%s: unknown option \"%s\"; %s", command->name, name,
              suggest(name, names, name_count).text);
    return nullptr;
}

/* Takes the option at words[*at], and moves *at past its value. */
static bool take_option(const Command *command, char *const *words, size_t word_count, size_t *at, Arguments *arguments,
                        Error *error)
{
    char *name = arena_format(arguments->arena, "%s", words[*at]);
    char *value = strchr(name, '=');
    if (value)
        *value++ = '\0';
    const Option *option = find_option(command, arguments->arena, name, error);
    if (!option)
        return false;

    if (value && !option->value)
        return error_set(error, ERROR_INPUT, "%s takes no value", name);
    if (!value && option->value && *at + 1 < word_count && strncmp(words[*at + 1], "--", 2) != 0)
        value = words[++*at];
    if ((!value || !*value) && option->value && option->value[0] != '[')
        return error_set(error, ERROR_INPUT, "%s needs a value: %s %s", name, name, option->value);
    if (!option->repeats && argument_text(arguments, option->name))
        return error_set(error, ERROR_INPUT, "%s is given twice", name);

    ARENA_APPEND(arguments->arena, arguments->options, arguments->option_count,
                 (GivenOption){option, value ? value : ""});
    return true;
}

bool arguments_parse(const Command *command, char *const *words, size_t word_count, Arguments *arguments, Error *error)
{
    bool options_ended = false;
    for (size_t at = 0; at < word_count; at++) {
        if (options_ended || words[at][0] != '-')
            ARENA_APPEND(arguments->arena, arguments->operands, arguments->operand_count, words[at]);
        else if (strcmp(words[at], "--") == 0)
            options_ended = true;
        else if (!take_option(command, words, word_count, &at, arguments, error))
            return false;
    }
    if (arguments->operand_count < command->least_operands)
        return error_set(error, ERROR_INPUT, "%s needs %s; see passbench %s --help", command->name, command->operands,
                         command->name);
    if (arguments->operand_count > command->most_operands)
        return error_set(error, ERROR_INPUT, "%s: unexpected \"%s\"; see passbench %s --help", command->name,
                         arguments->operands[command->most_operands], command->name);
    return true;
}

const char *argument_text(const Arguments *arguments, const char *name)
{
    for (size_t i = 0; i < arguments->option_count; i++)
        if (strcmp(arguments->options[i].option->name, name) == 0)
            return arguments->options[i].value;
    return nullptr;
}

const char *argument_required(const Arguments *arguments, const char *name, Error *error)
{
    const char *value = argument_text(arguments, name);
    if (!value)
        error_set(error, ERROR_INPUT, "--%s is required; see --help", name);
    return value;
}

const char **argument_list(const Arguments *arguments, const char *name, size_t *count)
{
    const char **values = ARENA_NEW(arguments->arena, const char *, arguments->option_count);
    *count = 0;
    for (size_t i = 0; i < arguments->option_count; i++)
        if (strcmp(arguments->options[i].option->name, name) == 0)
            values[(*count)++] = arguments->options[i].value;
    return values;
}

bool argument_number(const Arguments *arguments, const char *name, double least, double most, double *value,
                     Error *error)
{
    const char *text = argument_text(arguments, name);
    if (!text)
        return true;
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= least && number <= most))
        return error_set(error, ERROR_INPUT, "--%s: \"%s\" is not a number from %g to %g", name, text, least, most);
    *value = number;
    return true;
}
