// Looking into Lua's values whatever their metatables say, and putting new ones in the place of old, for a
// reload.
#include "base/hash.h"
#include "script/bindings/binding.h"
#include "script/stdlib/libraries.h"

// Where a sweep keeps its tables on the stack.
enum { SUBSTITUTES = 1, WAITING, CLOSURES, OBJECT };

// A Lua table of them would be as large as the heap, and so would every keyframe after it.
static bool is_first_sight(lua_State *L) {
    int *place = lookup_place(&script_of(L)->swept, hash_mix((uintptr_t)lua_topointer(L, -1)));
    bool is_first = *place < 0;
    *place = 0;
    return is_first;
}

static void visit_later(lua_State *L) {
    lua_pushvalue(L, -1);
    lua_rawseti(L, WAITING, (lua_Integer)lua_rawlen(L, WAITING) + 1);
}

// Has the value on top visited later, if it is the first time. Leaves it there.
static void reach(lua_State *L) {
    if (lua_type(L, -1) >= LUA_TTABLE && is_first_sight(L)) visit_later(L);
}

// Reaches the value on top. Puts its substitute there and returns true, or else pops it.
static bool substitute(lua_State *L) {
    reach(L);
    if (lua_type(L, -1) >= LUA_TTABLE && !lua_isnil(L, SUBSTITUTES) && lua_rawget(L, SUBSTITUTES) != LUA_TNIL)
        return true;
    lua_pop(L, 1);
    return false;
}

// A new key may not be added during a traversal, so the pairs wait on the stack.
static void sweep_table(lua_State *L) {
    int moved = 0;
    for (lua_pushnil(L); lua_next(L, OBJECT);) {
        if (substitute(L)) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
            lua_rawset(L, OBJECT);
        }
        luaL_checkstack(L, 8, "too many keys to replace");
        lua_pushvalue(L, -1);
        if (!substitute(L)) continue;
        lua_pushvalue(L, -2);
        moved++;
    }
    for (; moved > 0; moved--) {
        lua_pushvalue(L, -2);
        lua_rawget(L, OBJECT);
        lua_rawset(L, OBJECT);
        lua_pushnil(L);
        lua_rawset(L, OBJECT);
    }
    if (lua_getmetatable(L, OBJECT) && substitute(L)) lua_setmetatable(L, OBJECT);
}

// The substitute for an upvalue's id is a closure and an index, whose variable the old closure then shares.
static void join_upvalue(lua_State *L, int index) {
    if (lua_rawgetp(L, SUBSTITUTES, lua_upvalueid(L, OBJECT, index)) == LUA_TTABLE) {
        lua_getfield(L, -1, "index");
        lua_getfield(L, -2, "closure");
        lua_upvaluejoin(L, OBJECT, index, -1, (int)lua_tointeger(L, -2));
    }
    lua_settop(L, OBJECT);
}

static bool is_internal(lua_State *L) {
    lua_Debug about;
    lua_pushvalue(L, OBJECT);
    lua_getinfo(L, ">S", &about);
    return project_is_internal(sandbox_of(L)->host.project, about.source + 1);
}

static void sweep_function(lua_State *L) {
    bool is_lua = !lua_iscfunction(L, OBJECT), is_search = lua_isnil(L, SUBSTITUTES);
    if (is_lua && is_search) {
        if (is_internal(L)) return;
        lua_pushvalue(L, OBJECT);
        lua_rawseti(L, CLOSURES, (lua_Integer)lua_rawlen(L, CLOSURES) + 1);
    }
    for (int index = 1; lua_getupvalue(L, OBJECT, index); index++) {
        lua_pop(L, 1);
        if (is_lua && !is_search) join_upvalue(L, index);
        lua_getupvalue(L, OBJECT, index);
        if (substitute(L)) lua_setupvalue(L, OBJECT, index);
    }
}

// Locals count up from 1, and the arguments of `...` down from -1.
static void sweep_locals(lua_State *L, lua_State *thread, const lua_Debug *frame, int step) {
    for (int index = step; lua_getlocal(thread, frame, index); index += step) {
        lua_xmove(thread, L, 1);
        if (!substitute(L)) continue;
        lua_xmove(L, thread, 1);
        lua_setlocal(thread, frame, index);
    }
}

