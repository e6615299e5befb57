#include "script/bindings/class.h"

#include <stdio.h>

#include "base/spelling.h"
#include "script/bindings/arguments.h"
#include "script/bindings/arity.h"
#include "script/sandbox/blame.h"

// Both metamethods have two upvalues: name -> Field or method, and the Class.
static const Class *class_in_upvalue(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(2));
}

_Noreturn static void refuse_member(lua_State *L, bool writing) {
    const Class *class = class_in_upvalue(L);
    if (lua_type(L, 2) != LUA_TSTRING)
        blame_raise(L, "%s has no field %s", class->name, describe_value(L, 2));
    Spelling spelling = spelling_of(lua_tostring(L, 2));
    for (lua_pushnil(L); lua_next(L, lua_upvalueindex(1)); lua_pop(L, 1))
        spelling_offer(&spelling, lua_tostring(L, -2));
    if (spelling_is_close(&spelling))
        blame_raise(L, "%s has no field '%s'; did you mean '%s'?", class->name, spelling.typed,
                    spelling.nearest);
    if (writing) blame_raise(L, "%s has no field '%s'; %s", class->name, spelling.typed, class->advice);
    blame_raise(L, "%s has no field '%s', or any with a name like it", class->name, spelling.typed);
}

static int get_member(lua_State *L) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TNIL) refuse_member(L, false);
    if (type == LUA_TLIGHTUSERDATA) ((const Field *)lua_touserdata(L, -1))->get(L);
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
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) refuse_member(L, true);
    const Field *field = lua_touserdata(L, -1);
    if (!field || !field->set)
        blame_raise(L, "%s.%s is read-only%s", class_in_upvalue(L)->name, lua_tostring(L, 2),
                    advice_on_writing(lua_tostring(L, 2)));
    lua_settop(L, 3);
    field->set(L);
    return 0;
}

// Upvalues: the Method, and the Class.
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

static void add_methods(lua_State *L, const Class *class, const Method *methods) {
    for (const Method *method = methods; method->name; method++) {
        lua_pushlightuserdata(L, (void *)method);
        lua_pushlightuserdata(L, (void *)class);
        lua_pushcclosure(L, call_method, 2);
        lua_setfield(L, -2, method->name);
    }
}

static void push_members(lua_State *L, const Class *class, Members members) {
    lua_newtable(L);
    for (const Field *field = members.fields; field && field->name; field++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->name);
    }
    for (const Method *const *methods = members.methods; *methods; methods++)
        add_methods(L, class, *methods);
}

void class_push_metatable(lua_State *L, const Class *class, Members members) {
    lua_newtable(L);
    push_members(L, class, members);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "members");
    lua_pushlightuserdata(L, (void *)class);
    luaL_setfuncs(L, (const luaL_Reg[]){{"__index", get_member}, {"__newindex", set_member}, {NULL, NULL}},
                  2);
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
