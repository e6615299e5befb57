#include "view/playback.h"

#include "base/platform.h"
#include "workbench/console.h"
#include "workbench/live_replay.h"

// The most time that one picture may wait for the simulation.
static const double BUDGET_SECONDS = 0.04;
// And that it spends on reading more of a recording for the timeline.
static const double FILL_SECONDS = 0.003;

bool playback_has_fight(const Playback *playback) {
    return playback->replay || playback->live->match;
}

Tick playback_first_tick(const Playback *playback) {
    if (playback->replay) return playback->replay->recording->first;
    return playback->live->match ? match_first_tick(playback->live->match) : 0;
}

Tick playback_last_tick(const Playback *playback) {
    if (playback->replay) return (Tick)playback->replay->recording->steps - 1;
    return playback->live->match ? match_last_tick(playback->live->match) : 0;
}

const Trace *playback_trace(const Playback *playback) {
    return playback->replay ? &playback->replay->trace : &playback->live->trace;
}

static Tick present_tick(const Playback *playback) {
    if (playback->replay) return playback->replay->step;
    return playback->live->match ? match_world(playback->live->match)->tick : 0;
}

static bool can_step(const Playback *playback) {
    return playback->replay ? present_tick(playback) < playback_last_tick(playback)
                            : live_can_step(playback->live);
}

static void capture(const Playback *playback, Frame *frame) {
    if (playback->replay) frame_copy(frame, &playback->replay->recording->frame);
    if (playback->live->match) frame_capture(frame, playback->live->match);
}

// After a jump there is nothing to move from.
static void cut(Playback *playback) {
    capture(playback, &playback->after);
    playback->before.poses.count = 0;
    playback->epoch = playback->live->epoch;
    playback->notices = playback->live->notices;
}

static bool move_replay(Playback *playback, Tick step) {
    Fault fault;
    bool moved = replay_seek(playback->replay, step, &fault);
    if (!moved) live_report(playback->live, &fault);
    return moved;
}

static void jump(Playback *playback, Tick tick) {
    if (playback->replay) move_replay(playback, tick);
    live_seek(playback->live, tick);
    console_check_condition(playback->live, false);
    cut(playback);
}

static bool step_replay(Playback *playback) {
    if (!can_step(playback) || !move_replay(playback, present_tick(playback) + 1)) return false;
    const Notes *notes = &playback->replay->recording->notes;
    for (int i = 0; i < notes->all.count; i++) {
        if (notes->all.items[i].kind != NOTE_EDIT) continue;
        Text notice = {0};
        text_format(&notice, "edited\n%s", notes_json(notes, i));
        live_announce(playback->live, notice.bytes);
        text_free(&notice);
    }
    return true;
}

static bool step_once(Playback *playback) {
    if (playback->replay) return step_replay(playback);
    live_input(playback->live, &playback->input);
    playback->input.pressed[0] = '\0';
    playback->input.aims = false;
    bool stepped = live_step(playback->live);
    console_check_condition(playback->live, true);
    return stepped && !playback->live->wants_pause;
}

static bool is_at_end_of_loop(const Playback *playback) {
    const Live *live = playback->live;
    return live_loops(live) && !live->halted &&
           (present_tick(playback) >= live->loop_to || !can_step(playback));
}

static void keep_as_before(Playback *playback, bool is_captured) {
    Frame spare = playback->before;
    playback->before = playback->after;
    playback->after = spare;
    if (!is_captured) capture(playback, &playback->before);
}

static void cut_if_changed(Playback *playback) {
    playback->paused |= playback->live->wants_pause;
    playback->live->wants_pause = false;
    if (playback->epoch != playback->live->epoch || playback->notices != playback->live->notices)
        cut(playback);
}

// Returns whether the fight must wait for it.
static bool advance_retake(Playback *playback) {
    int epoch = playback->live->epoch;
    bool is_busy = live_replay_advance(playback->live, BUDGET_SECONDS);
    if (is_busy) playback->waited_at = clock_seconds();
    if (epoch != playback->live->epoch) console_check_condition(playback->live, false);
    return is_busy;
}

void playback_advance(Playback *playback, double seconds) {
    if (advance_retake(playback)) return;
    cut_if_changed(playback);
    if (!playback->paused && is_at_end_of_loop(playback)) jump(playback, playback->live->loop_from);
    if (playback->paused || !can_step(playback)) return;
    playback->owed += seconds * playback->speed * TICKS_PER_SECOND;
    if (playback->owed < 1) return;
    double deadline = clock_seconds() + BUDGET_SECONDS;
    for (bool first = true, last = false; !last; first = false) {
        playback->owed -= 1;
        last = playback->owed < 1 || clock_seconds() > deadline;
        if (last) keep_as_before(playback, first);
        if (step_once(playback) && !is_at_end_of_loop(playback)) continue;
        playback->before.poses.count = 0;
        last = true;
    }
    playback->owed -= floor(playback->owed);
    capture(playback, &playback->after);
}

void playback_follow_file(Playback *playback, bool is_dragging) {
    if (!playback->replay) return;
    if (replay_catch_up(playback->replay)) cut(playback);
    double deadline = clock_seconds() + FILL_SECONDS;
    while (replay_fill(playback->replay) && clock_seconds() < deadline) {
    }
    if (!playback->stand) playback->stand = memory_new(sizeof *playback->stand);
    stand_follow(playback->stand, playback->live, playback->replay->recording);
    if (!is_dragging) stand_save(playback->stand);
}

Live *playback_tuned(const Playback *playback) {
    return playback->stand && playback->stand->live.match ? &playback->stand->live : playback->live;
}

void playback_seek(Playback *playback, Tick tick) {
    playback->paused = true;
    jump(playback, tick);
}

void playback_step(Playback *playback, int direction) {
    playback->paused = true;
    if (direction < 0) {
        if (present_tick(playback) > playback_first_tick(playback))
            jump(playback, present_tick(playback) - 1);
        return;
    }
    live_retry(playback->live);
    step_once(playback);
    cut(playback);
}

void playback_run_to(Playback *playback, Tick tick) {
    while (present_tick(playback) < tick &&
           (playback->replay ? step_replay(playback) : live_step(playback->live))) {
    }
    cut(playback);
}

void playback_resume(Playback *playback) {
    if (playback->replay && playback->replay->recording->finished && !can_step(playback)) jump(playback, 0);
    playback->paused = false;
    live_resume(playback->live);
}

void playback_loop(Playback *playback, Tick from, Tick to) {
    live_set_loop(playback->live, from, to);
    if (!live_loops(playback->live)) return;
    jump(playback, from);
    playback_resume(playback);
}

double playback_show(Playback *playback) {
    cut_if_changed(playback);
    bool moving = !playback->paused && !playback->live->retake && can_step(playback) &&
                  playback->before.poses.count > 0;
    double share = moving ? playback->owed : 1;
    frame_blend(&playback->shown, &playback->before, &playback->after, share);
    return (double)playback->after.tick - 1 + share;
}

void playback_free(Playback *playback) {
    if (playback->stand) stand_free(playback->stand);
    memory_free(playback->stand);
    frame_free(&playback->before);
    frame_free(&playback->after);
    frame_free(&playback->shown);
}
