#include "cli/destinations.h"

#include "base/platform.h"

typedef struct {
    const char *option, *path;
    const char *own; // the kind of file that it writes, if that is one of KEPT
} Destination;

static const char RESULTS[] = "results", RECORDING[] = "a recording";

// Named where an output belongs, one of these is a slip, such as `--html *.csv` or `--out lua/robots/*.lua`.
static const struct {
    const char *ending, *kind;
} KEPT[] = {{".lua", "a script"},  {".csv", RESULTS},    {".spar", RECORDING}, {".tmx", "a map"},
            {".tmj", "a map"},     {".map", "a map"},    {".ldtk", "a map"},   {".ldtkl", "a map"},
            {".tsx", "a tileset"}, {".tsj", "a tileset"}};

static bool refuse(const Destination *destination, const char *what, Fault *fault) {
    return fault_set(fault, "", 0, "%s %s would replace %s; give it a file of its own", destination->option,
                     destination->path, what);
}

static bool spares_what_is_there(const Destination *destination, const StringList *operands, Fault *fault) {
    if (path_info(destination->path).kind != PATH_FILE) return true;
    for (int i = 0; i < COUNT_OF(KEPT); i++)
        if (KEPT[i].kind != destination->own && string_ends_with_caseless(destination->path, KEPT[i].ending))
            return refuse(destination, KEPT[i].kind, fault);
    if (string_ends_with(destination->path, ".txt") && strstr(destination->path, "maps/"))
        return refuse(destination, "a map", fault);
    for (int i = 0; i < operands->count; i++)
        if (paths_are_same(destination->path, operands->items[i]))
            return refuse(destination, "a file that the command reads", fault);
    return true;
}

enum { DESTINATIONS = 8 };

static void list_destinations(const Command *command, const Invocation *invocation,
                              Destination all[DESTINATIONS]) {
    all[0] = (Destination){"--out", invocation->out, command == &SWEEP_COMMAND ? RESULTS : NULL};
    all[1] = (Destination){"--record", invocation->record, RECORDING};
    all[2] = (Destination){"--html", invocation->html, NULL};
    all[3] = (Destination){"--events", invocation->events, NULL};
    all[4] = (Destination){"--screenshot", invocation->screenshot, NULL};
    all[5] = (Destination){"--junit", invocation->junit, NULL};
    all[6] = (Destination){"--tests", invocation->tests, NULL};
    all[7] = (Destination){"--gif", invocation->gif, NULL};
}

bool destinations_can_be_written(const Command *command, const Invocation *invocation, Fault *fault) {
    Destination all[DESTINATIONS];
    list_destinations(command, invocation, all);
    for (int i = 0; i < DESTINATIONS; i++)
        if (all[i].path && !file_can_be_written(all[i].path, fault)) return false;
    return true;
}

bool destinations_check(const Command *command, const Invocation *invocation, Fault *fault) {
    Destination all[DESTINATIONS];
    list_destinations(command, invocation, all);
    for (const Destination *one = all; one < all + DESTINATIONS; one++) {
        if (!one->path || path_info(one->path).special) continue;
        if (!spares_what_is_there(one, &invocation->operands, fault)) return false;
        for (const Destination *other = all; other < one; other++)
            if (other->path && paths_are_same(one->path, other->path))
                return refuse(one, "another of the command's outputs", fault);
    }
    return true;
}
