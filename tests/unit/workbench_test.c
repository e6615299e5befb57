#include "fight.h"

#include "match/recording/verify.h"
#include "sim/actions.h"
#include "workbench/console.h"
#include "workbench/live_edits.h"

// A waiting script, an upvalue that changes, a player, and robots that come from a file. The post stands in
// the way of the player's first blow, so that one lands however the shipped robots are tuned.
static const char MAIN[] =
    "local spar = require 'spar'\n"
    "local robot, hits = require 'fighter', 0\n"
    "local cousin, post = spar.robot { name = 'cousin', base = robot }, spar.robot { name = 'post' }\n"
    "return spar.scenario { name = 'busy', map = 'arena', params = { pause = 1 }, script = function(world)\n"
    "  world:on('hit', function(event) hits = hits + 1; event.target:damage(hits % 3) end)\n"
    "  world:spawn(require 'robots.hero', { x = 12, y = 6, team = 'blue' })\n"
    "  for round = 1, 4 do\n"
    "    world:spawn(round % 2 == 1 and robot or cousin, { x = 9 + math.random(), y = 6, team = 'red' })\n"
    "    if round == 1 then world:spawn(post, { x = 12, y = 7.2, team = 'red' }) end\n"
    "    world:wait(world.params.pause)\n"
    "  end\n"
    "  world:wait(1e6)\n"
    "end }\n";

#define FIGHTER(fields)                                                                                      \
    "return require('spar').robot { name = 'fighter', base = require 'robots.trickster', " fields " }"

#define SPEED_KEY(given) "fighter\trobot\tfighter\tbody.speed\t" given

enum { TICKS = 300 };

static const World *world_in(const Fight *fight) {
    return match_world(fight->live.match);
}

static void begin(Fight *fight, size_t budget) {
    fight_write(fight, "fighter.lua", FIGHTER("body = { speed = 3 }"));
    fight_start(fight, MAIN, budget);
}

static Input input_at(int tick) {
    Input input = {.move = {tick / 40 % 2 ? 1 : 0, tick / 25 % 2 ? -0.5 : 0.5}};
    if (tick % 30 == 5) string_copy(input.pressed, sizeof input.pressed, "light ");
    return input;
}

static void play(Fight *fight, int ticks) {
    for (int i = 0; i < ticks; i++) {
        Input input = input_at((int)fight_tick(fight));
        live_input(&fight->live, &input);
        fight_run(fight, 1);
    }
}

static void watch(Fight *fight, int ticks) {
    for (int i = 0; i < ticks; i++) {
        live_input(&fight->live, &(Input){0});
        fight_run(fight, 1);
    }
}

static void tweak(Fight *fight, const char *key, double value) {
    live_tweak(&fight->live, key, &value);
}

static const char *says(Fight *fight, const char *code) {
    text_clear(&fight->live.transcript);
    console_run(&fight->live, code, 0);
    return strchr(fight->live.transcript.bytes, '\n') + 1;
}

static void ask_everything(Fight *fight) {
    static const char *const TOPICS[] = {"numbers", "frame_data", "moment", "edits"};
    for (int i = 0; i < COUNT_OF(TOPICS); i++) {
        Text answer = {0};
        fight_ask(fight, TOPICS[i], 1 + (uint32_t)i % 2, &answer);
        text_free(&answer);
    }
}

static void play_with_every_command(Fight *fight, uint64_t *hashes, bool asking) {
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == 70) fight_save(fight, "fighter.lua", FIGHTER("body = { speed = 3, radius = 0.6 }"));
        if (tick == 100) tweak(fight, SPEED_KEY("3"), 5);
        if (tick == 130) assert_true(console_run(&fight->live, "it:teleport(5 + math.random(), 5)", 2));
        if (tick == 200) fight_save(fight, "fighter.lua", FIGHTER("personality = { cunning = 0 }"));
        if (asking && tick % 20 == 1) ask_everything(fight);
        Input input = input_at(tick);
        live_input(&fight->live, &input);
        hashes[tick] = match_hash(fight->live.match);
        fight_run(fight, 1);
    }
}

