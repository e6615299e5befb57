#include "lab/results/merge.h"

#include "lab/results/retyped.h"

enum { NAMED_MOST = 16 };

static const char *file_of(const Results *results, const Row *row) {
    return results->files.items[row->file];
}

// `plans` gets the first row of each sweep. There are several where more seeds or values were run later.
static bool find_plans(const Results *results, IntList *plans, Fault *fault) {
    Words fingerprints = {0};
    bool agreed = true;
    for (int i = 0; agreed && i < results->rows.count; i++) {
        const Row *row = &results->rows.items[i];
        if (row->sweep.length == 0 || words_add(&fingerprints, row->sweep.bytes) < plans->count) continue;
        for (int plan = 0; agreed && plan < plans->count; plan++) {
            const Row *other = &results->rows.items[plans->items[plan]];
            const char *cause = !fingerprints_agree(&row->sweep, &other->sweep, FINGERPRINT_SETUP)
                                    ? "another scenario, --set or --seconds"
                                : fingerprints_agree(&row->sweep, &other->sweep, FINGERPRINT_PLAN)
                                    ? "other scripts"
                                    : NULL;
            if (cause)
                agreed =
                    fault_set(fault, file_of(results, row), row->line,
                              "this run was made with %s than the one at %s:%d, so they cannot be merged",
                              cause, file_of(results, other), other->line);
        }
        LIST_PUSH(*plans, i);
    }
    words_free(&fingerprints);
    return agreed;
}

