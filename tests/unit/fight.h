// A live fight in a scratch folder, whose files a test writes and saves again.
#pragma once

#include "unit.h"

#include "base/json.h"

#include <stdio.h>
#include <unistd.h>

#include "workbench/keeping.h"
#include "workbench/live_edits.h"

typedef struct {
    char folder[PATH_SIZE];
    Project project;
    Live live;
    Text printed;
    const char *record_path;
    const char *shipped; // NULL for the checkout
    bool started;
} Fight;

static inline void fight_write(const Fight *fight, const char *name, const char *content) {
    Text path = {0};
    Fault fault;
    text_format(&path, "%s/%s", fight->folder, name);
    char *last_slash = strrchr(path.bytes, '/');
    *last_slash = '\0';
    assert_true(folder_create(path.bytes, &fault));
    *last_slash = '/';
    assert_true(file_write(path.bytes, content, strlen(content), &fault));
    text_free(&path);
}

// The watcher wants to see the same content twice.
static inline void fight_notice_saves(Fight *fight) {
    live_poll(&fight->live);
    live_poll(&fight->live);
}

static inline void fight_save(Fight *fight, const char *name, const char *content) {
    fight_write(fight, name, content);
    fight_notice_saves(fight);
}

// Polls as if the grace for a missing or empty file had passed.
static inline void fight_outwait_grace(Fight *fight) {
    live_poll(&fight->live);
    fight->live.watcher.changed_at -= SOURCES_GRACE_SECONDS;
    while (fight->live.watcher.is_alert)
        live_poll(&fight->live);
}

static inline void fight_remove(const Fight *fight, const char *name) {
    Text path = {0};
    text_format(&path, "%s/%s", fight->folder, name);
    assert_int_equal(remove(path.bytes), 0);
    text_free(&path);
}

static inline void fight_delete(Fight *fight, const char *name) {
    fight_remove(fight, name);
    fight_outwait_grace(fight);
}

static inline void fight_print(void *fight, const char *line, size_t length) {
    text_add_bytes(&((Fight *)fight)->printed, line, length);
}

static inline void fight_start(Fight *fight, const char *main_file, size_t history_budget) {
    fight_write(fight, "main.lua", main_file);
    Text path = {0};
    Fault fault;
    text_format(&path, "%s/main.lua", fight->folder);
    assert_true(project_for_file(&fight->project, path.bytes, fight->shipped ? fight->shipped : SPAR_SHIPPED,
                                 &fault));
    text_free(&path);
    Host host = {.project = &fight->project, .seed = 1, .print = fight_print, .context = fight};
    live_start(&fight->live, &(MatchOptions){.script.host = host, .history_budget = history_budget},
               fight->record_path, (LiveListener){0});
    fight->started = true;
}

static inline void fight_run(Fight *fight, int ticks) {
    for (int i = 0; i < ticks; i++)
        if (!live_step(&fight->live))
            fail_msg("%s:%d: %s", fight->live.fault.file, fight->live.fault.line, fight->live.fault.message);
}

static inline Tick fight_tick(const Fight *fight) {
    return match_world(fight->live.match)->tick;
}

static inline int fight_set_up(void **state) {
    Fight *fight = *state = memory_new(sizeof *fight);
    const char *temporary = getenv("TMPDIR");
    snprintf(fight->folder, sizeof fight->folder, "%s/spar-XXXXXX", temporary ? temporary : "/tmp");
    return mkdtemp(fight->folder) ? 0 : -1;
}

static inline int fight_tear_down(void **state) {
    Fight *fight = *state;
    StringList files = {0};
    folder_list(fight->folder, &files);
    // Each file, and then the folders above it as they become empty.
    for (int i = 0; i < files.count; i++)
        while (strlen(files.items[i]) > strlen(fight->folder) && remove(files.items[i]) == 0)
            *strrchr(files.items[i], '/') = '\0';
    strings_free(&files);
    rmdir(fight->folder);
    if (fight->started) live_stop(&fight->live);
    text_free(&fight->printed);
    free(fight);
    return 0;
}

#define FIGHT_TEST(name)                                                                                     \
    static void name##_body(Fight *fight);                                                                   \
    static void name(void **state) {                                                                         \
        name##_body(*state);                                                                                 \
    }                                                                                                        \
    static void name##_body(Fight *fight)

#define fight_test(name) cmocka_unit_test_setup_teardown(name, fight_set_up, fight_tear_down)

#define assert_contains(text, part)                                                                          \
    if (!strstr(text, part)) fail_msg("\"%s\" is not in \"%s\"", part, text)

// Replaces `json` with the fight's answer.
static inline void fight_ask(Fight *fight, const char *topic, uint32_t agent, Text *json) {
    Data answer = {0};
    Fault fault;
    if (!match_ask(fight->live.match, topic, agent, &answer, &fault)) fail_msg("%s", fault.message);
    text_clear(json);
    json_write(&answer, json);
    data_free(&answer);
}

// Presses F9. `path` and `written` get the file's.
static inline void fight_press_f9(Fight *fight, Text *path, Text *written) {
    live_keep_moment(&fight->live, 0);
    const char *notice = text_string(&fight->live.notice), *named = notice + strlen("kept as ");
    assert_contains(notice, "Add an expectation");
    text_clear(path);
    text_add_bytes(path, named, strcspn(named, "\n"));
    text_clear(written);
    assert_int_equal(file_read(path->bytes, written), 0);
}

// Presses F9, and opens the test with `ending` in place of its advice. Without one, the test ends after its
// script's first turn with the agents, before anybody has thought.
static inline Match *fight_open_moment(Fight *fight, Project *project, Sources *sources, const char *ending) {
    Text path = {0}, name = {0}, written = {0}, edited = {0};
    fight_press_f9(fight, &path, &written);
    text_format(&name, "%s at %.2f s", match_stage(fight->live.match)->name.text,
                seconds_from_ticks(fight_tick(fight)));
    const char *advice = strstr(written.bytes, "-- Wait for");
    text_format(&edited, "%.*s%s %s", (int)(advice - written.bytes), written.bytes, ending ? ending : "",
                advice);
    Fault fault;
    assert_true(file_write(path.bytes, edited.bytes, (size_t)edited.length, &fault));
    assert_true(project_for_file(project, path.bytes, SPAR_SHIPPED, &fault));
    MatchOptions options = {.script.host = {.project = project, .sources = sources},
                            .test = name.bytes,
                            .has_length = !ending,
                            .length = fight_tick(fight)};
    Match *kept = match_create(&options, &fault);
    if (!kept) fail_msg("%s: %s:%d: %s", name.bytes, fault.file, fault.line, fault.message);
    Text *texts[] = {&path, &name, &written, &edited};
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
    return kept;
}

// The same, and runs it to its end.
static inline Match *fight_keep_moment(Fight *fight, Project *project, Sources *sources, const char *ending) {
    Match *kept = fight_open_moment(fight, project, sources, ending);
    Fault fault;
    if (!match_run(kept, &fault)) fail_msg("%s:%d: %s", fault.file, fault.line, fault.message);
    return kept;
}
