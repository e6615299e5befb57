#include "match/recording/replay.h"

// The trace is read a stretch at a time, so that no seek waits for more than it shows at once.
enum { STRETCH = 2 * TICKS_PER_SECOND };    // ticks
enum { REACH = 5 * 60 * TICKS_PER_SECOND }; // ticks that it grows to, on each side of the step on show
enum { NEAR = 10 * TICKS_PER_SECOND };      // the same, once it is large

// From `first` up to, and without, `end`.
static void read_into(Trace *trace, Recording *recording, Tick first, Tick end) {
    for (Tick at = first; at < end && recording_skim(recording, (uint32_t)at); at++)
        trace_add(trace, &recording->frame, &recording->notes);
}

// Each returns whether the trace has grown. A recording's last step may share its tick with the one before.
static bool trace_onward(Replay *replay, Tick end) {
    Tick from = trace_end(&replay->trace);
    read_into(&replay->trace, replay->recording, from, end);
    return trace_end(&replay->trace) > from;
}

static bool trace_back(Replay *replay, Tick first) {
    Trace earlier = {.states = replay->trace.states};
    read_into(&earlier, replay->recording, first, replay->trace.first);
    return trace_put_before(&replay->trace, &earlier);
}

static Tick stretch_before(const Replay *replay, Tick tick) {
    return tick > replay->recording->first + STRETCH ? tick - STRETCH : replay->recording->first;
}

// A crowd leaves nothing in the trace but reasons, and is slow to read.
static bool is_crowd(const Replay *replay) {
    return replay->recording->frame.poses.count > TRACE_AGENTS;
}

static void trace_step(Replay *replay, Tick step) {
    Trace *trace = &replay->trace;
    if (trace_at(trace, step)) return;
    Tick first = is_crowd(replay) ? step : stretch_before(replay, step);
    bool is_near = trace->moments.count > 0 && first <= trace_end(trace) && step + STRETCH >= trace->first;
    if (is_near && step >= trace->first) {
        trace_onward(replay, step + 1);
    } else if (!is_near || is_crowd(replay) || !trace_back(replay, first)) {
        trace_free(trace);
        read_into(trace, replay->recording, first, step + 1);
    }
}

bool replay_seek(Replay *replay, Tick step, Fault *fault) {
    Recording *recording = replay->recording;
    uint32_t wanted = (uint32_t)clamp((double)step, recording->first, recording->steps - 1);
    trace_step(replay, wanted);
    replay->is_filled = false;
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

bool replay_fill(Replay *replay) {
    Trace *trace = &replay->trace;
    if (replay->is_filled || is_crowd(replay)) return false;
    Tick step = replay->step, behind = step - trace->first, ahead = trace_end(trace) - step;
    bool has_room = trace->size >> 20U < TRACE_MEGABYTES / 2;
    // A full trace still follows the step on show, at the cost of its far end.
    bool goes_back = trace->first > replay->recording->first && behind < (has_room ? REACH : NEAR);
    bool goes_on = trace_end(trace) < replay->recording->steps && ahead < (has_room ? REACH : NEAR);
    if (!goes_back && !goes_on) return false;
    bool grew = goes_on && (!goes_back || ahead < behind) && trace_onward(replay, trace_end(trace) + STRETCH);
    grew = grew || (goes_back && trace_back(replay, stretch_before(replay, trace->first)));
    Fault unheard;
    recording_read(replay->recording, replay->step, &unheard);
    replay->is_filled = !grew;
    return grew;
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
