#include "map/map.h"

#include "base/hash.h"

Map *map_create(int width, int height) {
    Map *map = memory_new(sizeof *map);
    map->paths = memory_new(sizeof *map->paths);
    map_lay_floor(map, (Box){{0, 0}, {width, height}}, 1);
    return map;
}

void map_lay_floor(Map *map, Box bounds, int detail) {
    memory_free(map->cells);
    memory_free(map->room);
    map->origin = bounds.low;
    map->detail = detail;
    map->width = (int)(bounds.high.x - bounds.low.x) * detail;
    map->height = (int)(bounds.high.y - bounds.low.y) * detail;
    map->cells = memory_new((size_t)map->width * (size_t)map->height);
    map->room = memory_new((size_t)map->width * (size_t)map->height);
}

const char *map_keep_string(Map *map, const char *string) {
    strings_add(&map->strings, string);
    return LIST_LAST(map->strings);
}

bool map_marker_is_in_zone(const Map *map, const Marker *marker, const char *zone) {
    bool has_id = *zone == '#' && marker->id && strcmp(marker->id, zone + 1) == 0;
    return map_marker_is_area(map, marker) && (has_id || strcmp(marker->name.text, zone) == 0);
}

// One pass of a distance transform: each cell looks at the four neighbours that the pass has been to.
static void spread_room(Map *map, Span columns, Span rows, int step) {
    int width = map->width;
    for (int y = step > 0 ? rows.first : rows.end - 1; y >= rows.first && y < rows.end; y += step) {
        uint8_t *row = &map->room[(ptrdiff_t)y * width];
        const uint8_t *before = &map->room[(ptrdiff_t)(y - step) * width];
        for (int x = step > 0 ? columns.first : columns.end - 1; x >= columns.first && x < columns.end;
             x += step) {
            int least = int_min(int_min(row[x - step], before[x]), int_min(before[x - 1], before[x + 1]));
            row[x] = (uint8_t)int_min(row[x], least + 1);
        }
    }
}

void map_measure_room(Map *map, Span columns, Span rows) {
    for (int y = rows.first; y < rows.end; y++) {
        for (int x = columns.first, i = y * map->width + x; x < columns.end; x++, i++) {
            bool on_rim = x == 0 || y == 0 || x == map->width - 1 || y == map->height - 1;
            map->room[i] = (uint8_t)(map->cells[i] != CELL_FLOOR ? 0 : on_rim ? 1 : map->room_most);
        }
    }
    // Those on the rim are already right.
    columns = (Span){int_max(columns.first, 1), int_min(columns.end, map->width - 1)};
    rows = (Span){int_max(rows.first, 1), int_min(rows.end, map->height - 1)};
    spread_room(map, columns, rows, 1);
    spread_room(map, columns, rows, -1);
}

static Map *without_void(const Map *map) {
    int count = map->width * map->height;
    if (!memchr(map->cells, CELL_VOID, (size_t)count)) return NULL;
    Map *aloft = map_create(0, 0);
    map_lay_floor(aloft, map_bounds(map), map->detail);
    for (int i = 0; i < count; i++)
        aloft->cells[i] = map->cells[i] == CELL_WALL ? CELL_WALL : CELL_FLOOR;
    map_finish(aloft);
    return aloft;
}

void map_finish(Map *map) {
    map->aloft = without_void(map);
    map->hash = hash_vec(hash_int(hash_int(hash_int(0, map->width), map->height), map->detail), map->origin);
    for (int i = 0, previous = CELL_FLOOR; i < map->width * map->height; previous = map->cells[i++]) {
        map->wall_cells += map->cells[i] == CELL_WALL;
        if (map->cells[i] != previous) map->hash = hash_int(hash_int(map->hash, i), map->cells[i]);
    }
    map->room_most = UINT8_MAX;
    map_measure_room(map, (Span){0, map->width}, (Span){0, map->height});
}

static void free_places(Map *map) {
    LIST_FREE(map->markers);
    LIST_FREE(map->corners);
    LIST_FREE(map->properties);
    LIST_FREE(map->tiled.layers);
    strings_free(&map->tiled.names);
    strings_free(&map->tiled.levels);
    strings_free(&map->strings);
}

void map_destroy(Map *map) {
    if (!map) return;
    map_destroy(map->aloft);
    if (map->paths->data) map->paths->destroy(map->paths->data);
    memory_free(map->paths);
    memory_free(map->cells);
    memory_free(map->room);
    if (!map->is_variant) free_places(map);
    memory_free(map);
}
