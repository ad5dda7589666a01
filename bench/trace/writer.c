#include "bench/trace/writer.h"

#include "bench/trace/fields.h"
#include "bench/trace/number.h"

#include <errno.h>
#include <string.h>

static const double FLUSH_EVERY_S = 0.5;
static const bool ALL_PARTS[PART_COUNT] = {true, true, true};

enum { HEADER_LINES = 2, LINE_LIMIT = FIELD_COUNT * (NUMBER_TEXT_LIMIT + 1) };

static void write_header(FILE *stream, const bool parts[PART_COUNT], const Pose *scene_start)
{
    if (scene_start) {
        float values[VALUE_COUNT];
        part_values(&(HandInput){.grip = *scene_start}, values);
        fputs(TRACE_SCENE_MARK, stream);
        for (int value = 0; value < POSE_VALUE_COUNT; value++) {
            char text[NUMBER_TEXT_LIMIT];
            fprintf(stream, " %.*s", (int)(number_write_float(text, values[value]) - text), text);
        }
        fputc('\n', stream);
    }
    fputs(FIELD_NAMES[FIELD_TIME], stream);
    for (int field = 0; field < FIELD_TIME; field++)
        if (FIELD_NAMES[field] && parts[field / VALUE_COUNT])
            fprintf(stream, ",%s", FIELD_NAMES[field]);
    fputc('\n', stream);
}

static size_t write_row(FILE *stream, const bool parts[PART_COUNT], const Input *input)
{
    char line[LINE_LIMIT];
    char *at = number_write_seconds(line, input->time_s);
    for (Part part = 0; part < PART_COUNT; part++) {
        HandInput state = input_part(input, part);
        float values[VALUE_COUNT];
        part_values(&state, values);
        for (int value = 0; parts[part] && value < (part == PART_HEAD ? POSE_VALUE_COUNT : VALUE_COUNT); value++) {
            *at++ = ',';
            if (state.tracked)
                at = number_write_float(at, values[value]);
        }
    }
    *at++ = '\n';
    return fwrite(line, 1, (size_t)(at - line), stream);
}

bool trace_write(const char *path, const Trace *trace, Error *error)
{
    DraftFile file;
    if (!draft_open(&file, path, error))
        return false;
    bool parts[PART_COUNT] = {[PART_HEAD] = true};
    for (int side = 0; side < HAND_COUNT && trace->row_count > 0; side++)
        parts[PART_LEFT + side] = hand_has_pose(&trace->rows[trace->row_count - 1].hands[side]);
    write_header(file.stream, parts, trace->in_scene ? &trace->scene_start : nullptr);
    for (size_t i = 0; i < trace->row_count; i++)
        write_row(file.stream, parts, &trace->rows[i]);
    return draft_commit(&file, error);
}

bool trace_writer_open(TraceWriter *writer, const char *path, Pose scene_start, Error *error)
{
    *writer = (TraceWriter){.flushed_s = -FLUSH_EVERY_S, .byte_count = LINE_LIMIT};
    if (!draft_open(&writer->file, path, error))
        return false;
    write_header(writer->file.stream, ALL_PARTS, &scene_start);
    return true;
}

/* The first flush gives the draft its name; from then on the file grows in place. */
static bool flush(DraftFile *file, Error *error)
{
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        (file->draft_path && rename(file->draft_path, file->path) != 0))
        return error_set(error, ERROR_INPUT, "%s: cannot write: %s", file->path, strerror(errno));
    file->draft_path = nullptr;
    return true;
}

bool trace_writer_add(TraceWriter *writer, const Input *input, Error *error)
{
    Input row = input_stream_add(&writer->inputs, input);
    if (HEADER_LINES + writer->row_count == TRACE_LIMIT_LINES || writer->byte_count + LINE_LIMIT > TRACE_LIMIT_BYTES ||
        row.time_s > TRACE_LIMIT_HOURS * 3600)
        return error_set(error, ERROR_INPUT, "%s: the recording is as long as a trace may be, and ends here",
                         writer->file.path);
    writer->byte_count += write_row(writer->file.stream, ALL_PARTS, &row);
    writer->row_count++;
    if (row.time_s < writer->flushed_s + FLUSH_EVERY_S)
        return true;
    writer->flushed_s = row.time_s;
    return flush(&writer->file, error);
}

bool trace_writer_close(TraceWriter *writer, Error *error)
{
    bool ok = writer->row_count == 0 || draft_commit(&writer->file, error);
    draft_abandon(&writer->file);
    *writer = (TraceWriter){};
    return ok;
}
