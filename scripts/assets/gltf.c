/* Writes a model as GLB. */
#include "scripts/assets/model.h"

#include <cJSON.h>
#include <string.h>

enum { GL_UNSIGNED_BYTE = 5121, GL_UNSIGNED_SHORT = 5123, GL_FLOAT = 5126 };

typedef struct {
    const char *name;
    double metallic, roughness;
    const char *texture, *normal_texture;
    double tile_u_m, tile_v_m;
    const char *alpha_mode;
    bool double_sided;
    uint32_t emissive;
} Recipe;

static const Recipe recipes[FINISH_COUNT] = {
    [FINISH_MATTE] = {"matte", 0, .roughness = 0.9},
    [FINISH_SATIN] = {"satin", 0, .roughness = 0.55},
    [FINISH_BRASS] = {"brass", 0.9, .roughness = 0.35},
    [FINISH_IRON] = {"iron", 0.6, .roughness = 0.42},
    [FINISH_FLAME] = {"flame", 0, 1, .emissive = 0xffd98a},
    [FINISH_GLASS] = {"glass", 0, 0.1, .alpha_mode = "BLEND", .emissive = 0xc08a38},
    [FINISH_WOOD] = {"wood", 0, 0.62, "wood", nullptr, 1.6, .tile_v_m = 0.4},
    [FINISH_PLANKS] = {"planks", 0, 0.68, "planks", "planks-normal", 3, .tile_v_m = 1.3},
    [FINISH_ROPE] = {"rope", 0, 0.95, "rope", nullptr, 0.06, .tile_v_m = 0.06},
    /* The glow stands in for the light that comes through a sail. */
    [FINISH_CANVAS] = {"canvas", 0, 1, "canvas", nullptr, 2.4, 2.4, .double_sided = true, .emissive = 0x4a4234},
    [FINISH_CLOTH] = {"cloth", 0, 1, "cloth", nullptr, 0.16, .tile_v_m = 0.16},
    [FINISH_NET] = {"net", 0, 1, "net", nullptr, 0.16, 0.16, "MASK", .double_sided = true},
    [FINISH_MASONRY] = {"masonry", 0, 0.9, "masonry", "masonry-normal", 3.2, .tile_v_m = 3.2},
    [FINISH_TILES] = {"tiles", 0, 0.8, "masonry", "masonry-normal", 1.8, .tile_v_m = 3},
    [FINISH_PLASTER] = {"plaster", 0, 0.9, "grit", nullptr, 3, .tile_v_m = 3},
    [FINISH_LAND] = {"land", 0, 1, "grit", "grit-normal", 19, .tile_v_m = 19},
    [FINISH_LEAVES] = {"leaves", 0, 1, "leaves", nullptr, 1, 1, "MASK", true, 0x1c2810},
    [FINISH_FROND] = {"frond", 0, 0.8, "frond", nullptr, 1, 1, "MASK", true, 0x1c2810},
};

typedef struct {
    Arena *arena;
    cJSON *root;
    uint8_t *binary;
    size_t binary_size;
} Writer;

/* Adds an object to one of glTF's top-level lists. */
static cJSON *add_item(Writer *writer, const char *list_name, int *index)
{
    cJSON *list = cJSON_GetObjectItem(writer->root, list_name), *item = cJSON_CreateObject();
    if (!list)
        list = cJSON_AddArrayToObject(writer->root, list_name);
    *index = cJSON_GetArraySize(list);
    cJSON_AddItemToArray(list, item);
    return item;
}

/* Rounded, to keep the text short. */
static void add_numbers(cJSON *object, const char *key, const double *numbers, int count)
{
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(round(numbers[i] * 1e4) / 1e4 + 0));
}

static void append_binary(Writer *writer, const void *data, size_t size)
{
    size_t padded = (size + 3) / 4 * 4;
    writer->binary = arena_reserve(writer->arena, writer->binary, writer->binary_size, padded, 1);
    memset(writer->binary + writer->binary_size, 0, padded);
    memcpy(writer->binary + writer->binary_size, data, size);
    writer->binary_size += padded;
}

