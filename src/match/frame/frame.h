// A picture of one moment as plain data: all that the view gets to see, so that watching changes nothing.
#pragma once

#include "match/frame/animations.h"
#include "match/match.h"
#include "sim/body/ik.h"

// How far back a frame's events go.
enum { FRAME_EVENT_TICKS = 75 };

typedef struct {
    uint32_t id;
    int robot, team, action; // into the frame's lists
    Vec2 at, heading;
    Vec2 velocity; // roughly, so that it seldom changes in a recording
    Animation animation;
    double radius, health, full_health, height, head_yaw, head_pitch;
    bool has_neck, invulnerable, striking;
    Phase phase;
    double progress, progress_per_tick; // through the phase, from 0 to 1
    bool committed;                     // its action cannot be interrupted
    bool alarmed;                       // it has noticed a danger
    bool blocked;                       // there is no way to where it is heading
    uint32_t target;
    int pathogen;        // the one that it has most of,
    double level, range; // and how far it transmits that; 0 unless it is infected
    bool infected;
    uint32_t infected_by;
    char state[LABEL_SIZE], overlays[LABEL_SIZE];
} Pose;

typedef enum {
    SHAPE_DANGER_BOX,
    SHAPE_HITBOX,
    SHAPE_GUARD,
    SHAPE_VIEW,
    SHAPE_FREE_ANCHOR,
    SHAPE_HELD_ANCHOR
} ShapeKind;

// It moves with the pose that owns it: an attack with the attacker, an anchor with the target. A hazard has
// no owner, and lies at `offset`.
typedef struct {
    ShapeKind kind;
    uint32_t owner, holder;
    Vec2 offset;
    double reach, arc, width; // a width above 0 makes it a box
    bool low, parries, unblockable, lasts, helps;
    double fade; // of a hitbox after its climax, from 0 to 1
    // Of a hazard, in place of its owner's.
    Vec2 heading;
    double progress;
    int team;
} Shape;

typedef struct {
    uint32_t owner;
    char name[METER_NAME_SIZE];
    double value, most;
    int32_t color; // -1 for none
} FrameMeter;

typedef struct {
    Name name;
    int32_t color; // -1 for none
    uint32_t look; // its key among the artworks, or 0
} FrameRobot;

// In the world's axes, from its owner's feet.
typedef struct {
    uint32_t owner;
    bool foot;
    Bones bones, tick_before;
} FrameLimb;

typedef struct {
    Vec2 at, stride;
    double radius;
    int team;
} FrameShot;

typedef struct {
    Name name;
    int32_t color; // -1 for none
    bool in_use;
    int infected;
} FramePathogen;

typedef struct {
    int pathogen;
    Vec2 at;
    double range;
} FrameEmitter;

// What a script drew. A point with an agent's id is measured from that agent.
typedef struct {
    DrawingKind kind;
    uint32_t from_agent, to_agent, only_for;
    Vec2 from, to;
    double amount, limit;
    bool filled, has_team;
    int team;
    uint32_t rgba;
    char text[DRAWING_TEXT_SIZE];
} FrameDrawing;

// All zeros is an empty frame.
typedef struct {
    Name scenario;
    int64_t seed;
    Tick tick;
    const Map *map;           // good until the match is reloaded or destroyed
    const Artworks *artworks; // likewise
    Underlay underlay;
    bool is_test, decided, over, wants_input;
    uint32_t featured, hero;
    Legend legend;
    Keymap keymap;
    int winner;
    LIST(FrameRobot) robots;
    LIST(Name) actions;
    LIST(Team) teams;
    LIST(Pose) poses; // in id order
    LIST(Shape) shapes;
    LIST(FrameMeter) meters; // in the order of their owners
    LIST(FrameLimb) limbs;
    LIST(FrameShot) shots;
    LIST(FrameDrawing) drawings;
    LIST(FramePathogen) pathogens;
    LIST(FrameEmitter) emitters;
    Census census;
    LIST(JournalEntry) events; // oldest first
} Frame;

void frame_capture_pose(Pose *pose, const World *world, int slot);
void frame_capture(Frame *frame, const Match *match);
void frame_copy(Frame *to, const Frame *from);
// The moment `share` of the way from one tick's frame to the next.
void frame_blend(Frame *out, const Frame *before, const Frame *after, double share);
// NULL if that agent is not in it.
const Pose *frame_find(const Frame *frame, uint32_t id);
// Where that agent's are in the frame's list.
Span frame_meters_of(const Frame *frame, uint32_t id);
void frame_free(Frame *frame);
