#include "workbench/commission.h"

#include "base/hash.h"
#include "workbench/edition.h"

enum { KIND_TEST, KIND_PLAYTEST };
const char *const COMMISSION_NAMES[] = {"test", "playtest", "profile", NULL};

static uint64_t fingerprint_edits(const Live *live) {
    return hash_string(hash_int(0, (int64_t)(live->watcher.changed_at * 1e6)), text_string(&live->tweaks));
}

static void add_setting(Commission *commission, Edition *edition, const char *path, const char *value) {
    Text setting = {0};
    text_format(&setting, "%s=%s", path, value);
    settings_add(&edition->settings, setting.bytes);
    text_add(&commission->line, " --set ");
    escape_shell(&commission->line, setting.bytes);
    text_free(&setting);
}

// Params are the scenario's own, and mean something else to any other. A playtest chooses its players.
static void add_settings(Commission *commission, Edition *edition, const Settings *settings,
                         bool with_params) {
    for (int i = 0; settings && i < settings->count; i++) {
        const char *path = settings->items[i].path;
        bool is_player = strcmp(path, "params.player") == 0 || strcmp(path, "params.stand_in") == 0;
        if (with_params ? !is_player : !string_starts_with(path, "params."))
            add_setting(commission, edition, path, settings->items[i].value);
    }
}

void commission_start(Commission *commission, int kind, const Live *live, const char *robot,
                      const char *hero) {
    if (!live->project || !live->program) return;
    const Project *project = live->project;
    const char *root = *project->root ? project->root : ".";
    const char *operand = kind == KIND_TEST ? root : *robot ? robot : project->main;
    Edition edition = {.project = *project};
    text_copy(&edition.tweaks, &live->tweaks);
    text_clear(&commission->line);
    text_format(&commission->line, "spar %s ", COMMISSION_NAMES[kind]);
    escape_shell(&commission->line, operand);
    add_settings(commission, &edition, live->options.script.settings, operand == project->main);
    if (kind == KIND_PLAYTEST && *robot && *hero)
        add_setting(commission, &edition, "params.hero", project_relative(project, hero));
    Text brief = {0};
    message_add_string(&brief, MESSAGE_COMMAND, COMMISSION_NAMES[kind]);
    message_add_string(&brief, MESSAGE_OPERAND, operand);
    edition_pack(&edition, &brief);
    errand_send(&commission->errand, live->program, &brief);
    commission->has_sliders = live->tweaks.length > 0;
    commission->edits = fingerprint_edits(live);
    text_free(&brief);
    edition_free(&edition);
}

// Tests end with their verdict, and the others begin with it.
static const char *find_verdict(const Errand *errand, int kind) {
    const char *line = text_string(&errand->said);
    while (kind == KIND_TEST && *string_next_line(line))
        line = string_next_line(line);
    return line;
}

void commission_poll(Commission *commission, int kind, Live *live) {
    Errand *errand = &commission->errand;
    if (!errand->child) return;
    errand_poll(errand, NULL, NULL);
    if (errand->child) return;
    const char *verdict = find_verdict(errand, kind);
    Text notice = {0};
    if (errand->state == ERRAND_FAILED)
        text_add(&notice, kind == KIND_TEST ? "not passed: " : "not finished: ");
    text_format(&notice, "spar %s has ended\n%.*s\n", COMMISSION_NAMES[kind], (int)strcspn(verdict, "\n"),
                verdict);
    live_announce(live, notice.bytes);
    text_free(&notice);
}

uint64_t commission_news(const Commission *commission, const Live *live) {
    return hash_int(fingerprint_edits(live), commission->errand.news);
}

void commission_describe(const Commission *commission, const Live *live, Data *data) {
    const Errand *errand = &commission->errand;
    Text said = {0};
    text_add_without_nuls(&said, text_string(&errand->said), (size_t)errand->said.length);
    data_string(data, "state", ERRAND_STATE_NAMES[errand->state]);
    data_string(data, "line", text_string(&commission->line));
    data_string(data, "activity", errand->headway.activity.text);
    data_integer(data, "done", errand->headway.done);
    data_integer(data, "total", errand->headway.total);
    data_string(data, "said", text_string(&said));
    data_flag(data, "has_sliders", commission->has_sliders);
    data_flag(data, "is_outdated",
              errand->state != ERRAND_UNSENT && commission->edits != fingerprint_edits(live));
    text_free(&said);
}

void commission_free(Commission *commission) {
    errand_free(&commission->errand);
    text_free(&commission->line);
}
