// The figure that stands on a disc: where its head and joints are, as (forward, right, up) from its feet.
// These are for a radius of 0.4 m, and grow with it.
#pragma once

#include "base/vec3.h"

#define FIGURE_RADIUS 0.4
#define FIGURE_HEAD_RADIUS 0.16

// The head sits ahead of the neck, which is why a blow from the side turns it.
static const Vec3 FIGURE_NECK = {-0.03, 0, 1.5}, FIGURE_HEAD = {0.05, 0, 1.66};
static const Vec3 FIGURE_SHOULDER = {0.05, 0.28, 1.4}, FIGURE_HIP = {0, 0.15, 0.9};
