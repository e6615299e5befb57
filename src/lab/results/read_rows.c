#include "lab/results/results_csv.h"

#include <errno.h>

#include "base/platform.h"
#include "lab/results/conditions.h"
#include "lab/results/harm.h"
#include "lab/results/numerals.h"
#include "lab/results/read_header.h"
#include "lab/results/rounds.h"

static const double WHOLE_MOST = 9007199254740992.0;

// The decimal mark that a cell must have been written with, or 0 if it could be either. A column of whole
// numbers tells it by the way that it groups thousands.
static char mark_shown_by(const char *cell, bool whole) {
    double by_point = 0, by_comma = 0;
    if (!strpbrk(cell, ".,")) return 0;
    bool point = numeral_read(cell, '.', &by_point) && (!whole || by_point == floor(by_point));
    bool comma = numeral_read(cell, ',', &by_comma) && (!whole || by_comma == floor(by_comma));
    if (point == comma) return 0;
    return point ? '.' : ',';
}

static char find_mark(const Reader *reader) {
    for (const Record *record = reader->header + 1; record < reader->end; record++) {
        if (!reader_sees_run(reader, record)) continue;
        for (int place = 0; place < reader->figures.count; place++) {
            bool whole = place == reader->fields[FIELD_TICKS] || place == reader->fields[FIELD_SEED];
            char mark = mark_shown_by(csv_cell(reader->csv, record, place), whole);
            if (mark && (whole || reader->figures.items[place] >= 0)) return mark;
        }
    }
    return 0;
}

// Where nothing in the file tells, 1.234 is taken as spar writes it, and 1,234 as those who use semicolons
// do.
static char mark_for(const Reader *reader, const char *cell) {
    if (reader->mark) return reader->mark;
    char shown = mark_shown_by(cell, false), usual = reader->csv->delimiter == ';' ? ',' : '.';
    if (shown) return shown;
    if (strchr(cell, usual == ',' ? '.' : ',')) return 0;
    return usual;
}

static bool read_number(const Reader *reader, const Record *record, int place, double *number) {
    const char *cell = csv_cell(reader->csv, record, place), *title = title_at(reader, place);
    char mark = mark_for(reader, cell);
    if (mark && numeral_read(cell, mark, number)) return true;
    const char *cause = "is not a number";
    if (numeral_read(cell, '.', number) || numeral_read(cell, ',', number))
        cause = mark ? "has another decimal mark than the numbers before it"
                     : "could be a fraction or thousands; save the file without thousands separators";
    return fault_set(reader->fault, reader->path, record->line, "'%.80s' in the column '%.80s' %s", cell,
                     title, cause);
}

static bool read_whole(const Reader *reader, const Record *record, int place, double least, int64_t *whole) {
    double number = 0;
    if (!read_number(reader, record, place, &number)) return false;
    if (number < least || number > WHOLE_MOST || number != floor(number))
        return fault_set(reader->fault, reader->path, record->line,
                         "'%.80s' in the column '%.80s' is not a whole number%s",
                         csv_cell(reader->csv, record, place), title_at(reader, place),
                         least == 0 ? " from 0 up" : "");
    *whole = (int64_t)number;
    return true;
}

// A value cannot hold a comma, and a spreadsheet writes booleans in capitals.
static void respell_value(const Reader *reader, const char *cell, Text *value) {
    double number = 0;
    char mark = mark_for(reader, cell);
    bool is_respelt = strchr(cell, ',') || (mark == ',' && strchr(cell, '.'));
    if (is_respelt &&
        (numeral_read(cell, mark == '.' ? '.' : ',', &number) || numeral_read(cell, ',', &number)))
        text_add_number(value, number);
    else
        text_add(value, strcmp(cell, "TRUE") == 0 ? "true" : strcmp(cell, "FALSE") == 0 ? "false" : cell);
}

static bool are_one_value(const char *a, const char *b) {
    double first = 0, second = 0;
    return strcmp(a, b) == 0 ||
           (string_to_number(a, &first) && string_to_number(b, &second) && first == second);
}

