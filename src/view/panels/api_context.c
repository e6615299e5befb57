// The calls by which panels take the mouse and the keys, ask about the fight, and have things done to it.
#include "script/bindings/arguments.h"
#include "script/sandbox/blame.h"
#include "view/panels/api.h"

enum { CLAIMS_MOST = 1000, REQUESTS_MOST = 100 };

Desk *panel_desk(lua_State *L) {
    const Painter *painter = sandbox_of(L)->owner;
    if (!painter->scene || !painter->desk)
        blame_raise(L, "the desk is only there while the window draws a panel");
    return painter->desk;
}

static int desk_claim(lua_State *L) {
    Desk *desk = panel_desk(L);
    Vec2 corner = panel_check_position(L, 1), size = panel_check_position(L, 3);
    if (desk->claims.count < CLAIMS_MOST) LIST_PUSH(desk->claims, (Box){corner, vec_add(corner, size)});
    return 0;
}

static int desk_take_keys(lua_State *L) {
    panel_desk(L)->takes_keys = true;
    return 0;
}

static int desk_reserve(lua_State *L) {
    Desk *desk = panel_desk(L);
    Vec2 room = panel_check_position(L, 1);
    desk->reserved = vec(greater(desk->reserved.x, room.x), greater(desk->reserved.y, room.y));
    return 0;
}

static int desk_run(lua_State *L) {
    Desk *desk = panel_desk(L);
    Request request = {.name = name_from(check_name(L, 1, "the command"))};
    const char *text = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL;
    for (int index = text ? 3 : 2; request.count < COUNT_OF(request.numbers) && !lua_isnoneornil(L, index);
         index++)
        request.numbers[request.count++] =
            check_number(L, index, "a command's number", -AMOUNT_MOST, AMOUNT_MOST);
    if (desk->requests.count >= REQUESTS_MOST) blame_raise(L, "too many commands for one picture");
    if (text) text_add(&request.text, text);
    LIST_PUSH(desk->requests, request);
    return 0;
}

void panel_push_json(lua_State *L, const char *json) {
    sandbox_import(L, "json_reader");
    lua_pushstring(L, json);
    lua_call(L, 1, 1);
}

static int desk_ask(lua_State *L) {
    int topic = check_choice(L, 1, "topic", DESK_TOPIC_NAMES);
    uint32_t agent = (uint32_t)optional_number(L, 2, "the agent's id", 0, UINT32_MAX, 0);
    panel_push_json(L, desk_answer(panel_desk(L), topic, agent, luaL_optstring(L, 3, NULL))->bytes);
    return 1;
}

void panel_push_desk(lua_State *L) {
    static const luaL_Reg CALLS[] = {{"claim", desk_claim},     {"take_keys", desk_take_keys},
                                     {"reserve", desk_reserve}, {"run", desk_run},
                                     {"ask", desk_ask},         {NULL, NULL}};
    lua_newtable(L);
    sandbox_register(L, CALLS);
    sandbox_register(L, PANEL_TRACE_CALLS);
}

static void set_mouse(lua_State *L, const Camera *camera, const Desk *desk, Vec2 mouse) {
    static const char *const BUTTONS[] = {NULL, "left", "middle", "right"};
    push_point(L, vec_scale(mouse, 1 / camera->scale));
    push_point(L, camera_to_world(camera, mouse));
    lua_setfield(L, -2, "world");
    panel_set_text(L, "button", desk->button < COUNT_OF(BUTTONS) ? BUTTONS[desk->button] : NULL);
    panel_set_flag(L, "pressed", desk->pressed);
    panel_set_flag(L, "released", desk->released);
    panel_set_flag(L, "shift", desk->shift);
    set_number(L, "wheel", desk->wheel);
    lua_setfield(L, -2, "mouse");
}

static void set_keys(lua_State *L, const Desk *desk) {
    lua_newtable(L);
    for (int i = 0; i < desk->keystrokes.count; i++) {
        lua_newtable(L);
        set_string(L, desk->keystrokes.items[i].is_text ? "text" : "key", desk->keystrokes.items[i].words);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "typed");
    lua_newtable(L);
    for (int i = 0; i < desk->commands.count; i++)
        panel_set_flag(L, desk->commands.items[i], true);
    lua_setfield(L, -2, "commands");
}

void panel_push_workbench(lua_State *L, const Scene *scene, const Status *status) {
    const Playback *playback = status->desk->playback;
    const Live *live = playback->live;
    lua_newtable(L);
    set_mouse(L, scene->camera, status->desk, status->mouse);
    set_keys(L, status->desk);
    set_number(L, "first_tick", (double)playback_first_tick(playback));
    set_number(L, "last_tick", (double)playback_last_tick(playback));
    if (live->ghosts.moments.count > 0) set_number(L, "ghosts_until", (double)trace_end(&live->ghosts) - 1);
    if (live_loops(live)) {
        set_number(L, "loop_from", (double)live->loop_from);
        set_number(L, "loop_to", (double)live->loop_to);
    }
    uint32_t selected = status->selected ? status->selected : scene->frame->featured;
    if (selected && selected != NOBODY) set_number(L, "selected", selected);
    panel_set_flag(L, "replay", playback->replay != NULL);
    panel_set_flag(L, "recording", live->recorder != NULL);
    panel_set_flag(L, "unsaved", live->tweaks.length > 0);
    set_string(L, "transcript", text_string(&live->transcript));
}
