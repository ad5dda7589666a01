/* Tidies an OBJ file's text, since assimp passes over lines that it does not expect, and says nothing. */
#include "bench/scene/model_import.h"

#include <string.h>

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

/* One vertex that is passed over would shift every index after it. */
static bool check_vertex(const char *line, size_t length, size_t line_number, Error *error)
{
    size_t count = 0;
    for (size_t i = 2; i < length; i++)
        count += is_blank(line[i - 1]) && strchr("-+.0123456789", line[i]);
    return count == 3 || count == 4 || count == 6 || line[length - 1] == '\\' ||
           error_set(error, ERROR_INPUT, "line %zu: a vertex must be x y z, perhaps with w or with r g b", line_number);
}

bool import_tidy_obj(Import *import)
{
    Bytes *file = &import->file;
    if (memchr(file->data, '\0', file->size))
        return error_set(import->error, ERROR_INPUT, "it is not UTF-8 text; save it as UTF-8");

    Bytes tidy = {arena_allocate(import->assets->scratch, file->size + file->size / 2 + 2, 1), 0};
    size_t line_number = 1;
    for (const char *line = file->data; *line; line_number++) {
        line += strspn(line, " \t");
        /* Names may hold a #, and so only lines of numbers lose their comments. */
        size_t length = strcspn(line, line[0] == 'v' || line[0] == 'f' ? "#\r\n" : "\r\n");
        if (line[0] == 'v' && is_blank(line[1]) && !check_vertex(line, length, line_number, import->error))
            return false;
        for (size_t i = 0; i < length; i++) {
            /* assimp takes 0.5 for a number, but not .5. */
            tidy.data[tidy.size++] = line[i];
            if (line[0] == 'v' && is_blank(line[i]) && line[i + 1] == '.')
                tidy.data[tidy.size++] = '0';
        }
        tidy.data[tidy.size++] = '\n';
        line += length + strcspn(line + length, "\r\n");
        line += line[0] == '\r';
        line += line[0] == '\n';
    }
    *file = tidy;
    return true;
}
