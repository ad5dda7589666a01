/* Looks through a glTF file's JSON for what assimp would pass over in silence, misread or crash on. */
#include "bench/scene/model_import.h"

#include "bench/scene/json.h"
#include "bench/scene/limits.h"

#include <endian.h>
#include <string.h>

enum { GLB_JSON_LENGTH_AT = 12, GLB_JSON_AT = 20, COMPONENT_FLOAT = 5126, MODE_STRIP = 5, MODE_FAN = 6 };

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static bool is_one_of(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0)
            return true;
    }
    return false;
}

static bool check_extensions(const Import *import, const cJSON *gltf, const char *list, bool required)
{
    static const char *const supported[] = {"KHR_draco_mesh_compression", "KHR_materials_unlit",
                                            "KHR_texture_transform"};
    const cJSON *extension;
    cJSON_ArrayForEach(extension, member(gltf, list))
    {
        const char *name = cJSON_IsString(extension) ? extension->valuestring : "";
        bool only_looks = strstr(name, "_materials_") || strstr(name, "_texture_") || strstr(name, "_lights_");
        if (is_one_of(name, supported, COUNT_OF(supported)) || (only_looks && !import->with_materials))
            continue;
        if (strcmp(name, "KHR_materials_pbrSpecularGlossiness") == 0)
            import_omit(import, "the specular colours of KHR_materials_pbrSpecularGlossiness");
        else if (required || strcmp(name, "EXT_mesh_gpu_instancing") == 0)
            return error_set(import->error, ERROR_INPUT,
                             "it needs the glTF extension %.80s, which is not supported; export it without", name);
        else
            import_omit(import, arena_format(import->assets->scratch, "the glTF extension %.80s", name));
    }
    return true;
}

/* A list that is quick to index, which cJSON's are not. */
typedef struct {
    const cJSON **items;
    size_t count;
} Items;

static Items items_of(const Import *import, const cJSON *list)
{
    Items items = {ARENA_NEW(import->assets->scratch, const cJSON *, (size_t)cJSON_GetArraySize(list)), 0};
    for (const cJSON *item = list ? list->child : nullptr; item; item = item->next)
        items.items[items.count++] = item;
    return items;
}

/* The count, if the JSON is no index of an item. assimp reports that itself. */
static size_t index_in(Items items, const cJSON *json)
{
    double index = cJSON_GetNumberValue(json);
    return index >= 0 && index < (double)items.count ? (size_t)index : items.count;
}

static bool check_attribute(const Import *import, const cJSON *attribute, const cJSON *accessor)
{
    const char *name = attribute->string ? attribute->string : "";
    bool is_uv = strncmp(name, "TEXCOORD_", strlen("TEXCOORD_")) == 0;
    if (!is_uv && strcmp(name, "POSITION") != 0 && strcmp(name, "NORMAL") != 0)
        return true;
    const char *type = cJSON_GetStringValue(member(accessor, "type"));
    if (!type || strcmp(type, is_uv ? "VEC2" : "VEC3") != 0)
        return error_set(import->error, ERROR_INPUT, "it is damaged: its %.80s is not a %s", name,
                         is_uv ? "VEC2" : "VEC3");
    return cJSON_GetNumberValue(member(accessor, "componentType")) == COMPONENT_FLOAT ||
           error_set(import->error, ERROR_INPUT,
                     "its %.80s is stored as integers, which is not supported; export it without quantisation", name);
}

static bool check_accessors(const Import *import, const cJSON *gltf)
{
    const cJSON *accessor;
    cJSON_ArrayForEach(accessor, member(gltf, "accessors"))
    {
        if (cJSON_GetNumberValue(member(accessor, "count")) < 1)
            return error_set(import->error, ERROR_INPUT, "it is damaged: an accessor is empty, which glTF forbids");
    }
    return true;
}

static bool count_triangles(const Import *import, const cJSON *primitive, double corner_count, double *triangle_count)
{
    double mode = cJSON_GetNumberValue(member(primitive, "mode"));
    bool shares_corners = mode == MODE_STRIP || mode == MODE_FAN;
    if (shares_corners && corner_count < 3)
        return error_set(import->error, ERROR_INPUT, "it is damaged: a triangle strip or fan has under three vertices");
    *triangle_count += shares_corners ? corner_count - 2 : corner_count / 3;
    return true;
}

static bool check_meshes(const Import *import, const cJSON *gltf)
{
    Items accessors = items_of(import, member(gltf, "accessors"));
    double vertex_count = 0, triangle_count = 0;
    const cJSON *mesh, *primitive, *attribute;
    cJSON_ArrayForEach(mesh, member(gltf, "meshes"))
    {
        cJSON_ArrayForEach(primitive, member(mesh, "primitives"))
        {
            double most = 0;
            cJSON_ArrayForEach(attribute, member(primitive, "attributes"))
            {
                size_t index = index_in(accessors, attribute);
                if (index == accessors.count)
                    continue;
                if (!check_attribute(import, attribute, accessors.items[index]))
                    return false;
                most = fmax(most, cJSON_GetNumberValue(member(accessors.items[index], "count")));
            }
            vertex_count += most;
            size_t indices = index_in(accessors, member(primitive, "indices"));
            if (indices < accessors.count)
                most = fmax(0, cJSON_GetNumberValue(member(accessors.items[indices], "count")));
            if (!count_triangles(import, primitive, most, &triangle_count))
                return false;
        }
    }
    return fmax(vertex_count / 3, triangle_count) <= STORED_TRIANGLE_LIMIT ||
           error_set(import->error, ERROR_INPUT, "its meshes pass the limit of %d triangles", STORED_TRIANGLE_LIMIT);
}