FIGHT_TEST(every_tick_is_found_again_through_input_reloads_sliders_and_the_console) {
    uint64_t hashes[TICKS], asked[TICKS];
    begin(fight, 0);
    play_with_every_command(fight, hashes, false);
    assert_true(world_in(fight)->teams.items[0].hits > 0);
    for (int step = 0; step < TICKS; step++) {
        live_seek(&fight->live, step * 149 % TICKS);
        assert_int_equal(fight_tick(fight), step * 149 % TICKS);
        assert_true(match_hash(fight->live.match) == hashes[step * 149 % TICKS]);
    }
    live_stop(&fight->live);
    begin(fight, 0);
    play_with_every_command(fight, asked, true);
    assert_memory_equal(asked, hashes, sizeof hashes);
}

// The control has the edit from tick 50 on, and the same hands.
FIGHT_TEST(resuming_replays_the_players_input_with_todays_code_and_leaves_ghosts) {
    begin(fight, 0);
    play(fight, 50);
    fight_save(fight, "fighter.lua", FIGHTER("body = { speed = 1 }"));
    play(fight, 150);
    uint64_t control = match_hash(fight->live.match);
    live_stop(&fight->live);

    begin(fight, 0);
    play(fight, 200);
    uint64_t old = match_hash(fight->live.match);
    Vec2 old_place = disc_at(world_in(fight), 1)->position;
    fight_save(fight, "fighter.lua", FIGHTER("body = { speed = 1 }"));
    live_seek(&fight->live, 50);
    live_resume(&fight->live);
    watch(fight, 150);
    assert_true(match_hash(fight->live.match) == control && control != old);
    assert_near(moment_find(trace_at(&fight->live.ghosts, 200), 2)->x, old_place.x, 1e-4);
    assert_near(moment_find(trace_at(&fight->live.trace, 200), 2)->x, disc_at(world_in(fight), 1)->position.x,
                1e-4);
    assert_null(trace_at(&fight->live.ghosts, 50));
}

FIGHT_TEST(a_loop_starts_again_with_each_save_and_keeps_its_first_ghosts) {
    begin(fight, 0);
    play(fight, 200);
    float first_outcome = moment_find(trace_at(&fight->live.trace, 120), 2)->x;
    live_set_loop(&fight->live, 30, 120);
    static const char *const EDITS[] = {FIGHTER("body = { speed = 1 }"), FIGHTER("body = { speed = 0.5 }")};
    for (int i = 0; i < COUNT_OF(EDITS); i++) {
        fight_save(fight, "fighter.lua", EDITS[i]);
        assert_int_equal(fight_tick(fight), 30);
        watch(fight, 90);
        assert_true(moment_find(trace_at(&fight->live.trace, 120), 2)->x != first_outcome);
        assert_true(moment_find(trace_at(&fight->live.ghosts, 120), 2)->x == first_outcome);
    }
}

FIGHT_TEST(a_broken_save_after_a_rewind_loses_nothing) {
    uint64_t hashes[TICKS];
    begin(fight, 0);
    play_with_every_command(fight, hashes, false);
    live_seek(&fight->live, 10);
    fight_save(fight, "fighter.lua", "return 1 +");
    assert_true(fight->live.has_fault);
    live_seek(&fight->live, TICKS - 1);
    assert_true(match_hash(fight->live.match) == hashes[TICKS - 1]);
}

