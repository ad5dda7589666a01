/* steadiness_figures CHART.svg [RECORDING...]: prints the spyglass' jitter and lag, and charts the first of each. */
#include "tests/rig/steadiness.h"
#include "tests/rig/user.h"

#include <libgen.h>
#include <stdio.h>

static Tremor tremors[TREMOR_LIMIT];

static const char *hands_name(int hand_count)
{
    return hand_count == 1 ? "one hand" : "two hands";
}

static void print_ratios(size_t count, const char *kind)
{
    RigInfo on = spyglass_info(), off = unstabilised_info();
    for (int hands = 2; hands >= 1; hands--) {
        Jitter steadied = measure_jitter(&on, tremors, count, hands, nullptr),
               raw = measure_jitter(&off, tremors, count, hands, nullptr);
        printf("spyglass: jitter, %s, %s: picture %.3f (target 0.1): %.4f against %.4f degrees; rim %.3f\n", kind,
               hands_name(hands), steadied.picture_deg / raw.picture_deg, steadied.picture_deg, raw.picture_deg,
               steadied.rim_deg / raw.rim_deg);
    }
}

/* A file's rounding looks like fast tremor, which is the easiest kind to damp. This takes most of it out. */
static void smooth(Wobble *wobbles, size_t count)
{
    enum { WIDTH = 5 };
    for (size_t frame = 0; frame < count; frame++) {
        Wobble sum = {};
        for (size_t other = frame; other < frame + WIDTH; other++) {
            Wobble wobble = wobbles[other < count ? other : count - 1];
            sum.shift = glms_vec3_muladds(wobble.shift, 1.0f / WIDTH, sum.shift);
            sum.turn = glms_vec3_muladds(wobble.turn, 1.0f / WIDTH, sum.turn);
        }
        wobbles[frame] = sum;
    }
}

/* A stretch starts abruptly, which tells the rig at once that the hand is shaky. This takes that warning away. */
static void ease_in(Wobble *wobbles, size_t count)
{
    for (size_t frame = 0; frame < count; frame++) {
        float share = glm_smoothstep(0, STEADINESS_HZ / 2.0f, (float)frame);
        wobbles[frame].shift = glms_vec3_scale(wobbles[frame].shift, share);
        wobbles[frame].turn = glms_vec3_scale(wobbles[frame].turn, share);
    }
}

static void print_altered(const char *path, void (*alter)(Wobble *, size_t), const char *kind)
{
    size_t count = tremors_in(path, tremors);
    for (Tremor *tremor = tremors; tremor < tremors + count; tremor++) {
        alter(tremor->hand, tremor->frame_count);
        alter(tremor->head, tremor->frame_count);
    }
    print_ratios(count, kind);
}

/* With the first `tremor_count` tremors on top. */
static void print_lags(const RigInfo *info, Swing swing, size_t tremor_count, const char *kind)
{
    printf("spyglass: average (worst) lag, %s, %s, %s, in %g s (target 50 ms):", kind, hands_name(swing.hand_count),
           swing.with_head ? "with the head" : "head still", swing.seconds);
    for (int angle_deg = 5; angle_deg <= 40; angle_deg *= 2) {
        swing.angle_deg = (float)angle_deg;
        Lag lag = tremor_count ? mean_lag(info, swing, tremors, tremor_count) : measure_swing(info, swing, nullptr).lag;
        printf(" %.0f (%.0f) ms in %d degrees%s", 1000 * lag.average_s, 1000 * lag.worst_s, angle_deg,
               angle_deg < 40 ? "," : "\n");
    }
}

static void print_each_way(float seconds, size_t tremor_count, const char *kind)
{
    RigInfo info = spyglass_info(), floor = undamped_info();
    for (int hands = 2; hands >= 1; hands--) {
        Swing swing = {.seconds = seconds, .hand_count = hands}, with_head = swing;
        with_head.with_head = true;
        print_lags(&info, with_head, tremor_count, kind);
        print_lags(&info, swing, tremor_count, kind);
        if (tremor_count)
            print_lags(&floor, swing, tremor_count, "with that tremor and no damping");
    }
}

static void print_recording(char *path)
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
    print_each_way(1, count, "with that tremor");
    print_ratios(count, "as recorded");
    print_altered(path, smooth, "smoothed");
    print_altered(path, ease_in, "eased in");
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

static void draw_jitter(FILE *svg, int left, int hand_count, const char *title)
{
    static double raw[TREMOR_FRAME_LIMIT], steadied[TREMOR_FRAME_LIMIT];
    RigInfo on = spyglass_info(), off = unstabilised_info();
    measure_jitter(&off, tremors, 1, hand_count, raw);
    measure_jitter(&on, tremors, 1, hand_count, steadied);
    draw_panel(svg, left, (Panel){title, {raw, steadied}, {"stabilisation off", "on"}, tremors[0].frame_count, -3, 3});
}

static void draw_swing(FILE *svg, int left, int hand_count, const char *title)
{
    enum { FRAMES = 2 * STEADINESS_HZ };
    RigInfo on = spyglass_info(), floor = undamped_info();
    Swing swing = {.angle_deg = 10, .seconds = 1, .hand_count = hand_count, .tremor = tremors};
    double tube[FRAMES], aim[FRAMES];
    measure_swing(&floor, swing, tube);
    measure_swing(&on, swing, aim);
    draw_panel(svg, left, (Panel){title, {tube, aim}, {"undamped", "the lens' aim"}, FRAMES, -1, 11});
}

static void draw_chart(FILE *svg)
{
    fputs("<svg xmlns='http://www.w3.org/2000/svg' width='800' height='488' font-family='sans-serif' font-size='12'>\n"
          "<rect width='800' height='488' fill='#fff'/>\n",
          svg);
    draw_jitter(svg, 40, 2, "Two hands: the picture under real tremor");
    draw_swing(svg, 440, 2, "Two hands: a turn of 10° with that tremor");
    fputs("<g transform='translate(0 244)'>\n", svg);
    draw_jitter(svg, 40, 1, "One hand: the picture under real tremor");
    draw_swing(svg, 440, 1, "One hand: a turn of 10° with that tremor");
    fputs("</g></svg>\n", svg);
}

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++)
        print_recording(argv[i]);
    const float durations_s[] = {0.5f, 1, 2};
    for (size_t i = 0; i < COUNT_OF(durations_s); i++)
        print_each_way(durations_s[i], 0, "no tremor");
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
