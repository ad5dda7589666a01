/* assimp's materials, as metallic-roughness ones. */
#include "bench/scene/model_import.h"

#include "bench/base/folder.h"
#include "bench/scene/paths.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GLTF_NEAREST = 9728 };

typedef struct aiMaterial Source;

/* Where assimp puts each slot's texture; the first that has one wins. Only glTF packs metal and roughness as we do. */
static const enum aiTextureType slot_types[TEXTURE_SLOT_COUNT][2] = {
    [TEXTURE_COLOR] = {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR},
    [TEXTURE_METALLIC_ROUGHNESS] = {aiTextureType_METALNESS, aiTextureType_DIFFUSE_ROUGHNESS},
    [TEXTURE_NORMAL] = {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA},
    [TEXTURE_EMISSIVE] = {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR},
    [TEXTURE_OCCLUSION] = {aiTextureType_LIGHTMAP, aiTextureType_AMBIENT_OCCLUSION},
};

static float number_or(const Source *source, const char *key, unsigned type, unsigned index, float fallback)
{
    float number;
    return aiGetMaterialFloatArray(source, key, type, index, &number, nullptr) == aiReturn_SUCCESS && isfinite(number)
               ? number
               : fallback;
}

static int integer_or(const Source *source, const char *key, unsigned type, unsigned index, int fallback)
{
    aiGetMaterialIntegerArray(source, key, type, index, &fallback, nullptr);
    return fallback;
}

static struct aiString text_or_empty(const Source *source, const char *key, unsigned type, unsigned index)
{
    struct aiString text = {};
    aiGetMaterialString(source, key, type, index, &text);
    return text;
}

static float within(float value, float most)
{
    return fminf(fmaxf(value, 0), most);
}

static vec4s color_or(const Source *source, const char *key, unsigned type, unsigned index, vec4s fallback)
{
    struct aiColor4D color;
    if (aiGetMaterialColor(source, key, type, index, &color) != aiReturn_SUCCESS)
        return fallback;
    return (vec4s){{within(color.r, 1000), within(color.g, 1000), within(color.b, 1000), within(color.a, 1)}};
}

static Mapping mapping_of(const Import *import, const Source *source, enum aiTextureType type)
{
    Mapping mapping = MAPPING_PLAIN;
    mapping.set = (uint32_t)integer_or(source, AI_MATKEY_UVWSRC(type, 0), 0);
    struct aiUVTransform transform;
    if (aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&transform, &(unsigned){5}) !=
        aiReturn_SUCCESS)
        return mapping;

    /* assimp scales, turns about a point that keeps glTF's corner in place, and moves, all with v upward. */
    Turn turn = turn_of(
        import->format == FORMAT_GLTF && fabsf(transform.mRotation) < 1000 ? -transform.mRotation * 180 / M_PI : 0);
    if (import->format != FORMAT_GLTF && transform.mRotation != 0)
        import_omit(import, "the rotation of a texture");
    float sine = (float)turn.sine, cosine = (float)turn.cosine;
    float scale_u = transform.mScaling.x, scale_v = transform.mScaling.y;
    float offset_u = transform.mTranslation.x - scale_u * (1 + sine - cosine) / 2;
    float offset_v = 1 - scale_v - transform.mTranslation.y + scale_v * (sine + cosine - 1) / 2;
    return (Mapping){mapping.set,
                     {{cosine * scale_u, -sine * scale_v, sine * scale_v + offset_u},
                      {-sine * scale_u, -cosine * scale_v, cosine * scale_v + offset_v}}};
}

static bool mappings_agree(const Mapping *a, const Mapping *b)
{
    bool agree = a->set == b->set;
    for (int i = 0; i < 6; i++)
        agree &= a->at[i / 3][i % 3] == b->at[i / 3][i % 3];
    return agree;
}

static Wrap wrap_of(int mode)
{
    return mode == aiTextureMapMode_Mirror ? WRAP_MIRROR : mode == aiTextureMapMode_Wrap ? WRAP_REPEAT : WRAP_CLAMP;
}

