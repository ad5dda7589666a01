#include "bench/scene/starter.h"

#include "bench/scene/json.h"
#include "bench/scene/model.h"

#include <cjson/cJSON.h>
#include <string.h>

enum { TRACE_SECONDS = 8, TRACE_HZ = 10 };

constexpr double STROLL_M_PER_S = 0.5;

/* Each @ takes a value. */
static const char *const scene_template = (const char *)(const unsigned char[]){
#embed "bench/scene/starter.txt"
    , 0};

typedef struct {
    vec3s least, most;
} Bounds;

static bool measure_model(const char *path, Bounds *bounds, Error *error)
{
    Arena arena = {};
    World world = {};
    Assets assets = assets_start(&arena, &arena, &world);
    Model model;
    bool ok = model_load(&assets, path, true, &model, error) && assets_decode_images(&assets, error);
    *bounds = (Bounds){glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)};
    for (size_t i = 0; ok && i < model.piece_count; i++) {
        const Mesh *mesh = &world.meshes[model.pieces[i].mesh];
        Affine affine;
        transform_to_affine(&model.pieces[i].model_from_mesh, &affine);
        mat4s model_from_mesh = affine_matrix(affine);
        for (uint32_t j = 0; j < mesh->vertex_count; j++) {
            vec3s point = glms_mat4_mulv3(model_from_mesh, world.vertices[mesh->first_vertex + j].position, 1);
            bounds->least = glms_vec3_minv(bounds->least, point);
            bounds->most = glms_vec3_maxv(bounds->most, point);
        }
    }
    arena_free(&arena);
    return ok;
}

/* From the front left, looking down a little at the centre, and no faster than a stroll. */
static Trace walk_round(Arena *arena, vec3s centre, float distance_m)
{
    double degrees_per_s = fmin(60.0 / TRACE_SECONDS, STROLL_M_PER_S / distance_m * 180 / M_PI);
    Trace trace = {.row_count = TRACE_SECONDS * TRACE_HZ + 1};
    trace.rows = ARENA_NEW(arena, Input, trace.row_count);
    for (size_t i = 0; i < trace.row_count; i++) {
        double time_s = (double)i / TRACE_HZ;
        Angles facing = {.yaw_deg = (float)(degrees_per_s * time_s - 30), .pitch_deg = -20};
        Pose head = {rotation_from_angles(facing), centre};
        head.position = pose_point(head, vec3_of(0, 0, distance_m));
        trace.rows[i] = (Input){.time_s = time_s, .head = head, .head_tracked = true};
    }
    return trace;
}

static const char *fill_template(Arena *arena, const char *const *values, size_t count)
{
    const char *filled = "", *rest = scene_template;
    for (size_t i = 0; i < count; i++) {
        int length = (int)strcspn(rest, "@");
        filled = arena_format(arena, "%s%.*s%s", filled, length, rest, values[i]);
        rest += length + 1;
    }
    return arena_format(arena, "%s%s", filled, rest);
}

static const char *quoted(Arena *arena, const char *text)
{
    return json_print(arena, &(cJSON){.type = cJSON_String, .valuestring = (char *)text}, false);
}

static const char *number(Arena *arena, double value, int digits)
{
    return arena_format(arena, "%.*g", digits, value == 0 ? 0 : value);
}

bool starter_plan(Arena *arena, const char *model_path, Starter *starter, Error *error)
{
    Bounds bounds = {glms_vec3_broadcast(-0.5f), glms_vec3_broadcast(0.5f)};
    if (model_path && !measure_model(model_path, &bounds, error))
        return false;
    vec3s size = glms_vec3_sub(bounds.most, bounds.least);
    double size_m = glms_vec3_max(size);
    if (!(size_m >= 1e-5 && size_m <= 1e9))
        return error_set(error, ERROR_INPUT, "%s: it is %g metres across, which no scene can frame", model_path,
                         size_m);

    double scale = size_m >= 0.75 && size_m <= 200 ? 1 : pow(10, -floor(log10(size_m)));
    double radius_m = glms_vec3_norm(size) * scale / 2;
    vec3s foot = glms_vec3_center(bounds.least, bounds.most);
    foot.y = bounds.least.y;
    /* From twice its radius, the bounding sphere spans 60 degrees, which every headset shows. */
    Trace trace = walk_round(arena, vec3_of(0, (float)(size.y * scale / 2), 0), (float)(2 * radius_m));
    *starter = (Starter){trace, foot, radius_m, size_m, scale};
    return true;
}

const char *starter_scene(Arena *arena, const Starter *starter, const char *mesh)
{
    double shadow_distance_m = ceil(4 * starter->radius_m);
    double fog_density = 0.01 / starter->radius_m;
    double ground_m = -starter->radius_m / 200; /* clear of a model that has a floor of its own */
    const char *values[] = {number(arena, shadow_distance_m, 6),
                            number(arena, fog_density, 1),
                            quoted(arena, mesh),
                            number(arena, -starter->foot.x * starter->scale, 7),
                            number(arena, -starter->foot.y * starter->scale, 7),
                            number(arena, -starter->foot.z * starter->scale, 7),
                            number(arena, starter->scale, 6),
                            number(arena, ground_m, 1)};
    return fill_template(arena, values, COUNT_OF(values));
}
