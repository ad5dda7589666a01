/* How every fallible function reports: it fills an Error and returns false or nullptr. */
#pragma once

/* The values are passbench's exit codes. */
typedef enum { ERROR_CHECK = 1, ERROR_INPUT = 2, ERROR_DEVICE = 3 } ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[1024]; /* the file, the place, the cause and the way out; no final full stop or newline */
} Error;

[[gnu::format(printf, 3, 4)]] void error_write(Error *error, ErrorKind kind, const char *format, ...);
[[gnu::format(printf, 2, 3)]] void error_write_prefix(Error *error, const char *format, ...);

/* Both are false, for `return error_set(...)`. Macros, so that static analysis sees that too. */
#define error_set(...) (error_write(__VA_ARGS__), error_failed())
#define error_prefix(...) (error_write_prefix(__VA_ARGS__), error_failed())

static inline bool error_failed(void)
{
    return false;
}
