#include "script/sandbox/blame.h"

#include <ctype.h>
#include <stdio.h>

#include "base/spelling.h"

enum { DEPTH_LIMIT = 1100 }; // frames to walk; enough for the copying of the deepest tables
enum { TRACE_LIMIT = 5 };    // lines of a trace

// False beyond the last level. A level that is not Lua code has line 0.
static bool place_at(lua_State *L, int level, Place *place) {
    lua_Debug frame;
    if (level >= DEPTH_LIMIT || !lua_getstack(L, level, &frame)) return false;
    lua_getinfo(L, "Sl", &frame);
    *place = (Place){frame.source + 1, frame.source[0] == '@' ? int_max(frame.currentline, 0) : 0};
    return true;
}

bool blame_find_designer(lua_State *L, Place *place) {
    const Project *project = sandbox_of(L)->host.project;
    for (int level = 0; place_at(L, level, place); level++)
        if (place->line > 0 && !project_is_library(project, place->file)) return true;
    return false;
}

Place blame_place(lua_State *L) {
    const Project *project = sandbox_of(L)->host.project;
    Place place;
    if (blame_find_designer(L, &place)) return place;
    for (int level = 0; place_at(L, level, &place); level++)
        if (place.line > 0 && !project_is_internal(project, place.file)) return place;
    return (Place){project->main, 1};
}

static void push_at_place(lua_State *L, const char *label, const char *format, va_list arguments) {
    Place place = blame_place(L);
    luaL_checkstack(L, 2, NULL);
    lua_pushfstring(L, "%s:%d: %s", place.file, place.line, label);
    lua_pushvfstring(L, format, arguments);
    lua_concat(L, 2);
}

void blame_raise(lua_State *L, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_at_place(L, "", format, arguments);
    va_end(arguments);
    lua_error(L);
    abort();
}

void blame_note(lua_State *L, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_at_place(L, "note: ", format, arguments);
    va_end(arguments);
    text_add_new_lines(&sandbox_of(L)->host.sources->notes, lua_tostring(L, -1));
    lua_pop(L, 1);
}

// Lua shortens a long path to "..." and its end.
static const char *known_file(const Sources *sources, const char *spelt, size_t length) {
    bool shortened = string_starts_with(spelt, "...") && length > 3;
    const char *tail = shortened ? spelt + 3 : spelt;
    size_t tail_length = shortened ? length - 3 : length;
    for (int i = 0; i < sources->all.count; i++) {
        const char *path = sources->all.items[i]->path;
        size_t path_length = strlen(path);
        if (sources->all.items[i]->error || path_length < tail_length) continue;
        if ((shortened || path_length == length) &&
            memcmp(path + path_length - tail_length, tail, tail_length) == 0)
            return path;
    }
    return NULL;
}

// Returns the message without its `file:line: `, or NULL if it does not start with one.
static const char *split_place(const Sources *sources, const char *message, Place *place) {
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        char *end = NULL;
        long line = isdigit((unsigned char)colon[1]) ? strtol(colon + 1, &end, 10) : 0;
        if (line < 1 || line > INT32_MAX || !string_starts_with(end, ": ")) continue;
        *place = (Place){known_file(sources, message, (size_t)(colon - message)), (int)line};
        if (place->file) return end + 2;
    }
    return NULL;
}

static bool same_place(Place a, Place b) {
    return a.line == b.line && strcmp(a.file, b.file) == 0;
}

// The designer's other lines that led here.
static void trace_calls(lua_State *L, Fault *fault) {
    const Project *project = sandbox_of(L)->host.project;
    Place last = {fault->file, fault->line}, place;
    Text trace = {0};
    for (int level = 0, shown = 0; shown < TRACE_LIMIT && place_at(L, level, &place); level++) {
        if (place.line == 0 || project_is_library(project, place.file) || same_place(place, last)) continue;
        // A field's own line stands in for that of the constructor round it, which a note already names.
        if (shown > 0 || strcmp(place.file, fault->file) != 0 || !strchr(fault->message, '\n'))
            text_format(&trace, "  from %s:%d\n", place.file, place.line);
        last = place;
        shown++;
    }
    string_copy(fault->trace, sizeof fault->trace, text_string(&trace));
    text_free(&trace);
}

// The innermost file that is running, but for spar's internal ones. Empty if there is none.
static const char *running_file(lua_State *L) {
    Place place;
    for (int level = 0; place_at(L, level, &place); level++)
        if (place.line > 0 && !project_is_internal(sandbox_of(L)->host.project, place.file))
            return place.file;
    return "";
}

// A shipped file may also fail by what another one got from the project, so then every remark counts. They
// join the first line, which is all that a sweep keeps.
static void add_remarks(lua_State *L, Fault *fault) {
    const Host *host = &sandbox_of(L)->host;
    const Source *running = sources_find(host->sources, running_file(L));
    Text remarks = {0}, message = {0};
    if (running) text_copy(&remarks, &running->remarks);
    bool takes_all = remarks.length == 0 && project_is_shipped(host->project, fault->file);
    for (int i = 0; takes_all && i < host->sources->all.count; i++)
        text_add_new_lines(&remarks, text_string(&host->sources->all.items[i]->remarks));
    size_t headline = strcspn(fault->message, "\n");
    text_add_bytes(&message, fault->message, headline);
    for (const char *line = text_string(&remarks); *line; line = string_next_line(line))
        text_format(&message, " (%.*s)", (int)strcspn(line, "\n"), line);
    text_add(&message, fault->message + headline);
    string_copy(fault->message, sizeof fault->message, text_string(&message));
    text_free(&remarks);
    text_free(&message);
}

