#include "lab/runs/trial.h"

#include "base/platform.h"

enum { PRINT_LIMIT = 16 << 20 }; // bytes

void trial_capture_print(void *text, const char *line, size_t length) {
    Text *printed = text;
    if (printed->length > PRINT_LIMIT) return;
    text_add_bytes(printed, line, length);
    if (printed->length > PRINT_LIMIT) text_add(printed, "(further output is left out)\n");
}

static void copy_outcome(Outcome *to, const Outcome *from) {
    Outcome lists = *to;
    LIST_COPY(lists.alive, from->alive);
    LIST_COPY(lists.metrics, from->metrics);
    *to = *from;
    to->alive = lists.alive;
    to->metrics = lists.metrics;
}

static void describe_in_a_line(const Fault *fault, Text *out) {
    text_add(out, *fault->file ? fault->file : "spar");
    if (fault->line > 0) text_format(out, ":%d", fault->line);
    text_format(out, ": %.*s", (int)strcspn(fault->message, "\r\n"), fault->message);
    if (fault->tick >= 0)
        text_format(out, " (at tick %lld%s%s)", (long long)fault->tick, *fault->agent ? ", agent " : "",
                    fault->agent);
}

static void keep_observations(Trial *trial, Observer *observer, Match *match) {
    Observations seen = {0};
    observer_conclude(observer, match, &seen);
    text_add_bytes(&trial->observed, seen.items, (size_t)seen.count * sizeof(Observation));
    LIST_FREE(seen);
    observer_write_cells(observer, match, &trial->rounds, &trial->harm);
}

static void keep_settings(Trial *trial, const Settings *settings) {
    for (int i = 0; settings && i < settings->count; i++) {
        const char *hint = settings->items[i].matched ? "" : settings->items[i].hint;
        text_add_bytes(&trial->matched, &settings->items[i].matched, 1);
        text_add_bytes(&trial->hints, hint, strlen(hint) + 1);
    }
}

void trial_run(Trial *trial, Preload *preload, MatchOptions options, unsigned extras) {
    double start = clock_seconds();
    options.script.host.print = trial_capture_print;
    options.script.host.context = &trial->printed;
    Observer *observer = observer_attach(&options);
    Fault fault;
    Match *match = preload_match(preload, &options, &fault);
    trial->passed =
        match && match_run(match, &fault) &&
        (!(extras & TRIAL_FINDINGS) || script_findings(match_script(match), &trial->findings, &fault));
    if (trial->passed) {
        copy_outcome(&trial->outcome, match_outcome(match));
        trial->reads_input = match_stage(match)->wants_input;
        if (extras & TRIAL_BEHAVIOUR) keep_observations(trial, observer, match);
    } else {
        trial->failed_at = fault.tick;
        trial->is_mistake = !fault.in_script;
        fault_describe(&fault, &trial->failure);
        describe_in_a_line(&fault, &trial->headline);
    }
    observer_destroy(observer);
    trial->seconds = clock_seconds() - start;
    keep_settings(trial, options.script.settings);
    const Sources *sources = options.script.host.sources;
    text_copy(&trial->notes, &sources->notes);
    for (int i = 0; extras & TRIAL_FILES && i < sources->all.count; i++)
        text_add_bytes(&trial->files, sources->all.items[i]->path, strlen(sources->all.items[i]->path) + 1);
}

void trial_update_settings(const Trial *trial, Settings *settings) {
    const char *hint = trial->hints.bytes;
    for (int i = 0; i < trial->matched.length; i++, hint += strlen(hint) + 1) {
        Setting *setting = &settings->items[i];
        setting->matched |= trial->matched.bytes[i] != 0;
        if (*hint) string_copy(setting->hint, sizeof setting->hint, hint);
    }
}

#define TEXTS_OF(trial)                                                                                      \
    {                                                                                                        \
        &(trial)->printed, &(trial)->failure, &(trial)->matched, &(trial)->files, &(trial)->headline,        \
            &(trial)->hints, &(trial)->observed, &(trial)->rounds, &(trial)->harm, &(trial)->scripts,        \
            &(trial)->notes, &(trial)->findings.bytes                                                        \
    }

// Both ends are the same program, so the struct goes as it is, followed by what its pointers point at.
void trial_pack(const Trial *trial, Text *packed) {
    const Text *texts[] = TEXTS_OF(trial);
    const Figures *figures[] = {&trial->outcome.alive, &trial->outcome.metrics};
    text_add_bytes(packed, trial, sizeof *trial);
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_add_bytes(packed, texts[i]->bytes, (size_t)texts[i]->length);
    for (int i = 0; i < COUNT_OF(figures); i++)
        text_add_bytes(packed, figures[i]->items, (size_t)figures[i]->count * sizeof(Figure));
}

void trial_unpack(Trial *trial, const Text *packed) {
    Text *texts[] = TEXTS_OF(trial);
    Figures *figures[] = {&trial->outcome.alive, &trial->outcome.metrics};
    memcpy(trial, packed->bytes, sizeof *trial);
    const char *next = packed->bytes + sizeof *trial;
    for (int i = 0; i < COUNT_OF(texts); i++) {
        size_t length = (size_t)texts[i]->length;
        *texts[i] = (Text){0};
        text_add_bytes(texts[i], next, length);
        next += length;
    }
    for (int i = 0; i < COUNT_OF(figures); i++) {
        int count = figures[i]->count;
        *figures[i] = (Figures){0};
        LIST_RESIZE(*figures[i], count);
        list_copy_items(figures[i]->items, next, count, sizeof(Figure));
        next += (size_t)count * sizeof(Figure);
    }
}

void trial_free(Trial *trial) {
    outcome_free(&trial->outcome);
    Text *texts[] = TEXTS_OF(trial);
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
}
