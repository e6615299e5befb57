// The runs of a sweep as a table in memory. docs/reference/formats/sweep.md describes it as a file.
#pragma once

#include "base/fault.h"
#include "base/lookup.h"
#include "lab/results/observation.h"
#include "sim/world/world.h"

enum { RESULTS_FORMAT = 1 };
enum { AXIS_LIMIT = 8 };      // varied values
enum { FIGURE_LIMIT = 4000 }; // metrics and counts
enum { TEAM_LIMIT = 1000 };
enum { RUN_LIMIT = 100000000 }; // in one sweep

// The columns that every file has or may have, in the order that they are written. The varied values come
// after the first, and the metrics before FIELD_ERROR.
typedef enum {
    FIELD_SEED,
    FIELD_STATUS,
    FIELD_WINNER,
    FIELD_TICKS,
    FIELD_HASH,
    FIELD_ERROR,
    FIELD_COMMAND,
    FIELD_SCENARIO,
    FIELD_TIMED_OUT,
    FIELD_ROUNDS,
    FIELD_HARM,
    FIELD_VARIED,
    FIELD_RUN,
    FIELD_SWEEP,
    FIELD_SCRIPTS,
    FIELD_FORMAT,
    FIELDS,
} Field;

extern const char *const FIELD_TITLES[FIELDS];
#define OWN_PREFIX "spar:"
#define METRIC_PREFIX "metric:"
#define PATH_SEPARATOR " | "

// All zeros is empty.
typedef struct {
    int64_t seed;
    int levels[AXIS_LIMIT]; // of each axis
    bool ok;
    bool knows_ending, timed_out; // a file from version 0.1 does not say
    int winner;                   // a team, or NO_TEAM
    Tick ticks;
    LIST(double) figures; // by column; NaN or past the end where the run has none
    Text hash, error, command;
    Text findings;       // in a playtest, the bytes of a Data
    Text rounds, harm;   // see rounds.h and harm.h. The first is empty only in a file of version 0.1 or 0.2
    Text sweep, scripts; // fingerprints: of the whole sweep, and of the files that this run read
    int run, runs;       // its place in the sweep, from 1, and their number; 0 if they are not known
    int file, line;      // where it was read
} Row;

// A varied PATH.
typedef struct {
    char *path;
    StringList levels; // its values
    Lookup places;
} Axis;

// What a column of figures holds.
typedef struct {
    bool is_metric;
    Observation observed; // otherwise; only its kind and names count
} Column;

// All zeros is empty.
typedef struct {
    Name scenario;
    LIST(Axis) axes;
    Words teams;
    Words titles; // of the columns of figures
    LIST(Column) columns;
    LIST(Row) rows;
    StringList files;
    bool knows_endings; // a file from version 0.1 has no column for that
    bool knows_rounds;  // nor one from 0.2 for these and the harm
} Results;

void results_add_axis(Results *results, const char *path);
// The value's level, new or old. Equal numbers are one level, however they are written.
int axis_level(Axis *axis, const char *value);
// These give a number, new or old, or -1 past the limit.
int results_team(Results *results, const char *name);
int results_column(Results *results, const char *title);
int results_metric_column(Results *results, const char *metric);
int results_observed_column(Results *results, const Observation *observed);
// The metric's name as its script gave it.
const char *results_metric_name(const Results *results, int column);
// Whether a title is a metric's, or one of spar's own that this version knows.
bool results_knows_title(const char *title);
void results_sort_by_run(Results *results);
void results_free(Results *results);

// A sweep's fingerprint starts with three parts joined by dashes, each of this many digits.
enum { FINGERPRINT_DIGITS = 8 };
// The scenario with its --set and --seconds; the seeds and the varied values; the files that it starts from.
typedef enum { FINGERPRINT_SETUP, FINGERPRINT_PLAN, FINGERPRINT_SCRIPTS } FingerprintPart;

bool fingerprints_agree(const Text *a, const Text *b, FingerprintPart part);

// A file that a run has read after its first tick, as its row names it. Start with all zeros.
typedef struct {
    char path[256];
    uint32_t version;
    int end; // in the row's `scripts`
} LateFile;

bool row_next_late_file(const Row *row, LateFile *file);

void row_set_figure(Row *row, int column, double value);
// Equal for runs with the same varied values.
uint64_t row_combination(const Row *row);
// A hash covers only how the world ended up, so this looks at the metrics and counts too.
bool rows_end_alike(const Row *a, const Row *b);
int rows_count_timeouts(const Row *rows, int count);
void row_free(Row *row);

static inline double row_figure(const Row *row, int column) {
    return column < row->figures.count ? row->figures.items[column] : NAN;
}
