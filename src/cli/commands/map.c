#include <stdio.h>

#include "cli/map_report.h"
#include "cli/output.h"
#include "map/formats/moving_ai.h"
#include "map/paths/path.h"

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

static int describe(Invocation *invocation) {
    const char *path = invocation->operands.items[0];
    if (invocation->scen && invocation->given & OPTION_JSON) {
        fputs("spar: map takes --json or --scen, not both\n", stderr);
        return EXIT_USAGE;
    }
    Sources sources = {0};
    Fault fault;
    const Map *map = sources_map(&sources, path, NULL, &fault);
    bool done = map && (!invocation->scen || print_lengths(map, invocation->scen, &sources, &fault));
    int status = done && !invocation->scen ? print_report(invocation, map, path) : EXIT_OK;
    if (!done) sources_quote(&sources, &fault);
    sources_free(&sources);
    return done ? status : output_fault(&fault);
}

const Command MAP_COMMAND = {
    .name = "map",
    .operands = "FILE",
    .fewest = 1,
    .most = 1,
    .options = OPTION_JSON | OPTION_SCEN,
    .summary = "Show what spar understands of a map: its walls, layers, markers and zones.",
    .example = "spar map maps/yard.tmx",
    .run = describe,
};
