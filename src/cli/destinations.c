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
} KEPT[] = {{".lua", "a script"}, {".csv", RESULTS}, {".spar", RECORDING},  {".tmx", "a map"},
            {".tmj", "a map"},    {".map", "a map"}, {".tsx", "a tileset"}, {".tsj", "a tileset"}};

static bool refuse(const Destination *destination, const char *what, Fault *fault) {
    return fault_set(fault, "", 0, "%s %s would replace %s; give it a file of its own", destination->option,
                     destination->path, what);
}

static bool spares_what_is_there(const Destination *destination, const StringList *operands, Fault *fault) {
    if (path_info(destination->path).kind != PATH_FILE) return true;
    for (int i = 0; i < COUNT_OF(KEPT); i++)
        if (KEPT[i].kind != destination->own && string_ends_with_caseless(destination->path, KEPT[i].ending))
            return refuse(destination, KEPT[i].kind, fault);
    for (int i = 0; i < operands->count; i++)
        if (paths_are_same(destination->path, operands->items[i]))
            return refuse(destination, "a file that the command reads", fault);
    return true;
}

bool destinations_check(const Command *command, const Invocation *invocation, Fault *fault) {
    const Destination all[] = {
        {"--out", invocation->out, command == &SWEEP_COMMAND ? RESULTS : NULL},
        {"--record", invocation->record, RECORDING},
        {"--html", invocation->html, NULL},
        {"--events", invocation->events, NULL},
        {"--screenshot", invocation->screenshot, NULL},
        {"--junit", invocation->junit, NULL},
    };
    for (const Destination *one = all; one < all + COUNT_OF(all); one++) {
        if (!one->path || path_info(one->path).special) continue;
        if (!spares_what_is_there(one, &invocation->operands, fault)) return false;
        for (const Destination *other = all; other < one; other++)
            if (other->path && paths_are_same(one->path, other->path))
                return refuse(one, "another of the command's outputs", fault);
    }
    return true;
}
