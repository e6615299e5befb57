// Which actions an agent could start now, and which of its attacks would land.
#pragma once

#include "script/bindings/handles.h"

// What the core says, and then the action's `available` hook. NO_ACTION stands for a walk.
OrderResult may_start(lua_State *L, AgentRef self, int action, AgentRef target);

extern const Method READINESS_METHODS[];
// What the core has against an action, or NULL. A layer below 0 stands for any.
const char *veto_of(lua_State *L, int slot, int action, AgentRef target, int layer, bool closing_in);
// The length of the list of actions at index 2.
int check_actions(lua_State *L);