void blame_message(lua_State *L, const char *message, Fault *fault) {
    const Host *host = &sandbox_of(L)->host;
    Place place, designer;
    const char *cause = split_place(host->sources, message, &place);
    if (!cause)
        place = blame_place(L);
    else if (project_is_library(host->project, place.file) && blame_find_designer(L, &designer))
        place = designer;
    fault_set(fault, place.file, place.line, "%s", cause ? cause : message);
    add_remarks(L, fault);
    sources_quote(host->sources, fault);
    trace_calls(L, fault);
}

// A NUL would end the message early.
static void blame_string(lua_State *thread, Fault *fault) {
    size_t length = 0;
    const char *string = lua_tolstring(thread, -1, &length);
    Text message = {0};
    text_add_without_nuls(&message, string,
                          length < 2 * sizeof fault->message ? length : 2 * sizeof fault->message);
    if (strstr(string, "nil value (global 'unpack')")) text_add(&message, "; did you mean 'table.unpack'?");
    blame_message(thread, text_string(&message), fault);
    text_free(&message);
}

void blame_failure(lua_State *thread, int status, Fault *fault) {
    const char *stop = sandbox_of(thread)->stop;
    char made_up[256];
    const char *message = made_up;
    if (*stop)
        message = stop;
    else if (status == LUA_ERRMEM)
        snprintf(made_up, sizeof made_up, OUT_OF_MEMORY, sandbox_of(thread)->host.megabytes);
    else if (lua_type(thread, -1) == LUA_TSTRING)
        message = NULL;
    else if (lua_type(thread, -1) == LUA_TNUMBER)
        snprintf(made_up, sizeof made_up, "error %.14g", lua_tonumber(thread, -1));
    else
        snprintf(made_up, sizeof made_up, "error was called with %s%s and no message",
                 lua_isnil(thread, -1) ? "" : "a ", luaL_typename(thread, -1));
    if (message)
        blame_message(thread, message, fault);
    else
        blame_string(thread, fault);
}

static int core_fail(lua_State *L) {
    blame_raise(L, "%s", luaL_checkstring(L, 1));
}

// Where a function was written; with no function, the line to blame now.
static int core_place(lua_State *L) {
    Place place = blame_place(L);
    lua_settop(L, 1);
    // A wrapper stands for the function that it holds, but has no lines of its own.
    bool is_wrapper = lua_iscfunction(L, 1) && lua_getupvalue(L, 1, 1);
    if (lua_isfunction(L, -1) && !lua_iscfunction(L, -1)) {
        lua_Debug function;
        lua_getinfo(L, ">S", &function);
        lua_pushstring(L, function.source + 1);
        lua_pushinteger(L, function.linedefined);
        lua_pushinteger(L, function.lastlinedefined);
        return is_wrapper ? 2 : 3;
    }
    lua_pushstring(L, place.file);
    lua_pushinteger(L, place.line);
    return 2;
}

// The line that a file is running, or nil.
static int core_line_in(lua_State *L) {
    const char *file = luaL_checkstring(L, 1);
    Place place;
    for (int level = 0; place_at(L, level, &place); level++) {
        if (place.line == 0 || strcmp(place.file, file) != 0) continue;
        lua_pushinteger(L, place.line);
        return 1;
    }
    return 0;
}

static int core_running_file(lua_State *L) {
    lua_pushstring(L, running_file(L));
    return 1;
}

// The key of a table nearest to a mistyped name, and whether it is close.
static int core_nearest(lua_State *L) {
    Spelling spelling = spelling_of(luaL_checkstring(L, 1));
    luaL_checktype(L, 2, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING) spelling_offer(&spelling, lua_tostring(L, -2));
    lua_pushstring(L, spelling.nearest);
    lua_pushboolean(L, spelling_is_close(&spelling));
    lua_pushinteger(L, spelling_edits(spelling.typed, spelling.nearest ? spelling.nearest : ""));
    return 3;
}

// The set of local names in sight of the line that read an undeclared global.
static int core_locals(lua_State *L) {
    lua_newtable(L);
    lua_Debug frame;
    for (int level = 0; level < DEPTH_LIMIT && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sf", &frame);
        bool by_designer =
            frame.source[0] == '@' && !project_is_internal(sandbox_of(L)->host.project, frame.source + 1);
        const char *name = NULL;
        for (int i = 1; by_designer && (name = lua_getlocal(L, &frame, i)) != NULL; i++)
            lua_setfield(L, 1, name);
        for (int i = 1; by_designer && (name = lua_getupvalue(L, 2, i)) != NULL; i++)
            lua_setfield(L, 1, name);
        lua_settop(L, 1);
    }
    return 1;
}

void blame_open(lua_State *L) {
    sandbox_extend_core(L, (const luaL_Reg[]){{"fail", core_fail},
                                              {"place", core_place},
                                              {"line_in", core_line_in},
                                              {"running_file", core_running_file},
                                              {"nearest", core_nearest},
                                              {"locals", core_locals},
                                              {NULL, NULL}});
}