FIGHT_TEST(a_slider_reaches_heirs_and_outlasts_restarts_until_its_file_says_something_new) {
    begin(fight, 0);
    play(fight, 70);
    tweak(fight, SPEED_KEY("3"), 5);
    assert_string_equal(says(fight, "agent(2).robot.body.speed, agent(4).robot.body.speed"), "= 5, 5\n");
    fight_save(fight, "fighter.lua", FIGHTER("body = { speed = 3, mass = 50 }"));
    live_restart(&fight->live, 1);
    assert_string_equal(says(fight, "require('fighter').body.speed"), "= 5\n");
    tweak(fight, SPEED_KEY("3"), -1);
    assert_contains(fight->live.notice.bytes, "body.speed must be a number from 0 to 1000");
    assert_string_equal(says(fight, "require('fighter').body.speed"), "= 5\n");
    fight_save(fight, "fighter.lua", FIGHTER("body = { speed = 4 }"));
    assert_string_equal(says(fight, "require('fighter').body.speed"), "= 4\n");
    fight_save(fight, "fighter.lua", FIGHTER("body = { speed = 3 }"));
    assert_string_equal(says(fight, "require('fighter').body.speed"), "= 3\n");
    tweak(fight, "main\tscenario\tbusy\tparams.pause\t1", 0.25);
    assert_string_equal(says(fight, "world.params.pause"), "= 0.25\n");
    live_tweak(&fight->live, NULL, NULL);
    assert_string_equal(says(fight, "world.params.pause"), "= 1\n");
}

FIGHT_TEST(each_number_says_where_it_comes_from) {
    fight_write(fight, "fighter.lua", FIGHTER("\nbody = { speed = 3, mass = 2 * 40 }"));
    fight_start(fight, MAIN, 0);
    fight_run(fight, 1);
    Text answer = {0};
    fight_ask(fight, "numbers", 2, &answer);
    assert_contains(answer.bytes, "fighter.lua:2; saving puts it in tuning.lua\",\"path\":\"body.mass\"");
    assert_contains(answer.bytes, "\"low\":0,\"path\":\"body.speed\",\"value\":3");
    assert_contains(answer.bytes, "inherited from trickster at ");
    assert_contains(answer.bytes, "\"name\":\"lunge\"");
    assert_contains(answer.bytes, "\"path\":\"params.pause\"");
    text_free(&answer);
}

static void assert_file(const Fight *fight, const char *name, const char *content) {
    Text path = {0}, bytes = {0};
    text_format(&path, "%s/%s", fight->folder, name);
    assert_int_equal(file_read(path.bytes, &bytes), 0);
    assert_string_equal(bytes.bytes, content);
    text_free(&path);
    text_free(&bytes);
}

FIGHT_TEST(saving_a_slider_changes_one_number_and_never_a_newer_edit) {
    fight_write(fight, "fighter.lua", FIGHTER("\r\nbody = { speed = 3 } -- was 3\r\n"));
    fight_start(fight, MAIN, 0);
    tweak(fight, SPEED_KEY("3"), 4.5);
    live_save(&fight->live);
    assert_file(fight, "fighter.lua", FIGHTER("\r\nbody = { speed = 4.5 } -- was 3\r\n"));
    assert_int_equal(fight->live.tweaks.length, 0);
    tweak(fight, SPEED_KEY("4.5"), 6);
    fight_write(fight, "fighter.lua", FIGHTER("body = { speed = 2 }"));
    live_save(&fight->live);
    assert_contains(fight->live.notice.bytes, "has been edited since it was loaded");
    assert_file(fight, "fighter.lua", FIGHTER("body = { speed = 2 }"));
}

FIGHT_TEST(a_console_line_that_fails_is_undone) {
    begin(fight, 0);
    play(fight, 20);
    uint64_t before = match_hash(fight->live.match);
    assert_string_equal(says(fight, "agent(1):kill() error 'late'"), "! late\n");
    assert_contains(says(fight, "io.open 'x'"), "! 'io' is not available");
    assert_contains(says(fight, "world:wait(1)"), "only the scenario's script can wait");
    assert_contains(says(fight, "\x1bLua"), "! ");
    assert_string_equal(says(fight, "kept = { math.random(1), name = 'a\\n' }"), "");
    assert_string_equal(says(fight, "kept, it"), "= { 1, name = \"a\\n\" }, nil\n");
    assert_true(match_hash(fight->live.match) == before);
}

