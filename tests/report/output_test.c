#include "bench/report/output.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static bool add(Output *output, const char *name, size_t size, Error *error)
{
    DraftFile draft;
    cr_assert(output_draft(output, name, &draft, error), "%s", error->message);
    fprintf(draft.stream, "%*s", (int)size, "new");
    return draft_commit(&draft, error);
}

static void expect_text(const char *name, const char *text)
{
    Arena arena = {};
    Bytes bytes;
    cr_assert(file_read(&arena, scratch_path(name), 100, &bytes, &(Error){}), "no %s", name);
    cr_expect_str_eq(bytes.data, text);
    arena_free(&arena);
}

Test(output, a_commit_replaces_its_own_files_and_no_others)
{
    Output output;
    Error error;
    scratch_file("out/results.json", "old");
    scratch_file("out/pictures/mine.png", "mine");
    cr_assert(output_open(&output, scratch_path("out"), 1000, &error));
    cr_assert(add(&output, "pictures/a.png", 3, &error) && add(&output, "results.json", 3, &error));
    expect_text("out/results.json", "old");
    cr_assert(output_commit(&output, &error));
    output_close(&output);
    expect_text("out/results.json", "new");
    expect_text("out/pictures/a.png", "new");
    expect_text("out/pictures/mine.png", "mine");
}

Test(output, a_disk_that_fills_midway_harms_nothing)
{
    Output output;
    Error error;
    scratch_file("out/frames.csv", "old");
    cr_assert(output_open(&output, scratch_path("out"), 1000, &error));
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20});
    cr_assert(add(&output, "frames.csv", 3, &error));
    cr_expect_not(add(&output, "report.html", 2 << 20, &error));
    output_close(&output);
    expect_text("out/frames.csv", "old");
    cr_expect(unlink(scratch_path("out/frames.csv")) == 0 && rmdir(scratch_path("out")) == 0,
              "something was left behind");
}

Test(output, a_name_that_is_taken_by_a_folder_stops_every_file)
{
    Output output;
    Error error;
    scratch_file("out/frames.csv", "old");
    scratch_file("out/report.html/mine", "mine");
    cr_assert(output_open(&output, scratch_path("out"), 1000, &error));
    cr_assert(add(&output, "frames.csv", 3, &error) && add(&output, "report.html", 3, &error));
    cr_expect_not(output_commit(&output, &error));
    output_close(&output);
    expect_text("out/frames.csv", "old");
}

Test(output, a_link_stays_and_its_file_is_written)
{
    const char *link = scratch_path("link");
    cr_assert(symlink(scratch_path("target"), link) == 0);
    for (const char *const *text = (const char *[]){"made", "over", nullptr}; *text; text++) {
        struct stat status;
        cr_assert(file_write(link, *text, 4, &(Error){}));
        cr_expect(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
        expect_text("target", *text);
    }
}

Test(output, folders_that_were_made_for_nothing_are_removed)
{
    Output output;
    cr_assert(output_open(&output, scratch_path("a/b/c/"), 1000, &(Error){}));
    output_close(&output);
    cr_expect(access(scratch_path("a"), F_OK) != 0 && access(scratch_path(""), F_OK) == 0);
}
