// Refuses more arguments than a public function takes, which Lua would drop without a word.
#pragma once

#include "script/sandbox/sandbox.h"

// Raises an error if a designer's own line has passed anything but nil beyond `most`. When spar calls the
// function as a hook, it passes all that the hook offers, so that is no mistake. `most` counts `self`,
// which a method, such as "agent:act", has first.
void arity_refuse_surplus(lua_State *L, const char *name, int most);

// Adds `checked` and `arity` to "core".
void bind_arity(lua_State *L);