FIGHT_TEST(a_console_line_comes_again_in_a_branch_unless_it_no_longer_can) {
    begin(fight, 0);
    watch(fight, 20);
    says(fight, "agent(2):teleport(3, 3)");
    says(fight, "agent(1):teleport(20, 4)");
    watch(fight, 20);
    live_seek(&fight->live, 10);
    says(fight, "agent(2):remove()");
    watch(fight, 30);
    assert_false(fight->live.has_fault);
    assert_near(disc_at(world_in(fight), 0)->position.x, 20, 0);
}

FIGHT_TEST(endless_commands_and_edits_stay_within_the_budget) {
    const size_t budget = (size_t)12 << 20U;
    begin(fight, budget);
    Text padded = {0};
    for (int edit = 0; edit < 100; edit++) {
        text_clear(&padded);
        text_format(&padded, "--%60000d\n" FIGHTER("body = { speed = %d }"), 0, edit % 5);
        fight_save(fight, "fighter.lua", padded.bytes);
        play(fight, 10);
        assert_in_range(match_history_size(fight->live.match), 0, budget + budget / 8);
    }
    text_free(&padded);
    uint64_t last = match_hash(fight->live.match);
    live_seek(&fight->live, 0);
    assert_in_range(fight_tick(fight), 1, 999);
    watch(fight, 1000 - (int)fight_tick(fight));
    assert_true(match_hash(fight->live.match) == last);
}

static void the_trace_forgets_its_oldest_ticks(void **state) {
    (void)state;
    Trace trace = {0};
    Frame *frame = memory_new(sizeof *frame);
    LIST_RESIZE(frame->poses, TRACE_AGENTS);
    for (; frame->tick < 3000; frame->tick++)
        trace_add(&trace, frame, &(Notes){0});
    assert_in_range(trace.size >> 20U, TRACE_MEGABYTES * 3 / 4, TRACE_MEGABYTES);
    assert_true(trace.first > 0 && trace_end(&trace) == 3000);
    trace_free(&trace);
    frame_free(frame);
    free(frame);
}

FIGHT_TEST(a_recording_with_branches_verifies_and_holds_the_last_of_them) {
    Text path = {0};
    uint64_t hashes[TICKS];
    text_format(&path, "%s/fight.spar", fight->folder);
    fight->record_path = path.bytes;
    begin(fight, 0);
    play_with_every_command(fight, hashes, false);
    live_seek(&fight->live, 85);
    live_resume(&fight->live);
    watch(fight, 100);
    uint64_t last = match_hash(fight->live.match);
    live_restart(&fight->live, 2);
    assert_contains(fight->live.notice.bytes, "/fight-2.spar");
    Fault fault;
    Recording *recording = recording_open(path.bytes, &fault);
    assert_true(recording && recording->finished && recording->steps == 186);
    if (!verify_recording(recording, SPAR_SHIPPED, NULL, &fault)) fail_msg("%s", fault.message);
    assert_true(recording && recording->hash == last);
    recording_close(recording);
    text_free(&path);
}

