#include "workbench/stand.h"

#include "base/platform.h"
#include "workbench/live_edits.h"

enum { MODULES_BYTES_MOST = 1 << 16 };
enum {
    SILENT_SECONDS_MOST = 600
}; // after which a game that has not closed its recording is taken to have crashed

#define MODULE_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-/"

static void read_head(Stand *stand, const char *key, const Text *value) {
    stand->is_of_game |= strcmp(key, "hosted") == 0;
    if (strcmp(key, "root") == 0) string_copy(stand->root, PATH_SIZE, text_string(value));
    if (strcmp(key, "shipped") == 0) string_copy(stand->shipped, PATH_SIZE, text_string(value));
}

// Only the name is taken from the recording, and never the text.
static void add_module(Stand *stand, const char *path) {
    const char *folder = string_starts_with(path, stand->shipped) ? stand->shipped : stand->root;
    if (!string_starts_with(path, folder) || !string_starts_with(path + strlen(folder), "lua/")) return;
    const char *name = path + strlen(folder) + strlen("lua/");
    size_t length = strspn(name, MODULE_CHARACTERS);
    if (strcmp(name + length, ".lua") != 0 || string_starts_with(name, "spar/") ||
        stand->modules.length > MODULES_BYTES_MOST)
        return;
    text_add(&stand->modules, "+");
    for (size_t i = 0; i < length; i++)
        text_add_bytes(&stand->modules, name[i] == '/' ? "." : name + i, 1);
}

static void read_new_chunks(Stand *stand, Recording *recording) {
    Text content = {0}, value = {0};
    for (; stand->chunks_seen < recording->chunks.count; stand->chunks_seen++) {
        const Chunk *chunk = &recording->chunks.items[stand->chunks_seen];
        bool is_head = stand->chunks_seen == 0;
        if ((!is_head && strcmp(chunk->kind, "FILE") != 0) || !chunks_read(recording->file, chunk, &content))
            continue;
        for (Wire wire = wire_over(&content); wire_left(&wire) > 0;) {
            char key[PATH_SIZE];
            wire_string(&wire, key, sizeof key);
            wire_text(&wire, &value);
            if (is_head)
                read_head(stand, key, &value);
            else
                add_module(stand, key);
        }
    }
    text_free(&content);
    text_free(&value);
}

static void pass_on_fault(void *context, const Fault *fault, int64_t seed) {
    (void)seed;
    Text notice = {0};
    text_add(&notice, "the sliders cannot read a file\n");
    fault_describe(fault, &notice);
    live_announce(((Stand *)context)->window, notice.bytes);
    text_free(&notice);
}

// A game mostly names its project from where it runs, which the recording cannot tell.
static void find_root(const Stand *stand, const Recording *recording, char *root) {
    const char *slash = strrchr(recording->path, '/');
    Text beside = {0};
    text_format(&beside, "%.*s%s", slash ? (int)(slash + 1 - recording->path) : 0, recording->path,
                stand->root);
    if (path_is_absolute(stand->root))
        string_copy(root, PATH_SIZE, stand->root);
    else if (!project_is_root(*root ? root : "."))
        string_copy(root, PATH_SIZE, text_string(&beside));
    text_free(&beside);
}

static void start(Stand *stand, const Recording *recording) {
    const Host *host = &stand->window->options.script.host;
    Project project = *host->project;
    find_root(stand, recording, project.root);
    Text main = {0};
    text_format(&main, "%slua/spar/internal/scenario/stand.lua", project.shipped);
    string_copy(project.main, PATH_SIZE, main.bytes);
    string_copy(project.beside, PATH_SIZE, project.root);
    text_free(&main);
    MatchOptions options = {.script.host = {.project = &project, .watchdog = host->watchdog, .seed = 1}};
    live_start(&stand->live, &options, NULL, (LiveListener){.on_fault = pass_on_fault, .context = stand});
}

static void load_modules(Stand *stand) {
    Text setting = {0};
    text_format(&setting, "params.modules=%s", stand->modules.bytes);
    live_choose(&stand->live, setting.bytes);
    text_free(&setting);
}

static bool is_running(const Recording *recording) {
    return !recording->finished && path_info(recording->path).age < SILENT_SECONDS_MOST;
}

void stand_follow(Stand *stand, Live *window, Recording *recording) {
    if (!stand->live.project && !(window->options.script.host.project && is_running(recording))) return;
    int known = stand->modules.length;
    stand->window = window;
    read_new_chunks(stand, recording);
    // A game with no project of its own has nowhere to read a number from.
    if (!stand->is_of_game || strcmp(stand->root, stand->shipped) == 0 || stand->modules.length == 0) return;
    if (!stand->live.project) start(stand, recording);
    if (stand->modules.length > known) load_modules(stand);
    live_poll(&stand->live);
    if (live_can_step(&stand->live) && match_world(stand->live.match)->tick == 0) {
        live_step(&stand->live);
        stand->live.epoch++;
    }
}

void stand_save(Stand *stand) {
    if (stand->live.tweaks.length == 0 || stand->tried_at == stand->live.epoch) return;
    live_save(&stand->live);
    stand->tried_at = stand->live.epoch;
    live_announce(stand->window, text_string(&stand->live.notice));
}

void stand_free(Stand *stand) {
    if (stand->live.project) live_stop(&stand->live);
    text_free(&stand->modules);
}
