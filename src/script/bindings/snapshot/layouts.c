#include "script/bindings/snapshot/layouts.h"

#include "script/bindings/handles.h"
#include "sim/minds.h"
#include "sim/tempo.h"
#include "sim/world/sides.h"

#define WHOLE(least, most) MEMBER_WHOLE, .low = (least), .high = (most)
#define INT64 WHOLE(-AMOUNT_MOST, AMOUNT_MOST)
#define UINT32 WHOLE(0, UINT32_MAX)
#define COUNT WHOLE(0, 1e9)
#define TIME INT64, .is_time = true
#define SHORT_TIME UINT32, .is_time = true
#define TIME_OR_NEVER WHOLE(0, AMOUNT_MOST), .is_time = true
#define NUMBER MEMBER_NUMBER, .low = -AMOUNT_MOST, .high = AMOUNT_MOST
#define NUMBER_OR_ENDLESS MEMBER_NUMBER, .low = -INFINITY, .high = INFINITY
#define NUMBER_OR_NONE NUMBER, .may_be_nan = true
#define AMOUNT MEMBER_NUMBER, .high = AMOUNT_MOST
#define COORDINATE MEMBER_NUMBER, .low = -WORLD_EXTENT, .high = WORLD_EXTENT

static const char *const MODES[] = {"none", "along", "to_point", "to_agent", "to_anchor", NULL};
static const char *const FACES[] = {"travel", "agent", "fixed", NULL};

const Member AGENT_LAYOUT[] = {
    MEMBER_OF(Agent, "health", health, AMOUNT),
    MEMBER_OF(Agent, "times_hurt", times_hurt, UINT32),
    MEMBER_OF(Agent, "heading", heading, MEMBER_POINT),
    MEMBER_OF(Agent, "aim", aim, MEMBER_POINT),
    MEMBER_OF(Agent, "given_facing", given_facing, NUMBER_OR_NONE),
    MEMBER_OF(Agent, "attacker", attacker, MEMBER_AGENT),
    MEMBER_OF(Agent, "random", random, MEMBER_STREAM),
    {0},
};

const Member DISC_LAYOUT[] = {
    MEMBER_OF(Disc, "velocity", velocity, MEMBER_POINT),
    MEMBER_OF(Disc, "height", height, AMOUNT),
    MEMBER_OF(Disc, "climb", climb, NUMBER),
    MEMBER_OF(Disc, "wish", wish, MEMBER_POINT),
    MEMBER_OF(Disc, "course", course, MEMBER_POINT),
    MEMBER_OF(Disc, "obstacle", obstacle, MEMBER_POINT),
    MEMBER_OF(Disc, "squeeze", squeeze, NUMBER),
    MEMBER_OF(Disc, "held_up", held_up, AMOUNT),
    MEMBER_OF(Disc, "pressed", pressed, MEMBER_FLAG),
    MEMBER_OF(Disc, "side", side, WHOLE(-1, 1)),
    MEMBER_OF(Disc, "insists", insists, MEMBER_FLAG),
    {0},
};

const Member HEAD_LAYOUT[] = {
    MEMBER_OF(Head, "yaw", yaw.angle, NUMBER),
    MEMBER_OF(Head, "yaw_rate", yaw.rate, NUMBER),
    MEMBER_OF(Head, "pitch", pitch.angle, NUMBER),
    MEMBER_OF(Head, "pitch_rate", pitch.rate, NUMBER),
    {0},
};

const Member MIND_LAYOUT[] = {
    MEMBER_OF(Mind, "reasons", wakes, MEMBER_CHOICES, .names = WAKE_NAMES),
    MEMBER_OF(Mind, "alarm", alarm, SHORT_TIME),
    MEMBER_OF(Mind, "next_at", next_think, TIME_OR_NEVER),
    {0},
};

const Member WITNESSED_LAYOUT[] = {
    MEMBER_OF(Witnessed, "at", at, MEMBER_POINT),
    MEMBER_OF(Witnessed, "from", from, MEMBER_POINT),
    MEMBER_OF(Witnessed, "tick", clock, SHORT_TIME),
    MEMBER_OF(Witnessed, "is_own", is_own, MEMBER_FLAG),
    MEMBER_OF(Witnessed, "has_fallen", has_fallen, MEMBER_FLAG),
    {0},
};