static const char SPARRING[] =
    "local spar = require 'spar'\n"
    "local blow = spar.action { name = 'blow', startup = 0.2, climax = 0.1, recovery = 0.15,\n"
    "  hit = { reach = 2, destabilization = 6, knockback = 0 } }\n"
    "local function answer(name, ticks) return spar.action { name = name, startup = ticks / 60, hit = { "
    "reach = 2 } } end\n"
    "local a = spar.robot { name = 'a', actions = { combat = { blow } } }\n"
    "local b = spar.robot { name = 'b', body = { resilience = 1 }, actions = { combat = { answer('quick', "
    "8), answer('slow', 9) } } }\n"
    "return spar.scenario { name = 'sparring', script = function(world)\n"
    "  local one, other = world:spawn(a, { team = 'red' }), world:spawn(b, { x = 1, team = 'blue' })\n"
    "  one:act(blow, other)\n"
    "  world:wait_until(function() return one.phase == 'idle' end)\n"
    "  local free_at = world.tick\n"
    "  world:wait_until(function() return other.phase == 'idle' end)\n"
    "  print(world.tick - free_at)\n"
    "  for _, action in ipairs(b.actions.combat) do\n"
    "    one:act(blow, 180)\n"
    "    world:wait_until(function() return one.phase == 'recovery' end)\n"
    "    other:act(action, one)\n"
    "    world:wait_until(function() return other.phase == 'climax' end)\n"
    "    print(action.name, one.phase)\n"
    "    world:wait(1)\n"
    "  end\n"
    "  world:wait(9)\n"
    "end }\n";

// A stun of 0.5 s, less the 5 + 9 ticks that the blow has left.
FIGHT_TEST(frame_data_says_what_the_fight_does) {
    fight_start(fight, SPARRING, 0);
    fight_run(fight, 240);
    assert_string_equal(fight->printed.bytes, "16\nquick\trecovery\nslow\tidle\n");
    Text answer = {0};
    fight_ask(fight, "frame_data", 1, &answer);
    assert_contains(answer.bytes, "\"name\":\"blow\",\"on_hit\":16,\"punished_by\":[\"quick\"],\"reach\":2");
    text_free(&answer);
}

FIGHT_TEST(frame_data_has_only_the_attacks_that_a_brain_names_in_a_module) {
    fight_start(
        fight,
        "local spar, strikes = require 'spar', require 'actions.strikes'\n"
        "local function swing(agent) agent:act(strikes.jab) agent:act(strikes[agent.robot.data.big]) end\n"
        "local brain = spar.brain { name = 'b', think = function(agent) swing(agent) end }\n"
        "local robot = spar.robot { name = 'r', brain = brain, data = { big = 'slam' } }\n"
        "return spar.scenario { name = 's', script = function(world) world:spawn(robot) world:wait(9) end "
        "}\n",
        0);
    fight_run(fight, 2);
    Text answer = {0};
    fight_ask(fight, "frame_data", 1, &answer);
    assert_contains(answer.bytes, "\"name\":\"jab\"");
    assert_contains(answer.bytes, "\"name\":\"slam\"");
    assert_null(strstr(answer.bytes, "lunge"));
    text_free(&answer);
}

static void assert_alike(const World *kept, const World *world, int slot) {
    assert_near(vec_distance(disc_at(kept, slot)->position, disc_at(world, slot)->position), 0, 1e-3);
    assert_near(vec_distance(agent_at(kept, slot)->heading, agent_at(world, slot)->heading), 0, 1e-3);
    assert_near(agent_at(kept, slot)->health, agent_at(world, slot)->health, 1e-9);
    assert_int_equal(agent_phase(kept, slot), agent_phase(world, slot));
    assert_int_equal(agent_ticks_left(kept, slot), agent_ticks_left(world, slot));
    assert_int_equal(agent_at(kept, slot)->target.id, agent_at(world, slot)->target.id);
    assert_string_equal(robot_at(kept, slot)->name.text, robot_at(world, slot)->name.text);
}

static void finish_kept_moment(Fight *fight, const char *ending) {
    Project project;
    Sources sources = {0};
    match_destroy(fight_keep_moment(fight, &project, &sources, ending));
    sources_free(&sources);
}

static void check_kept_moment(Fight *fight) {
    Project project;
    Sources sources = {0};
    Match *kept = fight_keep_moment(fight, &project, &sources, NULL);
    assert_int_equal(match_world(kept)->roster.count, world_in(fight)->roster.count);
    assert_int_equal(match_world(kept)->emitters.items[0].ends, world_in(fight)->emitters.items[0].ends);
    for (int slot = 0; slot < world_in(fight)->roster.count; slot++)
        assert_alike(match_world(kept), world_in(fight), slot);
    match_destroy(kept);
    sources_free(&sources);
}

