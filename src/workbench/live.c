#include "workbench/live.h"

#include <stdio.h>

#include "base/platform.h"
#include "map/formats/reader.h"
#include "workbench/transcript.h"

// A reload has such a line for each thing that it could not bring up to date.
static bool tells_of_old_code(const char *notice) {
    return string_starts_with(notice, "not updated: ") || strstr(notice, "\nnot updated: ");
}

void live_announce(Live *live, const char *notice) {
    text_clear(&live->notice);
    text_add(&live->notice, notice);
    if (live->sources) text_add(&live->notice, sources_untold(live->sources));
    if (live->match && tells_of_old_code(notice)) {
        live->runs_old_code = true;
        text_add(&live->notice, "Press Backspace to replay with edits.\n");
    }
    live->notices++;
    if (live->listener.on_notice) live->listener.on_notice(live->listener.context, live->notice.bytes);
}

void live_report(Live *live, const Fault *fault) {
    live->fault = *fault;
    live->has_fault = true;
    text_clear(&live->notice);
    if (live->listener.on_fault)
        live->listener.on_fault(live->listener.context, fault, live->options.script.host.seed);
}

static void stop_recording(Live *live) {
    Fault fault;
    if (live->halted && live->has_fault) recorder_note_failure(live->recorder, &live->fault);
    bool written = recorder_close(live->recorder, &fault);
    live->recorder = NULL;
    live->recording_failed |= !written;
    if (!written) live_report(live, &fault);
}

Recorder *live_open_recorder(Live *live, const Match *match, Text *file) {
    if (!live->record_path) return NULL;
    recorder_name_file(live->record_path, live->recording.length == 0, file);
    Fault fault;
    Recorder *recorder = recorder_open(file->bytes, match, &fault);
    live->recording_failed |= !recorder;
    if (!recorder) live_report(live, &fault);
    return recorder;
}

static void end_match(Live *live) {
    retake_destroy(live->retake);
    live->retake = NULL;
    stop_recording(live);
    match_destroy(live->match);
    if (live->sources) sources_free(live->sources);
    memory_free(live->sources);
    trace_free(&live->trace);
    trace_free(&live->ghosts);
}

void live_replace_match(Live *live, Match *match, Sources *sources) {
    end_match(live);
    live->match = match;
    live->sources = live->options.script.host.sources = sources;
    live->epoch++;
    live->has_fault = live->halted = live->needs_restart = live->breakpoint.held = false;
    live->runs_old_code = live->wants_replay = false;
    live->replay_goal = live->pause_at = 0;
}

// Sliders that were in force while the files loaded still go into the log, for whoever keeps the fight.
static void begin_match(Live *live, bool has_tweaks) {
    live->loop_from = live->loop_to = 0;
    live->ghosts_are_of_loop = false;
    frame_capture(&live->frame, live->match);
    trace_add(&live->trace, &live->frame, match_notes(live->match));
    live->recorder = live_open_recorder(live, live->match, &live->recording);
    Text unheard = {0};
    Fault fault;
    LogEntry sliders = {.kind = ENTRY_TWEAKS, .text = text_string(&live->tweaks)};
    if (has_tweaks && *sliders.text && !match_give(live->match, sliders, NULL, &fault))
        live_report(live, &fault);
    if (live->tweaks.length > 0 && !live_catch_up(live, &unheard, &fault)) live_report(live, &fault);
    text_free(&unheard);
}

static bool start_match(Live *live, MatchOptions options) {
    Sources *sources = options.script.host.sources = memory_new(sizeof *sources);
    watcher_follow(&live->watcher, sources);
    Fault fault;
    Match *match = match_create(&options, &fault);
    if (!match) {
        sources_free(sources);
        memory_free(sources);
        live_report(live, &fault);
        return false;
    }
    live_replace_match(live, match, sources);
    live->options = options;
    live->options.script.tweaks = NULL;
    begin_match(live, options.script.tweaks != NULL);
    return true;
}

static void transcribe_print(void *live, const char *line) {
    transcript_add(&((Live *)live)->transcript, LINE_SAID, line);
}

void live_start(Live *live, const MatchOptions *options, const char *record_path, LiveListener listener) {
    *live = (Live){.options = *options, .listener = listener, .record_path = record_path};
    live->project = memory_new(sizeof *live->project);
    *live->project = *options->script.host.project;
    live->options.script.host.project = live->project;
    live->options.live = live->options.explained = true;
    live->options.overhear = transcribe_print;
    live->options.observer = live;
    live->options.timer = &live->timer;
    start_match(live, live->options);
}

static void drop_settings(Settings *settings) {
    if (settings) settings_free(settings);
    memory_free(settings);
}

void live_stop(Live *live) {
    end_match(live);
    drop_settings(live->chosen);
    memory_free(live->project);
    watcher_free(&live->watcher);
    frame_free(&live->frame);
    words_free(&live->breakpoint.problems);
    Text *const texts[] = {&live->notice, &live->tweaks, &live->transcript, &live->recording,
                           &live->breakpoint.condition};
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
}

