/* Users' text, made safe to put in a terminal, a page, a table or a spreadsheet. */
#pragma once

#include "bench/base/files.h"

/* The length of the byte order mark that the text starts with, or zero. */
size_t text_mark_length(const char *text);

/* Bytes that are not UTF-8, as a file's name may hold, become U+FFFD. */
const char *text_utf8(Arena *arena, const char *text);

/* For one line of a terminal. What could command the terminal becomes a question mark. */
const char *text_terminal(Arena *arena, const char *text);

/* fprintf for lines that quote a file, a file's name or a headset: each is printed as text_terminal gives it. */
[[gnu::format(printf, 2, 3)]] void text_print(FILE *stream, const char *format, ...);

/* For HTML and XML, in text or in a quoted attribute. What XML cannot hold becomes U+FFFD. */
const char *text_markup(Arena *arena, const char *text);

/* For one line of Markdown, also in a table's cell. */
const char *text_markdown(Arena *arena, const char *text);

/* One cell of CSV, quoted if it must be. Text that a spreadsheet would run as a formula gains a leading apostrophe,
 * so do not pass numbers. */
const char *text_csv(Arena *arena, const char *text);

/* JSON text, for the inside of a <script> element. */
const char *text_script_json(Arena *arena, const char *json);

/* "data:image/png;base64,..." */
const char *text_png_url(Arena *arena, Bytes png);
