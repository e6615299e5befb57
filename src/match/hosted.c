#include "match/hosted.h"

#include "match/parts.h"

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

void hosted_input(Match *match, const Input *input) {
    match->world->input = *input;
    if (match->options.live) add_to_log(match, (LogEntry){.kind = ENTRY_INPUT, .input = *input});
}

static void copy_commands(Log *to, const Log *from, int first) {
    *to = (Log){.forgotten = first};
    for (int place = first; place < log_end(from); place++)
        log_insert(to, place, *log_at(from, place));
}

Snapshot hosted_save(Match *match) {
    Snapshot snapshot = {keyframe_take(match->world, match->script, &match->state),
                         .winner = match->outcome.winner};
    int first = log_end(&match->log);
    while (first > match->log.forgotten && log_at(&match->log, first - 1)->tick == match->world->tick)
        first--;
    copy_commands(&snapshot.commands, &match->log, first);
    return snapshot;
}

void hosted_restore(Match *match, const Snapshot *snapshot) {
    match_restore(match, snapshot->keyframe);
    match->outcome.winner = snapshot->winner;
    match->frontier = match->played_until = match->world->tick;
    if (!match->options.live) return;
    log_free(&match->log);
    copy_commands(&match->log, &snapshot->commands, snapshot->commands.forgotten);
    history_free(&match->history);
    match_take_keyframe(match);
}

void snapshot_free(Snapshot *snapshot) {
    keyframe_destroy(snapshot->keyframe);
    log_free(&snapshot->commands);
}
