/* steadiness_figures CHART.svg [RECORDING...]: prints the spyglass' jitter and lag, and charts the first of each. */
#include "tests/rig/steadiness.h"
#include "tests/rig/user.h"

#include <libgen.h>
#include <stdio.h>

static Tremor tremors[TREMOR_LIMIT];

static RigInfo unstabilised(void)
{
    RigInfo info = spyglass_info();
    info.spyglass.stabilise = false;
    return info;
}

static void print_ratios(size_t count, const char *kind)
{
    RigInfo on = spyglass_info(), off = unstabilised();
    for (int hands = 2; hands >= 1; hands--) {
        Jitter steadied = measure_jitter(&on, tremors, count, hands, NULL),
               raw = measure_jitter(&off, tremors, count, hands, NULL);
        printf("spyglass: jitter, %s, %s: picture %.3f (target 0.1): %.4f against %.4f degrees; rim %.3f\n", kind,
               hands == 1 ? "one hand" : "two hands", steadied.picture_deg / raw.picture_deg, steadied.picture_deg,
               raw.picture_deg, steadied.rim_deg / raw.rim_deg);
    }
}

/* A file's rounding looks like fast tremor, which is the easiest kind to damp. This takes most of it out. */
static void smooth(Wobble *wobbles, size_t count)
{
    enum { WIDTH = 5 };
    for (size_t frame = 0; frame < count; frame++) {
        Wobble sum = {0};
        for (size_t other = frame; other < frame + WIDTH; other++) {
            Wobble wobble = wobbles[other < count ? other : count - 1];
            sum.shift = glms_vec3_muladds(wobble.shift, 1.0f / WIDTH, sum.shift);
            sum.turn = glms_vec3_muladds(wobble.turn, 1.0f / WIDTH, sum.turn);
        }
        wobbles[frame] = sum;
    }
}

static void print_jitter(char *path)
{
    size_t count = tremors_in(path, tremors), frames = 0;
    double square_deg = 0, square_mm = 0;
    for (const Tremor *tremor = tremors; tremor < tremors + count; tremor++) {
        for (size_t frame = 0; frame < tremor->frame_count; frame++, frames++) {
            square_deg += pow(glm_deg(glms_vec3_norm(tremor->hand[frame].turn)), 2);
            square_mm += pow(1000 * glms_vec3_norm(tremor->hand[frame].shift), 2);
        }
    }
    if (frames == 0) {
        printf("spyglass: %s has no still hand\n", path);
        return;
    }
    printf("spyglass: %s: %.1f s of tremor, %.2f degrees and %.2f mm RMS\n", basename(path),
           (double)frames / STEADINESS_HZ, sqrt(square_deg / (double)frames), sqrt(square_mm / (double)frames));
    print_ratios(count, "as recorded");
    for (Tremor *tremor = tremors; tremor < tremors + count; tremor++) {
        smooth(tremor->hand, tremor->frame_count);
        smooth(tremor->head, tremor->frame_count);
    }
    print_ratios(count, "smoothed");
}

static void print_lag(int hands, bool with_head)
{
    RigInfo info = spyglass_info();
    printf("spyglass: worst lag, %s, %s (target 50 ms):", hands == 1 ? "one hand" : "two hands",
           with_head ? "with the head" : "head still");
    for (int turn_deg = 5; turn_deg <= 40; turn_deg *= 2)
        printf(" %.0f ms in %d degrees%s", 1000 * measure_lag_s(&info, (float)turn_deg, hands, with_head, NULL),
               turn_deg, turn_deg < 40 ? "," : "\n");
}

typedef struct {
    const char *title;
    const double *series[2];
    const char *labels[2];
    size_t count;
    int least_deg, most_deg;
} Panel;

static void draw_panel(FILE *svg, int left, Panel panel)
{
    enum { WIDTH = 340, HEIGHT = 180 };
    static const char *const colours[] = {"#c8783c", "#1c5fa8"};
    fprintf(svg, "<g transform='translate(%d 34)'><text y='-12' font-weight='bold'>%s</text>\n", left, panel.title);
    fprintf(svg, "<rect width='%d' height='%d' fill='none' stroke='#999'/><text y='%d'>0 s</text>\n", WIDTH, HEIGHT,
            HEIGHT + 16);
    fprintf(svg,
            "<g text-anchor='end'><text x='-5' y='8'>%d°</text><text x='-5' y='%d'>%d°</text><text x='%d' y='%d'>%.1f "
            "s</text></g>\n",
            panel.most_deg, HEIGHT, panel.least_deg, WIDTH, HEIGHT + 16, (double)(panel.count - 1) / STEADINESS_HZ);
    for (int line = 0; line < 2; line++) {
        fprintf(svg, "<text x='%d' y='%d' fill='%s'>%s</text>\n", 50 + 130 * line, HEIGHT + 16, colours[line],
                panel.labels[line]);
        fprintf(svg, "<polyline fill='none' stroke='%s' stroke-width='1.3' points='", colours[line]);
        for (size_t i = 0; i < panel.count; i++)
            fprintf(svg, "%.1f,%.1f ", WIDTH * (double)i / (double)(panel.count - 1),
                    HEIGHT * (panel.most_deg - panel.series[line][i]) / (panel.most_deg - panel.least_deg));
        fputs("'/>\n", svg);
    }
    fputs("</g>\n", svg);
}

static void draw_chart(FILE *svg)
{
    static double raw[TREMOR_FRAME_LIMIT], steadied[TREMOR_FRAME_LIMIT], hands[TURN_FRAMES], aim[TURN_FRAMES];
    RigInfo on = spyglass_info(), off = unstabilised();
    measure_jitter(&off, tremors, 1, 2, raw);
    measure_jitter(&on, tremors, 1, 2, steadied);
    TurnSample samples[TURN_FRAMES];
    measure_lag_s(&on, 10, 2, false, samples);
    for (int i = 0; i < TURN_FRAMES; i++) {
        hands[i] = samples[i].hands_deg;
        aim[i] = samples[i].aim_deg;
    }
    fputs("<svg xmlns='http://www.w3.org/2000/svg' width='800' height='244' font-family='sans-serif' font-size='12'>\n"
          "<rect width='800' height='244' fill='#fff'/>\n",
          svg);
    draw_panel(svg, 40,
               (Panel){"The picture's sideways motion under real tremor",
                       {raw, steadied},
                       {"stabilisation off", "on"},
                       tremors[0].frame_count,
                       -3,
                       3});
    draw_panel(
        svg, 440,
        (Panel){"A turn of 10 degrees", {hands, aim}, {"the hands", "the lens' aim"}, TURN_FRAMES * 2 / 3, -1, 11});
    fputs("</svg>\n", svg);
}

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++)
        print_jitter(argv[i]);
    for (int hands = 2; hands >= 1; hands--) {
        print_lag(hands, true);
        print_lag(hands, false);
    }
    if (argc < 3 || tremors_in(argv[2], tremors) == 0)
        return 0;
    FILE *svg = fopen(argv[1], "w");
    if (!svg) {
        perror(argv[1]);
        return 1;
    }
    draw_chart(svg);
    return fclose(svg) != 0;
}