const Member STEERING_LAYOUT[] = {
    MEMBER_OF(Steering, "mode", mode, MEMBER_CHOICE, .names = MODES),
    MEMBER_OF(Steering, "face", face, MEMBER_CHOICE, .names = FACES),
    MEMBER_OF(Steering, "goal", goal, MEMBER_POINT),
    MEMBER_OF(Steering, "speed", speed, NUMBER),
    MEMBER_OF(Steering, "facing", facing, NUMBER_OR_NONE),
    MEMBER_OF(Steering, "subject", subject, MEMBER_AGENT),
    MEMBER_OF(Steering, "within", within, NUMBER),
    MEMBER_OF(Steering, "distance", distance, NUMBER),
    MEMBER_OF(Steering, "waypoint", waypoint, COUNT),
    MEMBER_OF(Steering, "landing", landing, MEMBER_FLAG),
    MEMBER_OF(Steering, "arrived", arrived, MEMBER_FLAG),
    MEMBER_OF(Steering, "closed_in", closed_in, MEMBER_FLAG),
    MEMBER_OF(Steering, "blocked", blocked, MEMBER_FLAG),
    {0},
};

const Member TRAFFIC_LAYOUT[] = {
    MEMBER_OF(Traffic, "way_left", way_left, NUMBER_OR_ENDLESS),
    MEMBER_OF(Traffic, "away", away, MEMBER_POINT),
    MEMBER_OF(Traffic, "gives_way_until", gives_way_until, UINT32),
    MEMBER_OF(Traffic, "looks_again_at", looks_again_at, UINT32),
    MEMBER_OF(Traffic, "bend", bend, MEMBER_POINT),
    MEMBER_OF(Traffic, "pace", pace, NUMBER_OR_ENDLESS),
    MEMBER_OF(Traffic, "crushed_for", crushed_for, UINT32),
    MEMBER_OF(Traffic, "squeezes_past", squeezes_past, UINT32),
    {0},
};

const Member DETOUR_LAYOUT[] = {
    MEMBER_OF(Detour, "lapses_at", lapses_at, UINT32),
    MEMBER_OF(Detour, "waited", waited, UINT32),
    MEMBER_OF(Detour, "waits_until", waits_until, UINT32),
    MEMBER_OF(Detour, "queues_until", queues_until, UINT32),
    MEMBER_OF(Detour, "will_wait", will_wait, MEMBER_FLAG),
    {0},
};

const Member ANCHORING_LAYOUT[] = {
    MEMBER_OF(Anchoring, "target", target, MEMBER_AGENT),
    MEMBER_OF(Anchoring, "layer", layer, WHOLE(0, ANCHOR_LAYERS - 1)),
    MEMBER_OF(Anchoring, "index", index, WHOLE(0, ANCHOR_POINT_LIMIT - 1)),
    {0},
};

const Member POINT_LAYOUT[] = {
    MEMBER_OF(Vec2, "x", x, COORDINATE),
    MEMBER_OF(Vec2, "y", y, COORDINATE),
    {0},
};

const Member ACTION_LAYOUT[] = {
    MEMBER_OF(Acting, "action", action, MEMBER_ACTION),
    MEMBER_OF(Acting, "target", target, MEMBER_AGENT),
    MEMBER_OF(Acting, "spot", spot, MEMBER_POINT, .may_be_nan = true),
    MEMBER_OF(Acting, "started_at", started_at, WHOLE(INT32_MIN, INT32_MAX), .is_time = true),
    MEMBER_OF(Acting, "climax_at", climax_at, TIME),
    MEMBER_OF(Acting, "recovery_at", recovery_at, TIME),
    MEMBER_OF(Acting, "free_at", free_at, TIME),
    MEMBER_OF(Acting, "held", held, UINT32),
    MEMBER_OF(Acting, "feints_at", feints_at, SHORT_TIME),
    MEMBER_OF(Acting, "limb_aimed", limb_aimed, MEMBER_FLAG),
    MEMBER_OF(Acting, "limb_draw", limb_draw, NUMBER),
    MEMBER_OF(Acting, "limb_x", limb_aim.x, NUMBER),
    MEMBER_OF(Acting, "limb_y", limb_aim.y, NUMBER),
    MEMBER_OF(Acting, "limb_z", limb_aim.z, NUMBER),
    {0},
};

