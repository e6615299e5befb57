// Meters, hazards, doors and beliefs, through rewinds, reloads, kept moments and recordings.
#include "fight.h"

#include "match/recording/verify.h"
#include "sim/meters.h"
#include "workbench/console.h"

enum { TICKS = 600 };

#define ROOM(row) "############\n#....#.....#\n" row "\n#....#.....#\n#..........#\n############\n"
#define TIRING(regen)                                                                                        \
    "return require('spar').robot { base = require 'robots.knight', name = 'tiring',"                        \
    " meters = { stamina = { regen = " regen " } } }"

static const char LEVEL[] =
    "local spar = require 'spar'\n"
    "local fire = spar.action { name = 'fire', startup = 0.5, hold = 0.3, climax = 2,\n"
    "  hit = { damage = 1, every = 0.2, reach = 1, arc = 360 } }\n"
    "return spar.scenario { name = 'level', map = 'room', script = function(world)\n"
    "  for i, name in ipairs { 'mortar', 'fencer', 'sentry', 'archer' } do\n"
    "    local robot = spar.robot { base = require('robots.' .. name), name = name, body = { health = 999 } "
    "}\n"
    "    world:spawn(robot, { x = 2 * i, y = 2, team = i % 2 == 0 and 'red' or 'blue' })\n"
    "  end\n"
    "  world:spawn(require 'tiring', { x = 9, y = 4, team = 'blue' })\n"
    "  for second = 1, math.huge do\n"
    "    world:wait(1)\n"
    "    world:set_solid('D', second % 2 == 1)\n"
    "    world:hazard(fire, { x = 1 + 10 * math.random(), y = 1 + 4 * math.random() })\n"
    "  end\n"
    "end }";

static void begin(Fight *fight) {
    fight_write(fight, "room.txt", ROOM("#....D.....#"));
    fight_write(fight, "tiring.lua", TIRING("30"));
    fight_start(fight, LEVEL, 0);
}

static const World *world_in(const Fight *fight) {
    return match_world(fight->live.match);
}

static void play_with_edits(Fight *fight, uint64_t *hashes, Cell *doors) {
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == 200) fight_save(fight, "room.txt", ROOM("#..D.D.....#"));
        if (tick == 320) fight_save(fight, "tiring.lua", TIRING("90"));
        hashes[tick] = match_hash(fight->live.match);
        doors[tick] = map_cell(world_in(fight)->map, 3, 2);
        fight_run(fight, 1);
    }
}

FIGHT_TEST(a_rewind_and_a_recording_find_every_tick_again) {
    uint64_t hashes[TICKS];
    Cell doors[TICKS];
    Text path = {0};
    Fault fault;
    text_format(&path, "%s/f.spar", fight->folder);
    fight->record_path = path.bytes;
    begin(fight);
    play_with_edits(fight, hashes, doors);
    assert_true(doors[199] == CELL_FLOOR && doors[200] == CELL_WALL && doors[250] == CELL_FLOOR);
    for (int step = 0; step < TICKS; step += 7) {
        live_seek(&fight->live, step * 149 % TICKS);
        assert_true(match_hash(fight->live.match) == hashes[fight_tick(fight)]);
        assert_int_equal(map_cell(world_in(fight)->map, 3, 2), doors[fight_tick(fight)]);
    }
    live_stop(&fight->live);
    fight->started = false;
    Recording *recording = recording_open(path.bytes, &fault);
    for (uint32_t step = 65; step < TICKS; step += 60) {
        assert_true(recording_read(recording, step, &fault));
        assert_int_equal(map_cell(recording->frame.map, 3, 2), doors[step]);
        assert_int_equal(recording->frame.shapes.items[0].owner, 0);
    }
    assert_true(recording_read(recording, 5, &fault));
    assert_string_equal(recording->frame.meters.items[1].name, "stamina");
    if (!verify_recording(recording, SPAR_SHIPPED, NULL, &fault)) fail_msg("%s", fault.message);
    recording_close(recording);
    text_free(&path);
}

static double stamina_of(const World *world) {
    return meter_value(world, 4, &robot_at(world, 4)->meters[1]);
}

FIGHT_TEST(a_reload_changes_how_fast_a_meter_fills_from_then_on) {
    begin(fight);
    fight_run(fight, 1);
    assert_true(console_run(&fight->live, "it:stagger(9) it:set_meter('stamina', 0)", 5));
    assert_true(console_run(&fight->live, "for id = 1, 4 do agent(id):remove() end", 5));
    fight_run(fight, 90);
    fight_save(fight, "tiring.lua", TIRING("90"));
    assert_near(stamina_of(world_in(fight)), 15, 1e-9);
    fight_run(fight, 30);
    assert_near(stamina_of(world_in(fight)), 15 + 45, 1e-9);
}

static int count_hazards_like(const World *world, const Hazard *wanted) {
    int count = 0;
    for (int i = 0; i < world->hazards.count; i++) {
        const Hazard *hazard = &world->hazards.items[i];
        count += vec_distance(hazard->at, wanted->at) < 1e-3 && hazard->started_at == wanted->started_at &&
                 hazard->is_tied == wanted->is_tied && hazard->source.id == wanted->source.id;
    }
    return count;
}

FIGHT_TEST(a_kept_moment_has_the_doors_the_hazards_and_the_meters) {
    int tied = 0;
    begin(fight);
    for (int moment = 0; moment < 12; moment++) {
        fight_run(fight, 37);
        Project project;
        Sources sources = {0};
        Match *match = fight_keep_moment(fight, &project, &sources, NULL);
        const World *world = world_in(fight), *kept = match_world(match);
        assert_int_equal(map_cell(kept->map, 5, 2), map_cell(world->map, 5, 2));
        assert_near(stamina_of(kept), stamina_of(world), 1e-3);
        for (int i = 0; i < world->hazards.count; i++) {
            if (world->hazards.items[i].recovery_at <= world->clock + 18) continue;
            assert_int_equal(count_hazards_like(kept, &world->hazards.items[i]), 1);
            tied += world->hazards.items[i].is_tied;
        }
        match_destroy(match);
        sources_free(&sources);
    }
    assert_true(tied > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {fight_test(a_rewind_and_a_recording_find_every_tick_again),
                                       fight_test(a_reload_changes_how_fast_a_meter_fills_from_then_on),
                                       fight_test(a_kept_moment_has_the_doors_the_hazards_and_the_meters)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
