#include <stdio.h>

#include "base/platform.h"
#include "cli/output.h"
#include "cli/window/sessions.h"
#include "match/elsewhere.h"
#include "script/sources/maps.h"
#include "workbench/console.h"
#include "workbench/live_edits.h"

static void print_notice(void *context, const char *notice) {
    (void)context;
    fputs(notice, stderr);
}

typedef struct {
    Invocation *invocation;
    const Subject *subject;
    Subject *next;
    Live live;
} Session;

// The command that reproduces a fault names the scenario and settings in play, which the window can change.
static void print_fault(void *context, const Fault *fault, int64_t seed) {
    const Session *session = context;
    Invocation as_now = *session->invocation;
    bool has_switched = session->live.has_switched;
    const Settings *settings = session->live.options.script.settings;
    as_now.settings = settings ? *settings : (Settings){0};
    as_now.test = session->live.options.test;
    output_fight_fault(&as_now, "play",
                       has_switched ? session->live.project->main : session->subject->scenario.bytes, seed,
                       fault);
}

// A script may yet make the definition that a --set is for, so until the window closes that is only a
// warning.
static void warn(Live *live, Settings *settings) {
    if (live->project) elsewhere_seek(live->project, live->options.script.host.watchdog, settings);
    Text warning = {0};
    text_add(&warning, "warning\n");
    int headline = warning.length;
    settings_describe_unmatched(settings, &warning);
    sources_describe_wallless(live->sources, &warning);
    if (warning.length > headline) live_announce(live, warning.bytes);
    text_free(&warning);
}

// However the window comes to close, it says which sliders are lost.
static void keep_window_open(Session *session, Window *window) {
    Live *live = &session->live;
    Text unsaved = {0}, listed = {0};
    for (bool is_open = true; is_open;) {
        is_open = subject_stays(window, live, session->invocation->shipped, session->next);
        if (text_equal(&listed, &live->tweaks)) continue;
        text_copy(&listed, &live->tweaks);
        text_clear(&unsaved);
        live_describe_tweaks(live, &unsaved);
        process_say_on_interrupt(text_string(&unsaved));
    }
    process_say_on_interrupt("");
    fputs(text_string(&unsaved), stderr);
    text_free(&unsaved);
    text_free(&listed);
}

static int watch(Session *session, Window *window) {
    Invocation *invocation = session->invocation;
    Live *live = &session->live;
    // With --seconds nobody may be there to mend it, and with a wrong option no edit can.
    if (!live->match && (live->fault.in_command_line || invocation->given & OPTION_SECONDS))
        return live->fault.in_command_line ? EXIT_USAGE : EXIT_FAILED;
    if (live->recording_failed) return EXIT_FAILED;
    if (session->subject->greeting.length > 0) live_announce(live, session->subject->greeting.bytes);
    if (live_step(live)) warn(live, &invocation->settings);
    Fault fault;
    if (!window_show(window, live, NULL, invocation->speed, &fault)) return output_fault(&fault);
    if (invocation->given & OPTION_PAUSE_AT) window_pause_at(window, invocation->pause_at);
    if (invocation->pause_when && !console_pause_when(live, invocation->pause_when, 0, &fault)) {
        fprintf(stderr, "spar: --pause-when takes a condition in Lua: %s\n", fault.message);
        recorder_spare_old(live->recorder);
        return EXIT_USAGE;
    }
    keep_window_open(session, window);
    if (subject_is_set(session->next)) return EXIT_OK;
    if (!live->match || live->halted) return EXIT_FAILED;
    if (!live->has_switched &&
        !output_all_matched(live->project, invocation->watchdog, &invocation->settings))
        return EXIT_USAGE;
    return output_summary(invocation, live->match, NULL) ? EXIT_OK : EXIT_FAILED;
}

int session_play(Invocation *invocation, Window *window, const Subject *subject, Subject *next) {
    Project project;
    Fault fault;
    if (!project_for_scenario(&project, subject->scenario.bytes, invocation->shipped, &fault))
        return output_fault(&fault);
    MatchOptions options = output_match_options(invocation, &project, NULL);
    Session session = {.invocation = invocation, .subject = subject, .next = next};
    live_start(&session.live, &options, invocation->record,
               (LiveListener){print_notice, print_fault, &session});
    Text program = {0};
    session.live.program = path_of_program(invocation->program, &program) ? program.bytes : NULL;
    int status = watch(&session, window);
    live_stop(&session.live);
    text_free(&program);
    return session.live.recording_failed ? EXIT_FAILED : status;
}
