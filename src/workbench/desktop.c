#include "workbench/desktop.h"

#include <ctype.h>
#include <string.h>

#include "base/platform.h"
#include "workbench/writeback.h"

// How an editor is told of a line. Without `before`, it follows the file's name and a colon.
typedef struct {
    const char *program;
    const char *flag;   // comes first
    const char *before; // the line's number, in an argument before the file
} Editor;

static const Editor EDITORS[] = {
    {"code", .flag = "--goto"}, {"codium", .flag = "--goto"}, {"cursor", .flag = "--goto"},
    {.program = "kate"},        {.program = "sublime_text"},  {.program = "zbstudio"},
    {.program = "zed"},         {"emacs", .before = "+"},     {"geany", .before = "+"},
    {"gedit", .before = "+"},   {"gvim", .before = "+"},      {"notepad++", .before = "-n"},
};

static const Editor *editor_named(const char *program) {
    const char *name = strrchr(program, '\\') ? strrchr(program, '\\') + 1 : program;
    for (int i = 0; i < COUNT_OF(EDITORS); i++)
        if (string_starts_with_caseless(name, EDITORS[i].program) &&
            strcspn(name, ".") == strlen(EDITORS[i].program))
            return &EDITORS[i];
    return NULL;
}

static bool show_line(const char *file, int line) {
    Text program = {0}, place = {0};
    const Editor *editor = process_find_editor(file, &program) ? editor_named(program.bytes) : NULL;
    text_format(&place, "%s%s%d", editor && editor->before ? editor->before : file,
                editor && editor->before ? "" : ":", line);
    const char *arguments[4] = {program.bytes, place.bytes};
    if (editor && editor->before) arguments[2] = file;
    if (editor && editor->flag) {
        arguments[1] = editor->flag;
        arguments[2] = place.bytes;
    }
    bool shown = editor && process_launch(arguments);
    text_free(&program);
    text_free(&place);
    return shown;
}

static void show(Live *live, const char *path, int line, const char *remark) {
    Text whole = {0}, notice = {0};
    if (path_resolve(path, &whole)) path = whole.bytes;
    bool shown = (line > 0 && show_line(path, line)) || process_show(path);
    text_format(&notice, "%s\n%s", shown ? "opening" : "no program was found to open this with", path);
    if (line > 0) text_format(&notice, ", line %d", line);
    text_format(&notice, "%s\n", remark);
    live_announce(live, notice.bytes);
    text_free(&whole);
    text_free(&notice);
}

void live_show_file(Live *live, const char *file, int line) {
    const Source *source = live->sources ? sources_find(live->sources, file) : NULL;
    if (!source || source->error || !string_ends_with(file, ".lua")) {
        live_announce(live, "not opened\nOnly a script of this fight can be edited.\n");
        return;
    }
    Text own = {0};
    Fault fault;
    text_format(&own, "%s%s", live->project->root, project_relative(live->project, file));
    if (!project_is_shipped(live->project, file) || line > 0)
        show(live, file, line, "");
    else if (path_info(own.bytes).kind == PATH_FILE ||
             writeback_replace(own.bytes, &(Text){0}, &source->bytes, &fault))
        show(live, own.bytes, 0, ", your own copy of spar's file");
    else
        live_report(live, &fault);
    text_free(&own);
}

void live_show_folder(Live *live) {
    const char *root = live->options.script.host.project->root;
    show(live, *root ? root : ".", 0, "");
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
