#include "cli/starter.h"

#include <string.h>

#include "base/json.h"
#include "base/platform.h"

typedef struct {
    Text path, content;
} NewFile;

typedef LIST(NewFile) NewFiles;

static NewFile *add_file(NewFiles *files, const char *folder, const char *name) {
    LIST_PUSH(*files, (NewFile){0});
    text_format(&LIST_LAST(*files).path, "%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", name);
    return &LIST_LAST(*files);
}

static bool read_starter(const char *shipped, const char *folder, NewFiles *files, Fault *fault) {
    Text starter = {0};
    StringList paths = {0};
    text_format(&starter, "%s/lua/spar/internal/starter/", shipped);
    folder_list(starter.bytes, &paths);
    bool whole = paths.count > 0;
    for (int i = 0; i < paths.count; i++)
        whole &= file_read(paths.items[i],
                           &add_file(files, folder, paths.items[i] + starter.length)->content) == 0;
    if (!whole) fault_set(fault, starter.bytes, 0, "cannot read spar's starter project");
    strings_free(&paths);
    text_free(&starter);
    return whole;
}

// Points an editor's Lua language server at spar's annotations, and away from what scripts lack.
static void write_editor_settings(const char *shipped, Text *json) {
    Text library = {0};
    text_format(&library, "%s/lua", shipped);
    Data settings = {0};
    data_string(&settings, "runtime.version", "Lua 5.4");
    data_open(&settings, "runtime.builtin", DATA_RECORD);
    for (const char *const *name = (const char *const[]){"io", "os", "debug", NULL}; *name; name++)
        data_string(&settings, *name, "disable");
    data_close(&settings);
    data_strings(&settings, "workspace.library", &(StringList){&library.bytes, 1, 1});
    json_write_indented(&settings, json);
    data_free(&settings);
    text_free(&library);
}

static bool write_file(const NewFile *file, Fault *fault) {
    Text folder = {0};
    text_add_bytes(&folder, file->path.bytes, (size_t)(strrchr(file->path.bytes, '/') - file->path.bytes));
    bool made = folder_create(text_string(&folder), fault);
    text_free(&folder);
    return made &&
           file_write(file->path.bytes, text_string(&file->content), (size_t)file->content.length, fault);
}

static bool write_files(const NewFiles *files, Fault *fault) {
    for (int i = 0; i < files->count; i++)
        if (path_info(files->items[i].path.bytes).kind != PATH_MISSING)
            return fault_set(fault, files->items[i].path.bytes, 0, "already exists; nothing was written");
    for (int i = 0; i < files->count; i++)
        if (!write_file(&files->items[i], fault)) return false;
    return true;
}

bool starter_write(const char *shipped, const char *folder, StringList *written, Fault *fault) {
    NewFiles files = {0};
    write_editor_settings(shipped, &add_file(&files, folder, ".luarc.json")->content);
    bool done = read_starter(shipped, folder, &files, fault) && write_files(&files, fault);
    for (int i = 0; i < files.count; i++) {
        if (done) strings_add(written, files.items[i].path.bytes);
        text_free(&files.items[i].path);
        text_free(&files.items[i].content);
    }
    LIST_FREE(files);
    return done;
}
