#include "match/frame/frame.h"

#include "map/walls.h"
#include "sim/actions.h"
#include "sim/agents.h"
#include "sim/body/limbs.h"
#include "sim/combat/danger.h"
#include "sim/combat/projectiles.h"
#include "sim/contagion/carriers.h"
#include "sim/meters.h"
#include "sim/steering/anchors.h"
#include "sim/steering/steering.h"

// Free anchors only clutter a crowd.
enum { FREE_ANCHOR_AGENTS = 24 };
// Among more, finding the body that would stop each shot costs more than anybody could see.
enum { STOPPED_LANE_AGENTS = 300 };
// For how long after its brain last read the input an agent counts as being played.
enum { PLAYED_TICKS = 2 * TICKS_PER_SECOND };

// Further than this in one tick, in metres, an agent was teleported.
static const double JUMP = 3;
// How much of a field of view without a range is drawn, in metres.
static const double VIEW_SHOWN = 8;

static void set_progress(Pose *pose, Tick now, Tick start, Tick end) {
    pose->progress_per_tick = end > start ? 1 / (double)(end - start) : 0;
    pose->progress = (double)(now - start) * pose->progress_per_tick;
    if (now <= end) return;
    // A start-up that is held shows as full, and gives nothing away.
    pose->progress = 1;
    pose->progress_per_tick = 0;
}

// One that has infected it comes before one that has not.
static void set_level(Pose *pose, const World *world, int slot) {
    for (int pathogen = 0; pathogen < world->outbreaks.count; pathogen++) {
        const Carrier *carrier = carrier_find(world, pathogen, slot);
        if (!carrier || carrier->infected + carrier->level <= pose->infected + pose->level) continue;
        pose->pathogen = pathogen;
        pose->level = carrier->level;
        pose->infected = carrier->infected;
        pose->infected_by = carrier->infected_by;
        pose->range = carrier->infected * outbreak_of(world, pathogen)->spec.range *
                      carrier_traits(world, pathogen, slot).virulence;
    }
}

// To half a metre a second.
static Vec2 roughly(Vec2 velocity) {
    return vec(int_floor(velocity.x * 2 + 0.5) / 2.0, int_floor(velocity.y * 2 + 0.5) / 2.0);
}

void frame_capture_pose(Pose *pose, const World *world, int slot) {
    const Agent *agent = agent_at(world, slot);
    const Acting *acting = acting_at(world, slot);
    *pose = (Pose){.id = agent->id,
                   .robot = agent->robot,
                   .team = agent->team,
                   .action = acting->action,
                   .at = disc_at(world, slot)->position,
                   .heading = agent->heading,
                   .velocity = roughly(disc_at(world, slot)->velocity),
                   .radius = disc_at(world, slot)->radius,
                   .health = agent->health,
                   .full_health = greater(agent->health, agent_full_health(world, slot)),
                   .height = disc_at(world, slot)->height,
                   .head_yaw = head_at(world, slot)->yaw.angle,
                   .head_pitch = head_at(world, slot)->pitch.angle,
                   .has_neck = robot_at(world, slot)->has_neck,
                   .invulnerable = phase_rules(world, slot) && phase_rules(world, slot)->invulnerable,
                   .striking = limb_of(world, slot) != NULL,
                   .phase = agent_phase(world, slot),
                   .committed = acting->action != NO_ACTION && !rules_of(world, acting)->interruptible,
                   .alarmed = danger_of(world, slot, &(Attack){.hit = NULL}),
                   .blocked = steering_is_blocked(world, slot),
                   .target = agent->target.id};
    memcpy(pose->overlays, overlays_at(world, slot)->names, sizeof pose->overlays);
    memcpy(pose->state, agent->state, sizeof pose->state);
    set_level(pose, world, slot);
    if (acting->action != NO_ACTION) pose->animation = animation_of(world, slot);
    if (pose->phase == PHASE_STARTUP)
        set_progress(pose, world->clock, acting->started_at, acting->climax_at - acting->held);
    if (pose->phase == PHASE_CLIMAX) set_progress(pose, world->clock, acting->climax_at, acting->recovery_at);
    if (pose->phase == PHASE_RECOVERY) set_progress(pose, world->clock, acting->recovery_at, acting->free_at);
}

