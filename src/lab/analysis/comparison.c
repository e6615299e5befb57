#include "lab/analysis/comparison.h"

#include "base/escape.h"
#include "lab/reports/columns.h"

static const char *const VERDICT_NAMES[] = {"same", "noise", "lower", "higher"};
static const char *const VERDICT_WORDS[] = {"same", "only noise", "LOWER", "HIGHER"};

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
                     int seeds) {
    *comparison = (Comparison){.seeds = seeds};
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
        judge(&comparison->differences.items[i], &changes[i], USUAL_RISK / int_max(comparison->tested, 1));
        comparison->real += comparison->differences.items[i].verdict >= VERDICT_LOWER;
    }
    free(changes);
    LIST_FREE(measures);
}

static void add_conclusion(const Comparison *comparison, Text *out) {
    if (comparison->pairs == 0)
        text_add(out, "Nothing can be compared: on every seed, a version failed.\n");
    else if (comparison->tested == 0 && comparison->changed == 0)
        text_format(out, "No difference: all %d fights end identically.\n", comparison->pairs);
    else if (comparison->tested == 0)
        text_format(out, "No difference in any measure, though %d of %d fights differ in their details.\n",
                    comparison->changed, comparison->pairs);
    else if (comparison->real == 0)
        text_format(out,
                    "Every difference is only noise, as far as %d seeds can tell. More --seeds would show a "
                    "smaller effect.\n",
                    comparison->pairs);
    else
        text_format(out, "%d of %d measures differ%s beyond noise.\n", comparison->real,
                    comparison->differences.count, comparison->real == 1 ? "s" : "");
}

void comparison_text(const Comparison *comparison, Text *out) {
    Text rows = {0};
    text_add(&rows, "measure\tbefore\tafter\tchange\n");
    for (int i = 0; i < comparison->differences.count; i++) {
        const Difference *difference = &comparison->differences.items[i];
        if (difference->pairs == 0) continue;
        columns_add_cell(&rows, difference->measure.name.text);
        measure_add_value(&difference->measure, difference->before, &rows);
        text_add(&rows, "\t");
        measure_add_value(&difference->measure, difference->after, &rows);
        text_add(&rows, "\t");
        if (difference->changed > 0) measure_add_change(&difference->measure, difference->change, &rows);
        bool unbounded = difference->changed > 0 && isnan(difference->change.low);
        text_format(&rows, "\t%s\n",
                    unbounded ? "too few seeds to tell from noise" : VERDICT_WORDS[difference->verdict]);
    }
    if (comparison->pairs > 0) columns_align(&rows, out);
    text_free(&rows);
    add_conclusion(comparison, out);
}

void comparison_json_members(const Comparison *comparison, Text *out) {
    text_format(out, "\"seeds\":%d,\"failed\":%d,\"changed\":%d,\"different\":%s,\"measures\":{",
                comparison->seeds, comparison->seeds - comparison->pairs, comparison->changed,
                comparison->real > 0 ? "true" : "false");
    for (int i = 0, written = 0; i < comparison->differences.count; i++) {
        const Difference *difference = &comparison->differences.items[i];
        if (difference->pairs == 0) continue;
        text_add(out, written++ > 0 ? "," : "");
        escape_json(out, difference->measure.name.text);
        number_json(":{\"before\":", difference->before, out);
        number_json(",\"after\":", difference->after, out);
        text_add(out, ",\"change\":");
        estimate_json(difference->change, out);
        text_format(out, ",\"verdict\":\"%s\"}", VERDICT_NAMES[difference->verdict]);
    }
    text_add(out, "}");
}