static const char *last_name(const char *path)
{
    for (const char *byte = path; *byte; byte++)
        path = *byte == '/' || *byte == '\\' ? byte + 1 : path;
    return path;
}

/* glTF's are named "*INDEX", and FBX's by the file that they came from. */
static const struct aiTexture *embedded_image(const Import *import, const char *name)
{
    const struct aiScene *scene = import->scene;
    unsigned long index = name[0] == '*' ? strtoul(name + 1, nullptr, 10) : scene->mNumTextures;
    const struct aiTexture *found = index < scene->mNumTextures ? scene->mTextures[index] : nullptr;
    for (unsigned i = 0; import->format == FORMAT_FBX && i < scene->mNumTextures; i++) {
        const char *file = scene->mTextures[i]->mFilename.data;
        if (strcmp(file, name) == 0 || (!found && strcmp(last_name(file), last_name(name)) == 0))
            found = scene->mTextures[i];
    }
    return found;
}

static const char *image_path(const Import *import, const char *name)
{
    Arena *scratch = import->assets->scratch;
    const char *folder = path_folder(scratch, import->path);
    if (import->format == FORMAT_GLTF)
        return path_from(scratch, folder, path_from_uri(scratch, name));
    /* FBX and OBJ files often keep paths from their author's disk, with the images sent beside them. */
    const char *named = path_from(scratch, folder, name), *beside = path_from(scratch, folder, last_name(name));
    return access(named, F_OK) != 0 && access(beside, F_OK) == 0 ? beside : named;
}

static bool add_texture(const Import *import, const Source *source, int slot, enum aiTextureType type, uint32_t *index)
{
    Texture texture = {.wrap_u = wrap_of(integer_or(source, AI_MATKEY_MAPPINGMODE_U(type, 0), aiTextureMapMode_Wrap)),
                       .wrap_v = wrap_of(integer_or(source, AI_MATKEY_MAPPINGMODE_V(type, 0), aiTextureMapMode_Wrap)),
                       .nearest = integer_or(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) == GLTF_NEAREST,
                       .srgb = slot_is_srgb(slot)};
    struct aiString name = text_or_empty(source, AI_MATKEY_TEXTURE(type, 0));
    const struct aiTexture *embedded = embedded_image(import, name.data);
    if (!embedded)
        return assets_add_texture_file(import->assets, image_path(import, name.data), texture, index, import->error);
    Bytes image = {(char *)embedded->pcData, embedded->mHeight ? 0 : embedded->mWidth};
    const char *label =
        arena_format(import->assets->scratch, "%s: embedded image %s", import->path, name.data + (name.data[0] == '*'));
    return assets_add_texture(import->assets, image, label, texture, index, import->error);
}

static bool add_textures(const Import *import, const Source *source, Material *material, ImportedMaterial *imported)
{
    for (int slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        enum aiTextureType type = slot_types[slot][!aiGetMaterialTextureCount(source, slot_types[slot][0])];
        if (!aiGetMaterialTextureCount(source, type))
            continue;
        Mapping mapping = mapping_of(import, source, type);
        if (slot == TEXTURE_METALLIC_ROUGHNESS && import->format != FORMAT_GLTF) {
            import_omit(import, "its metal and roughness maps, which need glTF");
        } else if (imported->textured && !mappings_agree(&mapping, &imported->mapping)) {
            import_omit(import, "textures whose coordinates differ from those of their material's first");
        } else {
            if (!add_texture(import, source, slot, type, &material->textures[slot]))
                return false;
            imported->mapping = mapping;
            imported->textured = true;
        }
        if (aiGetMaterialTextureCount(source, type) > 1)
            import_omit(import, "all but the first layer of a texture");
        if (number_or(source, AI_MATKEY_GLTF_TEXTURE_SCALE(type, 0), 1) != 1 ||
            number_or(source, AI_MATKEY_GLTF_TEXTURE_STRENGTH(type, 0), 1) != 1)
            import_omit(import, "the strength of a normal or occlusion map, which counts as 1");
    }
    return true;
}

