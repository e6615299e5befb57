#include "map/formats/moving_ai.h"

#include <string.h>

#include "map/formats/rows.h"

static const char FLOORS[] = ".GS", WALLS[] = "@OTW";
static const char KNOWN[] = "., G or S for floor, and @, O, T or W for wall";

typedef struct {
    int width, height;
} Size;

static bool is_among(char c, const char *characters) {
    return c && strchr(characters, c);
}

static bool is_blank(char c) {
    return is_among(c, " \t");
}

// Takes the last word off a row, and the blanks before it.
static Name take_last_word(Row *row) {
    int end = row->length;
    while (row->length > 0 && !is_blank(row->start[row->length - 1]))
        row->length--;
    Name word = {{0}};
    memcpy(word.text, row->start + row->length, (size_t)int_min(end - row->length, NAME_SIZE - 1));
    while (row->length > 0 && is_blank(row->start[row->length - 1]))
        row->length--;
    return word;
}

// -1 unless it is a whole number. A vast one reads as a million.
static int whole_number(Name word) {
    int number = 0;
    for (const char *digit = word.text; *digit; digit++) {
        if (*digit < '0' || *digit > '9') return -1;
        number = int_min(number * 10 + (*digit - '0'), 1000000);
    }
    return *word.text ? number : -1;
}

static bool read_side(const char *path, int line, Name key, Name value, int *side, Fault *fault) {
    *side = whole_number(value);
    if (*side < 1)
        return fault_set(fault, path, line, "the %s must be a whole number from 1, not '%s'", key.text,
                         value.text);
    return *side <= MAP_SIDE_LIMIT ||
           fault_set(fault, path, line, "the map is too large; the limit is %d cells a side", MAP_SIDE_LIMIT);
}

static bool read_header(const char *path, RowCursor *cursor, Size *size, Fault *fault) {
    static const char HEADER[] = "a Moving AI map starts with the lines 'type octile', 'height H', 'width W' "
                                 "and 'map'";
    for (Row row; rows_next(cursor, &row);) {
        if (row.length == 0) continue;
        Name value = take_last_word(&row), key = take_last_word(&row);
        bool is_width = string_equal_caseless(key.text, "width");
        if (!*key.text && string_equal_caseless(value.text, "map") && size->width > 0 && size->height > 0)
            return true;
        if (is_width || string_equal_caseless(key.text, "height")) {
            if (!read_side(path, row.line, key, value, is_width ? &size->width : &size->height, fault))
                return false;
        } else if (!string_equal_caseless(key.text, "type")) {
            return fault_set(fault, path, row.line, "%s", HEADER);
        }
    }
    return fault_set(fault, path, int_max(cursor->line, 1), "the file ends too soon; %s", HEADER);
}

static bool fill_row(const char *path, Map *map, Row row, int y, Fault *fault) {
    for (int x = 0; x < int_min(row.length, map->width); x++) {
        if (is_among(row.start[x], WALLS))
            map->cells[y * map->width + x] = CELL_WALL;
        else if (!is_among(row.start[x], FLOORS))
            return rows_refuse_character(path, row, x, KNOWN, fault);
    }
    return row.length == map->width ||
           fault_set(fault, path, row.line, "column %d: this row is %d cells wide, but the header says %d",
                     int_min(row.length, map->width) + 1, row.length, map->width);
}

static bool fill_rows(const char *path, Map *map, RowCursor *cursor, Fault *fault) {
    int y = 0;
    for (Row row; rows_next(cursor, &row);) {
        if (row.length == 0) continue;
        if (y == map->height)
            return fault_set(fault, path, row.line, "one row too many; the header says %d", map->height);
        if (!fill_row(path, map, row, y++, fault)) return false;
    }
    return y == map->height || fault_set(fault, path, cursor->line,
                                         "the file ends too soon, after %d of %d rows", y, map->height);
}

Map *moving_ai_read_map(const char *path, const char *bytes, size_t length, Fault *fault) {
    RowCursor cursor = {.at = bytes, .end = bytes + length};
    Size size = {0, 0};
    if (!read_header(path, &cursor, &size, fault)) return NULL;
    Map *map = map_create(size.width, size.height);
    map->format = MAP_MOVING_AI;
    if (!fill_rows(path, map, &cursor, fault)) {
        map_destroy(map);
        return NULL;
    }
    map_finish(map);
    return map;
}

// From the right, because the map's name may hold spaces.
static bool read_journey(const char *path, Row row, const Map *map, Journey *journey, Fault *fault) {
    enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, NUMBERS };
    int numbers[NUMBERS], least = 0;
    take_last_word(&row);
    for (int i = NUMBERS - 1; i >= 0; i--) {
        numbers[i] = whole_number(take_last_word(&row));
        least = int_min(least, numbers[i]);
    }
    if (least < 0 || row.length == 0)
        return fault_set(fault, path, row.line,
                         "a row has a bucket, a map, its width and height, a start's x and y, a goal's x and "
                         "y, and a length");
    if (numbers[WIDTH] != map->width || numbers[HEIGHT] != map->height)
        return fault_set(fault, path, row.line, "this row is for a map of %d x %d cells, not %d x %d",
                         numbers[WIDTH], numbers[HEIGHT], map->width, map->height);
    *journey = (Journey){{numbers[START_X], numbers[START_Y]}, {numbers[GOAL_X], numbers[GOAL_Y]}};
    return (map_holds(map, numbers[START_X], numbers[START_Y]) &&
            map_holds(map, numbers[GOAL_X], numbers[GOAL_Y])) ||
           fault_set(fault, path, row.line, "the start or the goal is outside the map");
}

bool moving_ai_read_journeys(const char *path, const Text *bytes, const Map *map, Journeys *journeys,
                             Fault *fault) {
    const char *start = text_string(bytes);
    size_t length = (size_t)bytes->length;
    if (is_wide_text(start, length)) return fault_set(fault, path, 1, "%s", WIDE_TEXT_ADVICE);
    RowCursor cursor = {.at = start + utf8_mark_length(start, length), .end = start + length};
    bool begun = false;
    for (Row row; rows_next(&cursor, &row);) {
        if (row.length == 0) continue;
        bool is_header = !begun && string_starts_with(row.start + strspn(row.start, " \t"), "version");
        begun = true;
        if (is_header) continue;
        Journey journey;
        if (!read_journey(path, row, map, &journey, fault)) return false;
        LIST_PUSH(*journeys, journey);
    }
    return begun || fault_set(fault, path, 1, "the file is empty");
}
