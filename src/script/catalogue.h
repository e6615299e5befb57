// Questions about the definitions that a script has made.
#pragma once

#include "base/data.h"
#include "script/script.h"

// Where a number of a definition is defined.
typedef struct {
    char file[PATH_SIZE]; // as the source store names it; empty if it is not known
    Name name;
    char path[256];      // within the definition, such as "personality.cunning" or "params.count"
    char key[PATH_SIZE]; // by which a tweak names it
} FieldPlace;

// What the scripts have defined so far.
typedef struct {
    bool has_field;   // whether the definition that was asked about is among them
    bool is_tweaked;  // and a tweak has replaced that number of it
    double value;     // that number, or NaN
    double written;   // what the definition's own file gives for it, or NaN
    bool by_script;   // the definition is made during the fight
    int64_t holdings; // a hash of the code and the values that scripts can reach
    int line;         // of its constructor's call
    Text tuning;      // the project's tuning file with that number in it; empty if it cannot be put there
    Data all;         // every definition, with all its values
} Definitions;

static inline void definitions_free(Definitions *definitions) {
    text_free(&definitions->tuning);
    data_free(&definitions->all);
}

// Adds the core's numbers for the actions in a robot's lists or on its buttons. It runs no Lua code, and
// changes nothing.
void catalogue_list_actions(const Script *script, int robot, IntList *actions);
// Likewise, whether the robot is one that a player plays, through declared controls.
bool catalogue_has_buttons(const Script *script, int robot);
bool catalogue_place_setting(Script *script, int setting, FieldPlace *place, Fault *fault);
// Runs the field's file first, if nothing has required it yet.
bool catalogue_read(Script *script, const FieldPlace *field, Definitions *definitions, Fault *fault);

// Whether the main file returned a scenario.
bool catalogue_has_scenario(Script *script);
// Runs a further file, unless it has been required already.
bool catalogue_load(Script *script, const char *path, Fault *fault);
// Runs the modules that only a hook would require.
bool catalogue_load_hooked(Script *script, Fault *fault);
// Calls a function of an internal module with `given`, which may be NULL. `answer` gets its reply. There is
// no time limit, so it must run none of the project's code.
bool catalogue_ask(Script *script, const char *module, const char *function, const Data *given, Data *answer,
                   Fault *fault);
// Adds the JSON of `spar export`. `count` gets the number of definitions in it.
bool catalogue_export(Script *script, Text *json, int *count, Fault *fault);
