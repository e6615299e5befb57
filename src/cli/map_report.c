#include "cli/map_report.h"

#include <stdio.h>

#include "base/json.h"
#include "map/formats/reader.h"

enum { SKETCH_COLUMNS = 100 };

static const char *const FORMAT_NAMES[] = {
    [MAP_TEXT] = "text", [MAP_MOVING_AI] = "movingai", [MAP_TILED] = "tiled"};

// In tiles, and for a Tiled map as its file states them.
static int width_of(const Map *map) {
    return map->format == MAP_TILED ? map->tiled.width : map->width;
}

static int height_of(const Map *map) {
    return map->format == MAP_TILED ? map->tiled.height : map->height;
}

// The walls' area to the nearest whole tile, and 0 only if there are none.
static int blocked_tiles(const Map *map) {
    int per_tile = map->detail * map->detail;
    return int_max((map->wall_cells + per_tile / 2) / per_tile, map->wall_cells > 0);
}

static void add_properties(Data *data, const Map *map, Slice slice) {
    for (int i = 0; i < slice.count; i++) {
        const Property *property = &map->properties.items[slice.first + i];
        switch (property->type) {
        case PROPERTY_TEXT: data_string(data, property->name, property->text); break;
        case PROPERTY_EMPTY: data_string(data, property->name, NULL); break;
        case PROPERTY_REFERENCE:
        case PROPERTY_NUMBER: data_number(data, property->name, property->number); break;
        case PROPERTY_FLAG: data_flag(data, property->name, property->number != 0); break;
        default:
            data_open(data, property->name, property->type == PROPERTY_LIST ? DATA_LIST : DATA_RECORD);
            add_properties(data, map, property->members);
            data_close(data);
        }
    }
}

static void add_levels(Data *data, const Map *map) {
    data_string(data, "level", map->tiled.levels.items[map->tiled.level]);
    data_open(data, "levels", DATA_LIST);
    for (int i = 0; i < map->tiled.levels.count; i++)
        data_string(data, NULL, map->tiled.levels.items[i]);
    data_close(data);
}

static void add_layers(Data *data, const Map *map) {
    data_string(data, "orientation", map->tiled.isometric ? "isometric" : "orthogonal");
    data_flag(data, "infinite", map->tiled.infinite);
    data_open(data, "layers", DATA_LIST);
    for (int i = 0; i < map->tiled.layers.count; i++) {
        const MapLayer *layer = &map->tiled.layers.items[i];
        data_open(data, NULL, DATA_RECORD);
        data_string(data, "name", layer->name);
        data_string(data, "kind", layer->holds_tiles ? "tile" : "object");
        data_integer(data, "count", layer->count);
        data_close(data);
    }
    data_close(data);
}

// Further digits are only the noise of turning pixels into metres.
static double to_nine_digits(double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.9g", number);
    return strtod(digits, NULL);
}

static void add_id(Data *data, const Map *map, const char *id) {
    double number = 0;
    if (!map_is_ldtk(map) && string_to_number(id, &number))
        data_number(data, "id", number);
    else
        data_string(data, "id", id);
}

static void add_markers(Data *data, const Map *map) {
    data_open(data, "markers", DATA_LIST);
    for (int i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        data_open(data, NULL, DATA_RECORD);
        data_string(data, "name", marker->name.text);
        if (marker->id) add_id(data, map, marker->id);
        data_number(data, "x", to_nine_digits(marker->at.x));
        data_number(data, "y", to_nine_digits(marker->at.y));
        data_flag(data, "zone", map->format == MAP_TEXT || marker->outline.count > 0);
        data_open(data, "properties", DATA_RECORD);
        add_properties(data, map, marker->properties);
        data_close(data);
        data_close(data);
    }
    data_close(data);
}

static const char *sketch_of_square(const Map *map, int left, int top, int side) {
    int counts[CELL_VOID + 1] = {0};
    for (int y = top; y < int_min(top + side, map->height); y++)
        for (int x = left; x < int_min(left + side, map->width); x++)
            counts[map_cell(map, x, y)]++;
    if (counts[CELL_WALL] > 0) return counts[CELL_FLOOR] + counts[CELL_VOID] > 0 ? "+" : "#";
    return counts[CELL_VOID] > counts[CELL_FLOOR] ? "~" : ".";
}

static void add_sketch(Data *data, const Map *map) {
    int metres = (int_max(map->width, map->height) / map->detail + SKETCH_COLUMNS - 1) / SKETCH_COLUMNS;
    int side = metres * map->detail;
    Text sketch = {0};
    for (int y = 0; y < map->height; y += side) {
        for (int x = 0; x < map->width; x += side)
            text_add(&sketch, sketch_of_square(map, x, y, side));
        text_add(&sketch, "\n");
    }
    data_integer(data, "sketch_metres", metres);
    data_string(data, "sketch", sketch.bytes);
    text_free(&sketch);
}

static void add_details(Data *data, const Map *map) {
    data_integer(data, "cells_per_metre", map->detail);
    data_string(data, "advice", map_wall_advice(map));
    data_open(data, "layer_walls", DATA_LIST);
    for (int i = 0; i < map->tiled.layers.count; i++)
        data_integer(data, NULL, map->tiled.layers.items[i].walls);
    data_close(data);
    data_open(data, "properties_in_json", DATA_LIST);
    for (int i = 0; i < map->markers.count; i++) {
        Data properties = {0};
        Text json = {0};
        add_properties(&properties, map, map->markers.items[i].properties);
        json_write(&properties, &json);
        data_string(data, NULL, json.bytes);
        text_free(&json);
        data_free(&properties);
    }
    data_close(data);
    if (map->wall_cells > 0) add_sketch(data, map);
}

void map_report(Data *data, const Map *map, const char *path) {
    Box bounds = map_bounds(map);
    data_string(data, "format", map_is_ldtk(map) ? "ldtk" : FORMAT_NAMES[map->format]);
    data_integer(data, "width", width_of(map));
    data_integer(data, "height", height_of(map));
    data_integer(data, "blocked", blocked_tiles(map));
    data_open(data, "bounds", DATA_RECORD);
    data_integer(data, "left", (int)bounds.low.x);
    data_integer(data, "top", (int)bounds.low.y);
    data_integer(data, "right", (int)bounds.high.x);
    data_integer(data, "bottom", (int)bounds.high.y);
    data_close(data);
    if (map_is_ldtk(map)) add_levels(data, map);
    if (map->format == MAP_TILED) add_layers(data, map);
    add_markers(data, map);
    data_begin_details(data);
    data_string(data, "path", path);
    add_details(data, map);
}
