#include "match/rewind.h"

#include "match/tick.h"

// A seek never has more commands than this to run again, however many a dragged slider gives.
enum { UNSAVED_COMMANDS = 10 };

static size_t budget_of(const Match *match) {
    size_t budget = match->options.history_budget;
    return budget > 0 ? budget : (size_t)MATCH_HISTORY_MEGABYTES << 20U;
}

// Thinning cannot mend either. Of the commands' eighth, a little is left for those before the next keyframe.
static bool is_over_budget(const Match *match) {
    size_t keyframes = match->history.size;
    return keyframes > budget_of(match) || match_history_size(match) - keyframes > budget_of(match) / 9;
}

// A game needs only enough to undo a tick, and to record the commands of the last one.
static bool can_spare_first(const Match *match) {
    if (!match->options.script.hosted) return is_over_budget(match);
    return match->history.keyframes.items[1]->world->tick < match->world->tick - 1;
}

static bool is_cue(const LogEntry *command) {
    return command->kind == ENTRY_INPUT || command->kind == ENTRY_CODE;
}

static void copy_cues(Log *to, const Log *from, int end) {
    for (int place = from->forgotten; place < end; place++)
        if (is_cue(log_at(from, place))) log_insert(to, log_end(to), *log_at(from, place));
}

// They are small beside the keyframes and old files, so they can outlast the rest of the beginning.
static void keep_cues_before(Match *match, int place) {
    if (match->options.script.hosted || match->has_lost_cues) return;
    copy_cues(&match->early_cues, &match->log, place);
    match->has_lost_cues = match->early_cues.size > budget_of(match) / 8;
    if (match->has_lost_cues) log_free(&match->early_cues);
}

static void forget_before_first(Match *match) {
    const MatchState *first = &match->history.keyframes.items[0]->state;
    keep_cues_before(match, first->commands_done);
    log_forget_before(&match->log, first->commands_done);
    log_forget_before(&match->answers, first->answers_done);
    sources_drop_outdated(match->sources, first->revision);
}

void match_take_keyframe(Match *match) {
    History *history = &match->history;
    if (match->options.script.hosted && history->keyframes.count > 1 && can_spare_first(match)) {
        history_renew_first(history, match->world, match->script, &match->state);
        forget_before_first(match);
    } else {
        history_add(history, keyframe_take(match->world, match->script, &match->state), budget_of(match));
    }
    while (history->keyframes.count > 1 && can_spare_first(match)) {
        history_drop_first(history);
        forget_before_first(match);
    }
    match->unsaved = 0;
}

void match_restore(Match *match, const Keyframe *keyframe) {
    keyframe_restore(keyframe, match->world, match->script, &match->state);
    match->sources->revision = match->state.revision;
}

// Only a time limit can fail a tick that once passed. Then the seek ends before that tick instead.
void match_seek(Match *match, Tick tick) {
    Fault fault;
    match->muted = true;
    tick = tick < match->frontier ? tick : match->frontier;
    for (bool arrived = false; !arrived; tick = match->world->tick) {
        match_restore(match, history_before(&match->history, tick));
        arrived = true;
        while (arrived && match->world->tick < tick && !match->state.over)
            arrived = match_run_tick(match, &fault);
        arrived = arrived && match_replay_commands(match, &fault);
    }
    match->muted = false;
}

// A run ends halfway through a tick, and a command belongs between two.
static void stand_between_ticks(Match *match) {
    if (match->state.over) match_seek(match, match->world->tick);
}

static bool try_command(Match *match, LogEntry command, Text *reply, Fault *fault) {
    Keyframe *before = keyframe_take(match->world, match->script, &match->state);
    int place = match->state.commands_done;
    command.tick = match->world->tick;
    bool applied = match_apply(match, &command, reply, fault);
    if (applied) {
        match_branch(match, place, match->state.revision, EDITS);
        log_insert(&match->log, place, command);
        if (command.kind == ENTRY_RELOAD || ++match->unsaved >= UNSAVED_COMMANDS) match_take_keyframe(match);
    } else {
        match_restore(match, before);
    }
    keyframe_destroy(before);
    return applied;
}

bool match_reload(Match *match, const Edits *edits, Text *notice, Fault *fault) {
    stand_between_ticks(match);
    int known_sources = match->sources->all.count, revision = match->state.revision;
    sources_renumber_after(match->sources, revision, 1);
    for (int i = 0; i < edits->count; i++)
        sources_add_edit(match->sources, edits->items[i].path, edits->items[i].bytes, revision + 1);
    if (try_command(match, (LogEntry){.kind = ENTRY_RELOAD, .revision = revision + 1}, notice, fault))
        return true;
    sources_truncate(match->sources, known_sources);
    sources_renumber_after(match->sources, revision, -1);
    return false;
}

bool match_give(Match *match, LogEntry command, Text *reply, Fault *fault) {
    stand_between_ticks(match);
    if (command.kind != ENTRY_INPUT) return try_command(match, command, reply, fault);
    command.tick = match->played_until = match->world->tick;
    if (match->frontier > command.tick || match->state.commands_done < log_end(&match->log))
        match_branch(match, match->state.commands_done, match->state.revision, ~0U);
    log_insert(&match->log, match->state.commands_done, command);
    return match_apply(match, &command, reply, fault);
}

void match_drop_later_edits(Match *match) {
    if (log_has_kinds(&match->log, match->state.commands_done, EDITS))
        match_branch(match, match->state.commands_done, match->state.revision, EDITS);
}

// A mouse moves without its owner meaning anything by it, so the pointer alone never takes a new branch.
static bool is_news(const Match *match, const Input *input) {
    const Input *present = &match->world->input;
    if (*input->pressed) return true;
    if (match->world->tick < match->played_until) return !input_has_same_grip(input, &(Input){0});
    return !input_has_same_grip(input, present) ||
           (!input_has_same_pointer(input, present) && match->state.commands_done == log_end(&match->log));
}

void match_input(Match *match, const Input *input) {
    if (!match->state.over && is_news(match, input))
        match_give(match, (LogEntry){.kind = ENTRY_INPUT, .input = *input}, NULL, NULL);
}

bool match_has_all_cues(const Match *match) {
    return !match->has_lost_cues;
}

bool match_has_cues(const Match *match) {
    return match->early_cues.entries.count > 0 ||
           log_has_kinds(&match->log, match->log.forgotten, 1U << ENTRY_INPUT | 1U << ENTRY_CODE);
}

void match_copy_cues(const Match *match, Log *to) {
    copy_cues(to, &match->early_cues, log_end(&match->early_cues));
    copy_cues(to, &match->log, log_end(&match->log));
}

void match_take_cues(Match *match, const Match *other) {
    match_copy_cues(other, &match->log);
    match->played_until = other->played_until;
    match->followed = other->followed;
}

const char *match_lines_left_out(const Match *match) {
    return text_string(&match->lines_left_out);
}

size_t match_keyframe_size(const Match *match) {
    return LIST_LAST(match->history.keyframes)->size;
}

Tick match_first_tick(const Match *match) {
    return match->history.keyframes.items[0]->world->tick;
}

Tick match_last_tick(const Match *match) {
    return match->frontier;
}

const Log *match_log(const Match *match) {
    return &match->log;
}

const Log *match_answers(const Match *match) {
    return &match->answers;
}

size_t match_history_size(const Match *match) {
    return match->history.size + match->log.size +
           sources_outdated_size(match->sources, match->state.revision);
}
