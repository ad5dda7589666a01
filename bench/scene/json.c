#include "bench/scene/json.h"

#include "bench/base/text.h"
#include "bench/scene/limits.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

typedef struct {
    const char *place, *cause; /* no cause for no fault */
    int limit;                 /* if there is one, the cause is what it counts */
} Fault;

static void syntax_error(Bytes text, const char *path, Fault fault, Error *error)
{
    size_t line = 1, column = 1;
    const char *start = text.data + text_mark_length(text.data);
    for (const char *byte = start; byte < fault.place; byte++) {
        line += *byte == '\n';
        column = *byte == '\n' ? 1 : column + ((*byte & 0xc0) != 0x80);
    }
    if (fault.limit)
        error_write(error, ERROR_INPUT, "%s:%zu:%zu: more than the limit of %d %s", path, line, column, fault.limit,
                    fault.cause);
    else
        error_write(error, ERROR_INPUT, "%s:%zu:%zu: %s", path, line, column, fault.cause);
}

/* Moves to the quote that ends the string. */
static Fault scan_string(const char **byte)
{
    const char *opening = *byte;
    while (*++*byte != '"') {
        if (!**byte || **byte == '\n')
            return (Fault){opening, "this text has no closing quote on its line", 0};
        if (**byte != '\\')
            continue;
        if (!(*byte)[1] || !strchr("\"\\/bfnrtu", (*byte)[1]))
            return (Fault){*byte, "a lone backslash; write paths with /", 0};
        if (strncmp(*byte, "\\u0000", 6) == 0)
            return (Fault){*byte, "text cannot hold \\u0000", 0};
        ++*byte;
    }
    return (Fault){};
}

/* At the first byte of a key or a value. nullptr if it may be either. */
static const char *bad_start(const char *start)
{
    if (*start == '.' || *start == '+')
        return "a JSON number starts with a digit or a minus sign, as in 0.5";
    const char *word = start + (*start == '-');
    if (strncmp(word, "NaN", 3) == 0 || strncmp(word, "Infinity", 8) == 0)
        return "JSON has no NaN or Infinity";
    if (isalpha((unsigned char)*start) && strncmp(start, "true", 4) != 0 && strncmp(start, "false", 5) != 0 &&
        strncmp(start, "null", 4) != 0)
        return "JSON's only bare words are true, false and null; put keys and text in double quotes";
    return nullptr;
}

/* At an opening bracket: starts the count of the level below, and returns that of this level. */
static int count_object(int counts[2], char bracket)
{
    counts[1] = 0;
    return counts[0] += bracket == '{';
}

/* Finds the usual slips, which cJSON gives no cause for, and what is past the limits before it takes any memory. */
static Fault scan(Bytes text)
{
    const char *nul = memchr(text.data, '\0', text.size);
    if (nul)
        return (Fault){nul, "this is not UTF-8 text; save the file as UTF-8", 0};

    long depth = 0, values = 0;
    int object_counts[JSON_DEPTH_LIMIT + 2] = {};
    const char *previous = " ";
    for (const char *byte = text.data; *byte; byte++) {
        Fault fault = {};
        bool opens = *byte == '[' || *byte == '{';
        bool closes = *byte == ']' || *byte == '}';
        depth += opens - closes;
        values += opens || *byte == ',';
        if (*byte == '"')
            fault = scan_string(&byte);
        else if (*byte == '/' || *byte == '#')
            fault = (Fault){byte, "JSON has no comments; use a \"description\" key", 0};
        else if (*byte == '\'' || (*byte == '\xe2' && byte[1] == '\x80'))
            fault = (Fault){byte, "JSON needs plain double quotes (\") and plain signs", 0};
        else if (closes && *previous == ',')
            fault = (Fault){previous, "JSON allows no comma after the last item", 0};
        else if (depth > JSON_DEPTH_LIMIT)
            fault = (Fault){byte, "levels of nesting", JSON_DEPTH_LIMIT};
        else if (values > JSON_VALUE_LIMIT)
            fault = (Fault){byte, "values", JSON_VALUE_LIMIT};
        else if (opens && depth > 0 && count_object(object_counts + depth, *byte) > OBJECT_LIMIT)
            fault = (Fault){byte, "objects in one list", OBJECT_LIMIT};
        else if (*previous == ':' || *previous == ',' || *previous == '[' || *previous == '{')
            fault = (Fault){byte, (unsigned char)*byte > ' ' ? bad_start(byte) : nullptr, 0};
        if (fault.cause)
            return fault;
        if ((unsigned char)*byte > ' ')
            previous = byte;
    }
    return (Fault){};
}

