#include "view/render/stances.h"

#include "base/maths.h"

enum { RIGHT, LEFT };

static const double ARM_MOST = 1.9;     // body radii from the centre that a hand reaches
static const double STRETCH_MOST = 0.6; // of a weapon
static const double STEP_LENGTH = 0.8;  // body radii that a foot goes ahead at a run
static const double RUN = 6;            // body radii a second

static double ease(double share) {
    share = clamp(share, 0, 1);
    return share * share * (3 - 2 * share);
}

static double between(double from, double to, double share) {
    return from + (to - from) * share;
}

static Stance blended(Stance from, Stance to, double share) {
    Stance stance = {vec_lerp(from.lean, to.lean, share), between(from.twist, to.twist, share),
                     between(from.crouch, to.crouch, share), vec_lerp(from.head, to.head, share),
                     .head_turn = between(from.head_turn, to.head_turn, share)};
    for (int side = RIGHT; side <= LEFT; side++) {
        const Hand *a = &from.hands[side], *b = &to.hands[side];
        stance.hands[side] = (Hand){vec_lerp(a->at, b->at, share), between(a->angle, b->angle, share),
                                    between(a->stretch, b->stretch, share)};
        stance.feet[side] = vec_lerp(from.feet[side], to.feet[side], share);
    }
    return stance;
}

static Grip grip_of(const Look *look, int side) {
    return look->parts[MOUNT_RIGHT + side].grip;
}

// A right hand's place, for either.
static void hold(Stance *stance, int side, Hand hand) {
    double sign = side == RIGHT ? 1 : -1;
    stance->hands[side] = (Hand){{hand.at.x, hand.at.y * sign}, hand.angle * sign, hand.stretch};
}

static Stance at_ease(const Look *look) {
    static const Hand BY_GRIP[] = {[GRIP_BARE] = {{0.6, 0.8}, 0, 0},
                                   [GRIP_WEAPON] = {{0.6, 0.9}, 8, 0},
                                   [GRIP_POLE] = {{0.35, 1}, 0, 0},
                                   [GRIP_AIMED] = {{0.9, 0.35}, -22, 0},
                                   [GRIP_SHIELD] = {{0.75, 0.7}, 35, 0}};
    Stance stance = {.head = {0.1, 0}, .feet = {{0.1, 0.35}, {0.1, -0.35}}};
    for (int side = RIGHT; side <= LEFT; side++)
        hold(&stance, side, BY_GRIP[grip_of(look, side)]);
    return stance;
}

// The hand from which the tip of what it holds lies at the edge of the hitbox, in that direction.
static Hand reaching(const Pose *pose, const Look *look, double degrees) {
    const Part *part = &look->parts[MOUNT_RIGHT];
    double reach = pose->animation.reach / greater(pose->radius, RADIUS_LEAST);
    double arm = clamp(reach - part->length, 1, ARM_MOST);
    bool stretches = part->grip == GRIP_WEAPON || part->grip == GRIP_POLE;
    return (Hand){vec_scale(vec_from_degrees(degrees), arm), degrees,
                  stretches ? clamp((reach - arm) / greater(part->length, 0.1) - 1, 0, STRETCH_MOST) : 0};
}

// `share` of the way across the hitbox, from right to left.
static Stance swinging(Stance stance, const Pose *pose, const Look *look, double share) {
    double degrees = (0.5 - share) * pose->animation.arc;
    stance.hands[RIGHT] = reaching(pose, look, degrees);
    stance.twist = degrees * (pose->animation.arc > 200 ? 1 : 0.6) - 25;
    stance.lean = vec(0.2, 0);
    return stance;
}

static bool aims(const Pose *pose, const Look *look) {
    return pose->animation.kind == ANIMATION_SHOOT && grip_of(look, RIGHT) == GRIP_AIMED;
}

static Stance guarding(Stance stance, const Look *look) {
    stance.crouch = 0.08;
    stance.lean = vec(-0.15, 0);
    hold(&stance, RIGHT, (Hand){{0.95, 0.3}, 0, 0});
    hold(&stance, LEFT, (Hand){{0.95, 0.3}, 0, 0});
    for (int side = RIGHT; side <= LEFT; side++) {
        if (grip_of(look, side) != GRIP_SHIELD) continue;
        hold(&stance, side, (Hand){{1, 0}, 0, 0});
        hold(&stance, 1 - side, (Hand){{0, 1.05}, 0, 0});
        return stance;
    }
    if (grip_of(look, RIGHT) != GRIP_BARE) hold(&stance, RIGHT, (Hand){{0.95, 0.8}, -85, 0});
    return stance;
}

// At the end of the start-up.
static Stance drawn_back(Stance stance, const Pose *pose, const Look *look) {
    if (pose->animation.kind == ANIMATION_GUARD) return guarding(stance, look);
    if (pose->animation.kind == ANIMATION_CAST) {
        for (int side = RIGHT; side <= LEFT; side++)
            hold(&stance, side, (Hand){{0.75, 1.45}, 40, 0});
        stance.head = vec(-0.15, 0);
    } else if (aims(pose, look)) {
        stance.hands[RIGHT] = (Hand){{1.45, 0.05}, 0, 0};
        stance.hands[LEFT] = (Hand){{0.4, -0.15}, 0, 0};
        stance.twist = -35;
    } else {
        bool swings = pose->animation.kind == ANIMATION_SWING;
        stance.hands[RIGHT] = swings ? (Hand){{-0.55, 1.25}, 140, 0} : (Hand){{-1, 0.95}, -8, 0};
        stance.twist = 45;
        stance.lean = vec(-0.2, 0);
    }
    return stance;
}

