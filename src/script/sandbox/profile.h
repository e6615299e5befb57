// Where the scripts' time goes. It has no effect on the fight.
#pragma once

#include "base/lookup.h"

struct lua_State;

typedef struct {
    int name; // among the profile's `names`: a brain's, or a file's
    int line;
    int64_t calls;
    double seconds;
    double quickest; // of a line: its least in any one run
} Expense;

typedef struct {
    LIST(Expense) all;
    Lookup places;
} Expenses;

// All zeros is empty.
typedef struct Profile {
    Words names;
    Expenses brains, hooks, lines;
    // Timing lines slows the scripts many times over, so a run does that or times calls, but not both.
    bool times_lines;
    const char *brain; // that the next call is for; NULL for a hook
    bool is_in_call;
    int line;     // the one that is running, in `lines`, or -1
    double since; // when it began
    double least; // the shortest time between two looks, which is what a look itself costs
} Profile;

// As lua_call with no results.
void profile_call(Profile *profile, struct lua_State *L, int arguments);
// Round each stretch of Lua.
void profile_enter(Profile *profile, struct lua_State *thread);
void profile_leave(Profile *profile);
// A busy machine can stall any line, so the fight may be run again, and the quickest time counts.
void profile_end_run(Profile *profile, bool is_first);
// Puts the dearest first. Nothing more can be timed after that.
void profile_finish(Profile *profile);
void profile_free(Profile *profile);
