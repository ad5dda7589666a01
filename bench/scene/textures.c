/* Gives each image its place in the world's texels from its header alone, and decodes them all at the end. */
#include "bench/scene/assets.h"

#include "bench/image/parallel.h"
#include "bench/scene/limits.h"

#include <stb_image.h>
#include <string.h>

struct PendingImage {
    Bytes encoded;
    const char *label;
    uint64_t first_byte;
    int width, height;
    const char *failure;
};

static bool refuse_image(const char *label, const char *failure, Error *error)
{
    return error_set(error, ERROR_INPUT, "%s: not a readable PNG, JPEG, TGA or BMP image (%s)", label, failure);
}

static bool reserve_image(Assets *assets, Bytes encoded, const char *label, Error *error)
{
    World *world = assets->world;
    PendingImage image = {.label = label, .first_byte = world->texel_bytes};
    if (!stbi_info_from_memory((const stbi_uc *)encoded.data, (int)encoded.size, &image.width, &image.height, nullptr))
        return refuse_image(label, stbi_failure_reason(), error);
    if (image.width < 1 || image.height < 1 || image.width > TEXTURE_SIDE_LIMIT || image.height > TEXTURE_SIDE_LIMIT)
        return error_set(error, ERROR_INPUT, "%s: %dx%d texels is outside the limit of %d a side", label, image.width,
                         image.height, TEXTURE_SIDE_LIMIT);
    world->texel_bytes += (size_t)image.width * (size_t)image.height * 4;
    if (world->texel_bytes > TEXEL_BYTE_LIMIT)
        return error_set(error, ERROR_INPUT, "%s: with it the scene's textures pass the limit of %d MiB", label,
                         TEXEL_BYTE_LIMIT >> 20);
    /* An embedded image goes when its model is released. */
    image.encoded =
        (Bytes){memcpy(arena_allocate(assets->scratch, encoded.size + 1, 1), encoded.data, encoded.size), encoded.size};
    ARENA_APPEND(assets->scratch, assets->images, assets->image_count, image);
    return true;
}

static Hash texture_hash(Hash image, Texture texture)
{
    const uint64_t identity[] = {image.low64,    image.high64,    texture.wrap_u,
                                 texture.wrap_v, texture.nearest, texture.srgb};
    return hash_bytes(identity, sizeof identity);
}

bool assets_add_texture(Assets *assets, Bytes encoded, const char *label, Texture texture, uint32_t *index,
                        Error *error)
{
    World *world = assets->world;
    Hash hash = hash_bytes(encoded.data, encoded.size);
    if (lookup_find(&assets->texture_lookup, texture_hash(hash, texture), index))
        return true;
    uint32_t image = (uint32_t)assets->image_count;
    if (!lookup_find(&assets->image_lookup, hash, &image) && !reserve_image(assets, encoded, label, error))
        return false;

    *index = (uint32_t)world->texture_count;
    lookup_add(&assets->image_lookup, hash, image);
    lookup_add(&assets->texture_lookup, texture_hash(hash, texture), *index);
    texture.first_byte = assets->images[image].first_byte;
    texture.width = (uint32_t)assets->images[image].width;
    texture.height = (uint32_t)assets->images[image].height;
    ARENA_APPEND(assets->arena, world->textures, world->texture_count, texture);
    return true;
}

bool assets_add_texture_file(Assets *assets, const char *path, Texture texture, uint32_t *index, Error *error)
{
    /* By its path first, so that many materials with one image do not each hash its bytes. */
    Hash hash = texture_hash(hash_text(path), texture);
    if (lookup_find(&assets->texture_path_lookup, hash, index))
        return true;
    Bytes encoded;
    return assets_read_file(assets, path, &encoded, error) &&
           assets_add_texture(assets, encoded, path, texture, index, error) &&
           lookup_add(&assets->texture_path_lookup, hash, *index);
}

/* stb takes a TGA, BMP or JPEG file that ends early for whole, so it reads through these, which notice. */
typedef struct {
    Bytes left;
    const char *read_ahead; /* stb's own buffer, which it fills first, and which the file's end need not fill */
    bool cut_short;
} Source;

static void skip_source(void *context, int size)
{
    Bytes *left = &((Source *)context)->left;
    size_t count = (size_t)size < left->size ? (size_t)size : left->size;
    *left = (Bytes){left->data + count, left->size - count};
}

static int read_source(void *context, char *buffer, int size)
{
    Source *source = context;
    if (!source->read_ahead)
        source->read_ahead = buffer;
    int count = (size_t)size < source->left.size ? size : (int)source->left.size;
    source->cut_short |= count < size && (count == 0 || buffer != source->read_ahead);
    memcpy(buffer, source->left.data, (size_t)count);
    skip_source(source, count);
    return count;
}

static int source_has_ended(void *context)
{
    return ((Source *)context)->left.size == 0;
}

static void decode_image(void *context, size_t index, size_t)
{
    Assets *assets = context;
    PendingImage *image = &assets->images[index];
    int width, height;
    static const stbi_io_callbacks callbacks = {read_source, skip_source, source_has_ended};
    Source source = {.left = image->encoded};
    stbi_uc *texels = stbi_load_from_callbacks(&callbacks, &source, &width, &height, nullptr, 4);
    if (source.cut_short)
        image->failure = "cut short";
    else if (texels && width == image->width && height == image->height)
        memcpy(assets->world->texels + image->first_byte, texels, (size_t)width * (size_t)height * 4);
    else
        image->failure = stbi_failure_reason() && *stbi_failure_reason() ? stbi_failure_reason() : "cut short";
    stbi_image_free(texels);
}

bool assets_decode_images(Assets *assets, Error *error)
{
    assets->world->texels = arena_allocate(assets->arena, assets->world->texel_bytes, 1);
    parallel_for(assets->image_count, decode_image, assets);
    for (size_t i = 0; i < assets->image_count; i++) {
        if (assets->images[i].failure)
            return refuse_image(assets->images[i].label, assets->images[i].failure, error);
    }
    return true;
}
