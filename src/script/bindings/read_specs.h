// Copies the table on top, whose values Lua has checked, into the core's specs.
#pragma once

#include <lua.h>

#include "sim/world/outbreak.h"

// Adds those of its limb and head to `keys`.
ActionSpec read_action(lua_State *L, PoseKeys *keys);
RobotSpec read_robot(lua_State *L);
PathogenSpec read_pathogen(lua_State *L);
Modifiers read_modifiers(lua_State *L);
Rules read_rules(lua_State *L);