static cJSON *add_accessor(Writer *writer, cJSON *owner, const char *key, const void *data, size_t count, int component,
                           int width)
{
    size_t size = count * (size_t)width * (component == GL_FLOAT ? 4 : component == GL_UNSIGNED_SHORT ? 2 : 1);
    int index;
    cJSON *view = add_item(writer, "bufferViews", &index);
    cJSON_AddNumberToObject(view, "buffer", 0);
    cJSON_AddNumberToObject(view, "byteOffset", (double)writer->binary_size);
    cJSON_AddNumberToObject(view, "byteLength", (double)size);
    append_binary(writer, data, size);

    cJSON *accessor = add_item(writer, "accessors", &index);
    cJSON_AddNumberToObject(accessor, "bufferView", index);
    cJSON_AddNumberToObject(accessor, "componentType", component);
    cJSON_AddNumberToObject(accessor, "count", (double)count);
    cJSON_AddStringToObject(accessor, "type", width == 1 ? "SCALAR" : arena_format(writer->arena, "VEC%d", width));
    cJSON_AddNumberToObject(owner, key, index);
    return accessor;
}

static void add_texture(Writer *writer, cJSON *owner, const char *key, const char *name)
{
    if (!name)
        return;
    int index;
    const char *uri = arena_format(writer->arena, "../textures/%s.png", name);
    cJSON_AddStringToObject(add_item(writer, "images", &index), "uri", uri);
    cJSON *texture = add_item(writer, "textures", &index);
    cJSON_AddNumberToObject(texture, "source", index);
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(owner, key), "index", index);
}

static int add_material(Writer *writer, Finish finish, double brightness)
{
    const Recipe *recipe = &recipes[finish];
    int index;
    cJSON *material = add_item(writer, "materials", &index);
    cJSON_AddStringToObject(material, "name", recipe->name);
    cJSON *surface = cJSON_AddObjectToObject(material, "pbrMetallicRoughness");
    double alpha = finish == FINISH_GLASS ? 0.4 : 1;
    add_numbers(surface, "baseColorFactor", (double[]){brightness, brightness, brightness, alpha}, 4);
    cJSON_AddNumberToObject(surface, "metallicFactor", recipe->metallic);
    cJSON_AddNumberToObject(surface, "roughnessFactor", recipe->roughness);
    add_texture(writer, surface, "baseColorTexture", recipe->texture);
    add_texture(writer, material, "normalTexture", recipe->normal_texture);
    Vec glow = rgb(recipe->emissive);
    add_numbers(material, "emissiveFactor", (double[]){glow.x, glow.y, glow.z}, 3);
    cJSON_AddStringToObject(material, "alphaMode", recipe->alpha_mode ? recipe->alpha_mode : "OPAQUE");
    cJSON_AddBoolToObject(material, "doubleSided", recipe->double_sided);
    return index;
}

static vec3s in_floats(Vec vector)
{
    return vec3_of((float)vector.x, (float)vector.y, (float)vector.z);
}

static void add_geometry(Writer *writer, cJSON *attributes, const Part *part)
{
    vec3s *positions = ARENA_NEW(writer->arena, vec3s, part->point_count);
    vec3s *normals = ARENA_NEW(writer->arena, vec3s, part->point_count);
    vec3s least = in_floats(part->points[0].position), most = least;
    for (size_t i = 0; i < part->point_count; i++) {
        const Point *point = &part->points[i];
        positions[i] = in_floats(point->position);
        normals[i] = in_floats(unit(length_of(point->normal) > 0 ? point->normal : part->face_normals[i]));
        least = glms_vec3_minv(least, positions[i]);
        most = glms_vec3_maxv(most, positions[i]);
    }
    cJSON *accessor = add_accessor(writer, attributes, "POSITION", positions, part->point_count, GL_FLOAT, 3);
    cJSON_AddItemToObject(accessor, "min", cJSON_CreateFloatArray(least.raw, 3));
    cJSON_AddItemToObject(accessor, "max", cJSON_CreateFloatArray(most.raw, 3));
    add_accessor(writer, attributes, "NORMAL", normals, part->point_count, GL_FLOAT, 3);
}

static void add_texture_coordinates(Writer *writer, cJSON *attributes, const Part *part, const Recipe *recipe)
{
    vec2s *uvs = ARENA_NEW(writer->arena, vec2s, part->point_count);
    for (size_t i = 0; i < part->point_count; i++)
        uvs[i] =
            (vec2s){{(float)(part->points[i].u / recipe->tile_u_m), (float)(part->points[i].v / recipe->tile_v_m)}};
    add_accessor(writer, attributes, "TEXCOORD_0", uvs, part->point_count, GL_FLOAT, 2);
}