// NULL if there is nothing to show.
static Shape *add_shape_of(Frame *frame, const World *world, const Attack *attack) {
    const HitSpec *hit = attack->hit;
    double fade = greater(0, (double)(world->clock - attack->recovery_at) / HITBOX_LINGER_TICKS);
    if (fade >= 1 || (hit->shot.speed > 0 && world->clock >= attack->climax_at)) return NULL;
    bool is_lane = hit->shot.speed > 0 && hit->width > 0 && world->roster.count <= STOPPED_LANE_AGENTS;
    LIST_PUSH(frame->shapes,
              (Shape){.kind = world->clock < attack->climax_at ? SHAPE_DANGER_BOX : SHAPE_HITBOX,
                      .owner = attack->hazard ? 0 : attack->source.id,
                      .reach = is_lane ? projectile_flight(world, attack) : hit->reach,
                      .arc = hit->arc.degrees,
                      .width = hit->width,
                      .low = isfinite(hit->height),
                      .unblockable = hit->unblockable,
                      .lasts = hit->every > 0,
                      .helps = hit->helps,
                      .fade = fade});
    return &LIST_LAST(frame->shapes);
}

static void add_attack(Frame *frame, const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    if (acting->action == NO_ACTION || !rules_of(world, acting)->hits) return;
    Attack attack = attack_of(world, slot);
    if (!attack.hit->at_target) add_shape_of(frame, world, &attack);
}

static void add_hazard(Frame *frame, const World *world, Hazard *hazard) {
    Attack attack = attack_of_hazard(hazard);
    Shape *shape = add_shape_of(frame, world, &attack);
    if (!shape) return;
    shape->offset = hazard->at;
    shape->heading = hazard->heading;
    shape->team = hazard->team;
    double warning = greater((double)(attack.expected_at - hazard->started_at), 1);
    shape->progress = lesser((double)(world->clock - hazard->started_at) / warning, 1);
}

static void add_meters(Frame *frame, const World *world, int slot) {
    const RobotSpec *robot = robot_at(world, slot);
    for (const MeterSpec *meter = robot->meters; meter < robot->meters + robot->meter_count; meter++) {
        FrameMeter shown = {agent_at(world, slot)->id, "", meter_value(world, slot, meter), meter->most,
                            meter->color};
        memcpy(shown.name, meter->name, sizeof shown.name);
        LIST_PUSH(frame->meters, shown);
    }
}

static void add_stance(Frame *frame, const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    const RobotSpec *robot = robot_at(world, slot);
    uint32_t id = agent_at(world, slot)->id;
    if (agent_phase(world, slot) == PHASE_CLIMAX && rules_of(world, acting)->guards)
        LIST_PUSH(frame->shapes, (Shape){.kind = SHAPE_GUARD,
                                         .owner = id,
                                         .arc = rules_of(world, acting)->guard.arc.degrees,
                                         .parries = world->clock - acting->climax_at <
                                                    rules_of(world, acting)->guard.parry});
    if (robot->has_senses && !agent_lives(world, agent_at(world, slot)->target))
        LIST_PUSH(frame->shapes, (Shape){.kind = SHAPE_VIEW,
                                         .owner = id,
                                         .reach = lesser(robot->sight, VIEW_SHOWN),
                                         .arc = robot->view.degrees});
    if (limb_of(world, slot))
        LIST_PUSH(frame->limbs,
                  (FrameLimb){id, limb_of(world, slot)->foot, limb_pose(world, slot, (double)world->clock),
                              limb_pose(world, slot, (double)world->clock - 1)});
}

static void capture_shots(Frame *frame, const World *world) {
    LIST_RESIZE(frame->shots, world->projectiles.count);
    for (int i = 0; i < frame->shots.count; i++) {
        const Projectile *shot = &world->projectiles.items[i];
        frame->shots.items[i] =
            (FrameShot){shot->at, vec_scale(shot->heading, shot->hit.shot.speed / TICKS_PER_SECOND),
                        shot->hit.shot.radius, shot->team};
    }
}

static bool is_on_floor(const World *world, DrawingPoint point) {
    Vec2 from = agent_exists(world, point.agent) ? disc_at(world, point.agent.slot)->position : vec(0, 0);
    return !world->map || walls_fit(world->map, vec_add(from, point.at), 0.01);
}

static bool is_hidden(const World *world, const Drawing *drawing) {
    if (drawing->tint.id && !agent_exists(world, drawing->tint)) return true;
    return drawing->on_floor && !(is_on_floor(world, drawing->from) &&
                                  (drawing->kind != DRAWING_LINE || is_on_floor(world, drawing->to)));
}

static void capture_drawings(Frame *frame, const World *world) {
    frame->drawings.count = 0;
    for (int i = 0; i < world->drawings.count; i++) {
        const Drawing *drawing = &world->drawings.items[i];
        bool has_team = agent_exists(world, drawing->tint);
        if (is_hidden(world, drawing)) continue;
        FrameDrawing shown = {.kind = drawing->kind,
                              .from_agent = drawing->from.agent.id,
                              .to_agent = drawing->to.agent.id,
                              .only_for = drawing->only_for.id,
                              .from = drawing->from.at,
                              .to = drawing->to.at,
                              .amount = drawing->amount,
                              .limit = drawing->limit,
                              .filled = drawing->filled,
                              .has_team = has_team,
                              .team = has_team ? agent_at(world, drawing->tint.slot)->team : NO_TEAM,
                              .rgba = drawing->rgba};
        memcpy(shown.text, drawing->text, sizeof shown.text);
        LIST_PUSH(frame->drawings, shown);
    }
}

