#include "bench/trace/names.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

const TimeUnit TIME_UNITS[TIME_UNIT_COUNT] = {{"s", "seconds", 1},
                                              {"ms", "milliseconds", 1e3},
                                              {"us", "microseconds", 1e6},
                                              {"ticks", "ticks of 100 ns", 1e7},
                                              {"ns", "nanoseconds", 1e9}};

const LengthUnit LENGTH_UNITS[LENGTH_UNIT_COUNT] = {
    {"m", "metres", 1}, {"cm", "centimetres", 100}, {"mm", "millimetres", 1000}};

typedef enum {
    IDEA_HEAD,
    IDEA_LEFT,
    IDEA_RIGHT,
    IDEA_HAND,
    IDEA_CONTROLLER,
    IDEA_TOUCH,
    IDEA_EYE,
    IDEA_CENTRE,
    IDEA_VIEW,
    IDEA_INDEX,
    IDEA_POSITION,
    IDEA_ROTATION,
    IDEA_QUATERNION,
    IDEA_X,
    IDEA_Y,
    IDEA_Z,
    IDEA_W,
    IDEA_GRIP,
    IDEA_AIM,
    IDEA_TRIGGER,
    IDEA_SQUEEZE,
    IDEA_T,
    IDEA_TIME,
    IDEA_DELTA,
    IDEA_SECONDS,
    IDEA_MILLISECONDS,
    IDEA_MICROSECONDS,
    IDEA_TICKS,
    IDEA_NANOSECONDS,
    IDEA_METRES,
    IDEA_CENTIMETRES,
    IDEA_MILLIMETRES,
    IDEA_FILLER,
    IDEA_COUNT
} Idea;

typedef uint64_t Ideas;
#define HAS(ideas, NAME) ((((ideas) >> IDEA_##NAME) & 1) != 0)
#define ONLY(NAME) ((Ideas)1 << IDEA_##NAME)

/* A name is read only if it is made wholly of these words, so gaze, velocity and the like are left alone. */
static const char *const WORDS[IDEA_COUNT] = {
    [IDEA_HEAD] = "head hmd headset camera cam viewer",
    [IDEA_LEFT] = "left l",
    [IDEA_RIGHT] = "right r",
    [IDEA_HAND] = "hand",
    [IDEA_CONTROLLER] = "controller ctrl",
    [IDEA_TOUCH] = "touch",
    [IDEA_EYE] = "eye",
    [IDEA_CENTRE] = "center centre",
    [IDEA_VIEW] = "view",
    [IDEA_INDEX] = "index id",
    [IDEA_POSITION] = "position pos p location loc translation trans",
    [IDEA_ROTATION] = "rotation rot orientation orient ori",
    [IDEA_QUATERNION] = "quaternion quat q",
    [IDEA_X] = "x",
    [IDEA_Y] = "y",
    [IDEA_Z] = "z",
    [IDEA_W] = "w",
    [IDEA_GRIP] = "grip",
    [IDEA_AIM] = "aim pointer",
    [IDEA_TRIGGER] = "trigger",
    [IDEA_SQUEEZE] = "squeeze",
    [IDEA_T] = "t",
    [IDEA_TIME] = "time timestamp timestamps timestep stamp ts elapsed",
    [IDEA_DELTA] = "delta",
    [IDEA_SECONDS] = "s sec secs second seconds",
    [IDEA_MILLISECONDS] = "ms msec millis millisecond milliseconds",
    [IDEA_MICROSECONDS] = "us usec \xc2\xb5s micros microsecond microseconds",
    [IDEA_TICKS] = "ticks",
    [IDEA_NANOSECONDS] = "ns nsec nanos nanosecond nanoseconds",
    [IDEA_METRES] = "m metres meters",
    [IDEA_CENTIMETRES] = "cm",
    [IDEA_MILLIMETRES] = "mm",
    [IDEA_FILLER] =
        "pose local world anchor device transform field main xr vr ovr axis value user player unix epoch in",
};

static const Ideas AXES = ONLY(X) | ONLY(Y) | ONLY(Z) | ONLY(W);
static const Ideas LENGTHS = ONLY(METRES) | ONLY(CENTIMETRES) | ONLY(MILLIMETRES);
static const Ideas DURATIONS =
    ONLY(SECONDS) | ONLY(MILLISECONDS) | ONLY(MICROSECONDS) | ONLY(TICKS) | ONLY(NANOSECONDS);
static const Ideas SIDES = ONLY(LEFT) | ONLY(RIGHT);
static const Ideas HANDS = ONLY(HAND) | ONLY(CONTROLLER) | ONLY(TOUCH) | ONLY(GRIP);

enum { NAME_LIMIT = 96 };

static bool is_punctuation(char letter)
{
    return (unsigned char)letter < 0x80 && !isalnum((unsigned char)letter);
}

static size_t longest_word(Span text, Idea *found)
{
    size_t longest = 0;
    for (Idea idea = 0; idea < IDEA_COUNT; idea++) {
        for (const char *word = WORDS[idea]; *word; word += *word == ' ') {
            size_t length = strcspn(word, " ");
            if (length > longest && length <= text.length && strncasecmp(word, text.text, length) == 0) {
                longest = length;
                *found = idea;
            }
            word += length;
        }
    }
    return longest;
}

