// The class SparCore: one world of libspar, with a method for each function of spar.h that the nodes need.
// Agents go by their ids, and lengths are in metres.
#pragma once

#include "godot/extension/values.h"

// All zeros is one that has not been opened.
typedef struct {
    SparWorld *world;
    SparError failure; // to open it
    Scope kept;        // the game's callables
    Scope lent;        // what the last callback has given to spar
    const Variant *load, *list, *log;
} Core;

typedef struct {
    Core *core;
    SparWorld *world;
    Scope *scope;
    const Variant *const *arguments;
} Call;

typedef struct {
    const char *name;
    int arguments;
    Variant *(*run)(const Call *call);
} CoreMethod;

// Each ends with a NULL name.
extern const CoreMethod CORE_HOSTING[], CORE_ORDERS[], CORE_READINGS[];

static inline double number_at(const Call *call, int index) {
    return number_of(call->arguments[index]);
}

static inline bool flag_at(const Call *call, int index) {
    return engine.variant_booleanize(call->arguments[index]);
}

// NULL for an empty one.
static inline const char *text_at(const Call *call, int index) {
    const char *text = text_of(call->scope, call->arguments[index]);
    return text && *text ? text : NULL;
}

static inline SparAgent agent_at(const Call *call, int index) {
    return spar_handle(call->world, (uint32_t)number_at(call, index));
}

// In an Array of its own, which tells a nil from a call that has failed.
static inline Variant *wrap_value(const Call *call, const SparValue *value) {
    Variant *array = make_array(call->scope, TYPE(ARRAY), 1);
    set_item(array, 0, value_to_variant(call->scope, call->world, value));
    return array;
}
