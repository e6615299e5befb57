#include "lab/runs/variation.h"

#include "script/settings.h"

#include <math.h>

#include "base/vec.h"
#include "lab/results/results.h"

// A search's own step gives its range at least this many values.
enum { FINE_STEPS = 100 };

// Returns what follows the equals sign, or NULL.
static const char *read_path(Variation *variation, const char *text) {
    const char *equals = strchr(text, '=');
    text_add_bytes(&variation->path, text, strcspn(text, "="));
    return equals && is_setting_path(text_string(&variation->path)) ? equals + 1 : NULL;
}

// Returns how many numbers there are between colons, or 0 if there is anything else.
static int read_bounds(Variation *variation, const char *text) {
    double *const numbers[] = {&variation->from, &variation->to, &variation->step};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        char *end = NULL;
        *numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(*numbers[i]) || (*end && *end != ':')) return 0;
        if (!*end) return i + 1;
        text = end + 1;
    }
    return 0;
}

double variation_steps(const Variation *variation) {
    return floor((variation->to - variation->from) / variation->step + 1e-9);
}

void variation_spell(const Variation *variation, double steps, Text *out) {
    double value = variation->from + steps * variation->step;
    // Digits below those of the largest term are noise, which shows where the terms nearly cancel.
    double largest = greater(fabs(variation->from), fabs(steps * variation->step));
    int lost = value == 0 ? 0 : (int)clamp(ceil(log10(largest / fabs(value))), 0, 14);
    Text digits = {0};
    text_format(&digits, "%.*g", int_max(1, 14 - lost), lost == 14 ? 0 : value);
    text_add_number(out, strtod(digits.bytes, NULL) + 0.0);
    text_free(&digits);
}

static bool list_steps(Variation *variation, const char *text, Fault *fault) {
    if (variation->to < variation->from && variation->step > 0) variation->step = -variation->step;
    double steps = variation->step == 0 ? -1 : variation_steps(variation);
    if (steps < 0)
        return fault_set(fault, "", 0, "--vary %s: that step never gets from the first value to the last",
                         text);
    if (steps >= LEVEL_LIMIT)
        return fault_set(fault, "", 0, "--vary %s has too many values; the limit is %d", text, LEVEL_LIMIT);
    for (int i = 0; i <= (int)steps; i++) {
        Text value = {0};
        variation_spell(variation, i, &value);
        LIST_PUSH(variation->values, value.bytes);
    }
    return true;
}

static bool list_values(Variation *variation, const char *list, const char *text, Fault *fault) {
    for (const char *at = list;; at++) {
        at += strspn(at, " ");
        size_t length = strcspn(at, ","), kept = length;
        while (kept > 0 && at[kept - 1] == ' ')
            kept--;
        if (kept == 0) return fault_set(fault, "", 0, "--vary %s has an empty value", text);
        LIST_PUSH(variation->values, memcpy(memory_new(kept + 1), at, kept));
        Variation part = {0};
        if (read_bounds(&part, LIST_LAST(variation->values)) > 1)
            return fault_set(fault, "", 0,
                             "--vary %s: a range is FROM:TO:STEP, with decimal points, as in 0:1:0.25", text);
        at += length;
        if (!*at) return true;
    }
}

static bool are_distinct(const Variation *variation, const char *text, Fault *fault) {
    Axis axis = {0};
    int count = 0;
    while (count < variation->values.count && axis_level(&axis, variation->values.items[count]) == count)
        count++;
    strings_free(&axis.levels);
    lookup_free(&axis.places);
    return count == variation->values.count ||
           fault_set(fault, "", 0, "--vary %s has %s twice", text, variation->values.items[count]);
}

bool variation_read_values(Variation *variation, const char *text, Fault *fault) {
    const char *values = read_path(variation, text);
    if (!values)
        return fault_set(fault, "", 0, "--vary takes NAME.field=A,B,C or NAME.field=FROM:TO:STEP, not '%s'",
                         text);
    bool listed = read_bounds(variation, values) == 3 ? list_steps(variation, text, fault)
                                                      : list_values(variation, values, text, fault);
    return listed && are_distinct(variation, text, fault);
}

bool variation_read_range(Variation *variation, const char *text, Fault *fault) {
    const char *range = read_path(variation, text);
    int numbers = range ? read_bounds(variation, range) : 0;
    if (numbers < 2)
        return fault_set(fault, "", 0,
                         "--vary takes NAME.field=FROM:TO or NAME.field=FROM:TO:STEP here, not '%s'", text);
    double from = variation->from, to = variation->to;
    variation->from = lesser(from, to);
    variation->to = greater(from, to);
    variation->step =
        numbers == 3 ? fabs(variation->step) : pow(10, floor(log10(fabs(to - from) / FINE_STEPS) + 1e-9));
    double steps = variation->step > 0 ? variation_steps(variation) : 0;
    return (steps >= 1 && steps <= 1e12) ||
           fault_set(fault, "", 0, "--vary %s: the range must hold from 1 to 1e12 steps", text);
}

void variations_free(Variations *variations) {
    for (int i = 0; i < variations->count; i++) {
        text_free(&variations->items[i].path);
        strings_free(&variations->items[i].values);
    }
    LIST_FREE(*variations);
}
