#include "bench/base/build_id.h"
#include "bench/base/suggest.h"
#include "bench/base/text.h"
#include "bench/cli/command.h"
#include "bench/cli/drivers.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(char *const *words, size_t word_count)
{
    for (size_t i = 0; i < word_count; i++)
        if (is_help(words[i]))
            return true;
    return false;
}

static bool run_command(Arena *arena, const Command *command, char *const *words, size_t word_count, Error *error)
{
    if (asks_for_help(words, word_count)) {
        help_print_command(stdout, command);
        return true;
    }
    Arguments arguments = {.arena = arena};
    return arguments_parse(command, words, word_count, &arguments, error) && command->run(&arguments, error);
}

static bool dispatch(Arena *arena, char *const *words, size_t word_count, Error *error)
{
    const char *two_words = arena_format(arena, "%s %s", words[0], word_count > 1 ? words[1] : "");
    const char **names = nullptr;
    const Command **family = nullptr; /* the commands whose first word was given */
    size_t name_count = 0;
    size_t family_count = 0;
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, words[0]) == 0)
            return run_command(arena, *command, words + 1, word_count - 1, error);
        if (strcmp((*command)->name, two_words) == 0)
            return run_command(arena, *command, words + 2, word_count - 2, error);
        if (strncmp((*command)->name, two_words, strlen(words[0]) + 1) == 0)
            ARENA_APPEND(arena, family, family_count, *command); // NOLINT(bugprone-sizeof-expression)
        ARENA_APPEND(arena, names, name_count, (*command)->name);
    }

    if (family_count && asks_for_help(words, word_count)) {
        for (size_t i = 0; i < family_count; i++) {
            help_print_command(stdout, family[i]);
            putchar('\n');
        }
        return true;
    }
    const char *given = family_count && word_count > 1 ? two_words : words[0];
    for (size_t i = 0; i < family_count; i++)
        names[i] = family[i]->name;
    return error_set(error, ERROR_INPUT, "unknown command \"%s\"; %s", given,
                     suggest(given, names, family_count ? family_count : name_count).text);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        help_print_overview(stderr);
        return ERROR_INPUT;
    }

    /* A limit on the size of files then fails a write, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    drivers_add_swiftshader();
    Arena arena = {};
    Error error = {};
    char help[] = "--help";
    bool ok = true;
    if (strcmp(argv[1], "help") == 0 && argc > 2)
        ok = dispatch(&arena, (char *[]){argv[2], argc > 3 ? argv[3] : help, help}, 3, &error);
    else if (is_help(argv[1]) || strcmp(argv[1], "help") == 0)
        help_print_overview(stdout);
    else if (strcmp(argv[1], "--version") == 0)
        printf("passbench %s\n", build_id);
    else
        ok = dispatch(&arena, argv + 1, (size_t)argc - 1, &error);
    arena_free(&arena);

    if (fflush(stdout) != 0 && ok)
        ok = error_set(&error, ERROR_INPUT, "cannot write to standard output: %s", strerror(errno));
    if (!ok)
        text_print(stderr, "passbench: %s\n", error.message);
    return ok ? 0 : (int)error.kind;
}
