/* The panel that shows techniques and times. */
#pragma once

#include "passes/techniques.h"

/* Strokes are PANEL_DOT texels wide, so that the picture stays sharp at any number of thirds of its size. */
constexpr int PANEL_DOT = 3;
constexpr int PANEL_WIDTH = 160 * PANEL_DOT;
constexpr int PANEL_HEIGHT = 80 * PANEL_DOT;
enum { PANEL_BYTES = 4 * PANEL_WIDTH * PANEL_HEIGHT };

typedef struct {
    Techniques techniques;
    double gpu_ms, cpu_ms; /* zero if not known */
    double budget_ms;
    uint64_t frames, missed;
    float zoom;
} PanelReading;

/* How many decimals show a time to three figures. */
static inline int panel_decimals(double ms)
{
    return ms < 10 ? 2 : ms < 100;
}

/* RGBA, sRGB, top row first. */
void panel_paint(const PanelReading *reading, uint8_t texels[PANEL_BYTES]);
