// How long what scripts draw stays in the frame.
#include "fight.h"

#include "match/frame/frame.h"

#define SCRIPT(code)                                                                                         \
    "local spar = require 'spar'\n"                                                                          \
    "return spar.scenario { name = 's', script = function(world)\n" code "\nworld:wait(99) end }"

// The texts of the frame's drawings, each followed by a space.
static void assert_drawn_after(Fight *fight, int ticks, const char *expected) {
    fight_run(fight, ticks);
    Frame frame = {0};
    Text texts = {0};
    frame_capture(&frame, fight->live.match);
    for (int i = 0; i < frame.drawings.count; i++)
        text_format(&texts, "%s ", frame.drawings.items[i].text);
    assert_string_equal(text_string(&texts), expected);
    text_free(&texts);
    frame_free(&frame);
}

FIGHT_TEST(a_brains_drawing_stays_until_it_thinks_again_or_dies) {
    fight_start(
        fight,
        SCRIPT("local brain = spar.brain { name = 'b', interval = 1e6, think = function(agent, w, why)"
               "  w:draw_label({ x = 0, y = 0 }, why) end }\n"
               "local a = world:spawn(spar.robot { name = 'r', brain = brain })\n"
               "world:step(10) a:move_to(0.01, 0) world:step(10) a:kill()"),
        0);
    assert_drawn_after(fight, 10, "spawn ");
    assert_drawn_after(fight, 10, "arrival ");
    assert_drawn_after(fight, 2, "");
}

FIGHT_TEST(the_scripts_stays_until_it_draws_again_and_others_as_they_say) {
    fight_start(
        fight,
        SCRIPT(
            "local at = { x = 0, y = 0 }\n"
            "world:draw_label(at, 'a') world:draw_label(at, 'b')\n"
            "world:draw_label(at, 'brief', { seconds = 0.1 }) world:draw_label(at, 'kept', { group = 'g' })\n"
            "world:step(10) world:draw_label(at, 'c') world:step(10) world:erase('g')"),
        0);
    assert_drawn_after(fight, 6, "a b brief kept ");
    assert_drawn_after(fight, 1, "a b kept ");
    assert_drawn_after(fight, 4, "kept c ");
    assert_drawn_after(fight, 10, "c ");
    match_seek(fight->live.match, 3);
    assert_drawn_after(fight, 0, "a b brief kept ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(a_brains_drawing_stays_until_it_thinks_again_or_dies),
        fight_test(the_scripts_stays_until_it_draws_again_and_others_as_they_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
