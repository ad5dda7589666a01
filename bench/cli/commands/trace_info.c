#include "bench/cli/trace_options.h"
#include "bench/trace/summary.h"

static bool run(const Arguments *arguments, Error *error)
{
    Trace trace;
    ImportReport report;
    if (!trace_from(arguments, OWN_FORMAT_ASSUMED, &trace, &report, error))
        return false;
    if (!report.layout.own_format || report.layout.unused_count > 0) {
        trace_print_reading(stdout, &report);
        putchar('\n');
    }
    trace_print_summary(stdout, &trace);
    return true;
}

const Command command_trace_info = {
    .name = "trace info",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print a trace's length, rate, gaps and range of motion",
    .options = {trace_options},
    .examples = "passbench trace info walk.csv\n"
                "passbench trace info recording.csv --axes unreal\n",
    .run = run,
};
