#include "lab/results/results.h"

#include "base/escape.h"

const char *const FIELD_TITLES[] = {"seed",           "status",      "winner",       "ticks",
                                    "hash",           "error",       "command",      "spar:scenario",
                                    "spar:timed_out", "spar:rounds", "spar:harm",    "spar:varied",
                                    "spar:run",       "spar:sweep",  "spar:scripts", "spar:format"};

void results_add_axis(Results *results, const char *path) {
    LIST_PUSH(results->axes, (Axis){.path = memory_copy_string(path)});
}

int axis_level(Axis *axis, const char *value) {
    double number = 0;
    uint64_t key = string_to_number(value, &number) ? hash_number(1, number + 0.0) : hash_string(0, value);
    int *level = lookup_place(&axis->places, key);
    if (*level < 0) {
        *level = axis->levels.count;
        strings_add(&axis->levels, value);
    }
    return *level;
}

// Words are cleaned as they enter, so that a name reads back from a file as the same name.
static int add_word(Words *words, const char *word, int limit) {
    int index = words_find(words, word);
    if (index >= 0) return index;
    Text clean = {0};
    escape_utf8(&clean, word);
    index = words->list.count < limit ? words_add(words, text_string(&clean))
                                      : words_find(words, text_string(&clean));
    text_free(&clean);
    return index;
}

int results_team(Results *results, const char *name) {
    return add_word(&results->teams, name, TEAM_LIMIT);
}

static bool is_own(const char *title) {
    return string_starts_with_caseless(title, OWN_PREFIX);
}

// From `spar:KIND:ROBOT` or `spar:KIND:ROBOT:SUBJECT`. A robot's name has no colon.
static bool read_title(const char *title, Column *column) {
    *column = (Column){.is_metric = !is_own(title)};
    for (ObservedKind kind = 0; string_starts_with(title, OWN_PREFIX) && kind < OBSERVED_KINDS; kind++) {
        const char *rest = title + strlen(OWN_PREFIX), *name = OBSERVED_NAMES[kind];
        if (!string_starts_with(rest, name) || rest[strlen(name)] != ':') continue;
        const char *robot = rest + strlen(name) + 1, *colon = strchr(robot, ':');
        column->observed = (Observation){kind, name_from(robot), name_from(colon ? colon + 1 : ""), 0, 0, 0};
        column->observed.robot.text[strcspn(column->observed.robot.text, ":")] = '\0';
        return *column->observed.robot.text != '\0' || kind == OBSERVED_BYSTANDERS ||
               kind == OBSERVED_UNFINISHED;
    }
    return column->is_metric;
}

bool results_knows_title(const char *title) {
    Column column;
    return read_title(title, &column);
}

int results_column(Results *results, const char *title) {
    int index = add_word(&results->titles, title, FIGURE_LIMIT);
    if (index < results->columns.count) return index;
    Column column;
    read_title(word_at(&results->titles, index), &column);
    LIST_PUSH(results->columns, column);
    if (column.observed.kind == OBSERVED_AGENTS && *column.observed.subject.text)
        results_team(results, column.observed.subject.text);
    return index;
}

static bool is_taken(const Results *results, const char *title) {
    bool taken = is_own(title) || string_starts_with(title, METRIC_PREFIX);
    for (int i = 0; i < FIELDS; i++)
        taken |= string_equal_caseless(title, FIELD_TITLES[i]);
    for (int i = 0; i < results->axes.count; i++)
        taken |= strcmp(title, results->axes.items[i].path) == 0;
    return taken;
}

int results_metric_column(Results *results, const char *metric) {
    Text title = {0};
    text_add(&title, is_taken(results, metric) ? METRIC_PREFIX : "");
    text_add(&title, metric);
    int column = results_column(results, text_string(&title));
    text_free(&title);
    return column;
}

int results_observed_column(Results *results, const Observation *observed) {
    Text title = {0};
    text_format(&title, OWN_PREFIX "%s:%s%s%s", OBSERVED_NAMES[observed->kind], observed->robot.text,
                *observed->subject.text ? ":" : "", observed->subject.text);
    int column = results_column(results, title.bytes);
    text_free(&title);
    return column;
}

const char *results_metric_name(const Results *results, int column) {
    const char *title = word_at(&results->titles, column);
    return title + (string_starts_with(title, METRIC_PREFIX) ? strlen(METRIC_PREFIX) : 0);
}

static int compare_runs(const void *first, const void *second) {
    const Row *a = first, *b = second;
    if (a->run != b->run) return a->run - b->run;
    return a->file != b->file ? a->file - b->file : a->line - b->line;
}

void results_sort_by_run(Results *results) {
    LIST_SORT(results->rows, compare_runs);
}

void results_free(Results *results) {
    for (int i = 0; i < results->axes.count; i++) {
        memory_free(results->axes.items[i].path);
        strings_free(&results->axes.items[i].levels);
        lookup_free(&results->axes.items[i].places);
    }
    for (int i = 0; i < results->rows.count; i++)
        row_free(&results->rows.items[i]);
    LIST_FREE(results->axes);
    LIST_FREE(results->columns);
    LIST_FREE(results->rows);
    words_free(&results->teams);
    words_free(&results->titles);
    strings_free(&results->files);
    *results = (Results){0};
}

bool fingerprints_agree(const Text *a, const Text *b, FingerprintPart part) {
    int start = (int)part * (FINGERPRINT_DIGITS + 1), end = start + FINGERPRINT_DIGITS;
    if (a->length < end || b->length < end) return a->length < end && b->length < end;
    return memcmp(a->bytes + start, b->bytes + start, FINGERPRINT_DIGITS) == 0;
}

bool row_next_late_file(const Row *row, LateFile *file) {
    const char *scripts = text_string(&row->scripts), *start = strchr(scripts + file->end, '|');
    if (!start++) return false;
    const char *end = start + strcspn(start, "|"), *digits = end;
    while (digits > start && *digits != '=')
        digits--;
    string_copy(file->path, (size_t)int_min((int)(digits - start) + 1, sizeof file->path), start);
    file->version = *digits == '=' ? (uint32_t)strtoul(digits + 1, NULL, 16) : 0;
    file->end = (int)(end - scripts);
    return true;
}

void row_set_figure(Row *row, int column, double value) {
    while (row->figures.count <= column)
        LIST_PUSH(row->figures, NAN);
    row->figures.items[column] = value;
}

uint64_t row_combination(const Row *row) {
    uint64_t key = 0;
    for (int axis = 0; axis < AXIS_LIMIT; axis++)
        key = hash_int(key, row->levels[axis]);
    return key;
}

bool rows_end_alike(const Row *a, const Row *b) {
    bool alike = text_equal(&a->hash, &b->hash) && a->winner == b->winner && a->ticks == b->ticks;
    for (int i = 0; alike && i < int_max(a->figures.count, b->figures.count); i++)
        alike = row_figure(a, i) == row_figure(b, i) || (isnan(row_figure(a, i)) && isnan(row_figure(b, i)));
    return alike;
}

int rows_count_timeouts(const Row *rows, int count) {
    int timeouts = 0;
    for (int i = 0; i < count; i++)
        timeouts += rows[i].timed_out;
    return timeouts;
}

void row_free(Row *row) {
    Text *texts[] = {&row->hash, &row->error, &row->command, &row->rounds,
                     &row->harm, &row->sweep, &row->scripts, &row->findings};
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
    LIST_FREE(row->figures);
}