void live_announce_start(Live *live, Text *notice) {
    if (live->recorder) text_format(notice, "recording to %s\n", live->recording.bytes);
    live_announce(live, notice->bytes);
    text_free(notice);
}

void live_restart(Live *live, int64_t seed) {
    MatchOptions options = live->options;
    options.script.host.seed = seed;
    if (!live->project) return;
    if (!start_match(live, options)) {
        if (live->match) live_announce(live, "not restarted: that fault must be mended first\n");
        return;
    }
    Text notice = {0};
    text_format(&notice, "restarted with seed %lld\n", (long long)seed);
    live_announce_start(live, &notice);
}

static bool start_with(Live *live, MatchOptions options, const char *setting) {
    if (!setting) return start_match(live, options);
    Settings *spare = memory_new(sizeof *spare);
    bool is_setting = settings_copy_with(spare, options.script.settings, setting);
    options.script.settings = spare;
    bool started = is_setting && start_match(live, options);
    if (started) {
        spare = live->chosen;
        live->chosen = options.script.settings;
    }
    drop_settings(spare);
    return started;
}

void live_choose(Live *live, const char *setting) {
    if (!live->project || !start_with(live, live->options, setting)) return;
    Text notice = {0};
    text_format(&notice, "restarted with %s\n", setting);
    live_announce_start(live, &notice);
}

// A file may read a number while it loads, so the sliders are in force by then, as they are in the lab. A
// recording could not be verified that way, since it knows them only as a command.
bool live_start_over(Live *live, const char *setting, int64_t seed) {
    MatchOptions options = live->options;
    options.script.host.seed = seed;
    options.script.tweaks = live->record_path ? NULL : live->tweaks.bytes;
    return start_with(live, options, setting);
}

void live_switch(Live *live, const char *scenario) {
    Project *project = memory_new(sizeof *project);
    *project = *live->project;
    MatchOptions options = live->options;
    bool had_settings = options.script.settings && options.script.settings->count > 0;
    options.script.host.project = project;
    options.script.settings = NULL;
    options.test = NULL;
    Fault fault;
    if (!project_switch(project, scenario, &fault)) {
        live_report(live, &fault);
    } else if (start_match(live, options)) {
        Project *old = live->project;
        live->project = project;
        project = old;
        live->has_switched = true;
        Text notice = {0};
        text_format(&notice, "playing %s\n%s", live->project->main, had_settings ? "without --set\n" : "");
        live_announce_start(live, &notice);
    }
    memory_free(project);
}

void live_note_branch(Live *live) {
    Tick last = match_last_tick(live->match);
    if (trace_end(&live->trace) <= last + 1) return;
    trace_cut(&live->trace, last, live->ghosts_are_of_loop ? NULL : &live->ghosts);
    live->ghosts_are_of_loop = live_loops(live);
}

// Only the lines of the form "brute: cunning 0.2 -> 0.9". The others are advice for whoever is editing.
static void record_changes(Recorder *recorder, const char *lines) {
    Text line = {0};
    for (; *lines; lines = string_next_line(lines)) {
        text_clear(&line);
        text_add_bytes(&line, lines, (size_t)(string_next_line(lines) - lines));
        if (strstr(line.bytes, " -> ")) recorder_note_edit(recorder, line.bytes);
    }
    text_free(&line);
}

// Every file that differs from the running code, not just the last one saved: an edit that was refused
// waits for the one that completes it.
static bool catch_up_with_files(Live *live, Text *notice, Fault *fault) {
    Edits edits = {0};
    for (int i = 0; i < live->watcher.files.count; i++) {
        const Watched *file = &live->watcher.files.items[i];
        const Source *running = sources_find(live->sources, file->path);
        const Text *bytes = watched_bytes(file);
        if (!running || source_holds(running, bytes)) continue;
        text_format(notice, "%s%s%s", edits.count > 0 ? ", " : "reloaded ", file->path,
                    bytes ? "" : " (gone)");
        LIST_PUSH(edits, (Edit){file->path, bytes});
    }
    if (edits.count > 0) text_add(notice, "\n");
    int headline = notice->length;
    const Map *before = match_world(live->match)->map;
    bool reloaded = edits.count == 0 || match_reload(live->match, &edits, notice, fault);
    if (reloaded && live->recorder) record_changes(live->recorder, text_string(notice) + headline);
    live->runs_old_code |= reloaded && tells_of_old_code(text_string(notice));
    const Map *map = match_world(live->match)->map;
    if (map && map != before && map->format == MAP_TILED && map_wall_advice(map))
        text_format(notice, "%s\n", map_wall_advice(map));
    LIST_FREE(edits);
    return reloaded;
}

