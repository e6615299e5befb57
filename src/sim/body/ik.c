#include "sim/body/ik.h"

// The part of `pole` at right angles to `axis`; any such direction if the two are in line.
static Vec3 bend_direction(Vec3 axis, Vec3 pole) {
    Vec3 any = fabs(axis.z) < 0.9 ? (Vec3){0, 0, -1} : (Vec3){1, 0, 0};
    Vec3 fallback = vec3_unit(vec3_along(any, axis, -vec3_dot(any, axis)), any);
    Vec3 across = vec3_along(pole, axis, -vec3_dot(pole, axis));
    return vec3_length(across) > 1e-4 ? vec3_unit(across, fallback) : fallback;
}

Bones ik_solve(Vec3 root, Vec3 target, double upper, double lower, Vec3 pole) {
    Vec3 offset = vec3_sub(target, root), axis = vec3_unit(offset, (Vec3){1, 0, 0});
    double span = clamp(vec3_length(offset), fabs(upper - lower), upper + lower);
    // The law of cosines gives how far along the axis the joint lies, and Pythagoras how far off it.
    double along = span > 1e-9 ? (upper * upper - lower * lower + span * span) / (2 * span) : 0;
    double off = sqrt(greater(0, upper * upper - along * along));
    Vec3 joint = vec3_along(vec3_along(root, axis, along), bend_direction(axis, pole), off);
    return (Bones){root, joint, vec3_along(root, axis, span)};
}
