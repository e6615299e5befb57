#include "match/tick.h"

#include <stdio.h>

#include "script/workbench.h"
#include "sim/piles.h"
#include "sim/tick.h"
#include "sim/world/sides.h"

bool match_apply(Match *match, const LogEntry *command, Text *reply, Fault *fault) {
    match->state.commands_done++;
    switch (command->kind) {
    case ENTRY_INPUT: match->world->input = command->input; return true;
    case ENTRY_CODE: return workbench_run(match->script, command->text, command->agent, reply, fault);
    case ENTRY_TWEAKS: return workbench_tweak(match->script, command->text, fault);
    case ENTRY_CALL: return game_call(match->script, &command->call, &(Value){0}, fault) != CALL_STOPPED;
    default:
        match->sources->revision = match->state.revision = command->revision;
        return script_reload(match->script, reply, fault);
    }
}

void match_branch(Match *match, int place, int revision, unsigned kinds) {
    history_drop_future(&match->history, match->world->tick, place);
    log_remove_kinds(&match->log, place, kinds);
    sources_drop_edits_after(match->sources, revision);
    match->frontier = match->world->tick;
    match->has_ended = false;
}

static void note_left_out(Match *match, const LogEntry *command, const Fault *fault) {
    enum { NOTED_BYTES = 2000 };
    enum { SHOWN_BYTES = 200 }; // of a line, and of its error
    Text *lines = &match->lines_left_out;
    if (command->kind != ENTRY_CODE || lines->length > NOTED_BYTES) return;
    char code[SHOWN_BYTES], error[SHOWN_BYTES];
    string_copy(code, sizeof code, command->text);
    string_copy(error, sizeof error, fault->message);
    text_format(lines, "left out the console line of tick %lld, %.*s: %.*s\n", (long long)command->tick,
                (int)strcspn(code, "\n"), code, (int)strcspn(error, "\n"), error);
    if (lines->length > NOTED_BYTES) text_add(lines, "any further lines that were left out are not listed\n");
}

bool match_replay_commands(Match *match, Fault *fault) {
    bool applied = true, was_muted = match->muted;
    match->muted = true;
    while (applied && match->state.commands_done < log_end(&match->log) &&
           log_at(&match->log, match->state.commands_done)->tick == match->world->tick) {
        int place = match->state.commands_done, revision = match->state.revision;
        Text unheard = {0};
        applied = match_apply(match, log_at(&match->log, place), &unheard, fault);
        text_free(&unheard);
        if (applied) continue;
        note_left_out(match, log_at(&match->log, place), fault);
        log_remove(&match->log, place);
        match_branch(match, place, revision, EDITS);
    }
    match->muted = was_muted;
    return applied;
}

static bool deliver_events(Match *match, Fault *fault) {
    if (!script_dispatch(match->script, fault)) return false;
    journal_record(&match->state.journal, match->world);
    if (match->options.script.watched) census_record(&match->state.census, match->world);
    if (match->options.observe) match->options.observe(match->options.observer, match->world);
    script_forget_events(match->script);
    return true;
}

static bool time_is_up(const Match *match) {
    const Stage *stage = script_stage(match->script);
    if (match->options.has_length) return match->world->tick >= match->options.length;
    bool plays_on = match->options.live && !match->options.script.hosted && !stage->is_test;
    return !plays_on && match->world->tick >= stage->length;
}

static Ending ending_now(const Match *match) {
    const Stage *stage = script_stage(match->script);
    int winner = NO_TEAM;
    if (stage->finished || (stage->is_test && stage->returned)) return ENDING_FINISHED;
    if (stage->returned && world_is_decided(match->world, &winner)) return ENDING_DECIDED;
    return time_is_up(match) ? ENDING_TIME : ENDING_NONE;
}

static bool fail_for_time(const Match *match, Fault *fault) {
    char message[128];
    snprintf(message, sizeof message, "the test ran out of time: still waiting here after %g seconds",
             seconds_from_ticks(match->world->tick));
    script_fault_at_wait(match->script, message, fault);
    return false;
}

// The script has had its turn, so one that waits for the whole length still gets the last word.
static bool check_ending(Match *match, Fault *fault) {
    Ending ending = ending_now(match);
    if (ending == ENDING_NONE) return true;
    if (ending == ENDING_TIME && script_stage(match->script)->is_test && !match->options.has_length)
        return fail_for_time(match, fault);
    if (match->state.ending == ENDING_NONE) {
        if (!deliver_events(match, fault)) return false;
        bool ends_test = ending == ENDING_FINISHED && script_stage(match->script)->is_test;
        if (ends_test && !script_end_test(match->script, fault)) return false;
        match->state.ending = ending;
        script_outcome(match->script, &match->outcome);
        match->outcome.timed_out = ending == ENDING_TIME && !*match->outcome.winner.text;
    }
    match->state.over = !match->options.script.hosted &&
                        (ending != ENDING_DECIDED || !match->options.live || time_is_up(match));
    return true;
}

static uint32_t whom_to_explain(const Match *match) {
    if (match->muted || !match->options.explained) return 0;
    if (match->world->roster.count <= MATCH_EXPLAINED_AGENTS) return EVERYONE;
    return match->followed ? match->followed : ONLY_MARKS;
}

static bool take_turn(Match *match, Fault *fault) {
    if (match->on_opening) {
        if (!script_open(match->script, fault)) return false;
        match->on_opening(match->opening_context);
        match->on_opening = NULL;
    }
    return script_take_turn(match->script, fault);
}

bool match_begin_tick(Match *match, Fault *fault) {
    if (!take_turn(match, fault)) return false;
    phase_timer_end(match->options.timer, TICK_SCRIPT);
    return check_ending(match, fault);
}

static bool finish_tick(Match *match, Fault *fault) {
    PhaseTimer *timer = match->options.timer;
    piles_spread(match->world);
    phase_timer_end(timer, TICK_COLLISION);
    if (!script_think(match->script, fault)) return false;
    phase_timer_end(timer, TICK_BRAINS);
    world_simulate(match->world);
    if (!script_dose(match->script, fault)) return false;
    phase_timer_end(timer, TICK_CONTAGION);
    if (!deliver_events(match, fault)) return false;
    world_end_tick(match->world);
    phase_timer_end(timer, TICK_HOOKS);
    return true;
}

// A game's match stands just after the script's turn, which is where a run ends and its hash is taken.
static bool run_hosted_tick(Match *match, Fault *fault) {
    Input *input = &match->world->input, given = *input;
    game_forget_events(match->script);
    if (!finish_tick(match, fault)) return false;
    // The script has yet to see this tick's presses.
    if (*given.pressed) *input = given;
    bool began = match_begin_tick(match, fault);
    input->pressed[0] = '\0';
    match->state.step_tick = match->world->tick;
    return began;
}

bool match_run_tick(Match *match, Fault *fault) {
    phase_timer_begin_tick(match->world->scratch.timer = match->options.timer);
    script_explain(match->script, whom_to_explain(match));
    script_show_troubles(match->script, match->options.troubles);
    if (!match_replay_commands(match, fault)) return false;
    if (match->options.script.hosted) return run_hosted_tick(match, fault);
    return match_begin_tick(match, fault) && (match->state.over || finish_tick(match, fault));
}