// A spreadsheet may round a number, take it for a date or give a word a capital, and leaves the command
// alone. So the command wins.
static int read_level(Reader *reader, const Record *record, const Conditions *conditions, int axis) {
    Axis *levels = &reader->results->axes.items[axis];
    Text shown = {0};
    respell_value(reader, csv_cell(reader->csv, record, reader->axes[axis]), &shown);
    const char *commanded = conditions_value(conditions, levels->path);
    if (commanded && !reader->has_mended && !are_one_value(text_string(&shown), commanded)) {
        reader->has_mended = true;
        reader_note(reader, record, "values that are not those of their runs' commands, such as",
                    text_string(&shown));
    }
    int level = axis_level(levels, commanded ? commanded : text_string(&shown));
    text_free(&shown);
    return level;
}

static bool read_provenance(const Reader *reader, const Record *record, Row *row) {
    int64_t format = RESULTS_FORMAT;
    if (*field_of(reader, record, FIELD_FORMAT) &&
        !read_whole(reader, record, reader->fields[FIELD_FORMAT], 0, &format))
        return false;
    if (format > RESULTS_FORMAT)
        return fault_set(reader->fault, reader->path, record->line,
                         "this is format %lld, from a later spar; this one reads up to format %d",
                         (long long)format, RESULTS_FORMAT);
    const char *place = field_of(reader, record, FIELD_RUN);
    char *end = NULL;
    long run = strtol(place, &end, 10),
         runs = string_starts_with(end, " of ") ? strtol(end + 4, &end, 10) : 0;
    if (*place && (*end || run < 1 || run > runs || runs > RUN_LIMIT))
        return fault_set(reader->fault, reader->path, record->line,
                         "'%.80s' in the column '%s' should read like '3 of 100'", place,
                         FIELD_TITLES[FIELD_RUN]);
    row->run = (int)run;
    row->runs = (int)runs;
    text_add(&row->hash, field_of(reader, record, FIELD_HASH));
    text_add(&row->error, field_of(reader, record, FIELD_ERROR));
    text_add(&row->command, field_of(reader, record, FIELD_COMMAND));
    text_add(&row->sweep, field_of(reader, record, FIELD_SWEEP));
    text_add(&row->scripts, field_of(reader, record, FIELD_SCRIPTS));
    if (!*reader->results->scenario.text)
        reader->results->scenario = name_from(field_of(reader, record, FIELD_SCENARIO));
    return true;
}

static bool read_figures(const Reader *reader, const Record *record, Row *row) {
    for (int place = 0; place < reader->figures.count; place++) {
        int column = reader->figures.items[place];
        double figure = 0;
        int64_t count = 0;
        if (column < 0 || !*csv_cell(reader->csv, record, place)) continue;
        bool is_count = !reader->results->columns.items[column].is_metric;
        if (!(is_count ? read_whole(reader, record, place, 0, &count)
                       : read_number(reader, record, place, &figure)))
            return false;
        row_set_figure(row, column, is_count ? (double)count : figure);
    }
    return true;
}

static bool read_entries(const Reader *reader, const Record *record, Field field,
                         bool (*is_sound)(const char *), Text *entries) {
    const char *cell = field_of(reader, record, field);
    text_add(entries, cell);
    return is_sound(cell) ||
           fault_set(reader->fault, reader->path, record->line,
                     "'%.80s' in the column '%s' is not as spar wrote it", cell, FIELD_TITLES[field]);
}

static bool read_outcome(const Reader *reader, const Record *record, Row *row) {
    const char *winner = field_of(reader, record, FIELD_WINNER);
    if (*winner && (row->winner = results_team(reader->results, winner)) < 0)
        return fault_set(reader->fault, reader->path, record->line, "too many teams; the limit is %d",
                         TEAM_LIMIT);
    if (!read_whole(reader, record, reader->fields[FIELD_TICKS], 0, &row->ticks)) return false;
    int64_t timed_out = 0;
    row->knows_ending = *field_of(reader, record, FIELD_TIMED_OUT) != '\0';
    if (row->knows_ending && !read_whole(reader, record, reader->fields[FIELD_TIMED_OUT], 0, &timed_out))
        return false;
    row->timed_out = timed_out > 0;
    return read_entries(reader, record, FIELD_ROUNDS, rounds_are_sound, &row->rounds) &&
           read_entries(reader, record, FIELD_HARM, harm_is_sound, &row->harm) &&
           read_figures(reader, record, row);
}

