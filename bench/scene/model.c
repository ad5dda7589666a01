/* Walks a model's nodes, and gives a piece for each mesh that they place. */
#include "bench/scene/model_import.h"

#include "bench/scene/limits.h"

#include <assimp/cimport.h>
#include <string.h>

typedef struct {
    const struct aiNode *node;
    Transform model_from_node;
    uint32_t depth;
    bool has_namesake;
} PlacedNode;

typedef struct {
    ImportedMaterial imported;
    bool ready;
} KnownMaterial;

typedef struct {
    uint32_t mesh, material;
    bool ready;
} KnownMesh;

/* Meshes and materials are converted when a node first needs them, so unused ones cost nothing. */
typedef struct {
    const Import *import;
    PlacedNode *nodes;
    size_t node_count;
    Lookup node_lookup; /* by name, for joints */
    KnownMesh *meshes;
    KnownMaterial *materials;
} Walk;

void import_omit(const Import *import, const char *what)
{
    assets_note(import->assets, import->path, what);
}

static Transform transform_from(const struct aiMatrix4x4 *m)
{
    return (Transform){{{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static double metadata_or(const struct aiMetadata *metadata, const char *key, double fallback)
{
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (strcmp(metadata->mKeys[i].data, key) != 0)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

/* An FBX file states its axes, and its unit in centimetres. Its root has no transform of its own, and some versions
 * of assimp put this one there, so it stands in place of the root's. */
static Transform fbx_root_transform(const struct aiMetadata *metadata)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double unit_m = metadata_or(metadata, "UnitScaleFactor", 1) / 100;
    Transform transform = {};
    for (int row = 0; row < 3; row++) {
        double axis = metadata_or(metadata, keys[row][0], row);
        if (axis >= 0 && axis <= 2)
            transform.at[row][(int)axis] = metadata_or(metadata, keys[row][1], 1) < 0 ? -unit_m : unit_m;
    }
    return transform;
}

static bool place_nodes(Walk *walk)
{
    const Import *import = walk->import;
    Arena *scratch = import->assets->scratch;
    const struct aiNode *root = import->scene->mRootNode;
    Transform model_from_root = import->format == FORMAT_FBX ? fbx_root_transform(import->scene->mMetaData)
                                                             : transform_from(&root->mTransformation);
    ARENA_APPEND(scratch, walk->nodes, walk->node_count, (PlacedNode){root, model_from_root, 0, false});
    for (size_t i = 0; i < walk->node_count; i++) {
        PlacedNode parent = walk->nodes[i];
        Hash name = hash_text(parent.node->mName.data);
        uint32_t first;
        if (!parent.node->mNumMeshes && lookup_find(&walk->node_lookup, name, &first))
            walk->nodes[first].has_namesake = true;
        else if (!parent.node->mNumMeshes)
            lookup_add(&walk->node_lookup, name, (uint32_t)i);
        if (walk->node_count + parent.node->mNumChildren > OBJECT_LIMIT)
            return error_set(import->error, ERROR_INPUT, "it has more nodes than the limit of %d", OBJECT_LIMIT);
        for (unsigned j = 0; j < parent.node->mNumChildren; j++) {
            const struct aiNode *child = parent.node->mChildren[j];
            Transform parent_from_child = transform_from(&child->mTransformation);
            ARENA_APPEND(scratch, walk->nodes, walk->node_count,
                         (PlacedNode){child, transform_multiply(&parent.model_from_node, &parent_from_child),
                                      parent.depth + 1, false});
        }
    }
    return true;
}

/* In glTF a skinned mesh follows its joints and not its node. Moving all of it with the topmost joint keeps the bind
 * pose, at the size and in the place that the skeleton has. assimp gives joints by name alone. */
static bool follow_skin(const Walk *walk, const struct aiMesh *mesh, Transform *model_from_mesh)
{
    const PlacedNode *top = nullptr;
    uint32_t index;
    for (unsigned i = 0; walk->import->format == FORMAT_GLTF && i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        if (!lookup_find(&walk->node_lookup, hash_text(bone->mName.data), &index) ||
            (top && walk->nodes[index].depth >= top->depth))
            continue;
        top = &walk->nodes[index];
        Transform joint_from_mesh = transform_from(&bone->mOffsetMatrix);
        *model_from_mesh = transform_multiply(&top->model_from_node, &joint_from_mesh);
    }
    return !top || !top->has_namesake ||
           error_set(walk->import->error, ERROR_INPUT,
                     "the joint \"%.80s\" shares its name with another node, which is not supported; rename one, or "
                     "export each armature to its own file",
                     top->node->mName.data);
}

static bool convert_mesh(Walk *walk, const struct aiMesh *source, KnownMesh *known)
{
    const Import *import = walk->import;
    KnownMaterial *material = &walk->materials[source->mMaterialIndex];
    if (!material->ready &&
        !import_material(import, import->scene->mMaterials[source->mMaterialIndex], &material->imported))
        return false;
    material->ready = known->ready = true;
    known->material = material->imported.index;
    const Mapping *mapping = &material->imported.mapping;
    if (material->imported.textured &&
        (mapping->set >= AI_MAX_NUMBER_OF_TEXTURECOORDS || !source->mTextureCoords[mapping->set]))
        return error_set(import->error, ERROR_INPUT,
                         "mesh \"%.80s\" has a texture and no coordinates for it; export it with them, or give the "
                         "object a material",
                         source->mName.data);
    return import_mesh(import, source, mapping, &known->mesh);
}

static bool add_pieces(Walk *walk, const PlacedNode *placed, Model *model)
{
    const Import *import = walk->import;
    for (unsigned i = 0; i < placed->node->mNumMeshes; i++) {
        const struct aiMesh *source = import->scene->mMeshes[placed->node->mMeshes[i]];
        KnownMesh *known = &walk->meshes[placed->node->mMeshes[i]];
        if (!known->ready && !convert_mesh(walk, source, known))
            return false;
        ModelPiece piece = {placed->model_from_node, known->mesh, known->material};
        if (!follow_skin(walk, source, &piece.model_from_mesh))
            return false;
        if (model->piece_count == OBJECT_LIMIT)
            return error_set(import->error, ERROR_INPUT, "it places more meshes than the limit of %d", OBJECT_LIMIT);
        if (transform_determinant(&piece.model_from_mesh) == 0)
            import_omit(import, "nodes that have a scale of zero");
        else if (!transform_to_affine(&piece.model_from_mesh, &(Affine){}))
            return error_set(import->error, ERROR_INPUT,
                             "node \"%.80s\" has a transform that is not a number, or far too large or small",
                             placed->node->mName.data);
        else if (piece.mesh != NO_MESH)
            ARENA_APPEND(import->assets->scratch, model->pieces, model->piece_count, piece);
    }
    return true;
}

static bool read_pieces(const Import *import, Model *model)
{
    Arena *scratch = import->assets->scratch;
    Walk walk = {.import = import,
                 .node_lookup.arena = scratch,
                 .meshes = ARENA_NEW(scratch, KnownMesh, import->scene->mNumMeshes),
                 .materials = ARENA_NEW(scratch, KnownMaterial, import->scene->mNumMaterials)};
    if (import->scene->mRootNode && !place_nodes(&walk))
        return false;
    for (size_t i = 0; i < walk.node_count; i++) {
        if (!add_pieces(&walk, &walk.nodes[i], model))
            return false;
    }
    return model->piece_count || error_set(import->error, ERROR_INPUT, "it has no triangles to draw");
}

bool model_load(Assets *assets, const char *path, bool with_materials, Model *model, Error *error)
{
    *model = (Model){};
    Import import = {.assets = assets, .path = path, .with_materials = with_materials, .error = error};
    bool ok = import_open(&import) && read_pieces(&import, model);
    aiReleaseImport(import.scene);
    /* The file and JSON readers have named it already. */
    return ok || (strncmp(error->message, path, strlen(path)) != 0 && error_prefix(error, "%s: ", path));
}
