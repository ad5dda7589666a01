/* The way out of a mistyped name. */
#pragma once

#include <stddef.h>

typedef struct {
    char text[512];
} Suggestion;

/* `did you mean "sphere"?` if a name is near the word, or else `choose from box, sphere, cone`. */
Suggestion suggest(const char *word, const char *const *names, size_t name_count);
