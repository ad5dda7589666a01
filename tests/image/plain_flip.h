/* FLIP as the paper states it, for one pixel: whole 2D filters, doubles and libm. It shares nothing with ours. */
#pragma once

#include "bench/image/image.h"

double plain_flip(Image reference, Image test, double ppd, int x, int y);
