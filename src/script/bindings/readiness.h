// Which actions an agent could start now, and which of its attacks would land.
#pragma once

#include "script/bindings/handles.h"

// What the core says, and then the action's `available` hook. NO_ACTION stands for a walk.
OrderResult may_start(lua_State *L, AgentRef self, int action, AgentRef target);

extern const Method READINESS_METHODS[];
