/* What a column's name says that it holds, in the spellings that recording tools use. */
#pragma once

#include "bench/trace/fields.h"
#include "bench/trace/table.h"

typedef struct {
    const char *name; /* as --time-unit takes it */
    const char *words;
    double per_second;
} TimeUnit;

enum { TIME_UNIT_COUNT = 5 };
extern const TimeUnit TIME_UNITS[TIME_UNIT_COUNT]; /* seconds come first */

typedef struct {
    const char *name; /* as --length-unit takes it */
    const char *words;
    double per_metre;
} LengthUnit;

enum { METRES, CENTIMETRES, MILLIMETRES, LENGTH_UNIT_COUNT };
extern const LengthUnit LENGTH_UNITS[LENGTH_UNIT_COUNT];

typedef struct {
    int field;
    int rank;                      /* of columns for one field, the highest is read */
    const TimeUnit *time_unit;     /* nullptr if the name gives none */
    const LengthUnit *length_unit; /* the same */
    bool is_delta;                 /* a time that may be each frame's length */
    bool hand_trigger;             /* Meta's word for the squeeze, and others' for the trigger */
    bool index_trigger;
} Meaning;

Meaning name_meaning(Span name);

/* The field whose own name this is, in any case and with any punctuation, or FIELD_NONE. */
int name_own_field(Span name);
