#include "lab/analysis/comparison.h"

// A metric that only some runs have can change by coming and going, too.
static void add_presences(Measures *measures, const Row *before, const Row *after, int seeds) {
    for (int i = 0, count = measures->count; i < count; i++) {
        Measure presence = {.kind = MEASURE_REPORTED, .index = measures->items[i].index};
        bool differs = false;
        for (int seed = 0; measures->items[i].kind == MEASURE_METRIC && seed < seeds; seed++)
            differs |= fabs(measure_of(&presence, &before[seed]) - measure_of(&presence, &after[seed])) > 0;
        if (!differs) continue;
        Text name = {0};
        text_format(&name, "runs with %s", measures->items[i].name.text);
        presence.name = name_from(name.bytes);
        LIST_PUSH(*measures, presence);
        text_free(&name);
    }
}

static Difference pair_up(const Measure *measure, const Row *before, const Row *after, int seeds,
                          Moments *changes) {
    Difference difference = {.measure = *measure};
    Moments old = {0}, new = {0};
    for (int seed = 0; seed < seeds; seed++) {
        double was = measure_of(measure, &before[seed]), is = measure_of(measure, &after[seed]);
        if (isnan(was) || isnan(is)) continue;
        moments_add(&old, was);
        moments_add(&new, is);
        moments_add(changes, is - was);
        difference.changed += is != was;
    }
    difference.pairs = changes->count;
    difference.before = changes->count > 0 ? old.mean : NAN;
    difference.after = changes->count > 0 ? new.mean : NAN;
    return difference;
}

static void judge(Difference *difference, const Moments *changes, double risk) {
    if (difference->changed == 0) {
        difference->change = difference->pairs > 0 ? (Estimate){0, 0, 0} : (Estimate){NAN, NAN, NAN};
        return;
    }
    int gained = measure_is_share(&difference->measure) ? (difference->changed + (int)changes->sum) / 2 : 0;
    difference->change =
        measure_is_share(&difference->measure)
            ? estimate_share_change(gained, difference->changed - gained, difference->pairs, risk)
            : estimate_mean(changes, risk);
    // So few changes could all fall one way by luck, however narrow they make the interval look.
    bool too_few = ldexp(2, -difference->changed) > risk;
    if (too_few && !(difference->change.low <= 0 && difference->change.high >= 0))
        difference->change.low = difference->change.high = NAN;
    difference->verdict = difference->change.low > 0    ? VERDICT_HIGHER
                          : difference->change.high < 0 ? VERDICT_LOWER
                                                        : VERDICT_NOISE;
}

void comparison_make(Comparison *comparison, const Results *results, const Row *before, const Row *after,
                     int seeds, double risk) {
    *comparison = (Comparison){
        .seeds = seeds, .timeouts = {rows_count_timeouts(before, seeds), rows_count_timeouts(after, seeds)}};
    for (int seed = 0; seed < seeds; seed++) {
        bool paired = before[seed].ok && after[seed].ok;
        comparison->pairs += paired;
        comparison->changed += paired && !rows_end_alike(&before[seed], &after[seed]);
    }
    Measures measures = {0};
    measures_list(results, &measures);
    add_presences(&measures, before, after, seeds);
    Moments *changes = memory_new((size_t)measures.count * sizeof *changes);
    for (int i = 0; i < measures.count; i++) {
        LIST_PUSH(comparison->differences, pair_up(&measures.items[i], before, after, seeds, &changes[i]));
        comparison->tested += LIST_LAST(comparison->differences).changed > 0;
    }
    for (int i = 0; i < measures.count; i++) {
        judge(&comparison->differences.items[i], &changes[i], risk / int_max(comparison->tested, 1));
        comparison->real += comparison->differences.items[i].verdict >= VERDICT_LOWER;
    }
    memory_free(changes);
    LIST_FREE(measures);
}
