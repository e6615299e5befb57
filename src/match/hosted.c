#include "match/hosted.h"

#include "match/parts.h"
#include "match/save.h"

static void add_to_log(Match *match, LogEntry command) {
    command.tick = match->world->tick;
    log_insert(&match->log, match->state.commands_done++, command);
}

static CallResult undo_if_stopped(Match *match, CallResult result) {
    if (result == CALL_STOPPED && match->options.live) match_seek(match, match->world->tick);
    return result;
}

// It is logged first, because the call's texts may be those of an earlier result, which this one replaces.
CallResult hosted_call(Match *match, const GameCall *call, Value *result, Fault *fault) {
    if (match->options.live) add_to_log(match, (LogEntry){.kind = ENTRY_CALL, .call = *call});
    CallResult done = game_call(match->script, call, result, fault);
    if (match->options.live && done == CALL_STOPPED) log_remove(&match->log, --match->state.commands_done);
    return undo_if_stopped(match, done);
}

CallResult hosted_ask(Match *match, const GameQuestion *question, Value *result, Fault *fault) {
    return undo_if_stopped(match, game_ask(match->script, question, result, fault));
}

CallResult hosted_serialize(Match *match, uint32_t agent, Text *bytes, Fault *fault) {
    Save save = {agent != 0, match->world->seed, match->state.ending, match->outcome.winner, {0}};
    CallResult done =
        hosted_ask(match, &(GameQuestion){.kind = QUESTION_SAVE, .agent = agent}, &save.data, fault);
    if (save.ending == ENDING_NONE) save.winner = (Name){0};
    if (done == CALL_DONE) save_write(&save, bytes);
    return done;
}

void hosted_input(Match *match, const Input *input) {
    match->world->input = *input;
    if (match->options.live) add_to_log(match, (LogEntry){.kind = ENTRY_INPUT, .input = *input});
}

// The entries of that tick, as far as `end`.
static void copy_last(Log *to, const Log *from, int end, Tick tick) {
    int first = end;
    while (first > from->forgotten && log_at(from, first - 1)->tick == tick)
        first--;
    log_free(to);
    *to = (Log){.forgotten = first};
    for (int place = first; place < end; place++)
        log_insert(to, place, *log_at(from, place));
}

Snapshot hosted_save(Match *match) {
    Snapshot snapshot = {keyframe_take(match->world, match->script, &match->state),
                         .winner = match->outcome.winner};
    copy_last(&snapshot.commands, &match->log, log_end(&match->log), match->world->tick);
    copy_last(&snapshot.answers, &match->answers, match->state.answers_done, match->world->tick);
    return snapshot;
}

void hosted_restore(Match *match, const Snapshot *snapshot) {
    match_restore(match, snapshot->keyframe);
    match->outcome.winner = snapshot->winner;
    match->frontier = match->played_until = match->world->tick;
    if (!match->options.live) return;
    copy_last(&match->log, &snapshot->commands, log_end(&snapshot->commands), match->world->tick);
    copy_last(&match->answers, &snapshot->answers, log_end(&snapshot->answers), match->world->tick);
    history_free(&match->history);
    match_take_keyframe(match);
}

void snapshot_free(Snapshot *snapshot) {
    keyframe_destroy(snapshot->keyframe);
    log_free(&snapshot->commands);
    log_free(&snapshot->answers);
}
