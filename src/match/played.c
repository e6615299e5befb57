#include "match/played.h"

#include "base/platform.h"
#include "match/inspect.h"
#include "script/audit.h"

static const double SAME_PLACE = 0.05; // metres; a recording rounds its places
static const double SAME_HEALTH = 0.1;

typedef struct {
    const Played *played;
    Project project; // whose main file is the test
    Watchdog *watchdog;
    Text module; // of the scenario
} Writing;

static void add_point(Data *data, const char *key, Vec2 point) {
    data_open(data, key, DATA_LIST);
    data_number(data, NULL, point.x);
    data_number(data, NULL, point.y);
    data_close(data);
}

static void add_grip(Data *data, const Input *input) {
    add_point(data, "move", input->move);
    if (input->right_stick.x != 0 || input->right_stick.y != 0)
        add_point(data, "right_stick", input->right_stick);
    if (input->points) add_point(data, "pointer", input->pointer);
    if (input->aims) add_point(data, "aim", input->aim);
    data_string(data, "held", input->held);
    data_string(data, "pressed", input->pressed);
}

static void add_commands(Data *data, const char *key, const Played *played, EntryKind kind) {
    data_open(data, key, DATA_LIST);
    for (int i = 0; i < played->commands->entries.count; i++) {
        const LogEntry *command = &played->commands->entries.items[i];
        if (command->kind != kind || command->tick > played->last->tick) continue;
        data_open(data, NULL, DATA_RECORD);
        data_integer(data, "tick", command->tick);
        if (kind == ENTRY_INPUT) {
            add_grip(data, &command->input);
        } else {
            data_integer(data, "it", command->agent);
            data_string(data, "run", command->text);
        }
        data_close(data);
    }
    data_close(data);
}

// A test can hold params. Any other setting belongs in a robot's file.
static void describe(const Writing *writing, Data *data, Settings *params, Text *notes) {
    const Played *played = writing->played;
    Text seed = {0};
    text_format(&seed, "%lld", (long long)played->seed);
    data_string(data, "module", writing->module.bytes);
    data_string(data, "seed", seed.bytes);
    data_integer(data, "ticks", played->last->tick);
    add_commands(data, "grips", played, ENTRY_INPUT);
    add_commands(data, "console", played, ENTRY_CODE);
    data_open(data, "params", DATA_LIST);
    for (int i = 0; played->settings && i < played->settings->count; i++) {
        const Setting *setting = &played->settings->items[i];
        if (!string_starts_with(setting->path, "params.")) {
            text_format(notes, "It is without --set %s.\n", setting->path);
            continue;
        }
        Name name = name_from(setting->path + strlen("params."));
        name.text[strcspn(name.text, ".")] = '\0';
        data_string(data, NULL, name.text);
        LIST_PUSH(*params, *setting);
    }
    data_close(data);
    text_free(&seed);
}

static bool ends_alike(const Match *match, const Frame *then) {
    Frame now = {0};
    frame_capture(&now, match);
    bool is_alike = now.tick == then->tick;
    // In the test, the scenario's script has had its turn on the last tick, and may have spawned some more.
    for (int i = 0; is_alike && i < then->poses.count; i++) {
        const Pose *old = &then->poses.items[i], *pose = frame_find(&now, old->id);
        is_alike = pose && vec_length(vec_sub(pose->at, old->at)) < SAME_PLACE &&
                   fabs(pose->health - old->health) < SAME_HEALTH;
    }
    frame_free(&now);
    return is_alike;
}

static void add_outcome(Data *data, const Outcome *outcome) {
    data_string(data, "winner", *outcome->winner.text ? outcome->winner.text : NULL);
    data_open(data, "metrics", DATA_RECORD);
    for (int i = 0; i < outcome->metrics.count; i++)
        data_number(data, outcome->metrics.items[i].name.text, outcome->metrics.items[i].value);
    data_close(data);
}

