#include "maps.h"

#include "base/maths.h"
#include "base/platform.h"
#include "map/paths/path.h"
#include "map/walls.h"

// 20 tiles a side, of 10 pixels each.
static Map *read_walls(const Text *objects) {
    Text text = {0};
    Fault fault;
    text_format(&text,
                "<map width='20' height='20' tilewidth='10' tileheight='10'>"
                "<objectgroup name='walls'>%s</objectgroup></map>",
                objects->bytes);
    Map *map = read_named("m.tmx", text.bytes, &fault);
    assert_non_null(map);
    text_free(&text);
    return map;
}

// From the middle of a rectangle, or of a circle as wide as it, to how far outside it is. Inside is negative.
static double distance_outside(Vec2 point, Vec2 half, bool round) {
    if (round) return vec_length(point) - half.x;
    Vec2 beyond = vec(fabs(point.x) - half.x, fabs(point.y) - half.y);
    return beyond.x > 0 && beyond.y > 0 ? vec_length(beyond) : greater(beyond.x, beyond.y);
}

TEST(a_turned_shape_is_followed_to_within_a_quarter_of_a_tile_however_thin) {
    Random random = random_stream(10, 0);
    for (int round = 0; round < 40; round++) {
        Vec2 at = random_point(&random, 9, 11), size = random_point(&random, 0.01, 6);
        size.y = round % 4 == 0 ? size.x : round % 4 == 1 ? size.y / 50 : size.y;
        double degrees = random_between(&random, 0, 360);
        Text object = {0};
        text_format(&object, "<object x='%f' y='%f' width='%f' height='%f' rotation='%f'>%s</object>",
                    at.x * 10, at.y * 10, size.x * 10, size.y * 10, degrees,
                    round % 4 == 0 ? "<ellipse/>" : "");
        Map *map = read_walls(&object);
        for (int i = 0; i < 2000; i++) {
            Vec2 own = random_point(&random, -1, 7), half = vec_scale(size, 0.5);
            Vec2 point = vec_add(at, vec_rotate(own, vec_from_degrees(degrees)));
            if (point.x < 1 || point.y < 1 || point.x > 19 || point.y > 19) continue;
            double outside = distance_outside(vec_sub(own, half), half, round % 4 == 0);
            if (fabs(outside) > 0.25) assert_int_equal(map_cell_under(map, point) == CELL_WALL, outside < 0);
            if (outside < 0.01) assert_false(walls_fit(map, point, 0.25));
        }
        map_destroy(map);
        text_free(&object);
    }
}

TEST(a_line_at_any_angle_lets_neither_sight_nor_the_smallest_body_through) {
    PathFinder finder = {0};
    Path path = {0};
    for (int degrees = 0; degrees < 180; degrees += 5) {
        Vec2 along = vec_from_degrees(degrees), middle = vec(10, 10);
        Text object = {0};
        text_format(&object, "<object x='100' y='100'><polyline points='%f,%f %f,%f'/></object>",
                    along.x * 200, along.y * 200, along.x * -200, along.y * -200);
        Map *map = read_walls(&object);
        Vec2 here = vec_add(middle, vec_right(along)), there = vec_sub(middle, vec_right(along));
        assert_false(path_find(&finder, map, here, there, 0.01, &path));
        for (int step = -80; step <= 80; step++)
            assert_false(walls_can_see(map, here, vec_along(there, along, step / 16.0)));
        map_destroy(map);
        text_free(&object);
    }
    path_finder_free(&finder);
    LIST_FREE(path);
}

TEST(a_slanted_gap_lets_through_a_body_that_is_fifteen_centimetres_narrower) {
    Random random = random_stream(12, 0);
    PathFinder finder = {0};
    Path path = {0};
    for (int round = 0; round < 30; round++) {
        Vec2 middle = random_point(&random, 9, 11), along = vec_from_degrees(random_between(&random, 0, 180));
        double radius = random_between(&random, 0.2, 0.8), half = radius + (round % 3 == 0 ? -0.075 : 0.075);
        Text objects = {0};
        for (int side = -1; side <= 1; side += 2) {
            text_add(&objects, "<object x='0' y='0'><polygon points='");
            for (int corner = 0; corner < 4; corner++) {
                Vec2 own = vec(corner % 3 == 0 ? -1 : 1, side * (corner < 2 ? half : 30));
                Vec2 at = vec_add(middle, vec_rotate(own, along));
                text_format(&objects, "%f,%f ", at.x * 10, at.y * 10);
            }
            text_add(&objects, "'/></object>");
        }
        Map *map = read_walls(&objects);
        bool found = path_find(&finder, map, vec_along(middle, vec_rotate(along, vec(1, 0.5)), -4),
                               vec_along(middle, along, 4), radius, &path);
        assert_int_equal(found, half > radius);
        map_destroy(map);
        text_free(&objects);
    }
    path_finder_free(&finder);
    LIST_FREE(path);
}

