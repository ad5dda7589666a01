/* Runs assimp on files that we read for it, so that each is within the limits and counts in the scene's hash. */
#include "bench/scene/model_import.h"

#include "bench/base/text.h"
#include "bench/scene/paths.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *ending;
    ModelFormat format;
} endings[] = {{".gltf", FORMAT_GLTF}, {".glb", FORMAT_GLTF}, {".fbx", FORMAT_FBX}, {".obj", FORMAT_OBJ}};

typedef struct {
    struct aiFile file;
    Bytes bytes;
    size_t position;
} OpenFile;

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    OpenFile *open = (OpenFile *)file;
    size_t available = size ? (open->bytes.size - open->position) / size : 0;
    count = count < available ? count : available;
    if (count)
        memcpy(buffer, open->bytes.data + open->position, size * count);
    open->position += size * count;
    return count;
}

static size_t file_position(struct aiFile *file)
{
    return ((OpenFile *)file)->position;
}

static size_t file_size(struct aiFile *file)
{
    return ((OpenFile *)file)->bytes.size;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    OpenFile *open = (OpenFile *)file;
    offset += origin == aiOrigin_CUR ? open->position : origin == aiOrigin_END ? open->bytes.size : 0;
    if (offset > open->bytes.size)
        return aiReturn_FAILURE;
    open->position = offset;
    return aiReturn_SUCCESS;
}

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static bool read_model_file(const Import *import, const char *path, Bytes *bytes, Error *error)
{
    if (!assets_read_file(import->assets, path, bytes, error))
        return false;
    /* assimp would drop an OBJ file's first line with its byte order mark. */
    size_t mark = has_ending(path, ".bin") ? 0 : text_mark_length(bytes->data);
    *bytes = (Bytes){bytes->data + mark, bytes->size - mark};
    if (import->with_materials && has_ending(path, ".mtl") &&
        (strstr(bytes->data, " -s ") || strstr(bytes->data, " -o ")))
        import_omit(import, "the -s and -o options of its textures");
    return true;
}

typedef struct {
    const Import *import;
    Error failure; /* of a file that is there and cannot be read; its kind is zero if there is none */
} Opener;

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *)
{
    Opener *opener = (Opener *)io->UserData;
    const Import *import = opener->import;
    Arena *scratch = import->assets->scratch;
    bool is_model = strcmp(path, import->path) == 0;
    /* assimp joins a glTF buffer's URI to the model's folder with its escapes still in. */
    int folder_length = (int)(basename(import->path) - import->path);
    if (import->format == FORMAT_GLTF && !is_model && strncmp(path, import->path, (size_t)folder_length) == 0)
        path = arena_format(scratch, "%.*s%s", folder_length, path, path_from_uri(scratch, path + folder_length));
    Bytes bytes = import->file;
    /* assimp tries several spellings of a path, and names the file if none is there. */
    if (!is_model && (access(path, F_OK) != 0 || !read_model_file(import, path, &bytes, &opener->failure)))
        return nullptr;
    OpenFile *open = ARENA_NEW(scratch, OpenFile, 1);
    *open = (OpenFile){
        {.ReadProc = read_file, .TellProc = file_position, .FileSizeProc = file_size, .SeekProc = seek_file}, bytes, 0};
    return &open->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io, (void)file;
}

typedef struct {
    const Import *import;
    const char *missing_library;
    bool refused;
} LogWatch;

/* assimp mends some damage by dropping data, and says so only in its log. */
static void watch_log(const char *line, char *context)
{
    static const char *const damage[] = {"were dropped", "does not match the vertex count",
                                         "Not supported token in face"};
    static const char library_sign[] = "Unable to locate material file ";
    LogWatch *watch = (LogWatch *)context;
    const Import *import = watch->import;
    const char *colon = strstr(line, ": ");
    const char *message = colon ? colon + 2 : line;
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        if (strstr(message, damage[i]))
            watch->refused =
                !error_set(import->error, ERROR_INPUT, "it is damaged: %.*s", (int)strcspn(message, ".\n"), message);
    }
    if (!import->with_materials || watch->refused)
        return;
    const char *library = strstr(message, library_sign);
    if (library) {
        library += strlen(library_sign);
        watch->missing_library = arena_format(import->assets->scratch, "%.*s", (int)strcspn(library, "\n"), library);
    }
    if (strstr(message, "Unable to locate fallback material file"))
        watch->refused =
            !error_set(import->error, ERROR_INPUT,
                       "cannot read its material file %s; put that beside it, or give the object a material",
                       watch->missing_library);
    else if (strstr(message, "failed to locate material"))
        import_omit(import, "a material that it uses and no .mtl file defines");
}

static bool run_assimp(Import *import)
{
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS, 0);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, 0);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, 0);
    aiSetImportPropertyFloat(properties, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 40);
    /* Where normals are missing, glTF demands flat ones, which import_mesh makes. */
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                     (import->format == FORMAT_GLTF ? 0 : aiProcess_GenSmoothNormals);
    Opener opener = {.import = import};
    struct aiFileIO io = {open_file, close_file, (char *)&opener};
    LogWatch watch = {.import = import, .missing_library = ""};
    struct aiLogStream log = {watch_log, (char *)&watch};

    /* assimp's log and its last error belong to the whole process. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    aiAttachLogStream(&log);
    import->scene = aiImportFileExWithProperties(import->path, steps, &io, properties);
    aiDetachAllLogStreams();
    if (!import->scene)
        error_write(import->error, ERROR_INPUT, "it cannot be read: %.*s", (int)strcspn(aiGetErrorString(), "\n"),
                    aiGetErrorString());
    pthread_mutex_unlock(&lock);
    aiReleasePropertyStore(properties);
    bool ok = import->scene && !watch.refused;
    if (!ok && opener.failure.kind)
        *import->error = opener.failure;
    return ok;
}

bool import_open(Import *import)
{
    size_t kind = 0;
    while (kind < COUNT_OF(endings) && !has_ending(import->path, endings[kind].ending))
        kind++;
    if (kind == COUNT_OF(endings))
        return error_set(import->error, ERROR_INPUT, "a model must be a .gltf, .glb, .fbx or .obj file");
    import->format = endings[kind].format;

    if (!read_model_file(import, import->path, &import->file, import->error))
        return false;
    return (import->format != FORMAT_GLTF || import_check_gltf(import)) &&
           (import->format != FORMAT_OBJ || import_tidy_obj(import)) && run_assimp(import);
}
