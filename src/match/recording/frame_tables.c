#include "match/recording/frame_tables.h"

#include <stddef.h>

#define COLUMN(kind, name, member, words)                                                                    \
    { name, kind, offsetof(ROW, member), sizeof((ROW *)0)->member, words }
#define INT(member) COLUMN(COLUMN_INT, #member, member, NULL)
#define ID(member) COLUMN(COLUMN_ID, #member, member, NULL)
#define LONG(member) COLUMN(COLUMN_LONG, #member, member, NULL)
#define FLAG(member) COLUMN(COLUMN_FLAG, #member, member, NULL)
#define REAL(member) COLUMN(COLUMN_REAL, #member, member, NULL)
#define TEXT(member) COLUMN(COLUMN_TEXT, #member, member, NULL)
#define WORD(member, words) COLUMN(COLUMN_WORD, #member, member, words)
#define VEC2(member) REAL(member.x), REAL(member.y)
#define VEC3(member) VEC2(member), REAL(member.z)
#define BONES(member) VEC3(member.root), VEC3(member.joint), VEC3(member.tip)
#define PARTY(member) ID(member.id), INT(member.robot), INT(member.team), VEC2(member.at), REAL(member.radius)

static const char *const SHAPE_NAMES[] = {"danger_box",  "hitbox",      "guard", "view",
                                          "free_anchor", "held_anchor", NULL};

// clang-format off
#define ROW Frame
static const FrameColumn HEAD[] = {
    TEXT(scenario), LONG(seed), LONG(tick), FLAG(is_test), FLAG(decided), FLAG(over), ID(featured), INT(winner),
    VEC2(census.corner), REAL(census.cell), INT(census.samples), INT(census.doublings), ID(hero),
    ID(underlay.image), VEC2(underlay.corner), VEC2(underlay.size), {0}};
#undef ROW
#define ROW FrameRobot
static const FrameColumn ROBOTS[] = {TEXT(name), INT(color), ID(look), {0}};
#undef ROW
#define ROW Team
static const FrameColumn TEAMS[] = {TEXT(name), INT(spawned), INT(alive), INT(rank), {0}};
#undef ROW
#define ROW Pose
static const FrameColumn POSES[] = {
    VEC2(at), VEC2(heading), REAL(progress), REAL(progress_per_tick), WORD(phase, PHASE_NAMES),
    INT(action), FLAG(committed), FLAG(striking), REAL(head_yaw), REAL(head_pitch), REAL(level), REAL(health),
    REAL(height), ID(id), INT(robot), INT(team), REAL(radius), REAL(full_health), FLAG(has_neck),
    FLAG(invulnerable), FLAG(alarmed), FLAG(blocked), ID(target), INT(pathogen), REAL(range), FLAG(infected),
    ID(infected_by), TEXT(state), TEXT(overlays), VEC2(velocity), WORD(animation.kind, ANIMATION_NAMES),
    REAL(animation.reach), REAL(animation.arc), ID(animation.victim), {0}};
#undef ROW
#define ROW Shape
static const FrameColumn SHAPES[] = {
    VEC2(offset), REAL(fade), WORD(kind, SHAPE_NAMES), ID(owner), ID(holder), REAL(reach), REAL(arc), REAL(width),
    FLAG(low), FLAG(parries), FLAG(unblockable), FLAG(lasts), VEC2(heading), REAL(progress), INT(team),
    FLAG(helps), {0}};
#undef ROW
#define ROW FrameMeter
static const FrameColumn METERS[] = {REAL(value), ID(owner), TEXT(name), REAL(most), INT(color), {0}};
#undef ROW
#define ROW FrameLimb
static const FrameColumn LIMBS[] = {ID(owner), FLAG(foot), BONES(bones), BONES(tick_before), {0}};
#undef ROW
#define ROW FrameShot
static const FrameColumn SHOTS[] = {VEC2(at), VEC2(stride), REAL(radius), INT(team), {0}};
#undef ROW
#define ROW FrameDrawing
static const FrameColumn DRAWINGS[] = {
    VEC2(from), VEC2(to), REAL(amount), REAL(limit), WORD(kind, DRAWING_NAMES), ID(from_agent), ID(to_agent),
    FLAG(filled), FLAG(has_team), INT(team), ID(rgba), TEXT(text), ID(only_for), {0}};
