#include "match/recording/verify.h"

#include <float.h>

#include "base/platform.h"
#include "match/hosted.h"

enum { SOURCES_MOST = 20000 };

#define UNKNOWN_COMMAND "it has a command that spar does not know"
#define STILL_SHOWS "spar replay still shows it as it was recorded."

typedef struct {
    Recording *recording;
    Name version;
    Text test, map, save;
    Log answers; // of the game's functions, in the step that is being checked
    int answers_given;
    Project project;
    Settings settings;
    Sources sources;
    MatchOptions options;
} Rerun;

static void read_pair(Rerun *rerun, const char *key, const Text *value) {
    const char *text = text_string(value), *const paths[] = {"main", "beside", "root", "shipped"};
    Project *project = &rerun->project;
    char *const places[] = {project->main, project->beside, project->root, project->shipped};
    for (int i = 0; i < COUNT_OF(paths); i++)
        if (strcmp(key, paths[i]) == 0) string_copy(places[i], PATH_SIZE, text);
    if (strcmp(key, "version") == 0) rerun->version = name_from(text);
    if (strcmp(key, "seed") == 0) rerun->options.script.host.seed = strtoll(text, NULL, 10);
    if (strcmp(key, "live") == 0) rerun->options.live = strcmp(text, "1") == 0;
    if (strcmp(key, "hosted") == 0) rerun->options.script.hosted = true;
    if (strcmp(key, "map") == 0) text_copy(&rerun->map, value);
    if (strcmp(key, "length") == 0) rerun->options.length = strtoll(text, NULL, 10);
    rerun->options.has_length |= strcmp(key, "length") == 0;
    if (strcmp(key, "test") == 0) text_copy(&rerun->test, value);
    if (strcmp(key, "set") == 0)
        LIST_PUSH(rerun->settings,
                  (Setting){.path = memory_copy_string(text), .value = memory_copy_string("")});
    if (strcmp(key, "to") != 0 || rerun->settings.count == 0) return;
    memory_free(LIST_LAST(rerun->settings).value);
    LIST_LAST(rerun->settings).value = memory_copy_string(text);
}

static void read_head(Rerun *rerun, Wire *wire) {
    Text value = {0};
    while (wire_left(wire) > 0 && rerun->settings.count < SOURCES_MOST) {
        Name key;
        wire_string(wire, key.text, sizeof key.text);
        wire_text(wire, &value);
        read_pair(rerun, key.text, &value);
    }
    text_free(&value);
}

// The internal modules are outside the sandbox, so a recording may not bring its own.
static bool read_file(const Rerun *rerun, Wire *wire, char *path, Text *bytes) {
    wire_string(wire, path, PATH_SIZE);
    wire_text(wire, bytes);
    return !project_is_internal(&rerun->project, path);
}

static void read_sources(Rerun *rerun, Wire *wire) {
    char path[PATH_SIZE];
    Text bytes = {0};
    while (wire_left(wire) > 0 && rerun->sources.all.count < SOURCES_MOST) {
        if (!read_file(rerun, wire, path, &bytes)) continue;
        Source *known = sources_find(&rerun->sources, path);
        if (known) text_copy(&known->bytes, &bytes);
        if (!known) sources_add_edit(&rerun->sources, path, &bytes, 0);
    }
    text_free(&bytes);
}

static void add_internals(Rerun *rerun, const char *shipped) {
    Text path = {0}, bytes = {0};
    StringList files = {0};
    text_format(&path, "%s/lua/spar/internal", shipped);
    folder_list(path.bytes, &files);
    for (int i = 0; i < files.count; i++) {
        text_clear(&path);
        text_format(&path, "%s%s", rerun->project.shipped, files.items[i] + strlen(shipped) + 1);
        if (file_read(files.items[i], &bytes) == 0) sources_add_edit(&rerun->sources, path.bytes, &bytes, 0);
    }
    strings_free(&files);
    text_free(&path);
    text_free(&bytes);
}

