#include "map/formats/text_map.h"

#include <string.h>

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

// In a map of whole metres, a marker with no outline stands for its cell.
static void add_marker(Map *map, char letter, int x, int y) {
    double size = map->grid_cell;
    Marker marker = {.name = {{letter}}, .at = {(x + 0.5) * size, (y + 0.5) * size}};
    if (size != 1) marker.outline = (Slice){map->corners.count, 4};
    for (int corner = 0; corner < marker.outline.count; corner++)
        LIST_PUSH(map->corners, vec_scale(vec(x + (corner == 1 || corner == 2), y + (corner >= 2)), size));
    LIST_PUSH(map->markers, marker);
}

static void fill_cell(Map *map, Span columns, Span rows, Cell cell) {
    for (int y = rows.first; y < rows.end; y++)
        for (int x = columns.first; x < columns.end; x++)
            map->cells[y * map->width + x] = (uint8_t)cell;
}

static bool fill_row(const char *path, Map *map, Row row, int y, Fault *fault) {
    for (int x = 0; x < row.length; x++) {
        char c = row.start[x];
        if (c != '#')
            fill_cell(map, map_grid_span(map, x), map_grid_span(map, y), c == '~' ? CELL_VOID : CELL_FLOOR);
        if (!is_letter(c)) continue;
        if (map->markers.count == MAP_MARKER_LIMIT)
            return fault_set(fault, path, row.line, "too many markers; the limit is %d", MAP_MARKER_LIMIT);
        add_marker(map, c, x, y);
    }
    return true;
}

// The coarsest on which the cells' edges fall. Failing that, one that puts them within a sixteenth of a cell
// and of a metre, if the map is small enough for it.
static int detail_for(double size, double metres) {
    int detail = 1;
    while (detail < MAP_DETAIL_MOST && 2 * detail * metres <= MAP_CELL_SIDE_LIMIT &&
           size * detail != floor(size * detail) && detail * lesser(size, 1) < 8)
        detail *= 2;
    return detail;
}

// All wall, since the cells need not end on a whole metre.
static Map *lay_out(const char *path, int columns, int rows, double size, Fault *fault) {
    Vec2 extent = vec(ceil(columns * size - 1e-6), ceil(rows * size - 1e-6));
    int detail = detail_for(size, greater(extent.x, extent.y));
    if (!(size * detail >= 1 && greater(extent.x, extent.y) <= MAP_SIDE_LIMIT)) {
        fault_set(fault, path, 1, "the cell_size must be at least 1/%d m, and the grid at most %d m a side",
                  detail, MAP_SIDE_LIMIT);
        return NULL;
    }
    Map *map = map_create(0, 0);
    map_lay_floor(map, (Box){{0, 0}, extent}, detail);
    memset(map->cells, CELL_WALL, (size_t)map->width * (size_t)map->height);
    map->grid_cell = size, map->grid_columns = columns, map->grid_rows = rows;
    return map;
}

static double take_cell_size(Rows *rows) {
    if (rows->count == 0 || !string_starts_with(LIST_LAST(*rows).start, TEXT_MAP_CELL_SIZE)) return 1;
    double size = strtod(rows->items[--rows->count].start + strlen(TEXT_MAP_CELL_SIZE), NULL);
    while (rows->count > 0 && LIST_LAST(*rows).length == 0)
        rows->count--;
    return size;
}

static Map *build(const char *path, const Rows *rows, double cell_size, Fault *fault) {
    Map *map = lay_out(path, rows->items[0].length, rows->count, cell_size, fault);
    if (!map) return NULL;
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
    double cell_size = take_cell_size(&rows);
    if (rows.count == 0) fault_set(fault, path, 1, "the map is empty");
    Map *map = rows.count > 0 && check_rows(path, &rows, fault) ? build(path, &rows, cell_size, fault) : NULL;
    LIST_FREE(rows);
    return map;
}
