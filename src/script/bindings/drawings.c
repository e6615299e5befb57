// The world's methods that draw. They check their arguments whether or not anybody watches, so that a fight
// fails in the same way with and without a window.
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/blame.h"
#include "sim/drawing_lifetime.h"

// What the scenario's script drew without saying for how long.
static const uint64_t SCRIPT_GROUP = 1;

static DrawingPoint check_place(lua_State *L, int index, const char *what) {
    const Handle *agent = class_test(L, index, &AGENT_CLASS);
    if (agent) return (DrawingPoint){.agent = agent->ref};
    if (!lua_istable(L, index) || lua_getfield(L, index, "x") == LUA_TNIL)
        refuse_value(L, index, what, "an agent, or a point such as { x = 1, y = 2 }");
    lua_getfield(L, index, "y");
    lua_pushliteral(L, "from");
    lua_rawget(L, index);
    int first = lua_gettop(L) - 2;
    DrawingPoint place = {optional_agent(L, first + 2, "from"), check_point(L, first)};
    lua_pop(L, 3);
    return place;
}

static void copy_text(lua_State *L, int index, Drawing *drawing) {
    if (!lua_isstring(L, index)) refuse_value(L, index, "the text", "a string or a number");
    string_copy(drawing->text, sizeof drawing->text, lua_tostring(L, index));
    if (lua_rawlen(L, index) >= sizeof drawing->text && script_of(L)->options.watched)
        blame_note(L, "a drawing shows only the first %d bytes of its text", DRAWING_TEXT_SIZE - 1);
    for (char *letter = drawing->text; *letter; letter++)
        if ((unsigned char)*letter < ' ') *letter = ' ';
}

static uint64_t check_group(lua_State *L, int index) {
    return hash_string(0, check_name(L, index, "the group"));
}

// A brain's drawing lasts until it thinks again, the script's until it draws again, and a hook's a second.
static void last_as_usual(lua_State *L, Drawing *drawing) {
    Script *script = script_of(L);
    if (script->thinker.id) {
        drawing->thinker = script->thinker;
    } else if (L == script->progress->thread) {
        if (script->progress->drew_until <= script->world->tick)
            drawings_erase_group(script->world, SCRIPT_GROUP);
        script->progress->drew_until = script->world->tick + 1;
        drawing->group = SCRIPT_GROUP;
    } else {
        drawing->ends = script->world->tick + TICKS_PER_SECOND;
    }
}

static int draw(lua_State *L, Drawing *drawing, int style_index) {
    static const char *const STYLE[] = {"color",    "filled", "seconds",  "group",
                                        "only_for", "tip",    "on_floor", NULL};
    World *world = world_of(L);
    int first = check_options(L, style_index, "style", STYLE);
    const Handle *tint = class_test(L, first, &AGENT_CLASS);
    if (tint) drawing->tint = tint->ref;
    if (!tint && !lua_isnil(L, first)) drawing->rgba = check_color(L, first, "color, unless it is an agent,");
    drawing->filled = lua_toboolean(L, first + 1);
    double seconds = lesser(optional_number(L, first + 2, "seconds", 0, INFINITY, INFINITY), SECONDS_MOST);
    Tick ticks = ticks_from_seconds(seconds);
    drawing->ends = world->tick + (ticks > 0 ? ticks : 1);
    if (!lua_isnil(L, first + 3)) drawing->group = check_group(L, first + 3);
    drawing->only_for = optional_agent(L, first + 4, "only_for");
    if (drawing->kind == DRAWING_CIRCLE && !lua_isnil(L, first + 5)) copy_text(L, first + 5, drawing);
    drawing->on_floor = lua_toboolean(L, first + 6);
    if (lua_isnil(L, first + 2) && lua_isnil(L, first + 3)) last_as_usual(L, drawing);
    if (script_of(L)->options.watched && !drawings_add(world, drawing))
        blame_note(L, "there can be %d drawings at once, so this one and others are left out", DRAWING_LIMIT);
    return 0;
}

static Drawing begin(lua_State *L, DrawingKind kind) {
    check_world(L);
    return (Drawing){.kind = kind, .from = check_place(L, 2, "the place")};
}

static int world_draw_line(lua_State *L) {
    Drawing line = begin(L, DRAWING_LINE);
    line.to = check_place(L, 3, "the other end");
    return draw(L, &line, 4);
}

static int world_draw_circle(lua_State *L) {
    Drawing circle = begin(L, DRAWING_CIRCLE);
    circle.amount = check_number(L, 3, "the radius", 0, WORLD_EXTENT);
    return draw(L, &circle, 4);
}

static int world_draw_label(lua_State *L) {
    Drawing label = begin(L, DRAWING_LABEL);
    copy_text(L, 3, &label);
    return draw(L, &label, 4);
}

static int world_draw_gauge(lua_State *L) {
    Drawing gauge = begin(L, DRAWING_GAUGE);
    copy_text(L, 3, &gauge);
    gauge.amount = check_number(L, 4, "the amount", 0, AMOUNT_MOST);
    gauge.limit = check_number(L, 5, "the limit", 0, AMOUNT_MOST);
    return draw(L, &gauge, 6);
}

static int world_draw_icon(lua_State *L) {
    static const char *const ICONS[] = {"sword", "pointer", NULL};
    Drawing icon = begin(L, DRAWING_ICON);
    string_copy(icon.text, sizeof icon.text, ICONS[check_choice(L, 3, "icon", ICONS)]);
    return draw(L, &icon, 4);
}

static int world_erase(lua_State *L) {
    World *world = check_world(L);
    drawings_erase_group(world, check_group(L, 2));
    return 0;
}

const Method DRAWING_METHODS[] = {
    {"draw_line", world_draw_line, 3},
    {"draw_circle", world_draw_circle, 3},
    {"draw_label", world_draw_label, 3},
    {"draw_gauge", world_draw_gauge, 5},
    {"draw_icon", world_draw_icon, 3},
    {"erase", world_erase, 1},
    {NULL, NULL, 0},
};
