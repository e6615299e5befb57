#include "lab/analysis/sweep_summary.h"

typedef struct {
    double key;
    int level;
} SortedLevel;

static int compare_levels(const void *first, const void *second) {
    const SortedLevel *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static void order_levels(Summary *summary, int axis) {
    const Results *results = summary->results;
    const StringList *levels = &results->axes.items[axis].levels;
    IntList *ranks = &summary->ranks[axis];
    LIST(SortedLevel) used = {0};
    LIST_RESIZE(*ranks, levels->count);
    summary->numeric[axis] = true;
    for (int i = 0; i < results->rows.count; i++) {
        SortedLevel sorted = {0, results->rows.items[i].levels[axis]};
        if (ranks->items[sorted.level]++ > 0) continue;
        summary->numeric[axis] &= string_to_number(levels->items[sorted.level], &sorted.key);
        LIST_PUSH(used, sorted);
    }
    if (summary->numeric[axis]) LIST_SORT(used, compare_levels);
    for (int rank = 0; rank < used.count; rank++) {
        LIST_PUSH(summary->orders[axis], used.items[rank].level);
        ranks->items[used.items[rank].level] = rank;
    }
    LIST_FREE(used);
}

static int rank_of(const Summary *summary, const Row *row, int axis) {
    return summary->ranks[axis].items[row->levels[axis]];
}

static void add_to_group(const Summary *summary, Group *group, const Row *row) {
    if (group->runs++ == 0) {
        for (int axis = 0; axis < summary->results->axes.count; axis++)
            group->ranks[axis] = rank_of(summary, row, axis);
    }
    group->failed += !row->ok;
    for (int i = 0; i < summary->measures.count; i++)
        pool_add(&group->pools.items[i], row->seed, measure_of(&summary->measures.items[i], row));
    for (int team = 0; team < summary->teams; team++) {
        Measure losses = summary->measures.items[team];
        losses.kind = MEASURE_LOSSES;
        pool_add(&group->pools.items[summary->measures.count + team], row->seed, measure_of(&losses, row));
    }
    pool_add(&group->timeouts, row->seed, measure_of(&(Measure){.kind = MEASURE_TIMEOUTS}, row));
}

static Group empty_group(const Summary *summary) {
    Group group = {0};
    LIST_RESIZE(group.pools, summary->measures.count + summary->teams);
    return group;
}

static int compare_seeds(const void *first, const void *second) {
    const Row *a = *(const Row *const *)first, *b = *(const Row *const *)second;
    return a->seed != b->seed ? (a->seed > b->seed) - (a->seed < b->seed) : (a > b) - (a < b);
}

static int compare_groups(const void *first, const void *second) {
    const Group *a = first, *b = second;
    for (int axis = 0; axis < AXIS_LIMIT; axis++)
        if (a->ranks[axis] != b->ranks[axis]) return a->ranks[axis] - b->ranks[axis];
    return 0;
}

static void group_rows(Summary *summary) {
    Lookup places = {0};
    for (int i = 0; i < summary->results->rows.count; i++)
        LIST_PUSH(summary->by_seed, &summary->results->rows.items[i]);
    LIST_SORT(summary->by_seed, compare_seeds);
    summary->total = empty_group(summary);
    for (int i = 0; i < summary->by_seed.count; i++) {
        const Row *row = summary->by_seed.items[i];
        int *place = lookup_place(&places, row_combination(row));
        if (*place < 0) *place = LIST_PUSH(summary->combinations, empty_group(summary));
        add_to_group(summary, &summary->combinations.items[*place], row);
        add_to_group(summary, &summary->total, row);
    }
    LIST_SORT(summary->combinations, compare_groups);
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

static void sum_observations(Summary *summary) {
    const Results *results = summary->results;
    LIST(Summed) sums = {0};
    for (int column = 0; column < results->columns.count; column++)
        if (!results->columns.items[column].is_metric && is_filled(results, column))
            LIST_PUSH(sums, sum_column(results, column));
    LIST_SORT(sums, observation_compare);
    for (int i = 0; i < sums.count; i++) {
        LIST_PUSH(summary->observations, sums.items[i].total);
        LIST_PUSH(summary->spreads, sums.items[i].spread);
    }
    LIST_FREE(sums);
}

// By `file:line`, since the rest of a message often holds the run's own numbers.
static void group_failures(Summary *summary) {
    Lookup places = {0};
    for (int i = 0; i < summary->results->rows.count; i++) {
        const Row *row = &summary->results->rows.items[i];
        if (row->ok) continue;
        char place[PATH_SIZE];
        string_copy(place, sizeof place, text_string(&row->error));
        char *end = strstr(place, ": ");
        if (end && !string_starts_with(place, "spar: ")) *end = '\0';
        int *failure = lookup_place(&places, hash_string(0, place));
        if (*failure < 0) *failure = LIST_PUSH(summary->failures, (Failure){0, row});
        summary->failures.items[*failure].runs++;
    }
    lookup_free(&places);
}

void summary_make(Summary *summary, const Results *results) {
    summary->results = results;
    summary->teams = measures_list(results, &summary->measures);
    for (int axis = 0; axis < results->axes.count; axis++)
        order_levels(summary, axis);
    group_rows(summary);
    matchups_find(&summary->matchups, results, summary->by_seed.items);
    tolls_find(&summary->tolls, results, summary->by_seed.items);
    sum_observations(summary);
    group_failures(summary);
}

void summary_free(Summary *summary) {
    for (int axis = 0; axis < AXIS_LIMIT; axis++) {
        LIST_FREE(summary->orders[axis]);
        LIST_FREE(summary->ranks[axis]);
    }
    for (int i = 0; i < summary->combinations.count; i++)
        LIST_FREE(summary->combinations.items[i].pools);
    LIST_FREE(summary->combinations);
    LIST_FREE(summary->total.pools);
    LIST_FREE(summary->by_seed);
    LIST_FREE(summary->measures);
    matchups_free(&summary->matchups);
    LIST_FREE(summary->tolls);
    LIST_FREE(summary->observations);
    LIST_FREE(summary->spreads);
    LIST_FREE(summary->failures);
    strings_free(&summary->shards);
    strings_free(&summary->problems);
    strings_free(&summary->notes);
}

Estimate group_estimate(const Summary *summary, const Group *group, int measure) {
    return measure_estimate(&summary->measures.items[measure], &group->pools.items[measure]);
}

Estimate group_losses(const Summary *summary, const Group *group, int team) {
    return pool_share(&group->pools.items[summary->measures.count + team], USUAL_RISK);
}

bool summary_varies(const Summary *summary, int measure) {
    const Moments *moments = &summary->total.pools.items[measure].all;
    return moments->squares != 0 || moments->count < summary->total.runs - summary->total.failed;
}
