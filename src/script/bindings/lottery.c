// The mechanism of a draw: it asks Lua what each action weighs, and picks one. See lua/spar/meta/native.lua.
#include "script/bindings/arguments.h"
#include "script/bindings/readiness.h"
#include "script/stdlib/libraries.h"

// The stack of `draw`: its arguments, and then what it pushes for itself.
enum { AGENT = 1, ACTIONS, TARGET, LAYER, WEIGHERS, FORMULA, PERSONALITY, SITUATION, READS_PLAINLY, NOTE };
enum { DEFINITIONS = NOTE + 1, WEIGHTS, WEIGHT, TERMS, VETO, QUIRKS, FACTORS };
enum { USUAL_LENGTH = 64 }; // of a list, at the most

typedef struct {
    double *weights;
    int count;
    int first; // of those that have the highest priority so far
    double priority, total;
} Lottery;

// One that has a veto and a weight too is drawn only if nothing else can be.
static void enter(Lottery *lottery, double weight, double priority) {
    if (weight > 0 && priority > lottery->priority)
        *lottery = (Lottery){lottery->weights, lottery->count, lottery->count, priority, 0};
    weight = weight > 0 && priority == lottery->priority ? weight : 0;
    lottery->weights[lottery->count++] = weight;
    lottery->total += weight;
}

// -1 if nothing weighs anything.
static int land(const Lottery *lottery, double roll) {
    double left = roll * lottery->total;
    int picked = -1;
    for (int i = lottery->first; i < lottery->count && left >= 0; i++) {
        if (lottery->weights[i] <= 0) continue;
        picked = i;
        left -= lottery->weights[i];
    }
    return picked;
}

static double check_weight(lua_State *L, int weight, int action, int formula) {
    double number = lua_tonumber(L, weight);
    if (lua_type(L, weight) == LUA_TNUMBER && number < INFINITY) return number;
    const char *name = world_of(L)->action_specs.items[action].name.text, *given = describe_value(L, weight);
    push_runtime(L, "fail");
    lua_pushvalue(L, formula);
    lua_pushfstring(L, "the formula gave action \"%s\" a weight of %s, which is not a finite number", name,
                    given);
    lua_call(L, 2, 0);
    return 0;
}

// Takes the action from the top, and leaves WEIGHT to FACTORS in its place.
static double weigh(lua_State *L, int action) {
    bool has_weigher = lua_gettable(L, WEIGHERS) == LUA_TFUNCTION;
    if (!has_weigher) lua_copy(L, FORMULA, WEIGHT);
    lua_rawgeti(L, DEFINITIONS, action + 1);
    lua_pushvalue(L, PERSONALITY);
    lua_pushvalue(L, SITUATION);
    lua_call(L, 3, (has_weigher ? FACTORS : TERMS) - WEIGHTS);
    return check_weight(L, WEIGHT, action, FORMULA);
}

static void push_veto(lua_State *L, const char *veto) {
    lua_settop(L, WEIGHTS);
    lua_pushinteger(L, 0);
    lua_pushnil(L);
    lua_pushstring(L, veto);
}

static void note_candidate(lua_State *L) {
    lua_pushvalue(L, NOTE);
    lua_insert(L, WEIGHT);
    lua_call(L, lua_gettop(L) - WEIGHT, 0);
}

static void weigh_all(lua_State *L, Lottery *lottery, int count, bool notes) {
    int slot = living_self(L);
    AgentRef target = optional_agent(L, TARGET, "the target");
    int layer = (int)optional_number(L, LAYER, "the layer", 0, ANCHOR_LAYERS - 1, -1);
    for (int index = 1; index <= count; index++, lua_settop(L, WEIGHTS)) {
        lua_geti(L, ACTIONS, index);
        int action = check_action(L, WEIGHT);
        const char *veto = veto_of(L, slot, action, target, layer, layer < 0);
        double weight = veto ? 0 : weigh(L, action);
        bool is_last_resort = weight <= 0 || lua_toboolean(L, VETO);
        enter(lottery, weight, is_last_resort ? -INFINITY : world_of(L)->action_specs.items[action].priority);
        if (notes && veto) push_veto(L, veto);
        if (notes) note_candidate(L);
    }
}

static void push_weights(lua_State *L, const Lottery *lottery) {
    lua_createtable(L, lottery->count, 0);
    for (int i = 0; i < lottery->count; i++) {
        lua_pushnumber(L, i < lottery->first ? 0 : lottery->weights[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

// Pushes one value, which holds the room for a long list.
static Lottery begin_lottery(lua_State *L, int count, double usual_room[USUAL_LENGTH]) {
    if (count <= USUAL_LENGTH) lua_pushnil(L);
    double *weights =
        count <= USUAL_LENGTH ? usual_room : lua_newuserdatauv(L, (size_t)count * sizeof(double), 0);
    return (Lottery){.weights = weights, .priority = -INFINITY};
}

static int draw(lua_State *L) {
    int count = check_actions(L);
    lua_settop(L, NOTE);
    bool reads_plainly = lua_toboolean(L, READS_PLAINLY), notes = lua_toboolean(L, NOTE);
    if (reads_plainly) library_see_through(L, PERSONALITY);
    push_slot(L, reads_plainly ? SLOT_ACTION_VALUES : SLOT_ACTIONS);
    double usual_room[USUAL_LENGTH];
    Lottery lottery = begin_lottery(L, count, usual_room);
    weigh_all(L, &lottery, count, notes);
    double roll = random_unit(library_stream(L));
    lua_geti(L, ACTIONS, land(&lottery, roll) + 1);
    if (!notes) return 1;
    lua_pushnumber(L, roll);
    push_weights(L, &lottery);
    return 3;
}

static int pick(lua_State *L) {
    if (!lua_istable(L, 1)) refuse_value(L, 1, "the weights", "a list");
    double roll = check_number(L, 2, "the roll", -INFINITY, INFINITY), usual_room[USUAL_LENGTH];
    int count = (int)luaL_len(L, 1);
    Lottery lottery = begin_lottery(L, count, usual_room);
    for (int index = 1; index <= count; index++, lua_pop(L, 1)) {
        lua_geti(L, 1, index);
        enter(&lottery, check_number(L, -1, "a weight", -INFINITY, INFINITY), 0);
    }
    int picked = land(&lottery, roll);
    lua_pushinteger(L, picked + 1);
    if (picked < 0) lua_pushnil(L);
    return 1;
}

static int core_check_weight(lua_State *L) {
    check_weight(L, 1, check_action(L, 2), 3);
    return 0;
}

void bind_lottery(lua_State *L) {
    sandbox_extend_core(
        L, (const luaL_Reg[]){
               {"draw", draw}, {"pick", pick}, {"check_weight", core_check_weight}, {NULL, NULL}});
}
