#include "bench/live/panel.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <stb/stb_easy_font.h>

/* In dots. A bar reaches the budget at its mark. */
constexpr int MARGIN = 4;
constexpr int LINE_HEIGHT = 12;
constexpr int VALUE_X = 64;
constexpr int TIME_X = 28;
constexpr int BAR_X = 82;
constexpr int MARK_X = 136;
constexpr int BAR_END_X = 156;
enum { GLYPH_HEIGHT = 7, STROKE_LIMIT = 512, TEXT_LIMIT = 32 };

typedef struct {
    uint8_t rgba[4];
} Ink;

static const Ink PAPER = {{16, 20, 28, 255}}, TROUGH = {{48, 56, 68, 255}};
static const Ink LABEL = {{160, 176, 196, 255}}, VALUE = {{255, 255, 255, 255}};
static const Ink WITHIN = {{96, 220, 130, 255}}, OVER = {{255, 130, 100, 255}};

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
    int count = stb_easy_font_print((float)x, (float)line_top(line), (char *)text, nullptr, strokes, sizeof strokes);
    for (int i = 0; i < count; i++)
        fill(texels, (int)strokes[i][0].x, (int)strokes[i][0].y, (int)strokes[i][2].x, (int)strokes[i][2].y, ink);
}

static void print_time(uint8_t *texels, int line, const char *label, double ms, double budget_ms)
{
    char text[TEXT_LIMIT] = "-";
    if (ms > 0)
        snprintf(text, sizeof text, "%.*f ms", panel_decimals(ms), ms);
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
    snprintf(text, sizeof text, "budget %.3g ms   zoom %.2f", reading->budget_ms, (double)reading->zoom);
    print(texels, MARGIN, line++, LABEL, text);
    snprintf(text, sizeof text, "missed %" PRIu64 " of %" PRIu64, reading->missed, reading->frames + reading->missed);
    print(texels, MARGIN, line, reading->missed ? OVER : LABEL, text);
}
