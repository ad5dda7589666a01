#include "bench/cli/trace_options.h"
#include "bench/trace/summary.h"
#include "bench/trace/writer.h"

static const Option options[] = {
    {"out", "F.csv", "where to write the trace", false},
    {0},
};

static bool run(const Arguments *arguments, Error *error)
{
    if (!argument_text(arguments, "axes"))
        return error_set(
            error, ERROR_INPUT,
            "--axes is required, since a file does not say which way its axes point: openxr, unity or unreal");
    const char *out = argument_required(arguments, "out", error);
    if (!out)
        return false;
    if (file_is_same(out, arguments->operands[0]))
        return error_set(error, ERROR_INPUT, "%s: --out would replace the recording itself; choose another name", out);

    Trace trace;
    ImportReport report;
    if (!trace_from(arguments, OWN_FORMAT_NOT_ASSUMED, &trace, &report, error) || !trace_write(out, &trace, error))
        return false;
    FILE *stream = file_is_same(out, "/dev/stdout") ? stderr : stdout;
    trace_print_reading(stream, &report);
    fprintf(stream, "wrote   %s: %zu rows, %.3f s\n", out, trace.row_count, trace_length_s(&trace));
    return true;
}

const Command command_trace_import = {
    .name = "trace import",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Convert another tool's recording of head and hand poses",
    .options = {trace_options, options},
    .examples = "passbench trace import recording.csv --axes unity --out walk.csv\n"
                "passbench trace import tum.txt --axes openxr --out walk.csv "
                "--columns t,head_px,head_py,head_pz,head_qx,head_qy,head_qz,head_qw\n",
    .run = run,
};
