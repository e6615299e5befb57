// Keyframes over an action's phases.
#pragma once

#include "sim/world/agent.h"

// Where a tick, which may be fractional, falls in the running action: from 0 at its start to 3 at its end.
double keys_time(const Acting *acting, double tick);
// Straight between keys, and level before the first and after the last. Zero with no keys.
Vec3 keys_sample(const PoseKey *keys, Span span, double time);
