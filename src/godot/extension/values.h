// Lua's values as Godot's, and back. internal/values.gd does the rest, so here an agent is a Vector2i that
// starts with its id, and a table is an Array of its keys and values in turn.
#pragma once

#include "godot/extension/variants.h"
#include "library/spar.h"

Variant *value_to_variant(Scope *scope, SparWorld *world, const SparValue *value);
SparValue value_from_variant(Scope *scope, SparWorld *world, const Variant *variant);
