#include "bench/base/build_id.h"

const char build_id[] =
#include "build_id.inc"
    ;
