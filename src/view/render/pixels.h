// Mixing one pixel's colour into another's.
#pragma once

#include <stdint.h>

#include "base/vec.h"

// `weight` runs from 0 to 256. Red and blue are far enough apart to be mixed in one multiplication.
static inline uint32_t blend(uint32_t under, uint32_t over, uint32_t weight) {
    uint32_t red_blue = (over & 0xff00ffU) * weight + (under & 0xff00ffU) * (256 - weight);
    uint32_t green = (over & 0xff00U) * weight + (under & 0xff00U) * (256 - weight);
    return (red_blue >> 8U & 0xff00ffU) | (green >> 8U & 0xff00U);
}

static inline uint32_t weight_of(double alpha) {
    return (uint32_t)(clamp(alpha, 0, 1) * 256.5);
}