FIGHT_TEST(a_kept_moment_remembers_data_agents_and_definitions) {
    begin(fight, 0);
    play(fight, 30);
    says(fight,
         "ring = { n = 1 } ring.next = ring world.memory.ring = ring "
         "agent(1).memory = { ring = ring, at = world.time, [agent(2)] = { require 'fighter', false }, "
         "f = print, object = setmetatable({}, { __index = {} }) }");
    finish_kept_moment(fight,
                       "local m = agents[1].memory "
                       "assert(m.ring == world.memory.ring and m.ring.next == m.ring and m.ring.n == 1) "
                       "assert(m[agents[2]][1] == require 'fighter' and m[agents[2]][2] == false) "
                       "expect.near(world.time - m.at, 1 / 60) assert(not m.f and not m.object)");
}

FIGHT_TEST(a_moment_of_any_shipped_scenario_goes_on_as_a_test) {
    StringList names = {0};
    Text main_file = {0};
    begin(fight, 0);
    project_list_modules(&fight->project, "scenarios", &names);
    assert_true(names.count > 10);
    for (int i = 0; i < names.count; i++) {
        live_stop(&fight->live);
        text_clear(&main_file);
        text_format(&main_file, "return require 'scenarios.%s'", names.items[i]);
        fight_start(fight, main_file.bytes, 0);
        for (int moment = 0; moment < 2; moment++) {
            int ticks = match_world(fight->live.match)->roster.count > 500 ? 60 : 500;
            for (int tick = 0; tick < (moment == 0 ? 5 : ticks) && live_step(&fight->live); tick++) {
            }
            if (moment == 0 || live_can_step(&fight->live)) finish_kept_moment(fight, "world:wait(4)");
        }
    }
    text_free(&main_file);
    strings_free(&names);
}

FIGHT_TEST(a_kept_moment_is_the_one_on_screen) {
    begin(fight, 0);
    play(fight, 1);
    says(fight,
         "agent(1):add_overlay(spar.overlay { name = 'tough', scale = { health = 20 } }) agent(1):heal(1e4)");
    says(fight, "world:emitter(require('pathogens').fear, { x = 3, y = 4, seconds = 9 })");
    for (int moment = 0; moment < 24; moment++) {
        play(fight, 17);
        check_kept_moment(fight);
    }
    assert_true(world_in(fight)->teams.items[1].hits > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(every_tick_is_found_again_through_input_reloads_sliders_and_the_console),
        fight_test(resuming_replays_the_players_input_with_todays_code_and_leaves_ghosts),
        fight_test(a_loop_starts_again_with_each_save_and_keeps_its_first_ghosts),
        fight_test(a_broken_save_after_a_rewind_loses_nothing),
        fight_test(a_slider_reaches_heirs_and_outlasts_restarts_until_its_file_says_something_new),
        fight_test(each_number_says_where_it_comes_from),
        fight_test(saving_a_slider_changes_one_number_and_never_a_newer_edit),
        fight_test(a_console_line_that_fails_is_undone),
        fight_test(a_console_line_comes_again_in_a_branch_unless_it_no_longer_can),
        fight_test(endless_commands_and_edits_stay_within_the_budget),
        cmocka_unit_test(the_trace_forgets_its_oldest_ticks),
        fight_test(a_recording_with_branches_verifies_and_holds_the_last_of_them),
        fight_test(frame_data_says_what_the_fight_does),
        fight_test(frame_data_has_only_the_attacks_that_a_brain_names_in_a_module),
        fight_test(a_kept_moment_remembers_data_agents_and_definitions),
        fight_test(a_moment_of_any_shipped_scenario_goes_on_as_a_test),
        fight_test(a_kept_moment_is_the_one_on_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
