// A map whose zones have been changed, against one that was made with those cells from the start.
#include "unit.h"

#include "map/paths/path.h"
#include "map/variant.h"

enum { WIDE = 70, ZONES = 5 };

static const char *const NAMES[ZONES] = {"a", "b", "c", "d", "e"};

// Each zone is a few blocks, near each other or not.
static void add_zones(Map *map, Random *random) {
    for (int block = 0; block < 3 * ZONES; block++) {
        Vec2 corner = random_point(random, 0, WIDE - 6), size = random_point(random, 1, 6);
        for (int y = 0; y < (int)size.y; y++)
            for (int x = 0; x < (int)size.x; x++)
                LIST_PUSH(map->markers,
                          (Marker){.name = name_from(NAMES[block % ZONES]),
                                   .at = vec(floor(corner.x) + x + 0.5, floor(corner.y) + y + 0.5)});
    }
}

static void assert_same_ways(const Map *variant, const Map *fresh, Random *random) {
    PathFinder finder = {0};
    Path own = {0}, wanted = {0};
    for (int i = 0; i < WIDE * WIDE; i++)
        assert_int_equal(variant->room[i], int_min(fresh->room[i], variant->room_most));
    for (int journey = 0; journey < 12; journey++) {
        // The same few goals, so that shared fields are made, and then must be dropped.
        Vec2 from = random_point(random, 0, WIDE), to = vec(5 + 50 * (journey % 2), 30);
        double radius = 0.4 + 0.5 * (journey % 3);
        bool found = path_find(&finder, fresh, from, to, radius, &wanted);
        assert_int_equal(path_find(&finder, variant, from, to, radius, &own), found);
        if (!found) continue;
        assert_int_equal(own.count, wanted.count);
        assert_memory_equal(own.items, wanted.items, (size_t)own.count * sizeof(Vec2));
    }
    LIST_FREE(own);
    LIST_FREE(wanted);
    path_finder_free(&finder);
}

static void change_and_compare(Map *variant, uint8_t *cells, Random *random) {
    const char *zone = NAMES[random_up_to(random, ZONES - 1)];
    bool solid = random_unit(random) < 0.5;
    variant_set_solid(variant, zone, solid);
    for (int i = 0; i < variant->markers.count; i++) {
        const Marker *marker = &variant->markers.items[i];
        if (strcmp(marker->name.text, zone) == 0)
            cells[(int)marker->at.y * WIDE + (int)marker->at.x] = solid ? CELL_WALL : CELL_FLOOR;
    }
    Map *fresh = map_create(WIDE, WIDE);
    memcpy(fresh->cells, cells, (size_t)WIDE * WIDE);
    map_finish(fresh);
    assert_memory_equal(variant->cells, cells, (size_t)WIDE * WIDE);
    assert_same_ways(variant, fresh, random);
    if (fresh->aloft) assert_same_ways(variant->aloft, fresh->aloft, random);
    map_destroy(fresh);
}

TEST(a_variant_has_the_room_and_the_ways_of_a_map_that_was_read_that_way) {
    Random random = random_stream(17, 0);
    Map *variant = map_create(0, 0);
    for (int round = 0; round < 12; round++) {
        Map *base = random_map(&random, WIDE, 0.001 * round * round);
        add_zones(base, &random);
        uint8_t cells[WIDE * WIDE];
        memcpy(cells, base->cells, sizeof cells);
        // Its graphs are copied if the base has any, and else are made anew.
        PathFinder finder = {0};
        for (int i = 0; round % 2 && i < 5; i++)
            path_grid_length(&finder, base, vec(i, 1), vec(60, 60));
        path_finder_free(&finder);
        variant_reset(variant, base);
        for (int change = 0; change < 10; change++)
            change_and_compare(variant, cells, &random);
        map_destroy(base);
    }
    map_destroy(variant);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variant_has_the_room_and_the_ways_of_a_map_that_was_read_that_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
