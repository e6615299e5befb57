// What the core holds of a fight besides its agents, as a table and back again.
#include "script/bindings/handles.h"
#include "script/bindings/snapshot/layouts.h"
#include "script/sandbox/blame.h"
#include "sim/combat/exposures.h"
#include "sim/hazards.h"
#include "sim/world/sides.h"

static const Projectile NO_SHOT = {.action = NO_ACTION, .team = NO_TEAM};
static const Hazard NO_HAZARD = {.action = NO_ACTION, .team = NO_TEAM};
static const Emitter NO_EMITTER = {.pathogen = -1, .fraction = -1, .payload = PAYLOAD_DIRECTION};
static const Treaty NO_TREATY = {NO_TEAM, NO_TEAM, RELATION_ENEMY};

static const HitSpec *defined_hit(const World *world, int action) {
    return &world->action_specs.items[action].rules.hit;
}

// Today's rules of the action, with what the table on top says that overlays had changed.
static ActionRules check_rules(lua_State *L, int action, const char *what) {
    if (action == NO_ACTION) blame_raise(L, "%s needs its action", what);
    ActionRules rules = world_of(L)->action_specs.items[action].rules;
    layout_read_part(L, "hit", HIT_LAYOUT, &rules.hit);
    return rules;
}

static AgentRef if_it_exists(const World *world, AgentRef agent) {
    return agent_exists(world, agent) ? agent : (AgentRef){0};
}

static void describe_shots(lua_State *L, const World *world) {
    lua_newtable(L);
    for (int i = 0; i < world->projectiles.count; i++, lua_pop(L, 1)) {
        const Projectile *shot = &world->projectiles.items[i];
        layout_add_item(L);
        layout_describe(L, SHOT_LAYOUT, shot, &NO_SHOT);
        layout_describe_part(L, "hit", HIT_LAYOUT, &shot->hit, defined_hit(world, shot->action));
    }
    layout_file(L, "shots");
    LAYOUT_DESCRIBE_LIST(L, "exposures", EXPOSURE_LAYOUT, world->exposures, (Exposure){0});
}

// One whose action no longer fires anything is passed over.
static void restore_shots(lua_State *L, World *world) {
    for (int i = 0; layout_push_item(L, "shots", i); i++, lua_pop(L, 1)) {
        Projectile shot = NO_SHOT;
        layout_read(L, SHOT_LAYOUT, &shot, (const char *const[]){"hit", NULL});
        shot.hit = check_rules(L, shot.action, "a shot").hit;
        shot.shooter = if_it_exists(world, shot.shooter);
        if (shot.hit.shot.speed > 0) LIST_PUSH(world->projectiles, shot);
    }
    for (int i = 0; layout_push_item(L, "exposures", i); i++, lua_pop(L, 1)) {
        Exposure exposure = {0};
        layout_read(L, EXPOSURE_LAYOUT, &exposure, NULL);
        if (exposure.victim.id) exposure_note(world, exposure.volley, exposure.victim, exposure.is_struck);
    }
}

static void describe_hazards(lua_State *L, const World *world) {
    lua_newtable(L);
    for (int i = 0; i < world->hazards.count; i++, lua_pop(L, 1)) {
        const Hazard *hazard = &world->hazards.items[i];
        layout_add_item(L);
        layout_describe(L, HAZARD_LAYOUT, hazard, &NO_HAZARD);
        layout_describe_part(L, "hit", HIT_LAYOUT, &hazard->hit, defined_hit(world, hazard->action));
        LAYOUT_DESCRIBE_LIST(L, "contacts", CONTACT_LAYOUT, hazard->contacts, (Contact){0});
    }
    layout_file(L, "hazards");
}

static void restore_hazard(lua_State *L, World *world) {
    Hazard kept = NO_HAZARD;
    layout_read(L, HAZARD_LAYOUT, &kept, (const char *const[]){"hit", "contacts", NULL});
    ActionRules rules = check_rules(L, kept.action, "a hazard");
    if (world->hazards.count >= HAZARD_LIMIT)
        blame_raise(L, "too many hazards; the limit is %d", HAZARD_LIMIT);
    if (!rules.hits) return;
    kept.is_tied &= agent_exists(world, kept.source);
    if (kept.id > world->last_hazard) world->last_hazard = kept.id - 1;
    kept.source = if_it_exists(world, kept.source);
    Hazard *hazard = hazard_start(world, kept, &rules, kept.held);
    hazard->started_at = kept.started_at;
    hazard->climax_at = kept.climax_at;
    hazard->recovery_at = kept.recovery_at;
    LAYOUT_READ_LIST(L, "contacts", CONTACT_LAYOUT, hazard->contacts, (Contact){0})
}

