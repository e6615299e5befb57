#include "lab/analysis/sweep_summary.h"

typedef struct {
    double key;
    int level;
} SortedLevel;

static int compare_levels(const void *first, const void *second) {
    const SortedLevel *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static void order_levels(Digest *digest, int axis) {
    const Results *results = digest->results;
    const StringList *levels = &results->axes.items[axis].levels;
    IntList *ranks = &digest->ranks[axis];
    LIST(SortedLevel) used = {0};
    LIST_RESIZE(*ranks, levels->count);
    digest->numeric[axis] = true;
    for (int i = 0; i < results->rows.count; i++) {
        SortedLevel sorted = {0, results->rows.items[i].levels[axis]};
        if (ranks->items[sorted.level]++ > 0) continue;
        digest->numeric[axis] &= string_to_number(levels->items[sorted.level], &sorted.key);
        LIST_PUSH(used, sorted);
    }
    if (digest->numeric[axis]) LIST_SORT(used, compare_levels);
    for (int rank = 0; rank < used.count; rank++) {
        LIST_PUSH(digest->orders[axis], used.items[rank].level);
        ranks->items[used.items[rank].level] = rank;
    }
    LIST_FREE(used);
}

static int rank_of(const Digest *digest, const Row *row, int axis) {
    return axis < 0 ? 0 : digest->ranks[axis].items[row->levels[axis]];
}

static void add_to_group(const Digest *digest, Group *group, const Row *row) {
    if (group->runs++ == 0) {
        group->first = row;
        for (int axis = 0; axis < digest->results->axes.count; axis++)
            group->ranks[axis] = rank_of(digest, row, axis);
    }
    group->failed += !row->ok;
    LIST_RESIZE(group->moments, digest->measures.count);
    for (int i = 0; i < digest->measures.count; i++)
        moments_add(&group->moments.items[i], measure_of(&digest->measures.items[i], row));
}

static int compare_groups(const void *first, const void *second) {
    const Group *a = first, *b = second;
    for (int axis = 0; axis < AXIS_LIMIT; axis++)
        if (a->ranks[axis] != b->ranks[axis]) return a->ranks[axis] - b->ranks[axis];
    return 0;
}

static void group_rows(Digest *digest) {
    Lookup places = {0};
    LIST_RESIZE(digest->total.moments, digest->measures.count);
    for (int i = 0; i < digest->results->rows.count; i++) {
        const Row *row = &digest->results->rows.items[i];
        int *place = lookup_place(&places, row_combination(row));
        if (*place < 0) *place = LIST_PUSH(digest->combinations, (Group){0});
        add_to_group(digest, &digest->combinations.items[*place], row);
        add_to_group(digest, &digest->total, row);
    }
    LIST_SORT(digest->combinations, compare_groups);
    lookup_free(&places);
}

typedef struct {
    Observation total; // first, so that these sort as observations do
    Spread spread;
} Summed;

static Summed sum_column(const Results *results, int column) {
    Summed summed = {results->columns.items[column].observed, {0, ""}};
    double sum = 0;
    for (int i = 0; i < results->rows.count; i++) {
        const Row *row = &results->rows.items[i];
        if (!(row_figure(row, column) > 0)) continue;
        sum += row_figure(row, column);
        if (summed.spread.runs++ == 0) summed.spread.command = text_string(&row->command);
    }
    summed.total.count = (int64_t)lesser(sum, 1e15);
    return summed;
}

// A file that has lost some of its rows may have a column that none of the rest fill.
static bool is_filled(const Results *results, int column) {
    for (int i = 0; i < results->rows.count; i++)
        if (!isnan(row_figure(&results->rows.items[i], column))) return true;
    return false;
}

static void sum_observations(Digest *digest) {
    const Results *results = digest->results;
    LIST(Summed) sums = {0};
    for (int column = 0; column < results->columns.count; column++)
        if (!results->columns.items[column].is_metric && is_filled(results, column))
            LIST_PUSH(sums, sum_column(results, column));
    LIST_SORT(sums, observation_compare);
    for (int i = 0; i < sums.count; i++) {
        LIST_PUSH(digest->observations, sums.items[i].total);
        LIST_PUSH(digest->spreads, sums.items[i].spread);
    }
    LIST_FREE(sums);
}

// By `file:line`, since the rest of a message often holds the run's own numbers.
static void group_failures(Digest *digest) {
    Lookup places = {0};
    for (int i = 0; i < digest->results->rows.count; i++) {
        const Row *row = &digest->results->rows.items[i];
        if (row->ok) continue;
        char place[PATH_SIZE];
        string_copy(place, sizeof place, text_string(&row->error));
        char *end = strstr(place, ": ");
        if (end && !string_starts_with(place, "spar: ")) *end = '\0';
        int *failure = lookup_place(&places, hash_string(0, place));
        if (*failure < 0) *failure = LIST_PUSH(digest->failures, (Failure){0, row});
        digest->failures.items[*failure].runs++;
    }
    lookup_free(&places);
}

void digest_make(Digest *digest, const Results *results) {
    digest->results = results;
    digest->teams = measures_list(results, &digest->measures);
    for (int axis = 0; axis < results->axes.count; axis++)
        order_levels(digest, axis);
    group_rows(digest);
    digest_find_matchups(digest);
    sum_observations(digest);
    group_failures(digest);
}

void digest_free(Digest *digest) {
    for (int axis = 0; axis < AXIS_LIMIT; axis++) {
        LIST_FREE(digest->orders[axis]);
        LIST_FREE(digest->ranks[axis]);
    }
    groups_free(&digest->combinations);
    LIST_FREE(digest->total.moments);
    LIST_FREE(digest->measures);
    LIST_FREE(digest->matchups);
    LIST_FREE(digest->observations);
    LIST_FREE(digest->spreads);
    LIST_FREE(digest->failures);
    strings_free(&digest->lineups);
    strings_free(&digest->problems);
    strings_free(&digest->notes);
}

void digest_cross(const Digest *digest, int across, int down, Groups *groups) {
    int width = digest->orders[across].count, height = down < 0 ? 1 : digest->orders[down].count;
    LIST_RESIZE(*groups, width * height);
    for (int i = 0; i < digest->results->rows.count; i++) {
        const Row *row = &digest->results->rows.items[i];
        add_to_group(digest,
                     &groups->items[rank_of(digest, row, down) * width + rank_of(digest, row, across)], row);
    }
}

void groups_free(Groups *groups) {
    for (int i = 0; i < groups->count; i++)
        LIST_FREE(groups->items[i].moments);
    LIST_FREE(*groups);
}

Estimate group_estimate(const Digest *digest, const Group *group, int measure) {
    return measure_estimate(&digest->measures.items[measure],
                            group->runs > 0 ? &group->moments.items[measure] : &(Moments){0});
}

Estimate group_losses(const Digest *digest, const Group *group, int team) {
    const Moments *wins = &group->moments.items[team], *draws = &group->moments.items[digest_draws(digest)];
    return estimate_share(wins->count - wins->sum - draws->sum, wins->count, USUAL_RISK);
}

bool digest_varies(const Digest *digest, int measure) {
    const Moments *moments = &digest->total.moments.items[measure];
    return moments->squares != 0 || moments->count < digest->total.runs - digest->total.failed;
}

void digest_pick_varying(const Digest *digest, int first, int end, int most, IntList *measures) {
    for (int measure = first; measure < end && measures->count < most; measure++)
        if (digest_varies(digest, measure)) LIST_PUSH(*measures, measure);
}

double digest_action_share(const Digest *digest, int observation) {
    const Observation *own = &digest->observations.items[observation];
    double all = 0;
    for (int i = 0; i < digest->observations.count; i++) {
        const Observation *other = &digest->observations.items[i];
        if (other->kind == OBSERVED_ACTION && strcmp(other->robot.text, own->robot.text) == 0)
            all += (double)other->count;
    }
    return all > 0 ? (double)own->count / all : 0;
}
