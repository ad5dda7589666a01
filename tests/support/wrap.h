/* The linker sends calls of a function that scripts/make/wraps.mk lists for the suite to WRAPPER(name). */
#pragma once

#define REAL(name) __real_##name
#define WRAPPER(name) __wrap_##name
#define DECLARE_WRAPPED(name) typeof(name) REAL(name), WRAPPER(name) // NOLINT(bugprone-macro-parentheses)