const Member RULES_LAYOUT[] = {
    MEMBER_OF(ActionRules, "startup", startup, INT64),
    MEMBER_OF(ActionRules, "climax", climax, INT64),
    MEMBER_OF(ActionRules, "recovery", recovery, INT64),
    MEMBER_OF(ActionRules, "cooldown", cooldown, INT64),
    MEMBER_OF(ActionRules, "hold", hold, INT64),
    MEMBER_OF(ActionRules, "cancel_from", cancel_from, INT64),
    MEMBER_OF(ActionRules, "cancel_to", cancel_to, INT64),
    MEMBER_OF(ActionRules, "parry", guard.parry, INT64),
    MEMBER_OF(ActionRules, "startup_speed", phases[0].move.speed, NUMBER),
    MEMBER_OF(ActionRules, "climax_speed", phases[1].move.speed, NUMBER),
    MEMBER_OF(ActionRules, "recovery_speed", phases[2].move.speed, NUMBER),
    {0},
};

const Member HIT_LAYOUT[] = {
    MEMBER_OF(HitSpec, "damage", damage, AMOUNT),
    MEMBER_OF(HitSpec, "reach", reach, AMOUNT),
    MEMBER_OF(HitSpec, "destabilization", destabilization, NUMBER),
    MEMBER_OF(HitSpec, "extra_stun", extra_stun, NUMBER),
    MEMBER_OF(HitSpec, "every", every, UINT32),
    {0},
};

const Member REELING_LAYOUT[] = {
    MEMBER_OF(Acting, "stunned_until", stunned_until, TIME),
    MEMBER_OF(Acting, "run_began_at", stun_run.began_at, SHORT_TIME),
    MEMBER_OF(Acting, "run_over_at", stun_run.over_at, SHORT_TIME),
    MEMBER_OF(Acting, "knockback", knockback, MEMBER_POINT),
    MEMBER_OF(Acting, "knockback_ticks", knockback_ticks, COUNT),
    {0},
};

const Member DANGER_LAYOUT[] = {
    MEMBER_OF(Acting, "source", danger.source, MEMBER_AGENT),
    MEMBER_OF(Acting, "hazard", danger.hazard, UINT32),
    MEMBER_OF(Acting, "noticed_at", danger.clock, UINT32),
    MEMBER_OF(Acting, "lands_at", danger.lands_at, INT64),
    MEMBER_OF(Acting, "near_hazard_at", near_hazard_for, UINT32),
    MEMBER_OF(Acting, "escaping", escaping, MEMBER_FLAG),
    {0},
};

const Member CONTACT_LAYOUT[] = {
    MEMBER_OF(Contact, "victim", victim, MEMBER_AGENT),
    MEMBER_OF(Contact, "first_covered", first_covered, INT64),
    MEMBER_OF(Contact, "last_covered", last_covered, INT64),
    MEMBER_OF(Contact, "noticed", noticed, MEMBER_FLAG),
    MEMBER_OF(Contact, "struck", struck, MEMBER_FLAG),
    MEMBER_OF(Contact, "seen", seen, MEMBER_FLAG),
    MEMBER_OF(Contact, "struck_at", struck_at, SHORT_TIME),
    {0},
};

const Member COOLDOWN_LAYOUT[] = {
    MEMBER_OF(Cooldown, "action", action, MEMBER_ACTION),
    MEMBER_OF(Cooldown, "ready_at", ready_at, TIME),
    {0},
};

const Member METER_LAYOUT[] = {
    MEMBER_OF(UsedMeter, "value", level.value, AMOUNT),
    MEMBER_OF(UsedMeter, "regains_from", level.regains_from, TIME),
    MEMBER_OF(UsedMeter, "place", place, COUNT),
    {0},
};