static void read_gltf(const Source *source, Material *material)
{
    struct aiString mode = text_or_empty(source, AI_MATKEY_GLTF_ALPHAMODE);
    material->alpha_mode = strcmp(mode.data, "BLEND") == 0  ? ALPHA_BLEND
                           : strcmp(mode.data, "MASK") == 0 ? ALPHA_MASK
                                                            : ALPHA_OPAQUE;
    material->alpha_cutoff = number_or(source, AI_MATKEY_GLTF_ALPHACUTOFF, material->alpha_cutoff);
    material->unlit = integer_or(source, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit;
    float glossiness = number_or(source, AI_MATKEY_GLOSSINESS_FACTOR, -1);
    if (glossiness >= 0) {
        material->metallic = 0;
        material->roughness = within(1 - glossiness, 1);
    }
}

/* FBX's and OBJ's materials, in which a texture stands in place of a colour. */
static bool read_phong(const Import *import, const Source *source, Material *material)
{
    bool is_default = strcmp(text_or_empty(source, AI_MATKEY_NAME).data, AI_DEFAULT_MATERIAL_NAME) == 0;
    if (material->textures[TEXTURE_COLOR] != NO_TEXTURE || is_default)
        material->color = MATERIAL_DEFAULT.color;
    else
        material->color = color_or(source, AI_MATKEY_BASE_COLOR, material->color);
    if (material->textures[TEXTURE_EMISSIVE] != NO_TEXTURE)
        material->emissive = vec3_of(1, 1, 1);
    material->color.w = within(number_or(source, AI_MATKEY_OPACITY, 1), 1);
    if (aiGetMaterialTextureCount(source, aiTextureType_HEIGHT) ||
        aiGetMaterialTextureCount(source, aiTextureType_DISPLACEMENT))
        import_omit(import, "its bump and displacement maps");
    if (aiGetMaterialTextureCount(source, aiTextureType_SPECULAR) ||
        aiGetMaterialTextureCount(source, aiTextureType_SHININESS))
        import_omit(import, "its specular and gloss maps");

    struct aiString opacity = text_or_empty(source, AI_MATKEY_TEXTURE_OPACITY(0));
    if (opacity.length && strcmp(opacity.data, text_or_empty(source, AI_MATKEY_TEXTURE_DIFFUSE(0)).data) != 0)
        return error_set(import->error, ERROR_INPUT,
                         "an opacity map apart from the colour map is not supported; put it in the colour map's alpha, "
                         "or export to glTF");
    if (opacity.length)
        material->color.w = 1;
    material->alpha_mode = opacity.length || material->color.w < 1 ? ALPHA_BLEND : ALPHA_OPAQUE;
    return true;
}

bool import_material(const Import *import, const Source *source, ImportedMaterial *imported)
{
    *imported = (ImportedMaterial){NO_MATERIAL, MAPPING_PLAIN, false};
    if (!import->with_materials)
        return true;

    Material material = MATERIAL_DEFAULT;
    /* The roughness whose highlight is as wide as a Blinn-Phong exponent's. */
    float exponent = within(number_or(source, AI_MATKEY_SHININESS, 0), 10000);
    float phong_roughness = sqrtf(sqrtf(2 / (exponent + 2)));
    material.color = color_or(source, AI_MATKEY_COLOR_DIFFUSE, material.color);
    material.emissive = glms_vec3(color_or(source, AI_MATKEY_COLOR_EMISSIVE, (vec4s){{0}}));
    material.metallic = within(number_or(source, AI_MATKEY_METALLIC_FACTOR, 0), 1);
    material.roughness = within(number_or(source, AI_MATKEY_ROUGHNESS_FACTOR, phong_roughness), 1);
    material.double_sided = integer_or(source, AI_MATKEY_TWOSIDED, 0);
    if (import->format == FORMAT_GLTF)
        read_gltf(source, &material);
    if (!add_textures(import, source, &material, imported) ||
        (import->format != FORMAT_GLTF && !read_phong(import, source, &material)))
        return error_prefix(import->error, "material \"%.80s\": ", text_or_empty(source, AI_MATKEY_NAME).data);
    imported->index = assets_add_material(import->assets, &material);
    return true;
}
