#include "script/bindings/read_specs.h"

#include "base/maths.h"
#include "sim/body/springs.h"

static double number_or(lua_State *L, const char *field, double fallback) {
    double value = lua_getfield(L, -1, field) == LUA_TNUMBER ? lua_tonumber(L, -1) : fallback;
    lua_pop(L, 1);
    return value;
}

static double number_in(lua_State *L, const char *field) {
    return number_or(L, field, 0);
}

static Tick ticks_in(lua_State *L, const char *field) {
    return ticks_from_seconds(number_in(L, field));
}

static Arc arc_in(lua_State *L, const char *field) {
    return (Arc){number_in(L, field), vec_from_degrees(number_in(L, field) / 2)};
}

static bool flag_in(lua_State *L, const char *field) {
    lua_getfield(L, -1, field);
    bool flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

static Name name_in(lua_State *L, const char *field) {
    Name name = name_from(lua_getfield(L, -1, field) == LUA_TSTRING ? lua_tostring(L, -1) : "");
    lua_pop(L, 1);
    return name;
}

static bool is_word(lua_State *L, const char *field, const char *word) {
    return strcmp(name_in(L, field).text, word) == 0;
}

// Runs the statement that follows with the field's table on top, if there is one.
#define WITH(field)                                                                                          \
    for (lua_getfield(L, -1, field); !lua_isnil(L, -1) || leave(L); lua_pop(L, 1), lua_pushnil(L))

static bool leave(lua_State *L) {
    lua_pop(L, 1);
    return false;
}

static Tick at_least_a_tick(lua_State *L, const char *field) {
    Tick ticks = ticks_in(L, field);
    return ticks > 0 ? ticks : 1;
}

// The keys of the table on top, in byte order, which Lua's own `next` does not keep to.
static int meter_names(lua_State *L, const char *names[METER_LIMIT]) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (count == METER_LIMIT) continue;
        int at = count++;
        for (; at > 0 && strcmp(names[at - 1], lua_tostring(L, -2)) > 0; at--)
            names[at] = names[at - 1];
        names[at] = lua_tostring(L, -2);
    }
    return count;
}

// No meter can be called "health".
static Amounts amounts_in(lua_State *L, const char *field) {
    Amounts amounts = {0};
    WITH (field) {
        const char *names[METER_LIMIT];
        for (int i = 0, count = meter_names(L, names); i < count; i++) {
            if (strcmp(names[i], "health") == 0) continue;
            amounts.meters[amounts.count] = hash_string(0, names[i]);
            amounts.amounts[amounts.count++] = number_in(L, names[i]);
        }
    }
    return amounts;
}

// Its danger box is a lane, or the sector over which its shots spread.
static void read_shot(lua_State *L, HitSpec *hit) {
    hit->shot = (ShotSpec){number_in(L, "speed"), number_in(L, "radius"), number_in(L, "spread"),
                           number_in(L, "lead"), (int)number_in(L, "count")};
    hit->width = hit->shot.spread > 0 ? 0 : 2 * hit->shot.radius;
    if (hit->shot.spread > 0) hit->arc = arc_in(L, "spread");
}

static HitSpec read_hit(lua_State *L) {
    HitSpec hit = {.damage = number_in(L, "damage"),
                   .reach = number_in(L, "reach"),
                   .destabilization = number_in(L, "destabilization"),
                   .arc = arc_in(L, "arc"),
                   .width = number_in(L, "width"),
                   .height = number_or(L, "height", INFINITY),
                   .stun = number_or(L, "stun", -1),
                   .knockback = number_or(L, "knockback", -1),
                   .force = number_or(L, "force", -1),
                   .target_only = flag_in(L, "target_only"),
                   .unblockable = flag_in(L, "unblockable"),
                   .at_target = is_word(L, "at", "target"),
                   .every = flag_in(L, "every") ? (uint32_t)at_least_a_tick(L, "every") : 0};
    hit.affects = is_word(L, "affects", "all")      ? AFFECTS_ALL
                  : is_word(L, "affects", "allies") ? AFFECTS_ALLIES
                                                    : AFFECTS_OTHERS;
    hit.helps =
        hit.affects == AFFECTS_ALLIES && hit.damage == 0 && hit.destabilization == 0 && !flag_in(L, "drain");
    WITH ("projectile") {
        read_shot(L, &hit);
    }
    return hit;
}

