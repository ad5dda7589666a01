/* Tidies an OBJ file's text, since assimp passes over lines that it does not expect, and says nothing. */
#include "bench/scene/model_import.h"

#include "bench/scene/limits.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Bytes text;
    size_t line_number, triangle_count;
} Tidy;

/* Returns how many numbers follow the line's keyword. */
static size_t copy_line(Tidy *tidy, const char *line, size_t length)
{
    size_t number_count = 0;
    for (size_t i = 0; i < length; i++) {
        bool starts_word = i > 0 && isblank((unsigned char)line[i - 1]);
        number_count += starts_word && strchr("-+.0123456789", line[i]);
        /* assimp takes 0.5 for a number, but not .5. */
        if (starts_word && line[0] == 'v' && line[i] == '.')
            tidy->text.data[tidy->text.size++] = '0';
        tidy->text.data[tidy->text.size++] = line[i];
    }
    tidy->text.data[tidy->text.size++] = '\n';
    tidy->line_number++;
    return number_count;
}

static bool add_line(Tidy *tidy, const char *line, Error *error)
{
    /* Names may hold a #, and so only lines of numbers lose their comments. */
    size_t length = strcspn(line, line[0] == 'v' || line[0] == 'f' ? "#\r\n" : "\r\n");
    size_t count = copy_line(tidy, line, length);
    if (line[0] == 'f' && count > 2)
        tidy->triangle_count += count - 2;
    if (tidy->triangle_count > STORED_TRIANGLE_LIMIT)
        return error_set(error, ERROR_INPUT, "its faces pass the limit of %d triangles", STORED_TRIANGLE_LIMIT);

    /* One vertex that is passed over would shift every index after it. */
    bool is_whole_vertex = line[0] == 'v' && isblank((unsigned char)line[1]) && line[length - 1] != '\\';
    return !is_whole_vertex || count == 3 || count == 4 || count == 6 ||
           error_set(error, ERROR_INPUT, "line %zu: a vertex must be x y z, perhaps with w or with r g b",
                     tidy->line_number);
}

bool import_tidy_obj(Import *import)
{
    Bytes file = import->file;
    if (memchr(file.data, '\0', file.size))
        return error_set(import->error, ERROR_INPUT, "it is not UTF-8 text; save it as UTF-8");

    Tidy tidy = {.text.data = arena_allocate(import->assets->scratch, file.size + file.size / 2 + 2, 1)};
    for (const char *line = file.data; *line;) {
        if (!add_line(&tidy, line + strspn(line, " \t"), import->error))
            return false;
        line += strcspn(line, "\r\n");
        line += line[0] == '\r';
        line += line[0] == '\n';
    }
    import->file = tidy.text;
    return true;
}
