#include "lab/results/read_header.h"

#include "lab/results/numerals.h"

static int find_field(const Csv *csv, const Record *record, Field field) {
    for (int place = 0; place < record->count; place++)
        if (string_equal_caseless(csv_cell(csv, record, place), FIELD_TITLES[field])) return place;
    return -1;
}

bool record_is_header(const Csv *csv, const Record *record) {
    return find_field(csv, record, FIELD_SEED) >= 0 && find_field(csv, record, FIELD_STATUS) >= 0 &&
           find_field(csv, record, FIELD_TICKS) >= 0;
}

// -1 if there is none. A title that differs only in case will do.
static int find_title(const Reader *reader, const char *title) {
    int found = -1;
    for (int place = 0; place < reader->header->count; place++) {
        if (strcmp(title_at(reader, place), title) == 0) return place;
        if (found < 0 && string_equal_caseless(title_at(reader, place), title)) found = place;
    }
    return found;
}

// Those that the first run names, so that columns may be moved about; or else those between seed and status.
static void list_varied(const Reader *reader, StringList *paths) {
    const Record *run = reader->header + 1;
    while (run < reader->end && !reader_sees_run(reader, run))
        run++;
    Text joined = {0};
    for (int place = reader->fields[FIELD_SEED] + 1; place < reader->fields[FIELD_STATUS]; place++) {
        bool is_field = false;
        for (Field field = 0; field < FIELDS; field++)
            is_field |= reader->fields[field] == place;
        if (is_field || !*title_at(reader, place)) continue;
        text_format(&joined, "%s%s", paths->count > 0 ? PATH_SEPARATOR : "", title_at(reader, place));
        strings_add(paths, title_at(reader, place));
    }
    const char *named = run < reader->end && reader->fields[FIELD_VARIED] >= 0
                            ? field_of(reader, run, FIELD_VARIED)
                            : text_string(&joined);
    if (strcmp(named, text_string(&joined)) != 0) {
        strings_free(paths);
        while (*named) {
            const char *separator = strstr(named, PATH_SEPARATOR);
            size_t length = separator ? (size_t)(separator - named) : strlen(named);
            LIST_PUSH(*paths, memcpy(memory_new(length + 1), named, length));
            named += length + (separator ? strlen(PATH_SEPARATOR) : 0);
        }
    }
    text_free(&joined);
}

static bool place_axis(Reader *reader, const char *path, bool may_add) {
    Results *results = reader->results;
    int axis = 0, line = reader->header->line;
    while (axis < results->axes.count && strcmp(results->axes.items[axis].path, path) != 0)
        axis++;
    if (axis == results->axes.count && !may_add)
        return fault_set(reader->fault, reader->path, line,
                         "this sweep varies %.200s and the one in %s does not, so they cannot be merged",
                         path, results->files.items[0]);
    if (axis == AXIS_LIMIT)
        return fault_set(reader->fault, reader->path, line, "too many varied columns; the limit is %d",
                         AXIS_LIMIT);
    if (axis == results->axes.count) results_add_axis(results, path);
    reader->axes[axis] = find_title(reader, path);
    return reader->axes[axis] >= 0 ||
           fault_set(reader->fault, reader->path, line, "the column '%.200s' is missing", path);
}

static bool place_axes(Reader *reader) {
    const Results *results = reader->results;
    StringList paths = {0};
    bool placed = true;
    memset(reader->axes, -1, sizeof reader->axes);
    list_varied(reader, &paths);
    for (int i = 0; placed && i < paths.count; i++)
        placed = place_axis(reader, paths.items[i], results->rows.count == 0);
    strings_free(&paths);
    for (int axis = 0; placed && axis < results->axes.count; axis++)
        if (reader->axes[axis] < 0)
            return fault_set(reader->fault, reader->path, reader->header->line,
                             "the sweep in %s varies %s and this one does not, so they cannot be merged",
                             results->files.items[0], results->axes.items[axis].path);
    return placed;
}

static bool holds_only_text(const Reader *reader, int place) {
    bool has_text = false;
    for (const Record *record = reader->header + 1; record < reader->end; record++) {
        const char *cell = csv_cell(reader->csv, record, place);
        double number = 0;
        if (numeral_read(cell, '.', &number) || numeral_read(cell, ',', &number)) return false;
        has_text |= *cell && reader_sees_run(reader, record);
    }
    return has_text;
}

static bool place_column(Reader *reader, int place) {
    const char *title = title_at(reader, place);
    for (Field field = 0; field < FIELDS; field++)
        if (reader->fields[field] == place) return true;
    for (int axis = 0; axis < reader->results->axes.count; axis++)
        if (reader->axes[axis] == place) return true;
    // It is a later release's, or has been retyped in capitals, and the names in it with it.
    if (!results_knows_title(title)) {
        if (reader->unknown_columns++ == 0)
            reader_note(reader, reader->header, "columns that it does not know, such as", title);
        return true;
    }
    if (holds_only_text(reader, place)) {
        reader_note(reader, reader->header, "the column of text", title);
        return true;
    }
    reader->figures.items[place] = results_column(reader->results, title);
    return reader->figures.items[place] >= 0 || fault_set(reader->fault, reader->path, reader->header->line,
                                                          "too many columns; the limit is %d", FIGURE_LIMIT);
}

static bool place_columns(Reader *reader) {
    const Record *header = reader->header;
    Words seen = {0};
    bool placed = true;
    for (int place = 0; placed && place < header->count; place++) {
        LIST_PUSH(reader->figures, -1);
        const char *title = title_at(reader, place);
        if (!*title) continue;
        placed = words_find(&seen, title) < 0 ? place_column(reader, place)
                                              : fault_set(reader->fault, reader->path, header->line,
                                                          "two columns are named '%.80s'", title);
        words_add(&seen, title);
    }
    words_free(&seen);
    return placed;
}

bool reader_take_header(Reader *reader) {
    for (Field field = 0; field < FIELDS; field++)
        reader->fields[field] = find_field(reader->csv, reader->header, field);
    reader->results->knows_endings |= reader->fields[FIELD_TIMED_OUT] >= 0;
    reader->results->knows_rounds |= reader->fields[FIELD_ROUNDS] >= 0;
    if (reader->fields[FIELD_WINNER] < 0)
        return fault_set(reader->fault, reader->path, reader->header->line, "the column 'winner' is missing");
    return place_axes(reader) && place_columns(reader);
}
