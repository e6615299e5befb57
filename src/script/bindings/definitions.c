// The constructors' one way in, and the filing of definitions under the core's numbers for them.
#include "script/bindings/arguments.h"
#include "script/bindings/arity.h"
#include "script/bindings/binding.h"
#include "script/bindings/read_specs.h"
#include "script/sandbox/blame.h"
#include "sim/setup.h"

// A Lua function here would lose the call site of `return spar.robot {...}`, which is a tail call.
static int call_with_site(lua_State *L) {
    Place site = blame_place(L);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushstring(L, site.file);
    lua_pushinteger(L, site.line);
    lua_rotate(L, 1, 3);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

// Wraps a function, which then gets the file and line of each call before its arguments.
static int core_constructor(lua_State *L) {
    lua_pushcclosure(L, call_with_site, 1);
    return 1;
}

// Files the definition at index 1 and its values at 2, and returns its index, new or old.
static int file_definition(lua_State *L, int definitions, int values, int next_index) {
    push_slot(L, definitions);
    lua_pushvalue(L, 1);
    int index = lua_rawget(L, -2) == LUA_TNIL ? next_index : (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, index + 1);
    lua_pushvalue(L, 1);
    lua_pushinteger(L, index);
    lua_rawset(L, -3);
    push_slot(L, values);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, index + 1);
    lua_settop(L, 2);
    return index;
}

static int core_define_action(lua_State *L) {
    World *world = world_of(L);
    int index = file_definition(L, SLOT_ACTIONS, SLOT_ACTION_VALUES, world->action_specs.count);
    ActionSpec spec = read_action(L, &world->pose_keys);
    for (const char *const *hook = (const char *const[]){"on_start", "on_climax", "on_end", NULL}; *hook;
         hook++)
        spec.has_hooks |= push_hook(L, SLOT_ACTION_VALUES, index, *hook);
    spec.identity = (uintptr_t)lua_topointer(L, 1);
    spec.rules.is_checked = push_hook(L, SLOT_ACTION_VALUES, index, "as_long_as");
    world_define_action(world, index, &spec);
    return 0;
}

static int core_define_robot(lua_State *L) {
    World *world = world_of(L);
    bool has_controls = lua_toboolean(L, 3);
    int index = file_definition(L, SLOT_ROBOTS, SLOT_ROBOT_VALUES, world->robot_specs.count);
    RobotSpec spec = read_robot(L);
    spec.has_controls = has_controls;
    spec.look = index < world->robot_specs.count ? world->robot_specs.items[index].look : 0;
    world_define_robot(world, index, &spec);
    return 0;
}

static int core_define_pathogen(lua_State *L) {
    World *world = world_of(L);
    push_slot(L, SLOT_PATHOGENS);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) == LUA_TNIL && world->outbreaks.count >= PATHOGEN_LIMIT)
        blame_raise(L, "too many pathogens; the limit is %d", PATHOGEN_LIMIT);
    int index = file_definition(L, SLOT_PATHOGENS, SLOT_PATHOGEN_VALUES, world->outbreaks.count);
    PathogenSpec spec = read_pathogen(L);
    world_define_pathogen(world, index, &spec);
    return 0;
}

static int core_define_rules(lua_State *L) {
    world_of(L)->rules = read_rules(L);
    world_of(L)->scratch.is_at_rest = false;
    return 0;
}

static int core_mark_fixed(lua_State *L) {
    mark_fixed(L, 1);
    return 0;
}

// Adds a text to a hash. The marks in a tuning file are made of these, so it must never change.
static int core_hash(lua_State *L) {
    uint64_t hash = (uint64_t)luaL_checkinteger(L, 1);
    size_t length = 0;
    const char *text = luaL_checklstring(L, 2, &length);
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3U;
    lua_pushinteger(L, (lua_Integer)hash_int(hash, 1));
    return 1;
}

// Gives the table in which a thought looks up its robot's brain, and returns that of the robots by number.
static int core_set_thinkers(lua_State *L) {
    set_slot(L, SLOT_THINKERS);
    push_slot(L, SLOT_ROBOTS);
    return 1;
}

static int core_describe(lua_State *L) {
    describe_value(L, 1);
    return 1;
}

void bind_definitions(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"constructor", core_constructor},   {"define_action", core_define_action},
        {"define_robot", core_define_robot}, {"define_pathogen", core_define_pathogen},
        {"define_rules", core_define_rules}, {"mark_fixed", core_mark_fixed},
        {"describe", core_describe},         {"hash", core_hash},
        {"set_thinkers", core_set_thinkers}, {NULL, NULL},
    };
    sandbox_extend_core(L, FUNCTIONS);
    bind_arity(L);
}

static int check_definition(lua_State *L, int index, int definitions, const char *wanted) {
    push_slot(L, definitions);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) != LUA_TNUMBER) {
        lua_pop(L, 2);
        push_runtime(L, "advice_on");
        lua_pushvalue(L, index);
        lua_call(L, 1, 1);
        const char *advice = lua_tostring(L, -1);
        blame_raise(L, "expected %s, not %s%s", wanted, describe_value(L, index), advice);
    }
    int found = (int)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return found;
}

int check_action(lua_State *L, int index) {
    uintptr_t identity = (uintptr_t)lua_topointer(L, index);
    const World *world = world_of(L);
    int *likely = &script_of(L)->likely_actions[identity / 8 % ACTIONS_REMEMBERED];
    if (*likely < world->action_specs.count && world->action_specs.items[*likely].identity == identity)
        return *likely;
    index = lua_absindex(L, index);
    lua_settop(L, int_max(index, lua_gettop(L)));
    return *likely = check_definition(L, index, SLOT_ACTIONS, "an action made by spar.action");
}

int check_robot(lua_State *L, int index) {
    lua_settop(L, int_max(index, lua_gettop(L)));
    return check_definition(L, index, SLOT_ROBOTS, "a robot made by spar.robot");
}

int check_pathogen(lua_State *L, int index) {
    lua_settop(L, int_max(index, lua_gettop(L)));
    return check_definition(L, index, SLOT_PATHOGENS, "a pathogen made by spar.pathogen");
}

static void push_entry(lua_State *L, int slot, int index) {
    push_slot(L, slot);
    lua_rawgeti(L, -1, index + 1);
    lua_remove(L, -2);
}

void push_action(lua_State *L, int action) {
    push_entry(L, SLOT_ACTIONS, action);
}

void push_robot(lua_State *L, int robot) {
    push_entry(L, SLOT_ROBOTS, robot);
}

bool push_hook(lua_State *L, int values, int definition, const char *name) {
    push_entry(L, values, definition);
    bool found = lua_getfield(L, -1, name) != LUA_TNIL;
    lua_remove(L, -2);
    if (!found) lua_pop(L, 1);
    return found;
}