const Member CARRIER_LAYOUT[] = {
    MEMBER_OF(Carrier, "level", level, MEMBER_NUMBER, .high = 1),
    MEMBER_OF(Carrier, "infected", infected, MEMBER_FLAG),
    MEMBER_OF(Carrier, "infected_by", infected_by, UINT32),
    MEMBER_OF(Carrier, "next_scan", next_scan, TIME),
    {0},
};

const Member DOSING_LAYOUT[] = {
    MEMBER_OF(Dosing, "source", source, UINT32),
    MEMBER_OF(Dosing, "at", at, UINT32),
    {0},
};

const Member SHOT_LAYOUT[] = {
    MEMBER_OF(Projectile, "action", action, MEMBER_ACTION),
    MEMBER_OF(Projectile, "id", id, UINT32),
    MEMBER_OF(Projectile, "shooter", shooter, MEMBER_AGENT),
    MEMBER_OF(Projectile, "target", target, MEMBER_AGENT),
    MEMBER_OF(Projectile, "threatened", threatened, MEMBER_AGENT),
    MEMBER_OF(Projectile, "team", team, MEMBER_TEAM),
    MEMBER_OF(Projectile, "volley", volley, UINT32),
    MEMBER_OF(Projectile, "hazard", hazard, UINT32),
    MEMBER_OF(Projectile, "at", at, MEMBER_POINT),
    MEMBER_OF(Projectile, "heading", heading, MEMBER_POINT),
    MEMBER_OF(Projectile, "range", range, AMOUNT),
    MEMBER_OF(Projectile, "started_at", started_at, INT64),
    {0},
};

const Member EXPOSURE_LAYOUT[] = {
    MEMBER_OF(Exposure, "volley", volley, UINT32),
    MEMBER_OF(Exposure, "victim", victim, MEMBER_AGENT),
    MEMBER_OF(Exposure, "is_struck", is_struck, MEMBER_FLAG),
    {0},
};

const Member HAZARD_LAYOUT[] = {
    MEMBER_OF(Hazard, "action", action, MEMBER_ACTION),
    MEMBER_OF(Hazard, "id", id, UINT32),
    MEMBER_OF(Hazard, "source", source, MEMBER_AGENT),
    MEMBER_OF(Hazard, "target", target, MEMBER_AGENT),
    MEMBER_OF(Hazard, "team", team, MEMBER_TEAM),
    MEMBER_OF(Hazard, "is_tied", is_tied, MEMBER_FLAG),
    MEMBER_OF(Hazard, "at", at, MEMBER_POINT),
    MEMBER_OF(Hazard, "heading", heading, MEMBER_POINT),
    MEMBER_OF(Hazard, "started_at", started_at, INT64),
    MEMBER_OF(Hazard, "climax_at", climax_at, INT64),
    MEMBER_OF(Hazard, "recovery_at", recovery_at, INT64),
    MEMBER_OF(Hazard, "held", held, INT64),
    {0},
};

const Member EMITTER_LAYOUT[] = {
    MEMBER_OF(Emitter, "pathogen", pathogen, MEMBER_PATHOGEN),
    MEMBER_OF(Emitter, "id", id, UINT32),
    MEMBER_OF(Emitter, "at", at, MEMBER_POINT),
    MEMBER_OF(Emitter, "level", level, MEMBER_NUMBER, .high = 1),
    MEMBER_OF(Emitter, "virulence", virulence, AMOUNT),
    MEMBER_OF(Emitter, "fraction", fraction, NUMBER),
    MEMBER_OF(Emitter, "payload", payload, MEMBER_PAYLOAD),
    MEMBER_OF(Emitter, "next_scan", next_scan, INT64),
    MEMBER_OF(Emitter, "ends", ends, INT64),
    {0},
};

