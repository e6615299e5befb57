#include <stdio.h>

#include "base/platform.h"
#include "cli/map_report.h"
#include "cli/output.h"
#include "map/formats/moving_ai.h"
#include "map/paths/path.h"
#include "script/sources/maps.h"

static bool print_lengths(const Map *map, const char *path, Sources *sources, Fault *fault) {
    const Source *source = sources_read(sources, path);
    if (source->error) return fault_set(fault, path, 0, "cannot read: %s", strerror(source->error));
    if (map->detail != 1 || map->origin.x != 0 || map->origin.y != 0)
        return fault_set(fault, path, 0, "--scen needs a map of whole tiles that starts at (0, 0)");
    Journeys journeys = {0};
    PathFinder finder = {0};
    bool read = moving_ai_read_journeys(path, &source->bytes, map, &journeys, fault);
    for (int i = 0; read && i < journeys.count; i++)
        printf("%.8f\n", path_grid_length(&finder, map, journeys.items[i].start, journeys.items[i].goal));
    path_finder_free(&finder);
    LIST_FREE(journeys);
    return read;
}

static int print_report(const Invocation *invocation, const Map *map, const char *path) {
    Data result = {0};
    map_report(&result, map, path);
    bool printed = output_report(invocation, "map_text", &result, stdout);
    if (invocation->given & OPTION_JSON && map_wall_advice(map))
        fprintf(stderr, "%s: %s\n", path, map_wall_advice(map));
    return printed ? EXIT_OK : EXIT_FAILED;
}

// A file, or else whatever a scenario would find by that name.
static bool locate(const Invocation *invocation, Sources *sources, Text *path, Fault *fault) {
    const char *typed = invocation->operands.items[0];
    if (path_is_absolute(typed) || sources_has(sources, typed)) {
        text_add(path, typed);
        return true;
    }
    Project project;
    project_for_working_folder(&project, invocation->shipped);
    return sources_find_map(sources, &project, typed, path) || fault_set(fault, "", 0, "%s", path->bytes);
}

static int describe(Invocation *invocation) {
    if (invocation->scen && invocation->given & OPTION_JSON) {
        fputs("spar: map takes --json or --scen, not both\n", stderr);
        return EXIT_USAGE;
    }
    Sources sources = {0};
    Fault fault;
    Text path = {0};
    const Map *map =
        locate(invocation, &sources, &path, &fault) ? sources_map(&sources, path.bytes, NULL, &fault) : NULL;
    bool done = map && (!invocation->scen || print_lengths(map, invocation->scen, &sources, &fault));
    int status = done && !invocation->scen ? print_report(invocation, map, path.bytes) : EXIT_OK;
    if (!done) sources_quote(&sources, &fault);
    sources_free(&sources);
    text_free(&path);
    return done ? status : output_fault(&fault);
}

const Command MAP_COMMAND = {
    .name = "map",
    .operands = "MAP",
    .fewest = 1,
    .most = 1,
    .options = OPTION_JSON | OPTION_SCEN,
    .summary = "Show what spar understands of a map: its walls, layers, markers and zones.",
    .example = "spar map yard",
    .run = describe,
};
