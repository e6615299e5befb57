// The calls by which panels take the mouse and the keys, ask about the fight, and have things done to it.
#include <SDL_keyboard.h>

#include "script/bindings/arguments.h"
#include "script/sandbox/blame.h"
#include "view/panels/api.h"

enum { CLAIMS_MOST = 1000 };  // in one picture
enum { REQUESTS_MOST = 100 }; // in one picture

static int ui_claim(lua_State *L) {
    UiContext *ui = panel_ui(L);
    Vec2 corner = panel_check_position(L, 1), size = panel_check_position(L, 3);
    if (ui->claims.count < CLAIMS_MOST) LIST_PUSH(ui->claims, (Box){corner, vec_add(corner, size)});
    return 0;
}

static int ui_take_keys(lua_State *L) {
    panel_ui(L)->takes_keys = true;
    return 0;
}

static int ui_reserve(lua_State *L) {
    UiContext *ui = panel_ui(L);
    Vec2 room = panel_check_position(L, 1);
    ui->reserved = vec(greater(ui->reserved.x, room.x), greater(ui->reserved.y, room.y));
    return 0;
}

static int ui_run(lua_State *L) {
    UiContext *ui = panel_ui(L);
    Request request = {.name = name_from(check_name(L, 1, "the command"))};
    const char *text = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL;
    for (int index = text ? 3 : 2; request.count < COUNT_OF(request.numbers) && !lua_isnoneornil(L, index);
         index++)
        request.numbers[request.count++] =
            check_number(L, index, "a command's number", -AMOUNT_MOST, AMOUNT_MOST);
    if (ui->requests.count >= REQUESTS_MOST) blame_raise(L, "too many commands for one picture");
    if (text) text_add(&request.text, text);
    LIST_PUSH(ui->requests, request);
    return 0;
}

// Panels ask the same in every picture, so each topic's last answer is kept as a table.
static int ui_ask(lua_State *L) {
    int topic = check_choice(L, 1, "topic", UI_TOPIC_NAMES);
    uint32_t agent = (uint32_t)optional_number(L, 2, "the agent's id", 0, UINT32_MAX, 0);
    const Answer *answer = ui_answer(panel_ui(L), topic, agent, luaL_optstring(L, 3, NULL));
    push_slot(L, SLOT_ANSWERS + topic);
    if (!lua_istable(L, -1) || lua_rawgeti(L, -1, (lua_Integer)answer->question) == LUA_TNIL) {
        push_data(L, &answer->data);
        if (lua_getfield(L, -1, "answer") == LUA_TNIL) lua_newtable(L);
        lua_newtable(L);
        lua_pushvalue(L, -2);
        lua_rawseti(L, -2, (lua_Integer)answer->question);
        set_slot(L, SLOT_ANSWERS + topic);
    }
    return 1;
}

void panel_push_ui(lua_State *L) {
    static const luaL_Reg CALLS[] = {{"claim", ui_claim},     {"take_keys", ui_take_keys},
                                     {"reserve", ui_reserve}, {"run", ui_run},
                                     {"ask", ui_ask},         {NULL, NULL}};
    lua_newtable(L);
    sandbox_register(L, CALLS);
    sandbox_register(L, PANEL_TRACE_CALLS);
}

static void set_mouse(lua_State *L, const Camera *camera, const UiContext *ui, Vec2 mouse) {
    static const char *const BUTTONS[] = {NULL, "left", "middle", "right"};
    push_point(L, vec_scale(mouse, 1 / camera->scale));
    push_point(L, camera_to_world(camera, mouse));
    lua_setfield(L, -2, "world");
    panel_set_text(L, "button", ui->button < COUNT_OF(BUTTONS) ? BUTTONS[ui->button] : NULL);
    panel_set_flag(L, "pressed", ui->pressed);
    panel_set_flag(L, "released", ui->released);
    panel_set_flag(L, "shift", ui->shift);
    set_number(L, "wheel", ui->wheel);
    set_number(L, "swipe", ui->swipe / camera->scale);
    lua_setfield(L, -2, "mouse");
}

static void set_keys(lua_State *L, const UiContext *ui) {
    lua_newtable(L);
    for (int i = 0; i < ui->keystrokes.count; i++) {
        lua_newtable(L);
        set_string(L, ui->keystrokes.items[i].is_text ? "text" : "key", ui->keystrokes.items[i].words);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "typed");
    lua_newtable(L);
    for (int i = 0; i < ui->commands.count; i++)
        panel_set_flag(L, ui->commands.items[i], true);
    lua_setfield(L, -2, "commands");
}

// SDL does this only for Latin letters. Greek and Russian capitals lie 32 before their small letters.
static SDL_Keycode capital_of(SDL_Keycode key) {
    bool is_small = (key >= 0x3b1 && key <= 0x3c9 && key != 0x3c2) || (key >= 0x430 && key <= 0x44f);
    return is_small ? key - 32 : key;
}

static void set_key_labels(lua_State *L) {
    lua_newtable(L);
    for (SDL_Scancode place = SDL_SCANCODE_A; place <= SDL_SCANCODE_SLASH; place++)
        panel_set_text(L, SDL_GetScancodeName(place),
                       SDL_GetKeyName(capital_of(SDL_GetKeyFromScancode(place))));
    lua_setfield(L, -2, "key_labels");
}

static void set_ending(lua_State *L, const Replay *replay) {
    const Recording *recording = replay->recording;
    panel_set_flag(L, "is_at_end", replay->step + 1 >= recording->steps);
    panel_set_flag(L, "is_cut_off", !recording->finished);
    if (recording->has_failed) set_string(L, "failure", text_string(&recording->failure));
}

void panel_push_workbench(lua_State *L, const Scene *scene, const Status *status) {
    const Playback *playback = status->ui->playback;
    const Live *live = playback->live;
    lua_newtable(L);
    set_mouse(L, scene->camera, status->ui, status->mouse);
    set_keys(L, status->ui);
    set_key_labels(L);
    set_number(L, "first_tick", (double)playback_first_tick(playback));
    set_number(L, "last_tick", (double)playback_last_tick(playback));
    if (live->ghosts.moments.count > 0) set_number(L, "ghosts_until", (double)trace_end(&live->ghosts) - 1);
    if (live_loops(live)) {
        set_number(L, "loop_from", (double)live->loop_from);
        set_number(L, "loop_to", (double)live->loop_to);
    }
    uint32_t selected = status->selected ? status->selected : scene->frame->featured;
    if (selected && selected != NOBODY) set_number(L, "selected", selected);
    if (live->project) set_string(L, "scenario_file", live->project->main);
    panel_set_flag(L, "replay", playback->replay != NULL);
    panel_set_flag(L, "tunes_game", playback_tuned(playback) != live);
    if (playback->replay) set_ending(L, playback->replay);
    panel_set_flag(L, "page", status->ui->is_page);
    panel_set_flag(L, "touch", status->ui->is_touched);
    panel_set_flag(L, "recording", live->recorder != NULL);
    panel_set_flag(L, "unsaved", live->tweaks.length > 0);
    panel_set_flag(L, "runs_old_code", live->runs_old_code);
    panel_set_flag(L, "fix_replays", live_is_worth_replaying(live));
    if (live->retake) {
        set_number(L, "replayed_to", (double)match_world(live->retake->match)->tick);
        set_number(L, "replay_goal", (double)live->retake->goal);
    }
    set_string(L, "transcript", text_string(&live->transcript));
}
