// The calls by which panels read what has happened: notes, and lanes for the timeline.
#include "script/bindings/arguments.h"
#include "view/panels/api.h"

enum { DECISIONS_MOST = 1000 }; // in one answer
enum { LANES_MOST = 10000 };    // in one answer

static uint32_t check_id(lua_State *L, int index) {
    return (uint32_t)check_number(L, index, "the agent's id", 0, UINT32_MAX);
}

// Within the trace, or just past it.
static Tick check_tick(lua_State *L, int index, const Trace *trace) {
    return (Tick)clamp(check_number(L, index, "a tick", -INFINITY, INFINITY), (double)trace->first,
                       (double)trace_end(trace));
}

static void append_note(lua_State *L, const Notes *notes, int index) {
    sandbox_import(L, "json_reader");
    lua_pushstring(L, notes_json(notes, index));
    lua_call(L, 1, 1);
    panel_append(L);
}

// From before the present tick, latest first.
static void push_latest_notes(lua_State *L, NoteKind kind, uint32_t id, int wanted) {
    const Playback *playback = panel_ui(L)->playback;
    const Trace *trace = playback_trace(playback);
    lua_newtable(L);
    Tick latest = playback->shown.tick < trace_end(trace) ? playback->shown.tick : trace_end(trace) - 1;
    for (Tick tick = latest; tick >= trace->first && wanted > 0; tick--) {
        const Notes *notes = &trace_at(trace, tick)->notes;
        for (int i = notes->all.count - 1; i >= 0 && wanted > 0; i--) {
            if (notes->all.items[i].agent != id || notes->all.items[i].kind != kind) continue;
            append_note(L, notes, i);
            wanted--;
        }
    }
}

static int ui_decisions(lua_State *L) {
    uint32_t id = check_id(L, 1);
    push_latest_notes(L, NOTE_DECISION, id, (int)check_number(L, 2, "how many", 0, DECISIONS_MOST));
    return 1;
}

static int ui_brain(lua_State *L) {
    push_latest_notes(L, NOTE_BRAIN, check_id(L, 1), 1);
    lua_rawgeti(L, -1, 1);
    return 1;
}

// Each is only its tick, so that a script which prints all the time does not slow the window.
static int ui_marked(lua_State *L) {
    const Trace *trace = playback_trace(panel_ui(L)->playback);
    Tick from = check_tick(L, 1, trace), to = check_tick(L, 2, trace);
    lua_newtable(L);
    for (Tick tick = from; tick <= to && trace_at(trace, tick); tick++) {
        const Notes *notes = &trace_at(trace, tick)->notes;
        int i = 0;
        while (i < notes->all.count && notes->all.items[i].kind != NOTE_MARK)
            i++;
        if (i == notes->all.count) continue;
        lua_pushinteger(L, tick);
        panel_append(L);
    }
    return 1;
}

static int ui_marks(lua_State *L) {
    const Trace *trace = playback_trace(panel_ui(L)->playback);
    const Moment *moment = trace_at(trace, check_tick(L, 1, trace));
    lua_newtable(L);
    for (int i = 0; moment && i < moment->notes.all.count && lua_rawlen(L, -1) < DECISIONS_MOST; i++)
        if (moment->notes.all.items[i].kind == NOTE_MARK) append_note(L, &moment->notes, i);
    return 1;
}

static void push_member(lua_State *L, const Trace *trace, const Sample *sample) {
    const Painter *painter = sandbox_of(L)->owner;
    bool is_named = sample->robot >= 0 && sample->robot < trace->robots.count;
    lua_createtable(L, 0, 3);
    set_number(L, "id", sample->id);
    set_string(L, "robot", is_named ? trace->robots.items[sample->robot].name.text : "agent");
    panel_set_color(L, theme_team(painter->scene->theme, sample->team));
}

