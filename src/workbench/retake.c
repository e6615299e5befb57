#include "workbench/retake.h"

#include "base/platform.h"

Retake *retake_create(MatchOptions options, Tick goal) {
    Retake *retake = memory_new(sizeof *retake);
    retake->goal = goal;
    retake->sources = options.script.host.sources = memory_new(sizeof *retake->sources);
    options.hushed = true;
    retake->match = match_create(&options, &retake->fault);
    if (!retake->match) return retake;
    frame_capture(&retake->frame, retake->match);
    trace_add(&retake->trace, &retake->frame, match_notes(retake->match));
    return retake;
}

bool retake_direct(Retake *retake, const Match *first, const Text *tweaks) {
    LogEntry sliders = {.kind = ENTRY_TWEAKS, .text = text_string(tweaks)};
    if (tweaks->length > 0 && !match_give(retake->match, sliders, NULL, &retake->fault)) return false;
    match_take_cues(retake->match, first);
    return true;
}

void retake_note_step(const Match *match, Frame *frame, Trace *trace, Recorder *recorder) {
    const World *world = match_world(match);
    // A crowd leaves nothing in the trace but reasons, and its frame takes time.
    if (recorder || world->roster.count <= TRACE_AGENTS) {
        frame_capture(frame, match);
    } else {
        frame->tick = world->tick;
        frame->poses.count = frame->events.count = 0;
    }
    trace_add(trace, frame, match_notes(match));
    if (recorder) recorder_add(recorder, match, frame);
}

bool retake_run(Retake *retake, double deadline) {
    Match *match = retake->match;
    while (match_world(match)->tick < retake->goal) {
        MatchStatus status = match_step(match, &retake->fault);
        if (match_step_was_new(match))
            retake_note_step(match, &retake->frame, &retake->trace, retake->recorder);
        retake->has_failed = status == MATCH_FAILED;
        if (status != MATCH_RUNNING) return true;
        if (clock_seconds() > deadline) return false;
    }
    // A seek gives the commands of the present tick, such as a line that was entered during the pause.
    const Log *log = match_log(match);
    int next = match_state(match)->commands_done;
    if (next < log_end(log) && log_at(log, next)->tick == retake->goal) match_seek(match, retake->goal);
    return true;
}

void retake_destroy(Retake *retake) {
    if (!retake) return;
    if (retake->recorder) {
        recorder_close(retake->recorder, &retake->fault);
        file_remove(retake->recording.bytes);
    }
    match_destroy(retake->match);
    if (retake->sources) sources_free(retake->sources);
    memory_free(retake->sources);
    trace_free(&retake->trace);
    frame_free(&retake->frame);
    text_free(&retake->recording);
    memory_free(retake);
}