static void read_move(lua_State *L, PhaseRules *phase) {
    static const char *const QUARTER_TURNS[] = {"toward", "right", "away", "left"};
    double degrees = number_in(L, "direction");
    for (int i = 0; i < COUNT_OF(QUARTER_TURNS); i++)
        if (is_word(L, "direction", QUARTER_TURNS[i])) degrees = 90.0 * i;
    phase->moves = true;
    phase->move =
        (MoveSpec){vec_from_degrees(degrees), number_or(L, "speed", -1), number_or(L, "stop_short", -1)};
}

// The action's own values, and over them those of `phases`.
static PhaseRules read_phase(lua_State *L, const char *name) {
    PhaseRules phase = {.resilience = number_in(L, "resilience")};
    WITH ("move") {
        if (is_word(L, "phase", name) || is_word(L, "phase", "all")) read_move(L, &phase);
    }
    WITH ("phases") {
        WITH (name) {
            phase.resilience = number_or(L, "resilience", phase.resilience);
            phase.turn = number_in(L, "turn");
            phase.invulnerable = flag_in(L, "invulnerable");
            WITH ("move") {
                read_move(L, &phase);
            }
        }
    }
    return phase;
}

static Span read_keys(lua_State *L, PoseKeys *keys, const char *x, const char *y, const char *z) {
    int first = keys->count;
    for (int i = 1; i <= (int)lua_rawlen(L, -1); i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        LIST_PUSH(*keys, (PoseKey){number_in(L, "at"), {number_in(L, x), number_in(L, y), number_in(L, z)}});
    }
    return (Span){first, keys->count};
}

static LimbSpec read_limb(lua_State *L, PoseKeys *keys) {
    Name name = name_in(L, "name");
    LimbSpec limb = {.foot = string_ends_with(name.text, "foot"),
                     .side = string_starts_with(name.text, "left") ? -1 : 1,
                     .zone = is_word(L, "zone", "head")   ? ZONE_HEAD
                             : is_word(L, "zone", "body") ? ZONE_BODY
                                                          : ZONE_LEGS,
                     .area = number_in(L, "area")};
    WITH ("keys") {
        limb.keys = read_keys(L, keys, "forward", "out", "up");
    }
    return limb;
}

static ActionRules read_action_rules(lua_State *L) {
    ActionRules rules = {.startup = ticks_in(L, "startup"),
                         .climax = ticks_in(L, "climax"),
                         .recovery = ticks_in(L, "recovery"),
                         .cooldown = ticks_in(L, "cooldown"),
                         .hold = ticks_in(L, "hold"),
                         .interruptible = flag_in(L, "interruptible"),
                         .hits = flag_in(L, "hit"),
                         .guards = flag_in(L, "guard"),
                         .walks = flag_in(L, "walk"),
                         .walk_share = number_in(L, "walk")};
    for (int i = 0; i < ACTION_PHASES; i++)
        rules.phases[i] = read_phase(L, PHASE_NAMES[PHASE_STARTUP + i]);
    WITH ("hit") {
        rules.hit = read_hit(L);
    }
    WITH ("guard") {
        rules.guard = (GuardSpec){arc_in(L, "arc"), number_or(L, "strength", INFINITY), number_in(L, "leak"),
                                  ticks_in(L, "parry"), number_in(L, "stun")};
    }
    WITH ("cancel_window") {
        rules.cancel_from = ticks_in(L, "from");
        rules.cancel_to = ticks_from_seconds(number_or(L, "to", 1e9));
    }
    return rules;
}

static unsigned read_layers(lua_State *L) {
    unsigned layers = 0;
    for (int i = 1; i <= (int)lua_rawlen(L, -1); i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        layers |= 1U << (unsigned)lua_tonumber(L, -1);
    }
    return layers;
}