#undef ROW
#define ROW FramePathogen
static const FrameColumn PATHOGENS[] = {TEXT(name), INT(color), FLAG(in_use), INT(infected), {0}};
#undef ROW
#define ROW FrameEmitter
static const FrameColumn EMITTERS[] = {INT(pathogen), VEC2(at), REAL(range), {0}};
#undef ROW
#define ROW JournalEntry
static const FrameColumn EVENTS[] = {
    WORD(kind, EVENT_NAMES), LONG(tick), PARTY(agent), PARTY(other), INT(action), REAL(amount), {0}};
// clang-format on

static const FrameColumn NAMES[] = {{"name", COLUMN_TEXT, 0, NAME_SIZE, NULL}, {0}};
static const FrameColumn COUNTS[] = {{"count", COLUMN_INT, 0, sizeof(int), NULL}, {0}};
static const FrameColumn SMALL_COUNTS[] = {{"count", COLUMN_SHORT, 0, sizeof(uint16_t), NULL}, {0}};

#define LISTED(member, columns, slides)                                                                      \
    { #member, columns, offsetof(Frame, member), sizeof *((Frame *)0)->member.items, 0, slides }
#define FIXED(member, columns, Cell)                                                                         \
    {                                                                                                        \
#member, columns, offsetof(Frame, member), sizeof(Cell),                                             \
            sizeof((Frame *)0)->member / (sizeof(Cell)), false                                               \
    }

const FrameTable FRAME_TABLES[] = {
    {"frame", HEAD, 0, offsetof(Frame, events), 1, false},
    LISTED(robots, ROBOTS, false),
    LISTED(actions, NAMES, false),
    LISTED(teams, TEAMS, false),
    LISTED(poses, POSES, false),
    LISTED(shapes, SHAPES, false),
    LISTED(meters, METERS, false),
    LISTED(limbs, LIMBS, false),
    LISTED(shots, SHOTS, false),
    LISTED(drawings, DRAWINGS, false),
    LISTED(pathogens, PATHOGENS, false),
    LISTED(emitters, EMITTERS, false),
    LISTED(events, EVENTS, true),
    FIXED(census.infections, SMALL_COUNTS, uint16_t),
    FIXED(census.population, COUNTS, int),
    FIXED(census.infected, COUNTS, int),
    {0},
};

static bool is_index(int index, int least, int count) {
    return index >= least && index < count;
}

static bool is_sound_pose(const Frame *frame, const Pose *pose) {
    return is_index(pose->robot, 0, frame->robots.count) &&
           is_index(pose->team, NO_TEAM, frame->teams.count) &&
           is_index(pose->action, NO_ACTION, frame->actions.count) &&
           is_index(pose->pathogen, 0, frame->pathogens.count + (pose->level <= 0 && !pose->infected)) &&
           pose->radius >= 0 && pose->radius <= WORLD_EXTENT && vec_length(pose->at) <= 4 * WORLD_EXTENT;
}

bool frame_is_sound(const Frame *frame) {
    bool sound = is_index(frame->winner, NO_TEAM, frame->teams.count) && frame->tick >= 0 &&
                 frame->tick <= UINT32_MAX && is_index(frame->census.samples, 0, CENSUS_SAMPLES + 1) &&
                 is_index(frame->census.doublings, 0, 40);
    for (int i = 0; sound && i < frame->poses.count; i++)
        sound = is_sound_pose(frame, &frame->poses.items[i]);
    for (int i = 0; sound && i < frame->emitters.count; i++)
        sound = is_index(frame->emitters.items[i].pathogen, 0, frame->pathogens.count);
    for (int i = 0; sound && i < frame->events.count; i++)
        sound = frame->events.items[i].tick >= 0 && frame->events.items[i].tick <= frame->tick;
    return sound;
}
