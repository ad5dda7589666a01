/* Commands and files for one headset, through the adb program. Errors are ERROR_DEVICE and name the cause but not the
 * headset. Threads may share an Adb. */
#pragma once

#include "bench/adb/process.h"
#include "passes/error.h"

/* All that passbench keeps on a headset. */
#define ADB_FOLDER "/data/local/tmp/passbench"

typedef struct {
    const char *serial; /* nullptr for a command that is about no one headset */
    double patience_s;  /* how long a silent command is waited for */
} Adb;

/* The text as one word of the headset's shell. adb joins its arguments, and the shell splits them again. */
char *adb_quote(Arena *arena, const char *text);

/* Below, `doing` completes "while ..." in an error: "reading the battery". */

/* Runs adb with these arguments, which end with nullptr, and returns its output. nullptr on failure. */
char *adb_run(const Adb *adb, Arena *arena, const char *doing, const char *const *arguments, Error *error);

/* Runs a shell command and returns its output. nullptr if it fails, or if its output is cut short. */
char *adb_shell(const Adb *adb, Arena *arena, const char *doing, const char *command, Error *error);

/* Starts a shell command whose input and output carry any bytes. Its exit status proves nothing, since adb exits 0
 * when the cable is pulled: the output needs an end marker. */
bool adb_shell_start(const Adb *adb, const char *command, Process *process, Error *error);

/* Says why a command did not get to its end. Always false. */
bool adb_explain(const Adb *adb, const char *doing, const ProcessEnd *end, Error *error);

bool adb_push(const Adb *adb, const char *local_path, const char *remote_path, Error *error);

/* In place of any earlier version of the package. */
bool adb_install(const Adb *adb, const char *apk_path, Error *error);
