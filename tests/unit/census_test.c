// The heat map and the curve keep their totals as they lose detail, and follow a rewind.
#include "fight.h"

#include "match/frame/frame.h"

static int heat_at(const Census *census, Vec2 at) {
    Vec2 cell = vec_scale(vec_sub(at, census->corner), 1 / census->cell);
    return census->infections[0][(int)cell.y * CENSUS_SIDE + (int)cell.x];
}

FIGHT_TEST(infections_far_apart_and_over_a_long_time_are_all_kept) {
    fight_start(fight,
                "local spar = require 'spar'\n"
                "local flu, bot = spar.pathogen { name = 'flu', range = 0 }, spar.robot { name = 'bot' }\n"
                "return spar.scenario { name = 's', script = function(world)\n"
                "  for _, x in ipairs { 0, 1, -5000, 9000 } do\n"
                "    world:spawn(bot, { x = x, y = x / 2 }):expose(flu, 1) world:wait(40) end\n"
                "end }",
                0);
    fight_run(fight, 160 * TICKS_PER_SECOND);
    const Census *census = &match_state(fight->live.match)->census;
    assert_int_equal(heat_at(census, vec(0, 0)), 2);
    assert_int_equal(heat_at(census, vec(-5000, -2500)), 1);
    assert_int_equal(heat_at(census, vec(9000, 4500)), 1);
    assert_in_range(census->samples, CENSUS_SAMPLES / 2, CENSUS_SAMPLES);
    for (int i = 0; i < census->samples; i++)
        assert_int_equal(census->infected[0][i], 1 + i * census_interval(census) / 2400);

    match_seek(fight->live.match, 100);
    Frame frame = {0};
    frame_capture(&frame, fight->live.match);
    assert_int_equal(heat_at(&frame.census, vec(0, 0)), 1);
    assert_true(frame.poses.items[0].infected && frame.pathogens.items[0].infected == 1);
    frame_free(&frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {fight_test(infections_far_apart_and_over_a_long_time_are_all_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