static void restore_emitters(lua_State *L, World *world) {
    for (int i = 0; layout_push_item(L, "emitters", i); i++, lua_pop(L, 1)) {
        Emitter emitter = NO_EMITTER;
        layout_read(L, EMITTER_LAYOUT, &emitter, NULL);
        if (emitter.pathogen < 0) blame_raise(L, "an emitter needs its pathogen");
        LIST_PUSH(world->emitters, emitter);
    }
}

static void describe_sides(lua_State *L, const World *world) {
    lua_newtable(L);
    for (int i = 0; i < world->teams.count; i++, lua_pop(L, 1)) {
        layout_add_item(L);
        set_string(L, "name", world->teams.items[i].name.text);
        layout_describe(L, TEAM_LAYOUT, &world->teams.items[i], &(Team){0});
    }
    layout_file(L, "teams");
    LAYOUT_DESCRIBE_LIST(L, "treaties", TREATY_LAYOUT, world->treaties, NO_TREATY);
}

static void restore_sides(lua_State *L, World *world) {
    for (int i = 0; layout_push_item(L, "treaties", i); i++, lua_pop(L, 1)) {
        Treaty treaty = NO_TREATY;
        layout_read(L, TREATY_LAYOUT, &treaty, NULL);
        if (treaty.low == NO_TEAM || treaty.high == NO_TEAM || treaty.low == treaty.high)
            blame_raise(L, "a treaty needs two teams");
        treaty_set(world, treaty.low, treaty.high, treaty.relation);
    }
    for (int i = 0; layout_push_item(L, "teams", i); i++, lua_pop(L, 1)) {
        lua_getfield(L, -1, "name");
        int index = world_team(world, check_name(L, lua_gettop(L), "a team's name"));
        lua_pop(L, 1);
        Team *team = team_of(world, index);
        team->had_enemy = false;
        layout_read(L, TEAM_LAYOUT, team, (const char *const[]){"name", NULL});
    }
}

// `to` and `from` are the world and its Counters, either way round.
#define COPY_COUNTERS(to, from)                                                                              \
    ((to)->last_id = (from)->last_id, (to)->last_emitter = (from)->last_emitter,                             \
     (to)->last_hazard = (from)->last_hazard, (to)->last_volley = (from)->last_volley,                       \
     (to)->last_shot = (from)->last_shot, (to)->last_rank = (from)->last_rank,                               \
     (to)->placed = (from)->placed, (to)->sides_changed_at = (from)->sides_changed_at,                       \
     (to)->walls_changed = (from)->walls_changed, (to)->squeezes_until = (from)->squeezes_until,             \
     (to)->has_crush = (from)->has_crush, (to)->random = (from)->random, (to)->featured = (from)->featured)

static void describe_counters(lua_State *L, const World *world) {
    Counters counters = {.script_random = sandbox_of(L)->state->random};
    COPY_COUNTERS(&counters, world);
    layout_describe_part(L, "counters", COUNTERS_LAYOUT, &counters, &(Counters){0});
}

// No id is given out twice, whatever the test has added.
static void restore_counters(lua_State *L, World *world) {
    Counters counters = {.random = world->random, .script_random = sandbox_of(L)->state->random};
    layout_read_part(L, "counters", COUNTERS_LAYOUT, &counters);
    if (counters.last_id < world->last_id) counters.last_id = world->last_id;
    if (counters.last_hazard < world->last_hazard) counters.last_hazard = world->last_hazard;
    counters.last_rank = int_max(counters.last_rank, world->last_rank);
    COPY_COUNTERS(world, &counters);
    sandbox_of(L)->state->random = counters.script_random;
}

static int core_describe_world(lua_State *L) {
    const World *world = world_of(L);
    lua_newtable(L);
    describe_shots(L, world);
    describe_hazards(L, world);
    LAYOUT_DESCRIBE_LIST(L, "emitters", EMITTER_LAYOUT, world->emitters, NO_EMITTER);
    describe_sides(L, world);
    describe_counters(L, world);
    return 1;
}

static int core_restore_world(lua_State *L) {
    World *world = world_of(L);
    lua_settop(L, 1);
    restore_shots(L, world);
    for (int i = 0; layout_push_item(L, "hazards", i); i++, lua_pop(L, 1))
        restore_hazard(L, world);
    restore_emitters(L, world);
    restore_sides(L, world);
    restore_counters(L, world);
    return 0;
}

void bind_world_snapshots(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"describe_world", core_describe_world}, {"restore_world", core_restore_world}, {NULL, NULL}};
    sandbox_extend_core(L, FUNCTIONS);
}
