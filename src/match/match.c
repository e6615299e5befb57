#include "match/match.h"

#include "base/json.h"
#include "match/save.h"
#include "match/tick.h"

enum { KEYFRAME_TICKS = 60 };

// A script that prints in a loop would fill the timeline's memory.
static void mark_print(Match *match, const char *line, size_t length) {
    enum { MARKS_MOST = 50 };  // lines in a tick
    enum { MARK_BYTES = 200 }; // of each line
    if (match->printed++ >= MARKS_MOST) return;
    char shown[MARK_BYTES];
    string_copy(shown, length < sizeof shown ? length : sizeof shown, line);
    Data mark = {0};
    Text json = {0};
    data_integer(&mark, "tick", match->world->tick);
    data_string(&mark, "printed", shown);
    json_write(&mark, &json);
    notes_add(&match->notes, NOTE_MARK, 0, json.bytes, (size_t)json.length);
    text_free(&json);
    data_free(&mark);
}

static void relay_print(void *context, const char *line, size_t length) {
    Match *match = context;
    const Host *host = &match->options.script.host;
    if (match->muted) return;
    match->has_printed = true;
    if (host->print && !match->options.hushed) host->print(host->context, line, length);
    if (match->options.overhear && !match->options.hushed)
        match->options.overhear(match->options.observer, line);
    if (match->options.explained) mark_print(match, line, length);
}

static void relay_event(void *context, const char *line, size_t length) {
    const Match *match = context;
    if (!match->muted && !match->options.hushed)
        match->options.script.on_event(match->options.script.host.context, line, length);
}

static void relay_mishap(void *context, const Fault *fault, bool is_of_brain) {
    const Match *match = context;
    if (!match->muted)
        match->options.script.on_mishap(match->options.script.host.context, fault, is_of_brain);
}

// A tick that is simulated again gets the answers that it got the first time.
static GameAnswer relay_question(void *context, const World *world, const char *name, Value arguments) {
    Match *match = context;
    Log *answers = &match->answers;
    int place = match->state.answers_done;
    if (match->muted && place < log_end(answers)) {
        const GameCall *given = &log_at(answers, match->state.answers_done++)->call;
        return (GameAnswer){(AnswerKind)given->numbers[0], given->value};
    }
    GameAnswer answer =
        match->options.script.ask_game(match->options.script.host.context, world, name, arguments);
    if (!match->options.live) return answer;
    log_remove_kinds(answers, place, ~0U);
    GameCall call = {.name = name, .value = answer.value, .numbers = {answer.kind}};
    log_insert(answers, match->state.answers_done++,
               (LogEntry){.kind = ENTRY_ANSWER, .tick = match->state.step_tick, .call = call});
    return answer;
}

static void keep_note(void *context, NoteKind kind, uint32_t agent, const char *line, size_t length) {
    notes_add(&((Match *)context)->notes, kind, agent, line, length - 1);
}

Match *match_load(const MatchOptions *options, Fault *fault) {
    Match *match = memory_new(sizeof *match);
    match->options = *options;
    match->options.script.watched |= options->live;
    match->sources = options->script.host.sources;
    match->state.revision = match->sources->revision;
    match->world = world_create(options->script.host.seed);
    ScriptOptions relayed = match->options.script;
    relayed.host.context = match;
    relayed.host.print = relay_print;
    relayed.on_event = relayed.on_event ? relay_event : NULL;
    relayed.on_fault = NULL;
    relayed.on_mishap = relayed.on_mishap ? relay_mishap : NULL;
    relayed.ask_game = relayed.ask_game ? relay_question : NULL;
    relayed.on_note = keep_note;
    relayed.reloadable = options->live;
    match->script = script_create(&relayed, match->world, fault);
    if (match->script) return match;
    match_destroy(match);
    return NULL;
}