static Stance striking(Stance stance, const Pose *pose, const Look *look, double share) {
    AnimationKind kind = pose->animation.kind;
    if (kind == ANIMATION_SWING) return swinging(stance, pose, look, share);
    if (kind == ANIMATION_GUARD || aims(pose, look)) return drawn_back(stance, pose, look);
    stance.lean = vec(0.25, 0);
    if (kind == ANIMATION_CAST) {
        for (int side = RIGHT; side <= LEFT; side++)
            hold(&stance, side, (Hand){{1.5, 0.5}, 0, 0});
        return stance;
    }
    stance.hands[RIGHT] = kind == ANIMATION_THRUST ? reaching(pose, look, 0) : (Hand){{ARM_MOST, 0.2}, 0, 0};
    stance.twist = -40;
    return stance;
}

// The weapon hangs where the blow left it, and is brought back only as the recovery ends.
static Stance recovering(Stance rest, const Pose *pose, const Look *look) {
    Stance struck = striking(rest, pose, look, 1);
    if (pose->animation.arc > 200 && pose->animation.kind == ANIMATION_SWING) {
        struck.twist = 0;
        struck.hands[RIGHT] = (Hand){{-0.3, 1.2}, 110, 0};
    }
    Stance spent = struck;
    spent.hands[RIGHT].at = vec_scale(spent.hands[RIGHT].at, 0.8);
    spent.hands[RIGHT].stretch = -0.2;
    spent.head = vec(0.35, 0);
    return blended(blended(struck, spent, ease(pose->progress * 4)), rest, ease(pose->progress * 3 - 2));
}

static Stance attacking(Stance rest, const Pose *pose, const Look *look) {
    // Most of the wind-up comes early, so that it can be read for as long as possible.
    if (pose->phase == PHASE_STARTUP)
        return blended(rest, drawn_back(rest, pose, look), ease(sqrt(fabs(pose->progress)) * 1.3));
    if (pose->phase == PHASE_CLIMAX) return striking(rest, pose, look, clamp(pose->progress * 1.2, 0, 1));
    return recovering(rest, pose, look);
}

static Stance dodging(Stance stance, Vec2 way) {
    stance.crouch = 0.25;
    stance.lean = vec_scale(way, 0.3);
    stance.head = vec_scale(way, 0.3);
    for (int side = RIGHT; side <= LEFT; side++) {
        hold(&stance, side, (Hand){{0.2, 0.5}, 150, 0});
        stance.feet[side] = vec_along(stance.feet[side], way, -1);
    }
    return stance;
}

static Stance reeling(Stance stance, double now) {
    double sway = maths_sin(now * 0.25);
    stance.lean = vec(-0.3, 0.1 * sway);
    stance.twist = 14 * sway;
    stance.head = vec(-0.3, -0.15 * sway);
    for (int side = RIGHT; side <= LEFT; side++) {
        hold(&stance, side, (Hand){{-0.2, 1.5}, 100, -0.2});
        stance.feet[side].x = 0.6;
    }
    return stance;
}

// A frame knows no past, so the pace is the body's own, and only the length of a step shows its speed.
static void step(Stance *stance, const Pose *pose, Vec2 pace, double now) {
    double swing = maths_sin(now * 0.15 / sqrt(greater(pose->radius, 0.1)) + pose->id);
    double stride = lesser(vec_length(pace) / RUN, 1) * swing;
    Vec2 ahead = vec_scale(vec_unit(pace, vec(1, 0)), STEP_LENGTH * stride);
    stance->feet[RIGHT] = vec_add(stance->feet[RIGHT], ahead);
    stance->feet[LEFT] = vec_sub(stance->feet[LEFT], ahead);
    stance->twist += 7 * stride;
    stance->hands[RIGHT].at.x -= 0.15 * stride;
    stance->hands[LEFT].at.x += 0.15 * stride;
}

Stance stance_of(const Pose *pose, const Look *look, double now) {
    Vec2 pace =
        vec_scale(vec(vec_dot(pose->velocity, pose->heading), vec_cross(pose->heading, pose->velocity)),
                  1 / greater(pose->radius, RADIUS_LEAST));
    Stance stance = at_ease(look);
    if (pose->phase == PHASE_STUNNED) {
        stance = reeling(stance, now);
    } else if (pose->animation.kind == ANIMATION_DODGE && pose->phase == PHASE_CLIMAX) {
        stance = dodging(stance, vec_unit(pace, vec(-1, 0)));
    } else {
        if (pose->height <= 0) step(&stance, pose, pace, now);
        bool is_posed = pose->animation.kind != ANIMATION_NONE && pose->animation.kind != ANIMATION_DODGE;
        // A limb with keys of its own takes the place of the animation.
        if (is_posed && !pose->striking) stance = attacking(stance, pose, look);
    }
    stance.head_turn += pose->head_yaw;
    stance.head =
        vec_along(stance.head, vec_from_degrees(pose->head_yaw), -0.6 * vec_from_degrees(pose->head_pitch).y);
    return stance;
}

Stance stance_of_fallen(const Look *look, double share) {
    Stance fallen = {.lean = {-0.8, 0},
                     .head = {-0.85, 0},
                     .head_turn = 70,
                     .hands = {{{-1.3, 1.7}, 120, 0}, {{-0.5, -1.8}, -60, 0}},
                     .feet = {{1.1, 0.65}, {0.9, -0.55}}};
    return blended(at_ease(look), fallen, ease(share));
}
