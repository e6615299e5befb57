// How a figure stands at one moment, as seen from above. Lengths are in body radii from its centre, with x
// forward and y to the right, and angles are in degrees clockwise from forward.
#pragma once

#include "view/render/wardrobe.h"

typedef struct {
    Vec2 at;
    double angle;   // of what it holds
    double stretch; // which is drawn longer by this share, to reach the edge of the hitbox
} Hand;

typedef struct {
    Vec2 lean;
    double twist;  // of the shoulders
    double crouch; // the share by which the body and head are drawn smaller
    Vec2 head;     // from the body
    double head_turn;
    Hand hands[2]; // right, left
    Vec2 feet[2];
} Stance;

// `now` is in ticks.
Stance stance_of(const Pose *pose, const Look *look, double now);
// Of one who is falling backwards, `share` of the way to the ground.
Stance stance_of_fallen(const Look *look, double share);
