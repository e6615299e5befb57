#include "map/formats/text_map.h"

#include "map/formats/rows.h"

static const char KNOWN[] = "# for wall, . for floor, ~ for void, or a letter for a marker";

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool check_row(const char *path, Row row, Row first, Fault *fault) {
    for (int x = 0; x < row.length; x++) {
        char c = row.start[x];
        if (c != '#' && c != '.' && c != '~' && !is_letter(c))
            return rows_refuse_character(path, row, x, KNOWN, fault);
    }
    if (row.length == first.length) return true;
    return fault_set(fault, path, row.line,
                     "column %d: this row is %d cells wide, but the first (line %d) is %d",
                     int_min(row.length, first.length) + 1, row.length, first.line, first.length);
}

// The first row goes first, since a file of another kind is often large too.
static bool check_rows(const char *path, const Rows *rows, Fault *fault) {
    if (!check_row(path, rows->items[0], rows->items[0], fault)) return false;
    if (rows->count > MAP_SIDE_LIMIT || rows->items[0].length > MAP_SIDE_LIMIT)
        return fault_set(fault, path, 1, "the map is too large; the limit is %d cells a side",
                         MAP_SIDE_LIMIT);
    for (int y = 1; y < rows->count; y++)
        if (!check_row(path, rows->items[y], rows->items[0], fault)) return false;
    return true;
}

static bool fill_row(const char *path, Map *map, Row row, int y, Fault *fault) {
    for (int x = 0; x < row.length; x++) {
        char c = row.start[x];
        map->cells[y * map->width + x] = c == '#' ? CELL_WALL : c == '~' ? CELL_VOID : CELL_FLOOR;
        if (!is_letter(c)) continue;
        if (map->markers.count == MAP_MARKER_LIMIT)
            return fault_set(fault, path, row.line, "too many markers; the limit is %d", MAP_MARKER_LIMIT);
        LIST_PUSH(map->markers, (Marker){.name = {{c}}, .at = {x + 0.5, y + 0.5}});
    }
    return true;
}

static Map *build(const char *path, const Rows *rows, Fault *fault) {
    Map *map = map_create(rows->items[0].length, rows->count);
    for (int y = 0; y < rows->count; y++) {
        if (fill_row(path, map, rows->items[y], y, fault)) continue;
        map_destroy(map);
        return NULL;
    }
    map_finish(map);
    return map;
}

Map *text_map_read(const char *path, const char *bytes, size_t length, Fault *fault) {
    Rows rows = {0};
    rows_split(&(RowCursor){.at = bytes, .end = bytes + length}, MAP_SIDE_LIMIT, &rows);
    if (rows.count == 0) fault_set(fault, path, 1, "the map is empty");
    Map *map = rows.count > 0 && check_rows(path, &rows, fault) ? build(path, &rows, fault) : NULL;
    LIST_FREE(rows);
    return map;
}
