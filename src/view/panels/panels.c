#include "view/panels/panels.h"

#include <stdio.h>

#include "script/bindings/arguments.h"
#include "script/stdlib/libraries.h"
#include "view/panels/api.h"
#include "workbench/watcher.h"

enum { PANEL_LIMIT = 64 };

// One loading of the panels' files. A reload makes a new one, so a failed one leaves the last in place.
typedef struct {
    Sources sources;
    Sandbox *sandbox;
    Theme theme;
    int count;
    uint64_t failed; // a bit per panel
} Loading;

struct Panels {
    Host host;
    Project project, shipped_only;
    Painter painter;
    Watcher watcher;
    Loading *loading;
    Fault fault;
    bool has_fault;
};

static void push_entry(lua_State *L, const char *name) {
    sandbox_import(L, "panels");
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

static void read_theme(lua_State *L, Theme *theme) {
#define READ(name)                                                                                           \
    (lua_getfield(L, -1, #name), theme->name = panel_check_color(L, -1, "theme." #name), lua_pop(L, 1))
    READ(background), READ(floor), READ(grid), READ(wall), READ(wall_edge), READ(pit), READ(pit_mark);
    READ(marker), READ(outline), READ(shadow), READ(bright), READ(no_team), READ(health), READ(health_lost);
    READ(startup), READ(climax), READ(recovery), READ(stunned), READ(good), READ(bad);
    lua_getfield(L, -1, "pathogens");
    for (int i = 0; i < THEME_PATHOGENS; i++, lua_pop(L, 1)) {
        lua_geti(L, -1, i + 1);
        theme->pathogens[i] = panel_check_color(L, -1, "each of theme.pathogens");
    }
}

static int load_files(lua_State *L) {
    Loading *loading = lua_touserdata(L, 1);
    panel_push_draw(L);
    set_slot(L, SLOT_DRAW);
    panel_push_ui(L);
    set_slot(L, SLOT_UI);
    push_entry(L, "load");
    lua_call(L, 0, 2);
    loading->count = int_min((int)lua_tointeger(L, -2), PANEL_LIMIT);
    read_theme(L, &loading->theme);
    return 0;
}

static void unload(Loading *loading) {
    if (!loading) return;
    sandbox_destroy(loading->sandbox);
    sources_free(&loading->sources);
    LIST_FREE(loading->theme.teams);
    memory_free(loading);
}

static void report(Panels *panels) {
    Text text = {0};
    fault_describe(&panels->fault, &text);
    fputs(text.bytes, stderr);
    text_free(&text);
    panels->has_fault = true;
}

static bool load(Panels *panels, const Project *project) {
    Loading *loading = memory_new(sizeof *loading);
    watcher_follow(&panels->watcher, &loading->sources);
    Host host = panels->host;
    host.project = project;
    host.sources = &loading->sources;
    loading->sandbox = sandbox_create(&host, libraries_push_globals, &panels->painter, &panels->fault);
    bool loaded = loading->sandbox && sandbox_call(loading->sandbox, load_files, loading, &panels->fault);
    unload(loaded ? panels->loading : loading);
    if (loaded) panels->loading = loading;
    return loaded;
}

Panels *panels_create(const Host *host, Fonts *fonts, Fault *fault) {
    Panels *panels = memory_new(sizeof *panels);
    panels->host = (Host){.watchdog = host->watchdog, .print = host->print, .context = host->context};
    panels->painter.fonts = fonts;
    panels->project = panels->shipped_only = *host->project;
    string_copy(panels->shipped_only.root, PATH_SIZE, host->project->shipped);
    string_copy(panels->shipped_only.beside, PATH_SIZE, host->project->shipped);
    if (load(panels, &panels->project)) return panels;
    report(panels);
    *fault = panels->fault;
    if (load(panels, &panels->shipped_only)) return panels;
    panels_destroy(panels);
    return NULL;
}

void panels_destroy(Panels *panels) {
    if (!panels) return;
    unload(panels->loading);
    watcher_free(&panels->watcher);
    memory_free(panels);
}

void panels_poll(Panels *panels) {
    if (!watcher_poll(&panels->watcher)) return;
    panels->has_fault = false;
    if (!load(panels, &panels->project)) report(panels);
}

// Only the first fault is kept, so that one that comes with every frame is reported once.
static bool call(Panels *panels, lua_CFunction body, void *data) {
    Fault fault;
    if (sandbox_call(panels->loading->sandbox, body, data, &fault)) return true;
    if (panels->has_fault && fault.line == panels->fault.line && strcmp(fault.file, panels->fault.file) == 0)
        return false;
    panels->fault = fault;
    report(panels);
    return false;
}

typedef struct {
    Panels *panels;
    const Frame *frame;
    const Scene *scene;
    const Status *status;
    int panel;
} Picture;

static int choose_team_colors(lua_State *L) {
    const Picture *picture = lua_touserdata(L, 1);
    Theme *theme = &picture->panels->loading->theme;
    push_entry(L, "team_colors");
    lua_newtable(L);
    for (int i = 0; i < picture->frame->teams.count; i++) {
        lua_pushstring(L, picture->frame->teams.items[i].name.text);
        lua_rawseti(L, -2, i + 1);
    }
    lua_call(L, 1, 1);
    theme->teams.count = 0;
    for (int i = 0; i < picture->frame->teams.count; i++, lua_pop(L, 1)) {
        lua_geti(L, -1, i + 1);
        Color color = panel_check_color(L, -1, "a team's colour");
        LIST_PUSH(theme->teams, color);
    }
    return 0;
}

const Theme *panels_theme(Panels *panels, const Frame *frame) {
    call(panels, choose_team_colors, &(Picture){.panels = panels, .frame = frame});
    return &panels->loading->theme;
}

static int prepare_view(lua_State *L) {
    const Picture *picture = lua_touserdata(L, 1);
    panel_push_view(L, picture->scene, picture->status);
    set_slot(L, SLOT_VIEW);
    return 0;
}

static int draw_panel(lua_State *L) {
    const Picture *picture = lua_touserdata(L, 1);
    push_entry(L, "draw");
    lua_pushinteger(L, picture->panel + 1);
    push_slot(L, SLOT_DRAW);
    push_slot(L, SLOT_VIEW);
    if (picture->panels->has_fault) {
        panel_push_fault(L, &picture->panels->fault);
        lua_setfield(L, -2, "panel_fault");
    }
    push_slot(L, SLOT_UI);
    lua_call(L, 4, 0);
    return 0;
}

void panels_draw(Panels *panels, const Scene *scene, const Status *status) {
    Picture picture = {.panels = panels, .scene = scene, .status = status};
    if (!call(panels, prepare_view, &picture)) return;
    panels->painter.scene = scene;
    panels->painter.ui = status->ui;
    for (; picture.panel < panels->loading->count; picture.panel++) {
        uint64_t bit = (uint64_t)1 << (unsigned)picture.panel;
        panels->painter.opacity = 1;
        if (!(panels->loading->failed & bit) && !call(panels, draw_panel, &picture))
            panels->loading->failed |= bit;
    }
    panels->painter.scene = NULL;
}

// A call of an entry with a few strings, which gives a name or nil.
typedef struct {
    const char *entry;
    const char *const *words; // ends with NULL
    Name bound;
} KeyQuery;

static int look_up_key(lua_State *L) {
    KeyQuery *query = lua_touserdata(L, 1);
    int count = 0;
    push_entry(L, query->entry);
    while (query->words[count])
        lua_pushstring(L, query->words[count++]);
    lua_call(L, count, 1);
    query->bound = name_from(luaL_optstring(L, -1, ""));
    return 0;
}

Name panels_command(Panels *panels, const char *key, bool is_page) {
    KeyQuery query = {.entry = "command", .words = (const char *[]){key, is_page ? "page" : NULL, NULL}};
    call(panels, look_up_key, &query);
    return query.bound;
}

Name panels_button(Panels *panels, const Frame *frame, const char *device, const char *key) {
    KeyQuery query = {.entry = "button",
                      .words = (const char *[]){device, key, frame->keymap.text, frame->legend.text, NULL}};
    call(panels, look_up_key, &query);
    return query.bound;
}