/* Letter case marks no words, since a spreadsheet may have changed it. Zero if a word is unknown. */
static Ideas ideas_in(Span name)
{
    Ideas ideas = 0;
    for (size_t at = 0; at < name.length;) {
        Idea idea = IDEA_FILLER;
        size_t length =
            is_punctuation(name.text[at]) ? 1 : longest_word((Span){name.text + at, name.length - at}, &idea);
        /* The r of "rx" is a rotation. */
        if (idea == IDEA_RIGHT && length == 1 && at + 2 == name.length && strchr("xyzwXYZW", name.text[at + 1]))
            idea = IDEA_ROTATION;
        /* The m of "mx" is no unit, and "xx" is no axis. */
        Ideas word = (Ideas)1 << idea;
        bool unit_first = (word & AXES) && (ideas & LENGTHS) && !HAS(ideas, POSITION);
        if (length == 0 || unit_first || ((word & AXES) && (ideas & AXES)))
            return 0;
        ideas |= idea == IDEA_FILLER ? 0 : word;
        at += length;
    }
    return ideas;
}

static Meaning time_meaning(Ideas ideas)
{
    /* Some datasets' delta time counts from the start. An engine's is a frame's length, which fails to rise. */
    Meaning meaning = {
        .field = FIELD_TIME, .rank = HAS(ideas, DELTA) ? -1 : (ideas & ~DURATIONS) != 0, .is_delta = HAS(ideas, DELTA)};
    for (int unit = 0; unit < TIME_UNIT_COUNT; unit++)
        if (HAS(ideas >> unit, SECONDS))
            meaning.time_unit = &TIME_UNITS[unit];
    return meaning;
}

static const LengthUnit *length_unit_in(Ideas ideas)
{
    for (int unit = LENGTH_UNIT_COUNT; unit-- > 0;)
        if (HAS(ideas >> unit, METRES))
            return &LENGTH_UNITS[unit];
    return nullptr;
}

static Meaning button_meaning(Ideas ideas, Part part)
{
    bool trigger = HAS(ideas, TRIGGER) && !HAS(ideas, GRIP);
    return (Meaning){.field = (int)part * VALUE_COUNT + (trigger ? VALUE_TRIGGER : VALUE_SQUEEZE),
                     .rank = !HAS(ideas, TOUCH),
                     .hand_trigger = trigger && HAS(ideas, HAND) && !HAS(ideas, INDEX),
                     .index_trigger = trigger && HAS(ideas, INDEX)};
}

static Meaning pose_meaning(Ideas ideas, Part part, bool names_part)
{
    int axis = HAS(ideas, X) ? 0 : HAS(ideas, Y) ? 1 : HAS(ideas, Z) ? 2 : 3;
    bool moves = HAS(ideas, POSITION) || HAS(ideas, T);
    bool turns = HAS(ideas, ROTATION) || HAS(ideas, QUATERNION) || axis == 3;
    if (moves && turns)
        return (Meaning){.field = FIELD_NONE};
    /* Beside a quaternion, a rotation is Euler angles. */
    int clarity = HAS(ideas, QUATERNION) ? 2 : moves || HAS(ideas, ROTATION);
    int space = HAS(ideas, GRIP) ? 2 : !HAS(ideas, AIM);
    return (Meaning){.field = (int)part * VALUE_COUNT + (turns ? VALUE_ORIENTATION : VALUE_POSITION) + axis,
                     .rank = 9 * names_part + 3 * space + clarity,
                     .length_unit = length_unit_in(ideas)};
}

static bool only(Ideas ideas, Ideas allowed)
{
    return (ideas & ~allowed) == 0;
}

Meaning name_meaning(Span name)
{
    static const Ideas POSE = AXES | LENGTHS | ONLY(POSITION) | ONLY(T) | ONLY(ROTATION) | ONLY(QUATERNION);
    static const Ideas BUTTONS = ONLY(TRIGGER) | ONLY(SQUEEZE) | ONLY(GRIP);
    Ideas ideas = name.length <= NAME_LIMIT ? ideas_in(name) : 0;
    if (HAS(ideas, CENTRE) && HAS(ideas, EYE))
        ideas = (ideas & ~(ONLY(CENTRE) | ONLY(EYE))) | ONLY(HEAD);
    bool one_side = HAS(ideas, LEFT) != HAS(ideas, RIGHT);
    Part side = HAS(ideas, LEFT) ? PART_LEFT : PART_RIGHT;

    if ((ideas & ~ONLY(DELTA)) && only(ideas, DURATIONS | ONLY(T) | ONLY(TIME) | ONLY(DELTA)))
        return time_meaning(ideas);
    if ((HAS(ideas, EYE) || HAS(ideas, VIEW)) && only(ideas, ONLY(EYE) | ONLY(VIEW) | ONLY(INDEX)))
        return (Meaning){.field = FIELD_EYE};
    if ((ideas & AXES) && only(ideas, POSE | ONLY(HEAD) | ONLY(VIEW)))
        return pose_meaning(ideas, PART_HEAD, HAS(ideas, HEAD));
    if ((ideas & AXES) && one_side && only(ideas, POSE | SIDES | HANDS | ONLY(AIM)))
        return pose_meaning(ideas, side, true);
    if ((ideas & BUTTONS) && one_side && only(ideas, BUTTONS | SIDES | HANDS | ONLY(INDEX)))
        return button_meaning(ideas, side);
    return (Meaning){.field = FIELD_NONE};
}

static bool same_letters(Span name, const char *own)
{
    for (size_t at = 0; at < name.length; at++) {
        if (is_punctuation(name.text[at]))
            continue;
        own += *own == '_';
        if (tolower((unsigned char)name.text[at]) != *own++)
            return false;
    }
    return *own == '\0';
}

int name_own_field(Span name)
{
    for (int field = 0; field < FIELD_COUNT; field++)
        if (FIELD_NAMES[field] && same_letters(name, FIELD_NAMES[field]))
            return field;
    return FIELD_NONE;
}
