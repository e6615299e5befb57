#include "maps.h"

#include "map/paths/cache.h"
#include "map/paths/path.h"
#include "map/walls.h"

static bool relax(const Map *map, double *lengths, int x, int y) {
    bool changed = false;
    for (int step = 0; step < 9; step++) {
        int dx = step % 3 - 1, dy = step / 3 - 1;
        if (map_cell(map, x + dx, y + dy) || map_cell(map, x + dx, y) || map_cell(map, x, y + dy)) continue;
        double length = lengths[(y + dy) * SIDE + x + dx] + sqrt(dx * dx + dy * dy);
        changed |= length < lengths[y * SIDE + x];
        lengths[y * SIDE + x] = lesser(lengths[y * SIDE + x], length);
    }
    return changed;
}

// Bellman and Ford's method, over eight neighbours with no corner cut.
static void grid_lengths(const Map *map, int start, double *lengths) {
    for (int i = 0; i < SIDE * SIDE; i++)
        lengths[i] = i == start ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < SIDE * SIDE; i++)
            changed |= map->cells[i] == CELL_FLOOR && relax(map, lengths, i % SIDE, i / SIDE);
    }
}

static double checked_length(const Map *map, const Path *path, double radius) {
    double length = 0;
    for (int i = 1; i < path->count; i++) {
        assert_true(clearance_along(map, path->items[i - 1], path->items[i]) > radius - 1e-6);
        length += vec_distance(path->items[i - 1], path->items[i]);
    }
    return length;
}

static Vec2 centre_of(int cell) {
    int row = cell / SIDE;
    return vec(cell % SIDE + 0.5, row + 0.5);
}

TEST(a_path_exists_when_the_grid_has_one_and_is_no_longer) {
    Random random = random_stream(4, 0);
    PathFinder finder = {0};
    Path path = {0};
    int found = 0, sealed = 0;
    for (int round = 0; round < 600; round++) {
        Map *map = random_map(&random, SIDE, 0.3);
        int from = (int)random_up_to(&random, SIDE * SIDE - 1),
            to = (int)random_up_to(&random, SIDE * SIDE - 1);
        double lengths[SIDE * SIDE];
        grid_lengths(map, from, lengths);
        if (map->cells[from] == CELL_FLOOR && map->cells[to] == CELL_FLOOR) {
            bool exists = path_find(&finder, map, centre_of(from), centre_of(to), 0.4, &path);
            assert_int_equal(exists, isfinite(lengths[to]) != 0);
            if (exists) assert_true(checked_length(map, &path, 0.4) <= lengths[to] + 1e-9);
            ++*(exists ? &found : &sealed);
        }
        map_destroy(map);
    }
    assert_true(found > 100 && sealed > 20);
    path_finder_free(&finder);
    LIST_FREE(path);
}

TEST(a_wide_body_gets_a_path_with_room_for_it) {
    Random random = random_stream(5, 0);
    PathFinder finder = {0};
    Path path = {0};
    int bent = 0;
    for (int round = 0; round < 400; round++) {
        Map *map = random_map(&random, SIDE, 0.04);
        Vec2 from = random_point(&random, 0, SIDE), to = random_point(&random, 0, SIDE);
        double radius = random_between(&random, 0.5, 1.4);
        if (path_find(&finder, map, from, to, radius, &path)) checked_length(map, &path, radius);
        bent += path.count > 2;
        map_destroy(map);
    }
    assert_true(bent > 50);
    path_finder_free(&finder);
    LIST_FREE(path);
}

TEST(lengths_over_corners_are_those_over_every_cell) {
    Random random = random_stream(7, 0);
    PathFinder finder = {0};
    for (int round = 0; round < 200; round++) {
        Map *map = random_map(&random, SIDE, random_between(&random, 0, 0.4));
        int goal = (int)random_up_to(&random, SIDE * SIDE - 1);
        double lengths[SIDE * SIDE];
        grid_lengths(map, goal, lengths);
        for (int from = 0; from < SIDE * SIDE && map->cells[goal] == CELL_FLOOR; from++)
            assert_near(path_grid_length(&finder, map, centre_of(from), centre_of(goal)), lengths[from],
                        1e-9);
        map_destroy(map);
    }
    path_finder_free(&finder);
}

TEST(a_node_is_open_just_where_its_disc_fits) {
    Random random = random_stream(8, 0);
    for (int girth = 1; girth <= 12; girth++) {
        Map *map = random_map(&random, 70, 0.01);
        Lattice lattice = lattice_create(map, girth);
        lattice_survey(&lattice, map, (Span){0, map->height});
        for (int i = 0; i < 70 * 70; i++) {
            Node node = {i % 70, i / 70};
            assert_int_equal(lattice_holds(&lattice, node),
                             walls_fit(map, lattice_position(&lattice, node), girth / 2.0));
        }
        lattice_free(&lattice);
        map_destroy(map);
    }
}

static bool has_shared_field(const Map *map) {
    return path_cache_of(map)->graphs[0] && path_cache_of(map)->graphs[0]->fields[0].last_used > 0;
}

TEST(a_shared_field_gives_the_very_path_that_a_search_from_nothing_does) {
    Random random = random_stream(9, 0);
    PathFinder finder = {0};
    Path shared = {0}, alone = {0};
    int compared = 0;
    for (int round = 0; round < 12; round++) {
        Random twin = random;
        double radius = 0.4 + 0.5 * (round % 3), blocked = 0.04 / (radius * radius);
        Map *busy = random_map(&random, 40, blocked), *quiet = random_map(&twin, 40, blocked);
        Vec2 goal = random_point(&random, 0, 40);
        for (int walker = 0; walker < 80; walker++) {
            Vec2 from = random_point(&random, 0, 40);
            path_cache_clear(path_cache_of(quiet));
            bool found = path_find(&finder, busy, from, goal, radius, &shared);
            assert_int_equal(path_find(&finder, quiet, from, goal, radius, &alone), found);
            if (!found) continue;
            assert_int_equal(shared.count, alone.count);
            assert_memory_equal(shared.items, alone.items, (size_t)shared.count * sizeof(Vec2));
            compared += has_shared_field(busy) && !has_shared_field(quiet) && shared.count > 2;
        }
        map_destroy(busy);
        map_destroy(quiet);
    }
    assert_true(compared > 300);
    path_finder_free(&finder);
    LIST_FREE(shared);
    LIST_FREE(alone);
}

TEST(a_sealed_goal_is_refused_without_a_search) {
    Fault fault;
    Map *map = read_named("m.txt", "....#...\n.#..#.#.\n....#...", &fault);
    PathFinder finder = {0};
    Path path = {0};
    assert_false(path_find(&finder, map, vec(0.5, 1.5), vec(7.5, 1.5), 0.4, &path));
    assert_int_equal(path_cache_of(map)->graphs[0]->own.spread, 0);
    assert_true(path_find(&finder, map, vec(0.5, 1.5), vec(3.5, 1.5), 0.4, &path));
    assert_int_equal(path_cache_of(map)->graphs[0]->own.spread, 1);
    path_finder_free(&finder);
    LIST_FREE(path);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_exists_when_the_grid_has_one_and_is_no_longer),
        cmocka_unit_test(a_wide_body_gets_a_path_with_room_for_it),
        cmocka_unit_test(lengths_over_corners_are_those_over_every_cell),
        cmocka_unit_test(a_node_is_open_just_where_its_disc_fits),
        cmocka_unit_test(a_shared_field_gives_the_very_path_that_a_search_from_nothing_does),
        cmocka_unit_test(a_sealed_goal_is_refused_without_a_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
