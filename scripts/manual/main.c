/* Prints the man page or the bash completion, from the tables that the command line is parsed with. */
#include "bench/base/build_id.h"
#include "bench/cli/command.h"
#include "passes/techniques.h"

#include <string.h>

#define EACH_OPTION(option, command)                                                         \
    for (size_t table = 0; table < OPTION_TABLE_LIMIT && (command)->options[table]; table++) \
        for (const Option *(option) = (command)->options[table]; (option)->name; (option)++)

static void print_roff(const char *text)
{
    for (; *text; text++) {
        const char *escaped = *text == '-' ? "\\-" : *text == '\\' ? "\\e" : *text == '\'' ? "\\(aq" : nullptr;
        if (escaped)
            fputs(escaped, stdout);
        else
            putchar(*text);
    }
}

static void print_command_section(const Command *command)
{
    printf(".SS \"%s %s\"\n", command->name, command->operands);
    print_roff(command->summary);
    puts(".");
    EACH_OPTION (option, command) {
        fputs(".TP\n\\fB\\-\\-", stdout);
        print_roff(option->name);
        fputs("\\fR \\fI", stdout);
        print_roff(option->value ? option->value : "");
        fputs("\\fR\n\\&", stdout);
        print_roff(option->help);
        putchar('\n');
    }
    puts(".PP\n.RS\n.EX");
    print_roff(command->examples);
    puts(".EE\n.RE");
}

static void print_man_page(void)
{
    printf(".TH PASSBENCH 1 \"\" \"passbench %.*s\"\n", (int)strcspn(build_id, "+"), build_id);
    puts(
        ".SH NAME\npassbench \\- what a render pass costs, and whether it still looks right\n"
        ".SH SYNOPSIS\n.B passbench\n.I COMMAND\n.RI [ OPTIONS ]\n"
        ".SH DESCRIPTION\n"
        "passbench draws a JSON scene with Vulkan at recorded headset poses, once with each technique for a telescope\n"
        "or a viewmodel, and reports what each adds to the frame and how its picture differs.\n"
        "A SCENE is a path or the name of a shipped scene.\n"
        "Results go to standard output, progress and errors to standard error.\n"
        ".SH COMMANDS");
    for (const Command *const *command = commands; *command; command++)
        print_command_section(*command);
    puts(".SH ENVIRONMENT\n.TP\n.B PASSBENCH_VALIDATE\n"
         "With 1, the Vulkan validation layers run, and whatever they report is an error.\n"
         ".TP\n.B ANDROID_SERIAL\nThe headset that a bare \\-\\-adb means.\n"
         ".TP\n.BR PASSBENCH_RUNNER \", \" PASSBENCH_APK\n"
         "The programs to send to a headset, in place of those that make android and make apk build.\n"
         ".TP\n.B XR_RUNTIME_JSON\nChooses the OpenXR runtime.\n"
         ".TP\n.B NO_COLOR\nTurns colour off.\n"
         ".TP\n.B VK_DRIVER_FILES\nChooses the Vulkan drivers.\n"
         ".SH EXIT STATUS\n.TP\n0\nFine.\n.TP\n1\nA check failed: a golden image or a regression.\n"
         ".TP\n2\nBad input or usage.\n.TP\n3\nThe device or runtime failed or is missing.\n"
         ".SH FILES\n.TP\n.I PREFIX/share/passbench\nThe shipped scenes, their golden images and the scenes' JSON "
         "Schema.\n"
         ".TP\n.I PREFIX/share/doc/passbench\nThe manual.");
}

/* scripts/manual/completion.bash reads these. */
static void print_completion_tables(void)
{
    puts("declare -gA _passbench_options=(");
    for (const Command *const *command = commands; *command; command++) {
        printf("    ['%s']='--help", (*command)->name);
        EACH_OPTION (option, *command)
            printf(" --%s", option->name);
        puts("'");
    }
    puts(")\ndeclare -gA _passbench_techniques=(");
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        printf("    [--%s]='", feature_name(feature));
        for (uint32_t technique = 0; technique < technique_count(feature); technique++)
            printf(" %s", technique_info(feature, technique)->name);
        puts("'");
    }
    puts(")");
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "man") == 0)
        print_man_page();
    else
        print_completion_tables();
    return fflush(stdout) != 0;
}
