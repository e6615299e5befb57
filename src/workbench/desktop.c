#include "workbench/desktop.h"

#include <ctype.h>

#include "base/platform.h"
#include "workbench/writeback.h"

static void show(Live *live, const char *path, const char *remark) {
    Text whole = {0}, notice = {0};
    bool shown = process_show(path);
    text_format(&notice, "%s\n%s%s\n", shown ? "opening" : "no program was found to open this with",
                path_resolve(path, &whole) ? whole.bytes : path, remark);
    live_announce(live, notice.bytes);
    text_free(&whole);
    text_free(&notice);
}

void live_show_file(Live *live, const char *file) {
    const Source *source = live->sources ? sources_find(live->sources, file) : NULL;
    if (!source || source->error || !string_ends_with(file, ".lua")) {
        live_announce(live, "not opened\nOnly a script of this fight can be edited.\n");
        return;
    }
    Text own = {0};
    Fault fault;
    text_format(&own, "%s%s", live->project->root, project_relative(live->project, file));
    if (!project_is_shipped(live->project, file))
        show(live, file, "");
    else if (path_info(own.bytes).kind == PATH_FILE ||
             writeback_replace(own.bytes, &(Text){0}, &source->bytes, &fault))
        show(live, own.bytes, ", your own copy of spar's file");
    else
        live_report(live, &fault);
    text_free(&own);
}

void live_show_folder(Live *live) {
    const char *root = live->options.script.host.project->root;
    show(live, *root ? root : ".", "");
}

void desktop_name_file(const char *folder, Name scenario, Tick tick, const char *ending, Text *path) {
    scenario.text[32] = '\0';
    for (char *at = scenario.text; *at; at++)
        if (!isalnum((unsigned char)*at)) *at = '_';
    for (int number = 1; number == 1 || path_info(path->bytes).kind != PATH_MISSING; number++) {
        text_clear(path);
        text_format(path, "%s%s_%lld", folder, scenario.text, (long long)tick);
        if (number > 1) text_format(path, "_%d", number);
        text_add(path, ending);
    }
}