const Member TEAM_LAYOUT[] = {
    MEMBER_OF(Team, "rank", rank, COUNT),
    MEMBER_OF(Team, "had_enemy", had_enemy, MEMBER_FLAG),
    MEMBER_OF(Team, "spawned", spawned, COUNT),
    MEMBER_OF(Team, "damage", damage, NUMBER),
    MEMBER_OF(Team, "friendly_damage", friendly_damage, NUMBER),
    MEMBER_OF(Team, "hits", hits, INT64),
    MEMBER_OF(Team, "dodges", dodges, INT64),
    MEMBER_OF(Team, "feints", feints, INT64),
    MEMBER_OF(Team, "stunned", stunned, INT64),
    {0},
};

const Member TREATY_LAYOUT[] = {
    MEMBER_OF(Treaty, "team", low, MEMBER_TEAM),
    MEMBER_OF(Treaty, "other", high, MEMBER_TEAM),
    MEMBER_OF(Treaty, "relation", relation, MEMBER_CHOICE, .names = RELATION_NAMES),
    {0},
};

const Member COUNTERS_LAYOUT[] = {
    MEMBER_OF(Counters, "last_id", last_id, UINT32),
    MEMBER_OF(Counters, "last_emitter", last_emitter, UINT32),
    MEMBER_OF(Counters, "last_hazard", last_hazard, UINT32),
    MEMBER_OF(Counters, "last_volley", last_volley, UINT32),
    MEMBER_OF(Counters, "last_shot", last_shot, UINT32),
    MEMBER_OF(Counters, "last_rank", last_rank, COUNT),
    MEMBER_OF(Counters, "placed", placed, COUNT),
    MEMBER_OF(Counters, "sides_changed_at", sides_changed_at, INT64),
    MEMBER_OF(Counters, "walls_changed", walls_changed, MEMBER_FLAG),
    MEMBER_OF(Counters, "squeezes_until", squeezes_until, UINT32),
    MEMBER_OF(Counters, "has_crush", has_crush, MEMBER_FLAG),
    MEMBER_OF(Counters, "random", random, MEMBER_STREAM),
    MEMBER_OF(Counters, "script_random", script_random, MEMBER_STREAM),
    MEMBER_OF(Counters, "featured", featured, MEMBER_AGENT),
    {0},
};

const Member TEMPO_LAYOUT[] = {
    MEMBER_OF(Tempo, "scale", scale, MEMBER_NUMBER, .high = TIME_SCALE_MOST),
    MEMBER_OF(Tempo, "owed", owed, MEMBER_NUMBER, .low = -1, .high = 100),
    MEMBER_OF(Tempo, "lag", lag, INT64),
    MEMBER_OF(Tempo, "frozen_at", frozen_at, TIME),
    MEMBER_OF(Tempo, "is_stalled", is_stalled, MEMBER_FLAG),
    MEMBER_OF(Tempo, "is_played", is_played, MEMBER_FLAG),
    {0},
};

const Member PAYLOAD_LAYOUT[] = {
    MEMBER_OF(Payload, "direction", direction, MEMBER_POINT),
    {0},
};

const Member CRUISE_LAYOUT[] = {
    MEMBER_OF(Cruise, "aim", aim, MEMBER_POINT),
    MEMBER_OF(Cruise, "stride", stride, AMOUNT),
    MEMBER_OF(Cruise, "care_within", care_within, MEMBER_NUMBER, .high = INFINITY),
    MEMBER_OF(Cruise, "until", until, TIME_OR_NEVER),
    {0},
};

const Member ROOM_LAYOUT[] = {
    MEMBER_OF(Disc, "metres", room, NUMBER_OR_ENDLESS),
    {0},
};

const Member BUSY_LAYOUT[] = {
    MEMBER_OF(Mind, "until", busy_until, INT64),
    {0},
};

const Member HOSTING_LAYOUT[] = {
    MEMBER_OF(Hosting, "birthmark", birthmark, WHOLE(0, AMOUNT_MOST)),
    MEMBER_OF(Hosting, "kept_until", kept_until, INT64),
    {0},
};

const Member JUDGING_LAYOUT[] = {
    MEMBER_OF(Agent, "by_host", host_judged, MEMBER_FLAG),
    {0},
};