static void read_causes(Rerun *rerun) {
    const Recording *recording = rerun->recording;
    Text content = {0};
    for (int i = 0; i < recording->chunks.count; i++) {
        const Chunk *chunk = &recording->chunks.items[i];
        if (strcmp(chunk->kind, "SAVE") == 0 && chunks_read(recording->file, chunk, &rerun->save))
            rerun->options.save = &rerun->save;
        if ((i > 0 && strcmp(chunk->kind, "FILE") != 0) || !chunks_read(recording->file, chunk, &content))
            continue;
        Wire wire = wire_over(&content);
        (i == 0 ? read_head : read_sources)(rerun, &wire);
    }
    text_free(&content);
}

static bool reload(const Rerun *rerun, Match *match, Wire *wire, Text *reply, Fault *fault) {
    Sources files = {0};
    Edits edits = {0};
    char path[PATH_SIZE];
    while (wire_left(wire) > 0 && edits.count < SOURCES_MOST) {
        if (!read_file(rerun, wire, path, reply)) continue;
        // A pair with no path names a file that is gone.
        const Source *file =
            sources_add_edit(&files, *path ? path : text_string(reply), *path ? reply : NULL, 0);
        if (!project_is_internal(&rerun->project, file->path))
            LIST_PUSH(edits, (Edit){file->path, source_bytes(file)});
    }
    bool applied = match_reload(match, &edits, reply, fault);
    LIST_FREE(edits);
    sources_free(&files);
    return applied;
}

static void read_buttons(Wire *wire, char *names) {
    wire_string(wire, names, BUTTONS_SIZE);
    if (*names && !string_ends_with(names, " ")) *names = '\0';
}

static Vec2 read_point(Wire *wire, double most) {
    double x = wire_double(wire, most);
    return vec(x, wire_double(wire, most));
}

static Input read_input(Wire *wire) {
    Input input = {0};
    input.move = read_point(wire, 1);
    input.aim = read_point(wire, 1e3 * WORLD_EXTENT);
    input.aims = wire_count_to(wire, 1);
    read_buttons(wire, input.held);
    read_buttons(wire, input.pressed);
    if (wire_left(wire) == 0) return input;
    input.right_stick = read_point(wire, 1);
    input.pointer = read_point(wire, 1e3 * WORLD_EXTENT);
    input.points = wire_count_to(wire, 1);
    return input;
}

// `name` and `text` get what it points to.
static GameCall read_call(Wire *wire, Text *name, Text *text) {
    Name verb;
    GameCall call = {0};
    wire_string(wire, verb.text, sizeof verb.text);
    while (VERB_NAMES[call.verb] && strcmp(VERB_NAMES[call.verb], verb.text) != 0)
        call.verb++;
    call.agent = (uint32_t)wire_count(wire);
    wire_text(wire, name);
    for (int i = 0; i < COUNT_OF(call.numbers); i++)
        call.numbers[i] = wire_double(wire, DBL_MAX);
    call.value.kind = (ValueKind)wire_count_to(wire, VALUE_TABLE);
    call.value.number = wire_double(wire, INFINITY);
    call.value.agent = (uint32_t)wire_count(wire);
    wire_text(wire, text);
    call.name = text_string(name);
    call.value.text = text_string(text);
    call.value.length = (size_t)text->length;
    return call;
}

static bool give_call(Match *match, Wire *wire, Fault *fault) {
    Text name = {0}, text = {0};
    GameCall call = read_call(wire, &name, &text);
    bool given = VERB_NAMES[call.verb] && match_options(match)->script.hosted
                     ? hosted_call(match, &call, &(Value){0}, fault) != CALL_STOPPED
                     : fault_set(fault, "", 0, UNKNOWN_COMMAND);
    text_free(&name);
    text_free(&text);
    return given;
}

// `wire` is left with what a reload or a game's call holds. `text` gets the command's own.
static LogEntry read_command(Wire *commands, Wire *wire, Text *text) {
    Name kind;
    wire_string(commands, kind.text, sizeof kind.text);
    *wire = wire_bytes(commands);
    LogEntry command = {0};
    while (ENTRY_NAMES[command.kind] && strcmp(ENTRY_NAMES[command.kind], kind.text) != 0)
        command.kind++;
    if (command.kind == ENTRY_INPUT) command.input = read_input(wire);
    if (command.kind == ENTRY_CODE) command.agent = (uint32_t)wire_count(wire);
    if (command.kind == ENTRY_CODE || command.kind == ENTRY_TWEAKS) {
        wire_text(wire, text);
        command.text = text_string(text);
    }
    return command;
}