// Runs that share a seed are not independent, so a wrong one would change the intervals.
static bool read_seed(const Reader *reader, const Record *record, Row *row) {
    static const char OPTION[] = " --seed ";
    if (!read_whole(reader, record, reader->fields[FIELD_SEED], -WHOLE_MOST, &row->seed)) return false;
    const char *option = strstr(text_string(&row->command), OPTION);
    long long commanded = option ? strtoll(option + strlen(OPTION), NULL, 10) : row->seed;
    return commanded == row->seed || fault_set(reader->fault, reader->path, record->line,
                                               "the seed is '%.80s', and the run's command has %lld",
                                               field_of(reader, record, FIELD_SEED), commanded);
}

static bool has_width_of_header(const Reader *reader, const Record *record) {
    bool fits = true;
    for (int place = record->count; place < reader->header->count; place++)
        fits &= !*title_at(reader, place);
    for (int place = reader->header->count; place < record->count; place++)
        fits &= !*csv_cell(reader->csv, record, place);
    return fits ||
           fault_set(reader->fault, reader->path, record->line,
                     "this row has %d cells, and the header has %d", record->count, reader->header->count);
}

static bool read_row(Reader *reader, const Record *record) {
    Results *results = reader->results;
    const char *status = field_of(reader, record, FIELD_STATUS);
    LIST_PUSH(results->rows, (Row){.ok = string_equal_caseless(status, "ok"),
                                   .winner = NO_TEAM,
                                   .file = results->files.count - 1,
                                   .line = record->line});
    Row *row = &LIST_LAST(results->rows);
    if (!has_width_of_header(reader, record) || !read_provenance(reader, record, row)) return false;
    if (!row->ok && !string_equal_caseless(status, "error"))
        return fault_set(reader->fault, reader->path, record->line,
                         "the status is '%.80s', and should be ok or error", status);
    Conditions conditions = {0};
    if (results->axes.count > 0) conditions_read(&conditions, text_string(&row->command));
    for (int axis = 0; axis < results->axes.count; axis++)
        row->levels[axis] = read_level(reader, record, &conditions, axis);
    conditions_free(&conditions);
    return read_seed(reader, record, row) && (!row->ok || read_outcome(reader, record, row));
}

static bool read_table(Reader *reader) {
    reader->figures.count = 0;
    if (!reader_take_header(reader)) return false;
    reader->mark = find_mark(reader);
    for (const Record *record = reader->header + 1; record < reader->end; record++) {
        if (!reader_sees_run(reader, record))
            reader_note(reader, record,
                        reader_sees_cut(reader, record) ? "a last line that is cut short"
                                                        : "a line that is not a run",
                        NULL);
        else if (!read_row(reader, record))
            return false;
    }
    return true;
}

static const Record *next_header(const Csv *csv, int from) {
    while (from < csv->records.count && !record_is_header(csv, &csv->records.items[from]))
        from++;
    return csv->records.items + from;
}

static bool read_tables(Reader *reader) {
    const Csv *csv = reader->csv;
    if (csv->records.count == 0) return fault_set(reader->fault, reader->path, 0, "the file is empty");
    const Record *first = csv->records.items, *last = first + csv->records.count;
    reader->header = next_header(csv, 0);
    if (reader->header == last)
        return fault_set(reader->fault, reader->path, first->line,
                         "these are not a sweep's results: no row names the columns seed, status and ticks");
    for (; reader->header < last; reader->header = reader->end) {
        reader->end = next_header(csv, (int)(reader->header - first) + 1);
        if (!read_table(reader)) return false;
    }
    return true;
}

bool results_read(Results *results, const char *path, const Text *bytes, StringList *notes, Fault *fault) {
    Csv csv = {0};
    Reader reader = {.results = results, .csv = &csv, .path = path, .notes = notes, .fault = fault};
    strings_add(&results->files, path);
    bool read = csv_parse(&csv, path, bytes, FIELD_TITLES[FIELD_STATUS], fault) && read_tables(&reader);
    LIST_FREE(reader.figures);
    csv_free(&csv);
    return read;
}

bool results_read_file(Results *results, const char *path, StringList *notes, Fault *fault) {
    Text bytes = {0};
    int error = file_read_up_to(path, CSV_MEGABYTES << 20, &bytes);
    if (error == EFBIG)
        return fault_set(fault, path, 0, "the file is too large; the limit is %d MB", CSV_MEGABYTES);
    bool read = error ? fault_set(fault, path, 0, "cannot read: %s", file_explain(error))
                      : results_read(results, path, &bytes, notes, fault);
    text_free(&bytes);
    return read;
}
