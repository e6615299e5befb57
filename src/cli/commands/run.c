#include <stdio.h>

#include "base/platform.h"
#include "cli/output.h"
#include "match/recording/recorder.h"
#include "script/sandbox/profile.h"
#include "view/screenshot.h"

static void write_event(void *events, const char *line, size_t length) {
    draft_add(events, line, length);
}

// The same fight again, in silence. It is slower, but is known to end, so it needs no watchdog.
static void time_lines(const MatchOptions *first) {
    enum { RUNS_MOST = 5 };
    MatchOptions options = {
        .script = first->script, .has_length = first->has_length, .length = first->length};
    options.script.on_event = NULL;
    options.script.host.print = NULL;
    options.script.host.watchdog = NULL;
    Profile *profile = options.script.host.profile;
    fputs("running it again to time each line, which can take thirty times as long\n", stderr);
    double deadline = clock_seconds() + 1;
    for (int run = 0; run < RUNS_MOST && clock_seconds() < deadline; run++) {
        Fault fault;
        profile->times_lines = false;
        Match *match = match_create(&options, &fault);
        profile->times_lines = true;
        if (match) match_run(match, &fault);
        match_destroy(match);
        profile_end_run(profile, run == 0);
    }
    profile_finish(profile);
}

static int fight(Invocation *invocation, Match *match, Draft *events, const MatchOptions *options) {
    Fault fault, write_fault;
    bool had_recording = invocation->record && ownership_has_content(invocation->record);
    if (invocation->events) *events = draft_begin(invocation->events);
    bool ran = true, written = true;
    if (!events->error && invocation->record)
        written = recorder_run(invocation->record, match, &ran, &fault, &write_fault);
    else if (!events->error)
        ran = match_run(match, &fault);
    bool is_void = !recorder_is_worth_keeping(match);
    if (is_void && had_recording) output_spares(invocation->record);
    if (!events->error && (is_void || !written) && output_spares(invocation->events))
        draft_drop(events);
    else
        written &= draft_finish(events, invocation->events, &write_fault);
    if (!ran)
        return output_fight_fault(invocation, "run", invocation->operands.items[0], invocation->seed, &fault);
    if (!written) return output_fault(&write_fault);
    if (!output_all_matched(options->script.host.project, invocation->watchdog, &invocation->settings))
        return EXIT_USAGE;
    if (invocation->given & OPTION_PROFILE) time_lines(options);
    if (!output_summary(invocation, match, options->observer)) return EXIT_FAILED;
    Host panels = options->script.host;
    panels.profile = NULL;
    if (invocation->screenshot && !screenshot_write(invocation->screenshot, match, &panels, &fault))
        return output_fault(&fault);
    return EXIT_OK;
}

static int run(Invocation *invocation) {
    Project project;
    Fault fault;
    if (!project_for_scenario(&project, invocation->operands.items[0], invocation->shipped, &fault))
        return output_fault(&fault);
    Sources sources = {0};
    Draft events = {0};
    MatchOptions options = output_match_options(invocation, &project, &sources);
    options.script.on_event = invocation->events ? write_event : NULL;
    options.script.host.context = &events;
    options.explained = invocation->record != NULL;
    options.script.watched = invocation->screenshot || invocation->record;
    Profile profile = {0};
    PhaseTimer timer = {0};
    options.script.host.profile = invocation->given & OPTION_PROFILE ? &profile : NULL;
    options.timer = invocation->given & OPTION_PROFILE ? &timer : NULL;
    Observer *observer = observer_attach(&options);
    Match *match = match_create(&options, &fault);
    if (match) output_warn_of_wallless(&sources);
    int status = match ? fight(invocation, match, &events, &options) : output_fault(&fault);
    output_notes(&sources);
    match_destroy(match);
    observer_destroy(observer);
    profile_free(&profile);
    sources_free(&sources);
    return status;
}

const Command RUN_COMMAND = {
    .name = "run",
    .operands = "SCENARIO",
    .fewest = 1,
    .most = 1,
    .options = OPTION_SECONDS | OPTION_JSON | OPTION_EVENTS | OPTION_SCREENSHOT | OPTION_RECORD |
               OPTION_PROFILE | OPTION_SEED | OPTION_SET,
    .summary = "Run a scenario without a window, flat out, and print a summary.",
    .example = "spar run demo --seconds 30 --set brute.personality.cunning=0.9",
    .run = run,
};