static void read_answers(Rerun *rerun) {
    Text name = {0}, text = {0};
    log_free(&rerun->answers);
    rerun->answers_given = 0;
    for (Wire commands = rerun->recording->commands, wire; wire_left(&commands) > 0;)
        if (read_command(&commands, &wire, &text).kind == ENTRY_ANSWER)
            log_insert(&rerun->answers, log_end(&rerun->answers),
                       (LogEntry){.kind = ENTRY_ANSWER, .call = read_call(&wire, &name, &text)});
    text_free(&name);
    text_free(&text);
}

// It stands in for the game.
static GameAnswer give_answer(void *context, const World *world, const char *name, Value arguments) {
    static const char UNASKED[] = "the recording has no answer to this";
    Rerun *rerun = context;
    (void)world, (void)arguments;
    const GameCall *given = rerun->answers_given < log_end(&rerun->answers)
                                ? &log_at(&rerun->answers, rerun->answers_given++)->call
                                : NULL;
    if (!given || strcmp(given->name, name) != 0)
        return (GameAnswer){ANSWER_FAILED,
                            {.kind = VALUE_TEXT, .text = UNASKED, .length = sizeof UNASKED - 1}};
    AnswerKind kind = (AnswerKind)clamp(given->numbers[0], ANSWER_GIVEN, ANSWER_FAILED);
    return (GameAnswer){given->value.kind == VALUE_TABLE || kind != ANSWER_GIVEN ? kind : ANSWER_FAILED,
                        given->value};
}

static bool give_next(const Rerun *rerun, Match *match, Wire *commands, Fault *fault) {
    Wire wire;
    Text text = {0}, reply = {0};
    LogEntry command = read_command(commands, &wire, &text);
    bool given = false;
    if (!ENTRY_NAMES[command.kind] || !rerun->options.live)
        fault_set(fault, "", 0, UNKNOWN_COMMAND);
    else if (command.kind == ENTRY_ANSWER)
        given = true;
    else if (command.kind == ENTRY_CALL)
        given = give_call(match, &wire, fault);
    else if (command.kind == ENTRY_RELOAD)
        given = reload(rerun, match, &wire, &reply, fault);
    else
        given = match_give(match, command, &reply, fault);
    text_free(&text);
    text_free(&reply);
    return given;
}

// Puts what went wrong below a line that says what it means.
static bool explain(const Rerun *rerun, uint32_t step, Fault *fault) {
    Fault cause = *fault;
    Text why = {0};
    if (*cause.file) text_format(&why, "%s:%d: ", cause.file, cause.line);
    text_add(&why, cause.message);
    fault_set(fault, rerun->recording->path, 0,
              "it cannot be simulated again from tick %u on: %s\n  " STILL_SHOWS, step > 0 ? step - 1 : 0,
              why.bytes);
    text_free(&why);
    return false;
}

static bool check_step(Rerun *rerun, Match *match, uint32_t step, Fault *fault) {
    Recording *recording = rerun->recording;
    if (!recording_read(recording, step, fault)) return false;
    read_answers(rerun);
    for (Wire commands = recording->commands; wire_left(&commands) > 0;)
        if (!give_next(rerun, match, &commands, fault)) return explain(rerun, step, fault);
    if (step > recording->first && match_step(match, fault) == MATCH_FAILED)
        return explain(rerun, step, fault);
    if (match_hash(match) == recording->hash) return true;
    fault_set(fault, "", 0, "the hash is %016llx, and was %016llx", (unsigned long long)match_hash(match),
              (unsigned long long)recording->hash);
    return explain(rerun, step, fault);
}

static void destroy(Rerun *rerun) {
    for (int i = 0; i < rerun->settings.count; i++) {
        memory_free(rerun->settings.items[i].path);
        memory_free(rerun->settings.items[i].value);
    }
    LIST_FREE(rerun->settings);
    sources_free(&rerun->sources);
    text_free(&rerun->test);
    text_free(&rerun->map);
    text_free(&rerun->save);
    log_free(&rerun->answers);
    memory_free(rerun);
}

