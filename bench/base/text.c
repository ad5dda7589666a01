#include "bench/base/text.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The length of the UTF-8 sequence at `text`, or zero if it is not a character that XML 1.0 allows. */
static size_t character_length(const unsigned char *text)
{
    static const uint32_t least_of_length[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (text[0] < 0x80)
        return text[0] >= ' ' || strchr("\t\n\r", text[0]);
    if (text[0] < 0xc0 || text[0] >= 0xf8)
        return 0;

    size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t code = text[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fu);
    }
    bool reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
    return code >= least_of_length[length] && !reserved ? length : 0;
}

enum { ASCII_COUNT = 128, LONGEST_REPLACEMENT = 8 };
typedef const char *const Replacements[ASCII_COUNT];

static const char *replace(Arena *arena, const char *text, Replacements replacements)
{
    char *result = arena_allocate(arena, strlen(text) + 1, LONGEST_REPLACEMENT);
    char *end = result;
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = character_length(at);
        const char *replacement = !length ? "\uFFFD" : *at < ASCII_COUNT ? replacements[*at] : nullptr;
        end = replacement ? stpcpy(end, replacement) : (char *)memcpy(end, at, length) + length;
        at += length ? length : 1;
    }
    return result;
}

size_t text_mark_length(const char *text)
{
    static const char mark[] = "\uFEFF";
    return strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

const char *text_utf8(Arena *arena, const char *text)
{
    static Replacements none = {};
    return replace(arena, text, none);
}

static bool is_control(const unsigned char *character)
{
    return character[0] < ' ' || character[0] == 0x7f || (character[0] == 0xc2 && character[1] < 0xa0);
}

const char *text_terminal(Arena *arena, const char *text)
{
    char *result = arena_allocate(arena, strlen(text) + 1, 1);
    char *end = result;
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = character_length(at);
        end = length && !is_control(at) ? mempcpy(end, at, length) : stpcpy(end, "?");
        at += length ? length : 1;
    }
    return result;
}

void text_print(FILE *stream, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        arena_out_of_memory();
    va_end(arguments);

    Arena arena = {};
    flockfile(stream);
    for (char *rest = text; rest;) {
        const char *line = text_terminal(&arena, strsep(&rest, "\n"));
        fprintf(stream, "%s%s", line, rest ? "\n" : "");
    }
    funlockfile(stream);
    arena_free(&arena);
    free(text);
}

const char *text_markup(Arena *arena, const char *text)
{
    static Replacements entities = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    return replace(arena, text, entities);
}

const char *text_markdown(Arena *arena, const char *text)
{
    /* No escape stops GitHub from notifying @name, but a space of no width does. */
    static Replacements escapes = {['\\'] = "\\\\", ['`'] = "\\`",  ['*'] = "\\*",  ['_'] = "\\_",
                                   ['['] = "\\[",   [']'] = "\\]",  ['|'] = "\\|",  ['~'] = "\\~",
                                   ['#'] = "\\#",   ['$'] = "\\$",  ['\n'] = " ",   ['&'] = "&amp;",
                                   ['\r'] = " ",    ['<'] = "&lt;", ['>'] = "&gt;", ['@'] = "@&#8203;"};
    return replace(arena, text, escapes);
}

const char *text_csv(Arena *arena, const char *text)
{
    static Replacements doubled = {['"'] = "\"\""};
    const char *quote = strpbrk(text, "\",;\t\r\n") ? "\"" : "";
    const char *guard = text[0] && strchr("=+-@\t\r", text[0]) ? "'" : "";
    return arena_format(arena, "%s%s%s%s", quote, guard, replace(arena, text, doubled), quote);
}

const char *text_script_json(Arena *arena, const char *json)
{
    static Replacements escapes = {['<'] = "\\u003c"};
    return replace(arena, json, escapes);
}

const char *text_png_url(Arena *arena, Bytes png)
{
    static const char prefix[] = "data:image/png;base64,";
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *url = arena_allocate(arena, sizeof prefix + (png.size + 2) / 3 * 4, 1);
    char *end = stpcpy(url, prefix);
    for (size_t at = 0; at < png.size; at += 3) {
        size_t count = png.size - at < 3 ? png.size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(uint8_t)png.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            *end++ = i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return url;
}
