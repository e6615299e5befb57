#include "script/bindings/class.h"

#include <stdio.h>

#include "base/spelling.h"
#include "script/bindings/arguments.h"
#include "script/bindings/arity.h"
#include "script/sandbox/blame.h"

// Brains spend much of their time here, so a member is found by the address of its name, which Lua keeps only
// once.
enum { INDEX_SIZE = 512 };

typedef struct {
    const void *name;
    const Field *field; // NULL for a method,
    int upvalue;        // which is this one of __index
} Member;

typedef struct {
    Member members[INDEX_SIZE];
} Index;

static inline Member *member_named(Index *index, const void *name) {
    size_t at = (uintptr_t)name / 8 % INDEX_SIZE;
    while (index->members[at].name != name && index->members[at].name)
        at = (at + 1) % INDEX_SIZE;
    return &index->members[at];
}

// The upvalues of both metamethods: the Index, the Class, and a table of the names. __index has the methods
// too.
enum { UP_INDEX = 1, UP_CLASS, UP_NAMES };

static const Class *class_in_upvalue(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(UP_CLASS));
}

_Noreturn static void refuse_member(lua_State *L, bool writing) {
    const Class *class = class_in_upvalue(L);
    if (lua_type(L, 2) != LUA_TSTRING)
        blame_raise(L, "%s has no field %s", class->name, describe_value(L, 2));
    Spelling spelling = spelling_of(lua_tostring(L, 2));
    for (lua_pushnil(L); lua_next(L, lua_upvalueindex(UP_NAMES)); lua_pop(L, 1))
        spelling_offer(&spelling, lua_tostring(L, -2));
    if (spelling_is_close(&spelling))
        blame_raise(L, "%s has no field '%s'; did you mean '%s'?", class->name, spelling.typed,
                    spelling.nearest);
    if (writing) blame_raise(L, "%s has no field '%s'; %s", class->name, spelling.typed, class->advice);
    blame_raise(L, "%s has no field '%s', or any with a name like it", class->name, spelling.typed);
}

static inline const Member *check_member(lua_State *L, bool writing) {
    const Member *member = member_named(lua_touserdata(L, lua_upvalueindex(UP_INDEX)), lua_topointer(L, 2));
    if (!member->name) refuse_member(L, writing);
    return member;
}

static int get_member(lua_State *L) {
    const Member *member = check_member(L, false);
    if (member->field)
        member->field->get(L);
    else
        lua_pushvalue(L, lua_upvalueindex(member->upvalue));
    return 1;
}

static const char *advice_on_writing(const char *field) {
    static const char *const ORDERS[][2] = {
        {"health", "; use damage or heal"}, {"x", "; use teleport or move_to"},
        {"y", "; use teleport or move_to"}, {"facing", "; use face"},
        {"robot", "; use become"},          {"action", "; use act"}};
    for (int i = 0; i < COUNT_OF(ORDERS); i++)
        if (strcmp(field, ORDERS[i][0]) == 0) return ORDERS[i][1];
    return "";
}

static int set_member(lua_State *L) {
    const Field *field = check_member(L, true)->field;
    if (!field || !field->set)
        blame_raise(L, "%s.%s is read-only%s", class_in_upvalue(L)->name, lua_tostring(L, 2),
                    advice_on_writing(lua_tostring(L, 2)));
    field->set(L);
    return 0;
}

// Upvalues: the Method, and at UP_CLASS the Class.
static int call_method(lua_State *L) {
    const Method *method = lua_touserdata(L, lua_upvalueindex(1));
    if (lua_gettop(L) > 1 + method->most) {
        char name[2 * NAME_LIMIT];
        snprintf(name, sizeof name, "%s:%s", class_in_upvalue(L)->name, method->name);
        arity_refuse_surplus(L, name, 1 + method->most);
        lua_settop(L, 1 + method->most);
    }
    return method->call(L);
}

// The table of names at `names` keeps each name where it is.
static Member *add_member(lua_State *L, Index *index, int names, const char *name) {
    lua_pushstring(L, name);
    Member *member = member_named(index, lua_topointer(L, -1));
    member->name = lua_topointer(L, -1);
    lua_pushboolean(L, true);
    lua_rawset(L, names);
    return member;
}

// Pushes the upvalues of __index, and returns how many they are.
static int push_members(lua_State *L, const Class *class, Members members) {
    int below = lua_gettop(L);
    Index *index = memset(lua_newuserdatauv(L, sizeof *index, 0), 0, sizeof *index);
    lua_pushlightuserdata(L, (void *)class);
    lua_newtable(L);
    for (const Field *field = members.fields; field && field->name; field++)
        add_member(L, index, below + UP_NAMES, field->name)->field = field;
    for (const Method *const *methods = members.methods; *methods; methods++) {
        for (const Method *method = *methods; method->name; method++) {
            luaL_checkstack(L, LUA_MINSTACK, NULL);
            lua_pushlightuserdata(L, (void *)method);
            lua_pushlightuserdata(L, (void *)class);
            lua_pushcclosure(L, call_method, 2);
            add_member(L, index, below + UP_NAMES, method->name)->upvalue = lua_gettop(L) - below;
        }
    }
    return lua_gettop(L) - below;
}

void class_push_metatable(lua_State *L, const Class *class, Members members) {
    lua_newtable(L);
    int metatable = lua_gettop(L), upvalues = push_members(L, class, members);
    for (int upvalue = 1; upvalue <= UP_NAMES; upvalue++)
        lua_pushvalue(L, metatable + upvalue);
    lua_pushvalue(L, -1);
    lua_setfield(L, metatable, "members");
    lua_pushcclosure(L, set_member, UP_NAMES);
    lua_setfield(L, metatable, "__newindex");
    lua_pushcclosure(L, get_member, upvalues);
    lua_setfield(L, metatable, "__index");
    lua_pushcfunction(L, members.tostring);
    lua_setfield(L, -2, "__tostring");
    set_string(L, "__name", class->name);
    set_string(L, "__metatable", class->name);
}

void *class_new(lua_State *L, const Class *class, size_t size, int user_values) {
    ObjectHeader *object = memset(lua_newuserdatauv(L, size, user_values), 0, size);
    *object = (ObjectHeader){arena_last_serial(sandbox_of(L)->arena), class};
    return object;
}

void *class_test(lua_State *L, int index, const Class *class) {
    // No light userdata ever reaches a script.
    ObjectHeader *object = lua_touserdata(L, index);
    return object && object->type == class ? object : NULL;
}

void *class_self(lua_State *L, const Class *class) {
    void *self = class_test(L, 1, class);
    if (self) return self;
    lua_Debug call;
    const char *method =
        lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && call.name ? call.name : "method";
    blame_raise(L, "use a colon to call a method: %s:%s(...)", class->name, method);
}
