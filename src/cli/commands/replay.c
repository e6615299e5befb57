#include <stdio.h>

#include "base/platform.h"
#include "cli/output.h"
#include "match/recording/verify.h"
#include "view/window.h"

static void print_fault(void *context, const Fault *fault, int64_t seed) {
    (void)context, (void)seed;
    output_fault(fault);
}

static int verify(const Invocation *invocation, Recording *recording) {
    Fault fault;
    if (!verify_recording(recording, invocation->shipped, invocation->watchdog, &fault))
        return output_fault(&fault);
    printf("%s: all %lld ticks match; the last hash is %016llx\n", recording->path,
           (long long)recording->frame.tick, (unsigned long long)recording->hash);
    return EXIT_OK;
}

// The panels are those of the project that the working directory is in, never the recording's.
static bool watch(const Invocation *invocation, Replay *replay, Fault *fault) {
    Project project;
    project_for_working_folder(&project, invocation->shipped);
    Live live = {.options.script.host = {.project = &project, .watchdog = invocation->watchdog},
                 .listener.on_fault = print_fault};
    Window *window = replay_seek(replay, 0, fault) ? window_open(fault) : NULL;
    bool shown = window && window_show(window, &live, replay, invocation->speed, fault);
    Tick last = invocation->given & OPTION_SECONDS ? ticks_from_seconds(invocation->seconds) : INT64_MAX;
    while (shown && window_advance(window)) {
        if (last < INT64_MAX && (replay->step >= last || replay->step + 1 == replay->recording->steps)) break;
    }
    if (window) window_close(window);
    live_stop(&live);
    return shown;
}

static void warn_of_no_end(const Recording *recording) {
    enum { FRESH_SECONDS = 5 };
    fprintf(stderr, "%s: the recording is %scut off or damaged after tick %u; it is whole up to there\n",
            recording->path,
            path_info(recording->path).age < FRESH_SECONDS ? "still being written, or is " : "",
            recording->steps - 1);
}

static int replay(Invocation *invocation) {
    Fault fault;
    Replay replay = {.recording = recording_open(invocation->operands.items[0], &fault)};
    if (!replay.recording) return output_fault(&fault);
    if (!replay.recording->finished) warn_of_no_end(replay.recording);
    int status = EXIT_OK;
    if (invocation->given & OPTION_VERIFY)
        status = verify(invocation, replay.recording);
    else if (!watch(invocation, &replay, &fault))
        status = output_fault(&fault);
    replay_close(&replay);
    return status;
}

const Command REPLAY_COMMAND = {
    .name = "replay",
    .operands = "FILE",
    .fewest = 1,
    .most = 1,
    .options = OPTION_VERIFY | OPTION_SPEED | OPTION_SECONDS,
    .summary = "Watch a recording, or check that it still gives the same fight.",
    .example = "spar replay fight.spar --verify",
    .run = replay,
};
