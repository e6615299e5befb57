#include "cli/output.h"
#include "cli/window/sessions.h"

static void print_fault(void *context, const Fault *fault, int64_t seed) {
    (void)context, (void)seed;
    output_fault(fault);
}

// The panels are those of the project that the working directory is in, never the recording's.
int session_replay(const Invocation *invocation, Window *window, Subject *subject, Subject *next) {
    Project project;
    project_for_working_folder(&project, invocation->shipped);
    Live live = {
        .options.script.host = {.project = &project, .watchdog = invocation->watchdog, .print = output_print},
        .listener.on_fault = print_fault};
    Replay replay = {.recording = subject->recording};
    subject->recording = NULL;
    Fault fault;
    Tick first = ticks_from_seconds(invocation->from);
    if (first < replay.recording->first) first = replay.recording->first;
    bool shown =
        replay_seek(&replay, first, &fault) && window_show(window, &live, &replay, invocation->speed, &fault);
    Tick last =
        invocation->given & OPTION_SECONDS ? first + ticks_from_seconds(invocation->seconds) : INT64_MAX;
    while (shown && subject_stays(window, &live, invocation->shipped, next)) {
        if (last < INT64_MAX && (replay.step >= last || replay.step + 1 == replay.recording->steps)) break;
    }
    live_stop(&live);
    replay_close(&replay);
    return shown ? EXIT_OK : output_fault(&fault);
}
