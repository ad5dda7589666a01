/* Draws small scenes with every technique, under the validation layers, and measures the pictures.
 * Expected places come from the geometry here, which shares no code with the renderer's. */
#pragma once

#include "bench/image/image.h"
#include "bench/runner/device.h"
#include "bench/scene/scene.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>

typedef struct {
    char driver[16];
    uint32_t msaa;
} Setup;

/* Both software drivers, or the GPU that PASSBENCH_TEST_DEVICE names, with and without MSAA. */
struct criterion_test_params studio_setups(void);

#define TestEverySetup(suite, name)          \
    ParameterizedTestParameters(suite, name) \
    {                                        \
        return studio_setups();              \
    }                                        \
    ParameterizedTest(Setup *setup, suite, name)

#define UNLIT(color) "'material': {'unlit': true, 'color': '" color "'}"

#define RED 0xff0000
#define GREEN 0x00ff00
#define BLUE 0x0000ff
#define MAGENTA 0xff00ff
#define WHITE 0xffffff

/* One eye's picture of one state with one pair of techniques. */
typedef struct {
    const Scene *scene;
    const FrameState *state;
    size_t state_index;
    int eye;
    Techniques techniques;
    FrameStats stats;
    const uint8_t *rgb;
    const char *label; /* for messages */
} Take;

typedef struct {
    Take *takes;
    size_t count;
} Takes;

#define EACH_TAKE(take, all) for (const Take *(take) = (all).takes; (take) < (all).takes + (all).count; (take)++)
#define EACH_LENS_TAKE(take, all) \
    EACH_TAKE (take, all)         \
        if (!uses(take, FEATURE_TELESCOPE, "off"))
#define EACH_VIEWMODEL_TAKE(take, all) \
    EACH_TAKE (take, all)              \
        if (!uses(take, FEATURE_VIEWMODEL, "off"))
#define EACH_PIXEL(take, x, y)                                        \
    for (int(y) = 0; (y) < (int)(take)->scene->display.height; (y)++) \
        for (int(x) = 0; (x) < (int)(take)->scene->display.width; (x)++)

const Device *studio_device(const Setup *setup);

/* The keys of a scene, with ' for ". It is drawn at a fifth of the headset's size. */
[[gnu::format(printf, 2, 3)]] Scene *studio_scene(const Setup *setup, const char *keys, ...);

/* Angles in degrees: roll, then pitch, then yaw. */
Pose posed(float x, float y, float z, float yaw, float pitch, float roll);
FrameState state_of(const Scene *scene, Pose head, Pose eyepiece);

/* Every state with every pair of techniques. */
Takes shoot(const Setup *setup, const Scene *scene, const FrameState *states, size_t state_count);

/* The same, with one telescope technique only. */
Takes shoot_with(const Setup *setup, const Scene *scene, const FrameState *states, size_t state_count,
                 const char *telescope);

bool uses(const Take *take, Feature feature, const char *technique);

/* The take that differs only in that technique. */
const Take *with_technique(Takes all, const Take *take, Feature feature, const char *technique);

uint32_t color_at(const Take *take, int x, int y);
uint32_t color_at_pixel(const Take *take, vec2s pixel);

/* The largest difference in any channel. */
int color_distance(uint32_t a, uint32_t b);
float linear_green(uint32_t color);

vec2s tangent_from(Pose eye, vec3s point);
vec2s pixel_of_tangent(const Take *take, vec2s tangent);
vec2s pixel_of_point(const Take *take, vec3s point);

/* Where the optics' formula puts a point of the world. */
vec2s pixel_through_lens(const Take *take, vec3s point);

/* Where the pixel's ray meets the lens' plane, in lens radii from its centre; infinite if not from the front. */
float lens_radii_at(const Take *take, int x, int y);
bool sees_lens(const Take *take);

typedef struct {
    float area; /* in pixels */
    vec2s center;
} Patch;

/* The pixels of a pure colour on black, weighted by coverage: within the lens, or anywhere. */
Patch patch_in_lens(const Take *take, uint32_t color);
Patch patch_of(const Take *take, uint32_t color);

/* How many pixels differ by more than the tolerance, among those from `least` to `most` radii from the lens' centre. */
int count_differences(const Take *a, const Take *b, int tolerance, float least_radii, float most_radii);
