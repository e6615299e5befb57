// The input is a map in each format in turn. Whatever follows a form feed is every file that it names.
#include <string.h>

#include "fuzz.h"
#include "map/formats/reader.h"

static const Text *fetch(void *named, const char *path, const char **cause) {
    (void)path;
    *cause = "there is none";
    return ((const Text *)named)->length > 0 ? named : NULL;
}

static bool find_project(void *named, const char *map, Text *path) {
    (void)map;
    text_add(path, "map.tiled-project");
    return strstr(text_string(named), "propertyTypes");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const PATHS[] = {"map.txt", "map.tmx", "map.tmj", "map.map"};
    const uint8_t *feed = size > 0 ? memchr(data, '\f', size) : NULL;
    size_t length = feed ? (size_t)(feed - data) : size;
    Text bytes = text_of(data, length), named = feed ? text_of(feed + 1, size - length - 1) : (Text){0};
    for (size_t i = 0; i < sizeof PATHS / sizeof *PATHS; i++) {
        Fault fault = {0};
        Map *map =
            map_read(PATHS[i], &bytes,
                     &(MapOptions){.fetch = fetch, .context = &named, .find_project = find_project}, &fault);
        require(map ? map->width > 0 && map->height > 0 : *fault.file && *fault.message);
        if (map) map_destroy(map);
    }
    text_free(&bytes);
    text_free(&named);
    return 0;
}
