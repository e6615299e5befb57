#include "match/recording/map_codec.h"

#include <string.h>

#include "sim/world/specs.h"

static void put_point(Text *out, Vec2 point) {
    wire_put_double(out, point.x);
    wire_put_double(out, point.y);
}

void codec_put_map(Text *out, const Map *map) {
    wire_put_count(out, (uint64_t)(map->width / map->detail));
    wire_put_count(out, (uint64_t)(map->height / map->detail));
    wire_put_count(out, (uint64_t)map->detail);
    put_point(out, map->origin);
    wire_put_count(out, map->format == MAP_TILED);
    wire_put_bytes(out, map->cells, (size_t)map->width * (size_t)map->height);
    for (int i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        wire_put_string(out, marker->name.text);
        put_point(out, marker->at);
        wire_put_count(out, (uint64_t)marker->outline.count);
        for (int corner = 0; corner < marker->outline.count; corner++)
            put_point(out, map->corners.items[marker->outline.first + corner]);
    }
}

static Vec2 read_point(Wire *wire) {
    double x = wire_double(wire, 1e3 * WORLD_EXTENT);
    return vec(x, wire_double(wire, 1e3 * WORLD_EXTENT));
}

static void read_markers(Wire *wire, Map *map) {
    while (wire_left(wire) > 0 && map->markers.count < MAP_MARKER_LIMIT) {
        Marker marker = {.outline.first = map->corners.count};
        wire_string(wire, marker.name.text, sizeof marker.name.text);
        marker.at = read_point(wire);
        marker.outline.count = wire_count_to(wire, (int)wire_left(wire));
        for (int corner = 0; corner < marker.outline.count; corner++)
            LIST_PUSH(map->corners, read_point(wire));
        LIST_PUSH(map->markers, marker);
    }
}

Map *codec_read_map(Wire *wire) {
    int width = wire_count_to(wire, MAP_CELL_SIDE_LIMIT), height = wire_count_to(wire, MAP_CELL_SIDE_LIMIT);
    int detail = wire_count_to(wire, MAP_DETAIL_MOST);
    Vec2 origin = read_point(wire);
    bool names_places = wire_count_to(wire, 1);
    Wire cells = wire_bytes(wire);
    size_t count = (size_t)(width * detail) * (size_t)(height * detail);
    bool is_whole = origin.x == floor(origin.x) && origin.y == floor(origin.y);
    if (wire->failed || count == 0 || wire_left(&cells) != count || MAP_DETAIL_MOST % detail != 0 ||
        !is_whole || vec_length(origin) > 2 * WORLD_EXTENT ||
        int_max(width, height) * detail > MAP_CELL_SIDE_LIMIT)
        return NULL;
    Map *map = map_create(1, 1);
    map_lay_floor(map, (Box){origin, vec_add(origin, vec(width, height))}, detail);
    map->format = names_places ? MAP_TILED : MAP_TEXT;
    for (size_t i = 0; i < count; i++)
        map->cells[i] = cells.at[i] <= CELL_VOID ? cells.at[i] : CELL_WALL;
    read_markers(wire, map);
    map_finish(map);
    if (!wire->failed) return map;
    map_destroy(map);
    return NULL;
}
