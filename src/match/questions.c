#include "match/questions.h"

#include "match/rewind.h"
#include "match/tick.h"
#include "script/workbench.h"

enum { STRETCH_TICKS = TICKS_PER_SECOND }; // that are searched for a thought at a time
enum { STRETCHES_MOST = 30 };              // before the search gives up

// Finding an answer may run a designer's hooks, which can print and give orders.
static Keyframe *set_out(Match *match) {
    match->muted = true;
    return keyframe_take(match->world, match->script, &match->state);
}

static void come_back(Match *match, Keyframe *present) {
    workbench_follow(match->script, 0, false, NULL);
    match->muted = false;
    match_restore(match, present);
    keyframe_destroy(present);
}

static void go_to(Match *match, Tick tick) {
    match_seek(match, tick > match_first_tick(match) ? tick : match_first_tick(match));
    match->muted = true;
}

// False where the past ends.
static bool go_on(Match *match) {
    Fault fault;
    return match->world->tick < match->frontier && !match->state.over && match_run_tick(match, &fault);
}

bool match_ask(Match *match, const char *question, uint32_t agent, Data *answer, Fault *fault) {
    Keyframe *present = set_out(match);
    bool answered = workbench_ask(match->script, question, agent, answer, fault);
    come_back(match, present);
    return answered;
}

bool match_ask_at(Match *match, Tick tick, const char *question, uint32_t agent, Data *answer, Fault *fault) {
    Keyframe *present = set_out(match);
    go_to(match, tick);
    bool answered = workbench_ask(match->script, question, agent, answer, fault);
    come_back(match, present);
    return answered;
}

// The tick of its last thought in that stretch, or with `first` of its first. -1 if it had none.
static Tick find_thought(Match *match, uint32_t agent, Tick from, Tick to, bool first) {
    go_to(match, from);
    workbench_follow(match->script, agent, false, NULL);
    while (match->world->tick < to && !(first && workbench_last_thought(match->script) >= 0) &&
           go_on(match)) {
    }
    return workbench_last_thought(match->script);
}

bool match_ask_thought(Match *match, Tick tick, bool later, uint32_t agent, Data *answer, Fault *fault) {
    Keyframe *present = set_out(match);
    Tick found =
        later ? find_thought(match, agent, tick, tick + (Tick)STRETCHES_MOST * STRETCH_TICKS, true) : -1;
    for (int i = 0; !later && found < 0 && i < STRETCHES_MOST && tick > match_first_tick(match); i++) {
        found = find_thought(match, agent, tick - STRETCH_TICKS, tick, false);
        tick -= STRETCH_TICKS;
    }
    if (found >= 0) go_to(match, found);
    bool answered =
        found < 0 || (workbench_follow(match->script, agent, true, fault) && match_run_tick(match, fault) &&
                      workbench_ask(match->script, "thought", agent, answer, fault));
    come_back(match, present);
    return answered;
}

Tick match_search(Match *match, const char *question, uint32_t agent, Data *answer, Fault *fault) {
    Keyframe *present = set_out(match);
    Tick found = -1;
    go_to(match, 0);
    do {
        if (!match_replay_commands(match, fault) ||
            !workbench_ask(match->script, question, agent, answer, fault))
            break;
        if (data_read(answer, &(int){0}).integer) found = match->world->tick;
    } while (found < 0 && go_on(match));
    come_back(match, present);
    return found;
}

bool match_read(Match *match, const char *code, uint32_t agent, Text *reply, Fault *fault) {
    Keyframe *present = set_out(match);
    match->muted = false;
    bool ran = workbench_run(match->script, code, agent, reply, fault);
    come_back(match, present);
    return ran;
}
