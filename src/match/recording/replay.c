#include "match/recording/replay.h"

enum { BEFORE = 20 * TICKS_PER_SECOND };       // ticks that the trace starts before the step on show
enum { LONGEST = 10 * 60 * TICKS_PER_SECOND }; // ticks that it goes on for, within half its budget
enum { READ_POSES_MOST = 2000000 };            // poses, after which it stops sooner

static void trace_round(Replay *replay, uint32_t step) {
    Recording *recording = replay->recording;
    bool looks_back = step > recording->first + BEFORE && recording->frame.poses.count <= TRACE_AGENTS;
    uint32_t first = looks_back ? step - BEFORE : step;
    Fault fault;
    trace_free(&replay->trace);
    for (uint32_t at = first, poses = 0; at < first + LONGEST && recording_read(recording, at, &fault);
         at++) {
        trace_add(&replay->trace, &recording->frame, &recording->notes);
        poses += (uint32_t)recording->frame.poses.count;
        bool is_full = replay->trace.size >> 20U >= TRACE_MEGABYTES / 2 || poses > READ_POSES_MOST;
        if (at >= step && (is_full || recording->frame.poses.count > TRACE_AGENTS)) break;
    }
}

bool replay_seek(Replay *replay, Tick step, Fault *fault) {
    Recording *recording = replay->recording;
    uint32_t wanted = (uint32_t)clamp((double)step, recording->first, recording->steps - 1);
    // The last step may share its tick with the one before.
    bool is_traced =
        trace_at(&replay->trace, wanted) ||
        (recording->finished && wanted + 1 == recording->steps && trace_at(&replay->trace, (Tick)wanted - 1));
    if (!is_traced) trace_round(replay, wanted);
    if (recording_read(recording, wanted, fault)) {
        replay->step = wanted;
        return true;
    }
    Fault again;
    recording->steps = wanted > recording->first ? wanted : wanted + 1;
    replay->step = replay->step < recording->steps ? replay->step : recording->first;
    recording_read(recording, replay->step, &again);
    return false;
}

bool replay_catch_up(Replay *replay) {
    uint32_t steps = replay->recording->steps, first = recording_catch_up(replay->recording);
    if (first == UINT32_MAX) return false;
    if (first < steps) trace_free(&replay->trace);
    Fault fault;
    bool is_replaced = first <= replay->step;
    replay_seek(replay, replay->step, &fault);
    return is_replaced;
}

void replay_close(Replay *replay) {
    recording_close(replay->recording);
    trace_free(&replay->trace);
}
