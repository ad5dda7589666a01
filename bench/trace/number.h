/* Decimal numbers, the same in every locale. An hour's trace holds ten million, too many for strtod and printf. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Keeps every digit of a 64-bit time. */
typedef struct {
    uint64_t digits;
    int exponent; /* of ten */
    bool negative;
    char mark; /* '.', ',' or, if it has none, 0 */
} Decimal;

/* False unless all of the text is one number. NaN and infinity are not. */
bool decimal_parse(const char *text, size_t length, Decimal *decimal);

double decimal_value(Decimal decimal);
long double decimal_exact(Decimal decimal);

enum { NUMBER_TEXT_LIMIT = 32 };

/* Both return the end of what they wrote, and write no NUL. A float must be under 1e9 in size, and reads back as the
 * same float unless it is under 1e-13. Seconds are written to the nanosecond. */
char *number_write_float(char *text, float value);
char *number_write_seconds(char *text, double seconds);