/* assimp walks the nodes by recursion, and copies a node for each parent. */
static bool check_nodes(const Import *import, const cJSON *gltf)
{
    Items nodes = items_of(import, member(gltf, "nodes"));
    size_t *parents = ARENA_NEW(import->assets->scratch, size_t, nodes.count + 1); /* plus one; zero for none */
    for (size_t i = 0; i < nodes.count; i++) {
        const cJSON *child;
        cJSON_ArrayForEach(child, member(nodes.items[i], "children"))
        {
            size_t index = index_in(nodes, child);
            if (index < nodes.count && parents[index])
                return error_set(import->error, ERROR_INPUT, "node %zu has two parents, which glTF forbids", index);
            parents[index] = i + 1;
        }
    }
    for (size_t i = 0; i < nodes.count; i++) {
        size_t depth = 0;
        for (size_t above = parents[i]; above && depth < MODEL_DEPTH_LIMIT; above = parents[above - 1])
            depth++;
        if (depth == MODEL_DEPTH_LIMIT)
            return error_set(import->error, ERROR_INPUT, "its nodes form a loop, or nest deeper than the limit of %d",
                             MODEL_DEPTH_LIMIT);
    }
    return true;
}

static bool check_skins(const Import *import, const cJSON *gltf)
{
    const cJSON *skin;
    cJSON_ArrayForEach(skin, member(gltf, "skins"))
    {
        if (!member(skin, "inverseBindMatrices"))
            return error_set(import->error, ERROR_INPUT,
                             "a skin without inverseBindMatrices is not supported; export it with them");
    }
    return true;
}

/* assimp keeps a skin with the mesh, where glTF keeps it with the node. */
static bool check_one_skin_each(const Import *import, const cJSON *gltf)
{
    Items meshes = items_of(import, member(gltf, "meshes")), skins = items_of(import, member(gltf, "skins"));
    size_t *skin_of = ARENA_NEW(import->assets->scratch, size_t, meshes.count + 1); /* plus one; zero until placed */
    const cJSON *node;
    cJSON_ArrayForEach(node, member(gltf, "nodes"))
    {
        size_t mesh = index_in(meshes, member(node, "mesh")), skin = index_in(skins, member(node, "skin")) + 1;
        if (mesh < meshes.count && skin_of[mesh] && skin_of[mesh] != skin) {
            const char *name = cJSON_GetStringValue(member(meshes.items[mesh], "name"));
            return error_set(import->error, ERROR_INPUT,
                             "mesh %zu (\"%.80s\") is placed with different skins, which is not supported; give each "
                             "its own copy of the mesh",
                             mesh, name ? name : "");
        }
        skin_of[mesh] = skin;
    }
    return true;
}

/* assimp ignores the set of coordinates that a transform names. Textures sit at several depths in a material. */
static bool check_texture_sets(const Import *import, const cJSON *json)
{
    double own_set = fmax(0, cJSON_GetNumberValue(member(json, "texCoord")));
    const cJSON *set = member(member(member(json, "extensions"), "KHR_texture_transform"), "texCoord");
    if (cJSON_IsNumber(set) && set->valuedouble != own_set)
        return error_set(import->error, ERROR_INPUT,
                         "a KHR_texture_transform moves a texture from texCoord %g to %g, which is not supported; "
                         "set the texture's own texCoord",
                         own_set, set->valuedouble);
    const cJSON *child;
    cJSON_ArrayForEach(child, json)
    {
        if (!check_texture_sets(import, child))
            return false;
    }
    return true;
}

static bool check_json(const Import *import, const cJSON *gltf)
{
    const char *version = cJSON_GetStringValue(member(member(gltf, "asset"), "version"));
    if (!version || version[0] != '2')
        return error_set(import->error, ERROR_INPUT, "it is not glTF 2; export it again as that");
    return check_extensions(import, gltf, "extensionsRequired", true) &&
           check_extensions(import, gltf, "extensionsUsed", false) && check_accessors(import, gltf) &&
           check_meshes(import, gltf) && check_nodes(import, gltf) && check_skins(import, gltf) &&
           check_one_skin_each(import, gltf) &&
           (!import->with_materials || check_texture_sets(import, member(gltf, "materials")));
}

bool import_check_gltf(const Import *import)
{
    Bytes file = import->file, text = file;
    if (strncmp(file.data, "glTF", 4) == 0) {
        uint32_t length = UINT32_MAX;
        if (file.size >= GLB_JSON_AT)
            memcpy(&length, file.data + GLB_JSON_LENGTH_AT, sizeof length);
        if (GLB_JSON_AT + (uint64_t)le32toh(length) > file.size)
            return error_set(import->error, ERROR_INPUT, "it is cut short");
        text.data = arena_format(import->assets->scratch, "%.*s", (int)le32toh(length), file.data + GLB_JSON_AT);
        text.size = strlen(text.data);
    }
    cJSON *gltf = json_parse(text, import->path, import->error);
    bool ok = gltf && check_json(import, gltf);
    cJSON_Delete(gltf);
    return ok;
}