static int common_divisor(int a, int b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

// A shard's runs are evenly spaced, by the number of shards. 0 if no file has two runs to tell that by.
static int count_shards(const Results *results, const Row *first) {
    const Row *previous = NULL;
    int spacing = 0;
    for (int i = 0; i < results->rows.count; i++) {
        const Row *row = &results->rows.items[i];
        if (!text_equal(&row->sweep, &first->sweep)) continue;
        if (previous && previous->file == row->file)
            spacing = common_divisor(abs(row->run - previous->run), spacing);
        previous = row;
    }
    return spacing;
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

// `present` is sorted.
static void name_missing_runs(const IntList *present, int runs, StringList *problems) {
    Text line = {0};
    text_format(&line, "%d of %d runs are missing:", runs - present->count, runs);
    for (int i = 0, gaps = 0, next = 1; i <= present->count && gaps <= NAMED_MOST; i++) {
        int found = i < present->count ? present->items[i] : runs + 1;
        if (found > next && gaps++ == NAMED_MOST)
            text_add(&line, ", and more");
        else if (found > next)
            text_format(&line, "%s %d", gaps > 1 ? "," : "", next);
        if (found > next + 1 && gaps <= NAMED_MOST) text_format(&line, " to %d", found - 1);
        next = found + 1;
    }
    LIST_PUSH(*problems, line.bytes);
}

static void name_missing_shards(const IntList *present, int runs, int shards, StringList *problems) {
    Lookup counts = {0};
    for (int i = 0; i < present->count; i++)
        ++*lookup_place(&counts, hash_int(0, (present->items[i] - 1) % shards));
    for (int shard = 0, named = 0; shard < shards && named <= NAMED_MOST * NAMED_MOST; shard++) {
        int due = (runs - shard + shards - 1) / shards, found = lookup_find(&counts, hash_int(0, shard)) + 1;
        if (found >= due) continue;
        Text line = {0};
        if (named++ == NAMED_MOST * NAMED_MOST)
            text_format(&line, "further shards are missing too: in all, %d of %d runs are here",
                        present->count, runs);
        else if (found == 0)
            text_format(&line, "shard %d/%d is missing", shard + 1, shards);
        else
            text_format(&line, "shard %d/%d is missing %d of its %d runs", shard + 1, shards, due - found,
                        due);
        LIST_PUSH(*problems, line.bytes);
    }
    lookup_free(&counts);
}

static void name_missing(const Results *results, const Row *first, StringList *problems) {
    IntList present = {0};
    Lookup seen = {0};
    for (int i = 0; i < results->rows.count; i++) {
        const Row *row = &results->rows.items[i];
        if (row->run > 0 && row->run <= first->runs && text_equal(&row->sweep, &first->sweep) &&
            ++*lookup_place(&seen, hash_int(0, row->run)) == 0)
            LIST_PUSH(present, row->run);
    }
    LIST_SORT(present, compare_ints);
    int shards = count_shards(results, first);
    if (present.count < first->runs && shards > 1)
        name_missing_shards(&present, first->runs, shards, problems);
    else if (present.count < first->runs)
        name_missing_runs(&present, first->runs, problems);
    LIST_FREE(present);
    lookup_free(&seen);
}

// The runs of one file that repeat earlier ones.
typedef struct {
    int count, differing;
    const Row *first, *original;
} Doubles;

static void name_doubles(const Results *results, const Doubles *doubles, StringList *problems) {
    const Row *first = doubles->first;
    int shards = first->run > 0 ? count_shards(results, first) : 0;
    Text line = {0};
    if (shards > 1) text_format(&line, "shard %d/%d is doubled: ", (first->run - 1) % shards + 1, shards);
    text_format(&line, "%s:%d repeats %s:%d; %d doubled run%s counted once", file_of(results, first),
                first->line, file_of(results, doubles->original), doubles->original->line, doubles->count,
                doubles->count == 1 ? " is" : "s are");
    if (doubles->differing > 0) text_format(&line, ", though %d ended differently", doubles->differing);
    LIST_PUSH(*problems, line.bytes);
}

static uint64_t identity_of(const Row *row) {
    return hash_int(row_combination(row), row->seed);
}

static void drop_doubles(Results *results, StringList *problems) {
    Doubles *by_file = memory_new((size_t)results->files.count * sizeof *by_file);
    Lookup originals = {0};
    for (int i = 0; i < results->rows.count; i++) {
        const Row *row = &results->rows.items[i];
        int *place = lookup_place(&originals, identity_of(row));
        if (*place < 0) *place = i;
        if (*place == i) continue;
        const Row *original = &results->rows.items[*place];
        Doubles *doubles = &by_file[row->file];
        if (doubles->count == 0) *doubles = (Doubles){.first = row, .original = original};
        doubles->count++;
        doubles->differing +=
            row->ok != original->ok || row->winner != original->winner || row->ticks != original->ticks;
    }
    for (int file = 0; file < results->files.count; file++)
        if (by_file[file].count > 0) name_doubles(results, &by_file[file], problems);
    int kept = 0;
    for (int i = 0; i < results->rows.count; i++) {
        if (lookup_find(&originals, identity_of(&results->rows.items[i])) == i)
            results->rows.items[kept++] = results->rows.items[i];
        else
            row_free(&results->rows.items[i]);
    }
    results->rows.count = kept;
    lookup_free(&originals);
    memory_free(by_file);
}

// A module that is loaded late in a fight is not in the sweep's fingerprint, but each run that read it names
// it.
static void name_mixed_versions(const Results *results, StringList *problems) {
    Lookup firsts = {0}, versions = {0};
    for (int i = 0; i < results->rows.count; i++) {
        const Row *row = &results->rows.items[i];
        for (LateFile file = {0}; row_next_late_file(row, &file);) {
            int *first = lookup_place(&firsts, hash_string(0, file.path));
            if (*first < 0) *first = i;
            if (++*lookup_place(&versions, hash_string(file.version, file.path)) > 0 || *first == i) continue;
            const Row *other = &results->rows.items[*first];
            Text line = {0};
            text_format(&line, "%s:%d: this run read another version of %s than the one at %s:%d",
                        results->files.items[row->file], row->line, file.path,
                        results->files.items[other->file], other->line);
            LIST_PUSH(*problems, line.bytes);
        }
    }
    lookup_free(&firsts);
    lookup_free(&versions);
}

// A file from version 0.1 names none, and has only a fingerprint of all that each run read.
static void doubt_scripts(const Results *results, StringList *notes) {
    Lookup combinations = {0}, versions = {0};
    for (int start = 0, end = 0; start < results->rows.count; start = end) {
        int file = results->rows.items[start].file, comparable = 0, alike = 0;
        for (; end < results->rows.count && results->rows.items[end].file == file; end++) {
            const Row *row = &results->rows.items[end];
            if (!row->ok || row->scripts.length == 0) continue;
            int *combination = lookup_place(&combinations, row_combination(row));
            int *version = lookup_place(&versions, hash_string(row_combination(row), row->scripts.bytes));
            if (*combination < 0) *combination = file;
            if (*version < 0) *version = file;
            comparable += *combination != file;
            alike += *version != file;
        }
        if (comparable == 0 || alike > 0) continue;
        Text line = {0};
        text_format(&line,
                    "%s: its runs read other scripts than those with the same values in the files before it",
                    results->files.items[file]);
        LIST_PUSH(*notes, line.bytes);
    }
    lookup_free(&combinations);
    lookup_free(&versions);
}

static int compare_shards(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    return strlen(a) != strlen(b) ? (int)strlen(a) - (int)strlen(b) : strcmp(a, b);
}

void merge_list_shards(const Results *results, StringList *shards) {
    Words named = {0};
    Lookup counts = {0};
    for (const Row *row = results->rows.items; row < results->rows.items + results->rows.count; row++) {
        int *known = lookup_place(&counts, hash_string(0, text_string(&row->sweep)));
        if (*known < 0) *known = count_shards(results, row);
        int count = *known;
        if (count < 2 || row->run < 1) continue;
        Text name = {0};
        text_format(&name, "%d/%d", (row->run - 1) % count + 1, count);
        if (words_add(&named, name.bytes) == shards->count) strings_add(shards, name.bytes);
        text_free(&name);
    }
    LIST_SORT(*shards, compare_shards);
    lookup_free(&counts);
    words_free(&named);
}

bool merge_results(Results *results, StringList *problems, StringList *notes, Fault *fault) {
    IntList plans = {0};
    bool agreed = find_plans(results, &plans, fault);
    for (int i = 0; agreed && i < plans.count; i++)
        name_missing(results, &results->rows.items[plans.items[i]], problems);
    LIST_FREE(plans);
    if (!agreed || !retyped_settle(results, problems, notes, fault)) return false;
    int known = problems->count;
    name_mixed_versions(results, problems);
    if (problems->count == known) doubt_scripts(results, notes);
    drop_doubles(results, problems);
    results_sort_by_run(results);
    return true;
}