/* Eight linear bits are too coarse for dark colours, so they hold shares of the brightest, which this returns. */
static double add_colors(Writer *writer, cJSON *attributes, const Part *part)
{
    double brightest = 0.01;
    for (const Point *point = part->points; point < part->points + part->point_count; point++)
        brightest = saturate(fmax(fmax(brightest, point->color.x), fmax(point->color.y, point->color.z)));
    uint8_t *bytes = ARENA_NEW(writer->arena, uint8_t, 4 * part->point_count);
    for (size_t i = 0; i < part->point_count; i++) {
        Vec color = times(part->points[i].color, 1 / brightest);
        double channels[4] = {color.x, color.y, color.z, 1};
        for (size_t channel = 0; channel < 4; channel++)
            bytes[4 * i + channel] = (uint8_t)lround(255 * saturate(channels[channel]));
    }
    cJSON *accessor = add_accessor(writer, attributes, "COLOR_0", bytes, part->point_count, GL_UNSIGNED_BYTE, 4);
    cJSON_AddTrueToObject(accessor, "normalized");
    return brightest;
}

static cJSON *primitive_of(Writer *writer, const Part *part, Finish finish)
{
    cJSON *primitive = cJSON_CreateObject(), *attributes = cJSON_AddObjectToObject(primitive, "attributes");
    add_geometry(writer, attributes, part);
    if (recipes[finish].texture)
        add_texture_coordinates(writer, attributes, part, &recipes[finish]);
    cJSON_AddNumberToObject(primitive, "material", add_material(writer, finish, add_colors(writer, attributes, part)));

    uint16_t *indices = ARENA_NEW(writer->arena, uint16_t, part->index_count);
    for (size_t i = 0; i < part->index_count; i++)
        indices[i] = (uint16_t)part->indices[i];
    add_accessor(writer, primitive, "indices", indices, part->index_count, GL_UNSIGNED_SHORT, 1);
    return primitive;
}

static bool add_mesh(Writer *writer, const Piece *piece, Error *error)
{
    int index;
    cJSON *primitives = cJSON_AddArrayToObject(add_item(writer, "meshes", &index), "primitives");
    for (Finish finish = 0; finish < FINISH_COUNT; finish++) {
        const Part *part = &piece->parts[finish];
        if (part->point_count >= UINT16_MAX)
            return error_set(error, ERROR_INPUT, "a piece has too many %s points for 16-bit indices",
                             recipes[finish].name);
        if (part->index_count)
            cJSON_AddItemToArray(primitives, primitive_of(writer, part, finish));
    }
    return true;
}

static void add_nodes(Writer *writer, const Model *model)
{
    int index;
    cJSON *roots = cJSON_AddArrayToObject(add_item(writer, "scenes", &index), "nodes");
    cJSON_AddNumberToObject(writer->root, "scene", index);
    for (const Copy *copy = model->copies; copy < model->copies + model->copy_count; copy++) {
        cJSON *node = add_item(writer, "nodes", &index);
        cJSON_AddItemToArray(roots, cJSON_CreateNumber(index));
        cJSON_AddNumberToObject(node, "mesh", (double)copy->piece);
        double columns[16] = {[15] = 1};
        for (int i = 0; i < 12; i++)
            columns[i % 4 * 4 + i / 4] = copy->model_from_piece.at[i / 4][i % 4];
        add_numbers(node, "matrix", columns, 16);
    }
}

static bool write_chunks(Writer *writer, const char *path, Error *error)
{
    int index;
    cJSON_AddNumberToObject(add_item(writer, "buffers", &index), "byteLength", (double)writer->binary_size);
    char *json = cJSON_PrintUnformatted(writer->root);
    uint32_t json_size = ((uint32_t)strlen(json) + 3) / 4 * 4, binary_size = (uint32_t)writer->binary_size;
    Writer file = {.arena = writer->arena};
    append_binary(&file, "glTF", 4);
    append_binary(&file, (uint32_t[]){2, 28 + json_size + binary_size, json_size}, 12);
    append_binary(&file, arena_format(file.arena, "JSON%-*s", (int)json_size, json), 4 + json_size);
    append_binary(&file, &binary_size, 4);
    append_binary(&file, "BIN", 4);
    append_binary(&file, writer->binary, binary_size);
    cJSON_free(json);
    return file_write(path, file.binary, file.binary_size, error);
}

bool model_write(Model *model, const char *path, Error *error)
{
    Writer writer = {
        .arena = &model->arena, .root = cJSON_CreateObject(), .binary = arena_reserve(&model->arena, nullptr, 0, 1, 1)};
    cJSON *asset = cJSON_AddObjectToObject(writer.root, "asset");
    cJSON_AddStringToObject(asset, "version", "2.0");
    cJSON_AddStringToObject(asset, "generator", "passbench: make assets");
    add_nodes(&writer, model);
    bool ok = true;
    for (size_t i = 0; ok && i < model->piece_count; i++)
        ok = add_mesh(&writer, &model->pieces[i], error);
    ok = ok && write_chunks(&writer, path, error);
    cJSON_Delete(writer.root);
    return ok;
}
