/* assimp's meshes, as indexed triangles in which no vertex is there twice. */
#include "bench/scene/model_import.h"

#include "bench/base/color.h"

#include <string.h>

typedef struct {
    const struct aiMesh *source;
    const Mapping *mapping;
    bool is_gltf, has_alpha;
    MeshDraft draft;
    uint32_t *slots; /* a hash table of the draft's vertices, each as its index plus one */
    size_t slot_mask;
    uint32_t *known; /* the same, for each of the source's vertices that has a normal of its own */
} Welder;

static vec3s vector_of(struct aiVector3D vector)
{
    return vec3_of(vector.x, vector.y, vector.z);
}

/* With the morph targets at the weights that a glTF mesh rests at. */
static vec3s morphed(const Welder *welder, uint32_t index, bool normal)
{
    const struct aiMesh *source = welder->source;
    vec3s base = vector_of((normal ? source->mNormals : source->mVertices)[index]), sum = base;
    for (unsigned i = 0; welder->is_gltf && i < source->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *target = source->mAnimMeshes[i];
        const struct aiVector3D *vectors = normal ? target->mNormals : target->mVertices;
        if (vectors && target->mWeight != 0)
            sum = glms_vec3_muladds(glms_vec3_sub(vector_of(vectors[index]), base), target->mWeight, sum);
    }
    return sum;
}

static bool make_unit(vec3s *vector)
{
    double length = sqrt((double)vector->x * vector->x + (double)vector->y * vector->y + (double)vector->z * vector->z);
    if (!(length > 0 && isfinite(length)))
        return false;
    *vector = vec3_of((float)(vector->x / length), (float)(vector->y / length), (float)(vector->z / length));
    return true;
}

static vec3s face_normal(const Welder *welder, const struct aiFace *face)
{
    vec3s a = morphed(welder, face->mIndices[0], false);
    vec3s normal = glms_vec3_cross(glms_vec3_sub(morphed(welder, face->mIndices[1], false), a),
                                   glms_vec3_sub(morphed(welder, face->mIndices[2], false), a));
    return make_unit(&normal) ? normal : vec3_of(0, 1, 0);
}

static void read_color(const Welder *welder, struct aiColor4D color, uint8_t bytes[4])
{
    const float channels[] = {color.r, color.g, color.b, welder->has_alpha ? color.a : 1};
    for (int i = 0; i < 4; i++) {
        float value = fminf(fmaxf(channels[i], 0), 1);
        bytes[i] = (uint8_t)(255 * (welder->is_gltf ? value : linear_from_encoded(value)) + 0.5f);
    }
}

static Vertex read_vertex(const Welder *welder, uint32_t index)
{
    const struct aiMesh *source = welder->source;
    const Mapping *mapping = welder->mapping;
    Vertex vertex = {.position = morphed(welder, index, false), .color = {255, 255, 255, 255}};
    if (source->mNormals)
        vertex.normal = morphed(welder, index, true);
    for (int axis = 0; axis < 2 && source->mTextureCoords[mapping->set]; axis++) {
        struct aiVector3D uv = source->mTextureCoords[mapping->set][index];
        vertex.uv.raw[axis] = mapping->at[axis][0] * uv.x + mapping->at[axis][1] * uv.y + mapping->at[axis][2];
    }
    if (source->mColors[0])
        read_color(welder, source->mColors[0][index], vertex.color);
    return vertex;
}

static uint32_t weld(Welder *welder, const Vertex *vertex)
{
    MeshDraft *draft = &welder->draft;
    for (uint64_t probe = XXH3_64bits(vertex, sizeof *vertex);; probe++) {
        uint32_t *slot = &welder->slots[probe & welder->slot_mask];
        if (!*slot) {
            draft->vertices[draft->vertex_count++] = *vertex;
            *slot = draft->vertex_count;
        }
        if (memcmp((const char *)&draft->vertices[*slot - 1], (const char *)vertex, sizeof *vertex) == 0)
            return *slot;
    }
}

static bool add_corner(Welder *welder, const struct aiFace *face, uint32_t index)
{
    uint32_t welded = welder->known[index];
    if (!welded) {
        Vertex vertex = read_vertex(welder, index);
        if (!isfinite(vertex.position.x + vertex.position.y + vertex.position.z + vertex.uv.x + vertex.uv.y))
            return false;
        bool has_normal = make_unit(&vertex.normal);
        if (!has_normal)
            vertex.normal = face_normal(welder, face);
        welded = weld(welder, &vertex);
        welder->known[index] = has_normal ? welded : 0;
    }
    welder->draft.indices[welder->draft.index_count++] = welded - 1;
    return true;
}

static bool add_faces(const Import *import, Welder *welder)
{
    const struct aiMesh *source = welder->source;
    for (const struct aiFace *face = source->mFaces; face < source->mFaces + source->mNumFaces; face++) {
        for (int corner = 0; corner < 3 && face->mNumIndices == 3; corner++) {
            if (!add_corner(welder, face, face->mIndices[corner]))
                return error_set(import->error, ERROR_INPUT,
                                 "mesh \"%.80s\" has a vertex that is infinite or not a number", source->mName.data);
        }
    }
    if (welder->draft.index_count / 3 < source->mNumFaces)
        import_omit(import, "its points and lines");
    return true;
}

/* assimp gives colours that have no alpha an alpha of zero. */
static bool has_vertex_alpha(const struct aiMesh *source)
{
    for (unsigned i = 0; source->mColors[0] && i < source->mNumVertices; i++) {
        if (source->mColors[0][i].a != 0)
            return true;
    }
    return false;
}

bool import_mesh(const Import *import, const struct aiMesh *source, const Mapping *mapping, uint32_t *mesh)
{
    bool is_gltf = import->format == FORMAT_GLTF;
    Welder welder = {source, mapping, is_gltf, is_gltf && has_vertex_alpha(source), .slot_mask = 15};
    size_t corner_count = 3 * (size_t)source->mNumFaces;
    if (!assets_draft_mesh(import->assets, corner_count, source->mNumFaces, &welder.draft, import->error))
        return false;

    Arena arena = {};
    while (welder.slot_mask < corner_count + corner_count / 2)
        welder.slot_mask = 2 * welder.slot_mask + 1;
    welder.slots = ARENA_NEW(&arena, uint32_t, welder.slot_mask + 1);
    welder.known = ARENA_NEW(&arena, uint32_t, source->mNumVertices);
    bool ok = add_faces(import, &welder);
    arena_free(&arena);
    *mesh = ok && welder.draft.index_count ? assets_add_mesh(import->assets, &welder.draft) : NO_MESH;
    return ok;
}
