#include "workbench/keeping.h"

#include "base/platform.h"
#include "match/recording/verify.h"
#include "workbench/desktop.h"

// A line for each, after `opening`.
static void list_other_numbers(const Live *live, const char *opening, Text *lines) {
    const Settings *settings = live->options.script.settings;
    if (live->tweaks.length > 0) text_format(lines, "%sthe sliders that are not saved\n", opening);
    for (int i = 0; settings && i < settings->count; i++)
        if (!string_starts_with(settings->items[i].path, "params."))
            text_format(lines, "%s--set %s\n", opening, settings->items[i].path);
}

void live_keep_moment(Live *live, uint32_t agent) {
    if (!live->match) {
        live_announce(live, "not kept\nOnly a live fight can be kept as a test.\n");
        return;
    }
    Text folder = {0}, path = {0}, notice = {0}, question = {0};
    Data answer = {0};
    Fault fault;
    text_add(&question, "moment ");
    list_other_numbers(live, "", &question);
    bool kept = match_ask(live->match, question.bytes, agent, &answer, &fault);
    int at = 0;
    const char *file = data_read(&answer, &at).string;
    bool is_beside = data_read(&answer, &at).integer != 0;
    text_format(&folder, "%s%s", is_beside ? live->project->beside : live->project->root,
                is_beside ? "" : "tests/");
    desktop_name_file(text_string(&folder), match_stage(live->match)->name, match_world(live->match)->tick,
                      "_test.lua", &path);
    if (kept && folder_create(folder.bytes, &fault) && file_write(path.bytes, file, strlen(file), &fault))
        text_format(&notice, "kept as %s\nAdd an expectation, and run it with spar test.\n", path.bytes);
    else
        text_format(&notice, "not kept\n%s: %s\n", fault.file, fault.message);
    list_other_numbers(live, "It is without ", &notice);
    live_announce(live, notice.bytes);
    Text *const texts[] = {&answer.bytes, &folder, &path, &notice, &question};
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
}

static bool write_live_test(Live *live, const char *path, const char *shipped, Text *text, Text *notes,
                            Fault *fault) {
    const ScriptOptions *options = &live->options.script;
    if (match_stage(live->match)->is_test) return fault_set(fault, "", 0, "This is a test already.");
    if (!match_has_all_cues(live->match))
        return fault_set(fault, "", 0, "The fight has been so long that its first inputs are forgotten.");
    Log cues = {0};
    Frame now = {0};
    match_copy_cues(live->match, &cues);
    frame_capture(&now, live->match);
    Played played = {live->project, options->settings, match_world(live->match)->seed, &cues, &now};
    bool is_written = played_write_test(&played, path, shipped, options->host.watchdog, text, notes, fault);
    if (live->tweaks.length > 0) text_add(notes, "It has the numbers in the files: save the sliders too.\n");
    frame_free(&now);
    log_free(&cues);
    return is_written;
}

// A scenario outside lua/ can be required only from beside it.
static void choose_folder(const Project *project, Text *folder) {
    bool is_beside = *project->main && !string_starts_with(project_relative(project, project->main), "lua/");
    text_format(folder, "%s%s", is_beside ? project->beside : project->root, is_beside ? "" : "tests/");
}

void live_keep_fight(Live *live, Recording *recording) {
    if (!recording && !live->match) return;
    const Host *host = &live->options.script.host;
    const Project *project = recording ? host->project : live->project;
    Text folder = {0}, path = {0}, text = {0}, notes = {0}, notice = {0}, shipped = {0};
    Fault fault;
    text_format(&shipped, "%s.", project->shipped);
    choose_folder(project, &folder);
    desktop_name_file(
        text_string(&folder), recording ? recording->frame.scenario : match_stage(live->match)->name,
        recording ? recording->frame.tick : match_world(live->match)->tick, "_played_test.lua", &path);
    bool kept = folder_create(folder.bytes, &fault) &&
                (recording ? verify_write_test(recording, recording->next - 1, path.bytes, shipped.bytes,
                                               host->watchdog, &text, &notes, &fault)
                           : write_live_test(live, path.bytes, shipped.bytes, &text, &notes, &fault)) &&
                file_write(path.bytes, text.bytes, (size_t)text.length, &fault);
    if (kept) {
        text_format(&notice, "kept as %s\nDelete what you do not care about, and run it with spar test.\n%s",
                    path.bytes, text_string(&notes));
    } else {
        text_add(&notice, "not kept\n");
        fault_describe(&fault, &notice);
    }
    live_announce(live, notice.bytes);
    Text *const texts[] = {&folder, &path, &text, &notes, &notice, &shipped};
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
}
