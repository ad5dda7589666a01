#include "bench/base/files.h"
#include "bench/trace/trace.h"

#include <stdlib.h>
#include <string.h>

static float *field_named(Input *row, const char *name)
{
    static const char *const fields[] = {"px", "py", "pz", "qx", "qy", "qz", "qw", "trigger", "squeeze"};
    HandInput *hand = &row->hands[name[0] == 'r'];
    Pose *pose = name[0] == 'h' ? &row->head : &hand->grip;
    const char *field = strchr(name, '_');
    for (size_t i = 0; field && i < COUNT_OF(fields); i++) {
        if (strcmp(field + 1, fields[i]) != 0)
            continue;
        *(name[0] == 'h' ? &row->head_tracked : &hand->tracked) |= i < 7;
        return i < 3    ? &pose->position.raw[i]
               : i < 7  ? &pose->orientation.raw[i - 3]
               : i == 7 ? &hand->trigger
                        : &hand->squeeze;
    }
    return NULL;
}

bool trace_read(Arena *arena, const char *path, Trace *trace, Error *error)
{
    Bytes bytes;
    if (!file_read(arena, path, TRACE_LIMIT_BYTES, &bytes, error))
        return false;
    *trace = (Trace){0};
    char **names = NULL;
    size_t name_count = 0;
    double first_s = 0;
    for (char *line; (line = strsep(&bytes.data, "\r\n"));) {
        if (!*line || *line == '#')
            continue;
        if (!names) {
            while (line)
                ARENA_APPEND(arena, names, name_count, strsep(&line, ","));
            continue;
        }
        Input row = {0};
        for (size_t i = 0; i < name_count && line; i++) {
            char *cell = strsep(&line, ",");
            float *field = *cell ? field_named(&row, names[i]) : NULL;
            if (field)
                *field = strtof(cell, NULL);
            else if (strcmp(names[i], "t") == 0)
                row.time_s = strtod(cell, NULL);
        }
        first_s = trace->row_count ? first_s : row.time_s;
        row.time_s -= first_s;
        input_settle(&row, trace->row_count ? &trace->rows[trace->row_count - 1] : NULL);
        ARENA_APPEND(arena, trace->rows, trace->row_count, row);
    }
    return trace->row_count || error_set(error, ERROR_INPUT, "%s: no rows", path);
}
