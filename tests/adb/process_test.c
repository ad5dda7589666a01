#include "bench/adb/adb.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <string.h>

static Arena arena;

static ProcessEnd run_shell(const char *command, double patience_s)
{
    Process process;
    cr_assert(process_start(&process, (const char *[]){"mksh", "-c", command, nullptr}, patience_s));
    return process_finish(&process, &arena);
}

Test(process, quoted_text_stays_text_in_androids_shell)
{
    const char *texts[] = {"", "two  words", "it's", "'", "$(exit 1) `x` \\ \" ; * ~ {a,b}", "line\nline", "望遠鏡"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const char *command = arena_format(&arena, "set -- %s; print -rn -- \"$#$1\"", adb_quote(&arena, texts[i]));
        cr_assert_str_eq(run_shell(command, 60).output, arena_format(&arena, "1%s", texts[i]));
    }
}

Test(process, a_flood_of_complaints_blocks_nothing_and_its_end_is_kept)
{
    ProcessEnd end = run_shell("head -c 1000000 /dev/zero | tr '\\0' x >&2; echo last >&2; echo out; exit 42", 60);
    cr_assert_eq(end.status, 42);
    cr_assert_str_eq(end.output, "out\n");
    cr_assert_not_null(strstr(end.complaints, "xlast\n"));
}

Test(process, a_silent_child_is_killed)
{
    ProcessEnd end = run_shell("exec sleep 1000", 0.1);
    cr_assert(end.timed_out);
    cr_assert_eq(end.status, 128 + 9);
}

Test(process, writing_to_a_child_that_has_gone_raises_no_signal)
{
    Process process;
    cr_assert(process_start(&process, (const char *[]){"true", nullptr}, 60));
    while (fputc('x', process.input) != EOF)
        continue;
    cr_assert_eq(process_finish(&process, &arena).status, 0);
}

Test(process, a_missing_program_is_told_apart)
{
    Process process;
    cr_assert_not(process_start(&process, (const char *[]){"no such program", nullptr}, 60));
    cr_assert_eq(errno, ENOENT);
}