// Ids only ever go up, so whoever is new in a tick is at the end of its samples. One that has since become
// another robot, or changed its team, is given as it is now.
static int ui_cast(lua_State *L) {
    const Trace *trace = playback_trace(panel_ui(L)->playback);
    Tick from = check_tick(L, 1, trace), to = check_tick(L, 2, trace);
    const Moment *present = trace_at(trace, panel_ui(L)->playback->shown.tick);
    uint32_t highest = 0;
    lua_newtable(L);
    for (Tick tick = from; tick <= to && trace_at(trace, tick); tick++) {
        const Moment *moment = trace_at(trace, tick);
        int first = moment->samples.count;
        while (first > 0 && moment->samples.items[first - 1].id > highest)
            first--;
        for (int i = first; i < moment->samples.count && lua_rawlen(L, -1) < LANES_MOST; i++) {
            const Sample *now = moment_find(present, moment->samples.items[i].id);
            push_member(L, trace, now ? now : &moment->samples.items[i]);
            panel_append(L);
            highest = moment->samples.items[i].id;
        }
    }
    return 1;
}

static void add_span(lua_State *L, const Trace *trace, const Sample *sample, Tick from, Tick to) {
    lua_createtable(L, 0, 5);
    set_number(L, "from", (double)from);
    set_number(L, "to", (double)to);
    set_string(L, "phase", PHASE_NAMES[sample->phase]);
    panel_set_flag(L, "committed", sample->marks & MARK_COMMITTED);
    if (sample->action >= 0 && sample->action < trace->actions.count)
        set_string(L, "action", trace->actions.items[sample->action].text);
    panel_append(L);
}

static void push_spans(lua_State *L, const Trace *trace, uint32_t id, Tick from, Tick to) {
    const Sample *open = NULL;
    lua_newtable(L);
    for (Tick tick = from, since = from; tick <= to; tick++) {
        const Sample *sample = tick < to ? moment_find(trace_at(trace, tick), id) : NULL;
        if (sample && open && sample->phase == open->phase && sample->action == open->action) continue;
        if (open) add_span(L, trace, open, since, tick);
        open = sample;
        since = tick;
    }
}

static void add_mark(lua_State *L, const char *kind, Tick tick) {
    lua_createtable(L, 0, 2);
    set_string(L, "kind", kind);
    set_number(L, "tick", (double)tick);
    panel_append(L);
}

static void push_marks(lua_State *L, const Trace *trace, uint32_t id, Tick from, Tick to) {
    const Sample *before = NULL;
    lua_newtable(L);
    for (Tick tick = from; tick < to; tick++) {
        const Sample *sample = moment_find(trace_at(trace, tick), id);
        if (sample && sample->marks & MARK_STRUCK) add_mark(L, "struck", tick);
        if (sample && sample->marks & MARK_WAS_HIT) add_mark(L, "was_hit", tick);
        if (sample && sample->marks & MARK_AVOIDED) add_mark(L, "avoided", tick);
        if (before && !sample) add_mark(L, "gone", tick);
        before = sample;
    }
}

static int ui_lane(lua_State *L) {
    const Playback *playback = panel_ui(L)->playback;
    const Trace *trace = lua_toboolean(L, 4) ? &playback->live->ghosts : playback_trace(playback);
    uint32_t id = check_id(L, 1);
    Tick from = check_tick(L, 2, trace), to = check_tick(L, 3, trace);
    push_spans(L, trace, id, from, to);
    push_marks(L, trace, id, from, to);
    return 2;
}

static int ui_states(lua_State *L) {
    const Trace *trace = playback_trace(panel_ui(L)->playback);
    uint32_t id = check_id(L, 1);
    Tick from = check_tick(L, 2, trace), to = check_tick(L, 3, trace);
    lua_newtable(L);
    int open = -1;
    for (Tick tick = from, since = from; tick <= to; tick++) {
        const Sample *sample = tick < to ? moment_find(trace_at(trace, tick), id) : NULL;
        int state = sample ? sample->state : -1;
        if (state == open) continue;
        if (open >= 0) {
            lua_createtable(L, 0, 3);
            set_number(L, "from", (double)since);
            set_number(L, "to", (double)tick);
            set_string(L, "state", word_at(&trace->states, open));
            panel_append(L);
        }
        open = state;
        since = tick;
    }
    return 1;
}

const luaL_Reg PANEL_TRACE_CALLS[] = {
    {"decisions", ui_decisions}, {"cast", ui_cast},     {"lane", ui_lane},   {"brain", ui_brain},
    {"states", ui_states},       {"marked", ui_marked}, {"marks", ui_marks}, {NULL, NULL}};
