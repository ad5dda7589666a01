#include "bench/cli/command.h"
#include "bench/report/side_by_side.h"

static const Option options[] = {
    {.name = "fail-over", .value = "PERCENT", .help = "exit 1 if a case's frame is surely slower by more than this"},
    {.name = "markdown", .help = "print Markdown, for a pull request"},
    {0},
};

static bool share_a_case(const SavedRun *old, const SavedRun *new)
{
    for (size_t i = 0; i < old->case_count; i++)
        if (saved_counterpart(new, &old->cases[i]))
            return true;
    return false;
}

static bool compare(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    double fail_percent = INFINITY;
    SavedRun old;
    SavedRun new;
    if (!argument_number(arguments, "fail-over", 0, 10000, &fail_percent, error) ||
        !saved_read(arena, arguments->operands[0], &old, error) ||
        !saved_read(arena, arguments->operands[1], &new, error))
        return false;
    if (!share_a_case(&old, &new))
        return error_set(error, ERROR_INPUT,
                         "%s and %s have no case in common; run both with the same features and sweep",
                         arguments->operands[0], arguments->operands[1]);

    Sheet sheet = argument_text(arguments, "markdown") ? (Sheet){.arena = arena, .stream = stdout, .markdown = true}
                                                       : sheet_on_stdout(arena);
    size_t regression_count = print_changes(&sheet, &old, &new, fail_percent / 100);
    print_mismatches(&sheet, &old, &new);
    return !regression_count || error_set(error, ERROR_CHECK, "%zu %s slower by more than %g%%", regression_count,
                                          regression_count == 1 ? "case is" : "cases are", fail_percent);
}

const Command command_compare = {
    .name = "compare",
    .operands = "OLD.json NEW.json",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Set two runs side by side: two commits, drivers or headsets",
    .options = {options},
    .examples = "passbench compare before/results.json after/results.json\n"
                "passbench compare before after --fail-over 5 --markdown\n",
    .run = compare,
};