cJSON *json_parse(Bytes text, const char *path, Error *error)
{
    Fault fault = scan(text);
    if (!fault.cause) {
        errno = 0;
        cJSON *json = cJSON_ParseWithLengthOpts(text.data, text.size + 1, &fault.place, true);
        if (json)
            return json;
        if (errno == ENOMEM) {
            error_write(error, ERROR_INPUT, "%s: out of memory while reading it; free some, or use a smaller file",
                        path);
            return nullptr;
        }
        fault.cause = *fault.place ? "not valid JSON; look for a missing comma, colon, quote or bracket"
                                   : "the file ends before its JSON does";
    }
    syntax_error(text, path, fault, error);
    return nullptr;
}

cJSON *json_read(const char *path, Error *error)
{
    Arena arena = {};
    Bytes text;
    cJSON *json = file_read(&arena, path, JSON_BYTE_LIMIT, &text, error) ? json_parse(text, path, error) : nullptr;
    arena_free(&arena);
    return json;
}

cJSON *json_or_word(const char *text)
{
    cJSON *json = cJSON_ParseWithOpts(text, nullptr, true);
    return json ? json : cJSON_CreateString(text);
}

char *json_print(Arena *arena, const cJSON *json, bool indented)
{
    char *printed = indented ? cJSON_Print(json) : cJSON_PrintUnformatted(json);
    if (!printed)
        arena_out_of_memory();
    char *text = arena_format(arena, "%s", printed);
    cJSON_free(printed);
    return text;
}

JsonSummary json_summary(const cJSON *json)
{
    JsonSummary summary;
    if (cJSON_IsNumber(json) && !isfinite((float)json->valuedouble))
        snprintf(summary.text, sizeof summary.text, "a number too big for a float");
    else if (cJSON_IsNumber(json))
        snprintf(summary.text, sizeof summary.text, "%.15g", json->valuedouble);
    else if (cJSON_IsString(json))
        snprintf(summary.text, sizeof summary.text, "\"%.80s\"", json->valuestring);
    else if (cJSON_IsArray(json))
        snprintf(summary.text, sizeof summary.text, "a list of %d", cJSON_GetArraySize(json));
    else if (cJSON_IsBool(json))
        snprintf(summary.text, sizeof summary.text, "%s", cJSON_IsTrue(json) ? "true" : "false");
    else
        snprintf(summary.text, sizeof summary.text, "%s", cJSON_IsObject(json) ? "an object" : "null");
    return summary;
}

uint64_t json_hash(const cJSON *json, uint64_t seed)
{
    uint64_t hash =
        XXH3_64bits_withSeed(&json->valuedouble, sizeof json->valuedouble, seed + (uint64_t)(json->type & 0xff));
    if (cJSON_IsString(json))
        return XXH3_64bits_withSeed(json->valuestring, strlen(json->valuestring), hash);
    uint64_t members = 0;
    for (const cJSON *child = json->child; child; child = child->next) {
        if (cJSON_IsArray(json))
            hash = json_hash(child, hash);
        else if (!cJSON_IsString(child) ||
                 (strcmp(child->string, "description") != 0 && strcmp(child->string, "$schema") != 0))
            members += json_hash(child, XXH3_64bits_withSeed(child->string, strlen(child->string), hash));
    }
    return hash + members;
}
