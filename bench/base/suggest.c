#include "bench/base/suggest.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t edit_distance(const char *a, const char *b)
{
    size_t b_length = strnlen(b, LONGEST_WORD);
    size_t row[LONGEST_WORD + 1] = {};
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < LONGEST_WORD && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = least(replaced, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

Suggestion suggest(const char *word, const char *const *names, size_t name_count)
{
    const char *nearest = nullptr;
    size_t nearest_distance = SIZE_MAX;
    for (size_t i = 0; i < name_count; i++) {
        size_t distance = edit_distance(word, names[i]);
        if (distance < nearest_distance) {
            nearest = names[i];
            nearest_distance = distance;
        }
    }

    Suggestion suggestion = {"there are none"};
    if (nearest && nearest_distance <= 1 + strlen(word) / 3) {
        snprintf(suggestion.text, sizeof suggestion.text, "did you mean \"%s\"?", nearest);
        return suggestion;
    }
    size_t used = 0;
    for (size_t i = 0; i < name_count && used < sizeof suggestion.text; i++)
        used += (size_t)snprintf(suggestion.text + used, sizeof suggestion.text - used, "%s%s",
                                 i ? ", " : "choose from ", names[i]);
    return suggestion;
}
