#include "workbench/live_replay.h"

#include "base/platform.h"
#include "workbench/transcript.h"

static Tick present_tick(const Live *live) {
    return match_world(live->match)->tick;
}

static void drop_retake(Live *live) {
    retake_destroy(live->retake);
    live->retake = NULL;
    live->wants_replay = false;
}

// Only once its fate is known: until then the watcher must go on comparing the files with the old fight's.
static void watch_its_files(Live *live) {
    const Sources *sources = live->retake->sources;
    for (int i = 0; i < sources->all.count; i++)
        watcher_track(&live->watcher, sources->all.items[i]);
}

// After a replay has failed on its way, the next one is for the tick that was wanted.
static bool is_second_try(const Live *live) {
    return live->halted && live->replay_goal > present_tick(live);
}

static void begin(Live *live) {
    drop_retake(live);
    if (!match_has_all_cues(live->match)) {
        live_announce(live, "not replayed\nThe fight has been so long that its first inputs are forgotten. R "
                            "restarts it.\n");
        return;
    }
    Retake *retake =
        retake_create(live->options, is_second_try(live) ? live->replay_goal : present_tick(live));
    if (retake->match) retake->recorder = live_open_recorder(live, retake->match, &retake->recording);
    live->retake = retake;
    live->retake_epoch = live->epoch;
    live->retake_tick = present_tick(live);
    if (retake->match && retake_direct(retake, live->match, &live->tweaks)) return;
    watch_its_files(live);
    live_report(live, &retake->fault);
    drop_retake(live);
    live_announce(live, "not replayed: that fault must be mended first\n");
}

static void swap_in(Live *live, Retake *retake) {
    bool keeps_ghosts = live->ghosts_are_of_loop || is_second_try(live);
    Trace *outcome = keeps_ghosts ? &live->ghosts : &live->trace, ghosts = *outcome;
    *outcome = (Trace){0};
    live_replace_match(live, retake->match, retake->sources);
    live->ghosts = ghosts;
    live->ghosts_are_of_loop = live_loops(live);
    live->trace = retake->trace;
    live->recorder = retake->recorder;
    if (live->recorder) text_copy(&live->recording, &retake->recording);
    retake->match = NULL;
    retake->sources = NULL;
    retake->trace = (Trace){0};
    retake->recorder = NULL;
    watcher_follow(&live->watcher, live->sources);
    match_speak_up(live->match);
}

static void tell_outcome(Live *live, const Retake *retake) {
    Text notice = {0};
    long long tick = present_tick(live), goal = retake->goal;
    if (tick == goal)
        text_format(&notice, "replayed with edits to tick %lld\n", tick);
    else
        text_format(&notice, "not replayed as far as tick %lld: the fight now %s at tick %lld\n", goal,
                    retake->has_failed ? "fails" : "ends", tick);
    const char *left_out = match_lines_left_out(live->match);
    text_add(&notice, left_out);
    transcript_add(&live->transcript, LINE_FAULT, left_out);
    if (live->recorder) text_format(&notice, "recording to %s\n", live->recording.bytes);
    live_announce(live, notice.bytes);
    text_free(&notice);
}

static void finish(Live *live) {
    watch_its_files(live);
    Retake *retake = live->retake;
    live->retake = NULL;
    swap_in(live, retake);
    live_adopt_sliders(live);
    if (retake->has_failed) {
        live->replay_goal = retake->goal;
        live_halt(live, &retake->fault);
    }
    tell_outcome(live, retake);
    retake_destroy(retake);
}

void live_replay(Live *live) {
    live->wants_replay = live->match && !live->retake;
    if (!live->match) live_restart(live, live->options.script.host.seed);
}

bool live_replay_advance(Live *live, double seconds) {
    bool is_outdated =
        live->retake && (live->retake_epoch != live->epoch || live->retake_tick != present_tick(live));
    if (live->wants_replay || is_outdated) begin(live);
    if (live->retake && retake_run(live->retake, clock_seconds() + seconds)) finish(live);
    return live->retake != NULL;
}

bool live_replay_cancel(Live *live) {
    if (!live->retake && !live->wants_replay) return false;
    drop_retake(live);
    live_announce(live, "replay cancelled\n");
    return true;
}