static void capture_contagion(Frame *frame, const World *world) {
    LIST_RESIZE(frame->pathogens, world->outbreaks.count);
    for (int i = 0; i < frame->pathogens.count; i++) {
        const Outbreak *outbreak = outbreak_of(world, i);
        frame->pathogens.items[i] =
            (FramePathogen){outbreak->spec.name, outbreak->spec.color, outbreak->carriers.count > 0,
                            census_count_infected(world, i)};
    }
    frame->emitters.count = 0;
    for (int i = 0; i < world->emitters.count; i++) {
        const Emitter *emitter = &world->emitters.items[i];
        double range = outbreak_of(world, emitter->pathogen)->spec.range * emitter->virulence;
        if (emitter->ends >= world->tick)
            LIST_PUSH(frame->emitters, (FrameEmitter){emitter->pathogen, emitter->at, range});
    }
}

static void add_free_anchors(Frame *frame, const World *world, int target, int layer, double radius) {
    for (int index = 0; index < robot_at(world, target)->rings[layer].points; index++) {
        Vec2 at = anchor_position(world, target, layer, index, radius);
        if (anchoring_at(world, target)->taken[layer] >> (unsigned)index & 1U) continue;
        if (!anchor_is_usable(world, target, at, radius)) continue;
        LIST_PUSH(frame->shapes, (Shape){.kind = SHAPE_FREE_ANCHOR,
                                         .owner = agent_at(world, target)->id,
                                         .offset = vec_sub(at, disc_at(world, target)->position)});
    }
}

// The holder of a ring's first taken point also brings the rest of that ring.
static void add_anchors(Frame *frame, const World *world, int slot) {
    if (!anchor_is_held(world, slot)) return;
    const Anchoring *held = anchoring_at(world, slot);
    int target = held->target.slot;
    LIST_PUSH(frame->shapes, (Shape){.kind = SHAPE_HELD_ANCHOR,
                                     .owner = held->target.id,
                                     .holder = agent_at(world, slot)->id,
                                     .offset = vec_sub(anchor_held_position(world, slot),
                                                       disc_at(world, target)->position)});
    uint64_t earlier = ((uint64_t)1 << (unsigned)held->index) - 1;
    if (world->roster.count <= FREE_ANCHOR_AGENTS &&
        !(anchoring_at(world, target)->taken[held->layer] & earlier))
        add_free_anchors(frame, world, target, held->layer, disc_at(world, slot)->radius);
}

static void capture_names(Frame *frame, const World *world) {
    LIST_COPY(frame->teams, world->teams);
    LIST_RESIZE(frame->robots, world->robot_specs.count);
    for (int i = 0; i < frame->robots.count; i++)
        frame->robots.items[i] =
            (FrameRobot){world->robot_specs.items[i].name, world->robot_specs.items[i].color,
                         world->robot_specs.items[i].look};
    LIST_RESIZE(frame->actions, world->action_specs.count);
    for (int i = 0; i < frame->actions.count; i++)
        frame->actions.items[i] = world->action_specs.items[i].name;
}

static void capture_events(Frame *frame, const Journal *journal) {
    frame->events.count = 0;
    for (int age = JOURNAL_SIZE - 1; age >= 0; age--) {
        const JournalEntry *entry = journal_recent(journal, age);
        if (entry && frame->tick - entry->tick <= FRAME_EVENT_TICKS) LIST_PUSH(frame->events, *entry);
    }
}

// Whoever is being played, or failing that could be, since a model player reads no input.
static uint32_t hero_of(const Frame *frame, const World *world, const Stage *stage) {
    if (world->tick - stage->played_at <= PLAYED_TICKS && frame_find(frame, stage->played))
        return stage->played;
    for (int i = 0; i < frame->poses.count; i++)
        if (world->robot_specs.items[frame->poses.items[i].robot].has_controls)
            return frame->poses.items[i].id;
    return 0;
}

