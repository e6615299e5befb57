// Objects with a fixed set of fields and methods: any other name is an error that offers the nearest.
#pragma once

#include "script/sandbox/sandbox.h"

// The object is at index 1. `get` leaves its value on top; `set` finds the new one at index 3.
typedef struct {
    const char *name;
    void (*get)(lua_State *L);
    void (*set)(lua_State *L); // NULL if it is read-only
} Field;

typedef struct {
    const char *name;
    lua_CFunction call;
    int most; // the arguments that it takes, without the object; any more are an error
} Method;

typedef struct {
    const char *name;   // as a script would call one, such as "agent"
    const char *advice; // for someone who tries to add a field
} Class;

// Apart from the Class, so that a file can recognise an object without depending on all that it can do.
typedef struct {
    const Field *fields;          // ends with a NULL name; NULL for none
    const Method *const *methods; // ends with NULL
    lua_CFunction tostring;
} Members;

void class_push_metatable(lua_State *L, const Class *class, Members members);
// Pushes a zeroed object, which starts with an ObjectHeader and has no metatable yet.
void *class_new(lua_State *L, const Class *class, size_t size, int user_values);
// NULL if the value is anything else.
void *class_test(lua_State *L, int index, const Class *class);
// The object that a method was called on.
void *class_self(lua_State *L, const Class *class);
