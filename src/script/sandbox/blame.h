// Finds the line that a designer should look at: the innermost that is not in spar's own library.
#pragma once

#include "script/sandbox/state.h"

#define OUT_OF_MEMORY                                                                                        \
    "memory limit: the scripts hold more than %d MB; is a table or string growing without end?"

typedef struct {
    const char *file; // Lua's own string, in full
    int line;
} Place;

bool blame_find_designer(lua_State *L, Place *place);
// With no line of the designer's on the stack it is the library's, and with none of those the main file.
Place blame_place(lua_State *L);
// Raises an error at blame_place. The format is lua_pushfstring's.
_Noreturn void blame_raise(lua_State *L, const char *format, ...);
// Tells the user of something that is no error, once for each line.
void blame_note(lua_State *L, const char *format, ...);

// Fills in the fault from a message that may start with `file:line:`, and from the stack of `L`.
void blame_message(lua_State *L, const char *message, Fault *fault);
// The same for a coroutine that has just failed.
void blame_failure(lua_State *thread, int status, Fault *fault);

// Adds to "core".
void blame_open(lua_State *L);
