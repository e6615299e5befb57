#include "lab/runs/gaps.h"

#include "base/platform.h"
#include "lab/runs/timer.h"
#include "script/audit.h"

static void list_scripts(const Project *project, StringList *scripts) {
    Text folder = {0};
    StringList found = {0};
    text_format(&folder, "%slua", project->root);
    folder_list(folder.bytes, &found);
    for (int i = 0; i < found.count; i++) {
        const char *file = found.items[i];
        bool is_library =
            string_starts_with(file + folder.length, "/spar/") || project_is_vendored(project, file);
        if (string_ends_with(file, ".lua") && !string_ends_with(file, "_test.lua") && !is_library)
            strings_add(scripts, file);
    }
    strings_free(&found);
    text_free(&folder);
}

static bool are_of_one_project(const TestResults *results, Fault *fault) {
    const TestResult *first = results->items;
    for (const TestResult *other = first; other < first + results->count; other++)
        if (strcmp(other->project->root, first->project->root) != 0)
            return fault_set(fault, other->file, 0, "it is in another project than %s; take one at a time",
                             first->file);
    return true;
}

// The inventory runs all of the project's scripts, and not only those that some test has asked for.
static bool ask_inventory(const SuiteOptions *options, const TestResults *results, const char *function,
                          Data *answer, Fault *fault) {
    if (!are_of_one_project(results, fault)) return false;
    Project project = *results->items[0].project;
    StringList scripts = {0};
    Data question = {0};
    list_scripts(&project, &scripts);
    data_strings(&question, "scripts", &scripts);
    data_open(&question, "usage", DATA_LIST);
    for (int i = 0; i < results->count; i++)
        data_string(&question, NULL, text_string(&results->items[i].usage));
    data_close(&question);
    // A state needs a main file, and this one defines nothing.
    Text empty = {0};
    text_format(&empty, "%slua/spar/expect.lua", project.shipped);
    string_copy(project.main, sizeof project.main, empty.bytes);
    Sources sources = {0};
    World *world = world_create(options->seed);
    Host host = {
        .project = &project, .sources = &sources, .watchdog = options->watchdog, .seed = options->seed};
    ScriptOptions loading = {
        .host = host, .settings = options->settings, .watched = true, .auditor = "testing.inventory"};
    Script *script = script_create(&loading, world, fault);
    bool answered = script && audit_ask(script, function, &question, answer, fault);
    text_add_new_lines(options->notes, text_string(&sources.notes));
    script_destroy(script);
    world_destroy(world);
    sources_free(&sources);
    text_free(&empty);
    data_free(&question);
    strings_free(&scripts);
    return answered;
}

bool gaps_find_unused(const SuiteOptions *options, const TestResults *results, Data *report, Fault *fault) {
    return ask_inventory(options, results, "unused", report, fault);
}

typedef struct {
    const char *path, *file; // these point into the inventory's answer
    double value;
    int64_t line;
    StringList changes; // each as --set takes it
    IntList tests;      // those that use it, the likeliest to notice first
    bool is_noticed;
} Number;

typedef struct {
    SuiteOptions options;
    const TestResults *results;
    LIST(Number) numbers;
    Sources sources;
    Watchdog watchdog; // for a worker that is a thread
} Mutation;

// In the order in which testing/inventory.lua writes them.
static Number read_number(const Data *data, int *at) {
    Number number = {0};
    number.path = data_read(data, at).string;
    number.value = data_read(data, at).number;
    number.file = data_read(data, at).string;
    number.line = (int64_t)data_read(data, at).number;
    for (Datum item = data_read(data, at); item.kind != DATA_END; item = data_read(data, at)) {
        if (item.kind == DATA_STRING)
            strings_add(&number.changes, item.string);
        else
            LIST_PUSH(number.tests, (int)item.number - 1);
    }
    return number;
}

static bool fails_with(Mutation *mutation, const Number *number, const char *change) {
    SuiteOptions options = mutation->options;
    Settings settings = {0};
    LIST_COPY(settings, *options.settings);
    settings_add(&settings, change);
    options.settings = &settings;
    Preload preload = {0};
    bool passes = true;
    for (int i = 0; passes && i < number->tests.count; i++)
        passes = suite_passes_again(&options, &mutation->sources, &preload,
                                    &mutation->results->items[number->tests.items[i]]);
    preload_free(&preload);
    memory_free(LIST_LAST(settings).path);
    LIST_FREE(settings);
    return !passes;
}

static void try_number(void *context, int job, Text *answer) {
    Mutation *mutation = context;
    const Number *number = &mutation->numbers.items[job];
    for (int i = 0; i < number->changes.count && answer->length == 0; i++)
        if (fails_with(mutation, number, number->changes.items[i])) text_add(answer, "noticed");
}

static void collect_number(void *context, int job, const Text *answer) {
    Mutation *mutation = context;
    mutation->numbers.items[job].is_noticed = !answer || answer->length > 0;
    mutation->options.on_progress(NULL, "halving and doubling", job + 1, mutation->numbers.count);
}

static void begin_worker(void *mutation) {
    timer_start(((const Mutation *)mutation)->options.watchdog);
}

static void *copy_mutation(const void *context) {
    const Mutation *mutation = context;
    Mutation *copy = memory_new(sizeof *copy);
    *copy =
        (Mutation){.options = mutation->options, .results = mutation->results, .numbers = mutation->numbers};
    copy->options.watchdog = &copy->watchdog;
    return copy;
}

static void drop_copy(void *copy) {
    sources_free(&((Mutation *)copy)->sources);
    memory_free(copy);
}

static void report_unnoticed(const Mutation *mutation, Data *report) {
    data_integer(report, "numbers", mutation->numbers.count);
    data_open(report, "unnoticed", DATA_LIST);
    for (int i = 0; i < mutation->numbers.count; i++) {
        const Number *number = &mutation->numbers.items[i];
        if (number->is_noticed) continue;
        data_open(report, NULL, DATA_RECORD);
        data_string(report, "path", number->path);
        data_number(report, "value", number->value);
        data_string(report, "file", number->file);
        data_integer(report, "line", number->line);
        data_close(report);
    }
    data_close(report);
}

bool gaps_find_unnoticed(const SuiteOptions *options, const TestResults *results, Data *report,
                         Fault *fault) {
    Data listed = {0};
    Mutation mutation = {.options = *options, .results = results};
    bool is_listed = ask_inventory(options, results, "numbers", &listed, fault);
    for (int at = 0; data_read(&listed, &at).kind == DATA_RECORD;)
        LIST_PUSH(mutation.numbers, read_number(&listed, &at));
    options->on_progress(NULL, "halving and doubling", 0, mutation.numbers.count);
    workers_run(&(Jobs){.count = mutation.numbers.count,
                        .processes = options->processes,
                        .context = &mutation,
                        .run = try_number,
                        .collect = collect_number,
                        .begin = begin_worker,
                        .copy = copy_mutation,
                        .drop = drop_copy});
    if (is_listed) report_unnoticed(&mutation, report);
    for (int i = 0; i < mutation.numbers.count; i++) {
        strings_free(&mutation.numbers.items[i].changes);
        LIST_FREE(mutation.numbers.items[i].tests);
    }
    LIST_FREE(mutation.numbers);
    sources_free(&mutation.sources);
    data_free(&listed);
    return is_listed;
}