// A game's match stands just after the script's turn, as a saved one did.
static bool open_for_game(Match *match, const Save *save, Fault *fault) {
    match->state.step_tick = -1;
    if (!(save ? game_load(match->script, &save->data, fault) : match_begin_tick(match, fault))) return false;
    match->state.step_tick = match->frontier = match->played_until = match->world->tick;
    if (save) match->state.ending = save->ending;
    if (save) match->outcome.winner = save->winner;
    return true;
}

Match *match_create(const MatchOptions *options, Fault *fault) {
    Save save = {0};
    MatchOptions seeded = *options;
    if (options->save && !save_read(options->save->bytes, (size_t)options->save->length, &save, fault))
        return NULL;
    if (options->save) seeded.script.host.seed = save.seed;
    Match *match = match_load(&seeded, fault);
    if (!match || !script_choose(match->script, options->test, fault) ||
        (options->script.hosted && !open_for_game(match, options->save ? &save : NULL, fault))) {
        match_destroy(match);
        return NULL;
    }
    if (options->live) match_take_keyframe(match);
    return match;
}

void match_destroy(Match *match) {
    if (!match) return;
    history_free(&match->history);
    script_destroy(match->script);
    world_destroy(match->world);
    outcome_free(&match->outcome);
    log_free(&match->log);
    log_free(&match->answers);
    log_free(&match->early_cues);
    text_free(&match->lines_left_out);
    notes_free(&match->notes);
    memory_free(match);
}

// A console line that was kept from another branch may fail in this one. Then the tick goes on without it.
static bool try_tick(Match *match, Fault *fault) {
    for (Tick tick = match->world->tick;;) {
        int commands = log_end(&match->log);
        notes_clear(&match->notes);
        match->printed = 0;
        match->muted = tick < match->frontier || match->has_ended;
        bool ran = match_run_tick(match, fault);
        match->muted = false;
        if (ran || !match->options.live) return ran;
        bool lost_a_command = log_end(&match->log) < commands;
        match_seek(match, tick);
        if (!lost_a_command) return false;
    }
}

MatchStatus match_step(Match *match, Fault *fault) {
    match->step_was_new = false;
    if (match->state.over) return MATCH_OVER;
    bool is_new = match->world->tick >= match->frontier && !match->has_ended;
    if (!try_tick(match, fault)) return MATCH_FAILED;
    match->step_was_new = is_new;
    match->has_ended |= match->state.over;
    if (match->world->tick > match->frontier) match->frontier = match->world->tick;
    if (match->frontier > match->played_until) match->played_until = match->frontier;
    if (match->state.over) return MATCH_OVER;
    if (match->options.live &&
        match->world->tick >= LIST_LAST(match->history.keyframes)->world->tick + KEYFRAME_TICKS)
        match_take_keyframe(match);
    return MATCH_RUNNING;
}

bool match_run(Match *match, Fault *fault) {
    MatchStatus status = MATCH_RUNNING;
    while (status == MATCH_RUNNING)
        status = match_step(match, fault);
    return status == MATCH_OVER;
}

void match_speak_up(Match *match) {
    match->options.hushed = false;
}

void match_follow(Match *match, uint32_t agent) {
    match->followed = agent;
}

bool match_step_was_new(const Match *match) {
    return match->step_was_new;
}

const Notes *match_notes(const Match *match) {
    return &match->notes;
}

const MatchOptions *match_options(const Match *match) {
    return &match->options;
}

const World *match_world(const Match *match) {
    return match->world;
}

Script *match_script(const Match *match) {
    return match->script;
}

const Stage *match_stage(const Match *match) {
    return script_stage(match->script);
}

const MatchState *match_state(const Match *match) {
    return &match->state;
}

uint64_t match_hash(const Match *match) {
    return script_hash(match->script);
}

const Outcome *match_outcome(Match *match) {
    if (match->state.ending == ENDING_NONE) script_outcome(match->script, &match->outcome);
    return &match->outcome;
}
