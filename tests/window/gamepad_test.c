// A virtual gamepad exists only within its own process, so this test opens the window itself.
#include "../unit/fight.h"

#include <SDL.h>

#include "view/window.h"

static const char ARENA[] =
    "local spar = require 'spar'\n"
    "return spar.scenario { name = 'pad', script = function(world)\n"
    "  local hero = world:spawn(require 'robots.hero', { team = 'blue' })\n"
    "  world:on('action', function(event) print(event.action) end)\n"
    "  world:wait_until(function() return hero.x > 1 and hero.y == 0 end) print 'went right'\n"
    "  world:wait_until(function() return hero.y < -1 end) print 'went up'\n"
    "  world:wait_until(function() return hero.height > 0 end) print 'jumped'\n"
    "end }";

static const char RANGE[] =
    "local spar = require 'spar'\n"
    "local function fire(agent) print(('faces %.0f'):format(agent.facing)) end\n"
    "local brain = require('spar.controls').brain { name = 'gun', twin_stick = true,\n"
    "  buttons = { { name = 'fire', keys = { 'pad righttrigger' }, call = fire } } }\n"
    "return spar.scenario { name = 'pad', script = function(world)\n"
    "  world:spawn(spar.robot { name = 'gunner', brain = brain })\n"
    "  world:wait_until(function() return world.input.pointer end) print 'pointing'\n"
    "  world:wait_until(function() return not world.input.pointer end) print 'no pointer'\n"
    "end }";

static void wait_for(Fight *fight, Window *window, const char *text) {
    double deadline = clock_seconds() + 60;
    while (!strstr(text_string(&fight->printed), text) && clock_seconds() < deadline)
        assert_true(window_advance(window));
    assert_contains(text_string(&fight->printed), text);
}

static void run_for(Fight *fight, Window *window, Tick ticks) {
    for (Tick end = fight_tick(fight) + ticks; fight_tick(fight) < end;)
        assert_true(window_advance(window) && !fight->live.halted);
}

static void tap(Fight *fight, Window *window, SDL_Joystick *pad, SDL_GameControllerButton button,
                const char *effect) {
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    wait_for(fight, window, effect);
    SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
    run_for(fight, window, 75);
}

static Window *open_with_pad(Fight *fight, const char *scenario, SDL_Joystick **pad) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Fault fault;
    Window *window = window_open(&fault);
    assert_non_null(window);
    fight_start(fight, scenario, 0);
    assert_true(window_show(window, &fight->live, NULL, 4, &fault));
    *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                      SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_non_null(*pad);
    run_for(fight, window, 20);
    return window;
}

FIGHT_TEST(the_right_stick_aims_and_a_trigger_is_pressed_once_for_each_pull) {
    SDL_Joystick *pad = NULL;
    Window *window = open_with_pad(fight, RANGE, &pad);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 100, .y = 100}});
    wait_for(fight, window, "pointing");
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MAX);
    wait_for(fight, window, "no pointer");
    // A virtual trigger runs over the whole of an axis, so 0 is half a pull.
    static const Sint16 PULLS[] = {-8000, 30000, 20000, -8000, 30000, SDL_JOYSTICK_AXIS_MIN, 30000};
    for (int i = 0; i < COUNT_OF(PULLS); i++) {
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, PULLS[i]);
        assert_true(window_advance(window));
        run_for(fight, window, 3);
    }
    assert_string_equal(fight->printed.bytes, "pointing\nno pointer\nfaces 90\nfaces 90\n");
    SDL_JoystickClose(pad);
    window_close(window);
}

FIGHT_TEST(the_hero_is_played_by_gamepad_and_the_fight_rewinds_with_its_input) {
    SDL_Joystick *pad = NULL;
    Window *window = open_with_pad(fight, ARENA, &pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    wait_for(fight, window, "went right");
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 2000);
    tap(fight, window, pad, SDL_CONTROLLER_BUTTON_DPAD_UP, "went up");
    assert_near(vec_length(match_world(fight->live.match)->discs.items[0].velocity), 0, 0);
    tap(fight, window, pad, SDL_CONTROLLER_BUTTON_X, "light");
    tap(fight, window, pad, SDL_CONTROLLER_BUTTON_Y, "heavy");
    tap(fight, window, pad, SDL_CONTROLLER_BUTTON_B, "roll");
    tap(fight, window, pad, SDL_CONTROLLER_BUTTON_A, "jumped");

    Tick end = fight_tick(fight);
    uint64_t played = match_hash(fight->live.match);
    match_seek(fight->live.match, 0);
    fight_run(fight, (int)end);
    assert_true(match_hash(fight->live.match) == played);
    SDL_JoystickClose(pad);
    window_close(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(the_right_stick_aims_and_a_trigger_is_pressed_once_for_each_pull),
        fight_test(the_hero_is_played_by_gamepad_and_the_fight_rewinds_with_its_input)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
