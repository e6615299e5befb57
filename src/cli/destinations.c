#include "cli/destinations.h"

#include "base/ownership.h"
#include "base/platform.h"
#include "lab/sheets/files.h"
#include "script/sources/maps.h"

typedef struct {
    const char *option, *path;
    OutputKind kind;
} Destination;

static bool refuse(const Destination *destination, const char *what, Fault *fault) {
    return fault_set(fault, "", 0, "%s %s would replace %s; give it a file of its own", destination->option,
                     destination->path, what);
}

static bool is_map(const char *path) {
    Sources sources = {0};
    Fault unheard;
    bool reads = strstr(path, "maps/") || sources_map(&sources, path, NULL, &unheard);
    sources_free(&sources);
    return reads;
}

// The sweep itself judges a table, and with --overwrite replaces it whoever has made it.
static bool may_be_table(const char *path) {
    Text whole = {0}, bytes = {0};
    if (!path_resolve(path, &whole)) text_add(&whole, path);
    const char *slash = strrchr(whole.bytes, '/'), *ending = strrchr(slash ? slash : whole.bytes, '.');
    bool is_table =
        ending && (string_equal_caseless(ending, ".csv") || string_equal_caseless(ending, ".tsv"));
    if (!ending || string_equal_caseless(ending, ".txt"))
        is_table =
            file_read(path, &bytes) == 0 && (int)strlen(text_string(&bytes)) == bytes.length && !is_map(path);
    text_free(&whole);
    text_free(&bytes);
    return is_table;
}

static bool spares_what_is_there(const Destination *destination, const StringList *operands, Fault *fault) {
    if (path_info(destination->path).kind != PATH_FILE) return true;
    for (int i = 0; i < operands->count; i++)
        if (paths_are_same(destination->path, operands->items[i]))
            return refuse(destination, "a file that the command reads", fault);
    Fault refusal;
    return ownership_check(destination->path, destination->kind, &refusal) ||
           (destination->kind == OUTPUT_RESULTS && may_be_table(destination->path)) ||
           fault_set(fault, "", 0, "%s %s %s", destination->option, destination->path, refusal.message);
}

// The folder is resolved apart, since the file may not be there yet.
static void spell_in_full(const char *path, Text *out) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    Text folder = {0};
    text_format(&folder, "%.*s.", (int)(name - path), path);
    if (!path_resolve(folder.bytes, out)) text_add(out, folder.bytes);
    text_format(out, "/%s", name);
    text_free(&folder);
}

static bool are_one_file(const char *a, const char *b) {
    Text first = {0}, second = {0};
    spell_in_full(a, &first);
    spell_in_full(b, &second);
    bool same = paths_are_same(first.bytes, second.bytes);
    text_free(&first);
    text_free(&second);
    return same;
}

enum { DESTINATIONS = 8 };

static void list_destinations(const Command *command, const Invocation *invocation,
                              Destination all[DESTINATIONS]) {
    all[0] =
        (Destination){"--out", invocation->out, command == &SWEEP_COMMAND ? OUTPUT_RESULTS : OUTPUT_EXPORT};
    all[1] = (Destination){"--record", invocation->record, OUTPUT_RECORDING};
    all[2] = (Destination){"--html", invocation->html,
                           command == &REPLAY_COMMAND ? OUTPUT_FIGHT_PAGE : OUTPUT_REPORT};
    all[3] = (Destination){"--events", invocation->events, OUTPUT_EVENTS};
    all[4] = (Destination){"--screenshot", invocation->screenshot, OUTPUT_SCREENSHOT};
    all[5] = (Destination){"--junit", invocation->junit, OUTPUT_JUNIT};
    all[6] = (Destination){"--tests", invocation->tests, OUTPUT_TESTS};
    all[7] = (Destination){"--gif", invocation->gif, OUTPUT_GIF};
}

bool destinations_can_be_written(const Command *command, const Invocation *invocation, Fault *fault) {
    Destination all[DESTINATIONS];
    list_destinations(command, invocation, all);
    for (int i = 0; i < DESTINATIONS; i++)
        if (all[i].path && !file_can_be_written(all[i].path, fault)) return false;
    return true;
}

static bool check_export(const Invocation *invocation, Fault *fault) {
    if (invocation->out && sheet_has_spreadsheet_ending(invocation->out))
        return fault_set(fault, "", 0,
                         "--out writes JSON, which %s is not; for a spreadsheet, use --sheets DIR",
                         invocation->out);
    if (!invocation->sheets) return true;
    if (invocation->given & (OPTION_OUT | OPTION_SET))
        return fault_set(fault, "", 0, "--sheets writes the numbers in the files, and no JSON; leave out %s",
                         invocation->out ? "--out" : "--set");
    return (path_info(invocation->sheets).kind != PATH_FILE &&
            !sheet_has_spreadsheet_ending(invocation->sheets)) ||
           fault_set(fault, "", 0, "--sheets takes a folder, for robots.csv and the others, not the file %s",
                     invocation->sheets);
}

bool destinations_check(const Command *command, const Invocation *invocation, Fault *fault) {
    if (command == &EXPORT_COMMAND && !check_export(invocation, fault)) return false;
    Destination all[DESTINATIONS];
    list_destinations(command, invocation, all);
    for (const Destination *one = all; one < all + DESTINATIONS; one++) {
        if (!one->path || path_is_stream(one->path)) continue;
        if (!spares_what_is_there(one, &invocation->operands, fault)) return false;
        for (const Destination *other = all; other < one; other++)
            if (other->path && are_one_file(one->path, other->path))
                return refuse(one, "another of the command's outputs", fault);
    }
    return true;
}
