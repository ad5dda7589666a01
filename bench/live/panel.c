#include "bench/live/panel.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <stb/stb_easy_font.h>

/* In dots. A bar reaches the budget at its mark. */
enum { MARGIN = 4, LINE_HEIGHT = 12, VALUE_X = 58, TIME_X = 28, BAR_X = 82, MARK_X = 136, BAR_END_X = 156 };
enum { GLYPH_HEIGHT = 7, STROKE_LIMIT = 512, TEXT_LIMIT = 32 };

typedef struct {
    uint8_t rgba[4];
} Ink;

static const Ink PAPER = {{16, 20, 28, 255}}, TROUGH = {{48, 56, 68, 255}};
static const Ink LABEL = {{160, 176, 196, 255}}, VALUE = {{255, 255, 255, 255}};
static const Ink WITHIN = {{96, 220, 130, 255}}, OVER = {{255, 130, 100, 255}};

static const float WIDTH_M = 0.16f;
/* Like a watch: over the back of the left wrist, with lines that run toward the hand. */
static const Affine GRIP_FROM_PANEL = {{{{0, 0, -1, -0.065f}}, {{-1, 0, 0, 0.13f}}, {{0, 1, 0, 0}}}};

static void fill(uint8_t *texels, int left, int top, int right, int bottom, Ink ink)
{
    int end_x = right * PANEL_DOT < PANEL_WIDTH ? right * PANEL_DOT : PANEL_WIDTH;
    for (int y = top * PANEL_DOT; y < bottom * PANEL_DOT && y < PANEL_HEIGHT; y++)
        for (int x = left * PANEL_DOT; x < end_x; x++)
            memcpy(texels + 4 * ((size_t)y * PANEL_WIDTH + (size_t)x), ink.rgba, sizeof ink.rgba);
}

static int line_top(int line)
{
    return MARGIN + 2 + line * LINE_HEIGHT;
}

/* The text must be printable ASCII. */
static void print(uint8_t *texels, int x, int line, Ink ink, const char *text)
{
    /* The font gives each stroke as a rectangle's four corners. */
    struct {
        float x, y, unused[2];
    } strokes[STROKE_LIMIT][4];
    int count = stb_easy_font_print((float)x, (float)line_top(line), (char *)text, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++)
        fill(texels, (int)strokes[i][0].x, (int)strokes[i][0].y, (int)strokes[i][2].x, (int)strokes[i][2].y, ink);
}

static void print_time(uint8_t *texels, int line, const char *label, double ms, double budget_ms)
{
    char text[TEXT_LIMIT] = "-";
    if (ms > 0)
        snprintf(text, sizeof text, "%.*f ms", ms < 10 ? 2 : ms < 100, ms);
    Ink ink = ms <= budget_ms ? WITHIN : OVER;
    print(texels, MARGIN, line, LABEL, label);
    print(texels, TIME_X, line, ink, text);

    int top = line_top(line);
    double end_x = budget_ms > 0 ? fmin(BAR_X + (MARK_X - BAR_X) * ms / budget_ms, BAR_END_X) : BAR_X;
    fill(texels, BAR_X, top, BAR_END_X, top + GLYPH_HEIGHT, TROUGH);
    fill(texels, BAR_X, top, (int)ceil(end_x), top + GLYPH_HEIGHT, ink);
    fill(texels, MARK_X, top - 1, MARK_X + 1, top + GLYPH_HEIGHT + 1, VALUE);
}

void panel_paint(const PanelReading *reading, uint8_t texels[PANEL_BYTES])
{
    fill(texels, 0, 0, PANEL_WIDTH / PANEL_DOT, PANEL_HEIGHT / PANEL_DOT, PAPER);
    int line = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++, line++) {
        print(texels, MARGIN, line, LABEL, feature_name(feature));
        print(texels, VALUE_X, line, VALUE, technique_info(feature, reading->techniques.of[feature])->name);
    }
    print_time(texels, line++, "GPU", reading->gpu_ms, reading->budget_ms);
    print_time(texels, line++, "CPU", reading->cpu_ms, reading->budget_ms);

    char text[2 * TEXT_LIMIT];
    snprintf(text, sizeof text, "budget %.1f ms   zoom %.2f", reading->budget_ms, (double)reading->zoom);
    print(texels, MARGIN, line++, LABEL, text);
    snprintf(text, sizeof text, "missed %" PRIu64 " of %" PRIu64, reading->missed, reading->frames + reading->missed);
    print(texels, MARGIN, line, reading->missed ? OVER : LABEL, text);
}

static void *extended(Arena *arena, const void *items, size_t *count, const void *extra, size_t extra_count,
                      size_t size)
{
    uint8_t *copy = arena_allocate(arena, *count + extra_count, size);
    if (*count)
        memcpy(copy, items, *count * size);
    if (extra)
        memcpy(copy + *count * size, extra, extra_count * size);
    *count += extra_count;
    return copy;
}

#define EXTEND(arena, array, count, extra, extra_count) \
    ((array) = extended(arena, array, &(count), extra, extra_count, sizeof *(array)))

void panel_add_to_wrist(Arena *arena, World *world)
{
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        vec2s uv = {{(float)(i & 1), (float)(i >> 1)}};
        vec3s position = vec3_of((uv.x - 0.5f) * WIDTH_M, (0.5f - uv.y) * WIDTH_M * PANEL_HEIGHT / PANEL_WIDTH, 0);
        corners[i] = (Vertex){position, {{0, 0, 1}}, uv, {255, 255, 255, 255}};
    }
    Mesh mesh = {(uint32_t)world->vertex_count, COUNT_OF(corners), (uint32_t)world->index_count, COUNT_OF(indices)};
    Texture texture = {world->texel_bytes, PANEL_WIDTH, PANEL_HEIGHT, WRAP_CLAMP, WRAP_CLAMP, .srgb = true};
    Material material = MATERIAL_DEFAULT;
    material.unlit = true;
    material.textures[TEXTURE_COLOR] = (uint32_t)world->texture_count;
    Object object = {.anchor_from_mesh = GRIP_FROM_PANEL,
                     .mesh = (uint32_t)world->mesh_count,
                     .material = (uint32_t)world->material_count,
                     .anchor = ANCHOR_LEFT_HAND};

    EXTEND(arena, world->vertices, world->vertex_count, corners, COUNT_OF(corners));
    EXTEND(arena, world->indices, world->index_count, indices, COUNT_OF(indices));
    EXTEND(arena, world->meshes, world->mesh_count, &mesh, 1);
    EXTEND(arena, world->texels, world->texel_bytes, NULL, PANEL_BYTES);
    EXTEND(arena, world->textures, world->texture_count, &texture, 1);
    EXTEND(arena, world->materials, world->material_count, &material, 1);
    EXTEND(arena, world->objects, world->object_count, &object, 1);
}
