#include "map/formats/reader.h"

#include <string.h>

#include "map/formats/moving_ai.h"
#include "map/formats/text_map.h"
#include "map/formats/tiled/import.h"

// By how it starts, which no two formats share, and failing that by its name, to refuse it in the right
// terms.
static MapFormat format_of(const char *path, const char *start) {
    start += strspn(start, " \t\r\n");
    if (*start == '<' || *start == '{') return MAP_TILED;
    if (string_starts_with(start, "type ") || string_ends_with_caseless(path, ".map")) return MAP_MOVING_AI;
    bool tiled = string_ends_with_caseless(path, ".tmx") || string_ends_with_caseless(path, ".tmj") ||
                 string_ends_with_caseless(path, ".json") || string_ends_with_caseless(path, ".ldtk");
    return tiled ? MAP_TILED : MAP_TEXT;
}

bool map_is_lua_export(const Text *bytes) {
    const char *start = text_string(bytes);
    start += utf8_mark_length(start, (size_t)bytes->length);
    return string_starts_with(start + strspn(start, " \t\r\n"), "return") && strstr(start, "tilewidth =") &&
           strstr(start, "layers = {");
}

Map *map_read(const char *path, const Text *bytes, const MapOptions *options, Fault *fault) {
    const char *start = text_string(bytes);
    size_t length = (size_t)bytes->length, mark = utf8_mark_length(start, length);
    if (is_wide_text(start, length)) {
        fault_set(fault, path, 1, "%s", WIDE_TEXT_ADVICE);
        return NULL;
    }
    if (map_is_lua_export(bytes)) {
        fault_set(fault, path, 1,
                  "this is Tiled's Lua export, which spar does not read; use the .tmx or .tmj "
                  "file that Tiled saves");
        return NULL;
    }
    switch (format_of(path, start + mark)) {
    case MAP_TILED: return tiled_map_read(path, bytes, options, fault);
    case MAP_MOVING_AI: return moving_ai_read_map(path, start + mark, length - mark, fault);
    default: return text_map_read(path, start + mark, length - mark, fault);
    }
}

const char *map_wall_advice(const Map *map) {
    if (map && map->format == MAP_TILED) return map->tiled.advice;
    if (!map || map->wall_cells > 0) return NULL;
    return map->format == MAP_TEXT ? "the map has no walls; mark them with #"
                                   : "the map has no walls; mark them with @";
}
