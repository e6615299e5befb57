// Listening for events, and raising those whose fields come from Lua.
#include "base/spelling.h"
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/blame.h"

int file_report(lua_State *L) {
    int report = ++script_of(L)->progress->reports;
    push_slot(L, SLOT_REPORTS);
    lua_insert(L, -2);
    lua_rawseti(L, -2, report);
    lua_pop(L, 1);
    return report;
}

void queue_report(lua_State *L, EventKind kind, int slot) {
    int report = file_report(L);
    bool needs_audience = kind == EVENT_STATE || kind == EVENT_DECISION;
    (needs_audience ? world_tell : world_emit)(world_of(L), kind, slot)->report = report;
}

void queue_change(lua_State *L, EventKind kind, int slot) {
    lua_createtable(L, 0, 5);
    lua_insert(L, -3);
    lua_setfield(L, -3, "to");
    lua_setfield(L, -2, "from");
    queue_report(L, kind, slot);
}

// EVENT_EMITTED for a script's own. One that is a single edit away from a built-in kind is taken for a slip.
static EventKind check_kind(lua_State *L, int index) {
    const char *name = check_name(L, index, "the kind of event");
    for (int kind = 0; kind < EVENT_PUBLIC_KINDS; kind++)
        if (strcmp(name, EVENT_NAMES[kind]) == 0) return (EventKind)kind;
    for (int kind = 0; kind < EVENT_PUBLIC_KINDS; kind++)
        if (spelling_edits(name, EVENT_NAMES[kind]) <= 1)
            blame_raise(L,
                        "unknown event '%s'; did you mean '%s'? An event of your own needs a name that is "
                        "less like it",
                        name, EVENT_NAMES[kind]);
    return EVENT_EMITTED;
}

static EventKind await_kind(lua_State *L, int index) {
    EventKind kind = check_kind(L, index);
    if (kind != EVENT_EMITTED) return kind;
    push_runtime(L, "await_own_event");
    lua_pushvalue(L, index);
    lua_call(L, 1, 0);
    return kind;
}

static int world_on(lua_State *L) {
    check_world(L);
    EventKind kind = await_kind(L, 2);
    if (!lua_isfunction(L, 3)) refuse_value(L, 3, "the handler", "a function");
    lua_settop(L, 4);
    push_slot(L, SLOT_HANDLERS);
    luaL_getsubtable(L, -1, lua_tostring(L, 2));
    if (lua_isnil(L, 4))
        lua_pushvalue(L, 3);
    else
        lua_createtable(L, 2, 0);
    for (int i = 1; !lua_isnil(L, 4) && i <= 2; i++) {
        lua_pushvalue(L, 2 + i);
        lua_rawseti(L, -2, i);
    }
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    mark_fixed(L, 3);
    script_of(L)->progress->listened |= 1U << kind;
    script_count_audience(script_of(L));
    return 0;
}

static int world_emit_own(lua_State *L) {
    check_world(L);
    if (check_kind(L, 2) != EVENT_EMITTED)
        blame_raise(L, "'%s' is one of spar's own events; give yours another name", lua_tostring(L, 2));
    if (!lua_isnoneornil(L, 3) && !lua_istable(L, 3)) refuse_value(L, 3, "the event's fields", "a table");
    lua_settop(L, 3);
    push_runtime(L, "own_event");
    lua_insert(L, 2);
    lua_call(L, 2, 1);
    lua_getfield(L, -1, "agent");
    const Handle *about = class_test(L, -1, &AGENT_CLASS);
    lua_pop(L, 1);
    queue_report(L, EVENT_EMITTED, about && agent_exists(world_of(L), about->ref) ? about->ref.slot : -1);
    return 0;
}

static int world_collect(lua_State *L) {
    check_world(L);
    lua_settop(L, 2);
    push_runtime(L, "collect");
    lua_insert(L, 2);
    lua_call(L, 1, 1);
    return 1;
}

const Method EVENT_METHODS[] = {
    {"on", world_on, 3}, {"emit", world_emit_own, 2}, {"collect", world_collect, 1}, {NULL, NULL, 0}};

static int core_await_kind(lua_State *L) {
    await_kind(L, 1);
    return 0;
}

// A list of the kinds that go to the lookouts from now on, and whether all others but decisions do too.
static int core_overhear(lua_State *L) {
    unsigned kinds = lua_toboolean(L, 2) ? ~(1U << EVENT_DECISION) : 0;
    for (int i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++, lua_pop(L, 1))
        kinds |= 1U << check_kind(L, lua_gettop(L));
    script_of(L)->progress->overheard = kinds;
    script_count_audience(script_of(L));
    return 0;
}

// The agent, the overlay's name, and whether it has gone on.
static int core_note_overlay(lua_State *L) {
    int slot = living_self(L);
    if (slot < 0) return 0;
    lua_createtable(L, 0, 5);
    lua_insert(L, 2);
    lua_setfield(L, 2, "added");
    lua_setfield(L, 2, "overlay");
    queue_report(L, EVENT_OVERLAY, slot);
    return 0;
}

void bind_events(lua_State *L) {
    sandbox_extend_core(L, (const luaL_Reg[]){{"note_overlay", core_note_overlay},
                                              {"await_kind", core_await_kind},
                                              {"overhear", core_overhear},
                                              {NULL, NULL}});
}