// A recording's library runs only with the internal modules and the core that it was released with.
static bool check_version(const Rerun *rerun, Fault *fault) {
    const char *version = rerun->version.text, *path = rerun->recording->path;
    if (strcmp(version, SPAR_VERSION) == 0) return true;
    if (!*version) return fault_set(fault, path, 0, "it does not say which version of spar recorded it");
    return fault_set(fault, path, 0,
                     "verifying it needs spar %s, which recorded it, and this is spar " SPAR_VERSION
                     ".\n  " STILL_SHOWS,
                     version);
}

static bool simulate(Rerun *rerun, const char *shipped, Watchdog *watchdog, Fault *fault) {
    add_internals(rerun, shipped);
    MatchOptions *options = &rerun->options;
    options->script.host = (Host){.project = &rerun->project,
                                  .sources = &rerun->sources,
                                  .watchdog = watchdog,
                                  .seed = options->script.host.seed,
                                  .context = rerun};
    options->script.ask_game = options->script.hosted ? give_answer : NULL;
    options->script.settings = &rerun->settings;
    options->script.watched = true;
    options->test = rerun->test.length > 0 ? rerun->test.bytes : NULL;
    options->script.map = rerun->map.length > 0 ? rerun->map.bytes : NULL;
    options->history_budget = 1;
    if (!recording_read(rerun->recording, 0, fault)) return false;
    read_answers(rerun);
    Match *match = match_create(options, fault);
    bool same = match || explain(rerun, 0, fault);
    for (uint32_t step = rerun->recording->first; same && step < rerun->recording->steps; step++)
        same = check_step(rerun, match, step, fault);
    match_destroy(match);
    return same;
}

bool verify_recording(Recording *recording, const char *shipped, Watchdog *watchdog, Fault *fault) {
    Rerun *rerun = memory_new(sizeof *rerun);
    rerun->recording = recording;
    rerun->sources.sealed = true;
    read_causes(rerun);
    bool same = check_version(rerun, fault) && simulate(rerun, shipped, watchdog, fault);
    destroy(rerun);
    return same;
}

static bool read_cues(Recording *recording, uint32_t last, Log *cues, Fault *fault) {
    Text text = {0};
    bool is_read = true;
    for (uint32_t step = 0; is_read && step <= last; step++) {
        is_read = recording_read(recording, step, fault);
        for (Wire commands = recording->commands, wire; is_read && wire_left(&commands) > 0;) {
            LogEntry command = read_command(&commands, &wire, &text);
            command.tick = step > 0 ? step - 1 : 0;
            if (command.kind == ENTRY_INPUT || command.kind == ENTRY_CODE)
                log_insert(cues, log_end(cues), command);
            if (command.kind >= ENTRY_CALL)
                is_read = fault_set(fault, recording->path, 0,
                                    "a game gave orders in this fight, and a test has no game");
        }
    }
    text_free(&text);
    return is_read;
}

static const char *why_no_test(const Rerun *rerun) {
    if (!*rerun->project.main) return "it does not say which scenario was played";
    if (rerun->options.save) return "it goes on from a game's save, and a test has no game";
    if (rerun->test.length > 0) return "it is the recording of a test";
    return rerun->map.length > 0 ? "a game chose the map of this fight, and a test has no game" : NULL;
}

bool verify_write_test(Recording *recording, uint32_t last, const char *path, const char *shipped,
                       Watchdog *watchdog, Text *text, Text *notes, Fault *fault) {
    Rerun *rerun = memory_new(sizeof *rerun);
    rerun->recording = recording;
    read_causes(rerun);
    Log cues = {0};
    Played played = {&rerun->project, &rerun->settings, rerun->options.script.host.seed, &cues,
                     &recording->frame};
    bool is_written =
        (!why_no_test(rerun) || fault_set(fault, recording->path, 0, "%s", why_no_test(rerun))) &&
        read_cues(recording, last, &cues, fault) &&
        played_write_test(&played, path, shipped, watchdog, text, notes, fault);
    Fault unheard;
    recording_read(recording, last, &unheard);
    log_free(&cues);
    destroy(rerun);
    return is_written;
}