// `tweaks` is left empty if the fight cannot say.
static bool ask_tweaks(Live *live, Text *tweaks, Text *lost, Fault *fault) {
    Data answer = {0};
    bool answered = match_ask(live->match, "tweaks", 0, &answer, fault);
    text_clear(tweaks);
    int at = 0;
    text_add(tweaks, data_read(&answer, &at).string);
    if (lost) text_add(lost, data_read(&answer, &at).string);
    data_free(&answer);
    return answered;
}

void live_adopt_sliders(Live *live) {
    Text in_force = {0};
    Fault unheard;
    if (live->tweaks.length > 0 && ask_tweaks(live, &in_force, &live->sources->notes, &unheard))
        text_copy(&live->tweaks, &in_force);
    text_free(&in_force);
}

// The fight drops a tweak once its file says something new or its entry is lost, and so does the list.
static bool catch_up_with_sliders(Live *live, Fault *fault) {
    Text in_force = {0};
    Fault unheard;
    bool agree = ask_tweaks(live, &in_force, NULL, fault) && text_equal(&in_force, &live->tweaks);
    LogEntry command = {.kind = ENTRY_TWEAKS, .text = text_string(&live->tweaks)};
    bool applied = agree || match_give(live->match, command, NULL, fault);
    if (!agree) ask_tweaks(live, &live->tweaks, applied ? &live->sources->notes : NULL, &unheard);
    text_free(&in_force);
    return applied;
}

bool live_catch_up(Live *live, Text *notice, Fault *fault) {
    bool has_files = catch_up_with_files(live, notice, fault);
    Fault of_files = *fault;
    bool has_sliders = catch_up_with_sliders(live, fault);
    if (!has_files) *fault = of_files;
    if (has_files) match_drop_later_edits(live->match);
    live_note_branch(live);
    live->epoch++;
    return has_files && has_sliders;
}

static void take_up_changes(Live *live, const char *if_none) {
    Text notice = {0};
    Fault fault = {0};
    if (!live_catch_up(live, &notice, &fault)) {
        live_report(live, &fault);
    } else if (notice.length > 0 || if_none) {
        live->has_fault = live->halted = false;
        live_announce(live, notice.length > 0 ? notice.bytes : if_none);
    }
    text_free(&notice);
}

bool live_is_worth_replaying(const Live *live) {
    return live->needs_restart && match_has_cues(live->match) && match_has_all_cues(live->match);
}

void live_poll(Live *live) {
    Fault fault;
    if (live->recorder && !recorder_keep_up(live->recorder, &fault)) stop_recording(live);
    if (live->sources && live->sources->told < live->sources->notes.length) live_announce(live, "warning\n");
    if (!watcher_poll(&live->watcher)) return;
    if (live->match && live_loops(live)) live_seek(live, live->loop_from);
    if (live->match && !live->needs_restart && !match_state(live->match)->over)
        take_up_changes(live, "reloaded: the files match the running code\n");
    else if (live->retake || live_is_worth_replaying(live))
        live->wants_replay = true;
    else
        live_restart(live, live->options.script.host.seed);
}

bool live_can_step(const Live *live) {
    return live->match && !live->halted && !match_state(live->match)->over;
}

void live_input(Live *live, const Input *input) {
    if (!live_can_step(live) || !match_stage(live->match)->wants_input) return;
    Tick last = match_last_tick(live->match);
    match_input(live->match, input);
    // Playing on from a rewind drops the edits that were to come, but they are still what the files say.
    if (match_last_tick(live->match) < last) take_up_changes(live, NULL);
}

void live_halt(Live *live, const Fault *fault) {
    live->halted = true;
    live->needs_restart = fault->in_script;
    live_report(live, fault);
}

bool live_step(Live *live) {
    if (!live_can_step(live)) return false;
    Fault fault;
    MatchStatus status = match_step(live->match, &fault);
    if (match_step_was_new(live->match))
        retake_note_step(live->match, &live->frame, &live->trace, live->recorder);
    if (live->timer.ticks >= TICKS_PER_SECOND / 2) {
        live->recent_timer = live->timer;
        live->timer = (PhaseTimer){0};
    }
    live->wants_pause |= status == MATCH_RUNNING && match_world(live->match)->tick == live->pause_at;
    if (status == MATCH_FAILED) live_halt(live, &fault);
    return status == MATCH_RUNNING;
}

void live_seek(Live *live, Tick tick) {
    if (!live->match) return;
    match_seek(live->match, tick);
    live_note_branch(live);
    live->epoch++;
    // The fault stays on show, and a fault in the script still needs its restart.
    live->halted = false;
}

void live_retry(Live *live) {
    if (live->halted) live->has_fault = live->halted = false;
}

void live_resume(Live *live) {
    live_retry(live);
    if (live->match && match_world(live->match)->tick < match_last_tick(live->match))
        take_up_changes(live, NULL);
}

void live_set_loop(Live *live, Tick from, Tick to) {
    live->loop_from = from;
    live->loop_to = to;
    live->ghosts_are_of_loop = false;
}
