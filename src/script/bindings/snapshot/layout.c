#include "script/bindings/snapshot/layout.h"

#include <inttypes.h>
#include <stdio.h>

#include "script/bindings/handles.h"

enum { KEYS_MOST = 32, STREAM_DIGITS = 16 };

// The core's two-byte numbers are unsigned, and its other unsigned ones have a range that says so.
static int64_t load_whole(const Member *member, const void *at) {
    if (member->size == 1) return *(const int8_t *)at;
    if (member->size == 2) return *(const uint16_t *)at;
    if (member->size == 8) return *(const int64_t *)at;
    return member->high > INT32_MAX ? (int64_t) * (const uint32_t *)at : (int64_t) * (const int32_t *)at;
}

static void store_whole(const Member *member, void *at, int64_t value) {
    if (member->size == 1) *(int8_t *)at = (int8_t)value;
    if (member->size == 2) *(uint16_t *)at = (uint16_t)value;
    if (member->size == 4) *(uint32_t *)at = (uint32_t)value;
    if (member->size == 8) *(int64_t *)at = value;
}

static void push_entry(lua_State *L, int slot, lua_Integer index) {
    push_slot(L, slot);
    lua_rawgeti(L, -1, index);
    lua_remove(L, -2);
}

// The seed, a space and the stream's state.
static const char *push_stream(lua_State *L, Random stream) {
    char digits[STREAM_DIGITS + 1];
    snprintf(digits, sizeof digits, "%016" PRIx64, stream.state);
    world_of(L)->has_used_seed = true;
    return lua_pushfstring(L, "%I %s", (lua_Integer)world_of(L)->seed, digits);
}

static void read_stream(lua_State *L, const Member *member, Random *stream) {
    const char *given = check_name(L, -1, member->name), *space = strchr(given, ' ');
    if (!space) refuse_value(L, lua_gettop(L), member->name, "a seed and the state of a stream");
    Random kept = {strtoull(space, NULL, 16)};
    if (strcmp(push_stream(L, kept), given) == 0) *stream = kept;
}