ActionSpec read_action(lua_State *L, PoseKeys *keys) {
    ActionSpec spec = {.name = name_in(L, "name"),
                       .rules = read_action_rules(L),
                       .cost = amounts_in(L, "cost"),
                       .restores = amounts_in(L, "restores"),
                       .range_max = INFINITY,
                       .priority = number_in(L, "priority"),
                       .may_feint = flag_in(L, "feint")};
    WITH ("range") {
        spec.range_min = number_in(L, "min");
        spec.range_max = number_or(L, "max", INFINITY);
    }
    WITH ("restores") {
        spec.heals = number_in(L, "health");
    }
    WITH ("layers") {
        spec.layers = read_layers(L);
    }
    WITH ("hit") {
        spec.drain = amounts_in(L, "drain");
    }
    WITH ("guard") {
        spec.block_cost = amounts_in(L, "cost");
    }
    WITH ("limb") {
        spec.limb = read_limb(L, keys);
    }
    WITH ("head") {
        spec.head = read_keys(L, keys, "yaw", "pitch", "roll");
    }
    return spec;
}

static void read_body(lua_State *L, RobotSpec *spec) {
    spec->radius = number_in(L, "radius");
    spec->mass = number_in(L, "mass");
    spec->speed = number_in(L, "speed");
    spec->health = number_in(L, "health");
    spec->resilience = number_in(L, "resilience");
    spec->immortal = flag_in(L, "immortal");
    spec->stun_limit = flag_in(L, "stun_limit") ? ticks_in(L, "stun_limit") : -1;
    spec->turn_rate = number_in(L, "turn_rate");
    spec->time_gap = number_in(L, "time_gap");
    spec->arm = number_or(L, "arm", 2.2 * spec->radius);
    spec->leg = number_or(L, "leg", 2.6 * spec->radius);
    WITH ("neck") {
        spec->has_neck = true;
        spec->neck_limit = number_in(L, "limit");
        spec->neck = spring_step(number_in(L, "stiffness"), number_in(L, "damping"));
    }
}

static void read_rings(lua_State *L, RobotSpec *spec) {
    lua_getfield(L, -1, "gaps");
    lua_getfield(L, -2, "points");
    spec->ring_count = int_min((int)lua_rawlen(L, -1), ANCHOR_LAYERS);
    for (int layer = 0; layer < spec->ring_count; layer++, lua_pop(L, 2)) {
        lua_rawgeti(L, -2, layer + 1);
        lua_rawgeti(L, -2, layer + 1);
        spec->rings[layer] = (AnchorRing){.gap = lua_tonumber(L, -2), .points = (int)lua_tointeger(L, -1)};
    }
    lua_pop(L, 2);
}

static void read_traits(lua_State *L, RobotSpec *spec) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (spec->trait_count < TRAIT_LIMIT)
            spec->traits[spec->trait_count++] =
                (Traits){hash_string(0, lua_tostring(L, -2)), number_in(L, "virulence"),
                         number_in(L, "susceptibility")};
}

static int32_t read_color(lua_State *L) {
    int32_t color = -1;
    if (lua_getfield(L, -1, "color") == LUA_TSTRING)
        color = (int32_t)strtol(lua_tostring(L, -1) + 1, NULL, 16);
    for (int channel = 1; channel <= 3 && lua_istable(L, -1); channel++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, channel);
        color = (channel > 1 ? color * 256 : 0) + (int32_t)lua_tonumber(L, -1);
    }
    lua_pop(L, 1);
    return color;
}

static void read_meters(lua_State *L, RobotSpec *spec) {
    const char *names[METER_LIMIT] = {0};
    spec->meter_count = meter_names(L, names);
    for (int i = 0; i < spec->meter_count; i++) {
        WITH (names[i]) {
            spec->meters[i] = (MeterSpec){"",
                                          hash_string(0, names[i]),
                                          number_in(L, "max"),
                                          number_in(L, "regen"),
                                          ticks_in(L, "delay"),
                                          read_color(L)};
            string_copy(spec->meters[i].name, METER_NAME_SIZE, names[i]);
        }
    }
}

