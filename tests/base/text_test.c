#include "bench/base/text.h"

#include <criterion/criterion.h>
#include <string.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(text, .fini = free_arena);

Test(text, markup_stays_text)
{
    cr_assert_str_eq(text_markup(&arena, "<a href=\"x\">&'港 🔭"), "&lt;a href=&quot;x&quot;&gt;&amp;&#39;港 🔭");
    cr_assert_str_eq(text_script_json(&arena, "\"</script><!--\""), "\"\\u003c/script>\\u003c!--\"");
}

Test(text, what_xml_cannot_hold_is_replaced)
{
    cr_assert_str_eq(text_markup(&arena, "a\x01\tcaf\xe9"), "a\uFFFD\tcaf\uFFFD");
    cr_assert_str_eq(text_markup(&arena, "\xc0\xbc"), "\uFFFD\uFFFD", "an overlong <");
    cr_assert_str_eq(text_markup(&arena, "\xed\xa0\x80"), "\uFFFD\uFFFD\uFFFD", "a surrogate");
}

Test(text, nothing_commands_the_terminal)
{
    cr_assert_str_eq(text_terminal(&arena, "a\033[2J\r\n\x7f港 é"), "a?[2J???港 é");
    cr_assert_str_eq(text_terminal(&arena, "\xc2\x9b[ \x9b["), "?[ ?[", "CSI, in UTF-8 and as one byte");
}

Test(text, markdown_stays_in_its_cell)
{
    cr_assert_str_eq(text_markdown(&arena, "a|b\n*[c](d)<e>"), "a\\|b \\*\\[c\\](d)&lt;e&gt;");
    cr_assert_str_eq(text_markdown(&arena, "@name"), "@&#8203;name");
}

Test(text, csv_is_quoted_and_never_a_formula)
{
    cr_assert_str_eq(text_csv(&arena, "stencil#2"), "stencil#2");
    cr_assert_str_eq(text_csv(&arena, ""), "");
    cr_assert_str_eq(text_csv(&arena, "a,\"b\""), "\"a,\"\"b\"\"\"");
    cr_assert_str_eq(text_csv(&arena, "=SUM(1,2)"), "\"'=SUM(1,2)\"");
}

Test(text, data_urls_follow_rfc_4648)
{
    static const char *const encoded[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    char plain[] = "foobar";
    for (size_t size = 0; size <= strlen(plain); size++)
        cr_assert_str_eq(text_png_url(&arena, (Bytes){plain, size}),
                         arena_format(&arena, "data:image/png;base64,%s", encoded[size]));
    cr_assert_str_eq(text_png_url(&arena, (Bytes){(char[]){"\xfb\xff\xfe"}, 3}), "data:image/png;base64,+//+");
}
