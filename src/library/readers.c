// What a game reads to draw and animate the fight. None of it runs Lua.
#include "base/maths.h"
#include "library/guest.h"
#include "sim/body/limbs.h"
#include "sim/body/turning.h"
#include "sim/motion/host_bodies.h"
#include "sim/steering/steering.h"
#include "sim/world/attack.h"
#include "sim/world/status.h"

_Static_assert((int)SPAR_STUNNED == (int)PHASE_STUNNED && (int)SPAR_NAME_SIZE == (int)NAME_SIZE,
               "as in the core");

static const char *action_name(const World *fight, int action) {
    return action == NO_ACTION ? "" : fight->action_specs.items[action].name.text;
}

static void read_motion(const World *fight, int slot, SparAgentState *state) {
    const Disc *disc = disc_at(fight, slot);
    Vec2 at = host_body_position(fight, slot);
    Vec2 wish = vec_scale(disc->host_moved ? host_body_of(fight, slot)->wish : disc->wish, TICKS_PER_SECOND);
    const Steering *steering = steering_at(fight, slot);
    state->has_goal = steering->mode == STEER_TO_POINT ||
                      (steering->mode >= STEER_TO_AGENT && agent_lives(fight, steering->subject));
    Vec2 goal = state->has_goal ? steering_goal(fight, slot) : at;
    state->x = at.x, state->y = at.y;
    state->vx = disc->velocity.x, state->vy = disc->velocity.y;
    state->wish_x = wish.x, state->wish_y = wish.y;
    state->goal_x = goal.x, state->goal_y = goal.y;
}

static void read_limb(const World *fight, int slot, SparAgentState *state) {
    Bones bones = limb_pose(fight, slot, (double)fight->clock);
    const Vec3 points[] = {bones.root, bones.joint, bones.tip};
    for (int i = 0; i < COUNT_OF(points); i++)
        state->limb[i] =
            (SparPoint){state->x + points[i].x, state->y + points[i].y, state->height + points[i].z};
}

bool spar_get_agent(SparWorld *world, SparAgent handle, SparAgentState *state) {
    if (state) *state = (SparAgentState){0};
    const World *fight = guest_fight(world);
    AgentRef found = fight ? guest_find(world, handle) : (AgentRef){0};
    if (!found.id || !state) return found.id != 0;
    const Agent *agent = agent_at(fight, found.slot);
    Pose pose;
    frame_capture_pose(&pose, fight, found.slot);
    *state =
        (SparAgentState){.facing = agent_facing(fight, found.slot),
                         .health = pose.health,
                         .radius = pose.radius,
                         .height = pose.height,
                         .full_health = pose.full_health,
                         .time_left = seconds_from_ticks(agent_ticks_left(fight, found.slot)),
                         .progress = pose.progress,
                         .head_yaw = pose.head_yaw,
                         .head_pitch = pose.head_pitch,
                         .target = guest_handle(world, agent_lives(fight, agent->target) ? pose.target : 0),
                         .phase = (SparPhase)pose.phase,
                         .has_limb = pose.striking};
    read_motion(fight, found.slot, state);
    if (state->has_limb) read_limb(fight, found.slot, state);
    string_copy(state->robot, SPAR_NAME_SIZE, robot_at(fight, found.slot)->name.text);
    string_copy(state->team, SPAR_NAME_SIZE,
                pose.team == NO_TEAM ? "" : team_of(fight, pose.team)->name.text);
    string_copy(state->action, SPAR_NAME_SIZE, action_name(fight, pose.action));
    string_copy(state->state, SPAR_NAME_SIZE, pose.state);
    return true;
}

SparAgent spar_handle(SparWorld *world, uint32_t id) {
    return world ? guest_handle(world, id) : (SparAgent){0};
}

static bool list_agents(SparWorld *world, void *unused) {
    (void)unused;
    const World *fight = match_world(world->match);
    world->agents.count = 0;
    for (int i = 0; i < fight->roster.count; i++) {
        const Agent *agent = agent_at(fight, fight->roster.items[i]);
        if (agent->alive) LIST_PUSH(world->agents, guest_handle(world, agent->id));
    }
    return true;
}

const SparAgent *spar_get_agents(SparWorld *world, int *count) {
    bool listed = guest_do(world, list_agents, NULL);
    if (count) *count = listed ? world->agents.count : 0;
    return listed ? world->agents.items : NULL;
}

static SparAttack *add_shape(SparWorld *world, const HitSpec *hit, Vec2 at, Vec2 heading, int action,
                             uint32_t id) {
    LIST_PUSH(world->attack_ids, id);
    LIST_PUSH(world->attacks, (SparAttack){.x = at.x,
                                           .y = at.y,
                                           .facing = vec_degrees(heading),
                                           .reach = hit->reach,
                                           .arc = hit->arc.degrees,
                                           .width = hit->width,
                                           .phase = SPAR_CLIMAX});
    SparAttack *shown = &LIST_LAST(world->attacks);
    string_copy(shown->action, SPAR_NAME_SIZE, action_name(match_world(world->match), action));
    return shown;
}

static void add_attack(SparWorld *world, Attack attack) {
    Tick now = match_world(world->match)->clock;
    // Once an attack fires, its shots stand for it.
    if (now >= attack.recovery_at || (attack.hit->shot.speed > 0 && now >= attack.climax_at)) return;
    SparAttack *shown =
        add_shape(world, attack.hit, attack.from, attack.heading, attack.action, attack.hazard);
    shown->source = guest_handle(world, attack.source.id);
    shown->phase = now < attack.climax_at ? SPAR_STARTUP : SPAR_CLIMAX;
    shown->time_left =
        seconds_from_ticks((now < attack.climax_at ? attack.climax_at : attack.recovery_at) - now);
}

static void add_shot(SparWorld *world, const Projectile *shot) {
    SparAttack *shown = add_shape(world, &shot->hit, shot->at, shot->heading, shot->action, shot->id);
    shown->source = guest_handle(world, shot->shooter.id);
    shown->reach = shot->range;
    shown->width = 2 * shot->hit.shot.radius;
    shown->time_left = shot->range / shot->hit.shot.speed;
    shown->is_shot = true;
}

static bool list_attacks(SparWorld *world, void *unused) {
    (void)unused;
    const World *fight = match_world(world->match);
    world->attacks.count = world->attack_ids.count = 0;
    for (int i = 0; i < fight->roster.count; i++) {
        int slot = fight->roster.items[i];
        const Acting *acting = acting_at(fight, slot);
        if (!agent_at(fight, slot)->alive || acting->action == NO_ACTION) continue;
        const ActionRules *rules = rules_of(fight, acting);
        if (rules->hits && !rules->hit.at_target) add_attack(world, attack_of(fight, slot));
    }
    for (int i = 0; i < fight->hazards.count; i++)
        add_attack(world, attack_of_hazard(&fight->hazards.items[i]));
    for (int i = 0; i < fight->projectiles.count; i++)
        add_shot(world, &fight->projectiles.items[i]);
    return true;
}

const SparAttack *spar_get_attacks(SparWorld *world, int *count) {
    bool listed = guest_do(world, list_attacks, NULL);
    if (count) *count = listed ? world->attacks.count : 0;
    return listed ? world->attacks.items : NULL;
}

uint32_t spar_attack_id(SparWorld *world, int index) {
    return world && index >= 0 && index < world->attack_ids.count ? world->attack_ids.items[index] : 0;
}