// On a map too large for the finest cells.
TEST(no_wall_is_too_small_to_be_there) {
    Random random = random_stream(11, 0);
    Text text = {0};
    Vec2 places[200];
    text_add(&text, "<map width='600' height='3' tilewidth='16' tileheight='16'><objectgroup name='walls'>");
    for (int i = 0; i < COUNT_OF(places); i++) {
        Vec2 at =
            vec(i * 48 + (int)random_up_to(&random, 15), i % 4 == 0 ? 0 : (int)random_up_to(&random, 45));
        Vec2 size = vec(i % 3 == 0 ? 16 : 1, 1 + i % 2);
        text_format(&text, "<object x='%g' y='%g' width='%g' height='%g'/>", at.x, at.y, size.x, size.y);
        places[i] = vec_scale(vec_along(at, size, 0.5), 1.0 / 16);
    }
    text_add(&text, "</objectgroup></map>");
    Map *map = read_named("m.tmx", text.bytes, &(Fault){0});
    assert_int_equal(map->detail, 4);
    for (int i = 0; i < COUNT_OF(places); i++) {
        Vec2 at = map_to_cells(map, places[i]);
        int walls = 0;
        for (int y = int_floor(at.y) - 1; y <= int_floor(at.y) + 1; y++)
            for (int x = int_floor(at.x) - 1; x <= int_floor(at.x) + 1; x++)
                walls += map_holds(map, x, y) && map_cell(map, x, y) == CELL_WALL;
        assert_true(walls > 0);
    }
    map_destroy(map);
    text_free(&text);
}

static const char *const FILES[] = {"yard.tmx", "parts/blocks.tsx", "parts/hedges.tsj", "parts/crate.tx",
                                    "parts/bench.tj"};

static const Text *fetch(void *files, const char *path, const char **cause) {
    *cause = "no such file";
    for (int i = 0; i < COUNT_OF(FILES); i++)
        if (strcmp(FILES[i], path) == 0) return (const Text *)files + i;
    return NULL;
}

// Cuts it short, changes a byte, or puts something extreme in place of a digit.
static void damage(Random *random, const Text *whole, Text *out) {
    static const char *const EXTREMES[] = {"0",          "-1", "1e9", "1e-320", "1e999",
                                           "4294967295", "",   "0.5", "-99999"};
    int at = (int)random_up_to(random, (uint64_t)whole->length - 1), kind = (int)random_up_to(random, 7);
    if (kind > 1) at += (int)strcspn(whole->bytes + at, "123456789");
    text_clear(out);
    text_add_bytes(out, whole->bytes, (size_t)at);
    if (kind == 1) text_format(out, "%c", (int)random_up_to(random, 255));
    if (kind > 1) text_add(out, EXTREMES[random_up_to(random, COUNT_OF(EXTREMES) - 1)]);
    if (kind > 0 && at < whole->length) text_add(out, whole->bytes + at + 1);
}

TEST(a_damaged_file_is_read_or_refused_with_a_place) {
    enum { ROUNDS = 400 };
    Text files[COUNT_OF(FILES)] = {{0}}, path = {0}, whole = {0};
    for (int i = 0; i < COUNT_OF(FILES); i++, text_clear(&path)) {
        text_format(&path, "%s/tests/maps/tiled/%s", SPAR_SHIPPED, FILES[i]);
        assert_int_equal(file_read(path.bytes, &files[i]), 0);
    }
    Random random = random_stream(11, 0);
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Text *victim = &files[round % 2 ? 0 : round / 2 % COUNT_OF(FILES)];
        text_copy(&whole, victim);
        damage(&random, &whole, victim);
        Fault fault;
        Map *map = map_read(FILES[0], &files[0], &(MapOptions){.fetch = fetch, .context = files}, &fault);
        if (!map) assert_true(*fault.file && fault.line > 0 && *fault.message);
        refused += !map;
        map_destroy(map);
        text_copy(victim, &whole);
    }
    assert_in_range(refused, ROUNDS / 10, ROUNDS - ROUNDS / 10);
    for (int i = 0; i < COUNT_OF(FILES); i++)
        text_free(&files[i]);
    text_free(&path);
    text_free(&whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slanted_gap_lets_through_a_body_that_is_fifteen_centimetres_narrower),
        cmocka_unit_test(no_wall_is_too_small_to_be_there),
        cmocka_unit_test(a_turned_shape_is_followed_to_within_a_quarter_of_a_tile_however_thin),
        cmocka_unit_test(a_line_at_any_angle_lets_neither_sight_nor_the_smallest_body_through),
        cmocka_unit_test(a_damaged_file_is_read_or_refused_with_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
