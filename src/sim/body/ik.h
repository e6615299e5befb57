// Two-bone inverse kinematics.
#pragma once

#include "base/vec3.h"

typedef struct {
    Vec3 root, joint, tip;
} Bones;

// Puts the tip on `target`, or as near as the bones allow on the line to it. The joint bends towards `pole`.
Bones ik_solve(Vec3 root, Vec3 target, double upper, double lower, Vec3 pole);
