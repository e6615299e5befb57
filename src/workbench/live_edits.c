#include "workbench/live_edits.h"

#include "base/platform.h"
#include "workbench/desktop.h"
#include "workbench/writeback.h"

// A key without marks stands for the line that has them, too.
static void set_tweak(Text *tweaks, const char *key, const double *value) {
    Text changed = {0};
    for (const char *line = text_string(tweaks); key && *line; line = string_next_line(line))
        if (!string_starts_with(line, key) || !strchr("\t ", line[strlen(key)]))
            text_add_bytes(&changed, line, (size_t)(string_next_line(line) - line));
    if (key && value) {
        text_format(&changed, "%s\t", key);
        text_add_number(&changed, *value);
        text_add(&changed, "\n");
    }
    text_free(tweaks);
    *tweaks = changed;
}

void live_tweak(Live *live, const char *key, const double *value) {
    if (!live->match) return;
    if (live_loops(live)) live_seek(live, live->loop_from);
    Text before = {0}, notice = {0};
    Fault fault = {0};
    text_copy(&before, &live->tweaks);
    set_tweak(&live->tweaks, key, value);
    // A fault in a file is on show already, and does not keep a slider from working.
    if (!live_catch_up(live, &notice, &fault) && !live->has_fault) {
        text_clear(&notice);
        text_format(&notice, "not changed\n%s\n", fault.message);
        text_copy(&live->tweaks, &before);
        live_catch_up(live, &before, &fault);
    }
    if (notice.length > 0 && !live->has_fault) live_announce(live, notice.bytes);
    text_free(&before);
    text_free(&notice);
}

// Copies up to the next tab or newline, and returns what follows.
static const char *take_field(const char *line, char *out, size_t size) {
    size_t length = strcspn(line, "\t\n");
    string_copy(out, length < size ? length + 1 : size, line);
    return line + length + (line[length] != '\0');
}

static void ask_edits(Live *live, ValueEdits *edits) {
    Data answer = {0};
    Fault fault;
    match_ask(live->match, "edits", 0, &answer, &fault);
    for (int at = 0; at < answer.bytes.length;) {
        ValueEdit edit = {.seed = match_world(live->match)->seed, .tick = match_last_tick(live->match)};
        FieldPlace *place = &edit.place;
        edit.value = data_read(&answer, &at).number;
        string_copy(place->file, sizeof place->file, data_read(&answer, &at).string);
        place->name = name_from(data_read(&answer, &at).string);
        string_copy(place->path, sizeof place->path, data_read(&answer, &at).string);
        string_copy(place->key, sizeof place->key, data_read(&answer, &at).string);
        LIST_PUSH(*edits, edit);
    }
    data_free(&answer);
}

void live_describe_tweaks(const Live *live, Text *out) {
    for (const char *line = text_string(&live->tweaks); *line;) {
        char fields[6][256];
        for (int i = 0; i < COUNT_OF(fields); i++)
            line = take_field(line, fields[i], sizeof fields[i]);
        text_format(out, "not saved: %s.%s=%s\n", fields[2], fields[3], fields[5]);
    }
}

// At once, so that the notice of the reload does not push aside that of the writing.
static void take_up_written_files(Live *live) {
    Text unheard = {0};
    Fault fault;
    watcher_catch_up(&live->watcher);
    if (live_loops(live)) live_seek(live, live->loop_from);
    if (!live_catch_up(live, &unheard, &fault)) live_report(live, &fault);
    text_free(&unheard);
}

void live_save(Live *live) {
    if (!live->match) return;
    live_resume(live);
    Text report = {0}, notice = {0};
    ValueEdits edits = {0};
    ask_edits(live, &edits);
    bool saved = writeback_save(&live->options, &edits, &report);
    for (int i = 0; saved && i < edits.count; i++)
        set_tweak(&live->tweaks, edits.items[i].place.key, NULL);
    take_up_written_files(live);
    text_format(&notice, "%s\n%s",
                edits.count == 0 ? "no slider has been moved"
                : saved          ? "saved"
                                 : "not all saved",
                text_string(&report));
    live_announce(live, notice.bytes);
    LIST_FREE(edits);
    text_free(&report);
    text_free(&notice);
}

void live_drop(Live *live, const char *key) {
    if (!live->match) return;
    live_resume(live);
    Text question = {0}, bytes = {0}, notice = {0};
    Data answer = {0};
    Fault fault;
    text_format(&question, "without %s", key);
    bool dropped = match_ask(live->match, question.bytes, 0, &answer, &fault);
    int at = 0;
    const char *file = data_read(&answer, &at).string;
    text_add(&bytes, data_read(&answer, &at).string);
    if (dropped && bytes.length == 0) dropped = fault_set(&fault, file, 0, "it has no line for that number");
    dropped = dropped && writeback_replace(file, &sources_read(live->sources, file)->bytes, &bytes, &fault);
    if (dropped)
        text_format(&notice, "dropped from %s\n", file);
    else
        text_format(&notice, "not dropped\n%s: %s\n", fault.file, fault.message);
    if (dropped) take_up_written_files(live);
    live_announce(live, notice.bytes);
    Text *const texts[] = {&answer.bytes, &question, &bytes, &notice};
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
}
