// The methods that look for agents.
#pragma once

#include "script/bindings/handles.h"

extern const Method ENEMY_METHODS[];

// Nobody if there is none.
AgentRef nearest_enemy_of(World *world, const Handle *handle);
