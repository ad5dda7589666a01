#include "bench/trace/number.h"

#include <math.h>
#include <string.h>

/* All that a double holds exactly, so that one division by them is rounded correctly. */
static const double POWERS_OF_TEN[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { LARGEST_POWER = 22, EXPONENT_LIMIT = 9999 };

static bool is_digit(const char *at, const char *end)
{
    return at < end && *at >= '0' && *at <= '9';
}

static const char *take_sign(const char *at, const char *end, bool *negative)
{
    /* Some locales, such as Swedish, write the minus sign U+2212. */
    static const char minus[] = {'\xe2', '\x88', '\x92'};
    if (end - at >= (ptrdiff_t)sizeof minus && memcmp(at, minus, sizeof minus) == 0) {
        *negative = true;
        return at + sizeof minus;
    }
    *negative = at < end && *at == '-';
    return at < end && (*at == '-' || *at == '+') ? at + 1 : at;
}

static const char *take_digits(const char *at, const char *end, bool after_mark, Decimal *decimal)
{
    for (; is_digit(at, end); at++) {
        bool fits = decimal->digits < UINT64_MAX / 10;
        if (fits)
            decimal->digits = decimal->digits * 10 + (uint64_t)(*at - '0');
        decimal->exponent += !fits - after_mark;
    }
    return at;
}

bool decimal_parse(const char *text, size_t length, Decimal *decimal)
{
    const char *end = text + length;
    Decimal number = {};
    const char *first = take_sign(text, end, &number.negative);
    const char *at = take_digits(first, end, false, &number);
    if (at < end && (*at == '.' || *at == ',')) {
        number.mark = *at;
        at = take_digits(at + 1, end, true, &number);
    }
    if (at - first == (number.mark != 0))
        return false;

    if (at < end && (*at == 'e' || *at == 'E')) {
        bool negative;
        at = take_sign(at + 1, end, &negative);
        if (!is_digit(at, end))
            return false;
        int exponent = 0;
        for (; is_digit(at, end); at++)
            exponent = exponent < EXPONENT_LIMIT ? exponent * 10 + (*at - '0') : exponent;
        number.exponent += negative ? -exponent : exponent;
    }
    *decimal = number;
    return at == end;
}

long double decimal_exact(Decimal decimal)
{
    int places = decimal.exponent < 0 ? -decimal.exponent : decimal.exponent;
    long double power = places <= LARGEST_POWER ? POWERS_OF_TEN[places] : powl(10, decimal.digits ? places : 0);
    long double value = decimal.exponent < 0 ? decimal.digits / power : decimal.digits * power;
    return decimal.negative ? -value : value;
}

double decimal_value(Decimal decimal)
{
    if (decimal.exponent > 0 || decimal.exponent < -LARGEST_POWER)
        return (double)decimal_exact(decimal);
    double value = (double)decimal.digits / POWERS_OF_TEN[-decimal.exponent];
    return decimal.negative ? -value : value;
}

static char *write_fixed(char *text, uint64_t digits, int places)
{
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    char backwards[NUMBER_TEXT_LIMIT];
    char *end = backwards + sizeof backwards, *at = end;
    for (int place = 0; digits > 0 || place <= places; place++, digits /= 10) {
        if (place == places && places > 0)
            *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    return mempcpy(text, at, (size_t)(end - at));
}

char *number_write_float(char *text, float value)
{
    float size = fabsf(value);
    if (value < 0)
        *text++ = '-';
    /* Six significant digits survive a float and nine name it, so start from six and add until it reads back. */
    int places = 0;
    while (places < LARGEST_POWER && size > 0 && size * POWERS_OF_TEN[places] < 1e5)
        places++;
    for (;; places++) {
        int64_t digits = (int64_t)(size * POWERS_OF_TEN[places] + 0.5);
        if (places == LARGEST_POWER || (float)((double)digits / POWERS_OF_TEN[places]) == size)
            return write_fixed(text, (uint64_t)digits, places);
    }
}

char *number_write_seconds(char *text, double seconds)
{
    return write_fixed(text, (uint64_t)llround(seconds * 1e9), 9);
}
