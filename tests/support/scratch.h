/* Files for tests. Tests run from the project's root, each in a process of its own. */
#pragma once

/* The path of `name` in a folder that is removed when the test ends. Valid until then. */
const char *scratch_path(const char *name);

/* Writes the text there and returns the path. */
const char *scratch_file(const char *name, const char *text);

/* The path of a third-party sample beside the checkout. Skips the test where the samples are absent. */
const char *sample_path(const char *name);
