#include "fight.h"

#include "base/maths.h"
#include "view/playback.h"
#include "view/render/canvas.h"

static const Color WHITE = {0xffffff, 1};

// Also wipes the canvas for the next shape.
static double painted_area(Canvas *canvas) {
    double area = 0;
    for (int i = 0; i < canvas->pixels.count; i++) {
        area += (canvas->pixels.items[i] & 0xffU) / 255.0;
        canvas->pixels.items[i] = 0;
    }
    return area;
}

// Without anti-aliasing, the area of so small a disc would jump by whole pixels as it moved.
TEST(shapes_cover_their_true_area_wherever_they_fall) {
    Canvas canvas = {0};
    canvas_resize(&canvas, 200, 200);
    for (int step = 0; step < 10; step++) {
        Vec2 at = vec(100 + step / 10.0, 100 + step / 7.0), heading = vec_from_degrees(step * 37);
        canvas_disc(&canvas, at, 2, WHITE);
        assert_near(painted_area(&canvas), MATHS_PI * 4, 0.45);
        canvas_sector(&canvas, at, 80, heading, 30 + step * 35, 0, WHITE);
        assert_near(painted_area(&canvas), MATHS_PI * 6400 * (30 + step * 35) / 360, 6);
        canvas_ring(&canvas, at, 50, 3, WHITE);
        assert_near(painted_area(&canvas), 2 * MATHS_PI * 50 * 3, 6);
        canvas_line(&canvas, at, vec_along(at, heading, 60), 4, WHITE);
        assert_near(painted_area(&canvas), 240 + MATHS_PI * 4, 3);
        canvas_triangle(&canvas, at, vec_add(at, vec(40, 0)), vec_add(at, vec(0, 30)), WHITE);
        assert_near(painted_area(&canvas), 600, 3);
        Vec2 dart[] = {at, vec_add(at, vec(80, 0)), vec_add(at, vec(20, 20)), vec_add(at, vec(0, 60))};
        canvas_polygon(&canvas, dart, COUNT_OF(dart), WHITE);
        // Its edges are hard, so the two that are straight may each be half a pixel out.
        assert_near(painted_area(&canvas), 800 + 600, (80 + 60) / 2.0);
        canvas_dot(&canvas, at, 2.5, WHITE, (Color){0});
        assert_near(painted_area(&canvas), MATHS_PI * 6.25, 0.6);
        canvas_box(&canvas, (Box){at, vec_add(at, vec(60.5, 20.25))}, step, WHITE);
        assert_near(painted_area(&canvas), 60.5 * 20.25 - (4 - MATHS_PI) * step * step, 2);
    }
    canvas_disc(&canvas, vec(-1e9, 0), 2e9, WHITE);
    assert_near(painted_area(&canvas), 200 * 200, 0);
    canvas_free(&canvas);
}

static const char WALKER[] = "local spar = require 'spar'\n"
                             "return spar.scenario { name = 'walk', script = function(world)\n"
                             "  world:spawn(spar.robot { name = 'walker' }):move_to(1000, 0)\n"
                             "end }";

FIGHT_TEST(motion_is_even_at_any_refresh_rate_and_speed) {
    const double rates[] = {24, 60, 75, 144, 240}, speeds[] = {1, 0.25};
    fight_start(fight, WALKER, 0);
    for (int i = 0; i < COUNT_OF(rates) * COUNT_OF(speeds); i++) {
        double rate = rates[i / 2], last = 0;
        Playback playback = {.live = &fight->live, .speed = speeds[i % 2], .epoch = -1};
        playback_advance(&playback, 0.2);
        for (int picture = 0; picture < 100; picture++) {
            playback_advance(&playback, 1 / rate);
            playback_show(&playback);
            double x = playback.shown.poses.items[0].at.x;
            if (picture > 0) assert_near(x - last, 3 * playback.speed / rate, 1e-9);
            last = x;
        }
        playback_free(&playback);
    }
}

static int count_shapes(const Frame *frame, ShapeKind kind) {
    int count = 0;
    for (int i = 0; i < frame->shapes.count; i++)
        count += frame->shapes.items[i].kind == kind;
    return count;
}

FIGHT_TEST(a_frame_shows_the_danger_box_then_the_hitbox_and_the_anchors) {
    fight_start(fight,
                "local spar = require 'spar'\n"
                "return spar.scenario { name = 'blow', script = function(world)\n"
                "  local bot = spar.robot { name = 'bot' }\n"
                "  local a, b = world:spawn(bot), world:spawn(bot, { x = 1 })\n"
                "  a:claim_anchor(b, { 0 })\n"
                "  a:act(spar.action { name = 'jab', startup = 0.2, climax = 0.1, hit = { reach = 1, damage "
                "= 5 } }, b)\n"
                "end }",
                0);
    Frame frame = {0};
    fight_run(fight, 6);
    frame_capture(&frame, fight->live.match);
    assert_near(frame_find(&frame, 1)->progress, 0.5, 1e-12);
    assert_true(count_shapes(&frame, SHAPE_DANGER_BOX) == 1 && count_shapes(&frame, SHAPE_HITBOX) == 0);
    assert_true(count_shapes(&frame, SHAPE_HELD_ANCHOR) == 1 && count_shapes(&frame, SHAPE_FREE_ANCHOR) == 5);
    fight_run(fight, 7);
    frame_capture(&frame, fight->live.match);
    assert_true(count_shapes(&frame, SHAPE_DANGER_BOX) == 0 && count_shapes(&frame, SHAPE_HITBOX) == 1);
    assert_true(LIST_LAST(frame.events).kind == EVENT_HIT && frame_find(&frame, 2)->health == 95);
    frame_free(&frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_cover_their_true_area_wherever_they_fall),
        fight_test(motion_is_even_at_any_refresh_rate_and_speed),
        fight_test(a_frame_shows_the_danger_box_then_the_hitbox_and_the_anchors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