const Member HOST_BODY_LAYOUT[] = {
    MEMBER_OF(HostBody, "given", given, MEMBER_POINT),
    MEMBER_OF(HostBody, "fitted", fitted, MEMBER_POINT),
    MEMBER_OF(HostBody, "before", before, MEMBER_POINT),
    MEMBER_OF(HostBody, "given_at", given_at, TIME),
    MEMBER_OF(HostBody, "before_at", before_at, TIME),
    MEMBER_OF(HostBody, "wish", wish, MEMBER_POINT),
    MEMBER_OF(HostBody, "is_held_aloft", is_held_aloft, MEMBER_FLAG),
    {0},
};

const Member REMAINS_LAYOUT[] = {
    MEMBER_OF(LastValues, "at", position, MEMBER_POINT),
    MEMBER_OF(LastValues, "velocity", velocity, MEMBER_POINT),
    MEMBER_OF(LastValues, "facing", facing, NUMBER),
    MEMBER_OF(LastValues, "radius", radius, AMOUNT),
    MEMBER_OF(LastValues, "health", health, AMOUNT),
    MEMBER_OF(LastValues, "full_health", full_health, AMOUNT),
    MEMBER_OF(LastValues, "height", height, AMOUNT),
    MEMBER_OF(LastValues, "head_yaw", head_yaw, NUMBER),
    MEMBER_OF(LastValues, "head_pitch", head_pitch, NUMBER),
    MEMBER_OF(LastValues, "robot", robot, MEMBER_ROBOT),
    MEMBER_OF(LastValues, "team", team, MEMBER_TEAM),
    MEMBER_OF(LastValues, "times_hurt", times_hurt, UINT32),
    {0},
};

const Member INPUT_LAYOUT[] = {
    MEMBER_OF(Input, "move", move, MEMBER_POINT),
    MEMBER_OF(Input, "right_stick", right_stick, MEMBER_POINT),
    MEMBER_OF(Input, "aims", aims, MEMBER_FLAG),
    MEMBER_OF(Input, "points", points, MEMBER_FLAG),
    MEMBER_OF(Input, "pointer", pointer, MEMBER_POINT),
    MEMBER_OF(Input, "aim", aim, MEMBER_POINT),
    MEMBER_OF(Input, "held", held, MEMBER_WORDS),
    MEMBER_OF(Input, "pressed", pressed, MEMBER_WORDS),
    {0},
};

const Member EVENT_LAYOUT[] = {
    MEMBER_OF(Event, "kind", kind, MEMBER_CHOICE, .names = EVENT_NAMES),
    MEMBER_OF(Event, "tick", tick, INT64),
    MEMBER_OF(Event, "agent", agent, MEMBER_AGENT),
    MEMBER_OF(Event, "target", target, MEMBER_AGENT),
    MEMBER_OF(Event, "source", source, MEMBER_AGENT),
    MEMBER_OF(Event, "robot", robot, MEMBER_ROBOT),
    MEMBER_OF(Event, "action", action, MEMBER_ACTION),
    MEMBER_OF(Event, "reason", reason, MEMBER_CHOICE, .names = END_REASON_NAMES),
    MEMBER_OF(Event, "detail", id, UINT32),
    MEMBER_OF(Event, "warning", warning, WHOLE(INT32_MIN, INT32_MAX)),
    MEMBER_OF(Event, "amount", amount, NUMBER_OR_ENDLESS),
    MEMBER_OF(Event, "at", at, MEMBER_POINT),
    MEMBER_OF(Event, "force", force, NUMBER),
    MEMBER_OF(Event, "pathogen", pathogen, MEMBER_PATHOGEN),
    MEMBER_OF(Event, "is_for_onlookers", is_for_onlookers, MEMBER_FLAG),
    {0},
};

const Member SCRIPT_LAYOUT[] = {
    MEMBER_OF(Progress, "wakes_at", wake_at, WHOLE(0, AMOUNT_MOST)),
    MEMBER_OF(Progress, "has_returned", stage.returned, MEMBER_FLAG),
    MEMBER_OF(Progress, "is_finished", stage.finished, MEMBER_FLAG),
    MEMBER_OF(Progress, "winner", stage.winner, MEMBER_TEAM),
    {0},
};