static void push_choices(lua_State *L, const Member *member, uint64_t bits) {
    lua_newtable(L);
    for (unsigned i = 0; member->names[i]; i++) {
        if (!(bits & 1U << i)) continue;
        lua_pushstring(L, member->names[i]);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
}

static int64_t check_choices(lua_State *L, const Member *member, int index) {
    if (!lua_istable(L, index)) refuse_value(L, index, member->name, "a list of names");
    unsigned bits = 0;
    for (int i = 1; lua_rawgeti(L, index, i) != LUA_TNIL; i++, lua_pop(L, 1))
        bits |= 1U << (unsigned)check_choice(L, lua_gettop(L), member->name, member->names);
    return bits;
}

static void push_whole(lua_State *L, const Member *member, int64_t value) {
    switch (member->kind) {
    case MEMBER_ACTION: push_action(L, (int)value); break;
    case MEMBER_ROBOT: push_robot(L, (int)value); break;
    case MEMBER_TEAM:
        lua_pushstring(L, value == NO_TEAM ? NULL : world_of(L)->teams.items[value].name.text);
        break;
    case MEMBER_PATHOGEN: push_entry(L, SLOT_PATHOGENS, value + 1); break;
    case MEMBER_PAYLOAD: push_entry(L, SLOT_PAYLOADS, value); break;
    case MEMBER_CHOICE: lua_pushstring(L, member->names[value]); break;
    case MEMBER_CHOICES: push_choices(L, member, (uint64_t)value); break;
    default: value == INT64_MAX ? lua_pushnumber(L, INFINITY) : lua_pushinteger(L, value);
    }
}

// In another world it is another time. What would fall before that world began has simply passed.
static int64_t check_time(lua_State *L, const Member *member, int index) {
    if (member->size == sizeof(Tick) && lua_tonumber(L, index) == INFINITY && member->low == 0)
        return INT64_MAX;
    double tick = check_number(L, index, member->name, member->low, member->high);
    return (int64_t)clamp(tick + (double)script_of(L)->time_shift, member->low, member->high);
}

static int64_t check_whole(lua_State *L, const Member *member, int index) {
    if (member->is_time) return check_time(L, member, index);
    switch (member->kind) {
    case MEMBER_ACTION: return check_action(L, index);
    case MEMBER_ROBOT: return check_robot(L, index);
    case MEMBER_TEAM: return optional_team(L, index, member->name);
    case MEMBER_PATHOGEN: return check_pathogen(L, index);
    case MEMBER_PAYLOAD: return file_payload(L, index);
    case MEMBER_CHOICE: return check_choice(L, index, member->name, member->names);
    case MEMBER_CHOICES: return check_choices(L, member, index);
    default: return (int64_t)check_number(L, index, member->name, member->low, member->high);
    }
}

// The sign of a zero can decide which way a body turns.
static void push_exactly(lua_State *L, double number) {
    if (number == 0 && signbit(number))
        lua_pushnumber(L, number);
    else
        push_number(L, number);
}

static void push_exact_point(lua_State *L, Vec2 point) {
    lua_createtable(L, 0, 2);
    push_exactly(L, point.x);
    lua_setfield(L, -2, "x");
    push_exactly(L, point.y);
    lua_setfield(L, -2, "y");
}

static void push_reference(lua_State *L, AgentRef agent) {
    if (agent.id && !agent_exists(world_of(L), agent))
        lua_pushinteger(L, agent.id);
    else
        push_agent(L, agent);
}

static AgentRef check_reference(lua_State *L, const Member *member, int index) {
    if (!lua_isinteger(L, index)) return optional_agent(L, index, member->name);
    AgentRef gone = {0, (uint32_t)check_number(L, index, member->name, 0, UINT32_MAX)};
    const World *world = world_of(L);
    bool is_gone =
        !script_of(L)->is_importing && world->agents.count > 0 && !world_find_body(world, gone.id).id;
    return is_gone ? gone : (AgentRef){0};
}

static void read_words(lua_State *L, const Member *member, char *words) {
    if (lua_type(L, -1) != LUA_TSTRING) refuse_value(L, lua_gettop(L), member->name, "a string");
    string_copy(words, member->size, lua_tostring(L, -1));
    if (!string_ends_with(words, " ")) *words = '\0';
}

static void push_member(lua_State *L, const Member *member, const void *at) {
    if (member->may_be_nan && isnan(*(const double *)at)) {
        lua_pushboolean(L, false);
        return;
    }
    switch (member->kind) {
    case MEMBER_FLAG: lua_pushboolean(L, *(const bool *)at); break;
    case MEMBER_NUMBER:
        push_exactly(L, member->size == sizeof(float) ? *(const float *)at : *(const double *)at);
        break;
    case MEMBER_POINT: push_exact_point(L, *(const Vec2 *)at); break;
    case MEMBER_WORDS: lua_pushstring(L, at); break;
    case MEMBER_AGENT: push_reference(L, *(const AgentRef *)at); break;
    case MEMBER_STREAM: push_stream(L, *(const Random *)at); break;
    default: push_whole(L, member, load_whole(member, at));
    }
}

static void read_number(lua_State *L, const Member *member, void *at, bool is_nan) {
    double number = is_nan ? NAN : check_number(L, lua_gettop(L), member->name, member->low, member->high);
    if (member->size == sizeof(float))
        *(float *)at = (float)number;
    else
        *(double *)at = number;
}

// From the value on top.
static void read_member(lua_State *L, const Member *member, void *at) {
    int index = lua_gettop(L);
    bool is_nan = member->may_be_nan && !lua_toboolean(L, index);
    switch (member->kind) {
    case MEMBER_FLAG:
        if (!lua_isboolean(L, index)) refuse_value(L, index, member->name, "true or false");
        *(bool *)at = lua_toboolean(L, index);
        break;
    case MEMBER_NUMBER: read_number(L, member, at, is_nan); break;
    case MEMBER_POINT:
        *(Vec2 *)at = is_nan ? vec(NAN, NAN) : check_point_table(L, index, member->name);
        break;
    case MEMBER_AGENT: *(AgentRef *)at = check_reference(L, member, index); break;
    case MEMBER_WORDS: read_words(L, member, at); break;
    case MEMBER_STREAM: read_stream(L, member, at); break;
    default: store_whole(member, at, check_whole(L, member, index));
    }
}

static bool is_usual(const Member *member, const void *at, const void *usual) {
    if (member->may_be_nan && isnan(*(const double *)at)) return isnan(*(const double *)usual);
    if (member->kind == MEMBER_AGENT) return ((const AgentRef *)at)->id == ((const AgentRef *)usual)->id;
    if (member->kind == MEMBER_WORDS) return strcmp(at, usual) == 0;
    return memcmp(at, usual, member->size) == 0;
}

void layout_describe(lua_State *L, const Member *members, const void *value, const void *usual) {
    for (const Member *member = members; member->name; member++) {
        const char *at = (const char *)value + member->offset;
        if (is_usual(member, at, (const char *)usual + member->offset)) continue;
        push_member(L, member, at);
        lua_setfield(L, -2, member->name);
    }
}

void layout_read(lua_State *L, const Member *members, void *value, const char *const others[]) {
    const char *keys[KEYS_MOST + 1] = {0};
    int count = 0, table = lua_gettop(L);
    for (; members[count].name; count++)
        keys[count] = members[count].name;
    for (int i = 0; others && others[i]; i++)
        keys[count + i] = others[i];
    luaL_checkstack(L, 2 * KEYS_MOST, NULL);
    int first = check_options(L, table, "field", keys);
    for (int i = 0; i < count; i++, lua_settop(L, first + count - 1)) {
        lua_pushvalue(L, first + i);
        if (!lua_isnil(L, -1)) read_member(L, &members[i], (char *)value + members[i].offset);
    }
    lua_settop(L, table);
}

void layout_file(lua_State *L, const char *key) {
    lua_pushnil(L);
    if (lua_next(L, -2)) {
        lua_pop(L, 2);
        lua_setfield(L, -2, key);
    } else {
        lua_pop(L, 1);
    }
}

void layout_describe_part(lua_State *L, const char *key, const Member *members, const void *value,
                          const void *usual) {
    lua_newtable(L);
    layout_describe(L, members, value, usual);
    layout_file(L, key);
}

void layout_read_part(lua_State *L, const char *key, const Member *members, void *value) {
    lua_getfield(L, -1, key);
    layout_read(L, members, value, NULL);
    lua_pop(L, 1);
}

void layout_add_item(lua_State *L) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
}

void layout_describe_list(lua_State *L, const char *key, const Member *members, const void *items, int count,
                          size_t size, const void *usual) {
    lua_newtable(L);
    for (int i = 0; i < count; i++, lua_pop(L, 1)) {
        layout_add_item(L);
        layout_describe(L, members, (const char *)items + (size_t)i * size, usual);
    }
    layout_file(L, key);
}

bool layout_push_item(lua_State *L, const char *key, int index) {
    int top = lua_gettop(L), type = lua_getfield(L, top, key);
    if (type != LUA_TNIL && type != LUA_TTABLE) refuse_value(L, top + 1, key, "a list");
    if (type == LUA_TNIL || lua_geti(L, -1, index + 1) == LUA_TNIL) {
        lua_settop(L, top);
        return false;
    }
    if (!lua_istable(L, -1)) refuse_value(L, top + 2, lua_pushfstring(L, "each of %s", key), "a table");
    lua_remove(L, -2);
    return true;
}