void frame_capture(Frame *frame, const Match *match) {
    const World *world = match_world(match);
    const Stage *stage = match_stage(match);
    frame->scenario = stage->name;
    frame->seed = world->seed;
    frame->tick = world->tick;
    frame->map = world->map;
    frame->artworks = &match_options(match)->script.host.sources->artworks;
    frame->underlay = stage->underlay;
    frame->is_test = stage->is_test;
    frame->over = match_state(match)->over && match_state(match)->ending != ENDING_TIME;
    frame->decided = world_is_decided(world, &frame->winner) && (stage->returned || stage->finished);
    if (stage->winner != NO_TEAM) frame->winner = stage->winner;
    capture_names(frame, world);
    capture_events(frame, &match_state(match)->journal);
    capture_shots(frame, world);
    capture_drawings(frame, world);
    capture_contagion(frame, world);
    frame->census = match_state(match)->census;
    frame->legend = world->legend;
    string_copy(frame->keymap.text, sizeof frame->keymap.text, stage->keymap.text);
    frame->wants_input = stage->wants_input;
    frame->featured = world->featured.id;
    frame->poses.count = frame->shapes.count = frame->limbs.count = frame->meters.count = 0;
    for (int i = 0; i < world->hazards.count; i++)
        add_hazard(frame, world, &world->hazards.items[i]);
    LIST_RESERVE(frame->poses, world->roster.count);
    for (int i = 0; i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        if (!agent_at(world, slot)->alive) continue;
        frame_capture_pose(&frame->poses.items[frame->poses.count++], world, slot);
        add_attack(frame, world, slot);
        add_stance(frame, world, slot);
        add_anchors(frame, world, slot);
        add_meters(frame, world, slot);
    }
    frame->hero = hero_of(frame, world, stage);
}

static void blend_pose(Pose *pose, const Pose *before, double share) {
    if (vec_distance(before->at, pose->at) > JUMP) return;
    pose->at = vec_lerp(before->at, pose->at, share);
    pose->heading = vec_unit(vec_lerp(before->heading, pose->heading, share), pose->heading);
    pose->height += (before->height - pose->height) * (1 - share);
    pose->head_yaw += (before->head_yaw - pose->head_yaw) * (1 - share);
    pose->head_pitch += (before->head_pitch - pose->head_pitch) * (1 - share);
    pose->progress = greater(0, pose->progress - (1 - share) * pose->progress_per_tick);
}

static void blend_limbs_and_shots(Frame *frame, double share) {
    for (int i = 0; i < frame->limbs.count; i++) {
        FrameLimb *limb = &frame->limbs.items[i];
        limb->bones.joint = vec3_lerp(limb->tick_before.joint, limb->bones.joint, share);
        limb->bones.tip = vec3_lerp(limb->tick_before.tip, limb->bones.tip, share);
    }
    for (int i = 0; i < frame->shots.count; i++)
        frame->shots.items[i].at =
            vec_along(frame->shots.items[i].at, frame->shots.items[i].stride, share - 1);
}

#define EACH_LIST(DO)                                                                                        \
    DO(robots), DO(actions), DO(teams), DO(poses), DO(shapes), DO(meters), DO(limbs), DO(shots),             \
        DO(drawings), DO(pathogens), DO(emitters), DO(events)

void frame_copy(Frame *to, const Frame *from) {
    Frame own = *to;
    *to = *from;
#define COPY_INTO_OWN(list) (LIST_COPY(own.list, from->list), to->list = own.list)
    EACH_LIST(COPY_INTO_OWN);
}

void frame_blend(Frame *out, const Frame *before, const Frame *after, double share) {
    frame_copy(out, after);
    blend_limbs_and_shots(out, share);
    for (int i = 0, old = 0; i < out->poses.count && old < before->poses.count;) {
        uint32_t id = out->poses.items[i].id, old_id = before->poses.items[old].id;
        if (id == old_id) blend_pose(&out->poses.items[i], &before->poses.items[old], share);
        i += id <= old_id;
        old += old_id <= id;
    }
}

// Ids go up by at least one from pose to pose, which leaves few places to look in a crowd that has lost few.
const Pose *frame_find(const Frame *frame, uint32_t id) {
    const Pose *poses = frame->poses.items;
    int64_t last = frame->poses.count - 1;
    if (last < 0) return NULL;
    int64_t low = last - ((int64_t)poses[last].id - id), high = (int64_t)id - poses[0].id;
    for (low = low > 0 ? low : 0, high = high < last ? high : last; low <= high;) {
        int64_t middle = (low + high) / 2;
        if (poses[middle].id == id) return &poses[middle];
        if (poses[middle].id < id)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return NULL;
}

Span frame_meters_of(const Frame *frame, uint32_t id) {
    Span span = {0, frame->meters.count};
    while (span.first < span.end) {
        int middle = (span.first + span.end) / 2;
        span = frame->meters.items[middle].owner < id ? (Span){middle + 1, span.end}
                                                      : (Span){span.first, middle};
    }
    while (span.end < frame->meters.count && frame->meters.items[span.end].owner == id)
        span.end++;
    return span;
}

void frame_free(Frame *frame) {
#define FREE(list) LIST_FREE(frame->list)
    EACH_LIST(FREE);
}
