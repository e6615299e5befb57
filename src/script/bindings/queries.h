// The methods that look for agents.
#pragma once

#include "script/bindings/handles.h"
#include "sim/world/queries.h"

extern const Method ENEMY_METHODS[];

Filter enemies_of(const World *world, const Handle *handle);
// Nobody if there is none.
AgentRef nearest_enemy_of(World *world, const Handle *handle);
