#include "fight.h"

#include "map/paths/cache.h"

#define TILESET(solid)                                                                                       \
    "<tileset tilewidth='10' tileheight='10'><tile id='0'><properties>"                                      \
    "<property name='solid' type='bool' value='" solid "'/></properties></tile></tileset>"
#define TEMPLATE(width) "<template><object name='pen' width='" width "' height='10'/></template>"
#define FIELD(tileset, more)                                                                                 \
    "<map width='6' height='1' tilewidth='10' tileheight='10'><tileset firstgid='1' source='" tileset "'/>"  \
    "<layer name='ground'><data encoding='csv'>1,1,0,0,0,0</data></layer>"                                   \
    "<objectgroup name='places'><object template='pen.tx' x='0' y='0'/></objectgroup>" more "</map>"

static const char WATCHER[] =
    "local spar = require 'spar'\n"
    "return spar.scenario { name = 's', map = 'field', script = function(world)\n"
    "  local a, pen = world:spawn(spar.robot { name = 'a' }, { x = 1.5, y = 0.5 }), world:zone 'pen'\n"
    "  while true do print(('%.2f %s'):format(a.x, pen:contains(2.5, 0.5))) world:step() end\n"
    "end }";

static void start_in_field(Fight *fight) {
    fight_write(fight, "field.tmx", FIELD("rocks.tsx", ""));
    fight_write(fight, "rocks.tsx", TILESET("false"));
    fight_write(fight, "pen.tx", TEMPLATE("20"));
    fight_start(fight, WATCHER, 0);
}

static const char *next_line(Fight *fight) {
    text_clear(&fight->printed);
    fight_run(fight, 1);
    return text_string(&fight->printed);
}

FIGHT_TEST(saving_a_map_its_tileset_or_its_template_reloads_it) {
    start_in_field(fight);
    assert_string_equal(next_line(fight), "1.50 false\n");
    fight_save(fight, "rocks.tsx", TILESET("true"));
    assert_string_equal(next_line(fight), "2.40 false\n");
    fight_save(fight, "pen.tx", TEMPLATE("30"));
    assert_string_equal(next_line(fight), "2.40 true\n");
    fight_save(
        fight, "field.tmx",
        FIELD("rocks.tsx", "<objectgroup name='walls'><object width='32.5' height='10'/></objectgroup>"));
    assert_string_equal(next_line(fight), "3.65 true\n");
}

FIGHT_TEST(a_broken_or_missing_tileset_leaves_the_last_map_until_it_is_saved) {
    start_in_field(fight);
    fight_run(fight, 1);
    fight_save(fight, "rocks.tsx", "<tileset>");
    assert_contains(fight->live.fault.file, "rocks.tsx");
    fight_save(fight, "field.tmx", FIELD("new.tsx", ""));
    assert_contains(fight->live.fault.message, "cannot read the tileset");
    assert_string_equal(next_line(fight), "1.50 false\n");
    fight_save(fight, "new.tsx", TILESET("true"));
    assert_false(fight->live.has_fault);
    assert_string_equal(next_line(fight), "2.40 false\n");
}

FIGHT_TEST(a_rewind_goes_back_to_the_map_as_its_tileset_then_was) {
    start_in_field(fight);
    fight_run(fight, 5);
    uint64_t before = match_hash(fight->live.match);
    fight_run(fight, 5);
    fight_save(fight, "rocks.tsx", TILESET("true"));
    fight_run(fight, 5);
    uint64_t after = match_hash(fight->live.match);
    match_seek(fight->live.match, 5);
    assert_int_equal(match_hash(fight->live.match), before);
    fight_run(fight, 10);
    assert_int_equal(match_hash(fight->live.match), after);
}

static const char CROWD[] = "local spar = require 'spar'\n"
                            "return spar.scenario { name = 's', map = 'maze', script = function(world)\n"
                            "  for _ = 1, 60 do\n"
                            "    local place = { x = 50 * math.random(), y = 17 * math.random() }\n"
                            "    world:spawn(spar.robot { name = 'a' }, place):move_to(50, 8) world:step(2)\n"
                            "  end\n"
                            "end }";

FIGHT_TEST(saving_the_same_walls_leaves_the_fight_as_it_was) {
    Text maze = {0};
    assert_int_equal(file_read(SPAR_SHIPPED "/tests/maps/maze.txt", &maze), 0);
    fight_write(fight, "maze.txt", maze.bytes);
    fight_start(fight, CROWD, 0);
    fight_run(fight, 400);
    uint64_t hash = match_hash(fight->live.match);
    match_seek(fight->live.match, 200);
    text_add(&maze, "\n");
    fight_save(fight, "maze.txt", maze.bytes);
    assert_contains(text_string(&fight->live.notice), "maze.txt");
    fight_run(fight, 200);
    assert_int_equal(match_hash(fight->live.match), hash);
    text_free(&maze);
}

FIGHT_TEST(a_crowd_goes_the_same_way_whatever_is_cached) {
    Text maze = {0};
    assert_int_equal(file_read(SPAR_SHIPPED "/tests/maps/maze.txt", &maze), 0);
    fight_write(fight, "maze.txt", maze.bytes);
    text_free(&maze);
    fight_start(fight, CROWD, 0);
    fight_run(fight, 240);
    uint64_t hash = match_hash(fight->live.match);
    PathCache *cache = path_cache_of(match_world(fight->live.match)->map);
    assert_true(cache->graphs[0]->fields[0].last_used > 0);
    for (int forgetful = 0; forgetful < 2; forgetful++) {
        match_seek(fight->live.match, 0);
        for (int tick = 0; tick < 240; tick++) {
            if (forgetful) path_cache_clear(cache);
            fight_run(fight, 1);
        }
        assert_int_equal(match_hash(fight->live.match), hash);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(saving_a_map_its_tileset_or_its_template_reloads_it),
        fight_test(a_broken_or_missing_tileset_leaves_the_last_map_until_it_is_saved),
        fight_test(a_rewind_goes_back_to_the_map_as_its_tileset_then_was),
        fight_test(saving_the_same_walls_leaves_the_fight_as_it_was),
        fight_test(a_crowd_goes_the_same_way_whatever_is_cached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
