// What the internal modules ask about the map.
#pragma once

#include "script/sandbox/sandbox.h"

extern const luaL_Reg PLACE_FUNCTIONS[];