RobotSpec read_robot(lua_State *L) {
    RobotSpec spec = {.name = name_in(L, "name"), .color = read_color(L)};
    WITH ("meters") {
        read_meters(L, &spec);
    }
    WITH ("body") {
        read_body(L, &spec);
    }
    WITH ("anchors") {
        read_rings(L, &spec);
    }
    WITH ("traits") {
        read_traits(L, &spec);
    }
    WITH ("brain") {
        spec.thinks = true;
        spec.thinks_while_busy = flag_in(L, "while_busy");
        spec.avoids_hazards = flag_in(L, "avoids_hazards");
    }
    WITH ("circle")
        spec.keeps_slots = is_word(L, "release", "death");
    spec.perceives = flag_in(L, "perception");
    WITH ("senses") {
        spec.has_senses = true;
        spec.view = arc_in(L, "field_of_view");
        spec.sight = number_or(L, "range", INFINITY);
    }
    return spec;
}

PathogenSpec read_pathogen(lua_State *L) {
    Name name = name_in(L, "name");
    return (PathogenSpec){.name = name,
                          .trait = hash_string(0, name.text),
                          .threshold = number_in(L, "threshold"),
                          .fraction = number_in(L, "fraction"),
                          .range = number_in(L, "range"),
                          .decay = number_in(L, "decay"),
                          .memory = ticks_in(L, "memory"),
                          .delay = ticks_in(L, "delay"),
                          .color = read_color(L),
                          .has_rule = flag_in(L, "dose")};
}

Modifiers read_modifiers(lua_State *L) {
    return (Modifiers){number_in(L, "size"),     number_in(L, "mass"),       number_in(L, "speed"),
                       number_in(L, "health"),   number_in(L, "damage"),     number_in(L, "reach"),
                       number_in(L, "duration"), number_in(L, "resilience"), number_in(L, "destabilization"),
                       number_in(L, "stun")};
}

Rules read_rules(lua_State *L) {
    Rules rules = {.stun_per_excess = number_in(L, "stun_per_excess"),
                   .knockback_per_excess = number_in(L, "knockback_per_excess"),
                   .knockback_mass = number_in(L, "knockback_mass"),
                   .knockback_ticks = at_least_a_tick(L, "knockback_seconds"),
                   .parry_leak = number_in(L, "parry_leak"),
                   .gravity = number_in(L, "gravity"),
                   .muffling = number_in(L, "noise_through_walls"),
                   .ring_out = ticks_in(L, "ring_out_seconds"),
                   .stun_run_gap = ticks_in(L, "stun_run_gap"),
                   .stun_respite = ticks_in(L, "stun_respite"),
                   .force_per_speed = number_in(L, "force_per_speed"),
                   .force_per_acceleration = number_in(L, "force_per_acceleration"),
                   .jolt_per_torque = number_in(L, "jolt_per_torque")};
    WITH ("traffic")
        rules.traffic = (TrafficRules){.confined = number_in(L, "confined_within"),
                                       .stalled_share = number_in(L, "stalled_share"),
                                       .patience = ticks_in(L, "patience"),
                                       .give_way = at_least_a_tick(L, "give_way_seconds")};
    WITH ("behaviour_check")
        rules.behaviour = (BehaviourRules){.stuck_share = number_in(L, "stuck_share"),
                                           .stuck_distance = number_in(L, "stuck_within"),
                                           .stuck = ticks_in(L, "stuck_seconds"),
                                           .freed = ticks_in(L, "freed_seconds"),
                                           .flip = ticks_in(L, "flip_seconds"),
                                           .starved = ticks_in(L, "starved_seconds"),
                                           .stalemate = ticks_in(L, "stalemate_seconds"),
                                           .flip_returns = (int)number_in(L, "flip_returns"),
                                           .starved_attacks = (int)number_in(L, "starved_attacks")};
    return rules;
}
