// The last phase of a tick: each queued event goes to the definition's hook, then to the script's handlers.
#pragma once

#include "script/sandbox/state.h"
#include "sim/world/event.h"

// Runs under sandbox_call.
int run_events(lua_State *L);
// After a failure, some of the queued events have not been dispatched.
void events_tell_auditor_the_rest(lua_State *L);
// Adds the fields that the core knows to the table on top.
void events_fill(lua_State *L, const Event *event);