// A function that is running cannot be replaced. That of a coroutine which has not begun can.
static void sweep_thread(lua_State *L, lua_State *thread) {
    if (thread == L || lua_status(thread) > LUA_YIELD || !lua_checkstack(thread, 1)) return;
    lua_Debug frame;
    int level = 0;
    for (; lua_getstack(thread, level, &frame); level++) {
        lua_getinfo(thread, "f", &frame);
        lua_xmove(thread, L, 1);
        reach(L);
        lua_pop(L, 1);
        sweep_locals(L, thread, &frame, 1);
        sweep_locals(L, thread, &frame, -1);
    }
    for (int index = level == 0 ? lua_gettop(thread) : 0; index > 0; index--) {
        lua_pushvalue(thread, index);
        lua_xmove(thread, L, 1);
        if (!substitute(L)) continue;
        lua_xmove(L, thread, 1);
        lua_replace(thread, index);
    }
}

static void sweep_userdata(lua_State *L) {
    for (int index = 1; !lua_isnil(L, SUBSTITUTES) && lua_getiuservalue(L, OBJECT, index) != LUA_TNONE;
         index++)
        if (substitute(L)) lua_setiuservalue(L, OBJECT, index);
}

// Visits the value on top, and all that it leads to but for what has been seen.
static void sweep(lua_State *L) {
    is_first_sight(L);
    visit_later(L);
    for (lua_Integer last = 1; last > 0; last = (lua_Integer)lua_rawlen(L, WAITING)) {
        lua_settop(L, CLOSURES);
        lua_rawgeti(L, WAITING, last);
        lua_pushnil(L);
        lua_rawseti(L, WAITING, last);
        switch (lua_type(L, OBJECT)) {
        case LUA_TTABLE: sweep_table(L); break;
        case LUA_TFUNCTION: sweep_function(L); break;
        case LUA_TTHREAD: sweep_thread(L, lua_tothread(L, OBJECT)); break;
        default: sweep_userdata(L);
        }
    }
    lua_settop(L, CLOSURES);
}

// Forgets what has been seen, and has the next sweeps stop at the values of a list.
static int core_begin_sweep(lua_State *L) {
    lookup_free(&script_of(L)->swept);
    for (int index = 1; lua_rawgeti(L, 1, index) != LUA_TNIL; index++, lua_pop(L, 1))
        is_first_sight(L);
    return 0;
}

// The scripts' closures that a table or a coroutine leads to, and that no earlier search has found.
static int core_closures_in(lua_State *L) {
    lua_pushnil(L);
    lua_newtable(L);
    lua_newtable(L);
    lua_rotate(L, 1, -1);
    sweep(L);
    return 1;
}

// Given a table from old values to new, changes every reference in the whole state.
static int core_substitute(lua_State *L) {
    // Its keys are addresses, which only the old functions keep from being used again.
    push_slot(L, SLOT_FIXED);
    is_first_sight(L);
    lua_settop(L, SUBSTITUTES);
    lua_newtable(L);
    lua_pushnil(L);
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    sweep(L);
    return 0;
}

// Those of the fight's holders of code that scripts cannot name.
static int core_holders(lua_State *L) {
    push_slot(L, SLOT_THREAD);
    push_slot(L, SLOT_HANDLERS);
    push_slot(L, SLOT_PAYLOADS);
    return 3;
}

static int core_raw_copy(lua_State *L) {
    library_see_through(L, 1);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
    return 1;
}

static int core_upvalue(lua_State *L) {
    int index = (int)luaL_checkinteger(L, 2);
    const char *name = lua_iscfunction(L, 1) ? NULL : lua_getupvalue(L, 1, index);
    if (!name) return 0;
    lua_pushstring(L, name);
    lua_insert(L, -2);
    lua_pushlightuserdata(L, lua_upvalueid(L, 1, index));
    return 3;
}

static int core_set_upvalue(lua_State *L) {
    lua_settop(L, 3);
    lua_setupvalue(L, 1, (int)luaL_checkinteger(L, 2));
    return 0;
}

void bind_heap(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"substitute", core_substitute},   {"begin_sweep", core_begin_sweep},
        {"closures_in", core_closures_in}, {"holders", core_holders},
        {"raw_copy", core_raw_copy},       {"upvalue", core_upvalue},
        {"set_upvalue", core_set_upvalue}, {NULL, NULL},
    };
    sandbox_extend_core(L, FUNCTIONS);
}