// `notes` is NULL unless the fight is to be compared with the one that was played.
static bool run_draft(const Writing *writing, const Text *draft, Data *testimony, Text *notes, Fault *fault) {
    Sources sources = {0};
    sources_add_edit(&sources, writing->project.main, draft, 0);
    Host host = {.project = &writing->project,
                 .sources = &sources,
                 .watchdog = writing->watchdog,
                 .seed = writing->played->seed};
    MatchOptions options = {.script = {.host = host, .auditor = "testing.witness"}};
    TestInfos tests = {0};
    bool is_listed = inspect_list_tests(&options.script, &tests, fault);
    options.test = is_listed ? LIST_LAST(tests).name : NULL;
    Match *match = is_listed ? match_create(&options, fault) : NULL;
    bool passed =
        match && match_run(match, fault) && audit_ask(match_script(match), "testify", NULL, testimony, fault);
    if (passed) add_outcome(testimony, match_outcome(match));
    if (passed && notes && !ends_alike(match, writing->played->last))
        text_add(notes, "With today's files the fight goes otherwise than it did, and the test expects what "
                        "happens today.\n");
    match_destroy(match);
    for (int i = 0; i < tests.count; i++)
        memory_free(tests.items[i].name);
    LIST_FREE(tests);
    sources_free(&sources);
    return passed;
}

// The first draft has the input just as it was. One of the shorter ones may fail, and is then not taken.
static bool go_through_drafts(const Writing *writing, Script *scribe, Data *news, Text *text, Text *notes,
                              Fault *fault) {
    for (int count = 0;; count++) {
        Data draft = {0};
        bool is_drafted = audit_ask(scribe, "draft", news, &draft, fault);
        int at = 0;
        text_clear(text);
        text_add(text, data_read(&draft, &at).string);
        bool is_last = data_read(&draft, &at).integer != 0;
        data_free(&draft);
        text_clear(&news->bytes);
        bool passed = is_drafted && run_draft(writing, text, news, count == 0 ? notes : NULL, fault);
        if (!is_drafted || is_last || (count == 0 && !passed)) return passed;
    }
}

// Where the test's `require` will find it.
static bool find_scenario(Writing *writing, Project *scenario, Fault *fault) {
    const Project *then = writing->played->project;
    const char *file = project_relative(then, then->main);
    if (string_starts_with(file, "lua/"))
        file += strlen("lua/");
    else if (strrchr(file, '/'))
        file = strrchr(file, '/') + 1;
    text_add_bytes(&writing->module, file,
                   strlen(file) - (string_ends_with(file, ".lua") ? strlen(".lua") : 0));
    StringList paths = {0};
    project_candidates(&writing->project, "lua", file, &paths);
    int found = 0;
    while (found < paths.count && path_info(paths.items[found]).kind != PATH_FILE)
        found++;
    bool is_found = found < paths.count && !strchr(text_string(&writing->module), '.');
    *scenario = writing->project;
    if (is_found) string_copy(scenario->main, sizeof scenario->main, paths.items[found]);
    strings_free(&paths);
    for (int i = 0; i < writing->module.length; i++)
        if (writing->module.bytes[i] == '/') writing->module.bytes[i] = '.';
    return is_found ||
           fault_set(
               fault, writing->project.main, 0,
               "a test here could not require the scenario %s; put the test in that scenario's project, "
               "or beside it if it is outside lua/",
               then->main);
}

bool played_write_test(const Played *played, const char *path, const char *shipped, Watchdog *watchdog,
                       Text *text, Text *notes, Fault *fault) {
    Writing writing = {.played = played, .watchdog = watchdog};
    project_for_new_file(&writing.project, path, shipped);
    Project scenario;
    Data news = {0};
    Settings params = {0};
    Sources sources = {0};
    World *world = world_create(played->seed);
    bool is_found = find_scenario(&writing, &scenario, fault);
    if (is_found) describe(&writing, &news, &params, notes);
    Host host = {.project = &scenario, .sources = &sources, .watchdog = watchdog, .seed = played->seed};
    ScriptOptions options = {.host = host, .settings = &params, .auditor = "testing.scribe"};
    Script *scribe = is_found ? script_create(&options, world, fault) : NULL;
    bool is_written = scribe && go_through_drafts(&writing, scribe, &news, text, notes, fault);
    script_destroy(scribe);
    world_destroy(world);
    sources_free(&sources);
    LIST_FREE(params);
    data_free(&news);
    text_free(&writing.module);
    return is_written;
}
